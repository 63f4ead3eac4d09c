//! The entries of the scene stack, and how they are composited.

use std::time::Duration;

use super::{DrawContext, Scene};
use crate::engine::{Moment, PixelFont};
use crate::{Frame, Transform, View};

/// A scene and its tick count.
pub(super) struct SceneEntry<S> {
    pub(super) scene: Box<dyn Scene<S>>,
    pub(super) ticks: u64,
    /// Whether the latest tick updated the scene. If not, interpolation would make it jitter.
    pub(super) was_updated: bool,
}

impl<S> SceneEntry<S> {
    pub(super) fn new(scene: Box<dyn Scene<S>>) -> Self {
        Self { scene, ticks: 0, was_updated: false }
    }

    /// Draws the scene into `frame`, whose view may be that of a scene below it. If `is_warm_up`, the
    /// scene's warm-up draws come first.
    pub(super) fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        (state, font): (&S, &PixelFont),
        now: Duration,
        fraction: f32,
        is_warm_up: bool,
    ) {
        let fraction = if self.was_updated { fraction } else { 1.0 };
        let cx = DrawContext { state, moment: Moment { ticks: self.ticks, fraction }, now, font };
        if is_warm_up {
            self.scene.warm_up(frame, &cx);
        }
        let view = self.scene.view(frame.view().window_size());
        if view == *frame.view() {
            self.scene.draw(frame, &cx);
        } else if let Some(transform) = create_view_transform(&view, frame.view()) {
            frame.with_transform(transform, |frame| self.scene.draw(frame, &cx));
        }
    }
}

/// Returns the topmost scene that is not an overlay, and all scenes above it.
pub(super) fn get_visible_entries<S>(stack: &mut [SceneEntry<S>]) -> &mut [SceneEntry<S>] {
    let base = stack.iter().rposition(|entry| !entry.scene.is_overlay()).unwrap_or(0);
    &mut stack[base..]
}

/// The transform from the logical units of `from` to those of `to`, through window coordinates.
fn create_view_transform(from: &View, to: &View) -> Option<Transform> {
    let convert = |point| to.window_to_logical(from.logical_to_window(point)?);
    let ([left, top], [right, bottom]) = (convert([0.0; 2])?, convert([1.0; 2])?);
    Some(Transform::from_columns([[right - left, 0.0], [0.0, bottom - top], [left, top]]))
}
