//! Wall slides and wall jumps.

use onedraw::rules::platformer::{Event, Platformer};
use onedraw::rules::{Buttons, Game};

use crate::driver::GameDriver;
use crate::level_builder::LevelBuilder;

const RIGHT: Buttons = Buttons::RIGHT;
const JUMP: Buttons = Buttons::FIRE;

/// A level 30 tiles high, each of whose rows is `row`. The player starts at the `@` of `bottom_row`.
fn build_shaft(row: &str, bottom_row: &str) -> Platformer {
    let rows = format!("{}{bottom_row} {}", format!("{row} ").repeat(28), "#".repeat(row.len()));
    LevelBuilder::new(&rows).build_game()
}

fn is_wall_jump(event: &Event) -> bool {
    matches!(event, Event::WallJumped(_))
}

/// The greatest height in tiles within ten seconds of holding `buttons` and tapping jump.
fn measure_climb(mut game: Platformer, buttons: Buttons) -> i32 {
    let ground_y = game.get_feet()[1];
    game.hold_buttons(RIGHT | JUMP, 20);
    let heights = (0..600).map(|tick| {
        game.tick(buttons | JUMP.when(tick % 4 > 1));
        (ground_y - game.get_feet()[1]) / 40
    });
    heights.max().unwrap()
}

#[test]
fn the_jump_button_alone_climbs_a_shaft_up_to_four_tiles_wide() {
    for width in 2..=4 {
        let air = ".".repeat(width - 1);
        let game = build_shaft(&format!("#{air}.#."), &format!("#{air}@#D"));
        assert!(measure_climb(game, Buttons::NONE) > 20, "{width}");
    }
}

#[test]
fn a_single_wall_cannot_be_climbed() {
    let game = build_shaft(".......#.", "......@#D");
    assert!((4..=5).contains(&measure_climb(game, RIGHT | Buttons::RUN)));
}

#[test]
fn ice_and_the_sides_of_the_map_have_no_grip() {
    for (row, bottom_row) in [("I..I.", "I.@ID"), ("...", "D.@")] {
        assert_eq!(measure_climb(build_shaft(row, bottom_row), RIGHT), 2, "{row}");
    }
}

#[test]
fn pushing_against_a_wall_slows_a_fall() {
    for (buttons, expected_speed) in [(RIGHT, 120), (Buttons::NONE, 690)] {
        let rows = format!(".@#D {}", "..## ".repeat(20));
        let mut game = LevelBuilder::new(&rows).build_game();
        game.hold_buttons(buttons, 30);
        let player = game.level_state().player();
        assert_eq!(
            (player.own_velocity().y, player.is_wall_sliding()),
            (expected_speed, buttons == RIGHT)
        );
    }
}

#[test]
fn a_press_just_before_landing_beside_a_wall_is_a_jump_from_the_ground() {
    let mut game = build_shaft("..#.", ".@#D");
    game.hold_buttons(RIGHT | JUMP, 25);
    let ground_y = 29 * 40;
    game.hold_until(RIGHT, |game| game.get_feet()[1] > ground_y - 8);
    let events = game.hold_buttons(RIGHT | JUMP, 10);
    assert!(events.contains(&Event::Jumped) && !events.iter().any(is_wall_jump), "{events:?}");
}
