//! A sprite on a waving mesh, a rope with a repeating image, and a fading trail.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    Atlas, Batch, Color, Filter, Fit, Frame, Grid, MeshVertex, Pixels, Sprite, StripMapping,
    StripPoint, View,
};

use common::{Result, SIZE};

/// The number of vertices along each side of the mesh.
const GRID_SIDE: usize = 12;

struct Meshes {
    atlas: Atlas,
    batch: Batch,
    slime: Sprite,
    twine: Sprite,
    indices: Vec<u16>,
}

impl App for Meshes {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let seconds = moment.elapsed().as_secs_f32();
        let mut frame =
            self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain).sharp());
        frame.fill([0.0, 0.0, 480.0, 320.0], Color::hex(0x1b1b33));

        let vertices: [_; GRID_SIDE * GRID_SIDE] = std::array::from_fn(|index| {
            let [u, v] = [index % GRID_SIDE, index / GRID_SIDE]
                .map(|step| step as f32 / (GRID_SIDE - 1) as f32);
            let [wave_x, wave_y] = [v, u].map(|along| 9.0 * (along * 7.0 + seconds * 3.0).sin());
            let color = Color::rgb((100.0 + 155.0 * u) as u8, 220, (255.0 * v) as u8);
            MeshVertex::new([30.0 + 180.0 * u + wave_x, 110.0 + 180.0 * v + wave_y], [u, v])
                .color(color)
        });
        frame.mesh(self.slime, &vertices, &self.indices);

        let rope = (0..=30).map(|step| {
            let along = step as f32 / 30.0;
            let sag = along * (1.0 - along) * (230.0 + 40.0 * (seconds * 2.0).sin());
            StripPoint::new([480.0 * along, 30.0 + sag], 12.0)
        });
        frame.strip(self.twine, rope, StripMapping::Repeat { length: 12.0, offset: 0.0 });

        let trail = (0..=80).map(|step| {
            let freshness = step as f32 / 80.0;
            let (sine, cosine) = (seconds * 2.0 + freshness * 9.0).sin_cos();
            let radius = 20.0 + 65.0 * freshness;
            let color = Color::rgb(255, (60.0 + 170.0 * freshness) as u8, 90).faded(freshness);
            StripPoint::new([350.0 + radius * cosine, 205.0 + radius * sine], 22.0 * freshness)
                .color(color)
        });
        frame.strip(None, trail, StripMapping::Stretch);
        frame
    }
}

fn main() -> Result {
    let mut atlas = Atlas::default();
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let slime = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?[0];
    let strands: Vec<_> = (0..12 * 12)
        .flat_map(|index| {
            let shade = [110, 170, 215, 235, 215, 170][(index % 12 + index / 12) % 6];
            [shade, shade / 5 * 4, shade / 2, 255]
        })
        .collect();
    let twine = atlas.add(Pixels::new(12, 12, &strands)?.filter(Filter::Linear))?;

    let side = GRID_SIDE as u16;
    let cells = (0..side * (side - 1)).filter(|index| index % side != side - 1);
    let indices = cells
        .flat_map(|first| [0, 1, side, side, 1, side + 1].map(|offset| first + offset))
        .collect();
    common::run(&mut Meshes { atlas, batch: Batch::default(), slime, twine, indices })
}
