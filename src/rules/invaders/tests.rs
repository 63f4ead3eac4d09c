use super::wave::Wave;
use super::*;
use crate::rules::{Body, Buttons, Game, Outcome, PIXEL, TICKS_PER_SECOND, Vector};

const IDLE: Buttons = Buttons::NONE;
const LEFT: Buttons = Buttons::LEFT;
const RIGHT: Buttons = Buttons::RIGHT;
const FIRE: Buttons = Buttons::FIRE;
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn hold_buttons(game: &mut Invaders, input: Buttons, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(input));
}

#[track_caller]
fn hold_until(game: &mut Invaders, input: Buttons, condition: impl Fn(&Invaders) -> bool) {
    for _ in 0..10 * MINUTE {
        if condition(game) {
            return;
        }
        game.tick(input);
    }
    panic!("the condition was not met within ten minutes");
}

fn start_fighting() -> Invaders {
    let mut game = Invaders::new(1);
    hold_until(&mut game, IDLE, |game| game.phase() == Phase::Fighting);
    game
}

fn find_top_alien(game: &Invaders) -> Body {
    game.aliens().min_by_key(|alien| alien.row).unwrap().body
}

fn kill_all_but(game: &mut Invaders, survivor_count: usize) {
    for alien in game.aliens().skip(survivor_count).collect::<Vec<_>>() {
        for _ in 0..alien.health {
            game.formation.damage_alien(alien);
        }
    }
}

fn destroy_ship(game: &mut Invaders) {
    hold_until(game, IDLE, |game| game.phase() == Phase::Fighting);
    game.bombs.push(game.ship.body);
    game.tick(IDLE);
}

/// Spawns a shot at the centre of `body`, and simulates one tick.
fn shoot_at(game: &mut Invaders, body: Body) {
    let velocity = Vector { x: 0, y: -1 };
    game.shots.push(Body { size: Vector::from_pixels(6, 16), velocity, ..body });
    game.tick(IDLE);
}

fn list_cells(bunker: &Bunker) -> Vec<[u32; 2]> {
    bunker.cell_runs().flat_map(|(row, columns)| columns.map(move |x| [x, row])).collect()
}

#[test]
fn the_ship_moves_at_200_pixels_per_second() {
    for (input, x) in [(LEFT, 200), (RIGHT, 600), (LEFT | RIGHT, 400)] {
        let mut game = Invaders::new(1);
        hold_buttons(&mut game, input, TICKS_PER_SECOND);
        assert_eq!(game.ship().unwrap().centre.x, x * PIXEL);
    }
}

#[test]
fn the_gun_fires_every_half_second_at_250_pixels_a_second() {
    let mut game = Invaders::new(1);
    hold_buttons(&mut game, FIRE, 30);
    assert_eq!(game.shots().len(), 1);
    game.tick(FIRE);
    let [first, second] = game.shots() else { panic!("expected two shots") };
    assert_eq!(second.centre - first.centre, Vector::from_pixels(0, 125));
}

#[test]
fn each_kind_has_its_hit_points_and_scores_only_when_killed() {
    for (kind, hits, points) in
        [(Kind::Beetle, 1, 10), (Kind::Jelly, 1, 20), (Kind::Moth, 2, 40), (Kind::Watcher, 3, 80)]
    {
        let mut game = Invaders::new(1);
        let alien = game.aliens().find(|alien| alien.kind == kind).unwrap();
        for health in (1..hits).rev() {
            shoot_at(&mut game, alien.body);
            assert_eq!(game.events(), [Event::AlienDamaged(Alien { health, ..alien })]);
            assert_eq!(game.score(), 0);
        }
        shoot_at(&mut game, alien.body);
        assert_eq!((game.score(), game.aliens().count(), game.shots()), (points, 45, &[][..]));
    }
}

#[test]
fn a_bunker_erodes_only_where_it_is_hit_until_a_shot_gets_through() {
    let mut game = Invaders::new(1);
    let intact = *game.bunkers();
    hold_buttons(&mut game, RIGHT, 24);
    hold_until(&mut game, FIRE, |game| matches!(game.events(), [.., Event::BunkerHit(_)]));
    let remaining = list_cells(&game.bunkers()[2]);
    let cleared: Vec<_> =
        list_cells(&intact[2]).into_iter().filter(|cell| !remaining.contains(cell)).collect();
    let is_near = |&[x, y]: &[u32; 2]| (12..24).contains(&x) && (8..19).contains(&y);
    assert!(cleared.len() > 10 && cleared.iter().all(is_near), "{cleared:?}");
    assert_eq!([0, 1, 3].map(|i| game.bunkers()[i]), [0, 1, 3].map(|i| intact[i]));

    let bunker_top = intact[2].top();
    hold_until(&mut game, FIRE, |game| game.shots().iter().any(|shot| shot.bottom() < bunker_top));
    assert_eq!(game.lives(), 3);
}

#[test]
fn the_fastest_bomb_does_not_tunnel_through_a_bunker() {
    for offset in 0..8 {
        let mut game = start_fighting();
        let centre = Vector::from_pixels(160, 440 + offset);
        let velocity = Vector { x: 0, y: Wave(u16::MAX).bomb_speed() };
        game.bombs.push(Body { centre, size: Vector::from_pixels(6, 16), velocity });
        hold_until(&mut game, IDLE, |game| game.bombs().iter().all(|b| b.velocity != velocity));
        assert!(!list_cells(&game.bunkers()[0]).contains(&[18, 0]), "{offset}");
    }
}

#[test]
fn the_saucer_awards_points_and_respawns() {
    let mut game = start_fighting();
    let wait_for_saucer = |game: &mut Invaders| {
        while game.saucer().is_none() {
            game.bombs.clear();
            game.tick(IDLE);
            assert_eq!(game.outcome(), None);
        }
    };
    wait_for_saucer(&mut game);
    let saucer = game.saucer().unwrap();
    shoot_at(&mut game, saucer);
    assert!(game.saucer().is_none() && (100..=300).contains(&game.score()));
    wait_for_saucer(&mut game);
}

#[test]
fn a_life_is_earned_once_for_each_5000_points() {
    let mut game = Invaders::new(1);
    game.score = 4990;
    for _ in 0..2 {
        let beetle = game.aliens().find(|alien| alien.kind == Kind::Beetle).unwrap();
        shoot_at(&mut game, beetle.body);
        assert_eq!(game.lives(), 4);
        assert_eq!(game.events().contains(&Event::ExtraLife), game.score() == 5000);
    }
}

#[test]
fn the_formation_drops_and_turns_at_the_edge() {
    let mut formation = Invaders::new(1).formation;
    let corner = |formation: &formation::Formation| formation.aliens().next().unwrap().body;
    let start = corner(&formation);
    for _ in 0..MINUTE {
        formation.march();
        if corner(&formation).velocity.x < 0 {
            break;
        }
    }
    assert_eq!(corner(&formation).centre.y, start.centre.y + 16 * PIXEL);
    assert!(corner(&formation).centre.x > start.centre.x + 100 * PIXEL);
}

#[test]
fn the_formation_speeds_up_as_aliens_are_killed() {
    let speeds = [46, 30, 10, 2, 1].map(|survivor_count| {
        let mut game = start_fighting();
        kill_all_but(&mut game, survivor_count);
        game.tick(IDLE);
        find_top_alien(&game).velocity.x
    });
    assert!(speeds.is_sorted_by(|slower, faster| slower < faster), "{speeds:?}");
}

#[test]
fn the_next_wave_starts_lower_and_faster() {
    let mut game = start_fighting();
    game.tick(IDLE);
    let first = find_top_alien(&game);
    kill_all_but(&mut game, 0);
    game.tick(IDLE);
    assert_eq!((game.wave(), game.phase(), game.aliens().count()), (2, Phase::Ready, 46));
    hold_until(&mut game, IDLE, |game| find_top_alien(game).velocity.x > 0);
    assert!(find_top_alien(&game).centre.y > first.centre.y);
    assert!(find_top_alien(&game).velocity.x > first.velocity.x);
}

#[test]
fn bombs_cost_an_idle_player_one_life_at_a_time() {
    let mut game = Invaders::new(1);
    hold_until(&mut game, IDLE, |game| game.ship().is_none());
    assert_eq!((game.lives(), game.phase()), (2, Phase::ShipLost));
    hold_until(&mut game, IDLE, |game| game.ship().is_some());
    assert_eq!((game.lives(), game.bombs()), (2, &[][..]));
}

#[test]
fn a_landing_ends_the_game_regardless_of_lives() {
    let mut game = start_fighting();
    while game.formation.bottom_aliens().all(|alien| alien.body.bottom() <= game.ship.body.top()) {
        game.formation.march();
    }
    game.tick(IDLE);
    assert_eq!((game.lives(), game.phase()), (0, Phase::GameOver));
}

#[test]
fn nothing_changes_after_the_last_life() {
    let mut game = Invaders::new(1);
    (0..3).for_each(|_| destroy_ship(&mut game));
    assert_eq!(game.outcome(), Some(Outcome::Lost));
    game.tick(IDLE);
    let end = game.clone();
    hold_buttons(&mut game, FIRE | LEFT, MINUTE);
    assert_eq!(game, end);
}

#[test]
fn a_run_is_deterministic_for_a_seed_and_input() {
    let history = |seed| {
        let mut game = Invaders::new(seed);
        let bombs_after = |input| {
            game.tick(input);
            game.bombs().to_vec()
        };
        Buttons::generate_random(9).take(1000).map(bombs_after).collect::<Vec<_>>()
    };
    assert_eq!(history(1), history(1));
    assert_ne!(history(1), history(2));
}

#[test]
fn random_input_preserves_the_position_velocity_and_score_invariants() {
    let field = Body::stationary(
        Vector::from_pixels(WIDTH / 2, HEIGHT / 2),
        Vector::from_pixels(WIDTH, HEIGHT),
    );
    for seed in 0..12 {
        let mut game = Invaders::new(seed);
        for input in Buttons::generate_random(seed).take(3 * MINUTE as usize) {
            let before = game.clone();
            game.tick(input);
            for body in game.aliens().map(|alien| alien.body).chain(game.ship()) {
                let allowed_region = Body { size: field.size - body.size - body.size, ..field };
                assert!(
                    body.overlaps(&allowed_region),
                    "seed {seed}: {body:?} is outside the playfield"
                );
            }
            assert!(game.shots().iter().chain(game.bombs()).all(|body| body.overlaps(&field)));
            assert_eq!(game.lives() == 0, game.phase() == Phase::GameOver, "seed {seed}");
            assert!(game.score() >= before.score(), "seed {seed}");
            if let (Some(previous), Some(current)) = (before.ship(), game.ship()) {
                assert_eq!(previous.centre + current.velocity, current.centre, "seed {seed}");
            }
        }
    }
}

#[test]
fn the_autopilot_clears_two_waves() {
    for seed in 0..4 {
        let mut game = Invaders::new(seed);
        while game.wave() < 3 {
            game.tick(choose_autopilot_buttons(&game));
            assert_ne!(game.phase(), Phase::GameOver, "seed {seed}, wave {}", game.wave());
        }
    }
}
