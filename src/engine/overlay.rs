//! The F3 statistics panel and the screenshot notice. Both are appended to the app's frame.

use std::time::Duration;

use web_time::Instant;

use super::{FrameCost, Notice, PixelFont};
use crate::math::Vec2;
use crate::{Color, Frame, Rect, Stats, TextStyle};

/// Timings are averaged over this interval, so that the numbers are legible.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(500);
const MESSAGE_DURATION: Duration = Duration::from_secs(2);
const TOP_RIGHT: Vec2<f32> = Vec2::new(1.0, 0.0);
const BOTTOM_LEFT: Vec2<f32> = Vec2::new(0.0, 1.0);

#[derive(Debug, Default)]
pub(super) struct Overlay {
    font: PixelFont,
    are_stats_visible: bool,
    stats_text: String,
    totals: Option<IntervalTotals>,
    /// The quads that the overlay added to the latest frame. The sprite count excludes them.
    own_quad_count: usize,
    message: Option<(String, Instant)>,
}

#[derive(Debug)]
struct IntervalTotals {
    start: Instant,
    frame_count: u32,
    work: Duration,
    wait: Duration,
}

impl Overlay {
    pub(super) fn toggle_stats(&mut self) {
        self.are_stats_visible = !self.are_stats_visible;
    }

    pub(super) fn show_notice(&mut self, notice: &Notice) {
        self.message = Some((notice.to_string(), Instant::now()));
    }

    pub(super) fn record_cost(&mut self, cost: FrameCost, now: Instant) {
        self.message.take_if(|(_, shown_at)| now - *shown_at > MESSAGE_DURATION);
        if let Some(totals) = &mut self.totals {
            totals.frame_count += 1;
            totals.work += cost.work;
            totals.wait += cost.wait;
            if now - totals.start < SAMPLE_INTERVAL && !self.stats_text.is_empty() {
                return;
            }
            let Stats { draw_calls, sprites, rejected, .. } = cost.stats;
            let frame_count = f64::from(totals.frame_count);
            let frame_rate = frame_count / (now - totals.start).as_secs_f64();
            let [work, wait] =
                [totals.work, totals.wait].map(|time| time.as_secs_f64() * 1e3 / frame_count);
            let sprites = sprites.saturating_sub(self.own_quad_count);
            self.stats_text = format!(
                "{frame_rate:6.1} fps\n{work:6.2} ms work\n{wait:6.2} ms wait\n\
                 {draw_calls:6} draw calls\n{sprites:6} sprites\n{rejected:6} rejected"
            );
        }
        let (work, wait) = Default::default();
        self.totals = Some(IntervalTotals { start: now, frame_count: 0, work, wait });
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, include_message: bool) {
        let app_quad_count = frame.len();
        if self.are_stats_visible {
            self.draw_panel(frame, &self.stats_text, TOP_RIGHT);
        }
        if let Some((message, _)) = self.message.as_ref().filter(|_| include_message) {
            self.draw_panel(frame, message, BOTTOM_LEFT);
        }
        self.own_quad_count = frame.len() - app_quad_count;
    }

    /// `anchor` is the panel's position as a fraction of the visible bounds.
    fn draw_panel(&self, frame: &mut Frame<'_>, text: &str, anchor: Vec2<f32>) {
        let Some([min, max]) = frame.visible_bounds() else { return };
        let view = frame.view();
        let (Some(top), Some(bottom)) = (view.logical_to_window(min), view.logical_to_window(max))
        else {
            return;
        };
        let (origin, extent) = (Vec2::from(min), Vec2::from(max) - Vec2::from(min));
        // An integer number of window pixels per font pixel keeps the text sharp.
        let pixel_height = bottom[1] - top[1];
        let scale = ((pixel_height / 300.0).round().max(1.0) * extent.y / pixel_height) as f32;
        let (padding, extent) = (3.0 * scale, extent.cast::<f32>());
        let style_at = |position: Vec2<f32>| {
            let style = TextStyle::at(position.to_array());
            style.size(PixelFont::SIZE * scale).wrap(extent.x - 2.0 * padding)
        };
        let size = Vec2::from(style_at(Vec2::splat(0.0)).measure(&self.font, text)) + 2.0 * padding;
        let position = origin.cast::<f32>() + (extent - size) * anchor;
        frame.fill(Rect::new(position.x, position.y, size.x, size.y), Color::rgba(0, 0, 0, 200));
        frame.text(&self.font, text, style_at(position + padding));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panel_counts_rejected_draws() {
        let (mut overlay, start) = (Overlay::default(), Instant::now());
        let stats = Stats { sprites: 12, rejected: 3, ..Stats::default() };
        let cost = FrameCost { work: Duration::ZERO, wait: Duration::ZERO, stats };
        overlay.record_cost(cost, start);
        overlay.record_cost(cost, start + SAMPLE_INTERVAL);
        assert!(overlay.stats_text.ends_with("12 sprites\n     3 rejected"), "{overlay:?}");
    }
}
