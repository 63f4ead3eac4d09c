//! Tile maps that the program builds.

use super::arguments::{
    Out, Unchecked, apply_default, check_index, filter_nonzero, get_element, read_array,
    read_seconds, require,
};
use super::atlas::od_sprite;
use super::context::{Context, od_context};
use super::error::{Error, Result, od_result};
use super::handle::{Objects, od_animation, od_tile_map, od_tile_objects};
use super::tile::{decode_tile, encode_tile, od_cell, od_tile, od_tile_grid};
use super::value::{od_blend, od_color, od_dvec2, od_size, od_vec2};
use crate::{Sprite, TileFit, TileLayer, TileMap, TileObject, TileObjects};

/// The image of a tile. Set one of `sprite` and `animation`. By default it has its own size, from
/// the bottom left corner of its cell.
#[repr(C)]
pub struct od_tile_desc {
    pub sprite: od_sprite,
    pub animation: od_animation,
    /// Moves it right and down, in pixels of its image.
    pub offset: od_vec2,
    /// The size that it is scaled to.
    pub size: od_vec2,
    /// Centres it in `size` instead of stretching it.
    pub keeps_aspect_ratio: bool,
}

/// How a layer of a tile map is drawn.
#[repr(C)]
pub struct od_tile_layer_style {
    /// Where the layer's top left corner is in the world.
    pub offset: od_dvec2,
    /// As for `od_push_parallax`. The default is {1, 1}.
    pub parallax: od_vec2,
    /// The default is white.
    pub tint: od_color,
    pub blend: Unchecked<od_blend>,
    /// Whether it repeats without end along each axis.
    pub repeats_x: bool,
    pub repeats_y: bool,
    pub is_hidden: bool,
    /// Makes a zero `parallax` or `tint` mean zero.
    pub disable_defaults: bool,
}

/// A tile that is off the grid.
#[repr(C)]
pub struct od_tile_object {
    pub tile: od_tile,
    /// Where the anchor is in the world.
    pub position: od_dvec2,
    /// The size that it is scaled to. It has no default.
    pub size: od_vec2,
    /// The pivot, as fractions of the size.
    pub anchor: od_vec2,
    pub rotation: f32,
    /// From 0, which is opaque, to 1.
    pub transparency: f32,
}

impl Objects {
    fn get_tile_layer(&self, map: od_tile_map, index: usize) -> Result<(&TileMap, &TileLayer)> {
        let map = self.tile_maps.get(map)?;
        Ok((map, get_element(&map.layers, index, "layer_index")?))
    }

    fn get_tile_layer_mut(&mut self, map: od_tile_map, index: usize) -> Result<&mut TileLayer> {
        let layers = &mut self.tile_maps.get_mut(map)?.layers;
        let index = check_index(index, layers.len(), "layer_index")?;
        Ok(&mut layers[index])
    }
}

/// Creates a tile map with no layers. `sprites[0]` is tile number 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_tile_map(
    context: od_context,
    grid: Option<&od_tile_grid>,
    sprites: *const od_sprite,
    count: usize,
    out: Out<od_tile_map>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `sprites` an array of `count`.
        let sprites = unsafe { read_array(sprites, count, "sprites") }?.iter();
        let grid = require(grid, "grid")?.read()?;
        let map = TileMap::on_grid(grid, sprites.map(|&sprite| Sprite::from(sprite)));
        context.objects.tile_maps.insert(map)
    })
}

/// Frees a tile map. Its sprites stay in the atlas.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_tile_map(context: od_context, map: od_tile_map) -> od_result {
    context.run(|context| context.objects.tile_maps.destroy(map))
}

/// Adds a tile, and gets its number.
#[unsafe(no_mangle)]
pub extern "C" fn od_add_tile(
    context: od_context,
    map: od_tile_map,
    desc: Option<&od_tile_desc>,
    out: Out<od_tile>,
) -> od_result {
    context.output(out, |Context { objects, .. }| {
        let desc = require(desc, "desc")?;
        let animation = objects.animations.select(desc.sprite, desc.animation)?.into_owned();
        let fit = TileFit {
            offset: desc.offset.into(),
            size: filter_nonzero(desc.size).map(Into::into),
            keep_aspect: desc.keeps_aspect_ratio,
        };
        Ok(encode_tile(objects.tile_maps.get_mut(map)?.add_fitted_tile(animation, fit)))
    })
}

/// Replaces the sprite or animation of a tile in every cell. The other fields of `desc` are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn od_replace_tile(
    context: od_context,
    map: od_tile_map,
    tile: od_tile,
    desc: Option<&od_tile_desc>,
) -> od_result {
    context.run(|Context { objects, .. }| {
        let desc = require(desc, "desc")?;
        let animation = objects.animations.select(desc.sprite, desc.animation)?.into_owned();
        let index = decode_tile(tile).index().ok_or(Error::InvalidArgument("`tile` is 0"))?;
        Ok(objects.tile_maps.get_mut(map)?.set_tile(index, animation)?)
    })
}

/// Adds a layer above the others. `tiles` has its cells row by row, or is `NULL` for an empty layer.
/// A layer of zero size is endless: it grows wherever a cell is set. `layer_index` may be `NULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_add_tile_layer(
    context: od_context,
    map: od_tile_map,
    size: od_size,
    tiles: *const od_tile,
    layer_index: Out<usize>,
) -> od_result {
    context.run(|context| {
        let layers = &mut context.objects.tile_maps.get_mut(map)?.layers;
        layers.push(match filter_nonzero(size) {
            None => TileLayer::endless(),
            Some(_) if tiles.is_null() => TileLayer::new(size.into())?,
            Some(od_size { width, height }) => {
                let count = (width as usize).saturating_mul(height as usize);
                // SAFETY: the contract gives `tiles` an element for each cell.
                let tiles = unsafe { read_array(tiles, count, "tiles") }?;
                TileLayer::from_fn(size.into(), |[column, row]| {
                    decode_tile(tiles[row as usize * width as usize + column as usize])
                })?
            }
        });
        layer_index.write_if_present(layers.len() - 1);
        Ok(())
    })
}

/// Sets how a layer is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_tile_layer_style(
    context: od_context,
    map: od_tile_map,
    layer_index: usize,
    style: Option<&od_tile_layer_style>,
) -> od_result {
    context.run(|context| {
        let style = require(style, "style")?;
        let layer = context.objects.get_tile_layer_mut(map, layer_index)?;
        layer.blend = style.blend.read("blend")?.into();
        layer.offset = style.offset.into();
        layer.parallax = apply_default(style.parallax.into(), [1.0; 2], style.disable_defaults);
        layer.tint = apply_default(style.tint, od_color::WHITE, style.disable_defaults).into();
        layer.repeat = [style.repeats_x, style.repeats_y];
        layer.visible = !style.is_hidden;
        Ok(())
    })
}

/// Gets the tile in a cell, which is 0 outside the layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_tile(
    context: od_context,
    map: od_tile_map,
    layer_index: usize,
    cell: od_cell,
    out: Out<od_tile>,
) -> od_result {
    context.output(out, |context| {
        Ok(encode_tile(context.objects.get_tile_layer(map, layer_index)?.1.at(cell.into())))
    })
}

/// Sets the tile in a cell.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_tile(
    context: od_context,
    map: od_tile_map,
    layer_index: usize,
    cell: od_cell,
    tile: od_tile,
) -> od_result {
    context.run(|context| {
        let layer = context.objects.get_tile_layer_mut(map, layer_index)?;
        Ok(layer.put(cell.into(), decode_tile(tile))?)
    })
}

/// Switches tile baking, which composites static tiles into a few large images. It is on by default.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_tile_baking(context: od_context, is_enabled: bool) -> od_result {
    context.run(|context| {
        context.recorder.set_tile_baking(is_enabled);
        Ok(())
    })
}

/// Draws all layers, with animated tiles as they are at `time`. Only cells in view cost anything.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_tile_map(context: od_context, map: od_tile_map, time: f64) -> od_result {
    context.draw(|frame, objects| {
        frame.tiles(objects.tile_maps.get(map)?, read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws one layer, so that sprites can go between layers.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_tile_layer(
    context: od_context,
    map: od_tile_map,
    layer_index: usize,
    time: f64,
) -> od_result {
    context.draw(|frame, objects| {
        let (map, layer) = objects.get_tile_layer(map, layer_index)?;
        frame.tile_layer(map, layer, read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws one layer on `sort_layer`, each tile with the y of its cell as its key. Set a key before the
/// next draw.
#[unsafe(no_mangle)]
pub extern "C" fn od_sort_tile_layer(
    context: od_context,
    sort_layer: i32,
    map: od_tile_map,
    layer_index: usize,
    time: f64,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        recorder.record_sorted(|sorter| {
            let (map, layer) = objects.get_tile_layer(map, layer_index)?;
            sorter.tile_layer(sort_layer, map, layer, read_seconds(time, "time")?);
            Ok(())
        })
    })
}

/// Indexes objects, in paint order, that show the tiles of `map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_tile_objects(
    context: od_context,
    map: od_tile_map,
    objects: *const od_tile_object,
    count: usize,
    out: Out<od_tile_objects>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `objects` an array of `count`.
        let objects = unsafe { read_array(objects, count, "objects") }?.iter();
        let objects = objects.map(|object| TileObject {
            tile: decode_tile(object.tile),
            position: object.position.into(),
            size: object.size.into(),
            anchor: object.anchor.into(),
            rotation: object.rotation,
            opacity: 1.0 - object.transparency,
        });
        let objects = TileObjects::new(context.objects.tile_maps.get(map)?, objects);
        context.objects.tile_objects.insert(objects)
    })
}

/// Frees tile objects.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_tile_objects(
    context: od_context,
    objects: od_tile_objects,
) -> od_result {
    context.run(|context| context.objects.tile_objects.destroy(objects))
}

/// Draws the objects that are in view.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_tile_objects(
    context: od_context,
    map: od_tile_map,
    objects: od_tile_objects,
    tint: od_color,
    time: f64,
) -> od_result {
    context.draw(|frame, tables| {
        let (map, objects) = (tables.tile_maps.get(map)?, tables.tile_objects.get(objects)?);
        frame.tile_objects(map, objects, tint.into(), read_seconds(time, "time")?);
        Ok(())
    })
}

/// Draws the objects that are in view on `sort_layer`, each with the y of its bottom edge as its key.
/// Set a key before the next draw.
#[unsafe(no_mangle)]
pub extern "C" fn od_sort_tile_objects(
    context: od_context,
    sort_layer: i32,
    map: od_tile_map,
    objects: od_tile_objects,
    tint: od_color,
    time: f64,
) -> od_result {
    context.run(|Context { recorder, objects: tables, .. }| {
        recorder.record_sorted(|sorter| {
            let (map, objects) = (tables.tile_maps.get(map)?, tables.tile_objects.get(objects)?);
            sorter.tile_objects(sort_layer, map, objects, tint.into(), read_seconds(time, "time")?);
            Ok(())
        })
    })
}
