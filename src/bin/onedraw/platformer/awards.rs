//! Draws gems and medals, for the HUD, the clear panel and the world map.

use onedraw::rules::platformer::{Kind, Level, Medal};
use onedraw::{Color, Frame, Place};

use super::art::{Art, Marker};
use super::outlined_text::{OUTLINE_COLOR, draw_outlined_text};
use super::progress::Totals;
use crate::arcade::ui::{Theme, left_aligned};

/// The medals in the order of [`Level::medal_ticks`].
pub const MEDALS: [Medal; 3] = [Medal::Gold, Medal::Silver, Medal::Bronze];
const MISSING_GEM_COLOR: Color = Color::hex(0x3b4278);

/// The state of a level's gems.
#[derive(Clone, Copy)]
pub struct GemRow {
    count: u32,
    /// The gems that are drawn opaque.
    collected_mask: u32,
    /// The gems that are drawn translucent, unless they are collected.
    saved_mask: u32,
}

impl GemRow {
    pub fn new(level: &Level, collected_mask: u32, saved_mask: u32) -> Self {
        Self { count: level.gem_count(), collected_mask, saved_mask }
    }

    pub fn draw_small(self, frame: &mut Frame<'_>, art: &Art, center: [f32; 2]) {
        for (position, opacity) in self.list_gems(center, 18.0) {
            art.marker_sprite(Marker::GemSlot).draw(frame, Place::centered(position));
            let params = Place::centered(position).tint(Color::WHITE.faded(opacity));
            art.marker_sprite(Marker::Gem).draw(frame, params);
        }
    }

    pub fn draw_large(self, frame: &mut Frame<'_>, art: &Art, center: [f32; 2]) {
        let sprite = art.entity_sprite(Kind::Gem, 0);
        for (position, opacity) in self.list_gems(center, 40.0) {
            let color =
                if opacity == 0.0 { MISSING_GEM_COLOR } else { OUTLINE_COLOR.faded(1.0 - opacity) };
            sprite.draw(frame, Place::centered(position).flash(color));
        }
    }

    /// The center and the opacity of each gem.
    fn list_gems(self, [x, y]: [f32; 2], spacing: f32) -> impl Iterator<Item = ([f32; 2], f32)> {
        (0..self.count).map(move |index| {
            let opacity = match [self.collected_mask, self.saved_mask].map(|mask| mask >> index & 1)
            {
                [1, _] => 1.0,
                [_, 1] => 0.45,
                _ => 0.0,
            };
            ([x + spacing * (index as f32 - (self.count - 1) as f32 / 2.0), y], opacity)
        })
    }
}

/// Draws the gem count and the gold medal count. `icon_centers` has the position of each one's icon.
pub fn draw_totals(
    frame: &mut Frame<'_>,
    (art, theme): (&Art, &Theme),
    totals: Totals,
    icon_centers: [[f32; 2]; 2],
) {
    let counters = [
        (art.entity_sprite(Kind::Gem, 0), totals.gem_counts),
        (art.medal_sprite(Some(Medal::Gold)), totals.gold_medal_counts),
    ];
    for ((icon, [earned, total]), [x, y]) in counters.into_iter().zip(icon_centers) {
        icon.draw(frame, Place::centered([x, y]));
        let style = left_aligned([x + 24.0, y - 8.0], Color::WHITE);
        draw_outlined_text(frame, theme, format_args!("{earned}/{total}"), style, Color::WHITE);
    }
}
