//! Custom properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::formats::Asset;
use crate::{Color, Tile};

/// Custom properties by name. Each typed getter gives `None` for a property of another type.
#[derive(Clone, Default)]
pub struct Properties {
    /// The owner's table, then inherited ones, which are shared so that instances do not copy a
    /// template's properties.
    tables: Vec<Arc<BTreeMap<String, Property>>>,
}

/// One custom property.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    /// The name of its enum or class in the Tiled project, or an empty string.
    pub custom_type: String,
    /// Its value. An enum's is a string or an integer, as the project stores it.
    pub value: Value,
}

/// The value of a custom property.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// Text.
    String(String),
    /// A colour, if one is set.
    Color(Option<Color>),
    /// A file, if one is set. It has not been opened.
    File(Option<Asset>),
    /// The id of an object, if one is set.
    Object(Option<u32>),
    /// The members of a class, with the defaults from the project file. Without that file, each
    /// member in a JSON map is a bool, a number, a string or a class.
    Class(Properties),
    /// Values in order.
    List(Vec<Property>),
    /// A tile, from an LDtk field.
    Tile(Tile),
}

impl Value {
    /// Infers the type from the JSON's. Returns `None` for null.
    pub(super) fn from_json(json: &serde_json::Value) -> Option<Self> {
        use serde_json::Value as Json;
        let to_property =
            |json| Some(Property { custom_type: String::new(), value: Self::from_json(json)? });
        Some(match json {
            Json::Null => return None,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map(Self::Int).or(number.as_f64().map(Self::Float))?
            }
            Json::String(text) => Self::String(text.clone()),
            Json::Array(items) => Self::List(items.iter().filter_map(to_property).collect()),
            Json::Object(members) => {
                let members = members
                    .iter()
                    .filter_map(|(name, json)| Some((name.clone(), to_property(json)?)));
                Self::Class(Properties::new(members.collect()))
            }
        })
    }
}

impl Properties {
    pub(super) fn new(table: BTreeMap<String, Property>) -> Self {
        Self { tables: (!table.is_empty()).then(|| Arc::new(table)).into_iter().collect() }
    }

    /// Appends `base`, which supplies the properties that `self` lacks.
    pub(super) fn with_fallback(mut self, base: &Self) -> Self {
        self.tables.extend_from_slice(&base.tables);
        self
    }

    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.tables.iter().find_map(|table| table.get(name))
    }

    /// Every property, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let all = self.tables.iter().rev().flat_map(|table| table.iter());
        all.map(|(name, property)| (name.as_str(), property))
            .collect::<BTreeMap<_, _>>()
            .into_iter()
    }

    /// A `bool` property.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Value::Bool(value) = self.get(name)?.value { Some(value) } else { None }
    }

    /// An `int` property.
    pub fn int(&self, name: &str) -> Option<i64> {
        if let Value::Int(value) = self.get(name)?.value { Some(value) } else { None }
    }

    /// A `float` property, or an `int` one.
    pub fn float(&self, name: &str) -> Option<f64> {
        match self.get(name)?.value {
            Value::Float(value) => Some(value),
            Value::Int(value) => Some(value as f64),
            _ => None,
        }
    }

    /// A `string` property.
    pub fn string(&self, name: &str) -> Option<&str> {
        if let Value::String(value) = &self.get(name)?.value { Some(value) } else { None }
    }

    /// A `color` property that is set.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Value::Color(value) = self.get(name)?.value { value } else { None }
    }

    /// A `file` property that is set.
    pub fn file(&self, name: &str) -> Option<&Asset> {
        if let Value::File(value) = &self.get(name)?.value { value.as_ref() } else { None }
    }

    /// The id in an `object` property that is set.
    pub fn object(&self, name: &str) -> Option<u32> {
        if let Value::Object(value) = self.get(name)?.value { value } else { None }
    }

    /// The items of a list property.
    pub fn list(&self, name: &str) -> Option<&[Property]> {
        if let Value::List(items) = &self.get(name)?.value { Some(items) } else { None }
    }

    /// A tile property.
    pub fn tile(&self, name: &str) -> Option<Tile> {
        if let Value::Tile(tile) = self.get(name)?.value { Some(tile) } else { None }
    }

    /// The members of a `class` property.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Value::Class(value) = &self.get(name)?.value { Some(value) } else { None }
    }
}

impl std::fmt::Debug for Properties {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
