//! Embedded and external tilesets.

use super::animation::read_animation;
use super::{Reader, cells, read_class};
use crate::Color;
use crate::formats::map::{ImageFile, ImageSource, Object, TileInfo, TileSheet, Tileset};
use crate::formats::syntax::{Element, ParseResult};
use crate::formats::{Asset, Error, Result};

const ANCHORS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

impl Reader {
    /// Reads a map's `tileset` element. If its external file fails to load, returns a placeholder
    /// and the error, which is fatal only if the map uses the tileset.
    pub(super) fn read_tileset(
        &mut self,
        element: &Element<'_>,
        file: &Asset,
    ) -> ParseResult<(Tileset, Option<Error>)> {
        let (first_id, external_file) =
            match (element.require("firstgid")?, element.get_str("source")) {
                (0, _) => return Err(element.malformed("firstgid is 0, which is the empty cell")),
                (first_id, None) => {
                    return Ok((self.read_tileset_element(element, first_id, file)?, None));
                }
                (first_id, Some(source)) => (first_id, file.locate(source)),
            };
        match self.read_tileset_file(&external_file, first_id) {
            Ok(tileset) => Ok((tileset, None)),
            Err(error) if error.cause.exceeds_limit() => Err(element.error(error)),
            Err(error) => {
                let placeholder = Tileset::placeholder(external_file, first_id);
                placeholder.check_id_limit(0).map_err(|cause| element.error(cause))?;
                Ok((placeholder, Some(error)))
            }
        }
    }

    pub(super) fn read_tileset_file(&mut self, file: &Asset, first_id: u32) -> Result<Tileset> {
        self.parse_file(file, "tileset", |reader, root| match root.get_str("source") {
            Some(_) => Err(root.malformed("a tileset file must not reference another tileset")),
            None => reader.read_tileset_element(root, first_id, file),
        })
    }

    fn read_tileset_element(
        &mut self,
        element: &Element<'_>,
        first_id: u32,
        file: &Asset,
    ) -> ParseResult<Tileset> {
        let tiles = element
            .children_named("tile")
            .map(|tile| Ok((tile.require("id")?, self.read_tile(tile, file)?)));
        let offset =
            element.find_child("tileoffset").map(|offset| offset.get_pair_or(["x", "y"], [0.0; 2]));
        let isometric_grid = element
            .find_child("grid")
            .filter(|grid| grid.get_str("orientation") == Some("isometric"));
        let wang_sets =
            element.children_named("wangsets").flat_map(|sets| sets.children_named("wangset"));
        let tileset = Tileset {
            name: element.get_string("name"),
            class: element.get_string("class"),
            file: file.clone(),
            first_id,
            sheet: read_image(element, file)?
                .map(|image| read_sheet(element, image))
                .transpose()?,
            offset: offset.transpose()?.unwrap_or_default().map(|length: f64| length as f32),
            object_anchor: element.get_enum("objectalignment", &ANCHORS)?,
            scales_to_grid: element
                .get_enum("tilerendersize", &[("tile", false), ("grid", true)])?,
            keep_aspect: element
                .get_enum("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            isometric_cell_size: isometric_grid.map(read_size).transpose()?.flatten(),
            tiles: tiles.collect::<ParseResult<_>>()?,
            wang_sets: wang_sets
                .map(|set| self.read_wang_set(set, file))
                .collect::<ParseResult<_>>()?,
            properties: self.read_class_properties(element, file)?,
        };
        tileset.check_id_limit(tileset.id_count().into()).map_err(|cause| element.error(cause))?;
        Ok(tileset)
    }

    fn read_tile(&mut self, tile: &Element<'_>, file: &Asset) -> ParseResult<TileInfo> {
        let class = read_class(tile).unwrap_or_default();
        let properties = self.add_class_defaults(self.read_properties(tile, file)?, class);
        let shapes =
            tile.children_named("objectgroup").flat_map(|shapes| shapes.children_named("object"));
        Ok(TileInfo {
            class: class.into(),
            image: read_image(tile, file)?,
            corner: tile.get_pair_or(["x", "y"], [0; 2])?,
            size: read_size(tile)?,
            animation: read_animation(tile, &properties)?,
            collision: shapes
                .map(|shape| {
                    let object = self.read_object(shape, file)?.object;
                    Ok(Object {
                        properties: self.add_class_defaults(object.properties, &object.class),
                        ..object
                    })
                })
                .collect::<ParseResult<_>>()?,
            probability: tile.get_or("probability", 1.0)?,
            properties,
        })
    }
}

pub(super) fn read_image(owner: &Element<'_>, file: &Asset) -> ParseResult<Option<ImageFile>> {
    let Some(image) = owner.find_child("image") else { return Ok(None) };
    let source = match (image.get_str("source"), image.find_child("data")) {
        (Some(path), _) => ImageSource::File(file.locate(path)),
        (None, Some(data)) => ImageSource::Embedded(cells::decode_base64(data)?.into()),
        (None, None) => return Ok(None),
    };
    let color_key = image.get("trans")?.map(|Color { r, g, b, .. }| [r, g, b]);
    Ok(Some(ImageFile { source, size: read_size(image)?, color_key }))
}

fn read_sheet(tileset: &Element<'_>, image: ImageFile) -> ParseResult<TileSheet> {
    let mut sheet = TileSheet {
        image,
        tile_size: tileset.require_pair(["tilewidth", "tileheight"])?,
        margin: tileset.get_or("margin", 0)?,
        spacing: tileset.get_or("spacing", 0)?,
        has_partial_tiles: false,
        tile_count: tileset.get("tilecount")?.filter(|&count| count > 0),
    };
    let regions = sheet.image.size.and_then(|size| sheet.grid().regions(size).ok());
    let computed_count = regions.map(|tiles| u32::try_from(tiles.len()).unwrap_or(u32::MAX));
    sheet.tile_count = computed_count.max(sheet.tile_count);
    Ok(sheet)
}

/// Tiled writes 0 or -1 for a size that it does not know.
fn read_size(element: &Element<'_>) -> ParseResult<Option<[u32; 2]>> {
    let size = element.get_pair_or(["width", "height"], [0_i32; 2])?;
    Ok(size.iter().all(|&side| side > 0).then(|| size.map(i32::unsigned_abs)))
}
