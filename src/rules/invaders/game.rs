//! The state and tick function of Invaders.

use arrayvec::ArrayVec;

use super::formation::Formation;
use super::saucer::Saucer;
use super::ship::Ship;
use super::wave::{LAYOUTS, Wave};
use super::{Alien, Bunker, Event, HEIGHT, NAME, RULES_VERSION};
use crate::rules::rng::Rng;
use crate::rules::{Body, Buttons, Game, Outcome, PIXEL, RulesetVersion, TICKS_PER_SECOND, Vector};

const INITIAL_LIVES: u32 = 3;
const POINTS_PER_LIFE: u32 = 5000;
const POOL_CAPACITY: usize = 64;
const BOMB_SIZE: Vector = Vector::from_pixels(6, 16);
const SAUCER_HUM_INTERVAL_TICKS: u32 = TICKS_PER_SECOND / 3;

/// The current phase of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A new wave is stationary. The ship can already move and shoot.
    Ready,
    /// The aliens march and drop bombs.
    Fighting,
    /// The ship was destroyed, and the game is paused until it respawns.
    ShipLost,
    /// No lives remain, or the aliens have landed.
    GameOver,
}

impl Phase {
    /// The duration of [`Phase::Ready`] and of [`Phase::ShipLost`].
    pub const PAUSE_TICKS: u32 = TICKS_PER_SECOND * 3 / 2;
}

/// The whole state of a game. It owns no heap memory, so neither a tick nor a clone allocates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invaders {
    rng: Rng,
    phase: Phase,
    phase_elapsed_ticks: u32,
    wave: Wave,
    pub(super) score: u32,
    lives: u32,
    pub(super) ship: Ship,
    pub(super) formation: Formation,
    saucer: Saucer,
    bunkers: [Bunker; 4],
    pub(super) shots: ArrayVec<Body, POOL_CAPACITY>,
    pub(super) bombs: ArrayVec<Body, POOL_CAPACITY>,
    events: ArrayVec<Event, POOL_CAPACITY>,
    ticks_to_bomb: u32,
}

impl Game for Invaders {
    fn ruleset_version(&self) -> RulesetVersion {
        RulesetVersion::new(NAME, RULES_VERSION, LAYOUTS.as_flattened())
    }

    fn tick(&mut self, buttons: Buttons) {
        self.events.clear();
        if self.phase != Phase::GameOver {
            self.phase_elapsed_ticks = self.phase_elapsed_ticks.saturating_add(1);
        }
        let pause_is_over = self.phase_elapsed_ticks >= Phase::PAUSE_TICKS;
        match self.phase {
            Phase::Ready => {
                self.update_ship_and_shots(buttons);
                if pause_is_over {
                    self.push_event(Event::WaveStarted);
                    self.enter_phase(Phase::Fighting);
                }
            }
            Phase::Fighting => self.update_combat(buttons),
            Phase::ShipLost if pause_is_over => {
                self.ship = Ship::new();
                self.enter_phase(Phase::Fighting);
            }
            Phase::ShipLost | Phase::GameOver => {}
        }
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::GameOver).then_some(Outcome::Lost)
    }

    /// Omits `FIRE`: while it is held, shots follow the reload timer rather than the input.
    fn effective_buttons(&self, _: Buttons) -> Buttons {
        Buttons::from_horizontal_axis(self.ship().map_or(0, |ship| ship.velocity.x))
    }
}

impl Invaders {
    /// Creates a game at the first wave. `seed` determines the bombs, saucers and craters.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            saucer: Saucer::new_waiting(&mut rng),
            rng,
            phase: Phase::Ready,
            phase_elapsed_ticks: 0,
            wave: Wave::default(),
            score: 0,
            lives: INITIAL_LIVES,
            ship: Ship::new(),
            formation: Formation::new(Wave::default()),
            bunkers: Bunker::create_row(),
            shots: ArrayVec::new(),
            bombs: ArrayVec::new(),
            events: ArrayVec::new(),
            ticks_to_bomb: 0,
        }
    }

    /// The current phase of the game.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The ticks since the phase began. It stays 0 in [`Phase::GameOver`].
    pub fn phase_elapsed_ticks(&self) -> u32 {
        self.phase_elapsed_ticks
    }

    /// The one-based number of the current wave.
    pub fn wave(&self) -> u32 {
        u32::from(self.wave.0) + 1
    }

    /// The remaining lives, including the current one.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The player's ship, or `None` while it is destroyed.
    pub fn ship(&self) -> Option<Body> {
        matches!(self.phase, Phase::Ready | Phase::Fighting).then_some(self.ship.body)
    }

    /// The living aliens.
    pub fn aliens(&self) -> impl Iterator<Item = Alien> {
        self.formation.aliens()
    }

    /// The saucer, while it is in flight.
    pub fn saucer(&self) -> Option<Body> {
        self.saucer.body()
    }

    /// The bunkers, from left to right. They are restored for each wave.
    pub fn bunkers(&self) -> &[Bunker; 4] {
        &self.bunkers
    }

    /// The player's shots in flight.
    pub fn shots(&self) -> &[Body] {
        &self.shots
    }

    /// The aliens' bombs in flight.
    pub fn bombs(&self) -> &[Body] {
        &self.bombs
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn enter_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_elapsed_ticks = 0;
    }

    fn push_event(&mut self, event: Event) {
        push_if_not_full(&mut self.events, event);
    }

    fn update_combat(&mut self, buttons: Buttons) {
        if self.formation.march() {
            self.push_event(Event::FormationStepped);
        }
        self.saucer.advance(&mut self.rng);
        if self.saucer().is_some()
            && self.phase_elapsed_ticks.is_multiple_of(SAUCER_HUM_INTERVAL_TICKS)
        {
            self.push_event(Event::SaucerHummed);
        }
        self.update_ship_and_shots(buttons);
        self.update_bomb_timer();
        let mut bombs = self.bombs.take();
        bombs.retain(|bomb| {
            bomb.advance();
            !self.collide_with_bunkers(bomb) && bomb.top() < HEIGHT * PIXEL
        });
        self.bombs = bombs;

        let Some(lowest) = self.formation.bottom_aliens().map(|alien| alien.body.bottom()).max()
        else {
            return self.start_next_wave();
        };
        if lowest > self.bunkers[0].top() {
            for alien in self.formation.aliens() {
                self.bunkers.iter_mut().for_each(|bunker| bunker.erase_overlap(&alien.body));
            }
        }
        if lowest > self.ship.body.top() {
            self.lose_lives(self.lives);
        } else if self.bombs.iter().any(|bomb| bomb.overlaps(&self.ship.body)) {
            self.lose_lives(1);
        }
    }

    fn update_ship_and_shots(&mut self, buttons: Buttons) {
        self.ship.steer(buttons);
        if let Some(shot) = self.ship.update_gun(buttons.contains(Buttons::FIRE)) {
            push_if_not_full(&mut self.shots, shot);
            self.push_event(Event::Fired);
        }
        let mut shots = self.shots.take();
        shots.retain(|shot| {
            shot.advance();
            !self.collide_with_bunkers(shot)
                && !self.collide_with_enemies(shot)
                && shot.bottom() > 0
        });
        self.shots = shots;
    }

    fn collide_with_bunkers(&mut self, projectile: &Body) -> bool {
        let hit =
            self.bunkers.iter_mut().find_map(|bunker| bunker.apply_hit(projectile, &mut self.rng));
        hit.inspect(|&position| self.push_event(Event::BunkerHit(position))).is_some()
    }

    fn collide_with_enemies(&mut self, shot: &Body) -> bool {
        if let Some(alien) = self.formation.find_hit_alien(shot) {
            let alien = self.formation.damage_alien(alien);
            if alien.health > 0 {
                self.push_event(Event::AlienDamaged(alien));
            } else {
                self.push_event(Event::AlienKilled(alien));
                self.add_points(alien.kind.points());
            }
        } else if let Some((centre, points)) = self.saucer.apply_shot(shot, &mut self.rng) {
            self.push_event(Event::SaucerKilled { centre, points });
            self.add_points(points);
        } else if let Some(index) = self.bombs.iter().position(|bomb| bomb.overlaps(shot)) {
            let bomb = self.bombs.remove(index);
            self.push_event(Event::BombDestroyed(bomb.centre));
        } else {
            return false;
        }
        true
    }

    fn add_points(&mut self, points: u32) {
        let lives_earned = self.score / POINTS_PER_LIFE;
        self.score = self.score.saturating_add(points);
        if self.score / POINTS_PER_LIFE > lives_earned {
            self.lives += 1;
            self.push_event(Event::ExtraLife);
        }
    }

    fn update_bomb_timer(&mut self) {
        if self.ticks_to_bomb > 0 {
            self.ticks_to_bomb -= 1;
            return;
        }
        let mean_interval = self.wave.mean_ticks_between_bombs();
        self.ticks_to_bomb = mean_interval / 2 + self.rng.next_below(mean_interval);

        let index = self.rng.next_below(self.formation.bottom_aliens().count() as u32);
        let bomber = self.formation.bottom_aliens().nth(index as usize);
        if let Some(Alien { body, .. }) = bomber {
            let centre = Vector { x: body.centre.x, y: body.bottom() };
            let velocity = Vector { x: 0, y: self.wave.bomb_speed() };
            push_if_not_full(&mut self.bombs, Body { centre, size: BOMB_SIZE, velocity });
            self.push_event(Event::BombDropped);
        }
    }

    fn start_next_wave(&mut self) {
        self.wave.0 = self.wave.0.saturating_add(1);
        self.formation = Formation::new(self.wave);
        self.bunkers = Bunker::create_row();
        self.push_event(Event::WaveCleared);
        self.clear_projectiles_and_saucer();
        self.enter_phase(Phase::Ready);
    }

    fn lose_lives(&mut self, count: u32) {
        self.lives -= count;
        self.push_event(Event::ShipLost(self.ship.body.centre));
        self.formation.stop_motion();
        self.clear_projectiles_and_saucer();
        self.enter_phase(if self.lives == 0 { Phase::GameOver } else { Phase::ShipLost });
    }

    fn clear_projectiles_and_saucer(&mut self) {
        self.shots.clear();
        self.bombs.clear();
        self.saucer = Saucer::new_waiting(&mut self.rng);
    }
}

pub(super) fn push_if_not_full<T, const CAPACITY: usize>(
    pool: &mut ArrayVec<T, CAPACITY>,
    item: T,
) {
    if !pool.is_full() {
        pool.push(item);
    }
}
