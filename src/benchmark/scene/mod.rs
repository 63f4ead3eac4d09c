//! The seeded content and motion of each scene, independent of the library that draws it.

mod figure;
mod hud;
mod image;
mod map;

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
pub use figure::Figure;
pub use hud::{Hud, Pane, Widget};
pub use image::Image;
pub use map::Map;

use crate::math::Vec2;

/// The width and height of every scene, in pixels.
pub const SCENE_SIZE: [u32; 2] = [1280, 720];

/// The frames per second at which scenes advance.
const FRAME_RATE: u32 = 60;
/// Positions and velocities are quantised to this many pixels.
const POSITION_STEP: f32 = 0.125;
/// The number of leading actors in `game` that are characters. The others are particles.
const GAME_CHARACTER_COUNT: usize = 200;

/// Identifies a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SceneKind {
    /// 20,000 tinted 26x37 alpha-masked sprites of one image
    Bunnies,
    /// 10,000 sprites of 64 images in random order; 1 in 8 additive, 1 in 4 rotated
    Mixed,
    /// 100,000 soft 4x4 additive sprites
    Particles,
    /// 50,000 rotated 8x8 sprites
    Bullets,
    /// Three scrolling layers of 16 px tiles
    Tiles,
    /// The layers of `tiles` at 4 px per tile
    TilesFar,
    /// 1,000 each of panels, icons and labels, under 50 clip rectangles
    Hud,
    /// A platformer's frame: parallax, three tile layers, 200 actors, 2,000 particles and a HUD
    Game,
    /// The sprites of `mixed` static, under a moving camera
    Scenery,
    /// 10,000 circles, rounded rectangles and thick lines of 8 to 48 px
    Shapes,
    /// A lit map with 2,000 sorted sprites of five materials and blend modes, and every other feature
    Showcase,
    /// 1,000,000 retained 4x4 sprites of 64 images, which move and animate on the GPU
    Swarm,
}

impl SceneKind {
    /// Whether other libraries have the features to draw it.
    pub fn has_peers(self) -> bool {
        !matches!(self, Self::Showcase | Self::Swarm)
    }
}

impl std::fmt::Display for SceneKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        super::format_value_name(self, formatter)
    }
}

/// One sprite instance, in a layout typical of a game. The C rows of `benches/peers` read it too.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Actor {
    /// In pixels.
    pub center: [f32; 2],
    /// Radians, clockwise.
    pub rotation: f32,
    /// RGBA.
    pub tint: [u8; 4],
    /// An index into [`Scene::images`].
    pub image: u16,
    /// Selects additive blending instead of source-over.
    pub is_additive: bool,
}

#[derive(Clone, Copy)]
struct Motion {
    velocity: [f32; 2],
    angular_velocity: f32,
}

/// A background image that repeats horizontally.
pub struct ParallaxLayer {
    /// An index into [`Scene::images`].
    pub image: usize,
    /// The y coordinate of its top edge.
    pub top: f32,
    /// Its scroll speed as a fraction of the camera's.
    pub parallax: f32,
}

/// The state of a scene at one frame.
pub struct Scene {
    /// Every image that the scene uses.
    pub images: Vec<Image>,
    /// Drawn first.
    pub parallax_layers: Vec<ParallaxLayer>,
    /// Drawn over `parallax_layers`.
    pub map: Option<Map>,
    /// Drawn over `map`.
    pub actors: Vec<Actor>,
    /// If there are any, each replaces the image of the actor with the same index.
    pub figures: Vec<Figure>,
    /// Drawn last.
    pub hud: Option<Hud>,
    /// The position of the map's camera, in screen pixels.
    pub scroll: [f32; 2],
    /// A translation of all actors. It is `Some` only if the actors themselves are static.
    pub actor_offset: Option<[f32; 2]>,
    /// Actors use `images[..actor_image_count]`.
    pub actor_image_count: usize,
    motions: Vec<Motion>,
    /// Which scene it is.
    pub kind: SceneKind,
    pub(super) seed: u64,
    frame: u32,
    rng: Rng,
}

impl Scene {
    /// Generates a scene from `seed`. `count` overrides its default number of actors.
    pub fn new(kind: SceneKind, seed: u64, count: Option<usize>) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (mut images, default_count) = match kind {
            SceneKind::Bunnies => (vec![Image::bunny(rng)], 20_000),
            SceneKind::Mixed | SceneKind::Scenery => {
                ((0..64).map(|index| create_mixed_image(index, rng)).collect(), 10_000)
            }
            SceneKind::Particles => (vec![Image::glow([4, 4], rng)], 100_000),
            SceneKind::Bullets => (vec![Image::gem([8, 8], rng)], 50_000),
            SceneKind::Shapes => (Vec::new(), 10_000),
            SceneKind::Showcase => {
                ((0..16).map(|_| Image::gem([rng.u32(7..=10), 10], rng)).collect(), 2_000)
            }
            SceneKind::Swarm => ((0..64).map(|_| Image::gem([4, 4], rng)).collect(), 1_000_000),
            SceneKind::Tiles | SceneKind::TilesFar | SceneKind::Hud => {
                (vec![Image::gem([16, 16], rng)], 0)
            }
            SceneKind::Game => {
                let spark = Image::glow([4, 4], rng);
                let actors = (0..16).map(|_| Image::gem([rng.u32(16..=32), 32], rng));
                (std::iter::once(spark).chain(actors).collect(), GAME_CHARACTER_COUNT + 2_000)
            }
        };
        let actor_image_count = images.len();
        let mut parallax_layers = Vec::new();
        if kind == SceneKind::Game {
            for (image, top, parallax) in
                [(Image::sky(rng), 0.0, 0.25), (Image::hills(rng), 240.0, 0.5)]
            {
                parallax_layers.push(ParallaxLayer { image: images.len(), top, parallax });
                images.push(image);
            }
        }
        let map = match kind {
            SceneKind::Tiles => Some(Map::dense(1.0, &mut images, rng)),
            SceneKind::TilesFar => Some(Map::dense(0.25, &mut images, rng)),
            SceneKind::Game => Some(Map::landscape(&mut images, rng)),
            SceneKind::Showcase => Some(Map::hall(&mut images, rng)),
            _ => None,
        };
        let hud = match kind {
            SceneKind::Hud => Some(Hud::lists(&mut images, rng)),
            SceneKind::Game | SceneKind::Showcase => Some(Hud::status_bar(&mut images, rng)),
            _ => None,
        };
        let mut scene = Self {
            images,
            parallax_layers,
            map,
            actors: Vec::new(),
            figures: Vec::new(),
            hud,
            scroll: [0.0; 2],
            actor_offset: (kind == SceneKind::Scenery).then_some([0.0; 2]),
            actor_image_count,
            motions: Vec::new(),
            kind,
            seed,
            frame: 0,
            rng: rng.fork(),
        };
        scene.set_actor_count(count.unwrap_or(default_count));
        scene
    }

    /// The x coordinate of the first visible repetition of `layer`.
    pub fn parallax_origin(&self, layer: &ParallaxLayer) -> f32 {
        -(self.scroll[0] * layer.parallax % self.images[layer.image].size[0] as f32)
    }

    /// The time since the first frame.
    pub(super) fn elapsed(&self) -> Duration {
        Duration::from_secs(self.frame.into()) / FRAME_RATE
    }

    /// Whether the CPU changes the actors in each frame.
    pub(super) fn moves_actors(&self) -> bool {
        self.actor_offset.is_none() && self.kind != SceneKind::Swarm
    }

    /// Each actor's velocity, in pixels per second.
    pub(super) fn iter_velocities(&self) -> impl Iterator<Item = Vec2<f32>> {
        self.motions.iter().map(|motion| Vec2::from(motion.velocity) * FRAME_RATE as f32)
    }

    /// Spawns or removes actors until there are `count`.
    pub fn set_actor_count(&mut self, count: usize) {
        self.actors.truncate(count);
        self.figures.truncate(count);
        self.motions.truncate(count);
        while self.actors.len() < count {
            self.spawn_actor();
        }
    }

    /// Advances all motion by one frame.
    pub fn advance(&mut self) {
        self.advance_scrolling();
        if self.moves_actors() {
            self.move_actors();
        }
    }

    /// Advances the cameras and lists by one frame. The cost is independent of the actor count.
    pub(super) fn advance_scrolling(&mut self) {
        self.frame += 1;
        if let Some(map) = &self.map {
            let scroll = Vec2::new(2.37, 0.91).zip_with(map.scroll_range(), |speed, range| {
                triangle_wave(self.frame, speed, range)
            });
            self.scroll = scroll.map(snap_off_pixel_centers).to_array();
        }
        if let Some(hud) = &mut self.hud {
            hud.advance(self.frame);
        }
        if let Some(offset) = &mut self.actor_offset {
            *offset = [1.25, 0.375].map(|speed| triangle_wave(self.frame, speed, 16.0));
        }
    }

    fn move_actors(&mut self) {
        for (actor, motion) in self.actors.iter_mut().zip(&mut self.motions) {
            for (axis, side) in SCENE_SIZE.into_iter().enumerate() {
                if !(0.0..side as f32).contains(&(actor.center[axis] + motion.velocity[axis])) {
                    motion.velocity[axis] = -motion.velocity[axis];
                }
                actor.center[axis] += motion.velocity[axis];
            }
            actor.rotation += motion.angular_velocity;
            if actor.rotation > TAU {
                actor.rotation -= TAU;
            }
        }
    }

    fn spawn_actor(&mut self) {
        let rng = &mut self.rng;
        let is_rotating = match self.kind {
            SceneKind::Mixed | SceneKind::Scenery => rng.u8(..4) == 0,
            kind => kind == SceneKind::Bullets,
        };
        let image = match self.kind {
            SceneKind::Game if self.actors.len() < GAME_CHARACTER_COUNT => {
                rng.u16(1..self.actor_image_count as u16)
            }
            SceneKind::Game | SceneKind::Shapes => 0,
            _ => rng.u16(..self.actor_image_count as u16),
        };
        if self.kind == SceneKind::Shapes {
            self.figures.push(Figure::generate(rng));
        }
        self.actors.push(Actor {
            center: SCENE_SIZE.map(|side| snap_off_pixel_centers(rng.f32() * side as f32)),
            rotation: if is_rotating { rng.f32() * TAU } else { 0.0 },
            tint: [rng.u8(96..), rng.u8(96..), rng.u8(96..), 255],
            image,
            is_additive: self.images.get(usize::from(image)).is_some_and(|image| image.is_additive),
        });
        self.motions.push(Motion {
            velocity: [(); 2].map(|()| f32::from(rng.i8(-24..=24)) * POSITION_STEP),
            angular_velocity: if is_rotating { 0.01 + rng.f32() * 0.1 } else { 0.0 },
        });
    }
}

fn create_mixed_image(index: u32, rng: &mut Rng) -> Image {
    let size = [rng.u32(16..=32), rng.u32(16..=32)];
    if index.is_multiple_of(8) { Image::glow(size, rng) } else { Image::gem(size, rng) }
}

/// Quantises `position` so that no edge lies on a pixel centre, where rasterisation ties would make
/// the libraries' images differ.
fn snap_off_pixel_centers(position: f32) -> f32 {
    ((position / POSITION_STEP).floor() + 0.5) * POSITION_STEP
}

/// Oscillates between 0 and `range`, at `speed` units per frame.
fn triangle_wave(frame: u32, speed: f64, range: f64) -> f32 {
    (range - (f64::from(frame) * speed % (2.0 * range) - range).abs()) as f32
}
