//! A closed-loop bot with human reactions.
//!
//! The bot sees the game 200 ms late, and each change of its buttons is late by a random 0 to 67 ms,
//! which it cannot observe. Like a practised player it knows the route and the physics: it
//! extrapolates what it sees by the input that it intended since (a Smith predictor), plans a few
//! moves ahead, and plans again when the outcome differs.

use std::collections::VecDeque;

use onedraw::rules::platformer::{
    Event, LEVEL_FILES, LEVELS_PER_WORLD, LevelSelection, Phase, Platformer, builtin_levels,
};
use onedraw::rules::{Buttons, Game, PerceptionDelay, TimingNoise};

use crate::solver::{Goal, Move, Progress, Route, Solver, Step, get_player_cell};

const HORIZON_TILES: i64 = 9;
/// The timing errors that a plan allows for, in order of preference. The first covers a late press
/// on top of an equal error in the predicted position. In a tight spot, a risky move beats none.
const TOLERANCE_TICKS: [usize; 3] =
    [2 * TimingNoise::MAX_TICKS as usize, TimingNoise::MAX_TICKS as usize, 0];
const MAX_EXPANSIONS: usize = 200;
/// The bot begins a planned move only if this many of the planned moves still succeed.
const VALIDATED_MOVE_COUNT: usize = 3;
const TIMEOUT_TICKS: u32 = 3 * 60 * 60;

struct Bot<'a> {
    solver: Solver<'a>,
    /// The input intended since the tick that the bot sees.
    recent_buttons: VecDeque<Buttons>,
    /// The progress at the tick that the bot sees.
    observed_progress: Progress,
    /// The current move, and the ticks since it began.
    current_move: Option<(Move, u32)>,
    plan: VecDeque<Step>,
}

impl<'a> Bot<'a> {
    fn new(route: &'a Route) -> Self {
        let solver = Solver {
            tolerance_ticks: TOLERANCE_TICKS[0],
            horizon_tiles: Some(HORIZON_TILES),
            max_expansions: MAX_EXPANSIONS,
            ..Solver::new(route)
        };
        Self {
            solver,
            recent_buttons: VecDeque::new(),
            observed_progress: Progress::default(),
            current_move: None,
            plan: VecDeque::new(),
        }
    }

    fn choose_buttons(&mut self, observed: &Platformer) -> Buttons {
        let route = self.solver.route;
        if self.recent_buttons.len() > PerceptionDelay::<Platformer>::TICKS {
            self.recent_buttons.pop_front();
            route.advance(&mut self.observed_progress, observed);
        }
        let (mut predicted, mut progress) = (observed.clone(), self.observed_progress);
        for &buttons in &self.recent_buttons {
            predicted.tick(buttons);
            route.advance(&mut progress, &predicted);
        }

        let (action, tick) = match self.current_move {
            Some((action, tick)) if !action.is_complete(&predicted, tick) => (action, tick + 1),
            _ if predicted.phase() != Phase::Playing => (Move::WAIT, 0),
            _ => {
                let held_buttons = self.recent_buttons.back().copied().unwrap_or_default();
                (self.choose_move(Step::new(predicted.clone(), progress, held_buttons)), 0)
            }
        };
        self.current_move = Some((action, tick));
        let buttons = action.choose_buttons(&predicted, tick);
        self.recent_buttons.push_back(buttons);
        buttons
    }

    fn choose_move(&mut self, root: Step) -> Move {
        if !self.is_plan_valid(&root) {
            let plan = TOLERANCE_TICKS.into_iter().find_map(|tolerance_ticks| {
                self.solver.tolerance_ticks = tolerance_ticks;
                self.solver.find_steps(root.clone()).ok()
            });
            self.plan = plan.unwrap_or_default().into();
        }
        self.plan.pop_front().map_or(Move::WAIT, |step| step.action)
    }

    fn is_plan_valid(&self, root: &Step) -> bool {
        let simulate = |from: Step, planned: &Step| {
            self.solver.simulate_move(&from, planned.action).filter(|step| {
                get_player_cell(&step.game) == get_player_cell(&planned.game)
                    && step.game.score() >= planned.game.score()
                    && self.solver.is_tolerant(&from, step)
            })
        };
        self.plan.len() > 1
            && self
                .plan
                .iter()
                .take(VALIDATED_MOVE_COUNT)
                .try_fold(root.clone(), simulate)
                .is_some()
    }
}

/// Plays the current level of `game` until it is cleared or the run is lost. Returns the cell of
/// each death.
fn play_level(game: &mut Platformer, seed: u64) -> Vec<[i32; 2]> {
    let route = Route::read(game.level_state().level(), game.level_index(), Goal::Win);
    let (mut bot, mut deaths) = (Bot::new(&route), Vec::new());
    let (mut delay, mut noise) = (PerceptionDelay::default(), TimingNoise::new(seed));
    for _ in 0..TIMEOUT_TICKS {
        let intended_buttons = bot.choose_buttons(delay.observe(game.clone()));
        game.tick(noise.apply(intended_buttons));
        deaths.extend(game.events().contains(&Event::Died).then(|| get_player_cell(game)));
        if game.phase() == Phase::Cleared || game.outcome().is_some() {
            break;
        }
    }
    deaths
}

#[test]
fn a_bot_with_human_reactions_clears_the_first_world_in_one_run() {
    let mut game = Platformer::new(builtin_levels(), LevelSelection::StartingAt(0)).unwrap();
    for level_index in 0..LEVELS_PER_WORLD {
        let deaths = play_level(&mut game, level_index as u64);
        assert_eq!(game.phase(), Phase::Cleared, "level index {level_index}, deaths at {deaths:?}");
        for _ in 0..Phase::Cleared.duration_ticks().unwrap() {
            game.tick(Buttons::NONE);
        }
    }
}

#[test]
#[ignore = "a report for level design, which takes minutes"]
fn report_difficulty() {
    let levels = crate::replays::read_levels();
    for level_index in (0..LEVEL_FILES.len()).filter(|&index| crate::replays::is_selected(index)) {
        for seed in 0..3 {
            let selection = LevelSelection::Single(level_index as u32);
            let mut game = Platformer::new(levels.clone(), selection).unwrap();
            let deaths = play_level(&mut game, seed);
            let (phase, ticks) = (game.phase(), game.level_state().ticks());
            let (number, medal) = (level_index + 1, game.level_state().level().find_medal(ticks));
            println!(
                "level {number}, seed {seed}: {phase:?} in {} s, {medal:?}, deaths at {deaths:?}",
                ticks / 60
            );
        }
    }
}
