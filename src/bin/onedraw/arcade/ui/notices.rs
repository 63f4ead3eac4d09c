//! Notifications that are displayed on every screen.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use onedraw::rules::TICKS_PER_SECOND;
use onedraw::terminal::log_error;
use onedraw::{Color, Frame};

use super::{ART_SCALE, BACKDROP, PINK, SMALL_TEXT_SIZE, Theme, WIDTH, left_aligned};

const DISPLAY_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// Below the games' score bars.
const TOP: f32 = 48.0;
const MARGIN: f32 = 12.0;

/// A queue of messages. Each is displayed in turn, and also logged to standard error.
#[derive(Default)]
pub struct Notices {
    queue: VecDeque<Notice>,
}

struct Notice {
    message: String,
    /// The file whose state the message describes.
    path: Option<PathBuf>,
    elapsed_ticks: u32,
}

impl Notices {
    pub fn post(&mut self, message: String) {
        self.enqueue(message, None);
    }

    /// Replaces the queued messages about the state of `path`, which are outdated.
    pub fn replace_for_file(&mut self, path: &Path, messages: impl IntoIterator<Item = String>) {
        self.queue.retain(|notice| notice.path.as_deref() != Some(path));
        messages.into_iter().for_each(|message| self.enqueue(message, Some(path.into())));
    }

    pub fn tick(&mut self) {
        self.queue.pop_front_if(|notice| {
            notice.elapsed_ticks += 1;
            notice.elapsed_ticks == DISPLAY_TICKS
        });
    }

    /// A message that is already queued is not repeated.
    fn enqueue(&mut self, message: String, path: Option<PathBuf>) {
        if self.queue.iter().all(|notice| notice.message != message) {
            log_error(&message);
            self.queue.push_back(Notice { message, path, elapsed_ticks: 0 });
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, theme: &Theme) {
        let Some(Notice { message, .. }) = self.queue.front() else { return };
        let style = left_aligned([2.0 * MARGIN, TOP + MARGIN], Color::WHITE).size(SMALL_TEXT_SIZE);
        let style = style.wrap(WIDTH - 4.0 * MARGIN).line_spacing(1.2);
        let [_, height] = theme.measure_str(message, style);
        let rect = [MARGIN, TOP, WIDTH - 2.0 * MARGIN, height + 2.0 * MARGIN];
        frame.fill(rect, Color { a: 255, ..BACKDROP });
        frame.outline(rect, ART_SCALE, PINK);
        theme.draw_str(frame, message, style);
    }
}
