use super::*;
use crate::rules::invaders::Invaders;

/// Records random input until the game ends, then one more tick, which must be ignored.
fn record_random_run(seed: u64) -> (Replay, Invaders) {
    let mut game = Invaders::new(seed);
    let mut replay = Replay::new(&game, RunConfig { seed, level: 0 });
    for buttons in Buttons::generate_random(seed) {
        game.tick(buttons);
        replay.record(buttons, &game);
        if game.outcome().is_some() {
            break;
        }
    }
    replay.record(Buttons::UP, &game);
    (replay, game)
}

fn get_error_after(modify: impl FnOnce(&mut Replay)) -> ReplayError {
    let (mut replay, _) = record_random_run(1);
    modify(&mut replay);
    Replay::from_bytes(&replay.to_bytes()).and_then(|replay| replay.verify()).unwrap_err()
}

#[test]
fn a_decoded_replay_reproduces_the_final_state() {
    for seed in 0..8 {
        let (replay, game) = record_random_run(seed);
        let decoded = Replay::from_bytes(&replay.to_bytes()).unwrap();
        let mut replayed = Invaders::new(decoded.config().seed);
        assert_eq!(decoded.play(&mut replayed).unwrap().outcome, Outcome::Lost);
        assert_eq!(replayed, game);
    }
}

#[test]
fn each_players_input_survives_encoding() {
    let game = Invaders::new(1);
    let mut replay = Replay::new(&game, RunConfig::default());
    let inputs = [[Buttons::RUN, Buttons::NONE], [Buttons::LEFT, Buttons::FIRE | Buttons::RUN]];
    for (players, expected_count) in inputs.into_iter().zip([1, 2]) {
        replay.record(Buttons::from_players(players), &game);
        assert_eq!(replay.get_player_count(), expected_count);
    }
    let decoded = Replay::from_bytes(&replay.to_bytes()).unwrap().inputs();
    assert!(decoded.map(|buttons| [0, 1].map(|index| buttons.get_player(index))).eq(inputs));
}

#[test]
fn another_ruleset_keeps_its_result_and_fails_verification() {
    let (mut replay, game) = record_random_run(1);
    let expected = replay.ruleset.rules_version;
    replay.ruleset.rules_version += 1;
    let decoded = Replay::from_bytes(&replay.to_bytes()).unwrap();
    assert_eq!(decoded.claimed_result().score, game.score());
    assert_eq!(decoded.verify(), Err(ReplayError::RulesMismatch { found: expected + 1, expected }));

    assert_eq!(
        get_error_after(|replay| replay.ruleset.levels_hash ^= 1),
        ReplayError::LevelsMismatch
    );
    assert_eq!(
        get_error_after(|replay| replay.ruleset.game = "go".into()),
        ReplayError::UnknownGame("go".into())
    );
    assert_eq!(get_error_after(|replay| replay.config.level = 1), ReplayError::UnknownLevel(1));
}

#[test]
fn a_wrong_claimed_result_is_rejected() {
    let expected = ReplayError::ResultMismatch { actual: record_random_run(1).0.claimed_result };
    assert_eq!(get_error_after(|replay| replay.claimed_result.score += 10), expected);
    assert_eq!(get_error_after(|replay| replay.claimed_result.outcome = Outcome::Won), expected);
    let extend_past_outcome = |replay: &mut Replay| {
        replay.input_runs.last_mut().unwrap().ticks += 1;
        replay.claimed_result.ticks += 1;
    };
    assert_eq!(get_error_after(extend_past_outcome), expected);
}

#[test]
fn non_canonical_encodings_are_rejected() {
    let split = |replay: &mut Replay| {
        replay.input_runs[0].ticks -= 1;
        replay.input_runs.insert(0, InputRun { ticks: 1, ..replay.input_runs[0] });
    };
    let malformed = ReplayError::Invalid("the run-length encoded input is malformed");
    assert_eq!(get_error_after(split), malformed);
    assert_eq!(get_error_after(|replay| replay.input_runs[0].buttons.0 |= 64), malformed);
    let padded = [record_random_run(1).0.to_bytes(), vec![0]].concat();
    let (actual_length, expected_length) = (padded.len(), padded.len() - 1);
    let expected = ReplayError::NonCanonical { actual_length, expected_length };
    assert_eq!(Replay::from_bytes(&padded), Err(expected));
}

#[test]
fn the_largest_recording_decodes_and_larger_input_is_rejected() {
    let game = Invaders::new(1);
    let mut replay = Replay::new(&game, RunConfig::default());
    for tick in 0..Replay::MAX_TICKS + 9 {
        let first = Buttons::ALL.get_player(0).when(tick % 2 == 0);
        replay.record(Buttons::from_players([first, Buttons::ALL.get_player(1)]), &game);
    }
    let mut bytes = replay.to_bytes();
    assert_eq!(Replay::from_bytes(&bytes).unwrap().claimed_result.ticks, Replay::MAX_TICKS);
    bytes.resize(Replay::MAX_BYTES + 1, 0);
    assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::TooLarge));
    assert_eq!(
        get_error_after(|replay| replay.input_runs[0].ticks = u32::MAX),
        ReplayError::TooLong
    );
}

#[test]
fn every_truncation_is_rejected_and_no_mutation_changes_the_result() {
    let (replay, _) = record_random_run(1);
    let bytes = replay.to_bytes();
    assert!((0..bytes.len()).all(|length| Replay::from_bytes(&bytes[..length]).is_err()));

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut mutant = bytes.clone();
        let index = rng.usize(..mutant.len());
        let removed = index..(index + rng.usize(..3)).min(mutant.len());
        mutant.splice(removed, (0..rng.usize(..3)).map(|_| rng.u8(..)));
        match Replay::from_bytes(&mutant).and_then(|mutant| mutant.verify()) {
            Ok(result) => assert_eq!(result, replay.claimed_result),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}
