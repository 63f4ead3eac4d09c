//! How far tiles extend beyond their cells, which culling must allow for.

use std::ops::RangeInclusive;

use super::{Tile, TileFit, TileGrid};
use crate::math::{Bounds, Vec2};
use crate::{Animation, Flip};

/// The greatest overhang among a set of tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Overhang {
    /// Beyond the left and top of a cell's bounding box.
    leading: Vec2<f64>,
    /// Beyond its right and bottom.
    trailing: Vec2<f64>,
    /// Whether every tile has the default [`TileFit`].
    pub has_default_fit: bool,
    /// Whether every tile is within its cell unless it is transposed, as oblong ones are.
    fits_untransposed: bool,
}

impl Overhang {
    const ZERO: Self = Self {
        leading: Vec2::splat(0.0),
        trailing: Vec2::splat(0.0),
        has_default_fit: true,
        fits_untransposed: true,
    };

    /// The overhang of one tile, over all its frames, flips and rotations.
    pub fn from_tile(animation: &Animation, fit: &TileFit, grid: &TileGrid) -> Self {
        let mut overhang = Self { has_default_fit: *fit == TileFit::default(), ..Self::ZERO };
        for (sprite, _) in animation.frames() {
            for flip in [Flip::NONE, Flip::DIAGONAL] {
                let tile = Tile::new(0).flipped(flip).turned(1);
                let layout = fit.compute_layout(sprite.extent(), tile, grid.is_hexagonal());
                let bounds = layout.bounds().translate(Vec2::new(0.0, grid.cell_box.y));
                let (leading, trailing) = (-bounds.min, bounds.max - grid.cell_box);
                overhang = overhang.max(Self { leading, trailing, ..Self::ZERO });
                let fits = leading.max(trailing).all(|length| length <= 0.0);
                overhang.fits_untransposed &= fits || flip == Flip::DIAGONAL;
            }
        }
        overhang
    }

    /// Whether every tile has the default fit and stays within its cell.
    pub fn is_zero(&self, may_transpose: bool) -> bool {
        *self == Self::ZERO || self.has_default_fit && self.fits_untransposed && !may_transpose
    }

    /// The bounds that a cell must overlap for its tile to possibly appear in `visible`.
    pub fn expand_visible(&self, visible: Bounds) -> Bounds {
        Bounds { min: visible.min - self.trailing, max: visible.max + self.leading }
    }

    fn max(self, other: Self) -> Self {
        Self {
            leading: self.leading.max(other.leading),
            trailing: self.trailing.max(other.trailing),
            has_default_fit: self.has_default_fit && other.has_default_fit,
            fits_untransposed: self.fits_untransposed && other.fits_untransposed,
        }
    }
}

/// The overhang of every tile, run-length encoded: each entry has the first tile index of a run. A
/// sheet is one run, so a layer of small tiles does not pay for large tiles that another layer uses.
#[derive(Clone, Debug, Default)]
pub(super) struct OverhangTable(Vec<(u32, Overhang)>);

impl OverhangTable {
    pub fn push(&mut self, index: u32, overhang: Overhang) {
        if self.0.last().is_none_or(|last| last.1 != overhang) {
            self.0.push((index, overhang));
        }
    }

    /// Widens the run of a tile that was pushed, to include `overhang`.
    pub fn widen(&mut self, index: u32, overhang: Overhang) {
        let run = self.find_run(index);
        self.0[run].1 = self.0[run].1.max(overhang);
    }

    pub fn get_max(&self, indices: RangeInclusive<u32>) -> Overhang {
        let runs = self.0[self.find_run(*indices.start())..].iter();
        let runs = runs.take_while(|(first, _)| first <= indices.end());
        runs.fold(Overhang::ZERO, |max, (_, overhang)| max.max(*overhang))
    }

    fn find_run(&self, index: u32) -> usize {
        self.0.partition_point(|(first, _)| *first <= index).saturating_sub(1)
    }
}
