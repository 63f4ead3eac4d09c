//! A lit room: a normal-mapped floor, pillars that cast shadows, point lights and a spot light.

mod common;

use std::f32::consts::TAU;
use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Atlas, Batch, Color, Fit, Frame, Grid, Light, Lighting, Occluders, Pixels, Place, Sprite, View,
};

use common::{Result, SIZE};

const COLORS: [Color; 3] = [Color::hex(0xffa040), Color::hex(0x4090ff), Color::hex(0xff5080)];
const PILLARS: [[f32; 2]; 6] =
    [[96.0, 64.0], [224.0, 64.0], [352.0, 64.0], [96.0, 224.0], [224.0, 224.0], [352.0, 224.0]];
const TILE_SIDE: u32 = 32;

struct Room {
    atlas: Atlas,
    batch: Batch,
    stone: Sprite,
    slime: Sprite,
    walls: Occluders,
}

impl App for Room {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let [first, second, third] = [0, 1, 2].map(|index| {
            let (sine, cosine) = (seconds * 0.4 + index as f32 * TAU / 3.0).sin_cos();
            let position = [240.0 + 190.0 * cosine, 160.0 + 40.0 * sine];
            Light::point(position, 200.0, COLORS[index]).intensity(1.2)
        });
        let beam = Light::spot([240.0, 160.0], 330.0, Color::WHITE, seconds * 0.5 - 1.0, 0.8);
        let lights = [first, second, third, beam];
        let lighting = Lighting::new(Color::hex(0x303048), &lights)
            .occluders(&self.walls)
            .shadow_softness(0.03)
            .shadow_bias(6.0);

        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.with_lighting(lighting, |frame| {
            frame.repeat(self.stone, [0.0, 0.0, 480.0, 320.0], [0.0; 2], Color::hex(0x948e88));
            frame.sprites(self.stone, PILLARS);
            frame.sprite(
                self.slime,
                Place::centered([240.0, 160.0]).scale(2.0).tint(Color::hex(0x7cd04a)),
            );
            frame.unlit(|frame| {
                lights[..3]
                    .iter()
                    .for_each(|light| frame.circle(light.position, 4.0, Color::WHITE));
            });
        });
        frame
    }
}

/// The normal of a slab with bevelled edges.
fn compute_normal(x: u32, y: u32) -> [u8; 4] {
    let to_slope = |position| f32::from(position >= TILE_SIDE - 3) - f32::from(position < 3);
    let normal = [to_slope(x) * 0.35, -to_slope(y) * 0.35, 0.9];
    let [red, green, blue] = normal.map(|component| (128.0 + 127.0 * component) as u8);
    [red, green, blue, 255]
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let cells = 0..TILE_SIDE * TILE_SIDE;
    let normals: Vec<_> =
        cells.flat_map(|index| compute_normal(index % TILE_SIDE, index / TILE_SIDE)).collect();
    let stone = atlas.add(Pixels::new(TILE_SIDE, TILE_SIDE, &vec![255; normals.len()])?)?;
    atlas.set_normal_map(stone, Pixels::new(TILE_SIDE, TILE_SIDE, &normals)?)?;

    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let slime = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?[0];
    let walls = Occluders::new(PILLARS.into_iter().flat_map(|[left, top]| {
        let [right, bottom] = [left, top].map(|edge| edge + TILE_SIDE as f32);
        let [a, b, c, d] = [[left, top], [right, top], [right, bottom], [left, bottom]];
        [[a, b], [b, c], [c, d], [d, a]]
    }))?;
    common::run(&mut Room { atlas, batch: Batch::default(), stone, slime, walls })
}
