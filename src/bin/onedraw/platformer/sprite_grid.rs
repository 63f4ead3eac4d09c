//! Sprite sheets with a fixed drawn size, and helpers to position their cells.

use std::rc::Rc;

use onedraw::engine::{Assets, Result};
use onedraw::math::Vec2;
use onedraw::{Flip, Frame, Grid, Place, Sprite};

use crate::arcade::ui::ART_SCALE;

pub struct SpriteGrid {
    cells: Rc<[Sprite]>,
    columns: usize,
    /// The drawn size of a cell, so that an overriding sheet may have any resolution.
    size: [f32; 2],
}

/// A sprite and its drawn size.
#[derive(Clone, Copy)]
pub struct SizedSprite {
    pub sprite: Sprite,
    size: [f32; 2],
}

impl SpriteGrid {
    /// Loads `platformer/NAME.png`. `cell_size` is in texels of the built-in art.
    pub fn load(
        assets: &mut Assets,
        name: &str,
        [columns, rows]: [usize; 2],
        cell_size: [f32; 2],
    ) -> Result<Self> {
        let grid = Grid::cells(columns as u32, rows as u32);
        let cells = assets.sprites(&format!("platformer/{name}.png"), grid)?;
        Ok(Self { cells, columns, size: cell_size.map(|side| side * ART_SCALE) })
    }

    /// `column` wraps around.
    pub fn cell(&self, column: usize, row: usize) -> SizedSprite {
        SizedSprite {
            sprite: self.cells[row * self.columns + column % self.columns],
            size: self.size,
        }
    }
}

impl SizedSprite {
    pub fn scaled(self, scale: [f32; 2]) -> Self {
        Self { size: (Vec2::from(self.size) * Vec2::from(scale)).into(), ..self }
    }

    pub fn draw(self, frame: &mut Frame<'_>, params: Place) {
        frame.sprite(self.sprite, params.size(self.size));
    }
}

/// Anchors a sprite by its bottom center. Its bottom row of texels is outline, which overlaps the
/// ground's outline.
pub fn stand_at([x, y]: [f32; 2]) -> Place {
    Place::at([x, y + ART_SCALE]).anchor([0.5, 1.0])
}

/// The sprites face right.
pub fn flip_for_facing(facing: i32) -> Flip {
    Flip::X.when(facing < 0)
}
