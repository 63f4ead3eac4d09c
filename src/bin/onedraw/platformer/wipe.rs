//! The iris wipe between lives and levels.

use onedraw::Frame;
use onedraw::rules::platformer::{HEIGHT, Phase, Platformer};

use super::outlined_text::OUTLINE_COLOR;
use super::render_context::RenderContext;

const WIPE_TICKS: f32 = 26.0;

/// The iris closes on `center` before a new life or level, and opens after it.
pub fn draw_wipe(
    frame: &mut Frame<'_>,
    game: &Platformer,
    render_cx: &RenderContext,
    center: [f32; 2],
) {
    let ticks_from_black = match game.phase() {
        Phase::Playing | Phase::Ending => render_cx.phase_ticks,
        phase if game.continues_after_phase() => {
            phase.duration_ticks().unwrap_or(0) as f32 - render_cx.phase_ticks - 2.0
        }
        _ => return,
    };
    if ticks_from_black < WIPE_TICKS {
        let outer_radius = render_cx.visible.width.hypot(HEIGHT as f32);
        let inner_radius = outer_radius * (ticks_from_black / WIPE_TICKS).max(0.0).powi(2);
        let center = [center[0], center[1].clamp(0.0, HEIGHT as f32)];
        frame.circle_outline(center, outer_radius, outer_radius - inner_radius, OUTLINE_COLOR);
    }
}
