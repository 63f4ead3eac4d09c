//! Tiled project files, which hold the default values of classes.

use std::collections::HashMap;

use serde::Deserialize;

use crate::Color;
use crate::formats::map::{Map, Properties, Property, Value};
use crate::formats::syntax::Attribute;
use crate::formats::{Asset, Cause, Result};

/// The number of directories that are searched, from the map's own upwards.
const SEARCH_DEPTH: usize = 4;

#[derive(Deserialize)]
struct ProjectFile {
    #[serde(default, rename = "propertyTypes")]
    types: Vec<PropertyType>,
}

#[derive(Deserialize)]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default, rename = "propertyType", alias = "propertytype")]
    custom_type: String,
    #[serde(default)]
    value: serde_json::Value,
}

/// The default values of each class, by its name.
#[derive(Default)]
pub(super) struct Project(HashMap<String, Properties>);

impl Project {
    /// The first project in the directory of `map`, or in the nearest one above it that has any.
    pub fn find_file(map: &Asset) -> Option<Asset> {
        let is_project = |file: &Asset| {
            file.path()
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("tiled-project"))
        };
        (0..SEARCH_DEPTH).find_map(|depth| {
            map.resolve(&("../".repeat(depth) + "_")).list_siblings().find(is_project)
        })
    }

    pub fn open(file: &Asset) -> Result<Self> {
        let types = file.read_json::<ProjectFile>()?.types;
        let mut pending = types.iter().map(|class| (&*class.name, &*class.members)).collect();
        let mut project = Self::default();
        for class in &types {
            project
                .add_class(&class.name, &mut pending, file, 1)
                .map_err(|cause| file.error(cause))?;
        }
        Ok(project)
    }

    pub fn get_defaults(&self, class: &str) -> Option<&Properties> {
        self.0.get(class)
    }

    /// Adds the defaults of `property`'s class to it. Its file values are relative to `file`.
    pub fn complete_property(&self, property: Property, file: &Asset) -> Property {
        match self.get_defaults(&property.custom_type) {
            Some(defaults) => conform(property, &Value::Class(defaults.clone()), file),
            None => property,
        }
    }

    /// Adds a class after those of its members. Its removal from `pending` breaks any cycle.
    fn add_class(
        &mut self,
        name: &str,
        pending: &mut HashMap<&str, &[Member]>,
        file: &Asset,
        depth: u64,
    ) -> Result<(), Cause> {
        let Some(members) = pending.remove(name) else { return Ok(()) };
        Cause::check_limit(depth, Map::MAX_NESTING, "levels of nesting")?;
        let members = members.iter().map(|Member { name, kind, custom_type, value }| {
            self.add_class(custom_type, pending, file, depth + 1)?;
            let prototype = match &**kind {
                "float" => Value::Float(0.0),
                "color" => Value::Color(None),
                "file" => Value::File(None),
                "object" => Value::Object(None),
                "class" => {
                    Value::Class(self.get_defaults(custom_type).cloned().unwrap_or_default())
                }
                _ => Value::String(String::new()),
            };
            let value = Value::from_json(value).unwrap_or_else(|| prototype.clone());
            let property = Property { custom_type: custom_type.clone(), value };
            Ok((name.clone(), conform(property, &prototype, file)))
        });
        let defaults = Properties::new(members.collect::<Result<_, Cause>>()?);
        self.0.insert(name.to_owned(), defaults);
        Ok(())
    }
}

/// Gives `property` the type of `prototype`, which JSON does not store, and the members that it lacks.
fn conform(property: Property, prototype: &Value, file: &Asset) -> Property {
    let value = match (property.value, prototype) {
        (Value::Int(number), Value::Float(_)) => Value::Float(number as f64),
        (Value::Int(id), Value::Object(_)) => {
            Value::Object(id.try_into().ok().filter(|&id| id != 0))
        }
        (Value::String(text), Value::Color(_)) => Value::Color(Color::parse(&text)),
        (Value::String(path), Value::File(_)) => {
            Value::File((!path.is_empty()).then(|| file.resolve(&path)))
        }
        (Value::Class(members), Value::Class(defaults)) => {
            let members = members.iter().map(|(name, member)| {
                let member = defaults.get(name).map_or_else(
                    || member.clone(),
                    |default| {
                        let member = Property {
                            custom_type: default.custom_type.clone(),
                            value: member.value.clone(),
                        };
                        conform(member, &default.value, file)
                    },
                );
                (name.to_owned(), member)
            });
            Value::Class(Properties::new(members.collect()).with_fallback(defaults))
        }
        (value, _) => value,
    };
    Property { value, ..property }
}
