//! Extends a screen's 4:3 field sideways to fill a wide window.
//!
//! The view's logical area is the field with an equal margin on each side. [`with_field`] moves the
//! origin to the field's corner, so that layout does not depend on the window.

use onedraw::{Camera, Fit, Frame, Rect, Transform, View};

use crate::arcade::Cx;

/// A wider window is pillarboxed.
const MAX_ASPECT_RATIO: f64 = 32.0 / 9.0;
/// Margins are multiples of this, so that at common scales the field starts on a whole pixel.
const MARGIN_STEP: f64 = 20.0;

/// A view that shows a field of `size` at the height of `window`, with its surroundings.
pub fn create_wide_view(window: [u32; 2], size: [u32; 2]) -> View {
    let [width, height] = size.map(f64::from);
    let aspect_ratio = f64::from(window[0]) / f64::from(window[1].max(1));
    let exact_margin = (height * aspect_ratio.min(MAX_ASPECT_RATIO) - width).max(0.0) / 2.0;
    let margin = ((exact_margin / MARGIN_STEP).ceil() * MARGIN_STEP) as u32;
    // `Cover` crops what the rounding has added to the margins.
    let fit =
        if margin > 0 && aspect_ratio <= MAX_ASPECT_RATIO { Fit::Cover } else { Fit::Contain };
    View::fitted(window, [size[0] + 2 * margin, size[1]], fit).sharp()
}

/// Calls `draw` in the coordinates of a field of `size`, with the visible rectangle. The frame's
/// view must come from [`create_wide_view`].
pub fn with_field(frame: &mut Frame<'_>, size: [u32; 2], draw: impl FnOnce(&mut Frame<'_>, Rect)) {
    let margin = get_margin(frame.view(), size);
    frame.with_transform(Transform::at([margin, 0.0]), |frame| {
        let visible = get_visible_rect(frame);
        draw(frame, Rect { y: 0.0, height: size[1] as f32, ..visible });
    });
}

/// The visible rectangle in the frame's current coordinates.
pub fn get_visible_rect(frame: &Frame<'_>) -> Rect {
    let [[left, top], [right, bottom]] = frame.visible_bounds().unwrap_or_default();
    Rect::new(left as f32, top as f32, (right - left) as f32, (bottom - top) as f32)
}

/// Converts the anchor of `camera` from a fraction of the field to a fraction of the view, for use
/// inside [`with_field`].
pub fn anchor_to_field(mut camera: Camera, frame: &Frame<'_>, size: [u32; 2]) -> Camera {
    camera.anchor[0] *= size[0] as f32 / frame.view().logical_size()[0];
    camera
}

/// The pointer's position in the coordinates of a field of `size`.
pub fn get_pointer_position(cx: &Cx<'_>, size: [u32; 2]) -> Option<[f32; 2]> {
    cx.mouse().map(|[x, y]| [x - get_margin(cx.view(), size), y])
}

fn get_margin(view: &View, size: [u32; 2]) -> f32 {
    (view.logical_size()[0] - size[0] as f32) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_is_placed_as_in_a_pillarbox_and_the_view_fills_the_window() {
        let size = [640, 480];
        for window in [[800, 600], [1280, 720], [1366, 768], [3440, 1440], [600, 900], [9000, 900]]
        {
            let view = create_wide_view(window, size);
            let margin = f64::from(get_margin(&view, size));
            for [x, y] in [[0.0, 0.0], [640.0, 480.0]] {
                let actual = view.logical_to_window([margin + x, y]).unwrap();
                let expected =
                    View::fitted(window, size, Fit::Contain).logical_to_window([x, y]).unwrap();
                let error = (actual[0] - expected[0]).hypot(actual[1] - expected[1]);
                assert!(error < 1.0, "{window:?}: {actual:?}, {expected:?}");
            }
            let [left, _] = view.logical_to_window([0.0; 2]).unwrap();
            assert_eq!(left > 0.0, window == [9000, 900], "{window:?}");
        }
    }
}
