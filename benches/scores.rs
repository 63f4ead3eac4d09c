//! Times the score server from outside, over loopback. Each request opens its own connection.
//!
//! `cargo bench --no-default-features --features server --bench scores`

#[expect(dead_code, reason = "the tests use the other items")]
#[path = "../tests/server/fixture.rs"]
mod fixture;
#[expect(dead_code, reason = "the tests use the other items")]
#[path = "../tests/server/runs.rs"]
mod runs;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{iter, thread};

use onedraw::rules::invaders::arcade_mode::{self, ArcadeMode};
use onedraw::rules::invaders::{self, Invaders, choose_autopilot_buttons};
use onedraw::rules::{Buttons, GAMES, Game, GameDescriptor, Outcome, Replay, TICKS_PER_SECOND};

use fixture::{NO_RATE_LIMIT, ServerFixture};
use runs::{GAME, create_game, encode_finished_run, generate_random_input, record_run};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn main() {
    bench_concurrent_submissions();
    GAMES.iter().copied().for_each(bench_long_runs);
    bench_million_rows();
}

fn measure_time(operation: impl FnOnce()) -> Duration {
    let start = Instant::now();
    operation();
    start.elapsed()
}

fn print_timings(label: &str, times: impl IntoIterator<Item = Duration>) {
    let mut times: Vec<_> = times.into_iter().map(|time| time.as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let (count, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("  {label:<28} median {median:7.2} ms   worst {worst:7.2} ms   of {count}");
}

/// 1,000 different runs from 50 clients at once, with one concurrent reader, then SIGKILL.
fn bench_concurrent_submissions() {
    let mut server = ServerFixture::start(NO_RATE_LIMIT);
    let replays: Vec<_> = (0..1000).map(encode_finished_run).collect();
    let is_finished = AtomicBool::new(false);
    thread::scope(|threads| {
        let reader = threads.spawn(|| {
            let read = || {
                thread::sleep(Duration::from_millis(10));
                measure_time(|| assert_eq!(server.get("/").status, 200))
            };
            iter::from_fn(|| (!is_finished.load(Ordering::Relaxed)).then(read)).collect::<Vec<_>>()
        });
        let submit = |replay: &Vec<u8>| measure_time(|| drop(server.submit("Ada", replay)));
        let start = Instant::now();
        let clients: Vec<_> = replays
            .chunks(20)
            .map(|chunk| threads.spawn(move || chunk.iter().map(submit).collect::<Vec<_>>()))
            .collect();
        let times: Vec<_> = clients.into_iter().flat_map(|client| client.join().unwrap()).collect();
        is_finished.store(true, Ordering::Relaxed);
        println!("1,000 submissions from 50 clients in {:.2?}", start.elapsed());
        print_timings("a submission", times);
        print_timings("the page meanwhile", reader.join().unwrap());
    });
    server.restart("");
    let stored = &server.get_table(GAME.name)["total"];
    println!("  {stored} stored after kill -9");
    assert_eq!(stored, replays.len());
}

/// Input that survives for ten minutes: the autopilot's for Invaders, and idle input otherwise.
fn generate_ten_minute_input(game: GameDescriptor, seed: u64) -> Vec<Buttons> {
    match game.name {
        invaders::NAME => record_autopilot(Invaders::new(seed), choose_autopilot_buttons),
        arcade_mode::NAME => record_autopilot(ArcadeMode::new(seed, 0).unwrap(), |game| {
            arcade_mode::choose_autopilot_buttons(game, 0, [])
        }),
        _ => vec![Buttons::NONE; 10 * MINUTE as usize],
    }
}

fn record_autopilot<G: Game>(mut game: G, choose_buttons: impl Fn(&G) -> Buttons) -> Vec<Buttons> {
    let play = || {
        let buttons = choose_buttons(&game);
        game.tick(buttons);
        game.outcome().is_none().then_some(buttons)
    };
    iter::from_fn(play).take(10 * MINUTE as usize).collect()
}

fn bench_long_runs(game: GameDescriptor) {
    let run = |seed| {
        record_run(
            create_game(game, seed),
            generate_ten_minute_input(game, seed).into_iter().chain(generate_random_input(seed)),
        )
    };
    let is_long = |run: &Replay| run.claimed_result().ticks >= 10 * MINUTE;
    let finished_runs =
        (0..500).map(run).filter(|run| run.claimed_result().outcome != Outcome::Quit);
    let replays: Vec<_> = finished_runs.filter(is_long).take(5).collect();
    let minutes =
        replays.iter().map(|run| f64::from(run.claimed_result().ticks) / f64::from(MINUTE));
    let bytes = replays.iter().map(|run| run.to_bytes().len()).max().expect("no long run");
    println!("{}: runs of {:.1?} minutes, up to {bytes} bytes", game.name, Vec::from_iter(minutes));

    let server = ServerFixture::start("");
    let submit =
        |bytes: Vec<u8>| measure_time(|| assert_eq!(server.submit("Ada", &bytes).status, 201));
    print_timings("check, store and rank", replays.iter().map(Replay::to_bytes).map(submit));
}

/// Scores are multiples of ten up to 100,000, and low ones are the most common.
fn bench_million_rows() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    server.insert_rows(
        GAME.name,
        1_000_000,
        "(n * 7919 % 10007) * (n * 104729 % 10009) / 10007 * 10",
    );
    println!("1,000,000 rows");
    let table = format!("/api/scores/{}?page=", GAME.name);
    for (label, path) in [
        ("first page", format!("{table}1")),
        ("middle page", format!("{table}25000")),
        ("last page", format!("{table}50000")),
        ("web page", "/".into()),
    ] {
        print_timings(
            label,
            (0..200).map(|_| measure_time(|| assert_eq!(server.get(&path).status, 200))),
        );
    }
    let submit =
        |bytes: Vec<u8>| measure_time(|| assert_eq!(server.submit("Ada", &bytes).status, 201));
    print_timings("a submission near the bottom", (0..200).map(encode_finished_run).map(submit));
}
