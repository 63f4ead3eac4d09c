//! Assigns global tile ids, and collects the tilesets that one level uses.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::schema::{self, TileRect};
use crate::Tile;
use crate::formats::map::{
    ImageFile, ImageSource, Map, Properties, Property, TileInfo, TileSheet, Tileset, Value,
};
use crate::formats::{Asset, Cause};

/// A project's tilesets. Their ids are the same in every level.
pub(super) struct TilesetTable {
    by_uid: BTreeMap<i64, TilesetEntry>,
    /// The first id after them.
    end_id: u32,
}

pub(super) struct TilesetEntry {
    pub definition: schema::Tileset,
    first_id: u32,
    /// Columns and rows, including partial ones.
    counts: [u32; 2],
}

impl TilesetTable {
    pub fn new(definitions: Vec<schema::Tileset>) -> Result<Self, Cause> {
        Cause::check_limit(definitions.len() as u64, Map::MAX_TILESETS, "tilesets")?;
        let mut table = Self { by_uid: BTreeMap::new(), end_id: 1 };
        for definition in definitions {
            let mut entry = TilesetEntry { definition, first_id: table.end_id, counts: [0; 2] };
            let schema::Tileset { uid, px_wid, px_hei, padding, .. } = entry.definition;
            if entry.definition.rel_path.is_some() && entry.definition.tile_grid_size > 0 {
                entry.counts = [px_wid, px_hei].map(|side| {
                    side.saturating_sub(padding.saturating_mul(2)).div_ceil(entry.get_step())
                });
            }
            let end_id =
                u64::from(table.end_id) + u64::from(entry.counts[0]) * u64::from(entry.counts[1]);
            Cause::check_limit(end_id - 1, Map::MAX_TILE_ID.into(), "tile ids")?;
            table.end_id = end_id as u32;
            table.by_uid.insert(uid, entry);
        }
        Ok(table)
    }

    pub fn get(&self, uid: i64) -> Option<&TilesetEntry> {
        self.by_uid.get(&uid)
    }
}

impl TilesetEntry {
    /// The tile whose top left is at `source` in the image.
    pub fn find_tile(&self, source: [u32; 2]) -> Option<Tile> {
        let [column, row] = [0, 1].map(|axis| {
            let offset = source[axis].checked_sub(self.definition.padding)?;
            Some(offset / self.get_step()).filter(|&index| {
                offset.is_multiple_of(self.get_step()) && index < self.counts[axis]
            })
        });
        Some(Tile::new(row? * self.counts[0] + column? + self.first_id - 1))
    }

    fn get_step(&self) -> u32 {
        self.definition.tile_grid_size.saturating_add(self.definition.spacing).max(1)
    }

    fn locate_image(&self, project: &Asset) -> Option<ImageFile> {
        let source = ImageSource::File(project.locate(self.definition.rel_path.as_ref()?));
        Some(ImageFile {
            source,
            size: Some([self.definition.px_wid, self.definition.px_hei]),
            color_key: None,
        })
    }

    fn to_tileset(&self, project: &Asset) -> Option<Tileset> {
        let definition = &self.definition;
        let sheet = TileSheet {
            image: self.locate_image(project)?,
            tile_size: [definition.tile_grid_size; 2],
            margin: definition.padding,
            spacing: definition.spacing,
            tile_count: Some(self.counts[0] * self.counts[1]).filter(|&count| count > 0),
            has_partial_tiles: true,
        };
        sheet.tile_count?;
        let mut tables = BTreeMap::<u32, BTreeMap<_, _>>::new();
        let mut insert = |id, name: &str, value| {
            tables
                .entry(id)
                .or_default()
                .insert(name.to_owned(), Property { custom_type: String::new(), value });
        };
        for tag in &definition.enum_tags {
            tag.tile_ids.iter().for_each(|&id| insert(id, &tag.enum_value_id, Value::Bool(true)));
        }
        for entry in &definition.custom_data {
            insert(entry.tile_id, "__data", Value::String(entry.data.clone()));
        }
        tables.retain(|&id, _| Some(id) < sheet.tile_count);
        let to_info =
            |table| TileInfo { properties: Properties::new(table), ..TileInfo::default() };
        Some(Tileset {
            name: definition.identifier.clone(),
            sheet: Some(sheet),
            tiles: tables.into_iter().map(|(id, table)| (id, to_info(table))).collect(),
            ..Tileset::placeholder(project.clone(), self.first_id)
        })
    }
}

/// The tilesets of one level: the sheets that it uses, and a collection of other rectangles.
pub(super) struct LevelTilesets<'a> {
    table: &'a TilesetTable,
    project: &'a Asset,
    used_uids: BTreeSet<i64>,
    /// The local id of each tileset uid and rectangle in the collection.
    rectangle_ids: HashMap<(i64, [u32; 4]), u32>,
    rectangles: BTreeMap<u32, TileInfo>,
}

impl<'a> LevelTilesets<'a> {
    pub fn new(table: &'a TilesetTable, project: &'a Asset) -> Self {
        let (used_uids, rectangle_ids, rectangles) = Default::default();
        Self { table, project, used_uids, rectangle_ids, rectangles }
    }

    pub fn add_sheet(&mut self, uid: i64) -> Option<&'a TilesetEntry> {
        self.used_uids.insert(uid);
        self.table.get(uid)
    }

    /// Returns `None` if the rectangle is empty, or its tileset has no image file.
    pub fn add_rectangle(&mut self, rect: &TileRect) -> Option<Tile> {
        let bounds @ [x, y, width, height] =
            rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
        let entry = self
            .table
            .get(rect.tileset_uid)
            .filter(|entry| entry.definition.rel_path.is_some() && width > 0 && height > 0)?;
        let next_id = self.rectangles.len() as u32;
        let id = *self.rectangle_ids.entry((rect.tileset_uid, bounds)).or_insert(next_id);
        self.rectangles.entry(id).or_insert_with(|| TileInfo {
            image: entry.locate_image(self.project),
            corner: [x, y],
            size: Some([width, height]),
            ..TileInfo::default()
        });
        Some(Tile::new(self.table.end_id - 1 + id))
    }

    pub fn build(self) -> Result<Vec<Tileset>, Cause> {
        let sheets =
            self.used_uids.iter().filter_map(|&uid| self.table.get(uid)?.to_tileset(self.project));
        let mut tilesets: Vec<_> = sheets.collect();
        tilesets.sort_by_key(|tileset| tileset.first_id);
        if !self.rectangles.is_empty() {
            let placeholder = Tileset::placeholder(self.project.clone(), self.table.end_id);
            placeholder.check_id_limit(self.rectangles.len() as u64)?;
            tilesets.push(Tileset {
                name: "__rectangles".into(),
                tiles: self.rectangles,
                ..placeholder
            });
        }
        Ok(tilesets)
    }
}
