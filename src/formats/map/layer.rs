//! A map's layers.

use super::{ImageFile, IntGrid, Object, Properties};
use crate::formats::image::multiply_unorm8;
use crate::math::Vec2;
use crate::{Blend, Color, Rect, Tile, TileGrid, TileLayer};

/// One layer of a [`Map`](super::Map).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Unique in its map, or 0 in old files.
    pub id: u32,
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// The index of its parent, a group or the first part of an LDtk layer, in [`Map::layers`](super::Map::layers).
    pub group: Option<usize>,
    /// Its local placement. [`Map::placement_of`](super::Map::placement_of) combines it with those
    /// of its ancestors.
    pub placement: Placement,
    /// How it is blended with what is behind it.
    pub blend: Blend,
    /// The factor by which parallax scales it about the map's parallax origin, as LDtk can.
    pub parallax_scale: f64,
    /// Its own grid, if that differs from the map's. See [`Map::grid_of`](super::Map::grid_of).
    pub grid: Option<TileGrid>,
    /// The values of an LDtk IntGrid layer.
    pub int_grid: Option<IntGrid>,
    /// Its contents.
    pub kind: LayerKind,
    /// Its custom properties.
    pub properties: Properties,
}

/// The contents of a layer.
#[derive(Clone, Debug)]
pub enum LayerKind {
    /// Cells. The layer's [`Placement`] overrides their own offset, parallax, tint and visibility.
    Tiles(TileLayer),
    /// Objects.
    Objects(ObjectLayer),
    /// One image.
    Image(ImageLayer),
    /// A group. Its children follow it, and have its index as their [`group`](Layer::group).
    Group,
}

/// A layer of objects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// In the file's order.
    pub objects: Vec<Object>,
    /// Whether they are drawn in order of screen y instead of file order.
    #[doc(alias = "y_sort")]
    pub is_top_down: bool,
    /// The colour of their outlines in the editor.
    pub color: Option<Color>,
}

/// A layer that is one image.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The image, if one is set.
    pub image: Option<ImageFile>,
    /// Whether it repeats infinitely along x and y.
    pub repeat: [bool; 2],
    /// The factors by which it is scaled.
    pub scale: [f64; 2],
    /// The rectangle that it is clipped to, in pixels from its top left after scaling.
    pub clip: Option<Rect>,
}

/// A layer's visibility, opacity, tint, offset and parallax.
#[doc(alias = "LayerTransform")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// The offset in pixels.
    pub offset: [f64; 2],
    /// The parallax factors: 1 scrolls with the world, and 0 is fixed to the view.
    pub parallax: [f64; 2],
}

impl Layer {
    /// A visible layer with no offset, parent or properties.
    pub(super) fn new(name: &str, kind: LayerKind) -> Self {
        let (id, class, group, placement, blend, grid, int_grid, properties) = Default::default();
        let (name, parallax_scale) = (name.to_owned(), 1.0);
        Self {
            id,
            name,
            class,
            group,
            placement,
            blend,
            parallax_scale,
            grid,
            int_grid,
            kind,
            properties,
        }
    }

    /// Its cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let LayerKind::Tiles(tiles) = &self.kind { Some(tiles) } else { None }
    }

    /// Its objects. Other kinds of layer have none.
    pub fn objects(&self) -> &[Object] {
        if let LayerKind::Objects(layer) = &self.kind { &layer.objects } else { &[] }
    }

    /// The tiles of its non-empty cells or of its tile objects.
    pub(super) fn placed_tiles(&self) -> impl Iterator<Item = Tile> {
        let cells = self.tiles().into_iter().flat_map(TileLayer::tiles).map(|(_, tile)| tile);
        cells.chain(self.objects().iter().filter_map(Object::tile))
    }
}

impl ImageLayer {
    /// The clip rectangle, if the image is scaled to it at load. The rasteriser snaps corners, so it
    /// would differ from the editor where a pixel's centre is very near the edge of a texel.
    pub(super) fn get_resampled_rect(&self) -> Option<Rect> {
        const MAX_PIXELS: f32 = 4096.0 * 4096.0;
        let is_scaled = self.scale != [1.0; 2] && self.repeat == [false; 2];
        self.clip.filter(|clip| is_scaled && clip.width * clip.height <= MAX_PIXELS)
    }
}

impl Placement {
    pub(super) fn combine_with_parent(self, group: Self) -> Self {
        let [tint, parent_tint] = [self.tint, group.tint].map(<[u8; 4]>::from);
        Self {
            visible: self.visible && group.visible,
            opacity: self.opacity * group.opacity,
            tint: std::array::from_fn(|channel| {
                multiply_unorm8(tint[channel], parent_tint[channel])
            })
            .into(),
            offset: (Vec2::from(self.offset) + Vec2::from(group.offset)).into(),
            parallax: (Vec2::from(self.parallax) * Vec2::from(group.parallax)).into(),
        }
    }
}

impl Default for Placement {
    fn default() -> Self {
        let (offset, parallax) = ([0.0; 2], [1.0; 2]);
        Self { visible: true, opacity: 1.0, tint: Color::WHITE, offset, parallax }
    }
}
