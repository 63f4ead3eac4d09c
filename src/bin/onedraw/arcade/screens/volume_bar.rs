//! The slider for a volume in the options screen.

use onedraw::{Frame, Rect};

use crate::arcade::ui::{BORDER, CYAN, DIM, SMALL_TEXT_SIZE, Theme, right_aligned};
use crate::storage::Volume;

/// The distance between adjacent segments.
const PITCH: f32 = 22.0;
const SEGMENT_WIDTH: f32 = 16.0;
/// The width of the percentage label, left of the segments. A click on it selects silence.
const LABEL_WIDTH: f32 = 44.0;

/// One segment per volume step, at the right of a menu row.
pub struct VolumeBar {
    row: Rect,
    /// The left edge of the first segment.
    left: f32,
}

impl VolumeBar {
    pub fn new(row: Rect) -> Self {
        Self { row, left: row.x + row.width - 12.0 - PITCH * f32::from(Volume::STEP_COUNT) }
    }

    pub fn contains(&self, position: [f32; 2]) -> bool {
        self.row.contains(position) && position[0] >= self.left - LABEL_WIDTH
    }

    /// The volume that fills the segments up to the one at `x`.
    pub fn get_volume_at(&self, x: f32) -> Volume {
        let half_gap = (PITCH - SEGMENT_WIDTH) / 2.0;
        Volume::from_steps(((x - self.left + half_gap) / PITCH).ceil() as u8)
    }

    pub fn draw(&self, frame: &mut Frame<'_>, theme: &Theme, volume: Volume) {
        let style = right_aligned([self.left - 10.0, self.row.y + 13.0], DIM);
        theme.draw_text(frame, volume.to_percent(), style.size(SMALL_TEXT_SIZE));
        for step in 0..Volume::STEP_COUNT {
            let (x, height) = (self.left + PITCH * f32::from(step), 6.0 + 2.0 * f32::from(step));
            let is_filled = volume.to_percent() > Volume::from_steps(step).to_percent();
            let color = if is_filled { CYAN } else { BORDER };
            frame.fill([x, self.row.y + 30.0 - height, SEGMENT_WIDTH, height], color);
        }
    }
}
