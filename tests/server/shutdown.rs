//! Graceful shutdown and WAL checkpoints.
#![cfg(unix)]

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::fixture::{Response, ServerFixture, build_submission};
use crate::runs::encode_finished_run;

fn send_signal(server: &ServerFixture, signal: &str) {
    let command = format!("kill -{signal} {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "timed out");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn wait_for_exit(server: &mut ServerFixture) -> Option<i32> {
    wait_until(|| server.process.try_wait().unwrap().is_some());
    server.process.wait().unwrap().code()
}

/// The row count of a copy of the database file without its WAL.
fn count_rows_in_copy(server: &ServerFixture) -> rusqlite::Result<u32> {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("copy.db");
    fs::copy(server.database_path(), &path).unwrap();
    Connection::open(path)?.query_one("SELECT count(*) FROM scores", [], |row| row.get(0))
}

/// Sends the headers of a submission, and waits until the server reads its body.
fn begin_upload(server: &ServerFixture, body: &[u8]) -> TcpStream {
    let request = build_submission("name=Ada", "expect: 100-continue\r\n", body);
    let mut stream = server.send(request.strip_suffix(body).unwrap());
    let mut interim_response = [0; 25];
    stream.read_exact(&mut interim_response).unwrap();
    assert_eq!(&interim_response, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream
}

#[test]
fn a_signal_finishes_requests_in_flight_and_moves_all_rows_to_the_database_file() {
    for signal in ["TERM", "INT"] {
        let (mut server, replay) = (ServerFixture::start(""), encode_finished_run(2));
        assert_eq!(server.submit("Ada", &encode_finished_run(1)).status, 201);
        // While another connection is open, SQLite does not checkpoint on close.
        let other_connection = server.open_database();
        other_connection.execute_batch("SELECT * FROM scores").unwrap();
        let mut upload = begin_upload(&server, &replay);

        send_signal(&server, signal);
        wait_until(|| TcpStream::connect(&server.address).is_err());
        upload.write_all(&replay).unwrap();
        assert_eq!(Response::read(upload).status, 201);
        assert_eq!(wait_for_exit(&mut server), Some(0));
        assert_eq!(count_rows_in_copy(&server), Ok(2), "SIG{signal}");
    }
}

#[test]
fn an_upload_that_outlasts_the_drain_timeout_is_closed() {
    let mut server = ServerFixture::start("");
    let body = vec![0; 2 << 20];
    let mut upload = begin_upload(&server, &body);
    send_signal(&server, "TERM");
    // At 40 KiB/s the upload would take 50 s, and never hit the read timeout.
    let is_closed = body.chunks(4 << 10).any(|chunk| {
        thread::sleep(Duration::from_millis(100));
        upload.write_all(chunk).is_err()
    });
    assert!(is_closed && Response::try_read(upload).is_none());
    assert_eq!(wait_for_exit(&mut server), Some(0));
}

#[test]
fn a_blocked_final_checkpoint_is_an_error_and_loses_no_row() {
    let mut server = ServerFixture::start("");
    let reader = server.open_database();
    reader.execute_batch("BEGIN; SELECT * FROM scores").unwrap();
    assert_eq!(server.submit("Ada", &encode_finished_run(1)).status, 201);
    send_signal(&server, "TERM");
    assert_eq!(wait_for_exit(&mut server), Some(1));
    reader.execute_batch("COMMIT").unwrap();
    assert_eq!(reader.query_one("SELECT count(*) FROM scores", [], |row| row.get(0)), Ok(1));
}

#[test]
fn an_idle_server_moves_all_rows_to_the_database_file() {
    let server = ServerFixture::start("");
    for row_count in 1..=2 {
        assert_eq!(server.submit("Ada", &encode_finished_run(row_count.into())).status, 201);
        wait_until(|| count_rows_in_copy(&server) == Ok(row_count));
    }
}
