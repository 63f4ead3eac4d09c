//! HTTP through the browser's `fetch`.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::Uint8Array;
use web_sys::{
    AbortSignal, DomException, Headers, ReadableStream, ReadableStreamDefaultReader,
    ReadableStreamReadResult, RequestCredentials, RequestInit, RequestRedirect, Response,
    ResponseType,
};

use super::{
    HttpRequest, HttpResponse, HttpResult, MAX_RESPONSE_BYTES, REQUEST_CONTENT_TYPE, RequestError,
    TIMEOUT,
};

/// A request in flight. Dropping it discards the result.
pub struct PendingResponse(Rc<Cell<Option<HttpResult>>>);

impl PendingResponse {
    pub fn send_request(request: HttpRequest) -> Self {
        let result = Rc::<Cell<_>>::default();
        let pending = Self(result.clone());
        spawn_local(async move { result.set(Some(execute_request(request).await)) });
        pending
    }

    /// Returns `None` while the request is in flight. A page cannot block, so there is no wait.
    pub fn poll_result(&self, _timeout: Duration) -> Option<HttpResult> {
        self.0.take()
    }
}

async fn execute_request(HttpRequest { url, body }: HttpRequest) -> HttpResult {
    let options = RequestInit::new();
    options.set_credentials(RequestCredentials::Omit);
    options.set_redirect(RequestRedirect::Manual);
    options.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT.as_millis() as u32)));
    if let Some(body) = body {
        let headers = Headers::new()?;
        headers.set("content-type", REQUEST_CONTENT_TYPE)?;
        options.set_method("POST");
        options.set_headers(&headers);
        options.set_body(&Uint8Array::from(&body[..]));
    }
    let window = web_sys::window().ok_or(RequestError::Unreachable)?;
    let promise = window.fetch_with_str_and_init(&url, &options);
    let response: Response = JsFuture::from(promise).await?.unchecked_into();
    if response.type_() == ResponseType::Opaqueredirect {
        return Err(RequestError::Redirected);
    }
    let body = match response.body() {
        Some(stream) => read_body(&stream).await?,
        None => Vec::new(),
    };
    Ok(HttpResponse { status: response.status(), body })
}

async fn read_body(stream: &ReadableStream) -> Result<Vec<u8>, RequestError> {
    let (reader, mut body) = (ReadableStreamDefaultReader::new(stream)?, Vec::new());
    loop {
        let item: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        let Ok(chunk) = item.get_value().dyn_into::<Uint8Array>() else { return Ok(body) };
        if body.len() + chunk.length() as usize > MAX_RESPONSE_BYTES {
            let _ = reader.cancel();
            return Err(RequestError::InvalidResponse);
        }
        body.extend(chunk.to_vec());
    }
}

/// `fetch` reports network, TLS and CORS failures as the same `TypeError`.
impl From<JsValue> for RequestError {
    fn from(exception: JsValue) -> Self {
        match exception.dyn_ref().map(DomException::name).as_deref() {
            Some("TimeoutError" | "AbortError") => Self::Timeout,
            _ => Self::Unreachable,
        }
    }
}
