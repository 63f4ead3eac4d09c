//! Each sector's scrolling backdrop and weather, and the ending's planet.

use std::time::Duration;

use fastrand::Rng;
use onedraw::engine::{Assets, Result};
use onedraw::formats::Image;
use onedraw::rules::TICKS_PER_SECOND;
use onedraw::rules::invaders::arcade_mode::{ArcadeMode, EnemyKind, Phase};
use onedraw::{AnimatedGroup, Atlas, Color, Frame, Motion, Place, Rect, Spawn, Sprite, Transform};

use super::art::{Art, place_texels, to_path};
use super::run::RenderContext;
use crate::arcade::ui::{ART_SCALE, CENTER_X, HEIGHT, WIDTH};

/// The size of a backdrop, which tiles in both directions.
const TILE_SIZE: [f32; 2] = [WIDTH, 896.0];
/// The scroll speed's factor at the peak of a jump between sectors.
const WARP_FACTOR: f32 = 14.0;
const WARP_TICKS: f32 = 110.0;
const FADE_TICKS: f32 = 24.0;
/// The backdrop's brightness beside the playfield, which shows where the playfield ends.
const MARGIN_BRIGHTNESS: f32 = 0.68;

/// The appearance of a sector, or of the ending.
pub struct Setting {
    pub backdrop_name: &'static str,
    has_normal_map: bool,
    /// In pixels per second.
    scroll_speed: f32,
    pub ambient_color: Color,
    weather: Weather,
}

/// Specks that drift in front of the backdrop.
struct Weather {
    count: usize,
    color: Color,
    size: [f32; 2],
    /// That of the nearest speck, in pixels per second.
    velocity: [f32; 2],
    sway: f32,
}

/// One for each sector, then the ending's.
pub const SETTINGS: [Setting; 6] = [
    Setting {
        backdrop_name: "backdrop-1",
        has_normal_map: false,
        scroll_speed: 44.0,
        ambient_color: Color::WHITE,
        weather: Weather::streaks(Color::rgba(150, 180, 255, 70), 420.0),
    },
    Setting {
        backdrop_name: "backdrop-2",
        has_normal_map: false,
        scroll_speed: 26.0,
        ambient_color: Color::hex(0xfff4ec),
        weather: Weather::motes(Color::rgba(200, 140, 100, 130), [-70.0, 190.0]),
    },
    Setting {
        backdrop_name: "backdrop-3",
        has_normal_map: true,
        scroll_speed: 34.0,
        ambient_color: Color::hex(0x484c70),
        weather: Weather::motes(Color::rgba(200, 220, 255, 150), [6.0, 60.0]),
    },
    Setting {
        backdrop_name: "backdrop-4",
        has_normal_map: false,
        scroll_speed: 110.0,
        ambient_color: Color::hex(0xfff0e0),
        weather: Weather::streaks(Color::rgba(255, 170, 50, 100), 760.0),
    },
    Setting {
        backdrop_name: "backdrop-5",
        has_normal_map: true,
        scroll_speed: 38.0,
        ambient_color: Color::hex(0xe4dcf0),
        weather: Weather::motes(Color::rgba(150, 220, 120, 110), [0.0, -46.0]),
    },
    Setting {
        backdrop_name: "backdrop-ending",
        has_normal_map: false,
        scroll_speed: 10.0,
        ambient_color: Color::WHITE,
        weather: Weather::motes(Color::rgba(200, 210, 255, 200), [0.0, 70.0]),
    },
];
const ENDING_INDEX: usize = SETTINGS.len() - 1;

impl Weather {
    const fn streaks(color: Color, speed: f32) -> Self {
        Self { count: 36, color, size: [2.0, 30.0], velocity: [0.0, speed], sway: 0.0 }
    }

    const fn motes(color: Color, velocity: [f32; 2]) -> Self {
        Self { count: 90, color, size: [2.0; 2], velocity, sway: 12.0 }
    }

    fn create_group(&self, atlas: &mut Atlas, sprite: Sprite) -> onedraw::Result<AnimatedGroup> {
        let motion = Motion::endless().oscillate([self.sway, 0.0], Duration::from_secs(5)).wrap([
            0.0,
            -20.0,
            WIDTH,
            HEIGHT + 40.0,
        ]);
        let mut rng = Rng::with_seed(1);
        let spawns = (0..self.count).map(|_| {
            let nearness = 0.4 + 0.6 * rng.f32();
            let params = Place::centered([rng.f32() * WIDTH, rng.f32() * HEIGHT]).size(self.size);
            Spawn::new(params.tint(self.color.faded(nearness)))
                .velocity(self.velocity.map(|speed| speed * nearness))
                .initial_age(Duration::from_millis(rng.u64(..5000)))
        });
        let mut builder = AnimatedGroup::builder(atlas);
        builder.add(&sprite.into(), motion, spawns)?;
        Ok(builder.build())
    }
}

pub struct Scenery {
    /// The backdrop and the weather of each of [`SETTINGS`].
    layers: Vec<(Sprite, AnimatedGroup)>,
    home_planet: Sprite,
    setting_index: usize,
    /// The scroll's own clock at the last two ticks, in seconds. It runs fast between sectors.
    scroll_seconds: [f64; 2],
}

impl Scenery {
    pub fn load(assets: &mut Assets, art: &Art) -> Result<Self> {
        let load_layer = |setting: &Setting| {
            let backdrop = assets.sprite(&to_path(&format!("{}.png", setting.backdrop_name)))?;
            if setting.has_normal_map {
                let path = to_path(&format!("{}-normals.png", setting.backdrop_name));
                assets.load(&path, |file, atlas| {
                    let normals = Image::open(file)?;
                    atlas.set_normal_map(backdrop, normals.pixels()).map_err(|it| file.error(it))
                })?;
            }
            Ok((backdrop, setting.weather.create_group(assets.atlas_mut(), art.square)?))
        };
        Ok(Self {
            layers: SETTINGS.iter().map(load_layer).collect::<Result<_>>()?,
            home_planet: assets.sprite(&to_path("home.png"))?,
            setting_index: 0,
            scroll_seconds: [0.0; 2],
        })
    }

    pub fn update(&mut self, game: &ArcadeMode) {
        // The last scene stays after the game is over.
        self.setting_index = match game.phase() {
            Phase::GameOver => self.setting_index,
            Phase::Ending => ENDING_INDEX,
            _ => game.sector_index(),
        };
        let ticks = count_ticks_to_scene_change(game, game.phase_elapsed_ticks() as f32);
        let rate = 1.0 + WARP_FACTOR * (1.0 - ticks / WARP_TICKS).max(0.0).powi(2);
        let [_, seconds] = self.scroll_seconds;
        self.scroll_seconds = [seconds, seconds + f64::from(rate) / f64::from(TICKS_PER_SECOND)];
    }

    pub fn get_setting(&self) -> &'static Setting {
        &SETTINGS[self.setting_index]
    }

    pub fn draw(&self, frame: &mut Frame<'_>, context: RenderContext<'_>, visible: Rect) {
        let (backdrop, weather) = &self.layers[self.setting_index];
        let [previous, current] = self.scroll_seconds;
        let seconds = previous + (current - previous) * f64::from(context.cx.moment.fraction);
        let distance = seconds * f64::from(self.get_setting().scroll_speed);
        let top = distance.rem_euclid(TILE_SIZE[1].into()) as f32;
        let ticks = count_ticks_to_scene_change(context.game, context.get_phase_ticks());
        let opacity = (ticks / FADE_TICKS).min(1.0);
        let brightness = opacity * compute_swarm_dimming(context.game);

        // One more column on each side covers the screen shake.
        let side_count = (-visible.x / WIDTH).ceil() as i32 + 1;
        for column in -side_count..=side_count {
            let level = 255.0 * brightness * if column == 0 { 1.0 } else { MARGIN_BRIGHTNESS };
            let tint = Color::rgb(level as u8, level as u8, level as u8);
            frame.with_transform(Transform::at([column as f32 * WIDTH, 0.0]), |frame| {
                let rows = [-2.0, -1.0, 0.0].map(|row| [0.0, top + row * TILE_SIZE[1]]);
                frame.sprites(*backdrop, rows.map(|at| Place::at(at).size(TILE_SIZE).tint(tint)));
                if column.abs() < side_count {
                    frame.animated_group(weather, Duration::from_secs_f64(seconds));
                }
            });
        }
        if self.setting_index == ENDING_INDEX {
            self.draw_home_planet(frame, context, opacity);
        }
    }

    fn draw_home_planet(&self, frame: &mut Frame<'_>, context: RenderContext<'_>, opacity: f32) {
        const DESCENT_TICKS: f32 = 240.0;
        const SIDE: f32 = 176.0;
        let is_descending = context.game.phase() == Phase::Ending;
        let fraction = if is_descending { context.get_phase_ticks() / DESCENT_TICKS } else { 1.0 };
        let y = 218.0 - SIDE * ART_SCALE * (1.0 - fraction).max(0.0).powi(3);
        let params = place_texels([CENTER_X, y], [SIDE; 2]).tint(Color::WHITE.faded(opacity));
        frame.sprite(self.home_planet, params);
    }
}

/// The backdrop fades to half as the last boss arrives, so that its bombs are all that stands out.
fn compute_swarm_dimming(game: &ArcadeMode) -> f32 {
    let queen = game.boss().filter(|(boss, _)| boss.kind == EnemyKind::Queen);
    queen.map_or(1.0, |(boss, _)| (1.0 - boss.age_ticks as f32 / 200.0).max(0.5))
}

/// The time from the last change of backdrop or to the next, if the current phase has one.
fn count_ticks_to_scene_change(game: &ArcadeMode, elapsed_ticks: f32) -> f32 {
    let ticks_left = game.phase().get_duration_ticks().unwrap_or(0) as f32 - elapsed_ticks;
    match game.phase() {
        Phase::SectorIntro => elapsed_ticks,
        Phase::SectorCleared => ticks_left.max(0.0),
        Phase::Ending if game.loop_index() + 1 == ArcadeMode::LOOP_COUNT => elapsed_ticks,
        Phase::Ending => elapsed_ticks.min(ticks_left.max(0.0)),
        _ => f32::INFINITY,
    }
}
