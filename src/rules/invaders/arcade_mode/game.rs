//! The state of Arcade mode, and its progression through waves, bosses and loops.

use arrayvec::ArrayVec;

use super::bomb::BombPool;
use super::boss::Reinforcement;
use super::enemy::Motion;
use super::ship::to_buttons;
use super::squad::Squad;
use super::trigonometry::{UP, compute_length_squared, from_polar};
use super::{
    Bomb, Boss, Chain, Enemy, EnemyKind, Event, NAME, PLAYER_COUNT, Pickup, RULES_VERSION, SECTORS,
    Sector, Ship, ShipState, Shockwave, Shot, WIDTH, Wave,
};
use crate::rules::invaders::game::push_if_not_full;
use crate::rules::rng::Rng;
use crate::rules::{Buttons, Game, Outcome, RulesetVersion, TICKS_PER_SECOND, Vector};

const INITIAL_SPARE_SHIPS: u32 = 3;
const MAX_SPARE_SHIPS: u32 = 6;
/// A bonus squad enters only if the next scripted one is at least this far off.
const MIN_BONUS_GAP_TICKS: i32 = 50;
/// Per sector number, for a wave from which no scripted alien escaped.
const PERFECT_WAVE_POINTS: u32 = 1000;
/// Per sector number, for a sector in which no ship was hit.
const FLAWLESS_SECTOR_POINTS: u32 = 5000;
/// For each spare ship, at each ending.
const SPARE_SHIP_POINTS: u32 = 5000;

/// The current phase of the game. Ships can move and fire in all but `GameOver`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The ships arrive in a sector.
    SectorIntro,
    /// A wave is in progress.
    Wave,
    /// The pause after a wave.
    WaveCleared,
    /// The pause before a boss.
    BossWarning,
    /// A boss fight is in progress.
    Boss,
    /// The pause after a boss.
    SectorCleared,
    /// The flight home, after the last sector of a loop.
    Ending,
    /// No ships remain, or the last loop is complete.
    GameOver,
}

impl Phase {
    /// The duration of a phase that ends by itself.
    pub const fn get_duration_ticks(self) -> Option<u32> {
        match self {
            Self::WaveCleared => Some(3 * TICKS_PER_SECOND / 2),
            Self::SectorIntro | Self::BossWarning => Some(3 * TICKS_PER_SECOND),
            Self::SectorCleared => Some(5 * TICKS_PER_SECOND),
            Self::Ending => Some(15 * TICKS_PER_SECOND),
            Self::Wave | Self::Boss | Self::GameOver => None,
        }
    }
}

/// The whole state of a run. A tick does not allocate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArcadeMode {
    pub(super) rng: Rng,
    phase: Phase,
    phase_elapsed_ticks: u32,
    /// Counts sectors across loops.
    level: u32,
    pub(super) wave_index: usize,
    has_reached_ending: bool,
    pub(super) score: u32,
    bonus_points: u32,
    pub(super) kill_count: u32,
    pub(super) is_wave_perfect: bool,
    pub(super) is_sector_flawless: bool,
    pub(super) chain: Chain,
    pub(super) spare_ship_count: u32,
    pub(super) ships: [Ship; PLAYER_COUNT],
    pub(super) boss: Option<Boss>,
    pub(super) enemies: ArrayVec<Enemy, 160>,
    pub(super) shots: ArrayVec<Shot, 160>,
    pub(super) bombs: BombPool,
    pub(super) pickups: ArrayVec<Pickup, 16>,
    pub(super) shockwaves: ArrayVec<Shockwave, 32>,
    pub(super) cancelled_bombs: ArrayVec<Vector, 256>,
    pub(super) events: ArrayVec<Event, 128>,
}

impl Game for ArcadeMode {
    fn ruleset_version(&self) -> RulesetVersion {
        let squads = SECTORS.iter().flat_map(|sector| &sector.waves).flat_map(|wave| wave.squads);
        RulesetVersion::new(NAME, RULES_VERSION, squads.map(|squad| squad.layout))
    }

    fn tick(&mut self, buttons: Buttons) {
        self.events.clear();
        self.cancelled_bombs.clear();
        if self.phase == Phase::GameOver {
            return;
        }
        if self.phase == Phase::Wave {
            self.spawn_due_squad();
        }
        self.phase_elapsed_ticks += 1;
        for index in 0..PLAYER_COUNT {
            self.update_ship(index, buttons.get_player(index));
        }
        self.update_boss();
        self.update_enemies();
        self.resolve_collisions();
        // The chain does not time out while there is nothing to hit.
        if self.enemies.iter().any(Enemy::is_in_field) {
            self.chain.advance_timer();
        }
        self.update_phase();
    }

    fn score(&self) -> u32 {
        self.score
    }

    /// A run that has reached the ending is won, however its second loop ends.
    fn outcome(&self) -> Option<Outcome> {
        let outcome = if self.has_reached_ending { Outcome::Won } else { Outcome::Lost };
        (self.phase == Phase::GameOver).then_some(outcome)
    }

    /// Omits `FIRE`: while it is held, shots follow the reload timer rather than the input.
    fn effective_buttons(&self, _: Buttons) -> Buttons {
        Buttons::from_players(self.ships.map(|ship| to_buttons(ship.body.velocity)))
    }
}

impl ArcadeMode {
    /// The number of times that a complete run plays the sectors.
    pub const LOOP_COUNT: u32 = 2;

    /// Creates a run that starts at `level`, which counts sectors across loops from 0. `seed`
    /// determines the timing of attacks and the weapon drops.
    ///
    /// Returns `None` if `level` is beyond the last loop.
    pub fn new(seed: u64, level: u32) -> Option<Self> {
        if level >= Self::LOOP_COUNT * SECTORS.len() as u32 {
            return None;
        }
        let power = (1 + level as i32).min(Ship::MAX_POWER - 1);
        let mut ships = [WIDTH / 2, WIDTH * 2 / 3].map(|x| Ship::new(x, power));
        ships[0].state = ShipState::Flying;
        let mut game = Self {
            rng: Rng::new(seed),
            phase: Phase::SectorIntro,
            phase_elapsed_ticks: 0,
            level,
            wave_index: 0,
            has_reached_ending: false,
            score: 0,
            bonus_points: 0,
            kill_count: 0,
            is_wave_perfect: true,
            is_sector_flawless: true,
            chain: Chain::default(),
            spare_ship_count: INITIAL_SPARE_SHIPS,
            ships,
            boss: None,
            enemies: ArrayVec::new(),
            shots: ArrayVec::new(),
            bombs: BombPool::new(),
            pickups: ArrayVec::new(),
            shockwaves: ArrayVec::new(),
            cancelled_bombs: ArrayVec::new(),
            events: ArrayVec::new(),
        };
        game.enter_phase(Phase::SectorIntro);
        Some(game)
    }

    /// The current phase.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The ticks since the phase began. It stays 0 in [`Phase::GameOver`].
    pub fn phase_elapsed_ticks(&self) -> u32 {
        self.phase_elapsed_ticks
    }

    /// The zero-based index of the sector, counted across loops.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The zero-based index of the loop.
    pub fn loop_index(&self) -> u32 {
        self.level / SECTORS.len() as u32
    }

    /// The current index into [`SECTORS`].
    pub fn sector_index(&self) -> usize {
        self.level as usize % SECTORS.len()
    }

    /// The current sector.
    pub fn sector(&self) -> &'static Sector {
        &SECTORS[self.sector_index()]
    }

    /// The current index into [`Sector::waves`]. It stays at the last during the boss fight.
    pub fn wave_index(&self) -> usize {
        self.wave_index
    }

    /// The current wave.
    pub fn wave(&self) -> &'static Wave {
        &self.sector().waves[self.wave_index]
    }

    /// The points that were awarded when the current phase began.
    pub fn bonus_points(&self) -> u32 {
        self.bonus_points
    }

    /// The number of enemies destroyed in this run.
    pub fn kill_count(&self) -> u32 {
        self.kill_count
    }

    /// The score multiplier, which the players share.
    pub fn chain(&self) -> Chain {
        self.chain
    }

    /// The number of respawns left, which the players share.
    pub fn spare_ship_count(&self) -> u32 {
        self.spare_ship_count
    }

    /// Each player's ship.
    pub fn ships(&self) -> &[Ship; PLAYER_COUNT] {
        &self.ships
    }

    /// The boss fight in progress, and the boss's main body.
    pub fn boss(&self) -> Option<(Boss, &Enemy)> {
        self.boss.zip(self.enemies.iter().find(|enemy| enemy.kind.is_boss()))
    }

    /// The living enemies, including those outside the playfield.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// The players' shots in flight.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The enemies' bombs in flight.
    pub fn bombs(&self) -> &[Bomb] {
        &self.bombs.bombs
    }

    /// The falling pickups.
    pub fn pickups(&self) -> &[Pickup] {
        &self.pickups
    }

    /// The expanding shockwaves.
    pub fn shockwaves(&self) -> &[Shockwave] {
        &self.shockwaves
    }

    /// The positions of up to 256 of the bombs that shockwaves cancelled in the last tick.
    pub fn cancelled_bombs(&self) -> &[Vector] {
        &self.cancelled_bombs
    }

    /// The events of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn push_event(&mut self, event: Event) {
        push_if_not_full(&mut self.events, event);
    }

    pub(super) fn add_points(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// The position of the flying ship that is nearest to `position`.
    pub(super) fn find_nearest_ship(&self, position: Vector) -> Option<Vector> {
        let centres = self.ships.iter().filter(|it| it.is_flying()).map(|it| it.body.centre);
        centres.min_by_key(|&centre| compute_length_squared(centre - position))
    }

    /// As [`Self::find_nearest_ship`], or else the position of the first player's wreck.
    fn find_target(&self, position: Vector) -> Vector {
        self.find_nearest_ship(position).unwrap_or(self.ships[0].body.centre)
    }

    fn update_ship(&mut self, index: usize, buttons: Buttons) {
        let (ship, is_fire_held) = (&mut self.ships[index], buttons.contains(Buttons::FIRE));
        match &mut ship.state {
            ShipState::Flying => {
                ship.steer(buttons);
                if ship.update_timers(is_fire_held) {
                    let (weapon, muzzle) = (ship.weapon, ship.get_muzzle_position());
                    for shot in weapon.create_volley(ship.power, muzzle) {
                        push_if_not_full(&mut self.shots, shot);
                    }
                    self.push_event(Event::Fired(weapon, muzzle));
                }
            }
            ShipState::Absent if is_fire_held => {
                self.ships[index].power = self.ships[0].power;
                self.spawn_ship(index);
            }
            ShipState::Destroyed { ticks_left: 0 } if self.spare_ship_count > 0 => {
                self.spare_ship_count -= 1;
                self.spawn_ship(index);
            }
            ShipState::Destroyed { ticks_left } => *ticks_left = ticks_left.saturating_sub(1),
            ShipState::Absent => {}
        }
    }

    fn spawn_ship(&mut self, index: usize) {
        self.ships[index].spawn();
        self.push_event(Event::ShipSpawned(self.ships[index].body.centre));
    }

    /// The scale on the health of every enemy but a boss and its parts. It rises fastest in the first
    /// sector, as the ships' power does.
    fn get_health_percent(&self) -> i32 {
        let wave_count = (self.level as usize * self.sector().waves.len() + self.wave_index) as i32;
        100 + 20 * wave_count.min(4) + 4 * wave_count
    }

    fn spawn_due_squad(&mut self) {
        let tick = self.phase_elapsed_ticks as i32;
        let next_squad = self.wave().squads.iter().find(|squad| squad.get_start_tick() >= tick);
        match next_squad.map(|squad| (squad, squad.get_start_tick() - tick)) {
            Some((squad, 0)) => self.spawn_squad(squad),
            Some((_, MIN_BONUS_GAP_TICKS..)) if self.enemies.is_empty() => {
                let squads = self.sector().bonus_squads;
                let index = self.rng.next_below(squads.len() as u32);
                self.spawn_squad(&squads[index as usize]);
            }
            _ => {}
        }
    }

    fn spawn_squad(&mut self, squad: &'static Squad) {
        for (kind, slot) in squad.list_members() {
            let motion = Motion::Squad { slot, entry_age: 0 };
            self.spawn_enemy(kind, motion, slot.compute_position(0, 0), Vector::default());
        }
    }

    pub(super) fn spawn_enemy(
        &mut self,
        kind: EnemyKind,
        motion: Motion,
        centre: Vector,
        velocity: Vector,
    ) {
        const STEP_COUNT: i32 = 1024;
        let mut enemy = Enemy::new(kind, motion, centre, self.get_health_percent());
        enemy.body.velocity = velocity;
        // The first attack comes sooner at each level.
        let step = self.rng.next_below(STEP_COUNT as u32) as i32;
        enemy.stagger_attack(step, STEP_COUNT * (6 + self.level as i32) / 3);
        push_if_not_full(&mut self.enemies, enemy);
    }

    /// Spawns `count` enemies at `centre`, which fly up and apart.
    pub(super) fn scatter_enemies(&mut self, kind: EnemyKind, count: i32, centre: Vector) {
        let motion = match kind {
            EnemyKind::Wasp => Motion::Dive { slot: None, start_age: 0 },
            _ => Motion::Ballistic,
        };
        for index in 0..count {
            let jitter = self.rng.next_below(400) as i32 - 200;
            let angle = UP + (2 * index + 1 - count) * 1200 / count + jitter;
            self.spawn_enemy(kind, motion, centre, from_polar(95, angle));
        }
    }

    fn update_boss(&mut self) {
        let Some((mut boss, &core)) = self.boss() else { return };
        let origin = core.body.centre;
        if boss.advance(&core) {
            push_if_not_full(&mut self.shockwaves, Shockwave::create_harmless(origin));
            self.push_event(Event::BossEnraged(origin));
        }
        self.boss = Some(boss);
        let bomb_count = self.bombs().len();
        let reinforcement = boss.attack(origin, self.find_target(origin), &mut self.bombs);
        if reinforcement.is_some() || self.bombs().len() > bomb_count {
            self.push_event(Event::EnemyFired(origin));
        }
        if let Some(Reinforcement { kind, count }) = reinforcement {
            self.scatter_enemies(kind, count, origin);
        }
    }

    fn update_enemies(&mut self) {
        let mut index = 0;
        while index < self.enemies.len() {
            let target = self.find_target(self.enemies[index].body.centre);
            let enemy = &mut self.enemies[index];
            if enemy.advance(target, self.boss.as_ref()) {
                if enemy.kind.is_boss() && enemy.age_ticks > Boss::OVERHEAT_TICKS {
                    enemy.health -= 1;
                }
                let event = enemy.update_attack(target, &mut self.bombs);
                event.into_iter().for_each(|event| self.push_event(event));
                index += 1;
            } else {
                let Enemy { kind, motion, .. } = self.enemies.remove(index);
                let is_bonus = matches!(motion, Motion::Squad { slot, .. }
                    if self.sector().bonus_squads.contains(slot.get_squad()));
                self.is_wave_perfect &=
                    is_bonus || matches!(kind, EnemyKind::Asteroid | EnemyKind::Rubble);
            }
        }
    }

    fn update_phase(&mut self) {
        let can_respawn = |ship: &Ship| match ship.state {
            ShipState::Destroyed { ticks_left } => ticks_left > 0 || self.spare_ship_count > 0,
            state => state == ShipState::Flying,
        };
        if !self.ships.iter().any(can_respawn) {
            return self.enter_phase(Phase::GameOver);
        }
        let elapsed_ticks = self.phase_elapsed_ticks;
        let is_complete = match self.phase {
            Phase::Wave => {
                let mut squads = self.wave().squads.iter();
                self.enemies.is_empty()
                    && squads.all(|squad| squad.get_start_tick() < elapsed_ticks as i32)
            }
            Phase::Boss => self.boss().is_none(),
            phase => phase.get_duration_ticks() == Some(elapsed_ticks),
        };
        if is_complete {
            let next_phase = self.advance_indices();
            self.enter_phase(next_phase);
        }
    }

    /// Advances the wave index or the level if the current phase completes it, and returns the
    /// next phase.
    fn advance_indices(&mut self) -> Phase {
        match self.phase {
            Phase::SectorIntro => Phase::Wave,
            Phase::Wave => Phase::WaveCleared,
            Phase::WaveCleared if self.wave_index + 1 < self.sector().waves.len() => {
                self.wave_index += 1;
                Phase::Wave
            }
            Phase::WaveCleared => Phase::BossWarning,
            Phase::BossWarning => Phase::Boss,
            Phase::Boss => Phase::SectorCleared,
            Phase::SectorCleared if self.sector_index() + 1 == SECTORS.len() => Phase::Ending,
            Phase::Ending if self.loop_index() + 1 == Self::LOOP_COUNT => Phase::GameOver,
            Phase::SectorCleared | Phase::Ending => {
                (self.level, self.wave_index) = (self.level + 1, 0);
                Phase::SectorIntro
            }
            Phase::GameOver => Phase::GameOver,
        }
    }

    pub(super) fn enter_phase(&mut self, phase: Phase) {
        (self.phase, self.phase_elapsed_ticks, self.bonus_points) = (phase, 0, 0);
        let sector_number = self.level + 1;
        match phase {
            Phase::SectorIntro => {
                self.is_sector_flawless = true;
                self.bombs.speed_percent = 100 + 25 * self.loop_index() as i32;
            }
            Phase::Wave => self.is_wave_perfect = true,
            Phase::WaveCleared => {
                self.bonus_points =
                    u32::from(self.is_wave_perfect) * PERFECT_WAVE_POINTS * sector_number;
            }
            Phase::BossWarning => {}
            Phase::Boss => self.spawn_boss(),
            Phase::SectorCleared => {
                self.boss = None;
                self.spare_ship_count = (self.spare_ship_count + 1).min(MAX_SPARE_SHIPS);
                self.bonus_points =
                    u32::from(self.is_sector_flawless) * FLAWLESS_SECTOR_POINTS * sector_number;
            }
            Phase::Ending => {
                self.has_reached_ending = true;
                self.bonus_points = SPARE_SHIP_POINTS * self.spare_ship_count;
            }
            Phase::GameOver => self.stop_motion(),
        }
        self.add_points(self.bonus_points);
        self.push_event(Event::PhaseStarted(phase));
    }

    fn spawn_boss(&mut self) {
        let player_count = self.ships.iter().filter(|ship| ship.state != ShipState::Absent).count();
        let health_percent = 50 + 50 * player_count as i32 + 30 * self.loop_index() as i32;
        let boss = Boss::new(self.sector().boss);
        self.enemies.extend(boss.create_enemies(health_percent));
        self.boss = Some(boss);
    }

    /// Leaves a still scene, so that rendering has nothing to interpolate.
    fn stop_motion(&mut self) {
        self.shots.clear();
        self.bombs.bombs.clear();
        self.pickups.clear();
        self.shockwaves.clear();
        let enemy_bodies = self.enemies.iter_mut().map(|enemy| &mut enemy.body);
        for body in enemy_bodies.chain(self.ships.iter_mut().map(|ship| &mut ship.body)) {
            body.velocity = Vector::default();
        }
    }
}
