//! Clipping to shapes, paths and a sprite's alpha, in one draw call.

mod common;

use std::f32::consts::TAU;
use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Align, Atlas, Batch, BitmapFont, Color, Fit, Frame, Grid, Mask, Path, Place, Shape, Sprite,
    TextStyle, Transform, View,
};

use common::{Result, SIZE};

const COLORS: [Color; 3] = [Color::hex(0xffd84a), Color::hex(0xff6f91), Color::hex(0x5ab4ff)];

struct MasksDemo {
    atlas: Atlas,
    batch: Batch,
    font: BitmapFont,
    letter: Sprite,
    star: Path,
}

impl App for MasksDemo {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.fill_view(Color::hex(0x1b1b33));

        let card = Mask::from(Shape::rounded_rect([-56.0, -50.0, 112.0, 100.0], 24.0));
        let bite = Shape::circle([36.0, -30.0], 40.0);
        let columns: [(&str, &[Mask<'_>]); 6] = [
            ("shape", &[card]),
            ("soft edge", &[Shape::circle([0.0; 2], 42.0).blur(18.0).into()]),
            ("path", &[(&self.star).into()]),
            ("sprite", &[Mask::sprite(self.letter, Place::centered([0.0, 8.0]).scale(12.0))]),
            ("nested", &[(&self.star).into(), Shape::circle([0.0; 2], 44.0).outline(28.0).into()]),
            ("inverted", &[card, Mask::from(bite.blur(6.0)).inverted()]),
        ];
        for (index, (label, masks)) in columns.into_iter().enumerate() {
            let center = [84.0 + 156.0 * (index % 3) as f32, 72.0 + 154.0 * (index / 3) as f32];
            frame.with_transform(Transform::at(center), |frame| {
                draw_stripes(frame, masks, seconds);
                frame.text(&self.font, label, TextStyle::at([0.0, 64.0]).align(Align::Center));
            });
        }
        frame
    }
}

/// Draws moving stripes within all of `masks`.
fn draw_stripes(frame: &mut Frame<'_>, masks: &[Mask<'_>], seconds: f32) {
    if let Some((&mask, inner_masks)) = masks.split_first() {
        return frame.with_mask(mask, |frame| draw_stripes(frame, inner_masks, seconds));
    }
    for (index, color) in COLORS.into_iter().cycle().take(18).enumerate() {
        let x = 16.0 * index as f32 - 168.0 + (24.0 * seconds) % 48.0;
        frame.line([x - 45.0, 90.0], [x + 45.0, -90.0], 12.0, color);
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let glyphs = Image::decode("font.png", include_bytes!("../assets/font.png"))?;
    let grid = Grid::cells(16, 6);
    let font = BitmapFont::from_sheet(&mut atlas, glyphs.pixels(), grid, ' '..='~')?;
    let letter = atlas.add_grid(glyphs.pixels(), grid)?[usize::from(b'M' - b' ')];
    let mut star = Path::new();
    star.polygon((0..10).map(|index| {
        let (angle, radius) = (index as f32 * TAU / 10.0, [60.0, 30.0][index % 2]);
        [radius * angle.sin(), -radius * angle.cos()]
    }));
    common::run(&mut MasksDemo { atlas, batch: Batch::default(), font, letter, star })
}
