//! Replays to submit.

use onedraw::rules::{
    Buttons, GAMES, Game, GameDescriptor, Outcome, Replay, RulesetVersion, RunConfig,
};

/// The game for tests that do not depend on a particular one.
pub const GAME: GameDescriptor = GAMES[0];

pub fn create_game(game: GameDescriptor, seed: u64) -> (Box<dyn Game>, RunConfig) {
    let config = RunConfig { seed, level: 0 };
    ((game.create_game)(config).unwrap(), config)
}

/// Records until the game has an outcome or `buttons` is exhausted.
pub fn record_run(
    (mut game, config): (Box<dyn Game>, RunConfig),
    buttons: impl IntoIterator<Item = Buttons>,
) -> Replay {
    let mut replay = Replay::new(game.as_ref(), config);
    for buttons in buttons.into_iter().take(Replay::MAX_TICKS as usize) {
        game.tick(buttons);
        replay.record(buttons, game.as_ref());
        if game.outcome().is_some() {
            break;
        }
    }
    replay
}

/// Endless random input, biased to the right.
pub fn generate_random_input(seed: u64) -> impl Iterator<Item = Buttons> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let direction = [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT][rng.usize(..3)];
        std::iter::repeat_n(direction | Buttons::FIRE.when(rng.bool()), rng.usize(5..40))
    })
    .flatten()
}

pub fn record_finished_run(game: GameDescriptor, seed: u64) -> Replay {
    let replay = record_run(create_game(game, seed), generate_random_input(seed));
    assert_ne!(replay.claimed_result().outcome, Outcome::Quit, "{} {seed}", game.name);
    replay
}

/// A finished run of [`GAME`], as the bytes of a replay file.
pub fn encode_finished_run(seed: u64) -> Vec<u8> {
    record_finished_run(GAME, seed).to_bytes()
}

/// A finished run of [`GAME`] with a modified ruleset version and an inflated score.
pub fn record_forged_run(modify_ruleset: fn(&mut RulesetVersion), extra_points: u32) -> Replay {
    struct ForgedGame(Box<dyn Game>, fn(&mut RulesetVersion), u32);
    impl Game for ForgedGame {
        fn ruleset_version(&self) -> RulesetVersion {
            let mut ruleset = self.0.ruleset_version();
            self.1(&mut ruleset);
            ruleset
        }
        fn tick(&mut self, buttons: Buttons) {
            self.0.tick(buttons);
        }
        fn score(&self) -> u32 {
            self.0.score() + self.2
        }
        fn outcome(&self) -> Option<Outcome> {
            self.0.outcome()
        }
    }
    let (game, config) = create_game(GAME, 1);
    record_run(
        (Box::new(ForgedGame(game, modify_ruleset, extra_points)), config),
        generate_random_input(1),
    )
}
