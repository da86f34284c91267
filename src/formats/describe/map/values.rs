//! The values of properties, as both editors write them.

use crate::assets::tidy;
use crate::error::Result;
use crate::formats::syntax::json_node::Node;
use crate::formats::syntax::scalar::Scalar;
use crate::limits::Budget;
use crate::scene::{Properties, Property};
use std::path::Path;

/// A file that the one at `path` mentions. It is the game's to open, so it need not exist.
pub(crate) fn file_property(path: &Path, name: &str) -> Property {
    Property::File(tidy(&path.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))))
}

/// JSON does not give the types of a class's members, so they go by how they are spelt.
pub(super) fn untyped(node: Node<'_>, budget: &mut Budget) -> Result<Property> {
    Ok(if let Some(text) = node.as_text() {
        text.into()
    } else if let Some(number) = node.as_number() {
        i64::from_number(number).map_or(Property::Float(number), Property::Int)
    } else if node.is_object() {
        Property::Group(members(node, budget)?)
    } else if node.is_array() {
        budget.spend_items(node.items()?.len())?;
        let mut items = Vec::new();
        for item in node.items()?.filter(|item| !item.is_null()) {
            items.push(untyped(item, budget)?);
        }
        Property::List(items)
    } else {
        Property::Bool(node.parse()?)
    })
}

pub(super) fn members(node: Node<'_>, budget: &mut Budget) -> Result<Properties> {
    // The table itself takes as much memory as many values.
    budget.spend_items(1 + node.entries()?.len())?;
    let mut values = Vec::new();
    for (name, value) in node.entries()?.filter(|(_, value)| !value.is_null()) {
        values.push((name.to_owned(), untyped(value, budget)?));
    }
    Ok(Properties::from_iter(values))
}
