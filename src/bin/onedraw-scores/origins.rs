//! The origins of the web pages that may use the API: CORS, and a CSRF check for submissions.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use hyper::header::{self, HeaderMap};
use hyper::{Method, Uri};
use tower_http::cors::{AllowOrigin, CorsLayer};

const PREFLIGHT_MAX_AGE: Duration = Duration::from_secs(60 * 60);

/// A value of `--allow-origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OriginPattern {
    Any,
    /// As browsers serialize it: in lower case, and without the scheme's default port.
    Exact(String),
}

#[derive(Debug, thiserror::Error)]
#[error("expected * or an origin without a path, such as https://games.example.org")]
pub struct InvalidOrigin;

impl FromStr for OriginPattern {
    type Err = InvalidOrigin;

    fn from_str(text: &str) -> Result<Self, InvalidOrigin> {
        if text == "*" {
            return Ok(Self::Any);
        }
        let text = text.trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| InvalidOrigin)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(InvalidOrigin);
        };
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        if host.is_empty() || host.contains('*') || text != format!("{scheme}://{host}{port}") {
            return Err(InvalidOrigin);
        }
        let default_port = if scheme == "http" { ":80" } else { ":443" };
        Ok(Self::Exact(text.trim_end_matches(default_port).to_owned()))
    }
}

/// Allows the server's own origin, loopback origins, and those that match a pattern.
#[derive(Clone)]
pub struct OriginPolicy(Arc<[OriginPattern]>);

impl OriginPolicy {
    pub fn new(patterns: &[OriginPattern]) -> Self {
        Self(patterns.into())
    }

    /// A request without an `Origin` header is not from another origin's script, and is allowed.
    pub fn allows_request(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let origin = origin.to_str().unwrap_or_default();
        let is_match = |pattern: &OriginPattern| match pattern {
            OriginPattern::Any => true,
            OriginPattern::Exact(allowed) => allowed == origin,
        };
        is_same_origin(origin, headers) || is_loopback(origin) || self.0.iter().any(is_match)
    }

    /// Answers preflight requests, and lets allowed origins read responses, without credentials.
    pub fn create_cors_layer(&self) -> CorsLayer {
        let policy = self.clone();
        CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |_, request| {
                policy.allows_request(&request.headers)
            }))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([header::CONTENT_TYPE])
            .expose_headers([header::RETRY_AFTER])
            .max_age(PREFLIGHT_MAX_AGE)
    }
}

/// Browsers send `Sec-Fetch-Site` only to https and loopback URLs. It survives a proxy that
/// rewrites `Host`.
fn is_same_origin(origin: &str, headers: &HeaderMap) -> bool {
    match (headers.get("sec-fetch-site"), headers.get(header::HOST), origin.split_once("://")) {
        (Some(site), ..) => site == "same-origin",
        (None, Some(host), Some((_, authority))) => host == authority,
        _ => false,
    }
}

/// A page from the player's own machine, whose programs can send any request anyway.
fn is_loopback(origin: &str) -> bool {
    let uri = origin.parse::<Uri>().unwrap_or_default();
    uri.host().is_some_and(|host| {
        host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}
