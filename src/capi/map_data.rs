//! The layers, cells, objects and properties of a loaded map.

use std::ffi::c_char;

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{CText, Out, Unchecked, copy_or_zero, get_element, require};
use super::context::od_context;
use super::error::{Error, Result, od_result};
use super::handle::od_map;
use super::table::StringPool;
use super::tile::{decode_tile, encode_tile, od_cell, od_tile, od_tile_grid};
use super::value::{od_blend, od_bounds, od_color, od_dvec2, od_size};
use crate::formats::Asset;
use crate::formats::map::{
    Layer, LayerKind, LoadedMap, PictureBounds, Placement, Properties, Shape, Value,
};

/// The layout of a map.
#[repr(C)]
pub struct od_map_info {
    /// Columns and rows. An infinite map has tiles outside them too.
    pub size: od_size,
    pub grid: od_tile_grid,
    /// The pixels that `od_draw_map_export` covers.
    pub bounds: od_bounds,
    pub layer_count: usize,
    /// Zero if it has none.
    pub background: od_color,
}

/// The contents of a layer.
#[repr(u8)]
pub enum od_layer_kind {
    Tiles,
    Objects,
    Image,
    /// Its children follow it.
    Group,
}

/// How a layer of a map is drawn. No field has a default, so start from `od_get_map_layer`.
#[repr(C)]
pub struct od_map_layer_style {
    pub offset: od_dvec2,
    pub parallax: od_dvec2,
    pub opacity: f32,
    pub tint: od_color,
    pub blend: Unchecked<od_blend>,
    pub is_visible: bool,
}

/// One layer of a map. Its strings are valid until the map is freed.
#[repr(C)]
pub struct od_map_layer {
    pub name: *const c_char,
    pub class_name: *const c_char,
    pub kind: od_layer_kind,
    pub object_count: usize,
    /// Each layer of an LDtk level may have its own.
    pub grid: od_tile_grid,
    pub style: od_map_layer_style,
}

/// The geometry or content of an object.
#[repr(u8)]
pub enum od_object_kind {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile,
}

/// One object of a map. Its pointers are valid until the map is freed.
#[repr(C)]
pub struct od_map_object {
    pub id: u32,
    pub kind: od_object_kind,
    pub name: *const c_char,
    pub class_name: *const c_char,
    /// Where the anchor is, in pixels from the layer's origin. An isometric position is projected.
    pub position: od_dvec2,
    pub size: od_dvec2,
    /// As fractions of the size.
    pub anchor: od_dvec2,
    pub rotation: f64,
    /// For a tile object.
    pub tile: od_tile,
    /// For a text object, and otherwise "".
    pub text: *const c_char,
    /// For a polygon or a polyline, relative to the position and not projected.
    pub points: *const od_dvec2,
    pub point_count: usize,
    pub is_visible: bool,
}

/// What has a property, with the fields of `od_property_owner` that select it.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[allow(dead_code, reason = "only C creates its values")]
pub enum od_owner_kind {
    Map,
    /// `layer_index`.
    Layer,
    /// `layer_index` and `object_index`.
    Object,
    /// `tile`.
    Tile,
}

/// Selects a map, or one of its layers, objects or tiles.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_property_owner {
    pub kind: Unchecked<od_owner_kind>,
    pub layer_index: usize,
    pub object_index: usize,
    pub tile: od_tile,
}

/// The type of a property, with the field of `od_property` that holds its value.
#[repr(u8)]
#[derive(Clone, Copy)]
pub enum od_property_kind {
    /// `integer`: 0 or 1.
    Bool,
    /// `integer`, and `number` too.
    Int,
    /// `number`.
    Float,
    /// `string`.
    String,
    /// `color`.
    Color,
    /// `string`: the path in the map's source.
    File,
    /// `integer`: the object's id.
    Object,
    /// `integer`: an `od_tile`.
    Tile,
    /// A class or a list, whose members are not available.
    Composite,
}

/// The value of a custom property. Unused fields are zero or "".
#[repr(C)]
pub struct od_property {
    pub kind: od_property_kind,
    pub integer: i64,
    pub number: f64,
    /// Valid until the map is freed.
    pub string: *const c_char,
    pub color: od_color,
}

fn convert_value(value: &Value, strings: &mut StringPool) -> od_property {
    use od_property_kind as Kind;
    let (kind, string, color) = (Kind::Composite, c"".as_ptr(), od_color::zeroed());
    let empty = od_property { kind, integer: 0, number: 0.0, string, color };
    match *value {
        Value::Bool(value) => od_property { kind: Kind::Bool, integer: value.into(), ..empty },
        Value::Int(integer) => {
            od_property { kind: Kind::Int, integer, number: integer as f64, ..empty }
        }
        Value::Float(number) => od_property { kind: Kind::Float, number, ..empty },
        Value::String(ref text) => {
            od_property { kind: Kind::String, string: strings.intern(text), ..empty }
        }
        Value::Color(color) => {
            od_property { kind: Kind::Color, color: color.unwrap_or_default().into(), ..empty }
        }
        Value::File(ref file) => {
            let intern_path = |file: &Asset| strings.intern(&file.path().to_string_lossy());
            od_property {
                kind: Kind::File,
                string: file.as_ref().map_or(string, intern_path),
                ..empty
            }
        }
        Value::Object(id) => {
            od_property { kind: Kind::Object, integer: id.unwrap_or(0).into(), ..empty }
        }
        Value::Tile(tile) => {
            od_property { kind: Kind::Tile, integer: encode_tile(tile).into(), ..empty }
        }
        Value::Class(_) | Value::List(_) => empty,
    }
}

fn get_layer(map: &LoadedMap, layer_index: usize) -> Result<&Layer> {
    get_element(&map.map().layers, layer_index, "layer_index")
}

/// Returns `None` for a tile that has no data.
fn find_properties(map: &LoadedMap, owner: od_property_owner) -> Result<Option<&Properties>> {
    Ok(match owner.kind.read("kind")? {
        od_owner_kind::Map => Some(&map.map().properties),
        od_owner_kind::Layer => Some(&get_layer(map, owner.layer_index)?.properties),
        od_owner_kind::Object => {
            let objects = get_layer(map, owner.layer_index)?.objects();
            Some(&get_element(objects, owner.object_index, "object_index")?.properties)
        }
        od_owner_kind::Tile => {
            map.map().tile_info(decode_tile(owner.tile)).map(|info| &info.properties)
        }
    })
}

const NOT_A_TILE_LAYER: Error = Error::InvalidArgument("`layer_index` is not that of a tile layer");

/// Gets the layout of a map.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_map_info(
    context: od_context,
    map: od_map,
    out: Out<od_map_info>,
) -> od_result {
    context.output(out, |context| {
        let map = context.objects.maps.get(map)?.map();
        let PictureBounds { origin: [x, y], size: [width, height] } = map.picture_bounds();
        Ok(od_map_info {
            size: map.size.into(),
            grid: (&map.grid).into(),
            bounds: [[x, y], [x + f64::from(width), y + f64::from(height)]].into(),
            layer_count: map.layers.len(),
            background: map.background.unwrap_or_default().into(),
        })
    })
}

/// Gets the index of the first layer of this name.
#[unsafe(no_mangle)]
pub extern "C" fn od_find_map_layer(
    context: od_context,
    map: od_map,
    name: CText,
    out: Out<usize>,
) -> od_result {
    context.output(out, |context| {
        let name = name.read("name")?;
        let index = context.objects.maps.get(map)?.map().layer_index(name);
        index.ok_or_else(|| Error::NotFound { kind: "layer", name: name.to_owned() })
    })
}

/// Gets a layer. Layers are in paint order.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_map_layer(
    context: od_context,
    map: od_map,
    layer_index: usize,
    out: Out<od_map_layer>,
) -> od_result {
    context.output(out, |context| {
        let (map, strings) = context.objects.maps.get_with_strings(map)?;
        let layer = get_layer(map, layer_index)?;
        let Placement { visible, opacity, tint, offset, parallax } = layer.placement;
        Ok(od_map_layer {
            name: strings.intern(&layer.name),
            class_name: strings.intern(&layer.class),
            kind: match layer.kind {
                LayerKind::Tiles(_) => od_layer_kind::Tiles,
                LayerKind::Objects(_) => od_layer_kind::Objects,
                LayerKind::Image(_) => od_layer_kind::Image,
                LayerKind::Group => od_layer_kind::Group,
            },
            object_count: layer.objects().len(),
            grid: map.map().grid_of(layer).into(),
            style: od_map_layer_style {
                offset: offset.into(),
                parallax: parallax.into(),
                opacity,
                tint: tint.into(),
                blend: Unchecked::new(layer.blend.into()),
                is_visible: visible,
            },
        })
    })
}

/// Moves, fades or hides a layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_map_layer_style(
    context: od_context,
    map: od_map,
    layer_index: usize,
    style: Option<&od_map_layer_style>,
) -> od_result {
    context.run(|context| {
        let (map, style) = (context.objects.maps.get_mut(map)?, require(style, "style")?);
        let count = map.map().layers.len();
        let create_error =
            || Error::IndexOutOfRange { parameter: "layer_index", index: layer_index, count };
        *map.blend_mut(layer_index).ok_or_else(create_error)? = style.blend.read("blend")?.into();
        *map.placement_mut(layer_index).ok_or_else(create_error)? = Placement {
            visible: style.is_visible,
            opacity: style.opacity,
            tint: style.tint.into(),
            offset: style.offset.into(),
            parallax: style.parallax.into(),
        };
        Ok(())
    })
}

/// Gets the tile in a cell of a tile layer, which is 0 outside the layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_map_tile(
    context: od_context,
    map: od_map,
    layer_index: usize,
    cell: od_cell,
    out: Out<od_tile>,
) -> od_result {
    context.output(out, |context| {
        let layer = get_layer(context.objects.maps.get(map)?, layer_index)?;
        Ok(encode_tile(layer.tiles().ok_or(NOT_A_TILE_LAYER)?.at(cell.into())))
    })
}

/// Sets the tile in a cell of a tile layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_map_tile(
    context: od_context,
    map: od_map,
    layer_index: usize,
    cell: od_cell,
    tile: od_tile,
) -> od_result {
    context.run(|context| {
        let cells = context.objects.maps.get_mut(map)?.cells_mut(layer_index);
        Ok(cells.ok_or(NOT_A_TILE_LAYER)?.put(cell.into(), decode_tile(tile))?)
    })
}

/// Gets the value in a cell of an LDtk IntGrid layer, which is 0 outside the layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_map_int_grid_value(
    context: od_context,
    map: od_map,
    layer_index: usize,
    cell: od_cell,
    out: Out<u32>,
) -> od_result {
    context.output(out, |context| {
        let grid = get_layer(context.objects.maps.get(map)?, layer_index)?.int_grid.as_ref();
        let error = Error::InvalidArgument("`layer_index` is not that of an IntGrid layer");
        Ok(grid.ok_or(error)?.get(cell.into()))
    })
}

/// Gets an object of a layer.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_map_object(
    context: od_context,
    map: od_map,
    layer_index: usize,
    object_index: usize,
    out: Out<od_map_object>,
) -> od_result {
    context.output(out, |context| {
        let (map, strings) = context.objects.maps.get_with_strings(map)?;
        let objects = get_layer(map, layer_index)?.objects();
        let object = get_element(objects, object_index, "object_index")?;
        let (kind, points, text): (_, &[[f64; 2]], _) = match &object.shape {
            Shape::Rectangle => (od_object_kind::Rectangle, &[], ""),
            Shape::Ellipse => (od_object_kind::Ellipse, &[], ""),
            Shape::Capsule => (od_object_kind::Capsule, &[], ""),
            Shape::Point => (od_object_kind::Point, &[], ""),
            Shape::Polygon(points) => (od_object_kind::Polygon, points, ""),
            Shape::Polyline(points) => (od_object_kind::Polyline, points, ""),
            Shape::Text(text) => (od_object_kind::Text, &[], &*text.text),
            Shape::Tile(_) => (od_object_kind::Tile, &[], ""),
        };
        Ok(od_map_object {
            id: object.id,
            kind,
            name: strings.intern(&object.name),
            class_name: strings.intern(&object.class),
            position: map.map().project(object.position).into(),
            size: object.size.into(),
            anchor: object.anchor.into(),
            rotation: object.rotation,
            tile: object.tile().map_or(0, encode_tile),
            text: strings.intern(text),
            points: points.as_ptr().cast(),
            point_count: points.len(),
            is_visible: object.visible,
        })
    })
}

/// Hides every object of a class, such as those that the game draws itself.
#[unsafe(no_mangle)]
pub extern "C" fn od_hide_map_objects(
    context: od_context,
    map: od_map,
    class_name: CText,
) -> od_result {
    context.run(|context| {
        let class_name = class_name.read("class_name")?;
        context.objects.maps.get_mut(map)?.hide_objects(|object| *object.class == *class_name);
        Ok(())
    })
}

/// Gets a custom property. With a `NULL` owner it is the map's own.
#[unsafe(no_mangle)]
pub extern "C" fn od_find_map_property(
    context: od_context,
    map: od_map,
    owner: Option<&od_property_owner>,
    name: CText,
    out: Out<od_property>,
) -> od_result {
    context.output(out, |context| {
        let (map, strings) = context.objects.maps.get_with_strings(map)?;
        let name = name.read("name")?;
        match find_properties(map, copy_or_zero(owner))?.and_then(|all| all.get(name)) {
            Some(property) => Ok(convert_value(&property.value, strings)),
            None => Err(Error::NotFound { kind: "property", name: name.to_owned() }),
        }
    })
}
