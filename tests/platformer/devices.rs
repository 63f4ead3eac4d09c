//! Ice, conveyors, updrafts, lanterns, switches, floods and the enemies that go with them.

use onedraw::rules::platformer::{Event, Kind, Phase, Platformer};
use onedraw::rules::{Buttons, Game, PIXEL};

use crate::driver::GameDriver;
use crate::entities::{build_corridor, is_in_phase};
use crate::level_builder::LevelBuilder;

const NONE: Buttons = Buttons::NONE;
const LEFT: Buttons = Buttons::LEFT;
const RIGHT: Buttons = Buttons::RIGHT;

fn build_game(rows: &str) -> Platformer {
    LevelBuilder::new(rows).with_height(12).build_game()
}

fn is_active(game: &Platformer, kind: Kind) -> bool {
    game.find_entity(kind).unwrap().is_active()
}

#[test]
fn the_player_slides_further_on_ice() {
    let [on_ground, on_ice] = ["#", "I"].map(|floor| {
        let mut game = build_game(&format!("@........D {}", floor.repeat(10)));
        game.hold_buttons(RIGHT, 30);
        let [x, _] = game.get_feet();
        game.hold_buttons(NONE, 60);
        game.get_feet()[0] - x
    });
    assert!(on_ground < 15 && on_ice > 60, "{on_ground} {on_ice}");
}

#[test]
fn a_conveyor_carries_the_player_who_can_still_walk_back_from_a_wall() {
    let mut game = build_game("@....#D >>>>>##");
    game.hold_until(NONE, |game| game.get_feet()[0] == 189);
    game.hold_until(LEFT, |game| game.get_feet()[0] < 20);
}

#[test]
fn an_updraft_lifts_the_player_to_its_top_unless_down_is_held() {
    let mut game = build_game(&format!("{} @:D ###", ".:. ".repeat(6)));
    game.hold_buttons(RIGHT, 14);
    game.hold_buttons(NONE, 200);
    assert!((130..220).contains(&game.get_feet()[1]), "{:?}", game.get_feet());
    game.hold_until(Buttons::DOWN, |game| game.get_feet()[1] == 440);
}

#[test]
fn a_lit_lantern_dispels_a_wisp_and_stays_lit_in_the_next_life() {
    let level = || build_corridor("L.@.....W~D").build_game();
    level().hold_until(NONE, is_in_phase(Phase::Dying));

    let mut game = level();
    game.hold_until(LEFT, |game| is_active(game, Kind::Lantern));
    game.hold_buttons(RIGHT, 20);
    game.hold_until(NONE, |game| game.find_entity(Kind::Wisp).is_none());
    game.hold_until(RIGHT, |game| game.events().contains(&Event::Spawned));
    assert!(is_active(&game, Kind::Lantern) && game.find_entity(Kind::Wisp).is_none());
}

#[test]
fn a_bat_or_an_icicle_hits_a_player_who_stands_below_unless_rock_is_between() {
    for enemy in ['v', 'V'] {
        for (ceiling, expected_lives) in [("...", 4), ("###", 5)] {
            let mut game = build_game(&format!(".{enemy}. {ceiling} ... .@D ###"));
            game.hold_buttons(NONE, 90);
            assert_eq!(game.lives(), expected_lives, "{enemy} {ceiling}");
        }
    }
}

#[test]
fn an_icicle_shatters_and_regrows() {
    let mut game = build_game("..V. .... @..D ####");
    game.hold_until(NONE, |game| !is_active(game, Kind::Icicle));
    game.hold_until(NONE, |game| is_active(game, Kind::Icicle));
    assert_eq!(game.find_entity(Kind::Icicle).unwrap().body().centre.y, 340 * PIXEL);
}

#[test]
fn a_cannonball_hurts_but_stops_at_a_wall() {
    for (row, expected_lives) in [("@....{D", 4), ("@.#..{D", 5)] {
        let mut game = build_corridor(row).build_game();
        game.hold_buttons(NONE, 150);
        assert_eq!(game.lives(), expected_lives);
    }
}

#[test]
fn a_stomp_removes_a_cannonball_until_the_next_shot() {
    let mut game = build_game(".@.. .... ..{D ####");
    let events = game.hold_buttons(NONE, 20);
    assert!(events.iter().any(|event| matches!(event, Event::Stomped { points: 0, .. })));
    assert!(!is_active(&game, Kind::Cannon));
    game.hold_until(NONE, |game| is_active(game, Kind::Cannon));
    assert_eq!((game.level_state().ticks(), game.lives()), (180, 5));
}

#[test]
fn a_blinker_supports_the_player_for_part_of_its_period() {
    let mut game = build_game("@.. 1.. ..D ###");
    game.hold_until(NONE, |game| !game.level_state().player().is_grounded());
    assert_eq!(game.level_state().ticks(), 110);
}

#[test]
fn a_switch_exchanges_the_blocks_once_per_contact() {
    let mut game = build_corridor("T.@R.B.D").build_game();
    game.hold_buttons(RIGHT, 60);
    assert_eq!(game.get_feet()[0], 109);
    game.hold_buttons(LEFT, 200);
    assert!(!is_active(&game, Kind::RedBlock) && is_active(&game, Kind::BlueBlock));
    game.hold_buttons(RIGHT, 120);
    assert_eq!(game.get_feet()[0], 189);
}

#[test]
fn a_new_life_restores_the_switch_state_of_its_checkpoint() {
    for (row, expected) in [("@.T.P.~D", true), ("@.P.T.~D", false)] {
        let mut game = build_corridor(row).build_game();
        game.hold_until(RIGHT, |game| game.events().contains(&Event::Spawned));
        assert_eq!(game.level_state().is_switched(), expected);
    }
}

#[test]
fn a_flood_rises_to_its_top_and_recedes_for_a_new_life() {
    let build =
        |top_row| build_corridor("@#D").with_rectangle("flood", [0, top_row, 3, 12 - top_row]);
    let mut game = build(11).build_game();
    game.hold_buttons(NONE, 300);
    assert_eq!((game.level_state().flood_y(), game.lives()), (Some(440 * PIXEL), 5));

    let mut game = build(0).build_game();
    game.hold_until(NONE, |game| game.events().contains(&Event::Spawned));
    assert_eq!(game.level_state().flood_y(), Some(480 * PIXEL));
    game.tick(NONE);
    assert_eq!(game.phase(), Phase::Playing);
}
