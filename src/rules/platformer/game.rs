//! The state of a run: level progression, lives and score.

use std::sync::Arc;

use super::{Event, Kind, Level, LevelSelection, LevelState, NAME, RULES_VERSION};
use crate::rules::{Buttons, Game, Outcome, RulesetVersion};

const INITIAL_LIVES: u32 = 5;
const MAX_LIVES: u32 = 99;
const FRUIT_PER_LIFE: u32 = 100;
const FRUIT_POINTS: u32 = 10;
const KEY_POINTS: u32 = 500;
const GEM_POINTS: u32 = 1000;
const BOSS_HIT_POINTS: u32 = 500;
const POINTS_PER_SECOND: u32 = 2;
const MAX_TIME_BONUS: u32 = 500;

/// The current phase of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player has control.
    Playing,
    /// A life was lost, and the level is paused.
    Dying,
    /// The player has gone through the door.
    Cleared,
    /// The last level has been cleared.
    Ending,
}

impl Phase {
    /// The phase's fixed duration, or `None` for [`Phase::Playing`].
    pub fn duration_ticks(self) -> Option<u32> {
        match self {
            Self::Playing => None,
            Self::Dying => Some(80),
            Self::Cleared => Some(220),
            Self::Ending => Some(600),
        }
    }
}

/// The whole state of a run. It has no randomness, so it needs no seed.
#[derive(Clone, Debug)]
pub struct Platformer {
    levels: Arc<[Arc<Level>]>,
    selection: LevelSelection,
    level_index: usize,
    level_state: LevelState,
    phase: Phase,
    phase_elapsed_ticks: u32,
    outcome: Option<Outcome>,
    score: u32,
    lives: u32,
    fruit_count: u32,
    events: Vec<Event>,
}

impl Game for Platformer {
    fn ruleset_version(&self) -> RulesetVersion {
        let levels = self.levels.iter().map(|level| level.fingerprint().to_le_bytes());
        RulesetVersion::new(NAME, RULES_VERSION, levels)
    }

    fn tick(&mut self, buttons: Buttons) {
        self.events.clear();
        if self.outcome.is_some() {
            return;
        }
        self.phase_elapsed_ticks += 1;
        match self.phase {
            Phase::Playing => self.update_level(buttons),
            _ if Some(self.phase_elapsed_ticks) < self.phase.duration_ticks() => {}
            Phase::Dying if !self.continues_after_phase() => self.outcome = Some(Outcome::Lost),
            _ if !self.continues_after_phase() => self.outcome = Some(Outcome::Won),
            Phase::Dying => {
                self.level_state.respawn_player();
                self.resume_level();
            }
            Phase::Cleared | Phase::Ending => match self.levels.get(self.level_index + 1) {
                Some(next) => {
                    self.level_state = LevelState::new(next.clone(), !self.is_relaxed());
                    self.level_index += 1;
                    self.resume_level();
                }
                None => self.pause_level(Phase::Ending),
            },
        }
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn effective_buttons(&self, buttons: Buttons) -> Buttons {
        let player = self.level_state.player();
        let is_steering = player.own_velocity().x != 0 && !player.is_stunned();
        Buttons::from_horizontal_axis(buttons.horizontal_axis()).when(is_steering)
            | Buttons::FIRE.when(self.events.contains(&Event::Jumped))
    }
}

impl Platformer {
    /// The points for clearing a level, before the [time bonus](Self::time_bonus).
    pub const CLEAR_POINTS: u32 = 1000;

    /// Creates a run, or returns `None` if the first level of `selection` is not in `levels`.
    pub fn new(levels: Arc<[Arc<Level>]>, selection: LevelSelection) -> Option<Self> {
        let level_index = selection.first_level() as usize;
        Some(Self {
            level_state: LevelState::new(
                levels.get(level_index)?.clone(),
                !matches!(selection, LevelSelection::Relaxed(_)),
            ),
            levels,
            selection,
            level_index,
            phase: Phase::Playing,
            phase_elapsed_ticks: 0,
            outcome: None,
            score: 0,
            lives: INITIAL_LIVES,
            fruit_count: 0,
            events: Vec::new(),
        })
    }

    /// A run of one level.
    pub fn from_level(level: Level) -> Self {
        Self::new(Arc::new([Arc::new(level)]), LevelSelection::Single(0))
            .expect("there is a level 0")
    }

    /// Replaces the current level for a hot reload, and resets its entities and both timers. The
    /// player keeps its position, moves up out of any new solid cells, or else returns to the
    /// start.
    ///
    /// If the [fingerprint](Level::fingerprint) is unchanged, nothing is reset. Otherwise the run's
    /// replay is no longer valid.
    pub fn replace_level(&mut self, level: Level) {
        let level = Arc::new(level);
        Arc::make_mut(&mut self.levels)[self.level_index] = level.clone();
        self.level_state = self.level_state.with_level(level);
    }

    /// The state of the current level.
    pub fn level_state(&self) -> &LevelState {
        &self.level_state
    }

    /// The zero-based index of the current level.
    pub fn level_index(&self) -> usize {
        self.level_index
    }

    /// Whether the run continues after the current phase. `true` while that is undecided.
    pub fn continues_after_phase(&self) -> bool {
        match self.phase {
            Phase::Playing => true,
            Phase::Dying => self.lives > 0,
            Phase::Cleared => !matches!(self.selection, LevelSelection::Single(_)),
            Phase::Ending => false,
        }
    }

    /// Whether the run has no life limit and no time limit.
    pub fn is_relaxed(&self) -> bool {
        matches!(self.selection, LevelSelection::Relaxed(_))
    }

    /// The current phase, or the last one if the run has ended.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The ticks since the phase began.
    pub fn phase_elapsed_ticks(&self) -> u32 {
        self.phase_elapsed_ticks
    }

    /// The remaining lives, including the current one.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The fruit collected towards the next extra life, from 0 to 99.
    pub fn fruit_count(&self) -> u32 {
        self.fruit_count
    }

    /// The points that the remaining time awards when the level is cleared.
    pub fn time_bonus(&self) -> u32 {
        if self.is_relaxed() {
            return 0;
        }
        (self.level_state.seconds_left() * POINTS_PER_SECOND).min(MAX_TIME_BONUS)
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn update_level(&mut self, buttons: Buttons) {
        self.level_state.tick(buttons, &mut self.events);
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Collected(Kind::Fruit, _) => {
                    self.add_points(FRUIT_POINTS);
                    self.fruit_count = (self.fruit_count + 1) % FRUIT_PER_LIFE;
                    if self.fruit_count == 0 {
                        self.add_life();
                    }
                }
                Event::Collected(Kind::Heart, _) => self.add_life(),
                Event::Collected(Kind::Key, _) => self.add_points(KEY_POINTS),
                Event::Collected(Kind::Gem, _) => self.add_points(GEM_POINTS),
                Event::BossHit(_) => self.add_points(BOSS_HIT_POINTS),
                Event::Stomped { points, .. } => self.add_points(points),
                Event::Died => {
                    self.lives -= u32::from(!self.is_relaxed());
                    self.pause_level(Phase::Dying);
                }
                Event::Cleared => {
                    self.add_points(Self::CLEAR_POINTS + self.time_bonus());
                    self.pause_level(Phase::Cleared);
                }
                _ => {}
            }
        }
    }

    fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    fn add_life(&mut self) {
        self.lives = (self.lives + 1).min(MAX_LIVES);
        self.events.push(Event::ExtraLife);
    }

    fn pause_level(&mut self, phase: Phase) {
        (self.phase, self.phase_elapsed_ticks) = (phase, 0);
        self.level_state.freeze();
    }

    fn resume_level(&mut self) {
        (self.phase, self.phase_elapsed_ticks) = (Phase::Playing, 0);
        self.events.push(Event::Spawned);
    }
}
