//! Three shipped materials, a custom one, and five blend modes, in one draw call.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Atlas, Batch, Blend, Color, Fit, Frame, Gradient, Grid, Material, Pixels, Place, Sprite, View,
};

use common::{Result, SIZE};

const WAVE: &str = "
    uniform float phase;

    vec4 material(Surface surface) {
        float shift = 1.5 * sin(phase + 0.6 * floor(surface.texel_position.y));
        return sample_sprite(surface.texel_position + vec2(shift, 0.0));
    }";
const BLENDS: [Blend; 5] =
    [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen, Blend::Erase];

struct Gallery {
    atlas: Atlas,
    batch: Batch,
    slime: Sprite,
    outline: Material,
    dissolve: Material,
    swap: Material,
    wave: Material,
}

impl App for Gallery {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.fill_view(Color::hex(0x1b1b33));
        let to_place = |column: f32, y| Place::centered([56.0 + 92.0 * column, y]).scale(4.0);

        self.dissolve.set("progress", seconds % 1.2);
        self.wave.set("phase", 5.0 * seconds);
        frame.sprite(self.slime, to_place(0.0, 80.0));
        let materials = [&self.outline, &self.dissolve, &self.swap, &self.wave];
        for (material, column) in materials.into_iter().zip([1.0, 2.0, 3.0, 4.0]) {
            frame.with_material(material, |frame| frame.sprite(self.slime, to_place(column, 80.0)));
        }

        let sunset = Gradient::Vertical(Color::hex(0xffb347), Color::hex(0x8a3f8f));
        frame.gradient([0.0, 170.0, 480.0, 150.0], sunset);
        for (blend, column) in BLENDS.into_iter().zip(0_u8..) {
            frame.sprite(
                self.slime,
                to_place(column.into(), 240.0).tint(Color::hex(0x5ab4ff)).blend(blend),
            );
        }
        frame
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let slime = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?[2];
    let noise: Vec<_> =
        (0..256_u32).map(|index| [(index * index * 73 % 251) as u8, 0, 0, 255]).collect();
    let noise = atlas.add(Pixels::new(16, 16, noise.as_flattened())?)?;
    // The first row has the slime's colours, and the second their replacements.
    let palette = [0xe4e8f0, 0xa0a6bc, 0x30304a, 0x8ff05a, 0x3a9a3c, 0x0c3a1c]
        .map(|color| <[u8; 4]>::from(Color::hex(color)));
    let palette = atlas.add(Pixels::new(3, 2, palette.as_flattened())?)?;
    let mut wave = Material::new(WAVE)?;
    wave.set_margin(2.0);
    common::run(&mut Gallery {
        atlas,
        batch: Batch::default(),
        slime,
        outline: Material::outline(Color::hex(0xffd84a), 1.0),
        dissolve: Material::dissolve(noise, Color::hex(0xff7020)),
        swap: Material::palette_swap(palette, 1),
        wave,
    })
}
