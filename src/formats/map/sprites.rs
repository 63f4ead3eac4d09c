//! Adds a map's images to an atlas.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use super::slicer::{ImageSlicer, SliceCache, SpriteList, cache_key};
use super::usage::TileUsage;
use super::{ImageFile, ImageLayer, LayerKind, Map, Tileset};
use crate::atlas::checked_size;
use crate::formats::packed_region::PackedRegion;
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Cause, Error, Result, WarningCause};
use crate::math::Vec2;
use crate::{Atlas, Filter, Region, Sprite};

/// The sprites of one map.
#[derive(Default)]
pub(super) struct MapSprites {
    /// By tileset index and tile id.
    pub tiles: Vec<BTreeMap<u32, Sprite>>,
    /// The sprites of image layers, by layer index.
    pub images: HashMap<usize, Sprite>,
    pub all: SpriteList,
    sheet_tile_count: u64,
}

/// The part of a map that references an image.
#[derive(Clone, Copy)]
enum ImageUser {
    Sheet { tileset_index: usize },
    Tile { tileset_index: usize, id: u32 },
    Layer { index: usize },
}

impl MapSprites {
    /// Decodes one image at a time. After an error, `self.all.added` has the sprites to remove.
    pub fn load(
        &mut self,
        (map, file): (&Map, &Asset),
        (atlas, cache): (&mut Atlas, &mut SliceCache),
        filter: Filter,
        warnings: &mut WarningList,
    ) -> Result<()> {
        self.tiles = vec![BTreeMap::new(); map.tilesets.len()];
        let usage = LazyCell::new(|| TileUsage::new(map));
        let is_fatal = |user: ImageUser, cause: &Cause| {
            let is_atlas_full = matches!(cause, Cause::Refused(crate::Error::AtlasFull { .. }));
            is_atlas_full || cause.exceeds_limit() || user.is_drawn(map, &usage)
        };
        let unused = |cause: Cause| WarningCause::UnusedResource { error: cause.to_string() };

        let mut references = list_images(map);
        references.sort_by_key(|(image, _)| cache_key(image));
        let groups =
            references.chunk_by(|a, b| cache_key(a.0).is_some_and(|a| Some(a) == cache_key(b.0)));
        for group in groups {
            let (image, first_user) = group[0];
            let mut users = group.iter().map(|&(_, user)| user);
            let mut slicer = match ImageSlicer::new(image, (atlas, cache), filter) {
                Ok(slicer) => slicer,
                Err(cause) => {
                    if let Some(user) = users.find(|&user| is_fatal(user, &cause)) {
                        return Err(user.error(map, file, cause));
                    }
                    first_user.warn(map, file, unused(cause), warnings);
                    continue;
                }
            };
            for user in users {
                match self.add_sprites(map, user, &mut slicer) {
                    Ok(None) => {}
                    Ok(Some(cause)) => user.warn(map, file, cause, warnings),
                    Err(cause) if is_fatal(user, &cause) => {
                        return Err(user.error(map, file, cause));
                    }
                    Err(cause) => user.warn(map, file, unused(cause), warnings),
                }
            }
        }
        Ok(())
    }

    fn add_sprites(
        &mut self,
        map: &Map,
        user: ImageUser,
        slicer: &mut ImageSlicer<'_>,
    ) -> Result<Option<WarningCause>, Cause> {
        let image_size = slicer.get_image_size();
        let pack = |Region { x, y, width, height }| {
            PackedRegion::new(0, Vec2::new(x, y).cast(), Vec2::new(width, height))
        };
        match user {
            ImageUser::Sheet { tileset_index } => {
                let tileset = &map.tilesets[tileset_index];
                // An image that is smaller than one tile has no tiles.
                let grid = tileset
                    .sheet
                    .as_ref()
                    .map(|sheet| sheet.grid().regions(sheet.get_padded_size(image_size)));
                let Some(Ok(regions)) = grid else { return Ok(None) };
                tileset.check_id_limit(regions.len() as u64)?;
                // Limits the sum too, because the id ranges of tilesets may overlap.
                self.sheet_tile_count += regions.len() as u64;
                Cause::check_limit(self.sheet_tile_count, Map::MAX_TILE_ID.into(), "tile ids")?;
                let sprites = regions.map(|region| {
                    // Only a partial tile extends past the image.
                    let mut region = pack(region);
                    if region.clip(image_size).is_err() {
                        region.stored_size = Vec2::splat(0);
                    }
                    slicer.slice(region, &mut self.all)
                });
                let sprites = (0..).zip(sprites).map(|(id, sprite)| Ok((id, sprite?)));
                self.tiles[tileset_index] = sprites.collect::<Result<_, Cause>>()?;
            }
            ImageUser::Tile { tileset_index, id } => {
                let info = &map.tilesets[tileset_index].tiles[&id];
                let size = checked_size(info.size.unwrap_or(image_size))?;
                let mut region = PackedRegion::new(0, Vec2::from(info.corner).cast(), size.into());
                let warning = region.clip(image_size)?;
                self.tiles[tileset_index].insert(id, slicer.slice(region, &mut self.all)?);
                return Ok(warning);
            }
            ImageUser::Layer { index } => {
                let sprite = if let LayerKind::Image(layer) = &map.layers[index].kind
                    && let Some(rect) = layer.get_resampled_rect()
                {
                    slicer.resample(layer.scale, rect, &mut self.all)?
                } else {
                    slicer.slice(pack(Region::whole(image_size)), &mut self.all)?
                };
                self.images.insert(index, sprite);
            }
        }
        Ok(None)
    }
}

impl ImageUser {
    fn is_drawn(self, map: &Map, usage: &TileUsage) -> bool {
        match self {
            Self::Sheet { tileset_index } => usage.contains_any(map.global_ids_of(tileset_index)),
            Self::Tile { tileset_index, id } => {
                let global_id = map.tilesets[tileset_index].first_id + id;
                usage.contains_any(global_id..global_id + 1)
            }
            Self::Layer { index } => map.placement_of(&map.layers[index]).visible,
        }
    }

    /// The file that contains the reference, and the position in it.
    fn locate<'a>(self, map: &'a Map, map_file: &'a Asset) -> (&'a Asset, String) {
        let (tileset_index, tile) = match self {
            Self::Layer { index } => {
                return (map_file, format!("layer {:?}", map.layers[index].name));
            }
            Self::Sheet { tileset_index } => (tileset_index, String::new()),
            Self::Tile { tileset_index, id } => (tileset_index, format!(", tile {id}")),
        };
        let Tileset { name, file, .. } = &map.tilesets[tileset_index];
        (file, format!("tileset {name:?}{tile}"))
    }

    fn error(self, map: &Map, map_file: &Asset, cause: Cause) -> Error {
        let (file, position) = self.locate(map, map_file);
        let error = file.error(cause).at(position);
        if file.path() == map_file.path() { error } else { map_file.error(error) }
    }

    fn warn(self, map: &Map, map_file: &Asset, cause: WarningCause, warnings: &mut WarningList) {
        let (file, position) = self.locate(map, map_file);
        warnings.push(file, position, cause);
    }
}

fn list_images(map: &Map) -> Vec<(&ImageFile, ImageUser)> {
    let mut images = Vec::new();
    for (tileset_index, tileset) in map.tilesets.iter().enumerate() {
        match &tileset.sheet {
            Some(sheet) => images.push((&sheet.image, ImageUser::Sheet { tileset_index })),
            None => images.extend(tileset.tiles.iter().filter_map(|(&id, info)| {
                Some((info.image.as_ref()?, ImageUser::Tile { tileset_index, id }))
            })),
        }
    }
    for (index, layer) in map.layers.iter().enumerate() {
        if let LayerKind::Image(ImageLayer { image: Some(image), .. }) = &layer.kind {
            images.push((image, ImageUser::Layer { index }));
        }
    }
    images
}
