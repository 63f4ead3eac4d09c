//! Copies of a stored run get no row, and independent runs do.

use std::{fs, iter, thread};

use onedraw::rules::invaders::{self, Invaders, arcade_mode, choose_autopilot_buttons};
use onedraw::rules::platformer::{self, Platformer, builtin_levels};
use onedraw::rules::{Buttons, GAMES, Game, GameDescriptor, Replay};

use crate::fixture::{NO_RATE_LIMIT, ServerFixture};
use crate::runs::{GAME, create_game, generate_random_input, record_finished_run, record_run};

fn find_game(name: &str) -> GameDescriptor {
    GameDescriptor::find_by_name(name).unwrap()
}

fn read_replay(path: &str) -> Replay {
    let path = format!("{}/tests/{path}.replay", env!("CARGO_MANIFEST_DIR"));
    Replay::from_bytes(&fs::read(path).unwrap()).unwrap()
}

/// Records `inputs` from the initial state of `original`, then random input until the run ends.
fn rerecord(original: &Replay, inputs: Vec<Buttons>, seed: u64) -> Replay {
    let game = (original.find_game().unwrap().create_game)(original.config()).unwrap();
    record_run((game, original.config()), inputs.into_iter().chain(generate_random_input(seed)))
}

/// The input of `original` with one to three idle ticks inserted at random indices.
fn insert_idle_ticks(original: &Replay, rng: &mut fastrand::Rng) -> Vec<Buttons> {
    let mut inputs: Vec<_> = original.inputs().collect();
    for _ in 0..rng.usize(1..=3) {
        inputs.insert(rng.usize(..inputs.len()), Buttons::NONE);
    }
    inputs
}

/// Asserts that `server`, which has stored `original`, adds no row for copies with idle ticks.
pub fn assert_rejects_idle_tick_copies(server: &ServerFixture, original: &Replay, copy_count: u64) {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..copy_count {
        let mut inputs = insert_idle_ticks(original, &mut rng);
        for buttons in &mut inputs {
            let opposites = (Buttons::LEFT | Buttons::RIGHT).when(buttons.horizontal_axis() == 0);
            *buttons = *buttons | Buttons::UP.when(rng.bool()) | opposites.when(rng.bool());
        }
        assert_is_rejected_as_copy(server, &rerecord(original, inputs, seed));
    }
}

#[track_caller]
fn assert_is_rejected_as_copy(server: &ServerFixture, copy: &Replay) {
    let response = server.submit("Eve", &copy.to_bytes());
    if response.status == 200 {
        let (row, result) = (response.parse_json(), copy.claimed_result());
        assert!(row["new"] == false && row["name"] != "Eve", "{row}");
        assert!(row["score"] == result.score && row["ticks"] == result.ticks, "{row}");
    } else {
        response.assert_error(422, "copy of the run at rank");
    }
}

fn start_with_run(original: &Replay) -> ServerFixture {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    assert_eq!(server.submit("Ada", &original.to_bytes()).status, 201);
    server
}

#[test]
fn a_copy_with_the_same_result_gets_the_original_row() {
    let server = ServerFixture::start("");
    for &game in GAMES {
        let original = record_finished_run(game, 1);
        let mut first = server.submit("Ada", &original.to_bytes()).parse_json();
        first["new"] = false.into();

        // Opposite directions cancel, and a press in the last tick rarely affects the result.
        let mut copies = vec![original.clone()];
        for press in [Buttons::UP, Buttons::DOWN, Buttons::LEFT | Buttons::RIGHT] {
            let last = original.claimed_result().ticks - 1;
            let buttons = (0..)
                .zip(generate_random_input(1))
                .map(|(tick, held)| held | press.when(tick == last));
            copies.push(record_run(create_game(game, 1), buttons));
        }
        // A game without randomness has the same result under any seed.
        copies.push(record_run(create_game(game, 2), generate_random_input(1)));
        copies.retain(|copy| copy.claimed_result() == original.claimed_result());
        assert!(copies.iter().any(|copy| *copy != original), "{}", game.name);

        for copy in copies {
            let response = server.submit("Eve", &copy.to_bytes());
            assert_eq!((response.status, &response.parse_json()), (200, &first));
        }
        let padded = [original.to_bytes(), vec![0]].concat();
        server.submit("Eve", &padded).assert_error(400, "non-canonical encoding");
        assert_eq!(server.get_table(game.name)["total"], 1);
    }
}

#[test]
fn recorded_copies_with_one_idle_tick_get_no_row() {
    let server = start_with_run(&read_replay("server/copies/original"));
    for name in ["idle-tick-06", "idle-tick-08", "idle-tick-13"] {
        assert_is_rejected_as_copy(&server, &read_replay(&format!("server/copies/{name}")));
    }
    assert_eq!(server.get_table(invaders::NAME)["total"], 1);
}

#[test]
fn copies_with_idle_ticks_unused_buttons_and_appended_input_get_no_row() {
    let random_runs = GAMES.iter().map(|&game| record_finished_run(game, 1));
    let recordings = [
        "replays/invaders",
        "replays/invaders-arcade",
        "replays/platformer-1",
        "replays/platformer-4",
    ];
    for original in random_runs.chain(recordings.map(read_replay)) {
        assert_rejects_idle_tick_copies(&start_with_run(&original), &original, 8);
    }
}

#[test]
fn a_copy_with_a_different_ending_gets_no_row() {
    for original in ["replays/invaders", "replays/platformer-3"].map(read_replay) {
        let server = start_with_run(&original);
        let kept_ticks = original.claimed_result().ticks as usize * 3 / 4;
        let inputs = original.inputs().take(kept_ticks).collect();
        assert_is_rejected_as_copy(&server, &rerecord(&original, inputs, 1));
    }
}

#[test]
fn fire_presses_during_reload_do_not_disguise_a_copy() {
    let original = read_replay("replays/invaders");
    let server = start_with_run(&original);
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..4 {
        let mut game = Invaders::new(original.config().seed);
        let mut inputs = insert_idle_ticks(&original, &mut rng);
        for buttons in &mut inputs {
            let mut alternative = game.clone();
            alternative.tick(*buttons | Buttons::FIRE);
            game.tick(*buttons);
            *buttons = *buttons | Buttons::FIRE.when(alternative == game && rng.bool());
        }
        assert_is_rejected_as_copy(&server, &rerecord(&original, inputs, seed));
    }
}

#[test]
fn jump_presses_without_effect_do_not_disguise_a_copy() {
    let original = read_replay("replays/platformer-2");
    let server = start_with_run(&original);
    let mut game = Platformer::new(builtin_levels(), original.config().level.into()).unwrap();
    let mut inputs: Vec<_> = iter::once(Buttons::NONE).chain(original.inputs()).collect();
    let mut changed_count = 0;
    for index in 0..inputs.len() {
        let simulate_ahead = |first: Buttons| {
            let mut game = game.clone();
            let following = inputs[index + 1..].iter().copied().take(12);
            iter::once(first).chain(following).for_each(|buttons| game.tick(buttons));
            *game.level_state().player()
        };
        let pressed = inputs[index] | Buttons::FIRE;
        if pressed != inputs[index] && simulate_ahead(pressed) == simulate_ahead(inputs[index]) {
            inputs[index] = pressed;
            changed_count += 1;
        }
        game.tick(inputs[index]);
    }
    assert!(changed_count > 100, "{changed_count}");
    assert_is_rejected_as_copy(&server, &rerecord(&original, inputs, 1));
}

#[test]
fn concurrent_copies_get_one_row() {
    let (server, original) = (ServerFixture::start(NO_RATE_LIMIT), record_finished_run(GAME, 1));
    let mut rng = fastrand::Rng::with_seed(3);
    let create_copy = |seed| rerecord(&original, insert_idle_ticks(&original, &mut rng), seed);
    let copies: Vec<_> = (0..8).map(create_copy).collect();
    thread::scope(|threads| {
        for copy in &copies {
            threads.spawn(|| server.submit("Eve", &copy.to_bytes()));
        }
    });
    assert_eq!(server.get_table(GAME.name)["total"], 1);
}

#[test]
fn deleting_a_row_deletes_its_index_keys() {
    let original = record_finished_run(GAME, 1);
    let server = start_with_run(&original);
    let database = server.open_database();
    let count_keys =
        || database.query_one("SELECT count(*) FROM similarity_keys", [], |row| row.get(0));
    assert_ne!(count_keys(), Ok(0));
    database.execute("DELETE FROM scores", []).unwrap();
    assert_eq!(count_keys(), Ok(0));
    assert_eq!(server.submit("Ada", &original.to_bytes()).status, 201);
}

#[test]
fn independent_runs_on_one_seed_each_get_a_row() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    for &game in GAMES {
        let random =
            (0..30).map(|seed| record_run(create_game(game, 1), generate_random_input(seed)));
        let hold_after = |delay| {
            let held = iter::repeat(Buttons::RIGHT | Buttons::FIRE);
            record_run(create_game(game, 1), iter::repeat_n(Buttons::NONE, delay).chain(held))
        };
        for (index, run) in random.chain([0, 100, 200].map(hold_after)).enumerate() {
            assert_eq!(server.submit("Ada", &run.to_bytes()).status, 201, "{} {index}", game.name);
        }
    }
}

#[test]
fn runs_with_the_same_strategy_on_one_seed_each_get_a_row() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    for seed in 0..6 {
        let (mut game, mut rng) = (Invaders::new(1), fastrand::Rng::with_seed(seed));
        // The autopilot, with one tick in 50 missed.
        let play_tick = || {
            let buttons = choose_autopilot_buttons(&game).when(rng.u8(..50) > 0);
            game.tick(buttons);
            buttons
        };
        let inputs = iter::repeat_with(play_tick).take(3000).chain(iter::repeat(Buttons::NONE));
        let run = record_run(create_game(GAME, 1), inputs);
        assert_eq!(server.submit("Ada", &run.to_bytes()).status, 201, "seed {seed}");
    }
}

#[test]
fn adding_or_swapping_a_player_does_not_disguise_a_copy() {
    let record_players = |seeds: [u64; 2]| {
        let pairs = iter::zip(generate_random_input(seeds[0]), generate_random_input(seeds[1]));
        let inputs = pairs.map(|pair| Buttons::from_players(pair.into()));
        record_run(create_game(find_game(arcade_mode::NAME), 1), inputs)
    };
    let server = start_with_run(&record_finished_run(find_game(arcade_mode::NAME), 1));
    for seeds in [[1, 2], [2, 1]] {
        assert_is_rejected_as_copy(&server, &record_players(seeds));
    }
    let row = server.submit("Duo", &record_players([3, 4]).to_bytes()).parse_json();
    assert!(row["new"] == true && row["players"] == 2, "{row}");
    for seeds in [[4, 3], [5, 4]] {
        assert_is_rejected_as_copy(&server, &record_players(seeds));
    }
    let page = server.get("/").body;
    assert!(page.contains("Duo</bdi> <abbr") && page.contains("Ada</bdi><td>"));
}

#[test]
fn a_second_player_in_a_one_player_game_is_ignored() {
    let add_second_player = |first: Buttons, seed| {
        generate_random_input(seed).map(move |second| Buttons::from_players([first, second]))
    };
    let original = record_run(create_game(GAME, 1), add_second_player(Buttons::FIRE, 1));
    let server = start_with_run(&original);
    assert_eq!(server.get_table(GAME.name)["scores"][0].get("players"), None);
    let inputs = iter::once(Buttons::NONE).chain(add_second_player(Buttons::FIRE, 2));
    assert_is_rejected_as_copy(&server, &record_run(create_game(GAME, 1), inputs));
}

#[test]
fn runs_that_differ_only_in_up_or_in_the_second_player_each_get_a_row() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    for seed in 0..3 {
        let jumps = generate_random_input(seed)
            .map(|held| Buttons::RIGHT | Buttons::UP.when(held.contains(Buttons::FIRE)));
        let pairs =
            generate_random_input(seed).map(|held| Buttons::from_players([Buttons::FIRE, held]));
        for run in [
            record_run(create_game(find_game(platformer::NAME), 1), jumps),
            record_run(create_game(find_game(arcade_mode::NAME), 1), pairs),
        ] {
            let response = server.submit("Ada", &run.to_bytes());
            assert_eq!(response.status, 201, "seed {seed}: {response:?}");
        }
    }
}
