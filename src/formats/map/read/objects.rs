//! Objects and object templates.

use std::sync::Arc;

use super::{Reader, cells, read_class, read_opacity};
use crate::formats::map::{Map, Object, Shape, Text, TextAlign, Tileset};
use crate::formats::syntax::{Attribute, Element, ParseResult, quote_excerpt};
use crate::formats::{Asset, Cause};
use crate::{Color, Orientation, Tile, TileGrid};

/// An object whose tile id may still be relative to a template's tileset.
#[derive(Clone, Default)]
pub(super) struct Template {
    pub object: Object,
    /// That tileset's file, and its first id in the template.
    tileset: Option<(Asset, u32)>,
}

impl Reader {
    /// Reads an object of a layer, including the values that it inherits from its tile.
    pub(super) fn read_map_object(
        &mut self,
        element: &Element<'_>,
        grid: &TileGrid,
        file: &Asset,
    ) -> ParseResult<Object> {
        let Template { mut object, tileset } = self.read_object(element, file)?;
        if let (Some(tile), Some((file, first_id))) = (object.tile(), tileset) {
            let tile = self.remap_template_tile(tile, &file, first_id);
            object.shape = Shape::Tile(tile.map_err(|cause| element.error(cause))?);
        }
        if let Some(tile) = object.tile() {
            let is_isometric = matches!(grid.orientation(), Orientation::Isometric { .. });
            object.anchor = [if is_isometric { 0.5 } else { 0.0 }, 1.0];
            if let Some((tileset, id)) = Tileset::find_owner(&self.tilesets, tile) {
                inherit_from_tile(&mut object, tileset, id);
            }
        }
        object.properties = self.add_class_defaults(object.properties, &object.class);
        Ok(object)
    }

    pub(super) fn read_object(
        &mut self,
        element: &Element<'_>,
        file: &Asset,
    ) -> ParseResult<Template> {
        let Some(path) = element.get_str("template") else {
            return self.apply_overrides(Template::default(), element, file);
        };
        let template_file = file.locate(path);
        let template = match self.templates.get(template_file.path()) {
            Some(template) => template.clone(),
            None => {
                let read = |reader: &mut Self, root: &Element<'_>| {
                    reader.read_template(root, &template_file)
                };
                let template = self
                    .parse_file(&template_file, "template", read)
                    .map_err(|error| element.error(error))?;
                self.templates.insert(template_file.path().to_owned(), template.clone());
                template
            }
        };
        self.apply_overrides(template, element, file)
    }

    fn read_template(&self, root: &Element<'_>, file: &Asset) -> ParseResult<Template> {
        let element = root
            .find_child("object")
            .ok_or_else(|| root.malformed("the template has no object"))?;
        if element.get_str("template").is_some() {
            return Err(element.malformed("a template must not reference another template"));
        }
        let mut template = self.apply_overrides(Template::default(), element, file)?;
        template.object.template = Some(file.clone());
        if template.object.tile().is_some() {
            let tileset = root.find_child("tileset").unwrap_or(root);
            let missing = || tileset.malformed("the template has a tile but names no tileset file");
            let source = tileset.get_str("source").ok_or_else(missing)?;
            template.tileset = Some((file.locate(source), tileset.require("firstgid")?));
        }
        Ok(template)
    }

    fn apply_overrides(
        &self,
        base: Template,
        element: &Element<'_>,
        file: &Asset,
    ) -> ParseResult<Template> {
        let Template { object: base, tileset } = base;
        let tile = cells::decode_gid(element.get_or("gid", 0)?, self.is_hexagonal);
        let own_shape = match tile {
            Tile::EMPTY => read_shape(element)?,
            tile => Some(Shape::Tile(tile)),
        };
        let tileset = tileset.filter(|_| own_shape.is_none());
        let object = Object {
            id: element.get_or("id", 0)?,
            name: element.get_str("name").map_or(base.name, Arc::from),
            class: read_class(element).map_or(base.class, Arc::from),
            position: element.get_pair_or(["x", "y"], [0.0; 2])?,
            size: element.get_pair_or(["width", "height"], base.size)?,
            rotation: element.get("rotation")?.map_or(base.rotation, f64::to_radians),
            visible: element.get_or("visible", base.visible)?,
            opacity: read_opacity(element, base.opacity)?,
            shape: own_shape.unwrap_or(base.shape),
            properties: self.read_properties(element, file)?.with_fallback(&base.properties),
            ..base
        };
        Ok(Template { object, tileset })
    }

    /// Converts a template's tile to the map's ids, and adds its tileset to the map if needed.
    fn remap_template_tile(
        &mut self,
        tile: Tile,
        file: &Asset,
        first_id: u32,
    ) -> Result<Tile, Cause> {
        let global_id = tile.index().map_or(0, |index| index + 1);
        let id = global_id.checked_sub(first_id).ok_or_else(|| unknown_tile(global_id))?;
        let existing_index =
            self.tilesets.iter().position(|tileset| tileset.file.path() == file.path());
        let index = existing_index.unwrap_or(self.tilesets.len());
        if existing_index.is_none() {
            Cause::check_limit(index as u64 + 1, Map::MAX_TILESETS, "tilesets")?;
            let next_id = self.tilesets.last().map_or(1, |last| last.first_id + last.id_count());
            let tileset = self.read_tileset_file(file, next_id)?;
            self.tilesets.push(tileset);
        }
        let tileset = &self.tilesets[index];
        if self
            .tilesets
            .get(index + 1)
            .is_some_and(|next| tileset.first_id.saturating_add(id) >= next.first_id)
        {
            return Err(unknown_tile(global_id));
        }
        Ok(tileset.tile(id).flipped(tile.flip()).turned(tile.turns()))
    }
}

fn unknown_tile(global_id: u32) -> Cause {
    Cause::malformed(format!("template tile id {global_id} is outside its tileset"))
}

fn inherit_from_tile(object: &mut Object, tileset: &Tileset, id: u32) {
    object.anchor = tileset.object_anchor.unwrap_or(object.anchor);
    object.size = object.size_or(tileset.tile_size(id).unwrap_or_default().map(f64::from));
    if let Some(info) = tileset.tiles.get(&id) {
        if object.class.is_empty() {
            object.class = info.class.clone();
        }
        object.properties = std::mem::take(&mut object.properties).with_fallback(&info.properties);
    }
}

fn read_shape(object: &Element<'_>) -> ParseResult<Option<Shape>> {
    for child in &object.children {
        return Ok(Some(match child.name {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(read_points(child)?),
            "polyline" => Shape::Polyline(read_points(child)?),
            "text" => Shape::Text(Arc::new(read_text(child)?)),
            _ => continue,
        }));
    }
    Ok(None)
}

fn read_points(shape: &Element<'_>) -> ParseResult<Arc<[[f64; 2]]>> {
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some([f64::parse(x)?, f64::parse(y)?]));
        point.ok_or_else(|| shape.malformed(format!("{} is not a point", quote_excerpt(pair))))
    };
    shape.get_str("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn read_text(element: &Element<'_>) -> ParseResult<Text> {
    use TextAlign::{Center, End, Justify, Start};
    let horizontal = [("left", Start), ("center", Center), ("right", End), ("justify", Justify)];
    let vertical = [("top", Start), ("center", Center), ("bottom", End)];
    Ok(Text {
        text: element.text.to_string(),
        font_family: element.get_str("fontfamily").unwrap_or("sans-serif").to_owned(),
        pixel_size: element.get_or("pixelsize", 16)?,
        color: element.get_or("color", Color::BLACK)?,
        align: [element.get_enum("halign", &horizontal)?, element.get_enum("valign", &vertical)?],
        wrap: element.get_or("wrap", false)?,
        bold: element.get_or("bold", false)?,
        italic: element.get_or("italic", false)?,
        underline: element.get_or("underline", false)?,
        strikeout: element.get_or("strikeout", false)?,
        kerning: element.get_or("kerning", true)?,
    })
}
