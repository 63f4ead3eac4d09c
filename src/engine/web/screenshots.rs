//! Screenshots as downloads, for F12.

use std::path::Path;

use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, HtmlAnchorElement, Url};

use super::{describe_exception, get_document};
use crate::engine::{Canvas, Notice, Result};

/// The browser numbers the file if the name is taken.
const FILE_NAME: &str = "screenshot.png";
/// A download reads its blob asynchronously, and signals no completion.
const BLOB_LIFETIME_MS: u32 = 60_000;

pub(in crate::engine) fn save_screenshot(canvas: &Canvas, _directory: &Path) -> Notice {
    let encode = || -> Result<_> { Ok(canvas.screenshot()?.encode_png(Path::new(FILE_NAME))?) };
    let result = encode()
        .map_err(|error| error.to_string())
        .and_then(|png| start_download(&png).map_err(|exception| describe_exception(&exception)));
    result.map_or_else(Notice::NoScreenshot, |()| Notice::Screenshot(FILE_NAME.into()))
}

fn start_download(bytes: &[u8]) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = get_document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(FILE_NAME);
    link.click();
    Timeout::new(BLOB_LIFETIME_MS, move || drop(Url::revoke_object_url(&url))).forget();
    Ok(())
}
