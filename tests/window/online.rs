//! The real game and the real score server, over loopback.

#[expect(dead_code, reason = "the server's own tests use the rest")]
#[path = "../server/fixture.rs"]
mod server_fixture;

use std::fs;
use std::path::Path;
use std::process::Command;

use onedraw::rules::invaders::{Invaders, NAME};
use onedraw::rules::{Buttons, Game, Replay};
use serde_json::json;
use tempfile::TempDir;

use self::server_fixture::ServerFixture;
use crate::{Process, Screen, wait_for};

const GAME_EXECUTABLE: &str = env!("CARGO_BIN_EXE_onedraw");
/// The color of the most recent run's row in a table.
const HIGHLIGHT_COLOR: [u8; 3] = [0x6f, 0xe0, 0xff];
/// The color of the GAME OVER heading.
const GAME_OVER_COLOR: [u8; 3] = [0xff, 0x4f, 0x8b];

/// Returns the ticks and the seed of the shortest run with no input, which needs no timing.
fn find_shortest_idle_run() -> (usize, u64) {
    let ticks = |seed| {
        let mut game = Invaders::new(seed);
        let play = || game.outcome().is_none().then(|| game.tick(Buttons::NONE));
        std::iter::from_fn(play).count()
    };
    (0..300).map(|seed| (ticks(seed), seed)).min().unwrap()
}

fn count_unsent_files(data: &Path) -> usize {
    fs::read_dir(data.join("unsent")).map_or(0, Iterator::count)
}

#[test]
fn a_run_played_in_the_window_is_ranked_and_shown() {
    let (screen, server, (_, seed)) =
        (Screen::start(), ServerFixture::start(""), find_shortest_idle_run());
    server.insert_rows(NAME, 4, "n * 1000");
    let address = &server.address;
    let args = format!("invaders --seed {seed} --data-dir . --record run --server {address}");
    let _game = Process::spawn(&mut screen.command(GAME_EXECUTABLE, &args));

    let row = wait_for("the run to arrive", || server.get_table(NAME)["scores"].get(4).cloned());
    let stored = "SELECT replay FROM scores WHERE name = 'PLAYER'";
    let stored: Vec<u8> = server.open_database().query_one(stored, [], |row| row.get(0)).unwrap();
    assert_eq!(stored, fs::read(screen.directory.path().join("run")).unwrap());
    let result = Replay::from_bytes(&stored).unwrap().verify().unwrap();
    assert_eq!(json!([row["score"], row["ticks"]]), json!([result.score, result.ticks]));

    screen.xdotool("search --name ^onedraw windowfocus --sync");
    screen.xdotool("key Down Return");
    wait_for("the tables", || screen.find(GAME_OVER_COLOR).is_none().then_some(()));
    let is_fifth_online = |&[x, y]: &[usize; 2]| x > 400 && (326..358).contains(&y);
    wait_for("the run in the online table", || {
        screen.find(HIGHLIGHT_COLOR).filter(is_fifth_online)
    });
    assert_eq!(count_unsent_files(screen.directory.path()), 0);
}

#[test]
fn a_run_survives_a_hung_server_and_is_sent_to_the_configured_one() {
    let (directory, (ticks, seed)) = (TempDir::new().unwrap(), find_shortest_idle_run());
    let play = |args: String| {
        let mut game = Command::new(GAME_EXECUTABLE);
        game.args(args.split(' ')).args(["--headless", "--data-dir"]).arg(directory.path());
        let output = game.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let silent_server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent_server.local_addr().unwrap();
    let stderr = play(format!("invaders --seed {seed} --frames {} --server {address}", ticks + 2));
    assert!(stderr.contains("too slow; unsent runs are kept"), "{stderr}");
    assert_eq!(count_unsent_files(directory.path()), 2);

    let server = ServerFixture::start("");
    let settings = format!("server = \"http://{}\"", server.address);
    fs::write(directory.path().join("settings.toml"), settings).unwrap();
    // Shutdown waits only one second for the server, so a busy machine may need several attempts.
    wait_for("the run to be sent", || {
        play("--frames 1".into());
        (count_unsent_files(directory.path()) == 0).then_some(())
    });
    let table = server.get_table(NAME);
    assert_eq!(json!([table["total"], table["scores"][0]["ticks"]]), json!([1, ticks]));
}
