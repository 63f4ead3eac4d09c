//! Anti-aliased shapes, paths and masks, against a supersampling reference that shares no code with
//! the library.

mod bad_input;
mod figure;
mod masks;
mod paths;
mod region;
mod scenes;
mod shapes;
mod space;

use onedraw::{Atlas, Color, Frame, View};

use self::space::{Coverage, to_grey};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [56, 48];

/// How far coverage may be from the reference, in levels of 255.
#[derive(Clone, Copy)]
struct Tolerance {
    /// For a pixel at an edge.
    max: u8,
    /// For the mean over those pixels.
    mean: f64,
    /// For a pixel where the reference found no edge.
    elsewhere: u8,
}

impl Tolerance {
    /// Curves are flattened to a twentieth of a pixel, and the samples resolve about as much.
    const AREA: Self = Self { max: 24, mean: 6.0, elsewhere: 0 };
    /// A distance ramp differs from a pixel's area most at a rotated corner.
    const DISTANCE: Self = Self { max: 64, mean: 7.0, elsewhere: 0 };
}

/// Draws white on black, so that each pixel is its coverage.
#[track_caller]
fn render(fixture: &mut RenderFixture, view: View, draw: impl FnOnce(&mut Frame<'_>)) -> TestImage {
    let image = fixture.render(&mut Atlas::default(), view, Color::BLACK, draw);
    assert_eq!(fixture.stats.rejected, 0);
    image
}

/// Whether `image` varies within one pixel of `position`, or is partly covered there.
fn is_at_edge(image: &TestImage, [x, y]: [u32; 2]) -> bool {
    let [columns, rows] = [(x, 0), (y, 1)]
        .map(|(index, axis)| index.saturating_sub(1)..(index + 2).min(image.size[axis]));
    let center = image[[x, y]];
    // An edge may run just outside the image.
    columns.len() < 3
        || rows.len() < 3
        || !matches!(center[0], 0 | 255)
        || rows.flat_map(|y| columns.clone().map(move |x| [x, y])).any(|at| image[at] != center)
}

#[track_caller]
fn assert_coverage(actual: &TestImage, coverage: &Coverage, tolerance: Tolerance, case: &str) {
    let expected = &TestImage::from_fn(SIZE, |position| {
        let [min, max] = coverage.get_range(position);
        to_grey(actual[position][0].clamp(min, max))
    });
    let get_tolerance = |position| {
        if is_at_edge(&coverage.exact, position) { tolerance.max } else { tolerance.elsewhere }
    };
    actual.assert_within(expected, get_tolerance, case);
    let errors: Vec<f64> = (expected.enumerate())
        .filter(|&(position, pixel)| !matches!(pixel[0], 0 | 255) || actual[position] != pixel)
        .map(|(position, pixel)| actual[position][0].abs_diff(pixel[0]).into())
        .collect();
    // The constant keeps a few pixels of a barely visible figure from deciding the mean.
    let mean_error = errors.iter().sum::<f64>() / (errors.len() + 8) as f64;
    assert!(mean_error <= tolerance.mean, "{case}: the mean error is {mean_error:.1}");
}

/// The area that a white figure covers, in pixels.
fn measure_area(image: &TestImage) -> f64 {
    image.pixels.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
}
