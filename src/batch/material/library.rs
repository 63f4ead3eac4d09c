//! The materials that the library ships. Their sources are in `shaders/materials`.

use super::Material;
use crate::{Color, Sprite};

impl Material {
    /// Draws a border of `width` texels, up to 16, around the opaque part of each sprite.
    ///
    /// Its uniforms are `vec4 color` and `float width`. A greater `width` than this one needs a
    /// greater [margin](Self::set_margin).
    pub fn outline(color: Color, width: f32) -> Self {
        let mut material =
            Self::from_library(include_str!("../../../shaders/materials/outline.glsl"));
        material.set("color", color).set("width", width).set_margin(width.ceil());
        material
    }

    /// Removes texels in the order of the red channel of `noise`, which repeats over the sprite.
    ///
    /// Its uniforms are `float progress`, from 0 for the whole sprite to 1 for none of it,
    /// `Image noise`, `vec4 edge_color`, and `float edge_width` as a fraction of `progress`, which
    /// starts at 0.1.
    pub fn dissolve(noise: Sprite, edge_color: Color) -> Self {
        let mut material =
            Self::from_library(include_str!("../../../shaders/materials/dissolve.glsl"));
        material.set_image("noise", noise).set("edge_color", edge_color).set("edge_width", 0.1);
        material
    }

    /// Replaces each colour that is in the first row of `palette` with the one below it in `row`.
    /// Other colours stay. It suits sprites with [`Filter::Nearest`](crate::Filter::Nearest).
    ///
    /// Its uniforms are `Image palette` and `float row`.
    pub fn palette_swap(palette: Sprite, row: u32) -> Self {
        let mut material =
            Self::from_library(include_str!("../../../shaders/materials/palette_swap.glsl"));
        material.set_image("palette", palette).set("row", row as f32);
        material
    }

    /// Shows a sprite, usually a [render target](crate::Atlas::add_target), as a cathode-ray tube
    /// would, with one scanline for each row of texels.
    ///
    /// Its uniforms are the `float`s `curvature`, `scanlines`, `grille` and `vignette`. Each is a
    /// strength from 0 to 1.
    pub fn crt() -> Self {
        let mut material = Self::from_library(include_str!("../../../shaders/materials/crt.glsl"));
        material
            .set("curvature", 0.3)
            .set("scanlines", 0.5)
            .set("grille", 0.2)
            .set("vignette", 0.4);
        material
    }

    pub(in crate::batch) fn from_library(source: &str) -> Self {
        Self::new(source).expect("the library's materials are valid")
    }
}
