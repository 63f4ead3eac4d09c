//! A solver that finds input that follows a route through a level without losing a life.
//!
//! It is a best-first search whose edges are whole [moves](Move), each of which ends on the ground,
//! on a wall or in a bounce. Each visit raises a cell's cost, which makes the search leave dead ends
//! and try waiting.

mod moves;
mod route;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use onedraw::rules::platformer::{Event, Kind, Phase, Platformer, Terrain};
use onedraw::rules::{Buttons, Game, PIXEL};

pub use self::moves::Move;
use self::moves::is_in_updraft;
pub use self::route::{Goal, Progress, Route};

// Costs, in ticks. They favour collecting items and stomping, because the replays are also the
// demos.
const COST_PER_REMAINING_TILE: i64 = 22;
/// For each earlier visit to a cell, and in addition for each that was in the same second.
const COST_PER_VISIT: [i64; 2] = [8, 60];
const COST_PER_JUMP: i64 = 10;
const COST_PER_FRUIT: i64 = -16;
const COST_PER_STOMP: i64 = -30;
const COST_PER_CLOCK: i64 = -150;
const COST_PER_LOST_SHIELD: i64 = 900;

pub type Cell = [i32; 2];

/// A simulated move.
#[derive(Clone)]
pub struct Step {
    pub action: Move,
    pub buttons: Vec<Buttons>,
    /// The state after the move.
    pub game: Platformer,
    pub progress: Progress,
    cost: i64,
}

impl Step {
    /// The root of a search, in which `held_buttons` are held.
    pub fn new(game: Platformer, progress: Progress, held_buttons: Buttons) -> Self {
        Self { action: Move::WAIT, buttons: vec![held_buttons], game, progress, cost: 0 }
    }

    fn is_cleared(&self) -> bool {
        self.game.phase() == Phase::Cleared
    }
}

pub struct Solver<'a> {
    pub route: &'a Route,
    /// Each move must also be survivable when it begins this many ticks late.
    pub tolerance_ticks: usize,
    /// The search ends where the player can rest this many tiles along the route, or at the door.
    pub horizon_tiles: Option<i64>,
    pub max_expansions: usize,
    /// Whether the run and the wall jump may be used.
    pub has_all_moves: bool,
}

impl<'a> Solver<'a> {
    /// A solver with exact timing, which searches up to the door.
    pub fn new(route: &'a Route) -> Self {
        Self {
            route,
            tolerance_ticks: 0,
            horizon_tiles: None,
            max_expansions: 2500,
            has_all_moves: true,
        }
    }

    /// Returns the steps after `root`, or on failure the reached cell that is nearest to the goal.
    pub fn find_steps(&self, root: Step) -> Result<Vec<Step>, Cell> {
        let estimate_tiles =
            |step: &Step| self.route.estimate_remaining_tiles(&step.game, step.progress);
        let goal_tiles = self.horizon_tiles.map(|tiles| estimate_tiles(&root) - tiles);
        let mut nodes: Vec<(Step, Option<usize>)> = vec![(root, None)];
        let mut queue = BinaryHeap::from([(Reverse(i64::MAX), 0)]);
        let (mut visit_costs_by_key, mut seen) = (HashMap::new(), HashSet::new());
        let mut expansions = 0;
        while let Some((Reverse(priority), index)) =
            queue.pop().filter(|_| expansions < self.max_expansions)
        {
            let (step, parent) = &nodes[index];
            let tiles = estimate_tiles(step);
            let (cell, stage) = (get_player_cell(&step.game), step.progress.stage());
            let second = step.game.level_state().ticks() / 60;
            let visit_keys = [(cell, stage, None), (cell, stage, Some(second))];
            let visit_costs = visit_keys.iter().filter_map(|key| visit_costs_by_key.get(key));
            let estimated_cost =
                step.cost + tiles * COST_PER_REMAINING_TILE + visit_costs.sum::<i64>();
            if estimated_cost > priority {
                queue.push((Reverse(estimated_cost), index));
                continue;
            }
            if parent.is_some_and(|parent| !self.is_tolerant(&nodes[parent].0, step)) {
                continue;
            }
            if step.is_cleared() || (Some(tiles) <= goal_tiles && self.can_rest(step)) {
                let path = std::iter::successors(Some(index), |&index| nodes[index].1);
                let mut steps: Vec<_> = path.map(|index| nodes[index].0.clone()).collect();
                steps.pop();
                steps.reverse();
                return Ok(steps);
            }
            for (key, cost) in visit_keys.into_iter().zip(COST_PER_VISIT) {
                *visit_costs_by_key.entry(key).or_insert(0) += cost;
            }
            expansions += 1;
            for action in Move::list_options(&step.game) {
                let Some(next) = self.simulate_move(&nodes[index].0, action) else { continue };
                let level_state = next.game.level_state();
                let player = level_state.player();
                let position = (player.body().centre / (8 * PIXEL)).to_array();
                let (speed, time) = (player.own_velocity().x / 100, level_state.ticks() / 8);
                if seen.insert((position, speed, time, next.game.score(), next.progress.stage())) {
                    let estimated_cost =
                        next.cost + estimate_tiles(&next) * COST_PER_REMAINING_TILE;
                    queue.push((Reverse(estimated_cost), nodes.len()));
                    nodes.push((next, Some(index)));
                }
            }
        }
        let nearest = nodes.iter().map(|(step, _)| step).min_by_key(|step| estimate_tiles(step));
        Err(get_player_cell(&nearest.unwrap().game))
    }

    /// Simulates `action` until it is complete. Returns `None` on death or on leaving the route.
    pub fn simulate_move(&self, from: &Step, action: Move) -> Option<Step> {
        let Step { progress, cost, .. } = *from;
        let mut step =
            Step { action, buttons: Vec::new(), game: from.game.clone(), progress, cost };
        for tick in 0.. {
            let buttons = action
                .choose_buttons(&step.game, tick)
                .without(Buttons::RUN.when(!self.has_all_moves));
            step.game.tick(buttons);
            step.buttons.push(buttons);
            let is_wall_jump = |event: &Event| matches!(event, Event::WallJumped(_));
            let is_forbidden = !self.has_all_moves && step.game.events().iter().any(is_wall_jump);
            if is_forbidden
                || step.game.phase() == Phase::Dying
                || !self.route.advance(&mut step.progress, &step.game)
            {
                return None;
            }
            // Waiting is cheap, or the search would try every alternative before it waits for a ferry.
            let is_waiting =
                buttons == Buttons::NONE && step.game.level_state().player().is_grounded();
            step.cost += i64::from(!is_waiting || tick % 2 == 0)
                + step.game.events().iter().map(get_event_cost).sum::<i64>();
            if action.is_complete(&step.game, tick) {
                break;
            }
        }
        Some(step)
    }

    /// Whether the player can release all buttons after `step`, and stay on the ground or aloft.
    fn can_rest(&self, step: &Step) -> bool {
        let is_supported =
            |game: &Platformer| game.level_state().player().is_grounded() || is_in_updraft(game);
        is_supported(&step.game)
            && self
                .simulate_move(step, Move::WAIT)
                .is_some_and(|rest| is_supported(&rest.game) && self.is_tolerant(step, &rest))
    }

    /// Whether the input of `step`, begun late, is survivable and ends near the same position.
    pub fn is_tolerant(&self, from: &Step, step: &Step) -> bool {
        if self.tolerance_ticks == 0 {
            return true;
        }
        let mut game = from.game.clone();
        let delay = std::iter::repeat_n(from.buttons.last().unwrap(), self.tolerance_ticks);
        delay.chain(&step.buttons).for_each(|&buttons| game.tick(buttons));
        let [late, exact] = [&game, &step.game].map(|game| game.level_state().player());
        let error = (late.body().centre - exact.body().centre) / PIXEL;
        game.phase() != Phase::Dying
            && late.has_shield() == exact.has_shield()
            && (error.y < 16 || !exact.is_grounded() && error.y < 60)
    }
}

/// Returns the input that follows `route` to the door, or the cell at which the search failed.
pub fn find_winning_input(game: &Platformer, route: &Route) -> Result<Vec<Buttons>, Cell> {
    let root = Step::new(game.clone(), Progress::default(), Buttons::NONE);
    Ok(Solver::new(route).find_steps(root)?.into_iter().flat_map(|step| step.buttons).collect())
}

pub fn get_player_cell(game: &Platformer) -> Cell {
    Terrain::cell_at(game.level_state().player().body().centre)
}

fn get_event_cost(event: &Event) -> i64 {
    match event {
        Event::Jumped => COST_PER_JUMP,
        Event::Collected(Kind::Fruit, _) => COST_PER_FRUIT,
        Event::Collected(Kind::Clock, _) => COST_PER_CLOCK,
        Event::Stomped { points: 1.., .. } | Event::Collected(..) | Event::LanternLit(_) => {
            COST_PER_STOMP
        }
        Event::ShieldLost => COST_PER_LOST_SHIELD,
        _ => 0,
    }
}
