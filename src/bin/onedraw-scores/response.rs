//! HTTP responses and their headers.

use std::io;

use http_body_util::BodyExt;
use http_body_util::combinators::UnsyncBoxBody;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use onedraw::terminal::log_error;
use serde::Serialize;

use crate::error::ApiError;

/// Defence in depth: if a name were not escaped, it still could not run a script or fetch a URL.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub type Response = hyper::Response<UnsyncBoxBody<Bytes, io::Error>>;

pub fn from_html(html: String) -> Response {
    build_response(StatusCode::OK, "text/html; charset=utf-8", html)
}

pub fn from_script(script: &str) -> Response {
    build_response(StatusCode::OK, "text/javascript", script.to_owned())
}

/// `location` consists of the characters of a URI.
pub fn from_redirect(location: &str) -> Response {
    let mut response = build_response(StatusCode::TEMPORARY_REDIRECT, "text/plain", String::new());
    let location = location.parse().expect("a URI is a valid header value");
    response.headers_mut().insert(header::LOCATION, location);
    response
}

pub fn from_json(status: StatusCode, value: &impl Serialize) -> Response {
    let json = serde_json::to_string(value).expect("response types serialize infallibly");
    build_response(status, "application/json", json + "\n")
}

/// Also logs the cause of an internal error.
pub fn from_error(error: ApiError) -> Response {
    let body = serde_json::json!({ "error": error.to_string() });
    let mut response = from_json(error.status_code(), &body);
    match error {
        ApiError::MethodNotAllowed(allowed) => set_header(&mut response, header::ALLOW, allowed),
        ApiError::RateLimited { retry_after_seconds } => {
            response.headers_mut().insert(header::RETRY_AFTER, retry_after_seconds.into());
        }
        ApiError::Internal(cause) => log_error(cause),
        _ => {}
    }
    response
}

/// Disables MIME sniffing, and makes caches revalidate before each use.
pub fn add_common_headers(mut response: Response) -> Response {
    set_header(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set_header(&mut response, header::CACHE_CONTROL, "no-cache");
    response
}

fn build_response(status: StatusCode, content_type: &'static str, body: String) -> Response {
    let mut response = Response::new(body.map_err(|never| match never {}).boxed_unsync());
    *response.status_mut() = status;
    set_header(&mut response, header::CONTENT_TYPE, content_type);
    set_header(&mut response, header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY);
    add_common_headers(response)
}

fn set_header(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}
