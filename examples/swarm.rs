//! A fountain of 30,000 sparks over a bouncing crowd, all animated by the vertex shader.

mod common;

use std::f32::consts::FRAC_PI_2;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use onedraw::engine::{App, Input, Moment};
use onedraw::formats::Image;
use onedraw::{
    AnimatedGroup, Animation, Atlas, Batch, Color, Fit, Frame, Grid, Motion, Pixels, Place, Spawn,
    View,
};

use common::{Result, SIZE};

const COLORS: [Color; 3] = [Color::hex(0x7cd04a), Color::hex(0xff6f91), Color::hex(0x5ab4ff)];
const SPARK_LIFETIME: Duration = Duration::from_millis(2200);

struct Swarm {
    atlas: Atlas,
    batch: Batch,
    group: AnimatedGroup,
}

impl App for Swarm {
    fn update(&mut self, _: &Input) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let mut frame = self.batch.begin(&mut self.atlas, View::fitted(size, SIZE, Fit::Contain));
        frame.fill([0.0, 0.0, 480.0, 320.0], Color::hex(0x14142a));
        frame.animated_group(&self.group, moment.elapsed());
        frame
    }
}

fn main() -> Result {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    let sheet = Image::decode("slime.png", include_bytes!("art/slime.png"))?;
    let frames = atlas.add_grid(sheet.pixels(), Grid::cells(3, 1))?;
    let hop = Animation::ping_pong(frames).frame_time(Duration::from_millis(140));
    let spark = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
    let mut builder = AnimatedGroup::builder(&mut atlas);

    let slimes = (0..150).map(|index| {
        let place = Place::centered([rng.f32() * 480.0, 265.0 + index as f32 / 3.0]);
        Spawn::new(place.tint(COLORS[index % COLORS.len()]))
            .velocity([rng.f32() * 60.0 - 30.0, 0.0])
            .initial_age(Duration::from_millis(rng.u64(..5000)))
    });
    let wander = Motion::endless()
        .bounce([8.0, 0.0, 464.0, 320.0])
        .oscillate([0.0, 3.0], Duration::from_millis(560));
    builder.add(&hop, wander, slimes)?;

    let sparks = (0..30_000).map(|_| {
        let (sine, cosine) = ((rng.f32() - rng.f32()) * 0.6 - FRAC_PI_2).sin_cos();
        let speed = 300.0 + rng.f32() * 130.0;
        Spawn::new(Place::centered([240.0, 255.0]).additive())
            .velocity([cosine * speed, sine * speed])
            .initial_age(SPARK_LIFETIME.mul_f32(rng.f32()))
    });
    let cooling = [0xffe8a0, 0xffa030, 0xd04020, 0x000000].map(|rgb| Color::hex(rgb).faded(0.4));
    let arc = Motion::looping(SPARK_LIFETIME)
        .acceleration([0.0, 280.0])
        .drag(0.5)
        .scales([1.0, 2.0])
        .colors(cooling);
    builder.add(&spark.into(), arc, sparks)?;

    let group = builder.build();
    common::run(&mut Swarm { atlas, batch: Batch::default(), group })
}
