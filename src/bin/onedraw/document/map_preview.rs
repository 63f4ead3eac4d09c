//! A map, or all the maps of a world.

use std::time::Duration;

use onedraw::engine::PixelFont;
use onedraw::formats::map::{LoadedMap, LoadedWorld, Map, PictureBounds, World, WorldMap};
use onedraw::formats::{Asset, Cause, Kind, Result, Warning};
use onedraw::math::Vec2;
use onedraw::{Atlas, Frame, Transform};

use super::DocumentArgs;

/// The opacity of the IntGrid colours of a layer that has no tiles.
const INT_GRID_OPACITY: f32 = 0.6;

pub struct MapPreview {
    /// In draw order, each with its position.
    maps: Vec<(Vec2<f64>, LoadedMap)>,
    bounds: PictureBounds,
    style: MapStyle,
    font: PixelFont,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MapStyle {
    /// As the editor's image export.
    Export,
    /// As the editor's window: with parallax, background colour and IntGrid colours.
    Editor,
}

impl MapPreview {
    pub fn load(
        atlas: &mut Atlas,
        file: &Asset,
        kind: Kind,
        args: &DocumentArgs,
        style: MapStyle,
    ) -> Result<Self> {
        let (mut maps, bounds) = match select_world(file, kind, args.level.as_deref())? {
            Some(world) => load_world(atlas, file, world, args)?,
            None => {
                let map = LoadedMap::load_with(atlas, file, &args.get_map_options(file))?;
                let get_bounds = if style == MapStyle::Editor {
                    Map::content_bounds
                } else {
                    Map::picture_bounds
                };
                let bounds = get_bounds(map.map());
                (vec![(Vec2::splat(0.0), map)], bounds)
            }
        };
        for name in &args.hide_layer {
            if maps.iter_mut().filter_map(|(_, map)| map.hide_layer(name).then_some(())).count()
                == 0
            {
                return Err(file.error(Cause::NoSuch { kind: "layer", name: name.clone() }));
            }
        }
        Ok(Self { maps, bounds, style, font: PixelFont::default() })
    }

    pub fn size(&self) -> [u32; 2] {
        self.bounds.size
    }

    pub fn list_warnings(&self) -> Vec<Warning> {
        let warnings = self.maps.iter().flat_map(|(_, map)| map.warnings());
        warnings.take(Warning::MAX_PER_LOAD + 1).cloned().collect()
    }

    /// The most tiles that any of its maps has per square pixel.
    pub fn get_tile_density(&self) -> f64 {
        let densities = self.maps.iter().map(|(_, map)| {
            let layers = map.map().layers.iter().filter(|layer| layer.tiles().is_some());
            let cell_sizes =
                layers.map(|layer| map.map().grid_of(layer).cell_size().map(f64::from));
            cell_sizes.map(|[width, height]| (width * height).recip()).sum()
        });
        densities.fold(0.0, f64::max)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, now: Duration) {
        for (position, map) in &self.maps {
            let offset = *position - Vec2::from(self.bounds.origin);
            let has_parallax = self.style == MapStyle::Editor && self.maps.len() == 1;
            if has_parallax {
                frame.with_transform(create_translation(offset), |frame| frame.map(map, now));
            } else {
                let corner = offset + Vec2::from(map.map().picture_bounds().origin);
                frame.with_transform(create_translation(corner), |frame| {
                    frame.map_picture(map, now)
                });
            }
            frame.with_transform(create_translation(offset), |frame| {
                frame.map_text(map, .., |_| &self.font);
                if self.style == MapStyle::Editor {
                    draw_int_grids(frame, map.map());
                }
            });
        }
    }
}

/// The world to show in full, or `None` if `level` names one level or the file is one map.
fn select_world(file: &Asset, kind: Kind, level: Option<&str>) -> Result<Option<World>> {
    if kind != Kind::World {
        return Ok(None);
    }
    let mut worlds = World::open_all(file)?;
    let Some(name) = level else { return Ok(Some(worlds.swap_remove(0))) };
    let is_tiled_map = |map: &WorldMap| map.name == name && map.get_file().path() != file.path();
    if worlds[0].maps.iter().any(is_tiled_map) {
        worlds[0].maps.retain(|map| map.name == name);
        return Ok(Some(worlds.swap_remove(0)));
    }
    let is_level = worlds.iter().flat_map(|world| &world.maps).any(|map| map.name == name);
    Ok(worlds.into_iter().find(|world| world.name == name && !is_level))
}

type PositionedMaps = Vec<(Vec2<f64>, LoadedMap)>;

fn load_world(
    atlas: &mut Atlas,
    file: &Asset,
    world: World,
    args: &DocumentArgs,
) -> Result<(PositionedMaps, PictureBounds)> {
    let area = world
        .get_bounds()
        .ok_or_else(|| file.error(Cause::Malformed("the world has no maps".into())))?;
    let mut loaded = LoadedWorld::with_options(world, args.get_map_options(file));
    loaded.load_area(atlas, area)?;
    let maps =
        loaded.maps().map(|(index, map)| (loaded.world().maps[index].position.into(), map.clone()));
    let size = (Vec2::from(area[1]) - Vec2::from(area[0])).ceil().cast().into();
    Ok((maps.collect(), PictureBounds { origin: area[0], size }))
}

/// Fills the visible cells of each IntGrid layer that has no tileset with the colours of their values.
fn draw_int_grids(frame: &mut Frame<'_>, map: &Map) {
    let Some(visible) = frame.visible_bounds() else { return };
    for layer in map.layers.iter().filter(|layer| layer.placement.visible) {
        let Some(values) = &layer.int_grid else { continue };
        if layer.tiles().is_some_and(|tiles| tiles.tiles().next().is_some()) {
            continue;
        }
        let (grid, offset) = (map.grid_of(layer), Vec2::from(layer.placement.offset));
        let [first, last] =
            visible.map(|corner| Vec2::from(grid.cell_at(Vec2::from(corner) - offset)));
        let (first, last) =
            (first.max(Vec2::splat(0)), last.min(Vec2::from(values.size()).cast::<i32>() - 1));
        let size = Vec2::from(grid.cell_size()).cast::<f32>();
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| [x, y])) {
            if let Some(value) = values.values.iter().find(|value| value.value == values.get(cell))
            {
                let corner = Vec2::from(cell).cast::<f32>() * size + offset.cast::<f32>();
                frame.fill(
                    [corner.x, corner.y, size.x, size.y],
                    value.color.faded(INT_GRID_OPACITY),
                );
            }
        }
    }
}

fn create_translation(offset: Vec2<f64>) -> Transform {
    Transform::from_columns([[1.0, 0.0], [0.0, 1.0], offset.into()])
}
