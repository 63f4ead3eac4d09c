//! Generates a random scene, both as a function that records it and as reference surfaces.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use onedraw::{
    Atlas, Blend, Camera, Color, Filter, Frame, Group, Light, Lighting, Occluders, Place, Sprite,
    Tile, TileLayer, TileMap, Transform,
};

use super::SIZE;
use crate::art::{BLENDS, FILTERS, random_between, to_flip};
use crate::reference::lighting::ReferenceLighting;
use crate::reference::surfaces::Surface;
use crate::reference::{Affine, Appearance};
use crate::support::TestImage;

const TILE_SIDE: u32 = 6;

pub struct SceneImage {
    pub sprite: Sprite,
    pub image: TestImage,
    normals: Option<TestImage>,
    filter: Filter,
}

pub struct SceneAssets {
    /// The first two are tiles.
    images: Vec<SceneImage>,
    pub white: SceneImage,
}

impl SceneAssets {
    pub fn new(rng: &mut Rng, atlas: &mut Atlas) -> Self {
        let create_image = |index: usize| {
            let size =
                [(); 2].map(|()| if index < 2 { TILE_SIDE } else { rng.u32(2..6 * index as u32) });
            let margins = [(); 4].map(|()| if index == 3 || index == 4 { rng.u32(..4) } else { 0 });
            let filter = if margins == [0; 4] && index > 0 {
                FILTERS[rng.usize(..2)]
            } else {
                Filter::Nearest
            };
            SceneImage::new(rng, atlas, size, margins, filter)
        };
        let image = TestImage::filled([1, 1], Color::WHITE);
        let white =
            SceneImage { sprite: Sprite::NONE, image, normals: None, filter: Filter::Nearest };
        Self { images: (0..7).map(create_image).collect(), white }
    }
}

impl SceneImage {
    fn new(
        rng: &mut Rng,
        atlas: &mut Atlas,
        [width, height]: [u32; 2],
        margins: [u32; 4],
        filter: Filter,
    ) -> Self {
        let [left, top, right, bottom] = margins;
        let size = [left + width + right, top + height + bottom];
        let image = TestImage::from_fn(size, |[x, y]| {
            let is_content = (left..left + width).contains(&x) && (top..top + height).contains(&y);
            if is_content { random_color(rng).into() } else { [0; 4] }
        });
        let trimmed = image.as_pixels().crop([left, top, width, height]).unwrap();
        let sprite = atlas.add(trimmed.filter(filter)).unwrap();
        let sprite = atlas.pad(sprite, margins).unwrap();
        let normals = rng.bool().then(|| {
            TestImage::from_fn(size, |_| {
                [
                    rng.u8(40..216),
                    rng.u8(40..216),
                    rng.u8(200..),
                    if rng.u8(..9) == 0 { 0 } else { 255 },
                ]
            })
        });
        if let Some(normals) = &normals {
            atlas.set_normal_map(sprite, normals.as_pixels()).unwrap();
        }
        Self { sprite, image, normals, filter }
    }

    pub fn to_appearance(&self) -> Appearance<'_> {
        Appearance::new(&self.image, self.filter)
    }
}

/// The parameters of a `Place`.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: [f64; 2],
    pub rotation: f32,
    pub scale: [f32; 2],
    /// Whether `scale` is the size itself.
    is_sized: bool,
    anchor: [f32; 2],
    flips: [bool; 3],
    pub tint: Color,
    flash: Color,
    blend: Blend,
}

impl Pose {
    pub fn to_place(self) -> Place {
        let place = Place::at(self.position.map(|value| value as f32))
            .anchor(self.anchor)
            .rotation(self.rotation);
        let place =
            place.flip(to_flip(self.flips)).tint(self.tint).flash(self.flash).blend(self.blend);
        if self.is_sized { place.size(self.scale) } else { place.scale_xy(self.scale) }
    }
}

#[derive(Clone)]
struct DrawState {
    to_window: Affine,
    clips: Vec<Affine>,
    lighting: Option<Rc<ReferenceLighting>>,
    blend: Blend,
}

/// Records one item of a scene, as often as it is called.
pub type Recorder = Box<dyn Fn(&mut Frame<'_>)>;

pub struct SceneGenerator<'a> {
    pub surfaces: Vec<Surface<'a>>,
    pub rng: Rng,
    pub assets: &'a SceneAssets,
    pub atlas: Atlas,
    state: DrawState,
}

impl<'a> SceneGenerator<'a> {
    pub fn new(rng: Rng, assets: &'a SceneAssets, atlas: Atlas) -> Self {
        let to_window = Affine::translation([0.0; 2]);
        let state =
            DrawState { to_window, clips: Vec::new(), lighting: None, blend: Blend::Normal };
        Self { surfaces: Vec::new(), rng, assets, atlas, state }
    }

    pub fn add_random_item(&mut self, depth: u32) -> Recorder {
        let add_children = |scene: &mut Self| {
            chain((0..scene.rng.u8(1..4)).map(|_| scene.add_random_item(depth - 1)))
        };
        let outer = self.state.clone();
        let recorder = match self.rng.u8(..if depth == 0 { 9 } else { 18 }) {
            0..3 => self.add_sprite(),
            3 => self.add_floor(),
            4 => self.add_tiles(),
            5 => self.add_group(),
            6 => self.add_mesh(),
            7 => self.add_strip(),
            8 => self.add_animated_group(),
            9..11 => self.add_camera(add_children),
            11 => self.add_lighting(add_children),
            12 => {
                self.state.lighting = None;
                let children = add_children(self);
                Box::new(move |frame: &mut Frame<'_>| frame.unlit(&children))
            }
            13 => {
                self.state.blend = BLENDS[self.rng.usize(1..BLENDS.len())];
                let (blend, children) = (self.state.blend, add_children(self));
                Box::new(move |frame: &mut Frame<'_>| frame.with_blend(blend, &children))
            }
            14..16 => {
                let (position, angle, scale) =
                    (self.random_pair(-10.0, 30.0), self.random_angle(), self.random_scale(1.5));
                self.state.to_window = outer.to_window
                    * Affine::translation(position)
                    * Affine::rotation(angle)
                    * Affine::scale(scale);
                let (transform, children) =
                    (Transform::at(position).rotate(angle).scale(scale), add_children(self));
                Box::new(move |frame: &mut Frame<'_>| frame.with_transform(transform, &children))
            }
            _ => {
                let ([x, y], [width, height]) =
                    (self.random_pair(0.0, 30.0), self.random_pair(20.0, 60.0));
                self.state.clips.push(outer.to_window * Affine::from_rect([x, y, width, height]));
                let children = add_children(self);
                Box::new(move |frame: &mut Frame<'_>| {
                    frame.with_clip([x, y, width, height], &children)
                })
            }
        };
        self.state = outer;
        recorder
    }

    pub fn add_camera(&mut self, add_children: impl FnOnce(&mut Self) -> Recorder) -> Recorder {
        let camera =
            Camera::centered_on(self.random_pair(25.0, 50.0)).zoom(self.random_number(0.7, 2.5));
        let (camera, outer) = (camera.rotation(self.random_angle()), self.state.to_window);
        self.state.to_window = outer * Affine::from_camera(camera, SIZE.map(|side| side as f32));
        let children = add_children(self);
        self.state.to_window = outer;
        Box::new(move |frame| frame.with_camera(camera, &children))
    }

    pub fn add_lighting(&mut self, add_children: impl FnOnce(&mut Self) -> Recorder) -> Recorder {
        // Over 128 lights need a second texel for each mask.
        let (light_count, max_radius) =
            if self.rng.u8(..8) == 0 { (300, 9.0) } else { (self.rng.u32(..5), 90.0) };
        let [shadow_softness, shadow_bias] = [0.08, 5.0]
            .map(|max| if self.rng.u8(..4) == 0 { self.random_number(0.0, max) } else { 0.0 });
        let model = Rc::new(ReferenceLighting {
            to_window: self.state.to_window,
            ambient: Color::rgb(self.rng.u8(..120), self.rng.u8(..120), self.rng.u8(..120)),
            lights: (0..light_count).map(|_| self.random_light(max_radius)).collect(),
            segments: (0..self.rng.u8(..9)).map(|_| self.random_segment()).collect(),
            shadow_softness,
            shadow_bias,
        });
        let fixed_count = self.rng.usize(..=2 * model.segments.len()).min(model.segments.len());
        let occluders = Occluders::new(model.segments[..fixed_count].iter().copied()).unwrap();
        let outer = self.state.lighting.replace(model.clone());
        let children = add_children(self);
        self.state.lighting = outer;
        Box::new(move |frame| {
            let lighting = Lighting::new(model.ambient, &model.lights)
                .moving_occluders(&model.segments[fixed_count..])
                .shadow_softness(shadow_softness)
                .shadow_bias(shadow_bias);
            frame.with_lighting(
                if fixed_count > 0 { lighting.occluders(&occluders) } else { lighting },
                &children,
            );
        })
    }

    pub fn add_floor(&mut self) -> Recorder {
        let (rect, color) = ([-20.0, -20.0, 130.0, 110.0], Color::rgb(200, 180, 160));
        let appearance = Appearance { tint: color, ..self.assets.white.to_appearance() };
        self.push_quad(&self.assets.white, appearance, Affine::from_rect(rect));
        Box::new(move |frame| frame.fill(rect, color))
    }

    pub fn add_sprite(&mut self) -> Recorder {
        let (image @ &SceneImage { sprite, .. }, pose) = (self.random_image(), self.random_pose());
        if self.rng.u8(..3) > 0 {
            self.push_sprite(image, pose);
            return Box::new(move |frame| frame.sprite(sprite, pose.to_place()));
        }
        let [width, height] = image.image.size;
        let (x, y) = (self.rng.u32(..width), self.rng.u32(..height));
        let part = [x, y, self.rng.u32(1..=width - x), self.rng.u32(1..=height - y)];
        self.push_part(image, part, pose);
        Box::new(move |frame| frame.sprite_part(sprite, part, pose.to_place()))
    }

    fn add_group(&mut self) -> Recorder {
        let items = [(); 4].map(|()| (self.random_image(), self.random_pose()));
        items.into_iter().for_each(|(image, pose)| self.push_sprite(image, pose));
        let group =
            Group::new(&mut self.atlas, items.map(|(image, pose)| (image.sprite, pose.to_place())))
                .unwrap();
        Box::new(move |frame| frame.group(&group))
    }

    pub fn add_tiles(&mut self) -> Recorder {
        let tiles = &self.assets.images[..2];
        let mut map = TileMap::new([TILE_SIDE; 2], tiles.iter().map(|tile| tile.sprite)).unwrap();
        for _ in 0..self.rng.u8(1..3) {
            let layer = TileLayer::from_fn([12, 9], |cell| {
                let (index, flips) =
                    (usize::from(self.rng.u8(..30) == 0), [(); 3].map(|()| self.rng.bool()));
                let to_cell = Affine::scale([TILE_SIDE; 2]) * Affine::translation(cell);
                self.push_quad(
                    &tiles[index],
                    Appearance { flips, ..tiles[index].to_appearance() },
                    to_cell,
                );
                Tile::new(index as u32).flipped(to_flip(flips))
            });
            map.layers.push(layer.unwrap());
        }
        Box::new(move |frame| frame.tiles(&map, Duration::ZERO))
    }

    pub fn push_sprite(&mut self, image: &'a SceneImage, pose: Pose) {
        self.push_part(image, image.to_appearance().part, pose);
    }

    fn push_part(&mut self, image: &'a SceneImage, part: [u32; 4], pose: Pose) {
        let Pose { flips, tint, flash, blend, .. } = pose;
        let appearance = Appearance { part, flips, tint, flash, blend, ..image.to_appearance() };
        let to_scope = Affine::translation(pose.position)
            * Affine::rotation(pose.rotation)
            * Affine::scale(pose.scale)
            * Affine::scale(if pose.is_sized { [1.0; 2] } else { appearance.size() })
            * Affine::translation(pose.anchor.map(|fraction| -fraction));
        self.push_quad(image, appearance, to_scope);
    }

    fn push_quad(&mut self, image: &'a SceneImage, appearance: Appearance<'a>, to_scope: Affine) {
        let DrawState { to_window, clips, lighting, blend } = self.state.clone();
        let blend = if appearance.blend == Blend::Normal { blend } else { appearance.blend };
        self.surfaces.push(Surface {
            appearance: Appearance { blend, ..appearance },
            normals: image.normals.as_ref(),
            is_triangle: false,
            to_window: to_window * to_scope,
            to_uv: Affine::translation([0.0; 2]),
            colors: [Color::WHITE; 3],
            clips,
            lighting,
        });
    }

    /// Each corner is a position, a texture coordinate and a colour.
    pub fn push_triangle(
        &mut self,
        image: &'a SceneImage,
        corners: [([f64; 2], [f64; 2], Color); 3],
    ) {
        self.push_quad(
            image,
            image.to_appearance(),
            Affine::from_triangle(corners.map(|corner| corner.0)),
        );
        let surface = self.surfaces.last_mut().unwrap();
        surface.is_triangle = true;
        surface.to_uv = Affine::from_triangle(corners.map(|corner| corner.1));
        surface.colors = corners.map(|corner| corner.2);
    }

    pub fn random_image(&mut self) -> &'a SceneImage {
        &self.assets.images[self.rng.usize(..self.assets.images.len())]
    }

    pub fn random_pose(&mut self) -> Pose {
        let is_sized = self.rng.u8(..4) == 0;
        Pose {
            position: self.random_pair(5.0, 70.0).map(f64::from),
            rotation: self.random_angle(),
            scale: self
                .random_scale(4.0)
                .map(|factor| if is_sized { factor * 20.0 } else { factor }),
            is_sized,
            anchor: [(); 2].map(|()| [0.0, 0.5, 1.0, self.rng.f32()][self.rng.usize(..4)]),
            flips: [(); 3].map(|()| self.rng.bool()),
            tint: if self.rng.bool() { Color::WHITE } else { random_color(&mut self.rng) },
            flash: if self.rng.u8(..5) == 0 {
                random_color(&mut self.rng)
            } else {
                Color::TRANSPARENT
            },
            blend: if self.rng.u8(..4) == 0 {
                BLENDS[self.rng.usize(..BLENDS.len())]
            } else {
                Blend::Normal
            },
        }
    }

    fn random_light(&mut self, max_radius: f32) -> Light {
        let (position, radius) =
            (self.random_pair(-5.0, 80.0), self.random_number(0.4, 1.0) * max_radius);
        let color = random_color(&mut self.rng);
        let cone_angle = if self.rng.bool() { TAU } else { self.random_number(0.5, 5.0) };
        Light::spot(position, radius, color, self.random_number(-7.0, 7.0), cone_angle)
            .penumbra(self.random_number(0.1, 1.0))
            .intensity(self.random_number(-0.3, 2.0))
            .height(self.random_number(0.2, 1.0) * radius)
            .casts_shadows(self.rng.u8(..6) > 0)
    }

    /// Half of them are horizontal or vertical.
    fn random_segment(&mut self) -> [[f32; 2]; 2] {
        let (from, step) = (self.random_pair(0.0, 75.0), self.random_pair(-35.0, 35.0));
        let fixed_axis = self.rng.usize(..4);
        [from, [0, 1].map(|axis| from[axis] + if axis == fixed_axis { 0.0 } else { step[axis] })]
    }

    pub fn random_number(&mut self, low: f32, high: f32) -> f32 {
        random_between(&mut self.rng, low, high)
    }

    pub fn random_pair(&mut self, low: f32, high: f32) -> [f32; 2] {
        [(); 2].map(|()| self.random_number(low, high))
    }

    fn random_angle(&mut self) -> f32 {
        [0.0, 0.0, FRAC_PI_2, self.random_number(-4.0, 4.0)][self.rng.usize(..4)]
    }

    fn random_scale(&mut self, max: f32) -> [f32; 2] {
        match self.rng.u8(..3) {
            0 => [max.floor(); 2],
            _ => self
                .random_pair(0.7, max)
                .map(|factor| if self.rng.u8(..5) == 0 { -factor } else { factor }),
        }
    }
}

/// Records each item in turn.
pub fn chain(items: impl IntoIterator<Item = Recorder>) -> Recorder {
    let items = Vec::from_iter(items);
    Box::new(move |frame| items.iter().for_each(|record| record(frame)))
}

/// Half of them are opaque.
pub fn random_color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), if rng.bool() { 255 } else { rng.u8(..) })
}
