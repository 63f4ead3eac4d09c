//! Converts entities to objects, and fields to properties.

use serde::Deserialize;
use serde_json::Value as Json;

use super::level::LevelConverter;
use super::schema::{Entity, Field, TileRect};
use crate::Color;
use crate::formats::map::{Object, Properties, Property, Value};
use crate::formats::syntax::Attribute;

impl LevelConverter<'_> {
    pub fn convert_entity(&mut self, entity: &Entity, id: u32) -> Object {
        let built_in =
            [("__tile", "Tile", &entity.tile), ("__tags", "Array<String>", &entity.tags)];
        let built_in = built_in.into_iter().filter_map(|(name, kind, json)| {
            Some((name.to_owned(), self.convert_value(kind, json)?))
        });
        let built_in = Properties::new(built_in.collect());
        Object {
            id,
            name: entity.iid.as_str().into(),
            class: entity.identifier.as_str().into(),
            position: entity.position,
            size: [entity.width, entity.height],
            anchor: entity.pivot,
            properties: self.convert_fields(&entity.field_instances).with_fallback(&built_in),
            ..Object::default()
        }
    }

    /// A field that is null is absent.
    pub fn convert_fields(&mut self, fields: &[Field]) -> Properties {
        let named = fields.iter().filter_map(|field| {
            Some((field.identifier.clone(), self.convert_value(&field.kind, &field.value)?))
        });
        Properties::new(named.collect())
    }

    fn convert_value(&mut self, kind: &str, json: &Json) -> Option<Property> {
        let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let value = match (kind, json) {
            (_, Json::Array(items)) => Value::List(
                items.iter().filter_map(|item| self.convert_value(item_kind?, item)).collect(),
            ),
            ("Float", _) => Value::Float(json.as_f64()?),
            ("Color", _) => Value::Color(Color::parse(json.as_str()?)),
            ("FilePath", _) => Value::File(Some(self.project.file.resolve(json.as_str()?))),
            ("Tile", _) => {
                Value::Tile(self.tilesets.add_rectangle(&TileRect::deserialize(json).ok()?)?)
            }
            _ => Value::from_json(json)?,
        };
        // An enum's type is `LocalEnum.Name` or `ExternEnum.Name`.
        let custom_type = match (item_kind.unwrap_or(kind), &value) {
            (kind, Value::Class(_)) => kind,
            (kind, _) => kind.split_once('.').map_or("", |(_, name)| name),
        };
        Some(Property { custom_type: custom_type.to_owned(), value })
    }
}
