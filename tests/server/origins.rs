//! Requests from web pages: CORS and the origin check.

use tempfile::TempDir;

use crate::fixture::{Response, ServerFixture, assert_startup_fails, build_submission};
use crate::runs::{GAME, encode_finished_run};

const ALLOW_ORIGIN: &str = "access-control-allow-origin";

/// Sends what a page at `origin` does: a preflight, a submission and a table request.
fn send_page_requests(server: &ServerFixture, origin: &str, fetch_site: &str) -> [Response; 3] {
    let mut headers = format!("origin: {origin}\r\n");
    if !fetch_site.is_empty() {
        headers += &format!("sec-fetch-site: {fetch_site}\r\n");
    }
    let preflight_headers = format!(
        "{headers}access-control-request-method: POST\r\n\
         access-control-request-headers: content-type\r\n"
    );
    [
        server.request("OPTIONS", "/api/scores?name=ADA", &preflight_headers),
        Response::read(server.send(build_submission(
            "name=ADA",
            &headers,
            &encode_finished_run(1),
        ))),
        server.request("GET", &format!("/api/scores/{}", GAME.name), &headers),
    ]
}

#[track_caller]
fn assert_is_allowed(server: &ServerFixture, origin: &str, fetch_site: &str) {
    let responses = send_page_requests(server, origin, fetch_site);
    for response in &responses {
        assert!((200..300).contains(&response.status), "{response:?}");
        assert_eq!(response.get_header(ALLOW_ORIGIN), Some(origin));
        assert_eq!(response.get_header("access-control-allow-credentials"), None);
        assert!(response.get_header("vary").unwrap().contains("origin"));
    }
    assert_eq!(responses[0].get_header("access-control-allow-methods"), Some("GET,POST"));
    assert_eq!(responses[0].get_header("access-control-allow-headers"), Some("content-type"));
}

#[track_caller]
fn assert_is_denied(server: &ServerFixture, origin: &str, fetch_site: &str) {
    let responses = send_page_requests(server, origin, fetch_site);
    assert!(responses.iter().all(|it| it.get_header(ALLOW_ORIGIN).is_none()), "{responses:?}");
    responses[1].assert_error(403, "--allow-origin");
}

#[test]
fn by_default_only_the_same_origin_and_loopback_origins_are_allowed() {
    let server = ServerFixture::start("");
    for origin in ["https://games.example", "http://localhost.example", "http://test:81", "null"] {
        assert_is_denied(&server, origin, "");
    }
    assert_is_denied(&server, "http://test", "cross-site");
    assert_eq!(server.get_table(GAME.name)["total"], 0);

    for origin in ["http://test", "http://localhost:8000", "http://127.0.0.1:1", "http://[::1]"] {
        assert_is_allowed(&server, origin, "");
    }
    assert_is_allowed(&server, "https://proxy.example", "same-origin");
    assert_eq!(server.get_table(GAME.name)["total"], 1);
}

#[test]
fn allow_origin_adds_exact_origins_or_all() {
    let args = "--allow-origin HTTPS://Games.example:443/ --allow-origin http://b.example:8080";
    let mut server = ServerFixture::start(args);
    for origin in ["https://games.example", "http://b.example:8080"] {
        assert_is_allowed(&server, origin, "cross-site");
    }
    for origin in ["http://games.example", "https://games.example.test", "http://b.example"] {
        assert_is_denied(&server, origin, "cross-site");
    }
    server.restart("--allow-origin *");
    assert_is_allowed(&server, "http://b.example", "cross-site");
}

#[test]
fn a_page_can_read_errors_and_the_retry_delay() {
    let (server, origin) = (ServerFixture::start("--rate 1"), "http://localhost:8000");
    assert_is_allowed(&server, origin, "");
    let [preflight, submission, _] = send_page_requests(&server, origin, "");
    assert_eq!(preflight.status, 200);
    submission.assert_error(429, "too many");
    assert_eq!(submission.get_header(ALLOW_ORIGIN), Some(origin));
    assert_eq!(submission.get_header("access-control-expose-headers"), Some("retry-after"));
}

#[test]
fn an_invalid_origin_is_a_usage_error() {
    let directory = TempDir::new().unwrap();
    for origin in ["a.example", "https://a.example/path", "https://*.example", "ftp://a", "null"] {
        assert_startup_fails(&directory, &format!("--allow-origin {origin}"), "expected * or");
    }
}
