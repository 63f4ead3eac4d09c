//! Databases and replays of format version 1, as the first release wrote them.

use std::fs;
use std::path::{Path, PathBuf};

use onedraw::rules::{Outcome, Replay, RunResult};
use rusqlite::Connection;
use rusqlite::types::Value;
use tempfile::TempDir;

use crate::copies::assert_rejects_idle_tick_copies;
use crate::fixture::{NO_RATE_LIMIT, ServerFixture};

const DATABASE_FILES: [&str; 2] = ["scores.db", "scores.db-wal"];

fn resolve_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored-v1").join(relative_path)
}

fn start_on_stored_database() -> ServerFixture {
    let [database, wal] = DATABASE_FILES.map(|name| resolve_path("server").join(name));
    ServerFixture::start_with_files(NO_RATE_LIMIT, &[&database, &wal])
}

/// Every version 1 column of every row of `scores`.
fn read_rows(database: &Connection) -> Vec<Vec<Value>> {
    let columns =
        "id, game, name, score, ticks, won, rules, levels, fingerprint, submitted, replay";
    let mut query = database.prepare(&format!("SELECT {columns} FROM scores ORDER BY id")).unwrap();
    let column_count = query.column_count();
    let rows = query.query_map([], |row| (0..column_count).map(|index| row.get(index)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

fn read_stored_replays(server: &ServerFixture) -> Vec<(String, Replay)> {
    let database = server.open_database();
    let mut query = database.prepare("SELECT name, replay FROM scores").unwrap();
    let rows = query.query_map([], |row| <(String, Vec<u8>)>::try_from(row)).unwrap();
    let decode = |(name, bytes): (_, Vec<u8>)| (name, Replay::from_bytes(&bytes).unwrap());
    rows.map(Result::unwrap).map(decode).collect()
}

#[test]
fn migration_preserves_all_rows_and_responses() {
    let directory = TempDir::new().unwrap();
    for name in DATABASE_FILES {
        fs::copy(resolve_path("server").join(name), directory.path().join(name)).unwrap();
    }
    let expected_rows = read_rows(&Connection::open(directory.path().join("scores.db")).unwrap());
    assert_eq!(expected_rows.len(), 6);

    let mut server = start_on_stored_database();
    for _ in 0..2 {
        assert_eq!(read_rows(&server.open_database()), expected_rows);
        for game in ["invaders", "platformer"] {
            let expected =
                fs::read_to_string(resolve_path(&format!("server/{game}.json"))).unwrap();
            assert_eq!(server.get(&format!("/api/scores/{game}?rules=1")).body, expected);
        }
        let page = server.get("/").body;
        for name in ["PILOT", "ADA", "森", "&lt;b&gt;&amp;", "Zoë", "GRACE H"] {
            assert!(page.contains(&format!("<bdi>{name}</bdi>")), "{name}");
        }
        assert!(page.contains("platformer <small>rules version 1</small>"));
        assert_eq!(server.get_table("platformer")["total"], 0);
        server.restart("");
    }
}

#[test]
fn copies_of_migrated_rows_get_no_row() {
    let server = start_on_stored_database();
    for (name, replay) in read_stored_replays(&server) {
        let response = server.submit("Eve", &replay.to_bytes());
        if replay.ruleset_version().game == "platformer" {
            response.assert_error(409, "version 1 of the game's rules");
            continue;
        }
        assert_eq!((response.status, response.parse_json()["name"].as_str()), (200, Some(&*name)));
        assert_rejects_idle_tick_copies(&server, &replay, 4);
    }
    assert_eq!(read_rows(&server.open_database()).len(), 6);
}

#[test]
fn replays_report_their_game_score_and_outcome() {
    for (name, game, expected_score, expected_outcome) in [
        ("invaders-lost", "invaders", 1140, Outcome::Lost),
        ("platformer-lost", "platformer", 150, Outcome::Lost),
        ("platformer-quit", "platformer", 3120, Outcome::Quit),
    ] {
        let bytes = fs::read(resolve_path(&format!("replays/{name}.replay"))).unwrap();
        let replay = Replay::from_bytes(&bytes).unwrap();
        let RunResult { score, outcome, .. } = replay.claimed_result();
        assert_eq!(replay.ruleset_version().game, game);
        assert_eq!((score, outcome), (expected_score, expected_outcome), "{name}");
    }
}
