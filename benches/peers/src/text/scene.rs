//! The text of each case, and the loop that times it.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const LINE_COUNT: usize = 30;
/// The frames of one zoom, from 12 to 24 pixels and back.
const FRAME_COUNT: u32 = 240;
const WARM_UP_FRAME_COUNT: u32 = 12;
/// A slow library is timed for fewer frames.
const TIMEOUT: Duration = Duration::from_millis(1500);

/// Each has 30 lines of about 50 characters. No two ideographs are the same.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TextCase {
    LatinStatic,
    LatinChanging,
    LatinZooming,
    CjkStatic,
    CjkChanging,
    CjkZooming,
}

/// What one frame draws.
pub struct TextFrame {
    /// Each line's text and top left corner.
    pub lines: Vec<(String, [f32; 2])>,
    /// The em size in pixels.
    pub size: f32,
}

impl TextCase {
    pub fn read_font(self) -> Result<Vec<u8>> {
        let path = match self.is_latin() {
            true => "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
            false => "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        };
        std::fs::read(path).context(path)
    }

    /// Prints the mean time of `draw`, in milliseconds. It must clear, draw and submit a frame.
    pub fn time_frames(self, mut draw: impl FnMut(&TextFrame) -> Result<()>) -> Result<()> {
        (0..WARM_UP_FRAME_COUNT).try_for_each(|number| draw(&self.create_frame(number)))?;
        let (mut elapsed, mut frame_count) = (Duration::ZERO, 0);
        while frame_count < FRAME_COUNT && elapsed < TIMEOUT {
            let frame = self.create_frame(WARM_UP_FRAME_COUNT + frame_count);
            let start = Instant::now();
            draw(&frame)?;
            (elapsed, frame_count) = (elapsed + start.elapsed(), frame_count + 1);
        }
        println!("{}", elapsed.as_secs_f64() * 1e3 / f64::from(frame_count));
        Ok(())
    }

    fn is_latin(self) -> bool {
        matches!(self, Self::LatinStatic | Self::LatinChanging | Self::LatinZooming)
    }

    fn create_frame(self, frame_number: u32) -> TextFrame {
        let create_line = |index: usize| {
            let mut text = match self.is_latin() {
                true => format!("{index} Every frame, however busy, is only one call to draw."),
                false => ('\u{4e00}'..).skip(50 * index).take(50).collect(),
            };
            if matches!(self, Self::LatinChanging | Self::CjkChanging) {
                write!(text, " {frame_number}").expect("writing to a String cannot fail");
            }
            (text, [4.0, 23.0 * index as f32])
        };
        let size = match self {
            Self::LatinZooming | Self::CjkZooming => {
                12.0 + (frame_number % FRAME_COUNT).abs_diff(FRAME_COUNT / 2) as f32 / 10.0
            }
            _ => 16.0,
        };
        TextFrame { lines: (0..LINE_COUNT).map(create_line).collect(), size }
    }
}
