//! A Chromium process and its current tab, driven through the DevTools protocol.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{io, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use crate::Process;

const RESPONSE_TIMEOUT: Duration = Duration::from_secs(180);
const FLAGS: [&str; 11] = [
    "--headless",
    "--remote-debugging-port=0",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--autoplay-policy=document-user-activation-required",
    "--no-first-run",
    // Blocks all network access except to the test's own server.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

pub struct DevTools {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    session_id: Value,
    last_message_id: u64,
    pub target_id: Value,
    /// The text of each console message so far.
    pub messages: Vec<String>,
    /// Uncaught exceptions, `console.error` calls and WebGL errors.
    pub errors: Vec<String>,
    _browser: Process,
    /// Declared last, so that it is removed after the browser has exited.
    pub profile_directory: TempDir,
}

impl DevTools {
    pub fn launch(extra_flags: &[&str]) -> Self {
        let profile_directory = TempDir::new().unwrap();
        let is_root = profile_directory.path().metadata().unwrap().uid() == 0;
        let mut browser = Process::spawn(
            Command::new("chromium")
                .args(FLAGS)
                .args(extra_flags)
                // Chromium refuses to start as root with its sandbox.
                .args(is_root.then_some("--no-sandbox"))
                .arg(format!("--user-data-dir={}", profile_directory.path().display()))
                .arg("about:blank")
                .stderr(Stdio::piped()),
        );
        let mut stderr = BufReader::new(browser.0.stderr.take().unwrap());
        let mut lines = (&mut stderr).lines().map(Result::unwrap);
        let url =
            lines.find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.to_owned()));
        thread::spawn(move || io::copy(&mut stderr, &mut io::sink()));

        let (socket, _) = tungstenite::connect(url.expect("Chromium exited at start-up")).unwrap();
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(RESPONSE_TIMEOUT)).unwrap();
        }
        let mut tools = Self {
            socket,
            session_id: Value::Null,
            last_message_id: 0,
            target_id: Value::Null,
            messages: Vec::new(),
            errors: Vec::new(),
            _browser: browser,
            profile_directory,
        };
        let target_id = tools.open_tab();
        tools.switch_tab(&target_id);
        tools
    }

    /// Brings a tab to the foreground, and directs later calls to it.
    pub fn switch_tab(&mut self, target_id: &Value) {
        (self.target_id, self.session_id) = (target_id.clone(), Value::Null);
        let target = json!({ "targetId": target_id, "flatten": true });
        self.session_id = self.call("Target.attachToTarget", target)["sessionId"].take();
        for method in ["Page.enable", "Runtime.enable", "Log.enable", "Page.bringToFront"] {
            self.call(method, json!({}));
        }
    }

    /// Opens an empty tab in the foreground, and returns its target ID.
    pub fn open_tab(&mut self) -> Value {
        self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take()
    }

    /// Calls `method`, and records the events that arrive before its result.
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_message_id += 1;
        let mut request =
            json!({ "id": self.last_message_id, "method": method, "params": parameters });
        if !self.session_id.is_null() {
            request["sessionId"] = self.session_id.clone();
        }
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let message = self.socket.read().unwrap_or_else(|error| panic!("{method}: {error}"));
            let mut message: Value = serde_json::from_slice(&message.into_data()).unwrap();
            if message["id"] == self.last_message_id {
                assert!(message["error"].is_null(), "{method}: {}", message["error"]);
                return message["result"].take();
            }
            self.record_event(message["method"].as_str().unwrap_or_default(), &message["params"]);
        }
    }

    fn record_event(&mut self, name: &str, event: &Value) {
        match name {
            "Runtime.consoleAPICalled" => {
                let text = event["args"][0]["value"].as_str().unwrap_or_default().to_owned();
                self.errors.extend((event["type"] == "error").then(|| text.clone()));
                self.messages.push(text);
            }
            "Runtime.exceptionThrown" => self.errors.push(event["exceptionDetails"].to_string()),
            "Log.entryAdded" if event["entry"]["text"].to_string().contains("INVALID_") => {
                self.errors.push(event["entry"]["text"].to_string());
            }
            _ => {}
        }
    }
}
