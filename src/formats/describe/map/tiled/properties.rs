//! Custom properties.

use crate::error::{Error, Result};
use crate::formats::describe::context::Context;
use crate::formats::describe::map::values::{file_property, members, untyped};
use crate::formats::syntax::record::Record;
use crate::formats::syntax::scalar::{self, Scalar, parse_color};
use crate::scene::{Properties, Property};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    String,
    Bool,
    Int,
    Float,
    Color,
    File,
    Object,
    Class,
    List,
}

const TYPES: [(&str, Type); 9] = [
    ("string", Type::String),
    ("bool", Type::Bool),
    ("int", Type::Int),
    ("float", Type::Float),
    ("color", Type::Color),
    ("file", Type::File),
    ("object", Type::Object),
    ("class", Type::Class),
    ("list", Type::List),
];

/// The properties of a map, layer, tileset, tile or object.
pub(super) fn read(owner: Record<'_>, context: &mut Context<'_>) -> Result<Properties> {
    let entries = match owner.child("properties") {
        None => return Ok(Properties::default()),
        // Before Tiled 1.2, JSON had a plain table.
        Some(Record::Json(node)) if node.is_object() => return members(node, context.budget),
        Some(Record::Json(_)) => owner.list(None, "properties")?,
        Some(list) => list.list(Some("property"), "")?,
    };
    // The table itself takes as much memory as many values.
    context.budget.spend_items(1).map_err(|error| owner.locate(error))?;
    let mut values = Vec::new();
    for entry in entries {
        let name = entry.text("name")?.ok_or_else(|| entry.locate(Error::invalid("a property has no name")))?;
        values.extend(value(entry, context)?.map(|value| (name.to_owned(), value)));
    }
    Ok(Properties::from_iter(values))
}

/// A colour, a file or an object that is not set has no value.
fn value(entry: Record<'_>, context: &mut Context<'_>) -> Result<Option<Property>> {
    context.budget.spend_items(1).map_err(|error| entry.locate(error))?;
    Ok(Some(match (entry.choice("type", &TYPES)?, entry) {
        (Type::Bool, _) => Property::Bool(number(entry)?),
        (Type::Int, _) => Property::Int(number(entry)?),
        (Type::Float, _) => Property::Float(number(entry)?),
        (Type::Object, _) => match number::<u32>(entry)? {
            0 => return Ok(None),
            id => Property::Object(id.to_string()),
        },
        (kind @ (Type::Color | Type::File), _) => match text(entry)?.as_str() {
            "" => return Ok(None),
            name if kind == Type::File => file_property(context.path, name),
            color => Property::Color(parse_color(color).map_err(|error| entry.locate(error))?),
        },
        (Type::List, _) => {
            let mut items = Vec::new();
            for item in entry.list(Some("item"), "value")? {
                items.extend(value(item, context)?);
            }
            Property::List(items)
        }
        (Type::Class, Record::Xml(_)) => Property::Group(read(entry, context)?),
        (_, Record::Xml(_)) => Property::Text(text(entry)?),
        (_, Record::Json(node)) => return node.get("value").map(|value| untyped(value, context.budget)).transpose(),
    }))
}

fn number<T: Scalar>(entry: Record<'_>) -> Result<T> {
    match entry {
        Record::Xml(_) => scalar::parse(&text(entry)?).map_err(|error| entry.locate(error)),
        Record::Json(node) => node.required("value"),
    }
}

/// XML keeps text of several lines inside the element.
fn text(entry: Record<'_>) -> Result<String> {
    Ok(match (entry.text("value")?, entry) {
        (None, Record::Xml(element)) => element.text(),
        (value, _) => value.unwrap_or_default().to_owned(),
    })
}
