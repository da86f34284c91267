//! The named values that a map editor attaches to maps, layers, tiles and objects.

use super::sorting::distinct_names;
use crate::color::Color;
use crate::error::list_names;
use crate::geometry::Vec2;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One value of some [`Properties`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file, as a path to give to the [`Assets`](crate::Assets) that the map came from.
    File(PathBuf),
    /// The [id](crate::MapObject::id) of an object.
    Object(String),
    /// A point of the map, in pixels.
    Point(Vec2),
    /// Several values in order.
    List(Vec<Property>),
    /// Several values by name.
    Group(Properties),
}

macro_rules! into_property {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Property {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
into_property!(bool => Bool, i32 => Int, f32 => Float, f64 => Float, &str => Text, Color => Color, Vec2 => Point);

/// Named values, as set in a map editor. Clones share them.
///
/// ```
/// use celblit::{Properties, Property};
/// let slime = Properties::from_iter([("health", Property::Int(3)), ("flies", Property::Bool(true))]);
/// let health: i32 = slime.value("health");
/// let speed: f32 = slime.get_value("speed").unwrap_or(0.5);
/// assert!(health == 3 && speed == 0.5 && slime.is("flies"));
/// ```
#[derive(Clone, Default)]
// The first table that has a name decides. What many objects inherit from one template is then stored once.
///
/// ```
/// use celblit::MapObject;
/// fn is_locked(door: &MapObject) -> bool {
///     door.properties().value("locked")
/// }
/// ```
pub struct Properties(Arc<Vec<Arc<Table>>>);

/// Sorted by name, with no name twice.
type Table = Vec<(String, Property)>;

impl Properties {
    /// The value with this name, as any [`PropertyType`].
    ///
    /// # Panics
    /// If there is none, or it is of another type, with a message that says what there is.
    /// [`Properties::get_value`] does not.
    #[track_caller]
    pub fn value<'a, T: PropertyType<'a>>(&'a self, name: &str) -> T {
        let Some(found) = self.find(name) else {
            panic!("there is no property {name:?}; there are: {}", list_names(self.iter().map(|(name, _)| name)))
        };
        let Some(value) = T::read(found) else {
            panic!("the property {name:?} is {found:?}, which cannot be read as {}", std::any::type_name::<T>())
        };
        value
    }

    /// The value with this name, if there is one and it can be read as a `T`.
    pub fn get_value<'a, T: PropertyType<'a>>(&'a self, name: &str) -> Option<T> {
        T::read(self.find(name)?)
    }

    /// Whether the value with this name exists and is true.
    pub fn is(&self, name: &str) -> bool {
        self.get_value(name) == Some(true)
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let entries: Vec<_> = self.0.iter().flat_map(|table| table.iter()).collect();
        let names = distinct_names(&mut entries.iter().map(|entry| entry.0.as_str()));
        names.into_iter().map(move |(name, index)| (name, &entries[index].1))
    }

    /// These values, and those of `defaults` for the names that they lack.
    pub(crate) fn over(mut self, defaults: &Self) -> Self {
        if self.0.is_empty() {
            return defaults.clone();
        }
        Arc::make_mut(&mut self.0).extend_from_slice(&defaults.0);
        self
    }

    fn find(&self, name: &str) -> Option<&Property> {
        self.0.iter().find_map(|table| Some(&table[table.binary_search_by_key(&name, |entry| &entry.0).ok()?].1))
    }

    fn of_entries(mut entries: Table) -> Self {
        entries.reverse();
        let names = distinct_names(&mut entries.iter().map(|entry| entry.0.as_str()));
        let order: Vec<_> = names.into_iter().map(|(_, index)| index).collect();
        let take = |index: usize| std::mem::replace(&mut entries[index], (String::new(), Property::Bool(false)));
        let table: Table = order.into_iter().map(take).collect();
        Self(Arc::new(if table.is_empty() { Vec::new() } else { vec![Arc::new(table)] }))
    }
}

/// Of two values with one name, the later is kept.
impl<N: Into<String>> FromIterator<(N, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (N, Property)>>(entries: I) -> Self {
        Self::of_entries(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// What a [`Property`] can be read as: `bool`, `i32`, `u32`, `i64`, `usize`, `f32`, `f64`, `&str`, [`Color`], `&Path`,
/// [`Vec2`], `&[Property]`, `&Properties` or `&Property`.
///
/// Numbers convert where nothing is lost, text is read as the number or truth value that it spells, and `&str` also
/// gives the id of a referenced object.
pub trait PropertyType<'a>: sealed::Read<'a> {}

mod sealed {
    pub trait Read<'a>: Sized {
        fn read(property: &'a super::Property) -> Option<Self>;
    }
}

macro_rules! property_types {
    ($($($type:ty),+ => |$property:ident| $read:expr;)*) => {$($(
        impl<'a> PropertyType<'a> for $type {}
        impl<'a> sealed::Read<'a> for $type {
            fn read($property: &'a Property) -> Option<Self> {
                $read
            }
        }
    )+)*};
}
property_types! {
    bool => |property| match property {
        Property::Bool(value) => Some(*value),
        Property::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    i32, u32, i64, usize => |property| whole(property).and_then(|value| value.try_into().ok());
    f32 => |property| number(property).map(|value| value as f32);
    f64 => |property| number(property);
    &'a str => |property| if let Property::Text(text) | Property::Object(text) = property { Some(text) } else { None };
    Color => |property| if let Property::Color(color) = property { Some(*color) } else { None };
    &'a Path => |property| if let Property::File(path) = property { Some(path) } else { None };
    Vec2 => |property| if let Property::Point(point) = property { Some(*point) } else { None };
    &'a [Property] => |property| if let Property::List(items) = property { Some(items) } else { None };
    &'a Properties => |property| if let Property::Group(members) = property { Some(members) } else { None };
    &'a Property => |property| Some(property);
}

fn number(property: &Property) -> Option<f64> {
    match property {
        Property::Int(value) => Some(*value as f64),
        Property::Float(value) => Some(*value),
        Property::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn whole(property: &Property) -> Option<i128> {
    match property {
        Property::Int(value) => Some((*value).into()),
        _ => number(property).filter(|value| value.fract() == 0.0).map(|value| value as i128),
    }
}
