//! A page's stand-ins for arguments and standard streams: the URL's query, and the console.

use std::ffi::OsString;
use std::io::{self, Write};

use web_sys::wasm_bindgen::JsValue;
use web_sys::{console, js_sys};

const PROGRAM_NAME: &str = "onedraw";
/// Output is also appended to the element with this ID, if the page has one.
const OUTPUT_ELEMENT_ID: &str = "output";

/// Splits the query at each `&`, as in `?invaders&--seed=7`.
///
/// Other sites append their own `name=value` parameters to links, so those are ignored.
pub(super) fn get_arguments() -> impl Iterator<Item = OsString> {
    let query = web_sys::window().and_then(|window| window.location().search().ok());
    let query = query.unwrap_or_default();
    let is_argument =
        |part: &&str| part.starts_with('-') || !part.is_empty() && !part.contains('=');
    let decode = |part: &str| js_sys::decode_uri_component(part).map_or(part.into(), String::from);
    let parts = query.trim_start_matches('?').split('&').filter(is_argument).map(decode);
    std::iter::once(PROGRAM_NAME.into()).chain(Vec::from_iter(parts)).map(OsString::from)
}

pub(super) fn print_help(help: &clap::Error) -> io::Result<()> {
    write!(stdout(), "{help}")
}

/// Writes to `console.log` when it is dropped.
pub fn stdout() -> impl Write {
    ConsoleWriter { buffer: Vec::new(), log: console::log_1 }
}

/// Writes to `console.warn` when it is dropped.
pub fn stderr() -> impl Write {
    ConsoleWriter { buffer: Vec::new(), log: console::warn_1 }
}

struct ConsoleWriter {
    buffer: Vec<u8>,
    log: fn(&JsValue),
}

impl Write for ConsoleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for ConsoleWriter {
    fn drop(&mut self) {
        let text = String::from_utf8_lossy(&self.buffer);
        (self.log)(&text.trim_end().into());
        let document = web_sys::window().and_then(|window| window.document());
        if let Some(element) = document.and_then(|page| page.get_element_by_id(OUTPUT_ELEMENT_ID)) {
            // Appending a text node cannot throw.
            let _ = element.append_with_str_1(&text);
        }
    }
}
