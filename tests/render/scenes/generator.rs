//! Generates a random scene, and records it both into a `Frame` and as reference layers.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use fastrand::Rng;
use onedraw::math::Vec2;
use onedraw::{
    Align, Animation, Atlas, BitmapFont, Blend, Camera, Color, Filter, Frame, Grid, Material,
    Paint, Place, Sprite, TextStyle, Tile, TileLayer, TileMap, Transform,
};

use crate::art::{BLENDS, FILTERS, random_between, to_flip};
use crate::reference::{Affine, Appearance, ChannelMix, Layer};
use crate::support::TestImage;

const GLYPH_SIZE: [u32; 2] = [4, 6];
const LETTERS: &str = "abcdef";

/// The images that a scene draws.
pub struct SceneAssets {
    images: Vec<(TestImage, Filter, Sprite)>,
    white: TestImage,
    glyphs: TestImage,
    font: BitmapFont,
}

impl SceneAssets {
    pub fn new(rng: &mut Rng, atlas: &mut Atlas) -> Self {
        let images = [3, 8, 8, 12, 20, 40].map(|max_side| {
            let (size, filter) = ([(); 2].map(|()| rng.u32(1..=max_side)), FILTERS[rng.usize(..2)]);
            let image = TestImage::from_fn(size, |_| random_color(rng).into());
            let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
            (image, filter, sprite)
        });
        let mut images = Vec::from(images);
        images.push(create_padded_sprite(rng, atlas));
        let glyphs = TestImage::from_fn([GLYPH_SIZE[0] * 3, GLYPH_SIZE[1] * 2], |_| {
            random_color(rng).into()
        });
        let font =
            BitmapFont::from_sheet(atlas, glyphs.as_pixels(), Grid::cells(3, 2), LETTERS.chars());
        let white = TestImage::filled([1, 1], Color::WHITE);
        Self { images, white, glyphs, font: font.unwrap() }
    }

    fn get_image(&self, index: usize) -> (Sprite, Appearance<'_>) {
        let (image, filter, sprite) = &self.images[index];
        (*sprite, Appearance::new(image, *filter))
    }
}

/// Returns a padded sprite and its expected image, which has transparent margins.
fn create_padded_sprite(rng: &mut Rng, atlas: &mut Atlas) -> (TestImage, Filter, Sprite) {
    let margins @ [left, top, right, bottom] = [(); 4].map(|()| rng.u32(..5));
    let [width, height] = [(); 2].map(|()| rng.u32(1..14));
    let image = TestImage::from_fn([left + width + right, top + height + bottom], |[x, y]| {
        let is_content = (left..left + width).contains(&x) && (top..top + height).contains(&y);
        if is_content { random_color(rng).into() } else { [0; 4] }
    });
    let trimmed = atlas.add(image.as_pixels().crop([left, top, width, height]).unwrap()).unwrap();
    (image, Filter::Nearest, atlas.pad(trimmed, margins).unwrap())
}

/// The innermost camera is stored apart from the other transforms, so that parallax can scale its
/// position.
#[derive(Clone)]
struct DrawState {
    outside_camera: Affine,
    camera: Camera,
    inside_camera: Affine,
    clips: Vec<Affine>,
}

pub struct SceneGenerator<'a> {
    pub layers: Vec<Layer<'a>>,
    /// If there are any, they are among the random items.
    pub materials: &'a [(Material, ChannelMix)],
    rng: Rng,
    assets: &'a SceneAssets,
    logical_size: [f32; 2],
    state: DrawState,
}

impl<'a> SceneGenerator<'a> {
    pub fn new(rng: Rng, assets: &'a SceneAssets, area: Affine, logical_size: [f32; 2]) -> Self {
        let state = DrawState {
            outside_camera: area * Affine::scale(logical_size).inverse(),
            camera: Camera::default(),
            inside_camera: Affine::translation([0.0; 2]),
            clips: vec![area],
        };
        Self { layers: Vec::new(), materials: &[], rng, assets, logical_size, state }
    }

    pub fn draw_random_item(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let outer = self.state.clone();
        let choice_count = if self.materials.is_empty() { 27 } else { 37 };
        match self.rng.u8(..if depth == 0 { 14 } else { choice_count }) {
            0..9 => self.draw_sprite(frame),
            9..11 => self.draw_fill(frame),
            11..13 => self.draw_text(frame),
            13 => self.draw_tiles(frame),
            14..17 => self.draw_with_camera(frame, depth),
            17..20 => self.draw_with_transform(frame, depth),
            20..24 => self.draw_with_clip(frame, depth),
            24 => self.draw_with_blend(frame, depth),
            25..27 => self.draw_sorted(frame, depth),
            _ => self.draw_with_material(frame, depth),
        }
        self.state = outer;
    }

    fn draw_children(&mut self, frame: &mut Frame<'_>, depth: u32) {
        for _ in 0..self.rng.u8(1..5) {
            self.draw_random_item(frame, depth - 1);
        }
    }

    fn draw_sprite(&mut self, frame: &mut Frame<'_>) {
        let (sprite, whole) = self.assets.get_image(self.rng.usize(..self.assets.images.len()));
        let mut appearance =
            Appearance { flips: self.random_flips(), ..self.randomize_paint(whole) };
        if self.random_one_in_four() {
            appearance.flash = random_color(&mut self.rng);
        }
        if self.random_one_in_four() {
            let [width, height] = whole.image.size;
            let (x, y) = (self.rng.u32(..width), self.rng.u32(..height));
            appearance.part = [x, y, self.rng.u32(1..=width - x), self.rng.u32(1..=height - y)];
        }
        let (position, rotation, scale) =
            (self.random_point(), self.random_angle(), self.random_scale(4.0));
        let anchor = [(); 2].map(|()| match self.rng.u8(..4) {
            3 => self.random_number(-1.0, 2.0),
            halves => f32::from(halves) / 2.0,
        });
        let size = (Vec2::from(appearance.size()) * Vec2::from(scale)).to_array();

        let draw_params =
            Place::at(position).anchor(anchor).rotation(rotation).flip(to_flip(appearance.flips));
        let draw_params =
            draw_params.tint(appearance.tint).flash(appearance.flash).blend(appearance.blend);
        let draw_params = if self.random_one_in_four() {
            draw_params.size(size)
        } else {
            draw_params.scale_xy(scale)
        };
        if appearance.part != whole.part {
            frame.sprite_part(sprite, appearance.part, draw_params);
        } else if self.random_one_in_four() {
            frame.sprites(sprite, [draw_params]);
        } else {
            frame.sprite(sprite, draw_params);
        }
        let about_anchor = Affine::scale(size) * Affine::translation(anchor).inverse();
        self.push_layer(
            appearance,
            Affine::translation(position) * Affine::rotation(rotation) * about_anchor,
        );
    }

    fn draw_fill(&mut self, frame: &mut Frame<'_>) {
        let appearance = self.randomize_paint(Appearance::new(&self.assets.white, Filter::Nearest));
        let rect = self.random_rect(2.0, 30.0);
        frame.fill(rect, to_paint(appearance));
        self.push_layer(appearance, Affine::from_rect(rect));
    }

    fn draw_text(&mut self, frame: &mut Frame<'_>) {
        let appearance =
            self.randomize_paint(Appearance::new(&self.assets.glyphs, Filter::Nearest));
        let text: String =
            (0..12).map(|_| self.rng.choice(*b"abcdef \n").unwrap() as char).collect();
        let ([x, y], height) = (self.random_point(), self.random_number(5.0, 16.0));
        let width = height * GLYPH_SIZE[0] as f32 / GLYPH_SIZE[1] as f32;
        let aligns = [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)];
        let (align, alignment_fraction) = aligns[self.rng.usize(..3)];
        let style = TextStyle::at([x, y]).size(height).color(to_paint(appearance)).align(align);
        frame.text(&self.assets.font, &text, style);

        for (row, line) in text.split('\n').enumerate() {
            for (column, letter) in line.char_indices() {
                let Some(cell) = LETTERS.find(letter).map(|cell| cell as u32) else { continue };
                let part = [
                    cell % 3 * GLYPH_SIZE[0],
                    cell / 3 * GLYPH_SIZE[1],
                    GLYPH_SIZE[0],
                    GLYPH_SIZE[1],
                ];
                let left = x + (column as f32 - alignment_fraction * line.len() as f32) * width;
                let rect = [left, y + row as f32 * height, width, height];
                self.push_layer(Appearance { part, ..appearance }, Affine::from_rect(rect));
            }
        }
    }

    /// Tiles 0 to 3 are the first four images. Tile 4 alternates between images 0 and 4.
    fn draw_tiles(&mut self, frame: &mut Frame<'_>) {
        let cell = [(); 2].map(|()| self.rng.u32(7..14));
        let size = [(); 2].map(|()| self.rng.u32(1..8));
        let mut map =
            TileMap::new(cell, (0..4).map(|index| self.assets.get_image(index).0)).unwrap();
        map.add_tile(Animation::looping([0, 4].map(|index| self.assets.get_image(index).0)));
        let now = self.rng.u64(..5000);
        let cells: Vec<_> =
            (0..size[0] * size[1]).map(|_| (self.rng.u32(..7), self.random_flips())).collect();
        let mut layer =
            TileLayer::from_fn(size, |[x, y]| match cells[(y * size[0] + x) as usize] {
                (5.., _) => Tile::EMPTY,
                (index, flips) => Tile::new(index).flipped(to_flip(flips)),
            })
            .unwrap();
        layer.offset = self.random_point().map(|value| f64::from(value) - 20.0);
        layer.parallax = [(); 2].map(|()| self.random_number(0.0, 1.5));
        layer.repeat = [(); 2].map(|()| self.random_one_in_four());
        layer.tint = self.random_tint();
        map.layers.push(layer.clone());
        frame.tiles(&map, Duration::from_millis(now));

        let camera = &mut self.state.camera;
        camera.position = Affine::scale(layer.parallax).apply(camera.position);
        let grid = Affine::translation(layer.offset) * Affine::scale(cell);
        let visible_extent = ((self.to_window() * grid).inverse() * self.state.clips[0]).extent();
        let [columns, rows] = [0, 1].map(|axis| match layer.repeat[axis] {
            true => visible_extent[axis][0] as i32 - 5..visible_extent[axis][1] as i32 + 5,
            false => 0..size[axis] as i32,
        });
        for [x, y] in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let [width, height] = size.map(|side| side as i32);
            let (index, flips) =
                cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize];
            let image = match index {
                5.. => continue,
                4 if now % 1000 < 500 => 0,
                _ => index as usize,
            };
            let appearance =
                Appearance { flips, tint: layer.tint, ..self.assets.get_image(image).1 };
            let [width, height] = appearance.size();
            let bottom_left = grid.apply([x, y + 1].map(f64::from));
            self.push_layer(
                appearance,
                Affine::translation(bottom_left) * Affine::from_rect([0.0, -height, width, height]),
            );
        }
    }

    fn draw_with_camera(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let camera = Camera {
            position: self.random_point().map(f64::from),
            anchor: [(); 2].map(|()| self.random_number(0.0, 1.0)),
            zoom: self.random_number(0.75, 2.5),
            rotation: self.random_angle(),
        };
        self.state.outside_camera = self.to_window();
        (self.state.camera, self.state.inside_camera) = (camera, Affine::translation([0.0; 2]));
        frame.with_camera(camera, |frame| self.draw_children(frame, depth));
    }

    fn draw_with_transform(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let (to, angle, scale) = (self.random_point(), self.random_angle(), self.random_scale(2.0));
        let from = self.logical_size.map(|side| -side / 2.0);
        let map = Affine::translation(to)
            * Affine::rotation(angle)
            * Affine::scale(scale)
            * Affine::translation(from);
        self.state.inside_camera = self.state.inside_camera * map;
        let transform = Transform::at(to).rotate(angle).scale(scale).translate(from);
        frame.with_transform(transform, |frame| self.draw_children(frame, depth));
    }

    fn draw_with_clip(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let rect = self.random_rect(20.0, 70.0);
        self.state.clips.push(self.to_window() * Affine::from_rect(rect));
        frame.with_clip(rect, |frame| self.draw_children(frame, depth));
    }

    fn draw_with_blend(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let (blend, first_layer) = (self.random_blend(), self.layers.len());
        frame.with_blend(blend, |frame| self.draw_children(frame, depth));
        for Layer { appearance, .. } in &mut self.layers[first_layer..] {
            if appearance.blend == Blend::Normal {
                appearance.blend = blend;
            }
        }
    }

    fn draw_with_material(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let ((material, mix), first_layer) =
            (&self.materials[self.rng.usize(..self.materials.len())], self.layers.len());
        frame.with_material(material, |frame| self.draw_children(frame, depth));
        for Layer { appearance, .. } in &mut self.layers[first_layer..] {
            appearance.material.get_or_insert(*mix);
        }
    }

    fn draw_sorted(&mut self, frame: &mut Frame<'_>, depth: u32) {
        let mut groups = Vec::new();
        frame.sorted(|order| {
            for _ in 0..4 {
                let (key, start) = ((self.rng.i32(-1..1), self.rng.i8(-1..2)), self.layers.len());
                self.draw_random_item(order.at(key.0, key.1.into()), depth - 1);
                groups.push((key, self.layers.split_off(start)));
            }
        });
        groups.sort_by_key(|group| group.0);
        self.layers.extend(groups.into_iter().flat_map(|group| group.1));
    }

    fn push_layer(&mut self, appearance: Appearance<'a>, to_local: Affine) {
        let (to_window, clips) = (self.to_window() * to_local, self.state.clips.clone());
        self.layers.push(Layer { appearance, to_window, clips });
    }

    fn to_window(&self) -> Affine {
        let DrawState { outside_camera, camera, inside_camera, .. } = self.state;
        outside_camera * Affine::from_camera(camera, self.logical_size) * inside_camera
    }

    fn random_one_in_four(&mut self) -> bool {
        self.rng.u8(..4) == 0
    }

    /// Rounds half of the results to multiples of 0.25, which are common and cause rounding ties.
    fn random_number(&mut self, low: f32, high: f32) -> f32 {
        let number = random_between(&mut self.rng, low, high);
        if self.rng.bool() { (number * 4.0).round() / 4.0 } else { number }
    }

    fn random_point(&mut self) -> [f32; 2] {
        self.logical_size.map(|side| self.random_number(-5.0, side + 5.0))
    }

    fn random_rect(&mut self, min_side: f32, max_side: f32) -> [f32; 4] {
        let ([x, y], [width, height]) =
            (self.random_point(), [(); 2].map(|()| self.random_number(min_side, max_side)));
        [x - width / 2.0, y - height / 2.0, width, height]
    }

    fn random_angle(&mut self) -> f32 {
        match self.rng.u8(..4) {
            0 => 0.0,
            1 => f32::from(self.rng.i8(-4..5)) * FRAC_PI_2,
            _ => self.random_number(-20.0, 20.0),
        }
    }

    fn random_scale(&mut self, max_scale: f32) -> [f32; 2] {
        [(); 2].map(|()| {
            self.random_number(0.75, max_scale) * if self.random_one_in_four() { -1.0 } else { 1.0 }
        })
    }

    fn random_flips(&mut self) -> [bool; 3] {
        [(); 3].map(|()| self.rng.bool())
    }

    fn random_tint(&mut self) -> Color {
        if self.rng.bool() { Color::WHITE } else { random_color(&mut self.rng) }
    }

    fn randomize_paint(&mut self, appearance: Appearance<'a>) -> Appearance<'a> {
        let blend = if self.random_one_in_four() { self.random_blend() } else { Blend::Normal };
        Appearance { tint: self.random_tint(), blend, ..appearance }
    }

    fn random_blend(&mut self) -> Blend {
        BLENDS[self.rng.usize(1..BLENDS.len())]
    }
}

fn to_paint(appearance: Appearance<'_>) -> Paint {
    appearance.tint.blend(appearance.blend)
}

fn random_color(rng: &mut Rng) -> Color {
    let alpha = [0, rng.u8(..), rng.u8(..), 255, 255, 255][rng.usize(..6)];
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), alpha)
}
