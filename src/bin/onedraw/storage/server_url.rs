//! The URL of a score server.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use http::Uri;

/// An http or https URL with an optional path and no trailing slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerUrl(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address such as https://scores.example.org")]
pub struct InvalidServerUrl;

impl ServerUrl {
    /// Returns `None` for blank `text`.
    pub fn parse_optional(text: &str) -> Result<Option<Self>, InvalidServerUrl> {
        (!text.trim().is_empty()).then(|| text.parse()).transpose()
    }

    /// The server that the site's `score-server.js` names. A score server that serves the site
    /// names itself there.
    #[cfg(target_family = "wasm")]
    pub fn find_default() -> Option<Self> {
        use web_sys::js_sys;
        let value = js_sys::Reflect::get(&js_sys::global(), &"ONEDRAW_SCORE_SERVER".into()).ok()?;
        value.as_string()?.parse().ok()
    }

    /// The desktop game has no default server.
    #[cfg(not(target_family = "wasm"))]
    pub fn find_default() -> Option<Self> {
        None
    }
}

impl FromStr for ServerUrl {
    type Err = InvalidServerUrl;

    /// Accepts the URL of the server's page, and drops its query and fragment. The default scheme
    /// is https, or http for a loopback host, which has no certificate.
    fn from_str(text: &str) -> Result<Self, InvalidServerUrl> {
        let text = text.trim();
        let has_scheme = text.contains("://");
        let url = if has_scheme { text.into() } else { format!("https://{text}") };
        let uri: Uri = url.parse().map_err(|_| InvalidServerUrl)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(InvalidServerUrl);
        };
        let origin = uri.port_u16().map_or(host.into(), |port| format!("{host}:{port}"));
        // Rejects an invalid port, and credentials, which would be displayed on screen.
        if host.is_empty() || uri.authority().is_none_or(|authority| authority.as_str() != origin) {
            return Err(InvalidServerUrl);
        }
        let scheme = if !has_scheme && is_loopback(host) { "http" } else { scheme };
        Ok(Self(format!("{scheme}://{origin}{}", uri.path().trim_end_matches('/'))))
    }
}

fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// For serde's `with`. `None` is serialized as `""`, so that the key appears in the file.
pub mod optional {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::ServerUrl;

    /// A browser does not store the site's default, so that it follows a later change to the site.
    pub fn is_site_default(url: &Option<ServerUrl>) -> bool {
        cfg!(target_family = "wasm") && *url == ServerUrl::find_default()
    }

    pub fn serialize<S: Serializer>(
        url: &Option<ServerUrl>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(url.as_ref().map_or("", |url| &url.0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<ServerUrl>, D::Error> {
        ServerUrl::parse_optional(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_and_normalizes_common_url_forms() {
        for (text, expected) in [
            (" HTTP://127.0.0.1:8080/ ", "http://127.0.0.1:8080"),
            ("scores.example", "https://scores.example"),
            ("https://example.org/arcade/?page=2#top", "https://example.org/arcade"),
            ("[::1]:81", "http://[::1]:81"),
            ("localhost:8080", "http://localhost:8080"),
            ("https://127.0.0.1", "https://127.0.0.1"),
        ] {
            assert_eq!(text.parse::<ServerUrl>().unwrap().to_string(), expected);
        }
        for text in
            ["", "http://", "ftp://a.example", "a b", "http://me:secret@a.example", "a:99999"]
        {
            assert!(text.parse::<ServerUrl>().is_err(), "{text}");
        }
    }
}
