//! Invariants under random input.

use onedraw::rules::platformer::{
    Event, HUD_HEIGHT, LEVEL_FILES, LevelSelection, Phase, Platformer, Terrain, builtin_levels,
};
use onedraw::rules::{Body, Buttons, Game, PIXEL, Vector};

use crate::level_builder::LevelBuilder;
use crate::replays::read_winning_replay;

fn compute_corners(body: Body) -> [Vector; 4] {
    let (low, high) = (|side: i32| -side / 2, |side: i32| side / 2 - 1);
    let Vector { x, y } = body.size;
    [[low(x), low(y)], [high(x), low(y)], [low(x), high(y)], [high(x), high(y)]]
        .map(|[x, y]| body.centre + Vector { x, y })
}

/// Simulates `ticks` ticks of random input, asserts the invariants, and returns the number of ticks
/// in which the player was alive.
fn check_random_input(mut game: Platformer, ticks: u32, rng: &mut fastrand::Rng) -> u32 {
    let (mut buttons, mut alive_ticks) = (Buttons::NONE, 0);
    for _ in 0..ticks {
        if rng.u8(..12) == 0 {
            let direction =
                [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT, Buttons::DOWN][rng.usize(..4)];
            buttons = direction | Buttons::FIRE.when(rng.bool()) | Buttons::RUN.when(rng.bool());
        }
        let before = game.level_state().player().body().centre;
        game.tick(buttons);
        if game.phase() != Phase::Playing || game.events().contains(&Event::Spawned) {
            continue;
        }
        alive_ticks += 1;
        let (level_state, player) = (game.level_state(), game.level_state().player().body());
        let cell_kinds = compute_corners(player)
            .map(|corner| level_state.terrain().cell_kind(Terrain::cell_at(corner)));
        let describe_state =
            || format!("{player:?} at tick {}, RNG state {}", level_state.ticks(), rng.get_seed());
        assert!(
            !cell_kinds.iter().any(|kind| kind.is_solid()),
            "inside a solid: {}",
            describe_state()
        );
        let (step, view_offset) =
            (player.centre - before, player.centre - level_state.view().centre);
        assert!(
            step.x.abs().max(step.y.abs()) < 30 * PIXEL,
            "step too large: {}",
            describe_state()
        );
        assert!(
            view_offset.x.abs() < 320 * PIXEL && view_offset.y < 300 * PIXEL,
            "out of view: {}",
            describe_state()
        );
        let head_y = view_offset.y - player.size.y / 2 + 240 * PIXEL;
        assert!(head_y >= HUD_HEIGHT * PIXEL, "behind the HUD: {}", describe_state());
    }
    alive_ticks
}

#[test]
fn the_player_never_overlaps_a_solid_in_the_builtin_levels() {
    let (mut rng, levels, mut alive_ticks) = (fastrand::Rng::with_seed(6), builtin_levels(), 0);
    for level in 0..LEVEL_FILES.len() {
        let mut game =
            Platformer::new(levels.clone(), LevelSelection::Single(level as u32)).unwrap();
        for (tick, buttons) in read_winning_replay(level).inputs().enumerate() {
            game.tick(buttons);
            if tick % 120 == 0 {
                alive_ticks += check_random_input(game.clone(), 600, &mut rng);
            }
        }
    }
    assert!(alive_ticks > 100_000, "{alive_ticks}");
}

#[test]
fn the_player_never_overlaps_a_solid_in_random_levels_with_platforms_through_walls() {
    let mut alive_ticks = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let symbols = "###I>:RBT1==%sSzU..................................".as_bytes();
        let mut cell = || char::from(symbols[rng.usize(..symbols.len())]);
        let mut rows: Vec<String> = (0..20).map(|_| (0..24).map(|_| cell()).collect()).collect();
        rows[0].replace_range(23.., "D");
        rows[10].replace_range(12..13, "@");
        rows[19] = "#".repeat(24);
        let builder = (0..12).fold(LevelBuilder::new(&rows.join(" ")), |builder, _| {
            let from = [rng.i32(0..960), rng.i32(0..800)];
            builder.with_platform(from, [rng.i32(-400..400), rng.i32(-400..400)], rng.i32(1..=400))
        });
        alive_ticks += check_random_input(builder.build_game(), 2500, &mut rng);
    }
    assert!(alive_ticks > 100_000, "{alive_ticks}");
}
