//! The `showcase` scene: every feature that shares the one draw call.

use std::f32::consts::TAU;
use std::time::Duration;

use fastrand::Rng;

use super::{Image, Map, SCENE_SIZE, Scene};
use crate::math::Vec2;
use crate::{
    AnimatedGroup, Atlas, BitmapFont, Blend, Camera, Color, Filter, Frame, Light, Lighting,
    LineCap, Mask, Material, MeshVertex, Motion, Occluders, Path, Place, Result, Shape, Spawn,
    Sprite, StripMapping, StripPoint, Stroke, TextStyle, TileMap,
};

const LIGHT_COUNT: usize = 100;
/// The first lights follow actors, so their shadows are computed in every frame.
const MOVING_LIGHT_COUNT: usize = 20;
const EMBER_COUNT: usize = 2000;
/// Actors take these in turn.
const BLENDS: [Blend; 16] = {
    let mut blends = [Blend::Normal; 16];
    (blends[3], blends[7], blends[11], blends[15]) =
        (Blend::Additive, Blend::Multiply, Blend::Screen, Blend::Erase);
    blends
};
const WAVE: &str = "
    vec4 material(Surface surface) {
        return sample_sprite(surface.texel_position + vec2(sin(0.2 * surface.position.y), 0.0));
    }";
const SEPIA: &str = "
    vec4 material(Surface surface) {
        return vec4(dot(surface.color.rgb, vec3(0.3, 0.6, 0.1)) * vec3(1.0, 0.8, 0.55), surface.color.a);
    }";

pub(super) struct Showcase {
    materials: [Material; 5],
    lights: Vec<Light>,
    occluders: Occluders,
    embers: AnimatedGroup,
    /// A large image with mipmaps.
    emblem: Sprite,
    route: Path,
}

impl Showcase {
    /// `map` is the map of `scene`.
    pub fn new(atlas: &mut Atlas, scene: &Scene, map: &TileMap) -> Result<Self> {
        let rng = &mut Rng::with_seed(scene.seed);
        let normal_map = Image::bevel_normals([Map::TILE_SIZE; 2]);
        for tile in (0..).map_while(|index| map.tile(index).ok()) {
            atlas.set_normal_map(tile.frame(Duration::ZERO), normal_map.to_pixels()?)?;
        }
        let noise = Image::from_fn([16, 16], |_, _| [rng.u8(..), 0, 0, 255]);
        // Its first row has colours of the first image's middle row.
        let (first, width) = (&scene.images[0], scene.images[0].size[0]);
        let middle_row = &first.rgba.as_chunks().0[(width * first.size[1] / 2) as usize..];
        let palette = Image::from_fn([4, 2], |x, y| {
            [middle_row[x as usize + 2], [255, 60, 60, 255]][y as usize]
        });
        let mut dissolve = Material::dissolve(atlas.add(noise.to_pixels()?)?, Color::hex(0xff7020));
        dissolve.set("progress", 0.3);
        let mut wave = Material::new(WAVE)?;
        wave.set_margin(1.0);
        let swap = Material::palette_swap(atlas.add(palette.to_pixels()?)?, 1);

        let mut route = Path::new();
        route.move_to([1010.0, 170.0]).cubic_to([1060.0, 20.0], [1150.0, 240.0], [1230.0, 70.0]);
        Ok(Self {
            materials: [
                Material::outline(Color::BLACK, 1.0),
                dissolve,
                swap,
                wave,
                Material::new(SEPIA)?,
            ],
            lights: (0..LIGHT_COUNT).map(|index| create_light(index, rng)).collect(),
            occluders: Occluders::new(Map::iter_pillar_edges())?,
            embers: create_embers(atlas, rng)?,
            emblem: atlas.add(Image::gem([512, 512], rng).to_pixels()?.filter(Filter::Mipmap))?,
            route,
        })
    }

    pub fn record(
        &mut self,
        frame: &mut Frame<'_>,
        scene: &Scene,
        (sprites, map, font): (&[Sprite], &TileMap, &BitmapFont),
    ) {
        let now = scene.elapsed();
        for (light, actor) in self.lights.iter_mut().zip(&scene.actors).take(MOVING_LIGHT_COUNT) {
            light.position = actor.center;
        }
        let lighting = Lighting::new(Color::hex(0x30304a), &self.lights)
            .occluders(&self.occluders)
            .shadow_bias(12.0);
        frame.with_camera(Camera::scrolled_to(scene.scroll), |world| {
            world.with_lighting(lighting, |world| {
                world.tile_layer(map, &map.layers[0], now);
                world.sorted(|sorter| {
                    sorter.tile_layer(0, map, &map.layers[1], now);
                    for (index, actor) in scene.actors.iter().enumerate() {
                        let place = Place::at(actor.center)
                            .anchor([0.5, 1.0])
                            .blend(BLENDS[index % BLENDS.len()]);
                        let material = &self.materials[index % self.materials.len()];
                        sorter.at(0, actor.center[1]).with_material(material, |world| {
                            world.sprite(sprites[usize::from(actor.image)], place);
                        });
                    }
                });
                self.draw_meshes(world, sprites[0], now.as_secs_f32());
            });
            world.animated_group(&self.embers, now);
        });
        self.draw_hud(frame, font, now.as_secs_f32());
    }

    /// A waving flag and a rope.
    fn draw_meshes(&self, world: &mut Frame<'_>, rope: Sprite, seconds: f32) {
        let compute_wave = |x: f32| 10.0 * (x / 30.0 - 3.0 * seconds).sin();
        let vertices: [_; 18] = std::array::from_fn(|index| {
            let [u, v] = [(index / 2) as f32 / 8.0, (index % 2) as f32];
            MeshVertex::new(
                [120.0 + 160.0 * u, 520.0 + 100.0 * v + compute_wave(160.0 * u)],
                [u, v],
            )
        });
        let indices: [_; 48] = std::array::from_fn(|index| (index / 3 + index % 3) as u16);
        world.mesh(self.emblem, &vertices, &indices);
        let knots = (0..40_u8).map(|index| 300.0 + 16.0 * f32::from(index));
        let points = knots.map(|x| StripPoint::new([x, 640.0 + compute_wave(x)], 8.0));
        world.strip(rope, points, StripMapping::Repeat { length: 12.0, offset: 0.0 });
    }

    /// An unlit panel with a masked, turning emblem.
    fn draw_hud(&self, frame: &mut Frame<'_>, font: &BitmapFont, seconds: f32) {
        let panel = Shape::rounded_rect([980.0, 20.0, 280.0, 200.0], 16.0);
        frame.shape(panel.offset([0.0, 6.0]).blur(12.0), Color::BLACK);
        frame.shape(panel, Color::hex(0x24243c));
        frame.with_mask(panel, |frame| {
            let eye = Place::centered([1200.0, 170.0]);
            frame.with_mask(Mask::sprite(self.emblem, eye.scale(0.3)), |frame| {
                frame.sprite(self.emblem, eye.scale(0.4).rotation(0.5 * seconds));
            });
        });
        frame.shape(panel.outline(2.0), Color::hex(0x8080c0));
        let dashes =
            Stroke::new(4.0).cap(LineCap::Round).dash(&[6.0, 10.0]).dash_offset(-20.0 * seconds);
        frame.stroke_path(&self.route, dashes, Color::hex(0xffd84a));
        frame.capsule([1005.0, 195.0], [1090.0, 195.0], 6.0, Color::hex(0xe8304a));
        frame.text(font, "0123456789", TextStyle::at([996.0, 32.0]).size(16.0));
    }
}

fn create_random_point(rng: &mut Rng) -> [f32; 2] {
    SCENE_SIZE.map(|side| rng.f32() * side as f32)
}

/// One in four is a spot light.
fn create_light(index: usize, rng: &mut Rng) -> Light {
    let (position, radius) = (create_random_point(rng), 70.0 + 60.0 * rng.f32());
    let color = Color::rgb(rng.u8(128..), rng.u8(64..200), rng.u8(32..200));
    match index % 4 {
        0 => Light::spot(position, 1.5 * radius, color, rng.f32() * TAU, 1.0),
        _ => Light::point(position, radius, color),
    }
}

fn create_embers(atlas: &mut Atlas, rng: &mut Rng) -> Result<AnimatedGroup> {
    let spark = atlas.add(Image::glow([4, 4], rng).to_pixels()?)?;
    let lifetime = Duration::from_secs(3);
    let motion = Motion::looping(lifetime).colors([Color::hex(0xffa040), Color::TRANSPARENT]);
    let spawns = (0..EMBER_COUNT).map(|_| {
        Spawn::new(Place::centered(create_random_point(rng)).additive())
            .velocity(Vec2::new(20.0 * rng.f32(), -30.0))
            .initial_age(lifetime.mul_f32(rng.f32()))
    });
    let mut builder = AnimatedGroup::builder(atlas);
    builder.add(&spark.into(), motion, spawns)?;
    Ok(builder.build())
}
