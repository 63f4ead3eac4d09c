//! Per-frame interpolation, and conversion from the rules' fixed-point units to pixels.

use std::time::Duration;

use onedraw::engine::Moment;
use onedraw::math::Vec2;
use onedraw::rules::platformer::{ACTIVE_HALF_WIDTH, HEIGHT, Phase, Platformer, TILE, WIDTH};
use onedraw::rules::{Body, PIXEL, TICKS_PER_SECOND, Vector};
use onedraw::{Camera, Color, Frame, Rect, Transform};

use crate::arcade::ui;
use crate::units::to_pixels;

/// The logical size of the field, which a wide window extends to the left and to the right.
pub const FIELD_SIZE: [u32; 2] = [WIDTH as u32, HEIGHT as u32];
/// The horizontal center of the field.
pub const CENTER_X: f32 = WIDTH as f32 / 2.0;
/// The distance from the view's sides within which an inactive entity's sprite could be visible.
const SPRITE_MARGIN: f32 = 60.0;

/// A floating origin near the view. Local pixels are relative to it, because `f32` loses precision
/// far into a level.
#[derive(Clone, Copy)]
pub struct Origin(pub Vector);

impl Origin {
    pub fn to_pixels(self, point: Vector) -> [f32; 2] {
        to_pixels(point - self.0)
    }

    fn to_map(self) -> Vec2<f64> {
        self.0.cast::<f64>() / f64::from(PIXEL)
    }
}

/// The properties of a frame that do not depend on the game's state.
#[derive(Clone, Copy)]
pub struct Presentation {
    pub moment: Moment,
    /// The window's rectangle, in the field's coordinates.
    pub visible: Rect,
    pub reduces_flashing: bool,
}

pub struct RenderContext {
    pub moment: Moment,
    pub now: Duration,
    pub visible: Rect,
    pub reduces_flashing: bool,
    /// The interpolated time since the phase began, in ticks.
    pub phase_ticks: f32,
    /// The fraction of the latest tick that has not been displayed yet.
    pub lag: f32,
    /// The center of the window, in local pixels.
    pub view_center: [f32; 2],
    origin: Origin,
}

impl RenderContext {
    /// `shake` is the amplitude of the camera's shake in pixels.
    pub fn new(game: &Platformer, origin: Origin, shake: f32, presentation: Presentation) -> Self {
        let Presentation { moment, visible, reduces_flashing } = presentation;
        let lag = 1.0 - moment.fraction;
        let mut render_cx = Self {
            moment,
            now: moment.elapsed(),
            visible,
            reduces_flashing,
            phase_ticks: (game.phase_elapsed_ticks() as f32 - lag).max(0.0),
            lag: if game.phase() == Phase::Playing { lag } else { 0.0 },
            view_center: [0.0; 2],
            origin,
        };
        let [x, y] = render_cx.center_of(game.level_state().view());
        let [columns, _] = game.level_state().terrain().bounds();
        let level_edges = [columns.start, columns.end]
            .map(|column| origin.to_pixels(Vector { x: column * TILE, y: 0 })[0]);
        // The view moves only upwards, so that it stays above the level's bottom edge.
        let shake_y = if reduces_flashing { 0.0 } else { (shake * render_cx.vibrate(0.0)).round() };
        render_cx.view_center =
            [fit_view_to_level(x, visible.width, level_edges), y - shake_y.abs()];
        render_cx
    }

    /// Calls `draw` under the camera, with map coordinates.
    pub fn with_map_camera(&self, frame: &mut Frame<'_>, draw: impl FnOnce(&mut Frame<'_>)) {
        let center = Vec2::from(self.view_center).cast::<f64>() + self.origin.to_map();
        let camera = ui::anchor_to_field(Camera::centered_on(center.to_array()), frame, FIELD_SIZE);
        frame.with_camera(camera, draw);
    }

    /// Calls `draw` with local pixels. `world` must have map coordinates.
    pub fn with_local_origin(&self, world: &mut Frame<'_>, draw: impl FnOnce(&mut Frame<'_>)) {
        let columns = [[1.0, 0.0], [0.0, 1.0], self.origin.to_map().into()];
        world.with_transform(Transform::from_columns(columns), draw);
    }

    pub fn to_local(&self, point: Vector) -> [f32; 2] {
        self.origin.to_pixels(point)
    }

    /// Converts local pixels to map coordinates.
    pub fn to_map(&self, local: [f32; 2]) -> [f32; 2] {
        (Vec2::from(local) + self.origin.to_map().cast::<f32>()).into()
    }

    /// The interpolated center, in local pixels.
    pub fn center_of(&self, body: Body) -> [f32; 2] {
        let velocity = Vec2::from(to_pixels(body.velocity));
        (Vec2::from(self.to_local(body.centre)) - velocity * self.lag).into()
    }

    /// The interpolated bottom center, in local pixels.
    pub fn feet_of(&self, body: Body) -> [f32; 2] {
        let [x, y] = self.center_of(body);
        [x, y + (body.size.y / 2 / PIXEL) as f32]
    }

    /// The interpolated center, in the field's coordinates.
    pub fn to_screen(&self, body: Body) -> [f32; 2] {
        let offset = Vec2::from(self.center_of(body)) - Vec2::from(self.view_center);
        (offset + Vec2::new(WIDTH, HEIGHT).cast::<f32>() / 2.0).into()
    }

    /// An animation frame counter that increments every `ticks_per_frame`.
    pub fn frame_index(&self, ticks_per_frame: u32) -> usize {
        (self.now.as_secs_f64() * f64::from(TICKS_PER_SECOND) / f64::from(ticks_per_frame)) as usize
    }

    /// Alternates every `ticks_per_state`, or is always `true` if flashing is reduced.
    pub fn is_blink_on(&self, ticks_per_state: u32) -> bool {
        self.reduces_flashing || self.frame_index(ticks_per_state).is_multiple_of(2)
    }

    /// The flash color of a hit, which fades as `progress` goes from 0 to 1.
    pub fn compute_hit_flash(&self, progress: f32) -> Color {
        Color::WHITE.faded(if self.reduces_flashing { 0.0 } else { (1.0 - progress).max(0.0) })
    }

    /// A sine wave from -1 to 1. `angular_frequency` is in radians per second, and `phase` in
    /// radians.
    pub fn oscillate(&self, angular_frequency: f64, phase: f64) -> f32 {
        (self.now.as_secs_f64() * angular_frequency + phase).sin() as f32
    }

    /// A fast [oscillation](Self::oscillate), for something that shakes.
    pub fn vibrate(&self, phase: f64) -> f32 {
        self.oscillate(70.0, phase)
    }
}

/// Moves the center of a view that is `view_width` wide from the rules' `camera_x`, so that the view
/// is inside the level or centered on it. It never reaches beyond the active entities.
fn fit_view_to_level(camera_x: f32, view_width: f32, [left, right]: [f32; 2]) -> f32 {
    let right = right.max(left + WIDTH as f32);
    let half_width = (view_width / 2.0).ceil();
    let inset = half_width.min((right - left) / 2.0);
    let max_shift = (ACTIVE_HALF_WIDTH as f32 - SPRITE_MARGIN - half_width).max(0.0);
    let ideal_x = camera_x.max(left + inset).min(right - inset);
    ideal_x.clamp(camera_x - max_shift, camera_x + max_shift)
}

#[cfg(test)]
mod tests {
    use onedraw::rules::platformer::{LevelSelection, builtin_levels};

    use super::*;

    #[test]
    fn reduced_flashing_disables_shake_blinking_and_hit_flashes() {
        let game = Platformer::new(builtin_levels(), LevelSelection::Single(0)).unwrap();
        let sample = |ticks, reduces_flashing| {
            let (moment, visible) =
                (Moment { ticks, fraction: 1.0 }, Rect::new(0.0, 0.0, 640.0, 480.0));
            let presentation = Presentation { moment, visible, reduces_flashing };
            let render_cx = RenderContext::new(&game, Origin(Vector::default()), 9.0, presentation);
            (
                render_cx.view_center,
                render_cx.is_blink_on(1),
                render_cx.compute_hit_flash(ticks as f32 / 20.0),
            )
        };
        for reduces_flashing in [false, true] {
            let first = sample(1, reduces_flashing);
            let samples = || (2..20).map(|ticks| sample(ticks, reduces_flashing));
            assert_eq!(samples().all(|it| it.0 == first.0), reduces_flashing);
            assert_eq!(samples().all(|it| it.1 == first.1), reduces_flashing);
            assert_eq!(samples().all(|it| it.2 == first.2), reduces_flashing);
        }
    }

    #[test]
    fn the_view_stays_inside_the_level_as_far_as_entities_are_active() {
        // The camera's x, the view's width, the level's width, and the expected center.
        for (camera_x, view_width, level_width, expected_x) in [
            (320.0, 640.0, 4000.0, 320.0),
            (320.0, 640.0, 200.0, 320.0),
            (320.0, 854.0, 4000.0, 427.0),
            (2000.5, 854.0, 4000.0, 2000.5),
            (3680.0, 1120.0, 4000.0, 3440.0),
            (320.0, 854.0, 800.0, 400.0),
            (320.0, 1706.0, 4000.0, 367.0),
        ] {
            assert_eq!(fit_view_to_level(camera_x, view_width, [0.0, level_width]), expected_x);
        }
    }
}
