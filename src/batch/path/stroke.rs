//! The style of a stroke.

use std::f64::consts::SQRT_2;

use crate::{Error, Result};

/// The shape of a stroke's ends, and of each dash's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineCap {
    /// It ends square at the point.
    #[default]
    Butt,
    /// A semicircle around the point.
    Round,
    /// It ends square, half its thickness past the point.
    Square,
}

/// The shape of the outside of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineJoin {
    /// The edges extend until they meet, up to the [miter limit](Stroke::miter_limit).
    #[default]
    Miter,
    /// An arc around the corner.
    Round,
    /// A straight line between the ends of the edges.
    Bevel,
}

/// How a line is drawn along a path: its thickness, caps, joins and dashes, as SVG defines them.
///
/// ```
/// # use onedraw::{LineCap, Stroke};
/// let dotted = Stroke::new(4.0).cap(LineCap::Round).dash(&[0.0, 8.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "StrokeStyle")]
pub struct Stroke<'a> {
    pub(super) thickness: f32,
    pub(super) cap: LineCap,
    pub(super) join: LineJoin,
    pub(super) miter_limit: f32,
    pub(super) dash_pattern: &'a [f32],
    pub(super) dash_offset: f32,
}

impl<'a> Stroke<'a> {
    /// A solid stroke that is centred on the path, with butt caps and miter joins.
    pub const fn new(thickness: f32) -> Self {
        Self {
            thickness,
            cap: LineCap::Butt,
            join: LineJoin::Miter,
            miter_limit: 4.0,
            dash_pattern: &[],
            dash_offset: 0.0,
        }
    }

    /// Sets the shape of the ends.
    pub const fn cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the corners.
    pub const fn join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// Bevels a corner whose miter would be longer than `miter_limit` times the thickness. The
    /// default of 4 bevels corners sharper than 29 degrees.
    pub const fn miter_limit(self, miter_limit: f32) -> Self {
        Self { miter_limit, ..self }
    }

    /// Sets the lengths of alternate dashes and gaps, which repeat along each contour. A pattern
    /// without length is solid, and one with a negative length is rejected.
    pub const fn dash(self, pattern: &'a [f32]) -> Self {
        Self { dash_pattern: pattern, ..self }
    }

    /// Starts each contour this far into the dash pattern. Change it over time to move the dashes.
    pub const fn dash_offset(self, offset: f32) -> Self {
        Self { dash_offset: offset, ..self }
    }

    pub(super) fn validate(&self) -> Result<()> {
        let parameters = [
            ("thickness", &[self.thickness][..]),
            ("miter limit", &[self.miter_limit]),
            ("dash pattern", self.dash_pattern),
            ("dash offset", &[self.dash_offset]),
        ];
        for (parameter, values) in parameters {
            if !values.iter().all(|value| value.is_finite()) {
                return Err(Error::NotFinite { parameter });
            }
        }
        match self.dash_pattern.iter().position(|&length| length < 0.0) {
            Some(index) => Err(Error::NegativeDash { index }),
            None => Ok(()),
        }
    }

    pub(super) fn is_dashed(&self) -> bool {
        self.dash_pattern.iter().any(|&length| length > 0.0)
    }

    /// The greatest distance of the outline from the path, in half thicknesses.
    pub(super) fn max_extent(&self) -> f64 {
        match self.join {
            LineJoin::Miter => SQRT_2.max(self.miter_limit.into()),
            LineJoin::Round | LineJoin::Bevel => SQRT_2,
        }
    }
}
