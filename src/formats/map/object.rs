//! Map objects, which are positioned independently of the grid.

use std::sync::Arc;

use super::Properties;
use crate::formats::Asset;
use crate::math::Vec2;
use crate::{Color, Tile};

/// An object, including the values that it inherits from its template and its tile.
///
/// Objects of one template share their text and points, so cloning one is cheap.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Unique in its map. A [`Value::Object`](super::Value::Object) refers to it.
    pub id: u32,
    /// Its name, or an empty string.
    pub name: Arc<str>,
    /// Its class, which older versions of Tiled call its type, or an empty string.
    pub class: Arc<str>,
    /// The position of its [`anchor`](Self::anchor), in pixels from its layer's origin. See also
    /// [`Map::project`](super::Map::project).
    pub position: [f64; 2],
    /// Width and height. Zero for points, polygons and polylines.
    pub size: [f64; 2],
    /// The point of its bounding box that is at `position`, as fractions of `size`. It is the top
    /// left, except for a tile, which uses its tileset's alignment: by default the bottom left.
    pub anchor: [f64; 2],
    /// Clockwise about the position, in radians.
    pub rotation: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its geometry or content.
    pub shape: Shape,
    /// The template that it instantiates.
    pub template: Option<Asset>,
    /// Its custom properties, which override its template's, which override its tile's.
    pub properties: Properties,
}

/// An object's geometry or content. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Its bounding box.
    Rectangle,
    /// The ellipse inscribed in its bounding box.
    Ellipse,
    /// Its box, with the shorter sides rounded to half circles.
    Capsule,
    /// Its position.
    Point,
    /// A closed path, with points relative to the object's position.
    Polygon(Arc<[[f64; 2]]>),
    /// An open path, with points relative to the object's position.
    Polyline(Arc<[[f64; 2]]>),
    /// Text, laid out in its box.
    Text(Arc<Text>),
    /// A tile, scaled to its box.
    Tile(Tile),
}

/// The content and style of a text object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The content.
    pub text: String,
    /// The name of a system font.
    pub font_family: String,
    /// The font's size.
    pub pixel_size: u32,
    /// The colour.
    pub color: Color,
    /// Horizontal and vertical alignment in its box.
    pub align: [TextAlign; 2],
    /// Whether lines break at the box's edge.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck through.
    pub strikeout: bool,
    /// Whether kerning is applied.
    pub kerning: bool,
}

/// Text alignment along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextAlign {
    /// At the left or the top.
    Start,
    /// Centred.
    Center,
    /// At the right or the bottom.
    End,
    /// Justified to both edges.
    Justify,
}

impl Object {
    /// Its tile, if it is a tile object.
    pub fn tile(&self) -> Option<Tile> {
        if let Shape::Tile(tile) = self.shape { Some(tile) } else { None }
    }

    /// The top left of its unrotated bounding box.
    pub fn top_left(&self) -> [f64; 2] {
        (Vec2::from(self.position) - Vec2::from(self.anchor) * Vec2::from(self.size)).into()
    }

    /// `size`, with each zero component replaced by that of `tile_size`.
    pub(super) fn size_or(&self, tile_size: [f64; 2]) -> [f64; 2] {
        let non_zero_or = |side, default| if side == 0.0 { default } else { side };
        Vec2::from(self.size).zip_with(tile_size.into(), non_zero_or).into()
    }
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            name: Arc::default(),
            class: Arc::default(),
            position: [0.0; 2],
            size: [0.0; 2],
            anchor: [0.0; 2],
            rotation: 0.0,
            visible: true,
            opacity: 1.0,
            shape: Shape::Rectangle,
            template: None,
            properties: Properties::default(),
        }
    }
}
