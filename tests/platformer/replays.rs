//! The replays that prove each built-in level can be won.

use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use onedraw::rules::platformer::{
    LEVEL_FILES, Level, LevelSelection, Medal, Phase, Platformer, builtin_levels,
};
use onedraw::rules::{Buttons, Game, Outcome, Replay, RunConfig};

use crate::driver::GameDriver;
use crate::level_builder::LevelBuilder;
use crate::solver::{Goal, Progress, Route, Solver, Step, find_winning_input};

const REGENERATE_COMMAND: &str =
    "cargo test --no-default-features --features rules --test platformer remake -- --ignored";
const ALL_GEMS: u32 = (1 << Level::MAX_GEMS) - 1;

fn get_replay_path(level_index: usize, goal: Goal) -> PathBuf {
    let (number, suffix) = (level_index + 1, if goal == Goal::Win { "" } else { "-gems" });
    format!("{}/tests/replays/platformer-{number}{suffix}.replay", env!("CARGO_MANIFEST_DIR"))
        .into()
}

fn read_replay(level_index: usize, goal: Goal) -> Option<Replay> {
    Replay::from_bytes(&fs::read(get_replay_path(level_index, goal)).ok()?).ok()
}

pub fn read_winning_replay(level_index: usize) -> Replay {
    read_replay(level_index, Goal::Win).unwrap()
}

/// The built-in levels as they are on disk, so that an edited map needs no new build.
pub fn read_levels() -> Arc<[Arc<Level>]> {
    let open = |file| Level::open(format!("{}/assets/{file}", env!("CARGO_MANIFEST_DIR")));
    LEVEL_FILES.map(|file| Arc::new(open(file).unwrap())).into()
}

/// Whether the environment variable `LEVELS`, a comma-separated list of level numbers, is unset or
/// includes the level.
pub fn is_selected(level_index: usize) -> bool {
    env::var("LEVELS").ok().is_none_or(|numbers| {
        numbers.split(',').any(|number| number.parse() == Ok(level_index + 1))
    })
}

/// Verifies the level's replay, and returns its final state.
fn play_replay(level_index: usize, goal: Goal) -> Platformer {
    let replay = read_replay(level_index, goal).unwrap();
    let selection = LevelSelection::from(replay.config().level);
    assert_eq!(selection, LevelSelection::Single(level_index as u32));
    let mut game = Platformer::new(builtin_levels(), selection).unwrap();
    replay.play(&mut game).unwrap_or_else(|error| panic!("{error}: run `{REGENERATE_COMMAND}`"));
    game
}

#[test]
fn each_level_has_a_replay_that_wins_gold_with_a_margin_of_a_fifth() {
    for level_index in 0..LEVEL_FILES.len() {
        let game = play_replay(level_index, Goal::Win);
        assert_eq!(game.outcome(), Some(Outcome::Won));
        let (level, ticks) = (game.level_state().level(), game.level_state().ticks());
        assert_eq!(level.find_medal(ticks * 6 / 5), Some(Medal::Gold), "{}", level.title());
        assert!(level.find_medal(ticks * 2) < Some(Medal::Gold), "{}", level.title());
    }
}

#[test]
fn each_level_has_a_replay_that_collects_its_three_gems() {
    for level_index in 0..LEVEL_FILES.len() {
        let game = play_replay(level_index, Goal::CollectGems);
        assert_eq!((game.outcome(), game.level_state().gem_mask()), (Some(Outcome::Won), ALL_GEMS));
        assert!(game.time_bonus() * 5 < game.score(), "time must not dominate the score");
    }
}

#[test]
fn the_concatenated_replays_win_the_game_with_the_sum_of_their_scores() {
    let mut game = Platformer::new(builtin_levels(), LevelSelection::StartingAt(0)).unwrap();
    let mut points = 0;
    for level in 0..LEVEL_FILES.len() {
        assert_eq!((game.level_index(), game.outcome()), (level, None));
        read_winning_replay(level).inputs().for_each(|buttons| game.tick(buttons));
        points += read_winning_replay(level).claimed_result().score;
    }
    assert_eq!((game.phase(), game.outcome()), (Phase::Ending, None));
    game.hold_until(Buttons::NONE, |game| game.outcome().is_some());
    assert_eq!((game.outcome(), game.score()), (Some(Outcome::Won), points));
    assert!(game.lives() > 5, "the fruit count must carry over between levels");
}

/// Custom levels may rely on the walk and the jump alone, as these do.
#[test]
fn the_first_five_levels_need_neither_the_run_nor_the_wall_jump() {
    for level_index in 0..5 {
        let game =
            Platformer::new(builtin_levels(), LevelSelection::Single(level_index as u32)).unwrap();
        let route = Route::read(game.level_state().level(), level_index, Goal::Win);
        let solver = Solver { has_all_moves: false, ..Solver::new(&route) };
        let root = Step::new(game, Progress::default(), Buttons::NONE);
        assert_eq!(solver.find_steps(root).err(), None, "level index {level_index}");
    }
}

#[test]
fn the_solver_collects_a_key_and_crosses_a_pit() {
    let mut game = LevelBuilder::new(
        "K.............
         =.............
         ...@........D.
         ######...#####",
    )
    .build_game();
    let route = Route::new(game.level_state().level(), [[0, 0]]);
    find_winning_input(&game, &route).unwrap().into_iter().for_each(|buttons| game.tick(buttons));
    assert_eq!((game.phase(), game.lives()), (Phase::Cleared, 5));
}

/// Records `inputs` on `game`. Returns the replay and the clear time if they achieve `goal` without
/// a death.
fn record_run(
    mut game: Platformer,
    goal: Goal,
    inputs: impl IntoIterator<Item = Buttons>,
) -> Option<(Replay, u32)> {
    let level = LevelSelection::Single(game.level_index() as u32).into();
    let mut replay = Replay::new(&game, RunConfig { seed: 0, level });
    let mut inputs = inputs.into_iter();
    while game.outcome().is_none() {
        let buttons = match game.phase() {
            Phase::Playing => inputs.next()?,
            Phase::Dying => return None,
            Phase::Cleared | Phase::Ending => Buttons::NONE,
        };
        game.tick(buttons);
        replay.record(buttons, &game);
    }
    let level_state = game.level_state();
    (goal == Goal::Win || level_state.gem_mask() == ALL_GEMS).then(|| (replay, level_state.ticks()))
}

/// Keeps the input of each replay that still achieves its goal, and searches for the others.
#[test]
#[ignore = "rewrites tests/replays"]
fn remake() {
    let (levels, mut failures) = (read_levels(), Vec::new());
    for level_index in (0..LEVEL_FILES.len()).filter(|&index| is_selected(index)) {
        let selection = LevelSelection::Single(level_index as u32);
        let game = Platformer::new(levels.clone(), selection).unwrap();
        for goal in [Goal::Win, Goal::CollectGems] {
            let label = format!("level {}, {goal:?}", level_index + 1);
            let search = || {
                let route = Route::read(&levels[level_index], level_index, goal);
                let inputs = find_winning_input(&game, &route)
                    .map_err(|cell| format!("the search got no further than cell {cell:?}"))?;
                record_run(game.clone(), goal, inputs).ok_or("its route omits a gem".to_owned())
            };
            let old_replay = read_replay(level_index, goal);
            let kept = old_replay.and_then(|old| record_run(game.clone(), goal, old.inputs()));
            match kept.map_or_else(search, Ok) {
                Ok((replay, ticks)) => {
                    let score = replay.claimed_result().score;
                    println!("{label}: {:.1} s, {score} points", f64::from(ticks) / 60.0);
                    fs::write(get_replay_path(level_index, goal), replay.to_bytes()).unwrap();
                }
                Err(reason) => failures.push(format!("{label}: {reason}")),
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
