//! A Tiled map whose trees are sorted by y with a character, who slides along their trunks and
//! along the shore. The arrow keys move it, and Space shows the collision outlines.

mod common;

use std::ops::ControlFlow;

use onedraw::engine::{App, Assets, Input, Key, Moment};
use onedraw::formats::Source;
use onedraw::formats::map::{Body, Collider, LoadedMap};
use onedraw::{Batch, Color, Fit, Frame, Grid, Place, Sprite, View};

use common::Result;

const MAP_SIZE: [u32; 2] = [240, 160];
const SPEED: f64 = 1.2;

struct Island {
    assets: Assets,
    batch: Batch,
    map: LoadedMap,
    tree_layer: usize,
    solids: [Collider; 2],
    outlines: Vec<[[f32; 2]; 2]>,
    shows_outlines: bool,
    hero: Sprite,
    position: [f64; 2],
}

impl App for Island {
    fn update(&mut self, input: &Input) -> ControlFlow<()> {
        let motion = [[Key::ArrowLeft, Key::ArrowRight], [Key::ArrowUp, Key::ArrowDown]]
            .map(|[back, forward]| f64::from(input.held(forward)) - f64::from(input.held(back)))
            .map(|direction| direction * SPEED);
        self.position =
            self.map.slide(&self.solids, Body::circle(self.position, 4.0), motion).center;
        self.shows_outlines ^= input.pressed(Key::Space);
        ControlFlow::Continue(())
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        let view = View::fitted(size, MAP_SIZE, Fit::Contain).sharp();
        let mut frame = self.batch.begin(self.assets.atlas_mut(), view);
        let (feet, now) = (self.position.map(|along| along as f32), moment.elapsed());
        frame.map_layers(&self.map, ..self.tree_layer, now);
        frame.sorted(|sorter| {
            sorter.map_layer(0, &self.map, self.tree_layer, now);
            sorter.at(0, feet[1]).sprite(self.hero, Place::at(feet).anchor([0.5, 0.8]));
        });
        for &[start, end] in self.outlines.iter().filter(|_| self.shows_outlines) {
            frame.line(start, end, 0.5, Color::WHITE);
        }
        frame
    }

    /// Saving the map in Tiled then changes it in the running game.
    fn get_assets(&mut self) -> Option<&mut Assets> {
        Some(&mut self.assets)
    }
}

fn main() -> Result {
    let mut assets =
        Assets::new(Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/art")));
    let (map, hero) =
        (assets.editable_map("island.tmx")?, assets.sprites("slime.png", Grid::cells(3, 1))?[0]);
    let find_layer = |name| map.map().layer_index(name).ok_or("the map lacks a layer");
    let tree_layer = find_layer("trees")?;
    let solids = [Collider::Shapes(find_layer("ground")?), Collider::Shapes(tree_layer)];
    common::run(&mut Island {
        outlines: map.compute_outlines(&solids),
        shows_outlines: true,
        position: [131.0, 78.0],
        batch: Batch::default(),
        assets,
        map,
        tree_layer,
        solids,
        hero,
    })
}
