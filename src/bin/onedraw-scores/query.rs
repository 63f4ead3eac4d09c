//! Query string parameters.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use hyper::Uri;

use crate::error::ApiError;

/// The first value of `key`, percent-decoded, with U+FFFD for each invalid UTF-8 sequence.
pub fn get_parameter<'a>(uri: &'a Uri, key: &str) -> Option<Cow<'a, str>> {
    let mut pairs = form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find_map(|(name, value)| (name == key).then_some(value))
}

/// The value of `key`, which must be an integer in `range`, or `default` if it is absent.
pub fn parse_integer(
    uri: &Uri,
    key: &'static str,
    range: RangeInclusive<u32>,
    default: u32,
) -> Result<u32, ApiError> {
    let Some(text) = get_parameter(uri, key) else { return Ok(default) };
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or(ApiError::InvalidParameter { key, range })
}
