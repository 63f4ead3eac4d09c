//! The platformer's sprite sheets.

use onedraw::Sprite;
use onedraw::engine::{Assets, Result};
use onedraw::rules::platformer::{BossKind, Kind, Medal, ProjectileKind};

use super::pose::Pose;
use super::sprite_grid::{SizedSprite, SpriteGrid};

/// The rows of `devices.png` that follow those of the entities.
const PROJECTILE_ROW: usize = 10;
const MEDAL_ROW: usize = 11;

pub struct Art {
    pub digits: SpriteGrid,
    pub title: SpriteGrid,
    /// A row for the surface and one for the depth.
    pub flood: SpriteGrid,
    fox: SpriteGrid,
    fox_moves: SpriteGrid,
    platform: SpriteGrid,
    lantern: SpriteGrid,
    props: SpriteGrid,
    things: SpriteGrid,
    devices: SpriteGrid,
    bosses: SpriteGrid,
    markers: SpriteGrid,
    particle_shapes: SpriteGrid,
    lights: SpriteGrid,
}

/// The columns of `specks.png`.
#[derive(Clone, Copy)]
pub enum ParticleShape {
    Puff,
    Twinkle,
    Chip,
    Leaf,
    Star,
}

/// The cells of `markers.png`, in row-major order.
#[derive(Clone, Copy)]
pub enum Marker {
    LockedLevel,
    UnlockedLevel,
    ClearedLevel,
    PathDot,
    Bronze,
    Silver,
    Gold,
    Crown,
    Gem,
    GemSlot,
    Flag,
}

impl From<Medal> for Marker {
    fn from(medal: Medal) -> Self {
        match medal {
            Medal::Bronze => Self::Bronze,
            Medal::Silver => Self::Silver,
            Medal::Gold => Self::Gold,
        }
    }
}

impl Art {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let mut load = |name, grid, cell_size| SpriteGrid::load(assets, name, grid, cell_size);
        Ok(Self {
            digits: load("digits", [10, 1], [14.0, 18.0])?,
            title: load("title", [1, 1], [141.0, 26.0])?,
            flood: load("flood", [4, 2], [20.0; 2])?,
            fox: load("fox", [6, 3], [32.0, 28.0])?,
            fox_moves: load("fox-moves", [6, 2], [32.0, 28.0])?,
            platform: load("platform", [1, 3], [50.0, 18.0])?,
            lantern: load("lantern", [4, 1], [24.0, 36.0])?,
            props: load("props", [4, 2], [36.0, 44.0])?,
            things: load("things", [4, 14], [24.0; 2])?,
            devices: load("devices", [4, MEDAL_ROW + 1], [24.0; 2])?,
            bosses: load("bosses", [6, BossKind::ALL.len()], [72.0, 88.0])?,
            markers: load("markers", [4, 3], [16.0; 2])?,
            particle_shapes: load("specks", [5, 1], [9.0; 2])?,
            lights: load("lights", [2, 1], [32.0; 2])?,
        })
    }

    pub fn fox_sprite(&self, pose: Pose) -> SizedSprite {
        let (sheet, column, row) = match pose {
            Pose::Idle(frame) => (&self.fox, frame, 0),
            Pose::Walking(frame) => (&self.fox, frame, 1),
            Pose::Rising => (&self.fox, 0, 2),
            Pose::Floating => (&self.fox, 1, 2),
            Pose::Falling => (&self.fox, 2, 2),
            Pose::Hurt => (&self.fox, 3, 2),
            Pose::Skidding => (&self.fox, 4, 2),
            Pose::Celebrating => (&self.fox, 5, 2),
            Pose::Running(frame) => (&self.fox_moves, frame, 0),
            Pose::WallSliding(frame) => (&self.fox_moves, frame, 1),
        };
        sheet.cell(column.into(), row)
    }

    /// `frame` wraps around.
    pub fn entity_sprite(&self, kind: Kind, frame: usize) -> SizedSprite {
        let (sheet, row) = match kind {
            Kind::Platform => (&self.platform, frame % 3),
            Kind::Lantern => (&self.lantern, 0),
            Kind::Door => (&self.props, 0),
            Kind::Checkpoint => (&self.props, 1),
            Kind::Sign => (&self.things, 0),
            Kind::Spring => (&self.things, 1),
            Kind::BigSpring => (&self.things, 2),
            Kind::Crumble => (&self.things, 3),
            Kind::Fruit => (&self.things, 4),
            Kind::Key => (&self.things, 5),
            Kind::Shield => (&self.things, 6),
            Kind::Clock => (&self.things, 7),
            Kind::Heart => (&self.things, 8),
            Kind::Beetle => (&self.things, 9),
            Kind::Burr => (&self.things, 10),
            Kind::Frog => (&self.things, 11),
            Kind::Bee => (&self.things, 12),
            Kind::Ember => (&self.things, 13),
            Kind::Gem => (&self.devices, 0),
            Kind::Bat => (&self.devices, 1),
            Kind::Wisp => (&self.devices, 2),
            Kind::Icicle => (&self.devices, 3),
            Kind::Cannon => (&self.devices, 4),
            Kind::Saw => (&self.devices, 5),
            Kind::Blinker => (&self.devices, 6),
            Kind::Switch => (&self.devices, 7),
            Kind::RedBlock => (&self.devices, 8),
            Kind::BlueBlock => (&self.devices, 9),
        };
        sheet.cell(frame, row)
    }

    /// Frames 0 and 1 are idle, 2 is the wind-up, 3 the attack, and 4 and 5 are stunned.
    pub fn boss_sprite(&self, kind: BossKind, frame: usize) -> SizedSprite {
        self.bosses.cell(frame, kind as usize)
    }

    /// `frame` wraps around.
    pub fn projectile_sprite(&self, kind: ProjectileKind, frame: usize) -> SizedSprite {
        let column = match kind {
            ProjectileKind::Rock => 0,
            ProjectileKind::Ice => 1,
            ProjectileKind::Flame => 2 + frame % 2,
        };
        self.devices.cell(column, PROJECTILE_ROW)
    }

    /// An empty slot for `None`.
    pub fn medal_sprite(&self, medal: Option<Medal>) -> SizedSprite {
        self.devices.cell(medal.map_or(3, |medal| medal as usize), MEDAL_ROW)
    }

    pub fn marker_sprite(&self, marker: Marker) -> SizedSprite {
        self.markers.cell(marker as usize, marker as usize / 4)
    }

    pub fn particle_sprite(&self, shape: ParticleShape) -> Sprite {
        self.particle_shapes.cell(shape as usize, 0).sprite
    }

    pub fn glow(&self) -> SizedSprite {
        self.lights.cell(0, 0)
    }

    pub fn bubble(&self) -> SizedSprite {
        self.lights.cell(1, 0)
    }
}
