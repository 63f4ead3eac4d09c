//! Acknowledged runs are never lost, and unusable files are never modified.

use std::collections::HashSet;
use std::sync::mpsc;
use std::{fs, thread};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::fixture::{
    NO_RATE_LIMIT, Response, ServerFixture, build_command, build_submission, connect,
};
use crate::runs::{GAME, encode_finished_run};

#[test]
fn acknowledged_runs_survive_sigkill_under_load() {
    let mut server = ServerFixture::start(NO_RATE_LIMIT);
    let mut acknowledged = HashSet::new();
    for round in 0..3 {
        let (sender, receiver) = mpsc::channel();
        for client in 0..8 {
            let (address, sender) = (server.address.clone(), sender.clone());
            thread::spawn(move || {
                for seed in (round * 8 + client) * 1000.. {
                    let request =
                        build_submission(&format!("name={seed}"), "", &encode_finished_run(seed));
                    let response = connect(&address, &request).ok().and_then(Response::try_read);
                    let Some(response) = response else { break };
                    sender.send((seed.to_string(), response.status)).unwrap();
                }
            });
        }
        drop(sender);
        acknowledged.extend(receiver.iter().take(20));
        server.kill();
        acknowledged.extend(receiver);
        server.restart(NO_RATE_LIMIT);
    }

    let database = server.open_database();
    let mut query = database.prepare("SELECT name, 201 FROM scores").unwrap();
    let rows = query.query_map([], |row| row.try_into()).unwrap();
    let stored: HashSet<(String, u16)> = rows.map(Result::unwrap).collect();
    assert!(acknowledged.len() >= 60 && stored.is_superset(&acknowledged));
    assert_eq!(server.get_table(GAME.name)["total"], stored.len());
    assert_eq!(
        database.query_one("PRAGMA integrity_check", [], |row| row.get(0)),
        Ok("ok".to_owned())
    );
}

#[test]
fn concurrent_submissions_of_the_same_runs_store_each_once() {
    let server = ServerFixture::start(NO_RATE_LIMIT);
    let replays: Vec<_> = (0..4).map(encode_finished_run).collect();
    let statuses: Vec<_> = thread::scope(|threads| {
        let send = || replays.iter().map(|replay| server.submit("Ada", replay).status).collect();
        let clients: Vec<_> = (0..50).map(|_| threads.spawn(send)).collect();
        clients.into_iter().flat_map(|client| -> Vec<_> { client.join().unwrap() }).collect()
    });
    let count = |status| statuses.iter().filter(|&&other| other == status).count();
    assert_eq!((count(201), count(200)), (4, 196));
    assert_eq!(server.get_table(GAME.name)["total"], 4);
}

#[track_caller]
fn assert_fails(directory: &TempDir, args: &str, code: i32, expected_text: &str) {
    let output = build_command(directory, args).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), stderr.lines().count()), (Some(code), 1), "{stderr}");
    assert!(stderr.starts_with("onedraw-scores: ") && stderr.contains(expected_text), "{stderr}");
}

#[test]
fn an_unusable_database_file_is_reported_and_not_modified() {
    let directory = TempDir::new().unwrap();
    let path = |name| directory.path().join(name);
    fs::write(path("notes.txt"), "Not a database, though long enough to be one.".repeat(9))
        .unwrap();
    Connection::open(path("other.db")).unwrap().execute_batch("CREATE TABLE scores (x)").unwrap();
    ServerFixture::start("")
        .open_database()
        .execute("VACUUM INTO ?", [path("newer.db").to_str()])
        .unwrap();
    Connection::open(path("newer.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();

    for (name, cause) in [
        ("notes.txt", "file is not a database"),
        ("other.db", "the database belongs to another application"),
        ("newer.db", "the schema is version 99"),
    ] {
        let before = fs::read(path(name)).unwrap();
        let args = format!("--db {name} --listen 127.0.0.1:0");
        assert_fails(&directory, &args, 1, &format!("{name}: {cause}"));
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }
}

#[test]
fn an_invalid_address_or_option_prints_one_line_and_creates_no_database() {
    let (directory, server) = (TempDir::new().unwrap(), ServerFixture::start(""));
    assert_fails(
        &directory,
        &format!("--listen {}", server.address),
        1,
        "cannot listen on 127.0.0.1",
    );
    assert_fails(&directory, "--rate 0", 2, "--rate");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
}
