//! Serving the browser build with `--site`.

use std::fs;

use tempfile::TempDir;

use crate::fixture::{ServerFixture, assert_startup_fails};

/// Each file contains its own path.
fn create_site() -> TempDir {
    let directory = TempDir::new().unwrap();
    for path in [
        "private.txt",
        "site/.hidden/private.txt",
        "site/index.html",
        "site/style.css",
        "site/loader.js",
        "site/score-server.js",
        "site/arcade/index.html",
        "site/arcade/app.wasm",
        "site/arcade/app.wasm.gz",
        "site/arcade/app.wasm.br",
    ] {
        let file = directory.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, path).unwrap();
    }
    directory
}

fn start_with_site() -> (ServerFixture, TempDir) {
    let directory = create_site();
    let args = format!("--site {}", directory.path().join("site").display());
    (ServerFixture::start(&args), directory)
}

#[test]
fn files_have_their_media_types_and_the_score_page_links_to_them() {
    let (server, _directory) = start_with_site();
    for (path, file, media_type) in [
        ("", "index.html", "text/html"),
        ("arcade/?invaders", "arcade/index.html", "text/html"),
        ("style.css", "style.css", "text/css"),
        ("loader.js", "loader.js", "text/javascript"),
        ("arcade/app.wasm", "arcade/app.wasm", "application/wasm"),
    ] {
        let response = server.get(&format!("/play/{path}"));
        assert_eq!((response.status, &response.body), (200, &format!("site/{file}")));
        assert_eq!(response.get_header("content-type"), Some(media_type));
        assert_eq!(response.get_header("content-security-policy"), None);
    }
    assert!(server.get("/").body.contains("<a href=\"./play/\">"));
    assert!(server.get("/play/score-server.js").body.contains("ONEDRAW_SCORE_SERVER = new URL"));
    server.request("DELETE", "/play/style.css", "").assert_error(405, "GET");

    let server = ServerFixture::start("");
    assert!(!server.get("/").body.contains("play/"));
    server.get("/play/").assert_error(404, "path not found");
}

#[test]
fn a_directory_redirects_to_a_relative_location_with_its_query() {
    let (server, _directory) = start_with_site();
    for (path, location) in [("/play", "./play/"), ("/play/arcade?a&b", "./arcade/?a&b")] {
        let response = server.get(path);
        assert_eq!((response.status, response.get_header("location")), (307, Some(location)));
    }
}

#[test]
fn precompressed_files_are_negotiated() {
    let (server, _directory) = start_with_site();
    for (accepted, encoding, suffix) in
        [("gzip, br", Some("br"), ".br"), ("gzip", Some("gzip"), ".gz"), ("zstd", None, "")]
    {
        let headers = format!("accept-encoding: {accepted}\r\n");
        let response = server.request("GET", "/play/arcade/app.wasm", &headers);
        assert_eq!(response.body, format!("site/arcade/app.wasm{suffix}"));
        assert_eq!(response.get_header("content-encoding"), encoding);
        assert_eq!(response.get_header("content-type"), Some("application/wasm"));
        assert!(response.headers.contains("vary: accept-encoding"), "{response:?}");
    }
}

#[test]
fn a_cached_file_is_revalidated_until_it_changes() {
    let (server, directory) = start_with_site();
    let first = server.get("/play/loader.js");
    assert_eq!(first.get_header("cache-control"), Some("no-cache"));
    let condition = format!("if-none-match: {}\r\n", first.get_header("etag").unwrap());
    assert_eq!(server.request("GET", "/play/loader.js", &condition).status, 304);
    fs::write(directory.path().join("site/loader.js"), "new").unwrap();
    assert_eq!(server.request("GET", "/play/loader.js", &condition).body, "new");
}

#[test]
fn hidden_files_and_paths_outside_the_directory_are_not_found() {
    let (server, directory) = start_with_site();
    let private_path = directory.path().join("private.txt").display().to_string();
    for path in [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/arcade/..%2f..%2fprivate.txt",
        "/.hidden/private.txt",
        "/.hidden",
        "/missing",
        "/style.css/x",
        "/%00",
        "ground",
        &format!("/{private_path}"),
        &format!("/{}", "x".repeat(5000)),
    ] {
        server.get(&format!("/play{path}")).assert_error(404, "path not found");
    }
}

#[test]
#[cfg(unix)]
fn symbolic_links_are_followed_only_inside_the_directory() {
    let (server, directory) = start_with_site();
    for (name, target) in [
        ("inside", "style.css"),
        ("outside", "../private.txt"),
        ("parent", ".."),
        ("style.css.gz", "../private.txt"),
    ] {
        std::os::unix::fs::symlink(target, directory.path().join("site").join(name)).unwrap();
    }
    assert_eq!(server.get("/play/inside").body, "site/style.css");
    server.get("/play/outside").assert_error(404, "path not found");
    server.get("/play/parent/private.txt").assert_error(404, "path not found");
    let response = server.request("GET", "/play/style.css", "accept-encoding: gzip\r\n");
    assert_eq!(response.body, "site/style.css");
}

#[test]
fn a_directory_without_an_index_or_with_the_database_is_rejected() {
    let directory = create_site();
    assert_startup_fails(&directory, "--site missing", "missing: ");
    assert_startup_fails(&directory, "--site .", "no index.html");
    assert_startup_fails(&directory, "--site site --db site/new/a.db", "contains the database");
    assert!(!directory.path().join("site/new").exists());
}
