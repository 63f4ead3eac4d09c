//! Streams a world's maps in and out of an atlas.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{World, WorldMap};
use crate::formats::map::slicer::SliceCache;
use crate::formats::map::{LoadedMap, MapOptions};
use crate::formats::{Result, remove_sprites};
use crate::math::{Bounds, Bvh, Vec2};
use crate::{Atlas, Frame, Sprite, Transform};

/// A [`World`] of which only the maps near the camera are loaded. They share the sprites of their
/// common tilesets.
///
/// ```no_run
/// # use onedraw::{Atlas, Batch, Camera, View, formats::map::{LoadedWorld, World}};
/// # let (mut atlas, mut batch, now) = (Atlas::default(), Batch::default(), Default::default());
/// # let [x, y] = [0.0; 2];
/// let mut world = LoadedWorld::new(World::open("overworld.world")?);
///
/// // Each frame:
/// world.load_area(&mut atlas, [[x - 400.0, y - 300.0], [x + 400.0, y + 300.0]])?;
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.with_camera(Camera::centered_on([x, y]), |frame| frame.world(&world, now));
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[derive(Debug)]
pub struct LoadedWorld {
    world: World,
    options: MapOptions,
    bvh: Bvh,
    /// By depth and then index, which is the draw order. `None` for a map that failed to load.
    maps: BTreeMap<(i32, usize), Option<LoadedMap>>,
    cache: SliceCache,
    /// The number of loaded maps that use each sprite.
    reference_counts: FxHashMap<Sprite, usize>,
}

impl LoadedWorld {
    /// A world with no map loaded.
    pub fn new(world: World) -> Self {
        Self::with_options(world, MapOptions::default())
    }

    /// As [`new`](Self::new), with the project and the filter of `options` for every map.
    pub fn with_options(world: World, options: MapOptions) -> Self {
        let bvh = Bvh::new(world.maps.iter().map(WorldMap::get_bounds));
        let (maps, cache, reference_counts) = Default::default();
        Self {
            world,
            options: MapOptions { level: None, ..options },
            bvh,
            maps,
            cache,
            reference_counts,
        }
    }

    /// Loads the maps that overlap `area`, which is a top left and a bottom right corner. Unloads
    /// those that are further from it than half its size, which discards their edits.
    ///
    /// # Errors
    /// The first error of [`LoadedMap::load`]. The other maps still load, and a map that failed is
    /// not tried again until it has been out of range.
    pub fn load_area(&mut self, atlas: &mut Atlas, area: [[f64; 2]; 2]) -> Result<()> {
        let [min, max] = area.map(Vec2::from);
        let Self { world, options, bvh, maps, cache, reference_counts } = self;
        let mut result = Ok(());
        // Loading comes first, so that sprites which old and new maps share stay in the atlas.
        bvh.for_each_overlap(Bounds { min, max }, |index| {
            maps.entry((world.maps[index].depth, index)).or_insert_with(|| {
                let map = world.maps[index].read(options);
                match map.and_then(|map| LoadedMap::from_map(map, (atlas, cache), options.filter)) {
                    Ok(map) => {
                        map.owned_sprites()
                            .iter()
                            .for_each(|&sprite| *reference_counts.entry(sprite).or_default() += 1);
                        Some(map)
                    }
                    Err(error) => {
                        result = std::mem::replace(&mut result, Ok(())).and(Err(error));
                        None
                    }
                }
            });
        });
        // The margin is hysteresis: a camera that hovers at an edge does not reload a map repeatedly.
        let margin = (max - min) / 2.0;
        self.unload_outside(atlas, Bounds { min: min - margin, max: max + margin });
        result
    }

    /// Removes the sprites of every loaded map from `atlas`.
    pub fn unload(mut self, atlas: &mut Atlas) {
        self.unload_outside(atlas, Bounds::EMPTY);
    }

    /// The layout.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The loaded maps in draw order, each with its index in [`World::maps`]. Their coordinates are
    /// relative to their [positions](WorldMap::position).
    pub fn maps(&self) -> impl Iterator<Item = (usize, &LoadedMap)> {
        self.maps.iter().filter_map(|(&(_, index), map)| Some((index, map.as_ref()?)))
    }

    /// The map at `index` in [`World::maps`], if it is loaded.
    pub fn get_map(&self, index: usize) -> Option<&LoadedMap> {
        self.maps.get(&(self.world.maps.get(index)?.depth, index))?.as_ref()
    }

    /// As [`get_map`](Self::get_map), for editing.
    pub fn get_map_mut(&mut self, index: usize) -> Option<&mut LoadedMap> {
        self.maps.get_mut(&(self.world.maps.get(index)?.depth, index))?.as_mut()
    }

    fn unload_outside(&mut self, atlas: &mut Atlas, bounds: Bounds) {
        let is_outside = |&(_, index): &(i32, usize), _: &mut _| {
            self.world.maps[index].get_bounds().intersection(bounds).is_empty()
        };
        for map in self.maps.extract_if(.., is_outside).filter_map(|(_, map)| map) {
            for sprite in map.owned_sprites().iter().rev() {
                let count = self.reference_counts.entry(*sprite).or_insert(1);
                *count -= 1;
                if *count == 0 {
                    self.reference_counts.remove(sprite);
                    remove_sprites(atlas, &[*sprite]);
                }
            }
        }
    }
}

impl Frame<'_> {
    /// Draws each loaded map of `world` at its position, with parallax. An LDtk level is clipped to
    /// its rectangle, and a Tiled map's background colour is not drawn.
    pub fn world(&mut self, world: &LoadedWorld, now: Duration) {
        for (index, map) in world.maps() {
            self.with_transform(
                Transform::from_translation(world.world.maps[index].position.into()),
                |frame| {
                    frame.draw_bounded_map(&map.state, Some(frame.get_map_scroll(map)), now);
                },
            );
        }
    }
}
