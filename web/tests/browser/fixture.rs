//! A tab on the site, with the user's actions and the waits that the tests need.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::devtools::DevTools;
use crate::screenshot::Screenshot;
use crate::server::Server;

const TIMEOUT: Duration = Duration::from_secs(150);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Sizes are in CSS pixels.
#[derive(Clone, Copy)]
pub struct Device {
    pub size: [usize; 2],
    pub pixel_ratio: f64,
    pub is_phone: bool,
}

pub const DESKTOP: Device = Device { size: [1280, 720], pixel_ratio: 1.0, is_phone: false };
/// Quick to draw with a software rasteriser.
pub const SMALL_DESKTOP: Device = Device { size: [480, 320], ..DESKTOP };
pub const PHONE: Device = Device { size: [390, 844], pixel_ratio: 2.0, is_phone: true };
pub const LANDSCAPE_PHONE: Device = Device { size: [844, 390], ..PHONE };

pub struct Fixture {
    pub tools: DevTools,
    pub server: Server,
}

impl Fixture {
    /// Starts a server and a browser. The tab is empty until [`open`](Self::open).
    pub fn new(device: Device) -> Self {
        Self::with_flags(device, &[])
    }

    pub fn with_flags(device: Device, flags: &[&str]) -> Self {
        let mut fixture = Self { server: Server::start(), tools: DevTools::launch(flags) };
        fixture.emulate(device);
        fixture.add_script(include_str!("instruments.js"));
        fixture
    }

    /// Opens the probe, and waits for its first update.
    pub fn open_probe(device: Device) -> Self {
        let mut fixture = Self::new(device);
        fixture.open("probe/");
        fixture.wait_until("probe().ticks > 0");
        fixture
    }

    pub fn emulate(&mut self, Device { size: [width, height], pixel_ratio, is_phone }: Device) {
        let metrics = json!({
            "width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": is_phone,
        });
        self.tools.call("Emulation.setDeviceMetricsOverride", metrics);
        let touch = json!({ "enabled": is_phone, "maxTouchPoints": 5 });
        self.tools.call("Emulation.setTouchEmulationEnabled", touch);
    }

    /// Runs `source` in each later page, before the page's own scripts.
    pub fn add_script(&mut self, source: &str) {
        self.tools.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
    }

    /// Loads `path` under the site's root, and waits until its program has started.
    pub fn open(&mut self, path: &str) {
        let url = format!("{}/play/{path}", self.server.origin);
        self.tools.call("Page.navigate", json!({ "url": url }));
        self.wait_until("document.readyState == 'complete' && !query('#loader')");
    }

    /// The value of a JavaScript expression. It does not count as a user gesture.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut response = self.tools.call("Runtime.evaluate", request);
        assert!(response["exceptionDetails"].is_null(), "{expression}: {response}");
        response["result"]["value"].take()
    }

    /// Polls `is_done` until it returns `true`. Fails at the first error in the page.
    #[track_caller]
    pub fn wait_for(&mut self, description: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            self.assert_no_errors();
            if start.elapsed() > TIMEOUT {
                self.take_screenshot("timeout");
                let (title, messages) = (self.evaluate("document.title"), &self.tools.messages);
                panic!("timed out waiting for {description}\ntitle: {title}\n{messages:#?}");
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Waits until the JavaScript expression `condition` is truthy.
    #[track_caller]
    pub fn wait_until(&mut self, condition: &str) {
        let expression = format!("Promise.resolve({condition}).then(Boolean)");
        self.wait_for(condition, |fixture| fixture.evaluate(&expression) == true);
    }

    /// Waits for `count` draw calls. A game makes one per frame.
    #[track_caller]
    pub fn wait_for_frames(&mut self, count: u64) {
        let target = self.evaluate("countDrawCalls()").as_u64().unwrap() + count;
        self.wait_until(&format!("countDrawCalls() >= {target}"));
    }

    /// Waits until the console has each of `expected`, and returns and clears all its messages.
    #[track_caller]
    pub fn take_messages(&mut self, expected: &[&str]) -> Vec<String> {
        self.wait_for(&format!("{expected:?}"), |fixture| {
            fixture.evaluate("0");
            expected.iter().all(|text| fixture.tools.messages.iter().any(|message| message == text))
        });
        std::mem::take(&mut self.tools.messages)
    }

    #[track_caller]
    pub fn assert_no_errors(&self) {
        assert_eq!(self.tools.errors, [""; 0], "errors in the page");
    }

    /// Also saves it as `name.png`, for a person to look at.
    pub fn take_screenshot(&mut self, name: &str) -> Screenshot {
        let response = self.tools.call("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD.decode(response["data"].as_str().unwrap()).unwrap();
        fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")), &png)
            .unwrap();
        Screenshot::decode(&png)
    }

    #[track_caller]
    pub fn wait_for_probe_image(&mut self, size: [usize; 2]) {
        self.wait_for(&format!("the probe at {size:?}"), |fixture| {
            fixture.take_screenshot("probe").shows_probe(size)
        });
    }
}

/// Input. These events are trusted, as a user's are.
impl Fixture {
    /// `code` is a `KeyboardEvent.code`. Its character is that of the US layout.
    pub fn set_key(&mut self, code: &str, is_down: bool) {
        let key = match code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
            Some(character) => character.to_lowercase(),
            None => code.replace("Space", " "),
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        self.tools
            .call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key }));
    }

    pub fn tap_key(&mut self, code: &str) {
        self.set_key(code, true);
        self.set_key(code, false);
    }

    /// The centre of the element that `selector` matches.
    pub fn locate(&mut self, selector: &str) -> [f64; 2] {
        let rect = format!("query({selector:?}).getBoundingClientRect()");
        let center =
            format!("(({{ x, y, width, height }}) => [x + width / 2, y + height / 2])({rect})");
        serde_json::from_value(self.evaluate(&center)).unwrap()
    }

    /// The centre of the touch control for `button`, such as `PadSouth`.
    pub fn locate_button(&mut self, button: &str) -> [f64; 2] {
        self.locate(&format!("[data-button={button}]"))
    }

    /// `kind` is `touchStart` or `touchMove` with every finger's position, or `touchEnd` with none.
    pub fn send_touches(&mut self, kind: &str, positions: &[[f64; 2]]) {
        let points =
            positions.iter().zip(0..).map(|([x, y], id)| json!({ "x": x, "y": y, "id": id }));
        let event = json!({ "type": kind, "touchPoints": Vec::from_iter(points) });
        self.tools.call("Input.dispatchTouchEvent", event);
    }

    pub fn tap(&mut self, position: [f64; 2]) {
        self.send_touches("touchStart", &[position]);
        self.send_touches("touchEnd", &[]);
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.assert_no_errors();
        }
    }
}
