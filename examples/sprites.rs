//! One animated sheet, drawn scaled, flipped, rotated, tinted, flashed and additive.

mod common;

use std::f32::consts::TAU;
use std::ops::ControlFlow;
use std::time::Duration;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{Animation, Atlas, Batch, Color, Fit, Flip, Frame, Grid, Place, View};

use common::{Result, SIZE};

const COLORS: [Color; 3] = [Color::hex(0x7cd04a), Color::hex(0xff6f91), Color::hex(0x5ab4ff)];

struct Slimes {
    atlas: Atlas,
    batch: Batch,
    bounce: Animation,
}

impl App for Slimes {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let (now, seconds) = (moment.elapsed(), moment.elapsed().as_secs_f32());
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.fill([0.0, 0.0, 480.0, 320.0], Color::hex(0x1b1b33));

        for index in 0..180 {
            let (fraction, color) = (index as f32 / 180.0, COLORS[index % COLORS.len()]);
            let (sine, cosine) = (fraction * 5.0 * TAU + seconds * 0.4).sin_cos();
            let position = [240.0 + 220.0 * fraction * cosine, 115.0 + 100.0 * fraction * sine];
            let draw_params =
                Place::centered(position).scale(0.5 + fraction).rotation(fraction * TAU);
            let sprite = self.bounce.frame(now + Duration::from_millis(40) * index as u32);
            frame.sprite(sprite, draw_params.tint(color.faded(0.8)).additive());
        }

        let anchor_at_bottom = |x| Place::at([x, 304.0]).anchor([0.5, 1.0]).scale(4.0);
        let row = [
            anchor_at_bottom(64.0),
            anchor_at_bottom(152.0).tint(COLORS[0]),
            anchor_at_bottom(240.0).tint(COLORS[1]).flip(Flip::X),
            anchor_at_bottom(328.0).tint(COLORS[2].faded(0.5)),
            anchor_at_bottom(416.0).flash(Color::hex(0xffd84a)),
        ];
        frame.sprites(self.bounce.frame(now), row);
        frame
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let frames = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?;
    let bounce = Animation::ping_pong(frames).frame_time(Duration::from_millis(140));
    common::run(&mut Slimes { atlas, batch: Batch::default(), bounce })
}
