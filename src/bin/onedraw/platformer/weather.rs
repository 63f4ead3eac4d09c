//! Ambient particles, which the GPU animates.

use std::time::Duration;

use fastrand::Rng;
use onedraw::{AnimatedGroup, Atlas, Color, Frame, Motion, Place, Rect, Result, Spawn, Transform};

use super::art::{Art, ParticleShape};
use super::mood::Mood;

/// The particles wrap around in this rectangle, which is tiled over the view.
const PATCH: Rect = Rect::new(0.0, 0.0, 640.0, 480.0);
/// The weather is in front of the level, so it scrolls faster.
const PARALLAX: [f32; 2] = [1.2; 2];
/// The largest distance by which a particle extends beyond its patch.
const PATCH_MARGIN: f64 = 32.0;

/// The parameters of one kind of ambient particle.
#[derive(Clone, Copy)]
struct ParticleKind {
    shape: ParticleShape,
    color: Color,
    /// The number in each patch.
    count: usize,
    /// The mean size and the mean velocity, which vary together to suggest depth.
    size: [f32; 2],
    velocity: [f32; 2],
    rotation: f32,
    spin: f32,
    /// The amplitude of the horizontal oscillation.
    sway: f32,
}

pub struct Weather {
    mood: Mood,
    patch: AnimatedGroup,
}

impl Weather {
    pub fn new(mood: Mood, art: &Art, atlas: &mut Atlas) -> Result<Self> {
        let (kind, mut rng) = (ParticleKind::from_mood(mood), Rng::with_seed(1));
        let motion =
            Motion::endless().wrap(PATCH).oscillate([kind.sway, 0.0], Duration::from_secs(3));
        let spawns = (0..kind.count).map(|_| {
            let scale = 0.6 + 0.8 * rng.f32();
            let params = Place::centered(PATCH.size().map(|side| side * rng.f32()))
                .size(kind.size.map(|side| side * scale))
                .rotation(kind.rotation)
                .tint(kind.color.faded(scale.min(1.0)));
            Spawn::new(params)
                .velocity(kind.velocity.map(|speed| speed * scale))
                .spin(kind.spin * (2.0 * rng.f32() - 1.0))
                .initial_age(Duration::from_millis(rng.u64(..3000)))
        });
        let mut builder = AnimatedGroup::builder(atlas);
        builder.add(&art.particle_sprite(kind.shape).into(), motion, spawns)?;
        Ok(Self { mood, patch: builder.build() })
    }

    pub fn mood(&self) -> Mood {
        self.mood
    }

    /// `world` must be under the map's camera.
    pub fn draw(&self, world: &mut Frame<'_>, now: Duration) {
        world.with_parallax(PARALLAX, |frame| {
            let Some([min, max]) = frame.visible_bounds() else { return };
            let list_offsets = |axis: usize| {
                let side = f64::from(PATCH.size()[axis]);
                let [first, last] = [min[axis] - PATCH_MARGIN, max[axis] + PATCH_MARGIN]
                    .map(|edge| (edge / side).floor() as i32);
                (first..=last).map(move |index| f64::from(index) * side)
            };
            for offset in list_offsets(0).flat_map(|x| list_offsets(1).map(move |y| [x, y])) {
                let translation = Transform::from_columns([[1.0, 0.0], [0.0, 1.0], offset]);
                frame.with_transform(translation, |frame| frame.animated_group(&self.patch, now));
            }
        });
    }
}

impl ParticleKind {
    fn from_mood(mood: Mood) -> Self {
        let mote = |rgb, count, velocity| Self {
            shape: ParticleShape::Chip,
            color: Color::hex(rgb).faded(0.6),
            count,
            size: [9.0; 2],
            velocity,
            rotation: 0.0,
            spin: 0.0,
            sway: 10.0,
        };
        let leaf = |rgb, count, velocity| Self {
            shape: ParticleShape::Leaf,
            size: [14.0; 2],
            spin: 4.0,
            ..mote(rgb, count, velocity)
        };
        match mood {
            Mood::Meadow => leaf(0xdcffb0, 16, [-40.0, 22.0]),
            Mood::Woods => leaf(0xffc23d, 30, [-24.0, 38.0]),
            Mood::Dusk => leaf(0xffd0e5, 26, [-64.0, 16.0]),
            Mood::Cave => mote(0x6fe3ff, 30, [3.0, -9.0]),
            Mood::Gloom => mote(0x92ffe0, 22, [-4.0, 6.0]),
            Mood::Forge => mote(0xffc23d, 60, [16.0, -70.0]),
            Mood::Works => mote(0xffb45a, 36, [-10.0, -34.0]),
            Mood::Night => {
                Self { shape: ParticleShape::Twinkle, ..mote(0xfff6b0, 24, [4.0, -10.0]) }
            }
            Mood::Snow => Self {
                shape: ParticleShape::Puff,
                color: Color::WHITE,
                size: [5.0; 2],
                ..mote(0, 260, [-26.0, 62.0])
            },
            Mood::Storm => Self {
                size: [5.0, 48.0],
                rotation: 0.25,
                sway: 0.0,
                ..mote(0xb9cff1, 200, [-160.0, 620.0])
            },
        }
    }
}
