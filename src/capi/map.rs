//! Loading and drawing maps and worlds.

use std::ops::Range;

use bytemuck::Zeroable;

use super::arguments::{CText, Out, Unchecked, check_index, copy_or_zero, read_seconds};
use super::atlas::od_filter;
use super::context::{Context, od_context};
use super::error::{Result, od_result};
use super::handle::{od_font, od_map, od_source, od_world};
use super::value::od_bounds;
use crate::formats::Asset;
use crate::formats::map::{LoadedMap, LoadedWorld, MapOptions, World};

/// The options of a map or a world.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_map_options {
    /// Where paths are looked up. The default is the disk.
    pub source: od_source,
    pub filter: Unchecked<od_filter>,
    /// The identifier or IID of an LDtk level. The default is the first.
    pub level: CText,
    /// The path of the .tiled-project file. By default the nearest one is found.
    pub project: CText,
}

impl Context {
    fn read_map_arguments(
        &self,
        path: CText,
        options: Option<&od_map_options>,
    ) -> Result<(Asset, MapOptions)> {
        let od_map_options { source, filter, level, project } = copy_or_zero(options);
        let project = project.read_optional("project")?;
        let options = MapOptions {
            level: level.read_optional("level")?.map(str::to_owned),
            project: project.map(|path| self.find_asset(source, path)).transpose()?,
            filter: filter.read("filter")?.into(),
        };
        Ok((self.find_asset(source, path.read("path")?)?, options))
    }
}

fn to_layer_range(first_layer: usize, layer_count: usize) -> Range<usize> {
    first_layer..first_layer.saturating_add(layer_count)
}

/// Loads a Tiled map or an LDtk level, with its tiles and images. `options` may be `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_map(
    context: od_context,
    path: CText,
    options: Option<&od_map_options>,
    out: Out<od_map>,
) -> od_result {
    context.output(out, |context| {
        let (asset, options) = context.read_map_arguments(path, options)?;
        let map =
            context.recorder.edit_atlas(|atlas| LoadedMap::load_with(atlas, asset, &options))?;
        context.set_load_warnings(map.warnings());
        context.objects.maps.insert(map)
    })
}

/// Frees a map and removes its sprites. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_map(context: od_context, map: od_map) -> od_result {
    context.run(|context| context.unload(|objects| &mut objects.maps, map, LoadedMap::unload))
}

/// Draws a map as its editor shows it: its background colour over the whole view, then its layers
/// with their parallax, and with animated tiles as they are at `time`.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_map(context: od_context, map: od_map, time: f64) -> od_result {
    context.draw(|frame, objects| {
        frame.map(objects.maps.get(map)?, read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws up to `layer_count` layers without the background, so that sprites can go between layers.
/// `SIZE_MAX` selects all from `first_layer` on.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_map_layers(
    context: od_context,
    map: od_map,
    first_layer: usize,
    layer_count: usize,
    time: f64,
) -> od_result {
    context.draw(|frame, objects| {
        let layers = to_layer_range(first_layer, layer_count);
        frame.map_layers(objects.maps.get(map)?, layers, read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws a map as its editor exports it: without parallax, and with the top left of its bounds at the
/// origin.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_map_export(context: od_context, map: od_map, time: f64) -> od_result {
    context.draw(|frame, objects| {
        frame.map_picture(objects.maps.get(map)?, read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws the text objects of up to `layer_count` layers in `font`.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_map_text(
    context: od_context,
    map: od_map,
    first_layer: usize,
    layer_count: usize,
    font: od_font,
) -> od_result {
    context.draw(|frame, objects| {
        let (map, font) = (objects.maps.get(map)?, objects.fonts.get(font)?.as_dyn());
        frame.map_text(map, to_layer_range(first_layer, layer_count), |_| font);
        Ok(())
    })
}

/// Draws the tiles or tile objects of one layer on `sort_layer`, each with its y as its key. Set a key
/// before the next draw.
#[unsafe(no_mangle)]
pub extern "C" fn od_sort_map_layer(
    context: od_context,
    sort_layer: i32,
    map: od_map,
    layer_index: usize,
    time: f64,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        recorder.record_sorted(|sorter| {
            let map = objects.maps.get(map)?;
            check_index(layer_index, map.map().layers.len(), "layer_index")?;
            sorter.map_layer(sort_layer, map, layer_index, read_seconds(time, "time")?);
            Ok(())
        })
    })
}

/// Reads the layout of a Tiled world or an LDtk project, and loads no map. `options` may be `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_open_world(
    context: od_context,
    path: CText,
    options: Option<&od_map_options>,
    out: Out<od_world>,
) -> od_result {
    context.output(out, |context| {
        let (asset, options) = context.read_map_arguments(path, options)?;
        context.objects.worlds.insert(LoadedWorld::with_options(World::open(asset)?, options))
    })
}

/// Frees a world and removes its sprites. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_world(context: od_context, world: od_world) -> od_result {
    context.run(|context| context.unload(|objects| &mut objects.worlds, world, LoadedWorld::unload))
}

/// Gets the box around all maps of a world. It is zero if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_world_bounds(
    context: od_context,
    world: od_world,
    out: Out<od_bounds>,
) -> od_result {
    context.output(out, |context| {
        Ok(context.objects.worlds.get(world)?.world().get_bounds().unwrap_or_default().into())
    })
}

/// Loads the maps that overlap `area`, and unloads those further from it than half its size. If one
/// fails, the others still load. Call it outside a frame.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_world_area(
    context: od_context,
    world: od_world,
    area: od_bounds,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        Ok(objects.worlds.get_mut(world)?.load_area(recorder.borrow_idle_atlas()?, area.into())?)
    })
}

/// Draws each loaded map of a world at its position.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_world(context: od_context, world: od_world, time: f64) -> od_result {
    context.draw(|frame, objects| {
        frame.world(objects.worlds.get(world)?, read_seconds(time, "time")?);
        Ok(())
    })
}
