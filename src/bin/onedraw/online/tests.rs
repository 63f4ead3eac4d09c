//! Tests against a mock server whose responses each test scripts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use onedraw::rules::{Buttons, GAMES, Replay, RunConfig, RunResult};
use serde_json::json;
use tempfile::TempDir;

use super::ScoreClient;
use super::error::RequestError;
use super::outbox::{self, Outbox};
use crate::storage::Store;
use crate::test_support::copy_directory;

const GAME: &str = GAMES[0].name;
/// The first byte of any TLS connection.
const TLS_HANDSHAKE: u8 = 22;

/// Records at most `ticks` ticks with no input.
fn record_idle_run(seed: u64, ticks: u32) -> Replay {
    let config = RunConfig { seed, level: 0 };
    let mut game = (GAMES[0].create_game)(config).unwrap();
    let mut replay = Replay::new(game.as_ref(), config);
    for _ in 0..ticks {
        game.tick(Buttons::NONE);
        replay.record(Buttons::NONE, game.as_ref());
    }
    replay
}

fn record_finished_run(seed: u64) -> Replay {
    record_idle_run(seed, 30_000)
}

struct ServerFixture {
    socket: TcpListener,
    directory: TempDir,
    store: Store,
}

struct Request {
    stream: TcpStream,
    line: String,
    body: Vec<u8>,
}

impl ServerFixture {
    fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let store = Store::new(Some(directory.path()));
        Self { socket: TcpListener::bind("127.0.0.1:0").unwrap(), directory, store }
    }

    fn connect(&self) -> ScoreClient {
        let address = format!("http://{}/arcade/", self.socket.local_addr().unwrap());
        ScoreClient::connect(address.parse().unwrap(), &self.store)
    }

    /// Returns a client that has just submitted `replay`.
    fn submit(&self, replay: &Replay) -> ScoreClient {
        let mut client = self.connect();
        client.stage_run(replay, "PLAYER");
        client.submit_staged("Å &B");
        client
    }

    /// Polls `client` until it connects.
    fn accept_request(&self, client: &mut ScoreClient) -> Request {
        self.socket.set_nonblocking(true).unwrap();
        let (stream, _) = poll_until(client, |_| self.socket.accept().ok());
        stream.set_nonblocking(false).unwrap();
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).unwrap();
        Request { stream: reader.into_inner(), line: head[0].clone(), body }
    }

    /// The extensions of the files in the outbox.
    fn list_outbox(&self) -> Vec<String> {
        let files =
            fs::read_dir(self.directory.path().join(outbox::DIRECTORY_NAME)).into_iter().flatten();
        let paths = files.map(|file| file.unwrap().path());
        let mut extensions =
            Vec::from_iter(paths.map(|it| it.extension().unwrap().display().to_string()));
        extensions.sort();
        extensions
    }
}

impl Request {
    fn respond(mut self, status: u16, body: impl fmt::Display) {
        let _ = write!(self.stream, "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}");
    }

    fn respond_with_rank(self, rank: u32) {
        let RunResult { score, ticks, .. } =
            Replay::from_bytes(&self.body).unwrap().claimed_result();
        self.respond(201, json!({ "rank": rank, "name": "A", "score": score, "ticks": ticks }));
    }
}

/// Polls `client`, as the ticks do, until `get_value` returns a value.
#[track_caller]
fn poll_until<T>(client: &mut ScoreClient, get_value: impl Fn(&ScoreClient) -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(value) = get_value(client) {
            return value;
        }
        assert!(Instant::now() < deadline, "timed out");
        thread::sleep(Duration::from_millis(1));
        client.poll_events();
    }
}

#[track_caller]
fn wait_until(client: &mut ScoreClient, is_done: impl Fn(&ScoreClient) -> bool) {
    poll_until(client, |client| is_done(client).then_some(()));
}

#[test]
fn runs_are_on_disk_while_the_server_hangs_and_are_sent_at_the_next_start() {
    let (fixture, runs) = (ServerFixture::new(), [record_finished_run(1), record_finished_run(2)]);
    let mut client = fixture.submit(&runs[0]);
    let hanging = fixture.accept_request(&mut client);
    assert_eq!(hanging.line, "POST /arcade/api/scores?name=%C3%85%20%26B HTTP/1.1");
    client.stage_run(&runs[1], "UNSIGNED");
    client.drain();
    assert!(client.describe_unsent_runs().unwrap().ends_with("too slow; unsent runs are kept"));
    drop(client);
    assert_eq!(fixture.list_outbox(), ["name", "name", "replay", "replay"]);

    let mut client = fixture.connect();
    for (run, name) in runs.iter().zip(["%C3%85%20%26B", "UNSIGNED"]) {
        let request = fixture.accept_request(&mut client);
        assert!(request.body == run.to_bytes() && request.line.contains(name), "{}", request.line);
        request.respond_with_rank(1);
    }
    wait_until(&mut client, |client| client.describe_unsent_runs().is_none());
    assert!(fixture.list_outbox().is_empty());
}

#[test]
fn a_failed_submission_is_retried_and_then_refreshes_the_table() {
    let fixture = ServerFixture::new();
    let mut client = fixture.submit(&record_finished_run(1));
    drop(fixture.accept_request(&mut client));
    wait_until(&mut client, |client| client.error == Some(RequestError::Unreachable));
    client.refresh_table(GAME);
    fixture.accept_request(&mut client).respond(200, json!({ "scores": [] }));
    fixture.accept_request(&mut client).respond(429, "");
    wait_until(&mut client, |client| client.error == Some(RequestError::Busy));
    assert_eq!(client.format_status(GAME).to_string(), "The server is busy; 1 run kept for later");

    fixture.accept_request(&mut client).respond_with_rank(7);
    wait_until(&mut client, |client| client.last_rank(GAME).is_some());
    assert_eq!(client.format_status(GAME).to_string(), "Your last run is number 7 online");
    assert!(
        fixture
            .accept_request(&mut client)
            .line
            .starts_with(&format!("GET /arcade/api/scores/{GAME}?"))
    );
}

#[test]
fn only_a_response_with_its_own_rank_deletes_a_run() {
    let run = record_finished_run(1);
    let other_run = json!({ "rank": 1, "name": "A", "score": 1, "ticks": 1 }).to_string();
    let rejection = json!({ "error": "no\u{1b}t\n now" }).to_string();
    for (status, body, expected_error) in [
        (200, "<h1>Sign in to this network</h1>", RequestError::InvalidResponse),
        (200, "{}", RequestError::InvalidResponse),
        (201, &other_run, RequestError::InvalidResponse),
        (200, &" ".repeat(1 << 20), RequestError::InvalidResponse),
        (9, "", RequestError::InvalidResponse),
        (404, "Not Found", RequestError::InvalidResponse),
        (308, "", RequestError::Redirected),
        (502, "", RequestError::Unreachable),
        (409, &rejection, RequestError::Rejected("not now".into())),
    ] {
        let fixture = ServerFixture::new();
        let mut client = fixture.submit(&run);
        fixture.accept_request(&mut client).respond(status, body);
        wait_until(&mut client, |client| client.error.is_some());
        assert_eq!(client.error, Some(expected_error), "{status}");
        assert_eq!(fixture.list_outbox(), ["name", "replay"]);
    }
}

#[test]
fn a_run_rejected_as_invalid_leaves_the_queue_and_keeps_its_replay() {
    let fixture = ServerFixture::new();
    let mut client = fixture.submit(&record_finished_run(1));
    fixture.accept_request(&mut client).respond(422, json!({ "error": "a copy" }));
    wait_until(&mut client, |client| client.error.is_some());
    assert_eq!(client.format_status(GAME).to_string(), "Refused: a copy");
    assert_eq!(fixture.list_outbox(), ["replay"]);
    assert_eq!(client.describe_unsent_runs(), None);
}

#[test]
fn version_1_pending_submissions_are_sent_and_deleted() {
    let fixture = ServerFixture::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored-v1/data/onedraw");
    copy_directory(stored.as_ref(), fixture.directory.path());
    let mut client = fixture.connect();
    for (stem, name, score) in
        [("1799215840031902-3306", "ADA", 1140), ("1799215851955751-3586", "GRACE%20H", 150)]
    {
        let request = fixture.accept_request(&mut client);
        assert_eq!(request.line, format!("POST /arcade/api/scores?name={name} HTTP/1.1"));
        assert_eq!(request.body, fs::read(format!("{stored}/unsent/{stem}.replay")).unwrap());
        assert_eq!(Replay::from_bytes(&request.body).unwrap().claimed_result().score, score);
        request.respond_with_rank(1);
    }
    wait_until(&mut client, |client| client.describe_unsent_runs().is_none());
    assert!(fixture.list_outbox().is_empty());
}

#[test]
fn a_rejected_run_with_older_rules_is_reported_once_and_keeps_its_replay() {
    let fixture = ServerFixture::new();
    let mut bytes = record_finished_run(1).to_bytes();
    // The rules version follows the game's name.
    let name_index = bytes.windows(GAME.len()).position(|window| window == GAME.as_bytes());
    bytes[name_index.unwrap() + GAME.len()] = 0;
    drop(Outbox::new(&fixture.store).add(Replay::from_bytes(&bytes).unwrap(), "ADA".into()));

    let mut client = fixture.connect();
    fixture.accept_request(&mut client).respond(409, json!({ "error": "other rules" }));
    wait_until(&mut client, |client| client.describe_unsent_runs().is_none());
    let notices = client.take_notices();
    assert!(matches!(&notices[..], [notice] if notice.contains("rules version 0")), "{notices:?}");
    assert!(client.take_notices().is_empty() && client.error.is_none());
    assert_eq!(fixture.list_outbox(), ["replay"]);
    assert_eq!(fixture.connect().describe_unsent_runs(), None);
}

#[test]
fn https_never_falls_back_to_plain_text() {
    let fixture = ServerFixture::new();
    let address = format!("https://{}", fixture.socket.local_addr().unwrap());
    let mut client = ScoreClient::connect(address.parse().unwrap(), &fixture.store);
    client.refresh_table(GAME);
    let (mut stream, mut first) = (fixture.socket.accept().unwrap().0, [0]);
    stream.read_exact(&mut first).unwrap();
    assert_eq!(first, [TLS_HANDSHAKE]);
    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n{\"scores\": []}").unwrap();
    wait_until(&mut client, |client| client.error.is_some());
    assert_eq!(client.error, Some(RequestError::Tls));
}

#[test]
fn an_oversized_table_is_truncated() {
    let fixture = ServerFixture::new();
    let mut client = fixture.connect();
    client.refresh_table(GAME);
    let row = json!({ "rank": 1, "name": "é\n".repeat(200), "score": 1, "ticks": 1 });
    fixture.accept_request(&mut client).respond(200, json!({ "scores": vec![row; 50] }));
    wait_until(&mut client, |client| client.table(GAME).is_some());
    let table = client.table(GAME).unwrap();
    assert_eq!((table.len(), &table[0].name), (10, &"é".repeat(120)));
}

#[test]
fn a_row_has_one_player_unless_it_states_more() {
    let fixture = ServerFixture::new();
    let mut client = fixture.connect();
    client.refresh_table(GAME);
    let rows = json!([
        { "rank": 1, "name": "A", "score": 2, "ticks": 1, "players": 2 },
        { "rank": 2, "name": "B", "score": 1, "ticks": 1 },
    ]);
    fixture.accept_request(&mut client).respond(200, json!({ "scores": rows }));
    wait_until(&mut client, |client| client.table(GAME).is_some());
    assert!(client.table(GAME).unwrap().iter().map(|row| row.player_count).eq([2, 1]));
}

#[test]
fn an_invalid_name_is_sanitized() {
    let (fixture, run) = (ServerFixture::new(), record_finished_run(1));
    let mut client = fixture.connect();
    for (name, expected) in [
        (" \n", "PLAYER"),
        ("\u{200b}", "PLAYER"),
        ("A\tB", "AB"),
        ("\u{202a}ADA\u{202c}", "ADA"),
        (&"x".repeat(40), &"x".repeat(32)),
    ] {
        client.stage_run(&run, "");
        client.submit_staged(name);
        let request = fixture.accept_request(&mut client);
        assert!(request.line.contains(&format!("?name={expected} ")), "{}", request.line);
        request.respond_with_rank(1);
    }
}

#[test]
fn an_unfinished_run_is_not_queued() {
    let fixture = ServerFixture::new();
    drop(fixture.submit(&record_idle_run(1, 60)));
    assert!(fixture.list_outbox().is_empty());
}

#[test]
fn a_locked_or_corrupt_run_is_skipped_and_kept() {
    let fixture = ServerFixture::new();
    let outbox = Outbox::new(&fixture.store);
    let (_, lock) = outbox.add(record_finished_run(1), "ADA".into());
    let directory = fixture.directory.path().join(outbox::DIRECTORY_NAME);
    fs::write(directory.join("corrupt.name"), "BOB").unwrap();
    fs::write(directory.join("corrupt.replay"), "?").unwrap();
    assert!(outbox.load_all().is_empty());
    drop(lock);
    assert_eq!(Vec::from_iter(outbox.load_all().into_iter().map(|it| it.name)), ["ADA"]);
    assert_eq!(fixture.list_outbox().len(), 4);
}

#[test]
fn a_run_that_cannot_be_saved_is_still_sent_and_then_not_retried() {
    let (fixture, run) = (ServerFixture::new(), record_finished_run(1));
    let obstacle = fixture.directory.path().join(outbox::DIRECTORY_NAME);
    fs::write(&obstacle, "not a directory").unwrap();
    let mut client = fixture.submit(&run);
    let request = fixture.accept_request(&mut client);
    assert_eq!(request.body, run.to_bytes());
    request.respond_with_rank(1);
    wait_until(&mut client, |client| client.last_rank(GAME).is_some());
    fs::remove_file(obstacle).unwrap();
    assert!(fixture.store.flush().is_empty() && fixture.list_outbox().is_empty());
}

#[test]
fn a_run_is_reported_as_kept_only_once_it_is_on_disk() {
    let fixture = ServerFixture::new();
    let obstacle = fixture.directory.path().join(outbox::DIRECTORY_NAME);
    fs::write(&obstacle, "not a directory").unwrap();
    let mut client = fixture.submit(&record_finished_run(1));
    fixture.accept_request(&mut client).respond(429, "");
    wait_until(&mut client, |client| client.error.is_some());
    assert_eq!(client.format_status(GAME).to_string(), "The server is busy; 1 run not saved");
    assert!(client.describe_unsent_runs().unwrap().ends_with("busy; 1 run not saved"));

    fs::remove_file(obstacle).unwrap();
    assert!(fixture.store.flush().is_empty());
    assert_eq!(client.format_status(GAME).to_string(), "The server is busy; 1 run kept for later");
    assert!(client.describe_unsent_runs().unwrap().ends_with("busy; unsent runs are kept"));
    let names = Outbox::new(&fixture.store).load_all().into_iter().map(|it| it.name);
    assert_eq!(Vec::from_iter(names), ["Å &B"]);
}
