//! Draws the sea, the islands and the path, with a marker for each level.

use std::array;
use std::f64::consts::TAU;
use std::time::Duration;

use fastrand::Rng;
use onedraw::engine::{Assets, Result};
use onedraw::math::Vec2;
use onedraw::rules::platformer::{LEVELS_PER_WORLD, Medal};
use onedraw::{
    AnimatedGroup, Color, Frame, Material, MeshVertex, Motion, Place, Rect, Spawn, Sprite,
    Transform,
};

use super::LevelEntry;
use super::layout::{ISLAND_SIZE, WORLD_COUNT, locate_node, locate_texel};
use crate::arcade::ui::{ART_SCALE, GOLD};
use crate::platformer::art::{Art, Marker, ParticleShape};
use crate::platformer::awards::GemRow;
use crate::platformer::outlined_text::OUTLINE_COLOR;
use crate::platformer::sprite_grid::SpriteGrid;

const DOT_SPACING: f32 = 17.0;
/// The volcano and the chimneys: each one's world index and texel.
const SMOKE_SOURCES: [(usize, [u16; 2]); 5] =
    [(0, [228, 38]), (2, [127, 62]), (2, [183, 95]), (2, [314, 34]), (2, [353, 24])];
const FLAG_SIZE: [f32; 2] = [24.0, 16.0];
const FLAG_COLUMN_COUNT: usize = 6;

pub struct Islands {
    sheet: SpriteGrid,
    sea: Sprite,
    waves: Material,
    smoke_and_snow: AnimatedGroup,
}

impl Islands {
    pub fn load(art: &Art, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            sheet: SpriteGrid::load(assets, "islands", [WORLD_COUNT, 1], ISLAND_SIZE)?,
            sea: assets.sprite("platformer/sea.png")?,
            waves: assets.material("platformer/sea.glsl")?,
            smoke_and_snow: build_smoke_and_snow(art, assets)?,
        })
    }

    /// `area` is the visible part of the map.
    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        art: &Art,
        entries: &[LevelEntry],
        area: Rect,
        now: Duration,
    ) {
        self.waves.set("phase", (1.5 * now.as_secs_f64() % TAU) as f32);
        let sea_rect = [area.x, area.y, area.width, area.height].map(|length| length / ART_SCALE);
        frame.with_transform(Transform::IDENTITY.scale([ART_SCALE; 2]), |frame| {
            frame.with_material(&self.waves, |frame| {
                frame.repeat(self.sea, sea_rect, [-sea_rect[0], 0.0], Color::WHITE)
            })
        });
        for world_index in 0..WORLD_COUNT {
            self.sheet
                .cell(world_index, 0)
                .draw(frame, Place::at(locate_texel(world_index, [0; 2])));
        }
        frame.animated_group(&self.smoke_and_snow, now);
        for (index, entry) in entries.iter().enumerate().skip(1) {
            draw_path(frame, art, [locate_node(index - 1), locate_node(index)], entry.is_unlocked);
        }
        for (index, entry) in entries.iter().enumerate() {
            draw_node(frame, art, index, entry, now);
        }
    }
}

fn build_smoke_and_snow(art: &Art, assets: &mut Assets) -> Result<AnimatedGroup> {
    let (mut builder, mut rng) = (AnimatedGroup::builder(assets.atlas_mut()), Rng::with_seed(3));
    let (puff, clear) = (art.particle_sprite(ParticleShape::Puff).into(), Color::WHITE.faded(0.0));
    let lifetime = Duration::from_secs(3);

    let smoke = Motion::looping(lifetime)
        .acceleration([5.0, 0.0])
        .scales([0.5, 1.6])
        .colors([Color::WHITE.faded(0.7), clear]);
    let sources = SMOKE_SOURCES.into_iter().flat_map(|source| [source; 10]);
    builder.add(
        &puff,
        smoke,
        sources.map(|(world_index, texel)| {
            Spawn::new(Place::centered(locate_texel(world_index, texel)).size([14.0; 2]))
                .velocity([8.0 * rng.f32() - 4.0, -18.0])
                .initial_age(lifetime.mul_f32(rng.f32()))
        }),
    )?;

    let snow = Motion::looping(lifetime).colors([clear, Color::WHITE, Color::WHITE, clear]);
    builder.add(
        &puff,
        snow,
        (0..220).map(|_| {
            Spawn::new(
                Place::centered(locate_texel(1, [rng.u16(20..400), rng.u16(..150)])).size([4.0; 2]),
            )
            .velocity([-12.0, 24.0 + 16.0 * rng.f32()])
            .initial_age(lifetime.mul_f32(rng.f32()))
        }),
    )?;
    Ok(builder.build())
}

fn draw_path(frame: &mut Frame<'_>, art: &Art, [from, to]: [Vec2<f32>; 2], is_unlocked: bool) {
    let gap_count = ((to - from).length() / DOT_SPACING).round();
    let tint = if is_unlocked { GOLD } else { Color::WHITE.faded(0.35) };
    for index in 1..gap_count as u32 {
        let position = (from + (to - from) * (index as f32 / gap_count)).map(f32::round);
        art.marker_sprite(Marker::PathDot).draw(frame, Place::centered(position).tint(tint));
    }
}

fn draw_node(
    frame: &mut Frame<'_>,
    art: &Art,
    level_index: usize,
    entry: &LevelEntry,
    now: Duration,
) {
    let Vec2 { x, y } = locate_node(level_index);
    let marker = match (entry.record.best_ticks, entry.is_unlocked) {
        (Some(_), _) => Marker::ClearedLevel,
        (None, true) => Marker::UnlockedLevel,
        (None, false) => Marker::LockedLevel,
    };
    art.marker_sprite(marker).draw(frame, Place::centered([x, y]));
    if entry.record.best_ticks.is_some() {
        let medal = entry.record.find_medal(&entry.level);
        draw_flag(
            frame,
            art,
            [x + 22.0, y - 34.0],
            medal,
            5.0 * now.as_secs_f64() + level_index as f64,
        );
        GemRow::new(&entry.level, entry.record.gem_mask, 0).draw_small(frame, art, [x, y + 22.0]);
    } else if (level_index + 1).is_multiple_of(LEVELS_PER_WORLD) {
        art.marker_sprite(Marker::Crown).draw(frame, Place::centered([x, y - 6.0]));
    }
}

/// Draws a pole whose top is at `[x, y]`, with a waving mesh in the color of `medal`.
fn draw_flag(frame: &mut Frame<'_>, art: &Art, [x, y]: [f32; 2], medal: Option<Medal>, phase: f64) {
    let color = Color::hex(match medal {
        Some(Medal::Gold) => 0xffd84a,
        Some(Medal::Silver) => 0xdfe4fb,
        Some(Medal::Bronze) => 0xcf7c3c,
        None => 0x2fd0b0,
    });
    let vertices: [_; 2 * (FLAG_COLUMN_COUNT + 1)] = array::from_fn(|index| {
        let [u, v] = [(index / 2) as f32 / FLAG_COLUMN_COUNT as f32, (index % 2) as f32];
        let wave = 3.0 * u * (phase - 5.0 * f64::from(u)).sin() as f32;
        MeshVertex::new([x + FLAG_SIZE[0] * u, y + FLAG_SIZE[1] * v + wave], [u, v]).color(color)
    });
    let indices: [_; 6 * FLAG_COLUMN_COUNT] =
        array::from_fn(|index| (index / 6 * 2 + [0, 1, 2, 2, 1, 3][index % 6]) as u8);
    frame.mesh(art.marker_sprite(Marker::Flag).sprite, &vertices, &indices);
    frame.fill([x - 2.0, y - 2.0, 3.0, 38.0], OUTLINE_COLOR);
}
