//! Validation of submitted runs and names.

use onedraw::rules::platformer::{self, LevelSelection, Platformer, builtin_levels};
use onedraw::rules::{Buttons, GAMES, Outcome, Replay, RunConfig};
use serde_json::json;

use crate::fixture::{NO_RATE_LIMIT, Response, ServerFixture, build_submission};
use crate::runs::{
    GAME, create_game, encode_finished_run, generate_random_input, record_finished_run,
    record_forged_run, record_run,
};

#[test]
fn each_game_gets_its_score_and_rank() {
    let server = ServerFixture::start("");
    for &game in GAMES {
        let mut scores = Vec::new();
        for seed in 0..5 {
            let replay = record_finished_run(game, seed);
            let result = replay.claimed_result();
            scores.push(result.score);
            let rank = scores.iter().filter(|&&other| other >= result.score).count();
            let response = server.submit("Ada", &replay.to_bytes());
            let expected = json!({
                "game": game.name, "rank": rank, "name": "Ada", "new": true,
                "score": result.score, "ticks": result.ticks, "outcome": result.outcome,
                "submitted": response.parse_json()["submitted"],
            });
            assert_eq!((response.status, response.parse_json()), (201, expected));
        }
        assert_eq!(server.get_table(game.name)["total"], 5);
    }
}

#[test]
fn only_verified_finished_runs_of_the_current_ruleset_are_accepted() {
    let server = ServerFixture::start("");
    let valid = encode_finished_run(1);
    for (body, status, expected_text) in [
        (Vec::new(), 400, "not a replay"),
        (b"{\"score\": 99999}".into(), 400, "not a replay"),
        (valid[..valid.len() / 2].into(), 400, "truncated"),
        (
            record_run(create_game(GAME, 1), generate_random_input(1).take(300)).to_bytes(),
            422,
            "unfinished",
        ),
        (record_forged_run(|_| {}, 10).to_bytes(), 422, "differs from the claimed result"),
        (record_forged_run(|ruleset| ruleset.rules_version += 1, 0).to_bytes(), 409, "rules"),
        (record_forged_run(|ruleset| ruleset.levels_hash ^= 1, 0).to_bytes(), 409, "other levels"),
        (record_forged_run(|ruleset| ruleset.game = "go".into(), 0).to_bytes(), 409, "\"go\""),
    ] {
        server.submit("Ada", &body).assert_error(status, expected_text);
    }
    assert_eq!(server.get_table(GAME.name)["total"], 0);
}

#[test]
fn platformer_runs_are_accepted_only_on_the_builtin_levels() {
    let server = ServerFixture::start("");
    let winning_replay = include_bytes!("../replays/platformer-2.replay");
    let response = server.submit("Ada", winning_replay);
    assert_eq!((response.status, &response.parse_json()["outcome"]), (201, &json!("won")));

    // The same level and input, but loaded as a custom level.
    let selection = LevelSelection::Single(0);
    let custom_game = Platformer::new([builtin_levels()[1].clone()].into(), selection).unwrap();
    let config = RunConfig { seed: 0, level: selection.into() };
    let run = record_run(
        (Box::new(custom_game), config),
        Replay::from_bytes(winning_replay).unwrap().inputs(),
    );
    server.submit("Ada", &run.to_bytes()).assert_error(409, "other levels");
    assert_eq!(server.get_table(platformer::NAME)["total"], 1);
}

#[test]
fn a_relaxed_platformer_run_verifies_but_is_refused() {
    let last_level = format!("/tests/replays/platformer-{}.replay", builtin_levels().len());
    let bytes = std::fs::read(env!("CARGO_MANIFEST_DIR").to_owned() + &last_level).unwrap();
    let inputs = Replay::from_bytes(&bytes).unwrap().inputs();
    let selection = LevelSelection::Relaxed(builtin_levels().len() as u32 - 1);
    let game = Platformer::new(builtin_levels(), selection).unwrap();
    let config = RunConfig { seed: 0, level: selection.into() };
    let run = record_run((Box::new(game), config), inputs.chain(std::iter::repeat(Buttons::NONE)));
    assert_eq!(run.verify().unwrap().outcome, Outcome::Won);

    let server = ServerFixture::start("");
    server.submit("Ada", &run.to_bytes()).assert_error(422, "not ranked");
    assert_eq!(server.get_table(platformer::NAME)["total"], 0);
}

#[test]
fn names_in_any_script_are_stored_and_escaped() {
    let server = ServerFixture::start("");
    let longest = "𠮷".repeat(32);
    let names = [
        "Åsa Ñ",
        "山田 太郎",
        "علی\u{200c}رضا",
        "👩\u{200d}🚀",
        "a+b&name=c%20",
        "');DROP TABLE scores;--",
        "<script>alert(\"&lt;\")</script>",
        &longest,
    ];
    for (seed, name) in (0..).zip(names) {
        assert_eq!(
            server.submit(&format!(" {name} "), &encode_finished_run(seed)).parse_json()["name"],
            name
        );
    }
    let (table, page) = (server.get_table(GAME.name), server.get("/").body);
    for name in names {
        assert!(table["scores"].as_array().unwrap().iter().any(|row| row["name"] == name));
        let escaped = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert!(page.contains(&format!("<bdi>{escaped}</bdi>")), "{name}");
    }
}

#[test]
fn blank_or_overlong_names_and_control_characters_are_rejected() {
    let (server, replay) = (ServerFixture::start(""), encode_finished_run(1));
    for (name, expected_text) in [
        ("", "blank"),
        (" \u{200b}\u{3164}", "blank"),
        (&"é".repeat(33), "longer than 32"),
        ("a\0", "U+0000"),
        ("a\n", "U+000A"),
        ("\u{1b}[2J", "U+001B"),
        ("a\u{85}b", "U+0085"),
        ("a\u{2028}b", "U+2028"),
        ("\u{202e}adA", "U+202E"),
    ] {
        server.submit(name, &replay).assert_error(400, expected_text);
    }
    for (query, expected_text) in [("", "missing"), ("name=%C5sa", "UTF-8")] {
        Response::read(server.send(build_submission(query, "", &replay)))
            .assert_error(400, expected_text);
    }
    assert_eq!(server.get_table(GAME.name)["total"], 0);
}

#[test]
fn no_mutation_of_a_real_replay_panics_or_stores_a_wrong_score() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    let mut rng = fastrand::Rng::with_seed(8);
    for &game in GAMES {
        let original = record_finished_run(game, 1);
        let bytes = original.to_bytes();
        for _ in 0..500 {
            let mut mutant = bytes.clone();
            for _ in 0..rng.usize(1..4) {
                // Half of the mutations are in the header, which has the most kinds of field.
                let limit = if rng.bool() { 64 } else { usize::MAX };
                let index = rng.usize(..limit.min(mutant.len()));
                match rng.u8(..4) {
                    0 => mutant[index] ^= 1 << rng.u8(..8),
                    1 => mutant.truncate(index + 1),
                    2 => drop(
                        mutant.splice(index..index, [0xff; 9].into_iter().take(rng.usize(..10))),
                    ),
                    _ => mutant[index] = rng.u8(..),
                }
            }
            let response = server.submit("Ada", &mutant);
            if response.status < 400 {
                let expected = Replay::from_bytes(&mutant).unwrap().verify().unwrap();
                assert_eq!(response.parse_json()["score"], expected.score);
            } else {
                assert!(
                    response.status < 500 && response.parse_json()["error"].is_string(),
                    "{response:?}"
                );
            }
        }
    }
}
