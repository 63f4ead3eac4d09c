//! Level loading and hot reloading.

use onedraw::rules::platformer::{
    BossKind, CellKind, Event, Kind, LEVELS_PER_WORLD, Medal, Platformer, builtin_levels,
};
use onedraw::rules::{Buttons, Game};

use crate::driver::GameDriver;
use crate::level_builder::{LevelBuilder, read_level};

#[test]
fn an_invalid_level_reports_the_cause_and_position() {
    let valid_level = || LevelBuilder::new("@..D ####");
    let start = |y| format!(r#"<object id="7" name="Fox" type="start" x="60" y="{y}"/>"#);
    let cases = [
        (LevelBuilder::new("...D ####"), "the level has no start"),
        (LevelBuilder::new("@... ####"), "the level has no door"),
        (
            valid_level().with_object(r#"<object id="3" type="bettle" x="80" y="40"/>"#),
            r#"object 3 of class "bettle" at x 80, y 40: unknown class; the classes are start, "#,
        ),
        (
            LevelBuilder::new("...D ####").with_object(&start(80)),
            r#"object 7 "Fox" of class "start" at x 60, y 80: the hero would start inside a wall"#,
        ),
        (
            LevelBuilder::new("...D ####").with_object(&start(400)),
            "y 400: the hero would start outside the map",
        ),
        (
            LevelBuilder::new(".^.D ####").with_object(&start(40)),
            "the hero would start in spikes or lava",
        ),
        (LevelBuilder::new("@.@D ####"), r#"start at 2,0 of "ground": a level has only one start"#),
        (LevelBuilder::new("@GGGGD ######"), "a level has at most 3 gems"),
        (valid_level().with_properties(&[("gold", "9")]), "medal times need"),
        (valid_level().with_properties(&[("darkness", "2")]), "a number from 0 to 1"),
        (valid_level().with_rectangle("frost-owl", [0, 0, 4, 1]), "must be 10 to 24 tiles wide"),
        (valid_level().with_rectangle("frost-owl", [0, -7, 10, 7]), "must lie on the ground"),
        (
            valid_level()
                .with_rectangle("flood", [0, 0, 1, 1])
                .with_rectangle("flood", [0, 0, 1, 1]),
            "only one flood",
        ),
        (valid_level().with_time_limit("soon"), r#""time" must be a number from 1 to 999"#),
        (
            valid_level().with_platform([0, 0], [40, 0], 0),
            r#""speed" must be a number from 1 to 400"#,
        ),
        (valid_level().with_platform([0, 0], [9000, 0], 80), "its line is longer than 200 tiles"),
        (
            valid_level().with_object(r#"<object type="key" x="1e12"/>"#),
            "tiles from the map's origin",
        ),
    ];
    for (builder, expected) in cases {
        let message = builder.build_level().unwrap_err().to_string();
        assert!(message.contains("level.tmx: ") && message.contains(expected), "{message}");
    }
    let small = valid_level().to_tmx().replacen(r#"tilewidth="40""#, r#"tilewidth="32""#, 1);
    assert!(read_level(&small).unwrap_err().to_string().contains("of 40x40 tiles"));
}

#[test]
fn a_start_slightly_inside_the_ground_snaps_to_the_surface() {
    let start = r#"<object type="Start" x="23.4" y="5.6" width="40" height="40"/>"#;
    assert_eq!(LevelBuilder::new("...D ####").with_object(start).build_game().get_feet(), [43, 40]);
}

#[test]
fn the_fingerprint_depends_on_gameplay_data_and_not_on_formatting() {
    let get_fingerprint = |tmx: &str| read_level(tmx).unwrap().fingerprint();
    let builder = || LevelBuilder::new("@.oD ####");
    let expected = get_fingerprint(&builder().to_tmx());
    assert_eq!(get_fingerprint(&builder().to_tmx().replace('\n', "\r\n")), expected);
    assert_eq!(
        get_fingerprint(&builder().with_object(r#"<object name="a note" x="5" y="5"/>"#).to_tmx()),
        expected
    );
    for other in [
        LevelBuilder::new("@o.D ####"),
        LevelBuilder::new("@.oD #=##"),
        builder().with_time_limit("9"),
    ] {
        assert_ne!(get_fingerprint(&other.to_tmx()), expected);
    }
}

#[test]
fn an_infinite_map_may_lie_left_of_and_above_its_origin() {
    let chunk = r#"<chunk x="-4" y="-2" width="4" height="2">5,0,0,7,1,1,1,1</chunk>"#;
    let tmx = LevelBuilder::new("@..D ####").to_tmx().replace("5,0,0,7,1,1,1,1", chunk);
    let level = read_level(&tmx.replace("<map ", r#"<map infinite="1" "#)).unwrap();
    assert_eq!(level.terrain().cell_kind([-1, -1]), CellKind::Solid);
    let mut game = Platformer::from_level(level);
    game.hold_until(Buttons::RIGHT, |game| game.score() > 0);
}

#[test]
fn a_reload_keeps_the_player_position_or_moves_it_out_of_new_solids() {
    let mut game = LevelBuilder::new("@......D ########").with_height(12).build_game();
    game.hold_until(Buttons::RIGHT, |game| game.get_feet()[0] > 160);
    game.hold_buttons(Buttons::NONE, 20);
    let [x, _] = game.get_feet();
    for (rows, expected_feet) in [
        ("@.o....D ########", [x, 440]),
        ("...###.. @..###.D ########", [x, 360]),
        ("@.D ###", [20, 440]),
    ] {
        game.replace_level(LevelBuilder::new(rows).with_height(12).build_level().unwrap());
        game.hold_buttons(Buttons::NONE, 5);
        assert_eq!(game.get_feet(), expected_feet);
    }
}

#[test]
fn a_reload_keeps_the_checkpoint_unless_it_was_moved() {
    for (edited, expected_x) in [("@DKP..... ######...", 140), ("@DPK..... ######...", 20)] {
        let mut game = LevelBuilder::new("@..P....D #########").build_game();
        game.hold_until(Buttons::RIGHT, |game| game.get_feet()[0] > 190);
        game.replace_level(LevelBuilder::new(edited).build_level().unwrap());
        game.hold_until(Buttons::RIGHT, |game| game.events().contains(&Event::Spawned));
        assert_eq!(game.get_feet()[0], expected_x);
    }
}

#[test]
fn a_reload_restarts_the_clear_time_unless_only_scenery_changed() {
    let mut game = LevelBuilder::new("@..D ####").build_game();
    game.hold_buttons(Buttons::NONE, 99);
    for (rows, expected_ticks) in [("@..D ####", 100), ("@.oD ####", 0)] {
        game.replace_level(LevelBuilder::new(rows).build_level().unwrap());
        assert_eq!(game.level_state().ticks(), expected_ticks);
    }
}

#[test]
fn a_secret_layer_has_no_collision() {
    let property = r#"<properties><property name="secret" type="bool" value="true"/></properties>"#;
    let layer = format!(
        r#"<layer width="4" height="2">{property}<data encoding="csv">0,1,1,0,0,0,0,0</data></layer>"#
    );
    let tmx = LevelBuilder::new("@..D ####").to_tmx().replace("</map>", &(layer + "</map>"));
    for (value, expected) in [("true", CellKind::Air), ("false", CellKind::Solid)] {
        let level = read_level(&tmx.replace("true", value)).unwrap();
        assert_eq!(level.terrain().cell_kind([1, 0]), expected);
    }
}

#[test]
fn a_medal_needs_a_clear_time_up_to_its_limit() {
    let builder = || LevelBuilder::new("@..D ####");
    let times = [("gold", "1"), ("silver", "1.5"), ("bronze", "3")];
    let level = builder().with_properties(&times).build_level().unwrap();
    assert_eq!(
        [60, 61, 90, 180, 181].map(|ticks| level.find_medal(ticks)),
        [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Silver), Some(Medal::Bronze), None]
    );
    assert_eq!(builder().build_level().unwrap().find_medal(0), None);
}

#[test]
fn a_scenery_reload_does_not_restore_collected_items() {
    let builder = || LevelBuilder::new("@.K....D ########");
    let mut game = builder().build_game();
    game.hold_until(Buttons::RIGHT, |game| game.level_state().is_unlocked());
    game.replace_level(builder().with_object(r#"<object name="a note"/>"#).build_level().unwrap());
    assert!(game.level_state().is_unlocked() && game.find_entity(Kind::Key).is_none());
}

#[test]
fn each_builtin_level_has_checkpoints_and_the_last_of_each_world_a_boss() {
    for (index, level) in builtin_levels().iter().enumerate() {
        assert!(level.spawns().iter().any(|spawn| spawn.kind == Kind::Checkpoint));
        let game = Platformer::from_level((**level).clone());
        let is_last = (index + 1) % LEVELS_PER_WORLD == 0;
        let expected = is_last.then(|| BossKind::ALL[index / LEVELS_PER_WORLD]);
        assert_eq!(game.level_state().boss().map(|boss| boss.kind()), expected);
    }
}
