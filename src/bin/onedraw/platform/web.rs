//! What the commands need from a browser. `native` exports the same items.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use onedraw::formats::{self, Asset};
use onedraw::terminal::log_error;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::MessageChannel;
use web_sys::js_sys::Promise;

use crate::error::Result;

/// Reads a file that the page has preloaded. It is in memory already, so its length needs no limit.
pub fn read_input(path: &Path, _max_length: usize) -> formats::Result<Vec<u8>> {
    Asset::from(path).bytes().map(Into::into)
}

/// A page receives no signals.
pub fn register_stop_signals(_: &Arc<AtomicBool>) -> Result<()> {
    Ok(())
}

/// Starts `task`, which continues after `main` returns. Its error is therefore logged here.
pub fn run_task(task: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    spawn_local(async { task.await.unwrap_or_else(log_error) });
    Ok(())
}

/// Lets the browser paint and dispatch events. It waits for a message, because a timer would add 4 ms.
pub async fn yield_to_host() {
    let channel = MessageChannel::new().expect("creating a channel cannot throw");
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    channel.port2().post_message(&JsValue::NULL).expect("null can be cloned");
    JsFuture::from(message).await.expect("the promise is never rejected");
    channel.port1().close();
}
