//! Boss fights.

use onedraw::rules::platformer::{Boss, BossKind, Event, Phase, Platformer};
use onedraw::rules::{Buttons, Game};

use crate::driver::GameDriver;
use crate::level_builder::LevelBuilder;
use crate::solver::{Progress, Route, Solver, Step, find_winning_input};

fn build_arena(kind: BossKind) -> Platformer {
    let rows = format!("{}#..@...D.......# {}", "#..............# ".repeat(10), "#".repeat(16));
    LevelBuilder::new(&rows).with_rectangle(kind.class(), [1, 3, 14, 8]).build_game()
}

fn get_boss(game: &Platformer) -> &Boss {
    game.level_state().boss().unwrap()
}

fn is_hit(game: &Platformer) -> bool {
    game.events().iter().any(|event| matches!(event, Event::BossHit(_)))
}

#[test]
fn each_boss_defeats_a_player_who_stands_still() {
    for kind in BossKind::ALL {
        let mut game = build_arena(kind);
        game.hold_until(Buttons::NONE, |game| game.phase() == Phase::Dying);
    }
}

#[test]
fn the_door_opens_with_the_last_hit_and_damage_survives_a_lost_life() {
    let mut game = build_arena(BossKind::Beetle);
    let route = Route::new(game.level_state().level(), []);
    for buttons in find_winning_input(&game, &route).unwrap() {
        game.tick(buttons);
        let health = get_boss(&game).health();
        assert_eq!(game.level_state().is_unlocked(), health[0] == 0);
        if is_hit(&game) && health[0] > 0 {
            let mut idle_game = game.clone();
            idle_game.hold_until(Buttons::NONE, |game| game.events().contains(&Event::Spawned));
            assert_eq!(get_boss(&idle_game).health(), health);
            assert!(get_boss(&idle_game).projectiles().is_empty());
        }
    }
    assert_eq!(game.phase(), Phase::Cleared);
}

#[test]
fn the_toad_cannot_be_defeated_without_a_wall_jump() {
    let game = build_arena(BossKind::Toad);
    let route = Route::new(game.level_state().level(), []);
    for has_all_moves in [true, false] {
        let solver = Solver { has_all_moves, max_expansions: 500, ..Solver::new(&route) };
        let root = Step::new(game.clone(), Progress::default(), Buttons::NONE);
        assert_eq!(solver.find_steps(root).is_ok(), has_all_moves);
    }
}
