//! Layers of every kind.

use super::tilesets::read_image;
use super::{Reader, cells, read_opacity};
use crate::formats::map::{ImageLayer, Layer, LayerKind, Map, ObjectLayer, Placement};
use crate::formats::syntax::{Element, ParseResult, quote_excerpt};
use crate::formats::{Asset, WarningCause};
use crate::{Blend, Color};

const BLEND_MODES: [(&str, Blend); 4] = [
    ("normal", Blend::Normal),
    ("add", Blend::Additive),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
];

impl Reader {
    pub(super) fn add_layers(
        &mut self,
        parent: &Element<'_>,
        group: Option<usize>,
        map: &mut Map,
        file: &Asset,
    ) -> ParseResult<()> {
        for element in &parent.children {
            let kind = match element.name {
                "layer" => LayerKind::Tiles(cells::read_tile_layer(element, map)?),
                "objectgroup" => LayerKind::Objects(self.read_object_layer(element, map, file)?),
                "imagelayer" => LayerKind::Image(ImageLayer {
                    image: read_image(element, file)?,
                    repeat: element.get_pair_or(["repeatx", "repeaty"], [false; 2])?,
                    scale: [1.0; 2],
                    clip: None,
                }),
                "group" => LayerKind::Group,
                _ => continue,
            };
            let blend = element.get_enum("mode", &BLEND_MODES).unwrap_or_else(|_| {
                let feature = format!("blend mode {}", quote_excerpt(&element.get_string("mode")));
                let position = format!("layer {:?}", element.get_string("name"));
                map.warnings.push(file, position, WarningCause::Unsupported { feature });
                Blend::Normal
            });
            map.layers.push(Layer {
                id: element.get_or("id", 0)?,
                name: element.get_string("name"),
                class: element.get_string("class"),
                group,
                placement: read_placement(element)?,
                kind,
                properties: self.read_class_properties(element, file)?,
                blend,
                grid: None,
                int_grid: None,
                parallax_scale: 1.0,
            });
            if element.name == "group" {
                self.add_layers(element, Some(map.layers.len() - 1), map, file)?;
            }
        }
        Ok(())
    }

    fn read_object_layer(
        &mut self,
        layer: &Element<'_>,
        map: &Map,
        file: &Asset,
    ) -> ParseResult<ObjectLayer> {
        let objects = layer
            .children_named("object")
            .map(|object| self.read_map_object(object, &map.grid, file));
        Ok(ObjectLayer {
            objects: objects.collect::<ParseResult<_>>()?,
            is_top_down: layer.get_enum("draworder", &[("topdown", true), ("index", false)])?,
            color: layer.get("color")?,
        })
    }
}

fn read_placement(layer: &Element<'_>) -> ParseResult<Placement> {
    // Older versions of Tiled store an image layer's offset as `x` and `y`.
    let is_image = layer.name == "imagelayer";
    let position = if is_image { layer.get_pair_or(["x", "y"], [0.0; 2])? } else { [0.0; 2] };
    Ok(Placement {
        visible: layer.get_or("visible", true)?,
        opacity: read_opacity(layer, 1.0)?,
        tint: layer.get_or("tintcolor", Color::WHITE)?,
        offset: layer.get_pair_or(["offsetx", "offsety"], position)?,
        parallax: layer.get_pair_or(["parallaxx", "parallaxy"], [1.0; 2])?,
    })
}
