//! A scene in a render target, with bloom, shown on a CRT. Each pass is one draw call.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Atlas, Batch, Bloom, Color, Filter, Fit, Frame, Grid, Material, Place, Rect, Sprite, View,
};

use common::{Result, SIZE};

const SCENE_SIZE: [u32; 2] = [120, 80];
const NEON: [Color; 3] = [Color::hex(0xff3c9e), Color::hex(0x3cf0ff), Color::hex(0xffe03c)];

struct Television {
    atlas: Atlas,
    batch: Batch,
    slime: Sprite,
    scene: Sprite,
    bloom: Bloom,
    crt: Material,
}

impl App for Television {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.draw_to(self.scene, Color::hex(0x24244a), |scene| {
            for (color, index) in NEON.into_iter().zip([0.0, 1.0, 2.0]) {
                let center = [26.0 + 34.0 * index, 28.0 + 6.0 * (3.0 * seconds + index).sin()];
                scene.circle_outline(center, 12.0, 2.5, color);
                scene.sprite(
                    self.slime,
                    Place::centered([center[0], 60.0]).tint(Color::hex(0x70a860)),
                );
            }
        });
        let glow = self.bloom.apply(&mut frame, self.scene, 0.7, 8.0);
        frame.draw_to(self.scene, None, |scene| scene.sprite(glow, [0.0; 2]));
        let screen = Rect::new(0.0, 0.0, 480.0, 320.0);
        frame.with_material(&self.crt, |frame| frame.sprite(self.scene, screen));
        frame
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    common::run(&mut Television {
        slime: atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?[2],
        scene: atlas.add_target(SCENE_SIZE, Filter::Nearest)?,
        bloom: Bloom::new(&mut atlas, SCENE_SIZE)?,
        crt: Material::crt(),
        atlas,
        batch: Batch::default(),
    })
}
