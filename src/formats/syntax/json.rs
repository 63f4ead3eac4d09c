//! Converts TMJ, TSJ and TJ files to the element tree.
//!
//! Values remain slices of the file until they are needed, which preserves their offsets and avoids
//! a JSON value per cell.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Element, ElementCounter, ParseError, ParseResult, offset_in};

type Members<'a> = BTreeMap<Text<'a>, &'a RawValue>;

/// A string, copied only if it has escapes.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// XML element names, by the `type` of a file or layer.
const KINDS: [(&str, &str); 7] = [
    ("map", "map"),
    ("tileset", "tileset"),
    ("template", "template"),
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

struct Converter<'a, 'b> {
    file: &'a str,
    counter: &'b mut ElementCounter,
}

pub(super) fn parse<'a>(
    file: &'a str,
    kind: &'a str,
    counter: &mut ElementCounter,
) -> ParseResult<Element<'a>> {
    Converter { file, counter }.convert_object(kind, file, 1)
}

/// Deserialises `json`, which is a slice of `file`.
pub(in crate::formats) fn decode_slice<'a, T: Deserialize<'a>>(
    file: &'a str,
    json: &'a str,
) -> ParseResult<T> {
    serde_json::from_str(json).map_err(|error| {
        let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let relative_offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        ParseError::new(offset_in(file, json.as_bytes()) + relative_offset, error)
    })
}

impl<'a> Converter<'a, '_> {
    fn convert_object(
        &mut self,
        name: &'a str,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<Element<'a>> {
        let mut element = self.create_element(name, json, depth)?;
        let members: Members<'a> = self.decode(json)?;
        let (mut nested, mut legacy_tile_properties) = (Vec::new(), None);
        for (Text(key), value) in members {
            // None of Tiled's own keys has escapes.
            let Cow::Borrowed(key) = key else { continue };
            match (key, value.get()) {
                (_, "null") => {}
                ("tileproperties", json) => legacy_tile_properties = Some(json),
                ("data", cells) => nested.push(("data", cells)),
                (key, json) if json.starts_with(['{', '[']) => nested.push((key, json)),
                (key, json) => element.set(key, self.decode_scalar(json)?),
            }
        }
        if (depth == 1 || name == "layer") && element.get_str("type").is_some() {
            element.name = element.get_enum("type", &KINDS)?;
        }
        if name == "text" {
            element.text = element.get_string("text").into();
        }
        self.add_implied_children(&mut element, json, depth + 1)?;
        for (key, json) in nested {
            self.add_member(&mut element, key, json, depth + 1)?;
        }
        if let Some(json) = legacy_tile_properties {
            self.add_tile_properties(&mut element, json, depth + 1)?;
        }
        Ok(element)
    }

    /// Before Tiled 1.2, tiles' properties were listed by id, apart from the tiles.
    fn add_tile_properties(
        &mut self,
        tileset: &mut Element<'a>,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<()> {
        let mut by_id = self.decode::<Members<'a>>(json)?;
        for tile in &mut tileset.children {
            if let Some(json) = by_id.remove(&Text(tile.get_string("id").into())) {
                tile.children.push(self.convert_untyped_properties(json.get(), depth + 1)?);
            }
        }
        for (Text(id), json) in by_id {
            let mut tile = self.create_element("tile", json.get(), depth)?;
            tile.set("id", id);
            tile.children.push(self.convert_untyped_properties(json.get(), depth + 1)?);
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// Adds the children that JSON stores as scalar members of `parent`.
    fn add_implied_children(
        &mut self,
        parent: &mut Element<'a>,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<()> {
        if parent.get_str("image").is_some() {
            let mut image = self.create_element("image", json, depth)?;
            let keys = [
                ("source", "image"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
                ("trans", "transparentcolor"),
            ];
            keys.into_iter().for_each(|(key, member)| image.set(key, parent.get_string(member)));
            parent.children.push(image);
        }
        for shape in ["ellipse", "capsule", "point"] {
            if parent.get_or(shape, false)? {
                parent.children.push(self.create_element(shape, json, depth)?);
            }
        }
        Ok(())
    }

    fn add_member(
        &mut self,
        parent: &mut Element<'a>,
        key: &'a str,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<()> {
        let child = match (key, parent.name) {
            ("colors", "wangset") => return self.add_items(parent, "wangcolor", json, depth),
            ("wangid", _) => return self.decode_cells(json).map(|ids| parent.set(key, ids)),
            ("wangsets", _) => self.convert_list(key, "wangset", json, depth)?,
            (
                "layers" | "tilesets" | "tiles" | "objects" | "wangtiles" | "edgecolors"
                | "cornercolors",
                _,
            ) => {
                return self.add_items(parent, &key[..key.len() - 1], json, depth);
            }
            ("object" | "objectgroup" | "tileset" | "tileoffset" | "grid" | "text", _) => {
                self.convert_object(key, json, depth)?
            }
            ("animation", _) => self.convert_list(key, "frame", json, depth)?,
            ("chunks", _) => {
                copy_encoding(parent, self.convert_list("data", "chunk", json, depth)?)
            }
            ("data", "layer") => {
                let data = self.create_element(key, json, depth)?;
                copy_encoding(parent, Element { text: self.decode_cells(json)?, ..data })
            }
            ("data", _) => return self.decode_cells(json).map(|cells| parent.text = cells),
            ("polygon" | "polyline", _) => {
                let points = self.decode::<Vec<Point>>(json)?.into_iter();
                let mut shape = self.create_element(key, json, depth)?;
                shape.set(
                    "points",
                    String::from_iter(points.map(|Point { x, y }| format!("{x},{y} "))),
                );
                shape
            }
            ("value", _) if json.starts_with('[') => {
                return self.add_items(parent, "item", json, depth);
            }
            ("properties", _) if json.starts_with('[') => {
                self.convert_list(key, "property", json, depth)?
            }
            ("properties" | "value", _) => self.convert_untyped_properties(json, depth)?,
            _ => return Ok(()),
        };
        parent.children.push(child);
        Ok(())
    }

    fn convert_list(
        &mut self,
        name: &'a str,
        item: &'a str,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<Element<'a>> {
        let mut list = self.create_element(name, json, depth)?;
        self.add_items(&mut list, item, json, depth + 1)?;
        Ok(list)
    }

    fn add_items(
        &mut self,
        parent: &mut Element<'a>,
        name: &'a str,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<()> {
        if name == "tile" && json.starts_with('{') {
            // Before Tiled 1.2, tiles were listed by id.
            for (Text(id), tile) in self.decode::<Members<'a>>(json)? {
                let mut tile = self.convert_object(name, tile.get(), depth)?;
                tile.set("id", id);
                parent.children.push(tile);
            }
        } else {
            for item in self.decode::<Vec<&RawValue>>(json)? {
                parent.children.push(self.convert_object(name, item.get(), depth)?);
            }
        }
        Ok(())
    }

    /// Infers types for class members, and for properties from before Tiled 1.2.
    fn convert_untyped_properties(
        &mut self,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<Element<'a>> {
        let mut properties = self.create_element("properties", json, depth)?;
        for (Text(name), value) in self.decode::<Members<'a>>(json)? {
            let json = value.get();
            let kind = match json.chars().next() {
                Some('n') => continue,
                Some('{') => "class",
                Some('[') => "list",
                Some('"') => "string",
                Some('t' | 'f') => "bool",
                _ if json.contains(['.', 'e', 'E']) => "float",
                _ => "int",
            };
            let mut property = self.create_element("property", json, depth + 1)?;
            property.set("name", name);
            property.set("type", kind);
            match kind {
                "class" | "list" => self.add_member(&mut property, "value", json, depth + 2)?,
                _ => property.set("value", self.decode_scalar(json)?),
            }
            properties.children.push(property);
        }
        Ok(properties)
    }

    fn decode_cells(&self, json: &'a str) -> ParseResult<Cow<'a, str>> {
        let numbers = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        numbers.map_or_else(|| self.decode_scalar(json), |numbers| Ok(numbers.into()))
    }

    fn decode_scalar(&self, json: &'a str) -> ParseResult<Cow<'a, str>> {
        Ok(if json.starts_with('"') { self.decode::<Text<'a>>(json)?.0 } else { json.into() })
    }

    fn decode<T: Deserialize<'a>>(&self, json: &'a str) -> ParseResult<T> {
        decode_slice(self.file, json)
    }

    fn create_element(
        &mut self,
        name: &'a str,
        json: &'a str,
        depth: usize,
    ) -> ParseResult<Element<'a>> {
        self.counter.create_element(name, self.offset_of(json), depth)
    }

    fn offset_of(&self, slice: &'a str) -> usize {
        offset_in(self.file, slice.as_bytes())
    }
}

fn copy_encoding<'a>(layer: &Element<'a>, mut data: Element<'a>) -> Element<'a> {
    data.set("encoding", layer.get_str("encoding").unwrap_or("csv").to_owned());
    data.set("compression", layer.get_string("compression"));
    data
}
