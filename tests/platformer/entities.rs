//! Enemies, items, hazards and lives.

use onedraw::rules::platformer::{Event, Kind, LevelSelection, Phase, Platformer};
use onedraw::rules::{Buttons, Game, Outcome, PIXEL};

use crate::driver::GameDriver;
use crate::level_builder::LevelBuilder;

const NONE: Buttons = Buttons::NONE;
const RIGHT: Buttons = Buttons::RIGHT;

pub fn build_corridor(row: &str) -> LevelBuilder {
    LevelBuilder::new(&format!("{row} {}", "#".repeat(row.len()))).with_height(12)
}

pub fn is_in_phase(phase: Phase) -> impl Fn(&Platformer) -> bool {
    move |game| game.phase() == phase
}

#[test]
fn the_door_is_locked_and_shows_a_prompt_until_the_key_is_collected() {
    let mut game = build_corridor("@..D...K").build_game();
    game.hold_until(RIGHT, |game| game.events().contains(&Event::LockedDoorTouched));
    assert_eq!(
        game.level_state().find_prompt_entity().map(|entity| entity.kind()),
        Some(Kind::Door)
    );
    game.hold_until(RIGHT, |game| game.level_state().is_unlocked());
    game.hold_until(Buttons::LEFT, |game| game.outcome().is_some());
    assert_eq!(game.outcome(), Some(Outcome::Won));
    assert_eq!(game.score(), 500 + 1000 + 2 * game.level_state().seconds_left());
}

#[test]
fn fruit_counts_to_99_and_then_gives_a_life() {
    let mut game = build_corridor(&format!("@{}+.D", "o".repeat(100))).build_game();
    game.hold_until(RIGHT, |game| game.fruit_count() == 99);
    assert_eq!(game.lives(), 5);
    game.hold_until(RIGHT, |game| game.fruit_count() != 99);
    assert_eq!((game.fruit_count(), game.lives()), (0, 6));
    game.hold_until(RIGHT, is_in_phase(Phase::Cleared));
    assert_eq!(game.lives(), 7);
}

#[test]
fn a_shield_absorbs_one_hit_except_from_lava() {
    for hazard in ['^', 'b', 'x', 'f', 'z', 'W', '*', '~'] {
        let builder = |shield| build_corridor(&format!("@{shield}...{hazard}.#D"));
        builder('.').build_game().hold_until(RIGHT, is_in_phase(Phase::Dying));
        let mut game = builder('U').build_game();
        game.hold_until(RIGHT, |game| game.level_state().player().has_shield());
        game.hold_until(RIGHT, |game| {
            !game.level_state().player().has_shield() || game.lives() < 5
        });
        assert_eq!(game.lives() < 5, hazard == '~');
    }
}

#[test]
fn the_result_of_a_stomp_depends_on_the_enemy_kind() {
    for (enemy, points, lives) in [
        ('b', 100, 5),
        ('f', 100, 5),
        ('z', 0, 5),
        ('v', 100, 5),
        ('x', 0, 4),
        ('W', 0, 4),
        ('*', 0, 4),
    ] {
        let mut game =
            LevelBuilder::new(&format!(".@.. .... |{enemy}|D ####")).with_height(12).build_game();
        let bounced =
            game.hold_buttons(NONE, 20).iter().any(|event| matches!(event, Event::Stomped { .. }));
        assert_eq!((game.score(), game.lives(), bounced), (points, lives, lives == 5), "{enemy}");
        assert_eq!(game.level_state().entities().len(), if points > 0 { 1 } else { 2 });
    }
}

#[test]
fn turn_markers_block_enemies_but_not_the_player() {
    for (symbol, kind) in [('b', Kind::Beetle), ('x', Kind::Burr), ('f', Kind::Frog)] {
        let mut game = build_corridor(&format!("@|.|..{symbol}.|.D")).build_game();
        game.hold_until(RIGHT, |game| game.get_feet()[0] > 80);
        let positions = (0..900).map(|_| {
            game.tick(NONE);
            game.find_entity(kind).unwrap().body().centre.x / PIXEL
        });
        let positions: Vec<_> = positions.collect();
        assert!((174..180).contains(positions.iter().min().unwrap()), "{symbol}");
        assert!(kind == Kind::Frog || positions.iter().max() == Some(&306));
    }
}

#[test]
fn a_crumbling_block_disappears_and_reappears() {
    let mut game = LevelBuilder::new("@... %... .... .... ...D ####").with_height(12).build_game();
    game.hold_buttons(NONE, 30);
    assert_eq!(game.get_feet()[1], 280);
    game.hold_until(NONE, |game| game.get_feet()[1] == 440);
    assert!(!game.find_entity(Kind::Crumble).unwrap().is_active());
    game.hold_until(NONE, |game| game.find_entity(Kind::Crumble).unwrap().is_active());
}

#[test]
fn an_ember_does_damage_only_in_flight() {
    let mut game = LevelBuilder::new("@....D ####=# ....e.").with_height(12).build_game();
    game.hold_buttons(NONE, 60);
    game.hold_until(RIGHT, |game| game.get_feet()[0] > 170);
    assert_eq!(game.lives(), 5);
    game.hold_until(NONE, is_in_phase(Phase::Dying));
    assert!(game.level_state().ticks() > 170);
}

#[test]
fn a_pit_costs_a_life_and_the_player_respawns_at_the_checkpoint() {
    let mut game = LevelBuilder::new("@o.P.....D #####...##").with_height(12).build_game();
    for lives in (1..5).rev() {
        game.hold_until(RIGHT, is_in_phase(Phase::Dying));
        game.hold_until(NONE, is_in_phase(Phase::Playing));
        assert_eq!((game.lives(), game.get_feet()), (lives, [140, 440]));
        assert_eq!((game.fruit_count(), game.find_entity(Kind::Fruit)), (1, None));
    }
    game.hold_until(RIGHT, |game| game.outcome().is_some());
    assert_eq!(game.outcome(), Some(Outcome::Lost));
}

#[test]
fn the_time_limit_expires_and_a_clock_extends_it_in_every_life() {
    let mut game = build_corridor("@C#D").with_time_limit("4").build_game();
    for life in 1..3 {
        game.hold_until(RIGHT, is_in_phase(Phase::Dying));
        assert_eq!(game.level_state().ticks(), life * (4 + 15) * 60);
        game.hold_until(NONE, is_in_phase(Phase::Playing));
    }
}

#[test]
fn gems_are_identified_by_index_and_kept_across_lives() {
    let mut game = build_corridor("G.@.G^G.D").build_game();
    game.hold_until(RIGHT, is_in_phase(Phase::Dying));
    game.hold_until(NONE, is_in_phase(Phase::Playing));
    assert_eq!((game.level_state().gem_mask(), game.score()), (0b010, 1000));
    game.hold_buttons(Buttons::LEFT, 60);
    assert_eq!((game.level_state().gem_mask(), game.score()), (0b011, 2000));
}

#[test]
fn a_relaxed_run_has_no_life_limit_and_no_time_limit() {
    let level = build_corridor("@.~D").with_time_limit("1").build_level().unwrap();
    let selection = LevelSelection::from(u32::from(LevelSelection::Relaxed(0)));
    assert!(!selection.is_ranked());
    let mut game = Platformer::new([level.into()].into(), selection).unwrap();
    assert_eq!(game.hold_buttons(NONE, 200), []);
    let events = game.hold_buttons(RIGHT, 2000);
    assert!(events.iter().filter(|&&event| event == Event::Died).count() > 10);
    assert_eq!(game.outcome(), None);
}
