//! Size limits, timeouts and rate limits.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use onedraw::rules::Replay;

use crate::fixture::{NO_RATE_LIMIT, Response, ServerFixture, build_submission};
use crate::runs::{GAME, encode_finished_run};

const POST: &str = "POST /api/scores?name=Ada HTTP/1.1\r\nhost: test\r\n";

/// Writes `bytes` repeatedly until the connection closes, and returns the response.
fn send_repeatedly(stream: TcpStream, bytes: &[u8], pause: Duration) -> Response {
    let (mut writer, bytes) = (stream.try_clone().unwrap(), bytes.to_vec());
    thread::spawn(move || {
        while writer.write_all(&bytes).is_ok() {
            thread::sleep(pause);
        }
    });
    Response::read(stream)
}

#[test]
fn oversized_requests_are_rejected_whether_declared_sent_or_chunked() {
    let server = ServerFixture::start("");
    let declared = server.send(format!("{POST}content-length: 99999999999\r\n\r\n"));
    Response::read(declared).assert_error(413, "3145728 bytes");
    server.submit("Ada", &vec![0; Replay::MAX_BYTES + 1]).assert_error(413, "3145728 bytes");

    let endless = server.send(format!("{POST}transfer-encoding: chunked\r\n\r\n"));
    let chunk = format!("10000\r\n{}\r\n", "x".repeat(0x10000));
    send_repeatedly(endless, chunk.as_bytes(), Duration::from_millis(1)).assert_error(413, "bytes");
    let long_headers = server.send(format!("{POST}cookie: {}\r\n\r\n", "x".repeat(40_000)));
    assert_eq!(Response::read(long_headers).status, 431);
}

#[test]
fn a_truncated_body_is_rejected() {
    let server = ServerFixture::start("");
    let stream = server.send(format!("{POST}content-length: 100\r\n\r\nonedraw"));
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    Response::read(stream).assert_error(400, "truncated");
}

#[test]
fn stalled_and_slow_requests_time_out() {
    let server = ServerFixture::start("");
    let body = format!("{POST}content-length: 100000\r\n\r\n");
    thread::scope(|threads| {
        for (prefix, repeated) in [("", ""), (POST, "x"), (&body, ""), (&body, "x")] {
            let stream = server.send(prefix);
            threads.spawn(move || {
                let response =
                    send_repeatedly(stream, repeated.as_bytes(), Duration::from_millis(200));
                response.assert_error(408, "timed out");
            });
        }
    });
}

#[test]
fn slow_clients_beyond_the_connection_limit_block_no_others() {
    let (server, replay) = (ServerFixture::start(NO_RATE_LIMIT), encode_finished_run(1));
    let body = format!("{POST}content-length: 100\r\n\r\n");
    let mut slow = Vec::new();
    for count in 0..600 {
        slow.push(server.send([POST, &body][count % 2]));
        if count % 50 == 49 {
            assert_eq!(server.get("/").status, 200);
        }
    }
    assert_eq!(server.submit("Ada", &replay).status, 201);
    // The oldest connection was evicted. If it had timed out instead, it would have a 408 response.
    assert!(Response::try_read(slow.swap_remove(0)).is_none());
}

#[test]
fn large_bodies_share_bounded_memory_and_do_not_block_small_ones() {
    let (server, replay) = (ServerFixture::start(NO_RATE_LIMIT), encode_finished_run(1));
    let request = build_submission("name=Ada", "", &vec![0; Replay::MAX_BYTES]);
    let stalled: Vec<_> = (0..40).map(|_| server.send(&request[..request.len() - 1])).collect();
    assert_eq!(server.submit("Ada", &replay).status, 201);
    let statuses: Vec<_> =
        stalled.into_iter().map(|stream| Response::read(stream).status).collect();
    assert!(statuses.contains(&503) && statuses.contains(&408), "{statuses:?}");
    server.submit("Ada", &vec![0; Replay::MAX_BYTES]).assert_error(400, "not a replay");
}

#[test]
fn a_blocked_writer_blocks_no_reader() {
    let server = ServerFixture::start("");
    let database = server.open_database();
    database.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let waiting = server.send(build_submission("name=Ada", "", &encode_finished_run(1)));
    thread::sleep(Duration::from_millis(300));
    assert_eq!(server.get_table(GAME.name)["total"], 0);
    database.execute_batch("COMMIT").unwrap();
    assert_eq!(Response::read(waiting).status, 201);
}

fn submit_forwarded(server: &ServerFixture, forwarded_for: &str) -> Response {
    let header = format!("x-forwarded-for: {forwarded_for}\r\n");
    Response::read(server.send(build_submission("name=Ada", &header, b"")))
}

#[test]
fn the_rate_limit_ignores_forwarded_for_from_an_untrusted_peer() {
    let server = ServerFixture::start("--rate 2");
    assert_eq!(
        ["192.0.2.1", "192.0.2.2"].map(|from| submit_forwarded(&server, from).status),
        [400; 2]
    );
    let third = submit_forwarded(&server, "192.0.2.3");
    third.assert_error(429, "too many submissions: wait");
    assert!(third.headers.contains("retry-after: "));
    assert_eq!(server.get("/").status, 200);
}

#[test]
fn behind_a_proxy_each_client_has_its_own_limit_and_cannot_spoof_another() {
    let server = ServerFixture::start("--rate 1 --proxy 127.0.0.1");
    let origins = ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.1", "192.0.2.3"];
    assert_eq!(
        origins.map(|from| submit_forwarded(&server, from).status),
        [400, 400, 429, 429, 400]
    );
}
