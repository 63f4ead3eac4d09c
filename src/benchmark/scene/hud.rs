//! Scrolling lists of panels, icons and labels.

use std::ops::Range;

use fastrand::Rng;

use super::image::{Image, distance_from_center, random_light_color, shade};
use super::triangle_wave;

/// A nine-slice panel with an icon and a label on it.
pub struct Widget {
    /// The top left corner, in pixels.
    pub position: [f32; 2],
    /// The RGBA tint of the panel.
    pub tint: [u8; 4],
    /// An index into the scene's images.
    pub icon: usize,
    /// Four to eight of [`Hud::CHARACTERS`].
    pub label: String,
}

/// Widgets under one clip rectangle.
pub struct Pane {
    /// x, y, width and height, in whole pixels.
    pub clip: [f32; 4],
    /// In draw order.
    pub widgets: Vec<Widget>,
}

/// The user interface of a scene.
pub struct Hud {
    /// In draw order.
    pub panes: Vec<Pane>,
    /// The index of the nine-slice image in the scene's images.
    pub panel: usize,
    /// The index of the glyph sheet, which has one row with a cell for each of [`Hud::CHARACTERS`].
    pub font: usize,
    is_scrolling: bool,
}

impl Hud {
    /// A widget's width and height.
    pub const PANEL_SIZE: [f32; 2] = [61.0, 15.0];
    /// The nine-slice border on each side.
    pub const BORDER: u32 = 3;
    /// The icon's position within a widget.
    pub const ICON_OFFSET: [f32; 2] = [2.0, 2.0];
    /// The label's position within a widget.
    pub const LABEL_OFFSET: [f32; 2] = [14.0, 4.0];
    /// A glyph cell's width and height.
    pub const GLYPH_SIZE: [u32; 2] = [5, 7];
    /// The characters of the glyph sheet.
    pub const CHARACTERS: std::ops::RangeInclusive<char> = '0'..='Z';
    const ROW_PITCH: f32 = 15.0;

    /// Fifty panes that fill the screen. Each list is longer than its pane.
    pub(super) fn lists(images: &mut Vec<Image>, rng: &mut Rng) -> Self {
        let (mut hud, icons) = Self::empty(true, images, rng);
        hud.panes.extend((0..50).map(|index| {
            let clip = [(index % 10 * 128 + 2) as f32, (index / 10 * 144 + 2) as f32, 124.0, 140.0];
            Pane::new(clip, 2, 20, &icons, rng)
        }));
        hud
    }

    pub(super) fn status_bar(images: &mut Vec<Image>, rng: &mut Rng) -> Self {
        let (mut hud, icons) = Self::empty(false, images, rng);
        hud.panes.push(Pane::new([8.0, 8.0, 620.0, 30.0], 10, 20, &icons, rng));
        hud
    }

    /// Appends the HUD's images to `images`. Also returns the index range of the icons.
    fn empty(is_scrolling: bool, images: &mut Vec<Image>, rng: &mut Rng) -> (Self, Range<usize>) {
        let first = images.len();
        images.extend([create_panel_image(rng), create_glyph_sheet(rng)]);
        images.extend((0..32).map(|_| Image::gem([11, 11], rng)));
        (
            Self { panes: Vec::new(), panel: first, font: first + 1, is_scrolling },
            first + 2..images.len(),
        )
    }

    /// Scrolls each list to its offset at `frame`, which is a whole number of pixels.
    pub(super) fn advance(&mut self, frame: u32) {
        for (pane, phase) in self.panes.iter_mut().zip(0..).filter(|_| self.is_scrolling) {
            let [previous, current] =
                [frame - 1, frame].map(|frame| triangle_wave(frame + phase, 1.0, 10.0));
            let step = if frame == 1 { current } else { current - previous };
            for widget in &mut pane.widgets {
                widget.position[1] -= step;
            }
        }
    }
}

impl Pane {
    fn new(clip: [f32; 4], columns: u32, count: u32, icons: &Range<usize>, rng: &mut Rng) -> Self {
        let widgets = (0..count).map(|index| {
            let ([red, green, blue], length) = (random_light_color(rng), rng.u32(4..=8));
            let (column, row) = ((index % columns) as f32, (index / columns) as f32);
            Widget {
                position: [
                    clip[0] + column * (Hud::PANEL_SIZE[0] + 1.0),
                    clip[1] + row * Hud::ROW_PITCH,
                ],
                tint: [red, green, blue, 255],
                // `Rng::usize` would give other values on a 32-bit target.
                icon: icons.start + rng.u32(..icons.len() as u32) as usize,
                label: (0..length).map(|_| rng.char(Hud::CHARACTERS)).collect(),
            }
        });
        Self { clip, widgets: widgets.collect() }
    }
}

/// Opaque except at the corners. It is uniform between the borders, so stretching adds no artefacts.
fn create_panel_image(rng: &mut Rng) -> Image {
    let color = random_light_color(rng);
    Image::from_fn([12, 12], |x, y| {
        let [dx, dy] = distance_from_center([12, 12], x, y);
        match (dx.min(dy) > 0.9, dx.max(dy)) {
            (true, _) => [0; 4],
            (_, 0.9..) => shade(color, 0.8, 255),
            (_, 0.6..) => shade(color, 0.2, 255),
            _ => shade(color, 0.35, 255),
        }
    })
}

/// Random glyphs with the size and coverage of a pixel font.
fn create_glyph_sheet(rng: &mut Rng) -> Image {
    let [width, height] = Hud::GLYPH_SIZE;
    Image::from_fn([width * Hud::CHARACTERS.count() as u32, height], |x, y| {
        let is_stroke = x % width % 3 == 0 || y % 3 == 0 && x % width < 4;
        if is_stroke && rng.u8(..4) > 0 { [255; 4] } else { [0; 4] }
    })
}
