//! A custom fragment effect: a palette swap and a dissolve with per-sprite parameters, in one draw
//! call.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{Atlas, Batch, Color, Effect, Fit, Frame, Grid, Place, Sprite, View};

use common::{Result, SIZE};

/// `params.x` is the palette index, and `params.y` is the dissolve progress.
const SOURCE: &str = "
    uniform vec4 palettes[6];

    vec4 effect(Fragment f) {
        int palette = 2 * int(f.params.x);
        vec3 color = mix(palettes[palette], palettes[palette + 1], f.texel.g * f.texel.g).rgb;

        vec2 texel = floor(f.texel_position);
        float threshold = 0.05 * texel.y + 0.25 * fract(sin(dot(texel, vec2(12.7, 41.3))) * 573.1);
        float margin = threshold + 0.1 - f.params.y;
        return vec4(margin < 0.1 ? vec3(1.0, 0.7, 0.2) : color, f.texel.a * step(0.0, margin));
    }";

struct Slimes {
    atlas: Atlas,
    batch: Batch,
    slime: Sprite,
    effect: Effect,
}

impl App for Slimes {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], _: Moment) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.set_effect(&self.effect);
        for row in [0.0, 1.0, 2.0] {
            for column in [0.0, 1.0, 2.0, 3.0, 4.0] {
                let draw_params = Place::at([16.0 + 92.0 * column, 20.0 + 98.0 * row]).scale(5.0);
                frame.with_params([row, 0.22 * column, 0.0, 0.0], |frame| {
                    frame.sprite(self.slime, draw_params)
                });
            }
        }
        frame
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let slime = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?[2];
    let mut effect = Effect::new(SOURCE);
    let palettes = [0x0c3a1c, 0x8ff05a, 0x4a0c2c, 0xff7fa4, 0x0c2050, 0x6cc8ff];
    effect.set_array("palettes", &palettes.map(Color::hex));
    common::run(&mut Slimes { atlas, batch: Batch::default(), slime, effect })
}
