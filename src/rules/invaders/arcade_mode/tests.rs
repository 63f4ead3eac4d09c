//! Tests of Arcade mode's rules, scripts and fairness.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::enemy::Motion;
use super::*;
use crate::rules::{
    Buttons, Game, Outcome, PIXEL, PerceptionDelay, Replay, TICKS_PER_SECOND, TimingNoise,
};

const SECOND: u32 = TICKS_PER_SECOND;
const LAST_SECTOR: u32 = SECTORS.len() as u32 - 1;

fn create_game(seed: u64, level: u32, phase: Phase) -> ArcadeMode {
    let mut game = ArcadeMode::new(seed, level).unwrap();
    game.enter_phase(phase);
    game
}

fn hold_buttons(game: &mut ArcadeMode, buttons: Buttons, tick_count: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for buttons in repeat_n(buttons, tick_count as usize) {
        game.tick(buttons);
        events.extend(game.events());
    }
    events
}

/// A game in which nothing happens for 15 seconds, with one `kind` of enemy that falls slowly from
/// `offset` pixels off the ship.
fn create_duel(kind: EnemyKind, [x, y]: [i32; 2]) -> ArcadeMode {
    let mut game = create_game(1, 0, Phase::Ending);
    let centre = game.ships[0].body.centre + Vector::from_pixels(x, y);
    game.spawn_enemy(kind, Motion::Ballistic, centre, Vector::default());
    game
}

fn hit_ship(game: &mut ArcadeMode, index: usize) {
    game.ships[index].invulnerable_ticks_left = 0;
    game.shockwaves.clear();
    game.bombs.launch(BombKind::Orb, game.ships[index].body.centre, Vector::default());
    game.tick(Buttons::NONE);
}

fn count_hits(events: &[Event]) -> usize {
    events.iter().filter(|it| matches!(it, Event::ShipLost(_) | Event::ShieldLost(_))).count()
}

/// Ticks `game` until `is_done`, with an autopilot that sees it 200 ms late and has timing noise.
fn play_with_delay(game: &mut ArcadeMode, seed: u64, mut is_done: impl FnMut(&ArcadeMode) -> bool) {
    let (mut delay, mut noise) = (PerceptionDelay::default(), TimingNoise::new(seed));
    // It remembers its own input over the mean latency, but not the noise that was added to it.
    let latency = PerceptionDelay::<ArcadeMode>::TICKS + TimingNoise::MAX_TICKS as usize / 2;
    let mut pending = VecDeque::from(vec![Buttons::NONE; latency]);
    while !is_done(game) {
        assert_eq!(game.outcome(), None, "seed {seed}, wave {}", game.wave().title);
        let observed = delay.observe(game.clone());
        let intended = choose_autopilot_buttons(observed, 0, pending.iter().copied());
        pending.pop_front();
        pending.push_back(intended);
        game.tick(noise.apply(intended));
    }
}

#[test]
fn the_recorded_run_reaches_the_ending() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays/invaders-arcade.replay");
    let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(replay.config().level, 0);
    assert_eq!(replay.verify().unwrap().outcome, Outcome::Won);
}

#[test]
fn a_bot_with_human_reaction_time_clears_the_first_sector() {
    for seed in 0..4 {
        let mut game = ArcadeMode::new(seed, 0).unwrap();
        play_with_delay(&mut game, seed, |game| game.level() == 1);
    }
}

#[test]
fn every_wave_lasts_about_25_seconds() {
    for (level, wave_index) in (0..=LAST_SECTOR).flat_map(|it| (0..4).map(move |wave| (it, wave))) {
        let mut passive = create_game(1, level, Phase::Wave);
        passive.wave_index = wave_index;
        let (mut active, title) = (passive.clone(), passive.wave().title);
        passive.ships[0].invulnerable_ticks_left = u32::MAX;
        let passive_ticks = (1..60 * SECOND).find(|_| {
            passive.tick(Buttons::NONE);
            passive.phase() != Phase::Wave
        });
        let mut active_ticks = 0;
        play_with_delay(&mut active, 1, |game| {
            active_ticks += 1;
            game.phase() != Phase::Wave
        });
        for ticks in [passive_ticks.unwrap(), active_ticks] {
            assert!((20 * SECOND..=30 * SECOND).contains(&ticks), "{title}: {ticks} ticks");
        }
    }
}

#[test]
fn each_stage_of_the_last_boss_has_thousands_of_bombs_and_can_be_dodged_with_delay() {
    for (stage, seed) in (0..Boss::STAGE_COUNT).flat_map(|stage| [(stage, 1), (stage, 2)]) {
        let mut game = create_game(1, LAST_SECTOR, Phase::Boss);
        game.boss.as_mut().unwrap().stage = stage;
        // The boss stays in this stage whatever the damage.
        (game.enemies[0].health, game.enemies[0].max_health) = (1 << 20, 1 << 20);
        let mut stationary = game.clone();
        assert!(count_hits(&hold_buttons(&mut stationary, Buttons::NONE, 20 * SECOND)) > 0);

        let mut peak_count = 0;
        play_with_delay(&mut game, seed, |game| {
            assert_eq!(count_hits(game.events()), 0, "stage {stage}, {:?}", game.boss);
            peak_count = peak_count.max(game.bombs().len());
            game.phase_elapsed_ticks() == 20 * SECOND
        });
        assert!((2000..3500).contains(&peak_count), "stage {stage}: {peak_count} bombs");
    }
}

#[test]
fn every_squad_is_well_formed_and_every_member_crosses_the_field() {
    for sector in &SECTORS {
        for wave in &sector.waves {
            let starts = wave.squads.iter().map(|squad| squad.seconds.start);
            assert!(starts.is_sorted_by(|earlier, later| earlier < later), "{}", wave.title);
        }
        for squad in sector.waves.iter().flat_map(|wave| wave.squads).chain(sector.bonus_squads) {
            let letter_count = squad.layout.bytes().filter(|it| !b"./".contains(it)).count();
            assert_eq!(squad.list_members().count(), letter_count, "{squad:?}");
            for (_, slot) in squad.list_members() {
                let is_in_field = |age: &i32| {
                    FIELD.overlaps(&Body::stationary(
                        slot.compute_position(*age, 0),
                        Vector::splat(0),
                    ))
                };
                let lifetime = slot.get_lifetime_ticks();
                assert!(!is_in_field(&0) && !is_in_field(&lifetime), "{slot:?}");
                assert!(
                    (0..lifetime).filter(is_in_field).count() > 2 * SECOND as usize,
                    "{slot:?}"
                );
            }
        }
    }
}

#[test]
fn a_guard_s_shield_absorbs_bolts_and_recharges_but_does_not_stop_a_laser() {
    let mut game = create_duel(EnemyKind::Guard, [0, -400]);
    let mut with_laser = game.clone();
    hold_buttons(&mut game, Buttons::FIRE, 10);
    hold_buttons(&mut game, Buttons::NONE, 30);
    let guard = game.enemies[0];
    assert_eq!((guard.shield, guard.health), (Enemy::MAX_SHIELD - 4, guard.max_health));
    hold_buttons(&mut game, Buttons::NONE, 100);
    assert_eq!(game.enemies[0].shield, Enemy::MAX_SHIELD);

    with_laser.ships[0].weapon = Weapon::Laser;
    with_laser.tick(Buttons::FIRE);
    let guard = with_laser.enemies[0];
    assert_eq!((guard.shield, guard.health), (Enemy::MAX_SHIELD, guard.max_health - 2));
}

#[test]
fn an_amoeba_splits_into_three_spores() {
    let mut game = create_duel(EnemyKind::Amoeba, [0, -300]);
    while game.kill_count() == 0 {
        game.tick(Buttons::FIRE);
    }
    assert_eq!(Vec::from_iter(game.enemies().iter().map(|it| it.kind)), [EnemyKind::Spore; 3]);
}

#[test]
fn a_mine_destroys_only_the_enemies_in_its_blast() {
    let mut game = create_duel(EnemyKind::Mine, [0, -400]);
    for x in [90, 200] {
        let centre = game.enemies[0].body.centre + Vector::from_pixels(x, 0);
        game.spawn_enemy(EnemyKind::Watcher, Motion::Ballistic, centre, Vector::default());
    }
    hold_buttons(&mut game, Buttons::FIRE, SECOND);
    assert_eq!(Vec::from_iter(game.enemies().iter().map(|it| it.body.centre.x)), [600 * PIXEL]);
}

#[test]
fn a_wasp_signals_dives_and_returns_to_its_formation() {
    let mut game = create_game(1, 0, Phase::Wave);
    (game.wave_index, game.ships[0].invulnerable_ticks_left) = (2, u32::MAX);
    game.tick(Buttons::NONE);
    assert_eq!(game.enemies[0].kind, EnemyKind::Wasp);
    let mut states = Vec::from_iter((0..7 * SECOND).map(|_| {
        game.tick(Buttons::NONE);
        (game.enemies[0].is_telegraphing(), game.enemies[0].is_diving())
    }));
    states.dedup();
    assert_eq!(states[..4], [(false, false), (true, false), (false, true), (false, false)]);
}

#[test]
fn a_beam_is_harmless_during_a_warning_of_over_a_second() {
    let mut game = create_duel(EnemyKind::Lancer, [0, -460]);
    game.enemies[0].stagger_attack(0, 1);
    assert_eq!(count_hits(&hold_buttons(&mut game, Buttons::NONE, SECOND + 2)), 0);
    assert!(game.enemies[0].get_beam().is_some());
    assert_eq!(count_hits(&hold_buttons(&mut game, Buttons::NONE, SECOND / 2)), 1);
}

#[test]
fn a_saucer_drops_another_weapon_that_raises_the_power() {
    let mut game = create_duel(EnemyKind::Saucer, [0, -200]);
    hold_buttons(&mut game, Buttons::FIRE, 3 * SECOND);
    assert_ne!(game.ships[0].weapon, Weapon::Pulse);
    assert_eq!(game.ships[0].power, 2);
}

#[test]
fn the_chain_multiplies_points_halves_at_its_timeout_and_resets_at_a_hit() {
    let mut game = create_duel(EnemyKind::Beetle, [0, -100]);
    (0..4 * Chain::KILLS_PER_STEP).for_each(|_| game.chain.add_kill());
    let initial_score = game.score();
    hold_buttons(&mut game, Buttons::FIRE, 10);
    assert_eq!(game.score() - initial_score, 50);

    hold_buttons(&mut game, Buttons::NONE, 3 * SECOND);
    assert_eq!(game.chain().multiplier(), 5, "it must not time out in an empty field");
    let centre = Vector::from_pixels(50, 60);
    game.spawn_enemy(EnemyKind::Rubble, Motion::Ballistic, centre, Vector::default());
    hold_buttons(&mut game, Buttons::NONE, Chain::TIMEOUT_TICKS);
    assert_eq!(game.chain().multiplier(), 3);
    hit_ship(&mut game, 0);
    assert_eq!(game.chain().multiplier(), 1);
}

#[test]
fn hits_cost_the_shield_then_each_ship_and_then_nothing_changes() {
    let mut game = ArcadeMode::new(1, 2).unwrap();
    hit_ship(&mut game, 0);
    assert!(game.ships[0].is_flying() && !game.ships[0].has_shield);
    for expected_spare_count in [3, 2, 1, 0] {
        assert_eq!((game.spare_ship_count(), game.outcome()), (expected_spare_count, None));
        hit_ship(&mut game, 0);
        hold_buttons(&mut game, Buttons::NONE, SECOND + 1);
    }
    assert_eq!((game.outcome(), game.ships[0].power), (Some(Outcome::Lost), 2));
    let end = game.clone();
    hold_buttons(&mut game, Buttons::ALL, SECOND);
    assert_eq!(game, end);
}

#[test]
fn player_two_joins_by_firing_and_plays_on_after_player_one_is_out() {
    let mut game = create_game(1, 0, Phase::Ending);
    let second_player = |buttons| Buttons::from_players([Buttons::NONE, buttons]);
    game.tick(second_player(Buttons::LEFT));
    assert_eq!(game.ships[1].state, ShipState::Absent);
    game.tick(second_player(Buttons::FIRE));
    hold_buttons(&mut game, second_player(Buttons::RIGHT), 5);
    assert_eq!(game.ships.map(|ship| ship.body.velocity.x), [0, ship::SPEED]);

    (game.spare_ship_count, game.ships[0].has_shield) = (0, false);
    hit_ship(&mut game, 0);
    hold_buttons(&mut game, Buttons::NONE, 2 * SECOND);
    assert_eq!((game.ships.map(|ship| ship.is_flying()), game.outcome()), ([false, true], None));
    game.enter_phase(Phase::SectorCleared);
    game.tick(Buttons::NONE);
    assert!(game.ships[0].is_flying(), "the ship that a boss earns must revive player one");
}

#[test]
fn the_ending_leads_to_a_harder_loop_and_the_second_ending_ends_the_run() {
    let mut game = create_game(1, LAST_SECTOR, Phase::SectorCleared);
    hold_buttons(&mut game, Buttons::NONE, 24 * SECOND);
    assert_eq!((game.loop_index(), game.sector_index(), game.phase()), (1, 0, Phase::Wave));
    let mut first_loop = create_game(1, 0, Phase::Wave);
    first_loop.tick(Buttons::NONE);
    assert!(game.enemies[0].max_health > first_loop.enemies[0].max_health);
    assert!(game.bombs.speed_percent > first_loop.bombs.speed_percent);

    let last_level = 2 * LAST_SECTOR + 1;
    let mut game = create_game(1, last_level, Phase::SectorCleared);
    hold_buttons(&mut game, Buttons::NONE, 24 * SECOND);
    assert_eq!(game.outcome(), Some(Outcome::Won));
    assert!(ArcadeMode::new(1, last_level + 1).is_none());
}

#[test]
fn a_boss_that_is_never_shot_overheats_for_no_points() {
    let mut game = create_game(1, 0, Phase::Boss);
    game.ships[0].invulnerable_ticks_left = u32::MAX;
    let events = hold_buttons(&mut game, Buttons::NONE, 140 * SECOND);
    assert!(events.iter().any(|it| matches!(it, Event::EnemyKilled(EnemyKind::Flagship, _, 0))));
    assert_eq!(game.level(), 1);
}

#[test]
fn a_run_is_deterministic_for_a_seed_and_input() {
    let simulate = |seed| {
        let mut game = ArcadeMode::new(seed, 0).unwrap();
        Buttons::generate_random(9).take(1500).for_each(|buttons| game.tick(buttons));
        (game.score(), game.bombs().to_vec(), game.enemies().to_vec())
    };
    assert_eq!(simulate(1), simulate(1));
    assert_ne!(simulate(1), simulate(2));
}

#[test]
fn random_input_preserves_the_invariants_in_every_sector() {
    for level in 0..=2 * LAST_SECTOR + 1 {
        let mut game = ArcadeMode::new(level.into(), level).unwrap();
        for buttons in Buttons::generate_random(level.into()).take(150 * SECOND as usize) {
            game.spare_ship_count = 1;
            let (previous_ships, previous_score) = (game.ships, game.score());
            game.tick(buttons);
            assert!(game.score() >= previous_score, "level {level}");
            for (previous, ship) in previous_ships.iter().zip(game.ships()) {
                let interior = Body { size: FIELD.size - ship.body.size / 2, ..FIELD };
                assert!(interior.overlaps(&ship.get_hitbox()), "level {level}: {ship:?}");
                assert!((1..=Ship::MAX_POWER).contains(&ship.power), "level {level}");
                if ship.is_flying() {
                    assert_eq!(previous.body.centre + ship.body.velocity, ship.body.centre);
                }
            }
            for enemy in game.enemies() {
                assert!((1..=enemy.max_health).contains(&enemy.health), "{enemy:?}");
                assert!(enemy.body.velocity.all(|it| it.abs() < 40 * PIXEL), "{enemy:?}");
            }
            assert_eq!(game.boss().is_some(), game.phase() == Phase::Boss, "level {level}");
            assert!(!game.enemies.is_full() && !game.shots.is_full(), "level {level}");
        }
    }
}
