//! The lights and shadows of a dark level.

use std::ops::Range;

use onedraw::rules::platformer::{Entity, Kind, LevelState, TILE_PIXELS, Terrain};
use onedraw::{Color, Frame, Light, Lighting, Occluders, Result};

use super::render_context::RenderContext;
use super::scenery::Scenery;

/// The ambient light at a darkness of 1.
const DARKEST_AMBIENT: [f32; 3] = [16.0, 20.0, 48.0];
const PLAYER_LIGHT_RADIUS: f32 = 190.0;
/// A light's falloff makes it look smaller than its radius.
const LANTERN_LIGHT_RADIUS: f32 = 1.4 * Entity::LANTERN_RADIUS_PIXELS as f32;
const FLAME: Color = Color::hex(0xffc078);

#[derive(Default)]
pub struct LevelLighting {
    /// With the level's fingerprint and the switch state that they were computed for.
    occluders: Option<((u64, bool), Occluders)>,
    /// Reused in each frame.
    lights: Vec<Light>,
}

impl LevelLighting {
    /// Recomputes the occluders if the terrain of a dark level has changed.
    pub fn update(&mut self, level_state: &LevelState) -> Result<()> {
        let level = level_state.level();
        let key = (level.fingerprint(), level_state.is_switched());
        if level.darkness() == 0.0 {
            self.occluders = None;
        } else if self.occluders.as_ref().is_none_or(|(current_key, _)| *current_key != key) {
            self.occluders = Some((key, Occluders::new(trace_outlines(level_state.terrain()))?));
        }
        Ok(())
    }

    /// Calls `draw`, under the level's lights if it is dark. `world` must have map coordinates.
    pub fn apply(
        &mut self,
        world: &mut Frame<'_>,
        (level_state, scenery): (&LevelState, &Scenery),
        render_cx: &RenderContext,
        draw: impl FnOnce(&mut Frame<'_>),
    ) {
        let Some((_, occluders)) = &self.occluders else { return draw(world) };
        let [center_x, _] = render_cx.to_map(render_cx.view_center);
        let half_width = render_cx.visible.width / 2.0;
        let player = render_cx.to_map(render_cx.center_of(level_state.player().body()));
        self.lights.clear();
        self.lights
            .push(Light::point(player, PLAYER_LIGHT_RADIUS, Color::hex(0xffe8d0)).intensity(1.15));
        self.lights
            .extend(level_state.entities().iter().filter_map(|it| create_light(it, render_cx)));
        self.lights
            .extend(scenery.find_tile_lights([center_x - half_width, center_x + half_width]));

        let darkness = level_state.level().darkness();
        let [r, g, b] = DARKEST_AMBIENT.map(|channel| (255.0 + (channel - 255.0) * darkness) as u8);
        world.with_lighting(
            Lighting::new(Color::rgb(r, g, b), &self.lights).occluders(occluders),
            draw,
        );
    }
}

fn create_light(entity: &Entity, render_cx: &RenderContext) -> Option<Light> {
    let [x, y] = render_cx.to_map(render_cx.center_of(entity.body()));
    let glow = |radius, rgb| Light::point([x, y], radius, Color::hex(rgb)).casts_shadows(false);
    match entity.kind() {
        Kind::Lantern if entity.is_active() => {
            let flicker = if render_cx.reduces_flashing { 0.0 } else { 0.06 };
            let intensity = 1.3 + flicker * render_cx.oscillate(9.0, entity.id().into());
            Some(Light::point([x, y - 8.0], LANTERN_LIGHT_RADIUS, FLAME).intensity(intensity))
        }
        Kind::Lantern | Kind::Checkpoint | Kind::Sign | Kind::Platform => {
            Some(glow(100.0, 0x807060))
        }
        Kind::Door | Kind::Key => Some(glow(120.0, 0xffd870)),
        Kind::Gem => Some(glow(70.0, 0x60ffd0)),
        Kind::Wisp => Some(glow(80.0, 0x80b0ff)),
        Kind::Ember if entity.is_active() => Some(glow(110.0, 0xff9040)),
        _ => None,
    }
}

/// The boundaries between solid and other cells in map coordinates, with collinear ones merged.
fn trace_outlines(terrain: &Terrain) -> Vec<[[f32; 2]; 2]> {
    let [columns, rows] = terrain.bounds();
    let is_solid = |column, row| terrain.cell_kind([column, row]).is_solid();
    let to_point = |column: i32, row: i32| [column, row].map(|index| (index * TILE_PIXELS) as f32);
    let mut segments = Vec::new();
    for row in rows.start + 1..rows.end {
        let runs =
            find_runs(columns.clone(), |column| is_solid(column, row - 1) != is_solid(column, row));
        segments.extend(runs.map(|run| [to_point(run.start, row), to_point(run.end, row)]));
    }
    for column in columns.start + 1..columns.end {
        let runs =
            find_runs(rows.clone(), |row| is_solid(column - 1, row) != is_solid(column, row));
        segments.extend(runs.map(|run| [to_point(column, run.start), to_point(column, run.end)]));
    }
    segments
}

/// The maximal subranges of `indices` in which `predicate` holds.
fn find_runs(
    mut indices: Range<i32>,
    predicate: impl Fn(i32) -> bool,
) -> impl Iterator<Item = Range<i32>> {
    std::iter::from_fn(move || {
        let start = indices.find(|&index| predicate(index))?;
        Some(start..indices.find(|&index| !predicate(index)).unwrap_or(indices.end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_maximal_and_end_with_the_range() {
        let runs = find_runs(-2..7, |index| matches!(index, -2 | 0..=2 | 5..));
        assert_eq!(runs.collect::<Vec<_>>(), [-2..-1, 0..3, 5..7]);
    }
}
