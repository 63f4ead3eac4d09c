//! HTTP through ureq and the system's TLS.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use super::{
    HttpRequest, HttpResponse, HttpResult, MAX_RESPONSE_BYTES, REQUEST_CONTENT_TYPE, RequestError,
    TIMEOUT,
};

/// A request in flight. Dropping it detaches its thread.
pub struct PendingResponse(Receiver<HttpResult>);

impl PendingResponse {
    pub fn send_request(request: HttpRequest) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(execute_request(request)));
        Self(receiver)
    }

    /// Blocks for at most `timeout`. Returns `None` while the request is in flight.
    pub fn poll_result(&self, timeout: Duration) -> Option<HttpResult> {
        match self.0.recv_timeout(timeout) {
            Err(RecvTimeoutError::Timeout) => None,
            result => Some(result.unwrap_or(Err(RequestError::Unreachable))),
        }
    }
}

fn execute_request(HttpRequest { url, body }: HttpRequest) -> HttpResult {
    let system_tls = TlsConfig::builder()
        .provider(TlsProvider::NativeTls)
        .root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(system_tls.build())
        .timeout_global(Some(TIMEOUT))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(None)
        .user_agent(concat!("onedraw/", env!("CARGO_PKG_VERSION")));
    let agent = Agent::from(config.build());
    let mut response = match body {
        Some(body) => agent.post(url).content_type(REQUEST_CONTENT_TYPE).send(body)?,
        None => agent.get(url).call()?,
    };
    let body = response.body_mut().with_config().limit(MAX_RESPONSE_BYTES as u64).read_to_vec()?;
    Ok(HttpResponse { status: response.status().as_u16(), body })
}

impl From<ureq::Error> for RequestError {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::*;
        match error {
            Timeout(_) => Self::Timeout,
            Tls(_) | NativeTls(_) => Self::Tls,
            Protocol(_) | BodyExceedsLimit(_) | LargeResponseHeader(..) => Self::InvalidResponse,
            _ => Self::Unreachable,
        }
    }
}
