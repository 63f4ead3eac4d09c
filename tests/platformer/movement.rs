//! Player and camera movement.

use onedraw::rules::platformer::{Event, HUD_HEIGHT, Kind, Platformer};
use onedraw::rules::{Buttons, Game, PIXEL};

use crate::driver::GameDriver;
use crate::level_builder::LevelBuilder;

const NONE: Buttons = Buttons::NONE;
const RIGHT: Buttons = Buttons::RIGHT;
const JUMP: Buttons = Buttons::FIRE;

fn is_grounded(game: &Platformer) -> bool {
    game.level_state().player().is_grounded()
}

/// The maximum height in pixels within one second, with jump held for the first `ticks` ticks.
fn measure_jump_height(mut game: Platformer, ticks: u32) -> i32 {
    let ground_y = game.get_feet()[1];
    let heights = (0..60).map(|tick| {
        game.tick(JUMP.when(tick < ticks));
        ground_y - game.get_feet()[1]
    });
    heights.max().unwrap()
}

#[test]
fn walking_accelerates_and_does_not_catch_on_cell_seams() {
    let mut game =
        LevelBuilder::new("################ @..............D ###==##==###=###").build_game();
    let mut steps = (0..150).map(|_| {
        game.tick(RIGHT);
        game.level_state().player().body().velocity
    });
    assert!(steps.next().unwrap().x < PIXEL);
    assert!(steps.skip(10).all(|step| (step.x / PIXEL, step.y) == (3, 0)));
}

#[test]
fn jump_height_is_variable_and_clears_two_tiles_but_not_three() {
    let builder = LevelBuilder::new("@..D ####").with_height(12);
    let [tap, half, full] =
        [1, 8, 60].map(|ticks| measure_jump_height(builder.build_game(), ticks));
    assert!(tap < 60 && tap + 15 < half && half + 15 < full, "{tap} {half} {full}");
    for (wall, is_cleared) in [(2, true), (3, false)] {
        let mut game = LevelBuilder::new(&format!("{} @##D ####", ".##. ".repeat(wall - 1)))
            .with_height(12)
            .build_game();
        game.hold_buttons(JUMP | RIGHT, 35);
        assert_eq!(game.get_feet()[0] > 40, is_cleared);
    }
}

#[test]
fn up_jumps_like_the_jump_button_and_does_not_mask_it() {
    let builder = LevelBuilder::new("@..D ####").with_height(12);
    let [mut with_up, mut with_jump] = [(); 2].map(|()| builder.build_game());
    with_up.hold_buttons(Buttons::UP, 20);
    with_jump.hold_buttons(JUMP, 20);
    assert!(with_up.get_feet() == with_jump.get_feet() && !is_grounded(&with_up));
    with_up.hold_until(Buttons::UP, is_grounded);
    assert!(with_up.hold_buttons(Buttons::UP | JUMP, 1).contains(&Event::Jumped));
}

#[test]
fn a_walking_jump_crosses_three_tiles_and_a_running_jump_five() {
    for (modifier, max_gap) in [(NONE, 3), (Buttons::RUN, 5)] {
        for gap in [max_gap, max_gap + 1] {
            // Ice has no grip, so that the far wall does not slow the fall.
            let rows = format!("@....{0}..D #####{0}III", ".".repeat(gap));
            let mut game = LevelBuilder::new(&rows).with_height(12).build_game();
            game.hold_until(RIGHT | modifier, |game| game.get_feet()[0] > 197);
            game.hold_buttons(RIGHT | modifier | JUMP, 90);
            assert_eq!(game.lives() == 5, gap == max_gap, "{modifier:?}, {gap}");
        }
    }
}

#[test]
fn the_camera_scrolls_above_the_level_to_keep_the_player_below_the_hud() {
    let mut game = LevelBuilder::new(&format!(".... @..D {}", "#### ".repeat(10))).build_game();
    game.hold_buttons(JUMP, 20);
    let view_top = game.level_state().view().centre.y / PIXEL - 240;
    assert!(view_top < 0 && game.get_feet()[1] - 34 - view_top >= HUD_HEIGHT - 1);
}

#[test]
fn coyote_time_and_jump_buffering_accept_a_press() {
    let builder = LevelBuilder::new("@..... ##.... ##.... ##.... ##...D ######").with_height(12);
    for (delay, is_accepted) in [(4, true), (9, false)] {
        let mut game = builder.build_game();
        game.hold_until(RIGHT, |game| !is_grounded(game));
        let mut falling_game = game.clone();
        game.hold_buttons(NONE, delay);
        assert_eq!(game.hold_buttons(JUMP, 1).contains(&Event::Jumped), is_accepted);

        let mut probe = falling_game.clone();
        probe.hold_until(NONE, is_grounded);
        falling_game.hold_buttons(
            NONE,
            probe.level_state().ticks() - falling_game.level_state().ticks() - delay,
        );
        assert_eq!(falling_game.hold_buttons(JUMP, 20).contains(&Event::Jumped), is_accepted);
    }
}

#[test]
fn a_one_way_cell_blocks_only_a_fall_and_a_solid_blocks_a_jump() {
    let mut game = LevelBuilder::new("==.. @..D ####").with_height(12).build_game();
    game.hold_buttons(JUMP, 60);
    assert_eq!(game.get_feet()[1], 360);
    game.hold_buttons(NONE, 1);
    game.hold_buttons(Buttons::DOWN | JUMP, 40);
    assert_eq!(game.get_feet()[1], 440);

    let mut game = LevelBuilder::new("##.. @..D ####").with_height(12).build_game();
    assert!(game.hold_buttons(JUMP, 60).contains(&Event::CeilingHit));
    assert_eq!(game.get_feet()[1], 440);
}

#[test]
fn the_two_springs_reach_five_and_eight_tiles() {
    for (spring, tiles) in [('s', 5), ('S', 8)] {
        let mut game =
            LevelBuilder::new(&format!("@{spring}..D #####")).with_height(12).build_game();
        game.hold_until(RIGHT, |game| !is_grounded(game));
        assert_eq!(measure_jump_height(game, 0) / 40, tiles);
    }
}

#[test]
fn a_platform_carries_the_player_in_any_direction_and_the_camera_follows() {
    let rows = format!("{0}@{1} {1}{0}D {1}{0}#", ".".repeat(10), ".".repeat(40));
    for direction in [[900, 0], [0, -900], [700, -700]] {
        let mut game = LevelBuilder::new(&rows)
            .with_height(40)
            .with_platform([420, 1520], direction, 400)
            .build_game();
        let mut max_distance = 0;
        for _ in 0..600 {
            game.tick(NONE);
            let [player, view] = [game.level_state().player().body(), game.level_state().view()];
            let platform = game.find_entity(Kind::Platform).unwrap().body();
            assert!(is_grounded(&game) && player.centre.x == platform.centre.x);
            assert!(player.centre.x == view.centre.x);
            assert!((player.centre.y - view.centre.y).abs() < 200 * PIXEL);
            max_distance =
                max_distance.max(game.get_feet()[0] - 420).max(1520 - game.get_feet()[1]);
        }
        assert!(max_distance >= 700);
    }
}

#[test]
fn an_unsteered_jump_lands_on_the_same_moving_platform() {
    let rows = format!(".@{0} {0}.D {0}.#", ".".repeat(30));
    let mut game = LevelBuilder::new(&rows)
        .with_height(12)
        .with_platform([60, 400], [900, 0], 150)
        .build_game();
    game.hold_buttons(NONE, 80);
    assert!(game.hold_buttons(JUMP, 70).iter().any(|event| matches!(event, Event::Landed(_))));
    assert!(is_grounded(&game) && game.get_feet()[1] == 400);
}

#[test]
fn a_rising_player_caught_by_a_platform_lands_at_zero_speed() {
    let mut game = LevelBuilder::new("@..D ####")
        .with_height(12)
        .with_platform([20, 470], [0, -300], 400)
        .build_game();
    game.hold_buttons(NONE, 50);
    assert_eq!(game.hold_buttons(JUMP, 60), [Event::Jumped, Event::Landed(0)]);
}

#[test]
fn the_camera_follows_from_mid_screen_and_stops_at_both_ends() {
    let rows = format!("D{0} .@{1} #{0}", "#".repeat(39), ".".repeat(38));
    let mut game = LevelBuilder::new(&rows).with_height(12).build_game();
    for direction in [RIGHT, Buttons::LEFT] {
        for _ in 0..600 {
            game.tick(direction);
            let [player, view] =
                [game.level_state().player().body().centre, game.level_state().view().centre];
            assert_eq!([view.x, view.y], [player.x.clamp(320 * PIXEL, 1280 * PIXEL), 240 * PIXEL]);
        }
        assert_eq!(game.get_feet()[0], if direction == RIGHT { 1589 } else { 11 });
    }
}

#[test]
fn jumps_on_level_ground_do_not_move_the_camera() {
    let rows = format!("@..D {}", "#### ".repeat(15));
    let mut game = LevelBuilder::new(&rows).with_height(30).build_game();
    for tick in 0..300 {
        game.tick(JUMP.when(tick % 60 < 50));
        assert_eq!(game.level_state().view().velocity.y, 0);
    }
}
