//! Arcade mode's sprite sheets and materials.

use std::time::Duration;

use onedraw::engine::{Assets, Result};
use onedraw::rules::invaders::Kind;
use onedraw::rules::invaders::arcade_mode::{Enemy, EnemyKind, PickupKind, Weapon};
use onedraw::{Animation, Color, Frame, Grid, Material, Place, Sprite, StripMapping, StripPoint};

use crate::arcade::ui::{ART_SCALE, CYAN, GOLD, PINK};
use crate::invaders::art::{self as classic, SizedAnimation, get_debris_color, load_rows};

pub struct Art {
    pub classic: classic::Art,
    pub second_ship: SizedAnimation,
    /// One for each [`EnemyKind`] from `Wasp`, except `Saucer` and the bosses.
    enemies: [SizedAnimation; 12],
    bosses: [SizedAnimation; 5],
    /// Drop, dart and orb.
    pub bombs: [SizedAnimation; 3],
    /// One for each stage of the last boss.
    pub pellets: [Sprite; 3],
    /// Pulse, spread and homing. They point right.
    pub shots: [Sprite; 3],
    pickups: [Sprite; 6],
    pub glow: Sprite,
    pub star: Sprite,
    pub eyes: Sprite,
    pub reticle: Sprite,
    pub square: Sprite,
    pub wing: Sprite,
    pub link: Sprite,
    pub bubble: Material,
    pub burn: Material,
}

impl Art {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let ping_pong = |millis| {
            move |frames| Animation::ping_pong(frames).frame_time(Duration::from_millis(millis))
        };
        let [second_ship] =
            load_rows(assets, &to_path("ship-2.png"), 3, [24.0, 22.0], ping_pong(70))?;
        let [glow, star, eyes, reticle, square] = load_cells(assets, "effects.png")?;
        Ok(Self {
            classic: classic::Art::load(assets)?,
            second_ship,
            enemies: load_rows(assets, &to_path("enemies.png"), 3, [32.0; 2], ping_pong(130))?,
            bosses: load_rows(assets, &to_path("bosses.png"), 2, [128.0, 80.0], ping_pong(300))?,
            bombs: load_rows(assets, &to_path("bombs.png"), 2, [16.0; 2], ping_pong(200))?,
            pellets: load_cells(assets, "pellets.png")?,
            shots: load_cells(assets, "shots.png")?,
            pickups: load_cells(assets, "pickups.png")?,
            glow,
            star,
            eyes,
            reticle,
            square,
            wing: assets.sprite(&to_path("wing.png"))?,
            link: assets.sprite(&to_path("link.png"))?,
            bubble: assets.material(&to_path("bubble.glsl"))?,
            burn: assets.material(&to_path("burn.glsl"))?,
        })
    }

    pub fn get_ship_animation(&self, player_index: usize) -> &SizedAnimation {
        [&self.classic.ship, &self.second_ship][player_index]
    }

    /// Classic's aliens have a row for each damage state.
    pub fn get_enemy_animation(&self, enemy: &Enemy) -> &SizedAnimation {
        let index = enemy.kind as usize;
        if let Some(&kind) = Kind::ALL.get(index) {
            let state = 1 + (enemy.health * i32::from(kind.health()) - 1) / enemy.max_health;
            return self.classic.alien_animation(kind, state as u8);
        }
        match enemy.kind {
            EnemyKind::Saucer => &self.classic.saucer,
            kind if kind.is_boss() => self.get_boss_animation(kind),
            _ => {
                let skipped_count = usize::from(index > EnemyKind::Saucer as usize);
                &self.enemies[index - EnemyKind::Wasp as usize - skipped_count]
            }
        }
    }

    pub fn get_boss_animation(&self, kind: EnemyKind) -> &SizedAnimation {
        &self.bosses[kind as usize - EnemyKind::Flagship as usize]
    }

    pub fn draw_pickup(&self, frame: &mut Frame<'_>, kind: PickupKind, position: [f32; 2]) {
        let index = match kind {
            PickupKind::Weapon(weapon) => weapon as usize,
            PickupKind::Shield => Weapon::ALL.len(),
            PickupKind::Nova => Weapon::ALL.len() + 1,
        };
        frame.sprite(self.pickups[index], place_texels(position, [21.0, 17.0]));
    }

    /// Draws a shield. `seconds` animates it.
    pub fn draw_bubble(&self, frame: &mut Frame<'_>, params: Place, seconds: f32) {
        // The material replaces the texels, so the sprite only sets their number.
        let (sprite, _) = self.enemies[0].sample(Duration::ZERO, [0.0; 2], 1.0);
        frame.with_material(&self.bubble, |frame| {
            frame.with_params([seconds.fract(), 0.0, 0.0, 0.0], |frame| {
                frame.sprite(sprite, params)
            });
        });
    }

    /// Uses each shader feature that the first frame lacks, for [`Run::warm_up`].
    ///
    /// [`Run::warm_up`]: crate::arcade::Run::warm_up
    pub fn draw_every_feature(&self, frame: &mut Frame<'_>) {
        let params = Place::at([0.0; 2]).flash(Color::WHITE);
        for material in [&self.bubble, &self.burn] {
            frame.with_material(material, |frame| frame.sprite(self.glow, params));
        }
        let points = [[0.0; 2], [9.0; 2]].map(|position| StripPoint::new(position, 4.0));
        frame.strip(self.link, points, StripMapping::Repeat { length: 4.0, offset: 0.0 });
    }
}

/// The asset path of one of Arcade mode's files.
pub fn to_path(file_name: &str) -> String {
    format!("invaders/arcade-mode/{file_name}")
}

/// Draw parameters that are centered on `position`, with a size in texels of the built-in art.
pub fn place_texels(position: [f32; 2], size: [f32; 2]) -> Place {
    Place::centered(position).size(size.map(|side| side * ART_SCALE))
}

pub fn get_enemy_color(kind: EnemyKind) -> Color {
    use EnemyKind::*;
    match kind {
        Beetle | Jelly | Moth | Watcher => get_debris_color(Kind::ALL[kind as usize]),
        Wasp | Claw | Crusher | Queen => GOLD,
        Guard | Phantom | Segment | Angler | Serpent => CYAN,
        Amoeba | Spore => Color::hex(0xc4f040),
        Asteroid | Rubble => Color::hex(0xb8a8a0),
        Lancer => Color::hex(0xa868e8),
        Mine | Saucer | Turret | Flagship => PINK,
    }
}

pub fn get_weapon_color(weapon: Weapon) -> Color {
    match weapon {
        Weapon::Pulse => CYAN,
        Weapon::Spread => Color::hex(0x7ddc4f),
        Weapon::Laser => Color::hex(0x9c84ff),
        Weapon::Homing => GOLD,
    }
}

/// Loads a sheet with one row of `N` sprites.
fn load_cells<const N: usize>(assets: &mut Assets, file_name: &str) -> Result<[Sprite; N]> {
    let cells = assets.sprites(&to_path(file_name), Grid::cells(N as u32, 1))?;
    Ok(std::array::from_fn(|index| cells[index]))
}
