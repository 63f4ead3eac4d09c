//! Non-blocking HTTP: a thread per request on the desktop, and `fetch` in a browser.
//!
//! Neither follows redirects or sends credentials, so runs go only to the URL that the player set.

#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "fetch.rs")]
mod platform;

use std::time::Duration;

pub use self::platform::PendingResponse;
use super::error::RequestError;

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_RESPONSE_BYTES: usize = 64 << 10;
const REQUEST_CONTENT_TYPE: &str = "application/octet-stream";

pub struct HttpRequest {
    pub url: String,
    /// The method is POST with a body, and GET without one.
    pub body: Option<Vec<u8>>,
}

pub struct HttpResponse {
    pub status: u16,
    pub body: Vec<u8>,
}

pub type HttpResult = Result<HttpResponse, RequestError>;
