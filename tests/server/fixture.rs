//! A server process on a temporary database, and a minimal HTTP client.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use onedraw::rules::GameDescriptor;
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

pub const NO_RATE_LIMIT: &str = "--rate 1000000";
/// In a subdirectory, which the server must create.
const DATABASE_PATH: &str = "new/scores.db";

/// A running server, which is killed when this is dropped.
pub struct ServerFixture {
    pub process: Child,
    pub address: String,
    directory: TempDir,
}

pub fn build_command(directory: &TempDir, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_onedraw-scores"));
    command.current_dir(directory).args(args.split_whitespace());
    command
}

/// Asserts that the server exits with an error that contains `expected_text`.
#[track_caller]
pub fn assert_startup_fails(directory: &TempDir, args: &str, expected_text: &str) {
    let mut command = build_command(directory, &format!("--listen 127.0.0.1:0 {args}"));
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if BufReader::new(process.stdout.take().unwrap()).lines().next().is_some() {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains(expected_text), "{args}: {message}");
}

fn spawn_server(directory: &TempDir, args: &str) -> (Child, String) {
    let args = format!("--db {DATABASE_PATH} --listen 127.0.0.1:0 {args}");
    let mut process = build_command(directory, &args).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    (process, line.trim().strip_prefix("listening on http://").unwrap().into())
}

impl ServerFixture {
    pub fn start(args: &str) -> Self {
        Self::start_with_files(args, &[])
    }

    /// Starts on copies of `files`: a `scores.db` and, optionally, its WAL.
    pub fn start_with_files(args: &str, files: &[&Path]) -> Self {
        let directory = TempDir::new().unwrap();
        for file in files {
            let copy =
                directory.path().join(DATABASE_PATH).with_file_name(file.file_name().unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, fs::read(file).unwrap()).unwrap();
        }
        let (process, address) = spawn_server(&directory, args);
        Self { process, address, directory }
    }

    /// Sends SIGKILL and waits for the process to exit.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Kills the server and starts another on the same database, at a new address.
    pub fn restart(&mut self, args: &str) {
        self.kill();
        (self.process, self.address) = spawn_server(&self.directory, args);
    }

    pub fn database_path(&self) -> PathBuf {
        self.directory.path().join(DATABASE_PATH)
    }

    pub fn open_database(&self) -> Connection {
        Connection::open(self.database_path()).unwrap()
    }

    /// Inserts rows directly, under the game's current rules version (0 for an unknown game).
    /// `score` is an SQL expression in the one-based row number `n`.
    pub fn insert_rows(&self, game: &str, row_count: u32, score: &str) {
        let rules_version = GameDescriptor::find_by_name(game).map_or(0, |game| game.rules_version);
        let sql = format!(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
             INSERT INTO scores (game, name, score, ticks, won, rules, levels, fingerprint, replay)
             SELECT ?, 'P' || n, {score}, n % 40000, 0, ?, 0, n, x'' FROM numbers"
        );
        self.open_database().execute(&sql, (row_count, game, rules_version)).unwrap();
    }

    /// Opens a connection and writes `bytes` to it.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        connect(&self.address, bytes.as_ref()).unwrap()
    }

    pub fn get(&self, path: &str) -> Response {
        self.request("GET", path, "")
    }

    /// Sends a request without a body. Each line of `headers` must end with CRLF.
    pub fn request(&self, method: &str, path: &str, headers: &str) -> Response {
        Response::read(
            self.send(format!("{method} {path} HTTP/1.1\r\nhost: test\r\n{headers}\r\n")),
        )
    }

    pub fn get_table(&self, game: &str) -> Value {
        self.get(&format!("/api/scores/{game}")).parse_json()
    }

    pub fn submit(&self, name: &str, replay: &[u8]) -> Response {
        let name: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
        Response::read(self.send(build_submission(&format!("name={name}"), "", replay)))
    }
}

impl Drop for ServerFixture {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn connect(address: &str, bytes: &[u8]) -> std::io::Result<TcpStream> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    stream.write_all(bytes).map(|()| stream)
}

/// Each line of `headers` must end with CRLF.
pub fn build_submission(query: &str, headers: &str, body: &[u8]) -> Vec<u8> {
    let headers = format!("host: test\r\ncontent-length: {}\r\n{headers}", body.len());
    [format!("POST /api/scores?{query} HTTP/1.1\r\n{headers}\r\n").as_bytes(), body].concat()
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

impl Response {
    pub fn read(stream: TcpStream) -> Self {
        Self::try_read(stream).expect("no response")
    }

    pub fn try_read(mut stream: TcpStream) -> Option<Self> {
        let mut bytes = Vec::new();
        // A connection reset after the response is not an error.
        let _ = stream.read_to_end(&mut bytes);
        let (headers, body) = str::from_utf8(&bytes).ok()?.split_once("\r\n\r\n")?;
        Some(Self {
            status: headers[9..12].parse().ok()?,
            headers: headers.into(),
            body: body.into(),
        })
    }

    /// `name` is in lower case.
    pub fn get_header(&self, name: &str) -> Option<&str> {
        self.headers.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn parse_json(&self) -> Value {
        assert!(self.headers.contains("content-type: application/json"), "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_error(&self, status: u16, expected_text: &str) {
        assert_eq!(self.status, status, "{self:?}");
        assert!(self.parse_json()["error"].as_str().unwrap().contains(expected_text), "{self:?}");
    }
}
