//! Identifying the client of a request.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Once;

use hyper::HeaderMap;
use onedraw::terminal::log_error;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// The key for per-client limits: an IPv4 address, or an IPv6 /64 prefix (one subscriber).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientId(IpAddr);

impl From<IpAddr> for ClientId {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// The proxies whose `X-Forwarded-For` header is trusted.
pub struct TrustedProxies {
    trusted: Vec<IpAddr>,
    missing_proxy_warning: Once,
}

impl TrustedProxies {
    pub fn new(trusted: &[IpAddr]) -> Self {
        Self {
            trusted: trusted.iter().map(IpAddr::to_canonical).collect(),
            missing_proxy_warning: Once::new(),
        }
    }

    /// Each proxy appends its peer's address to the header, and the client controls what precedes
    /// that. So the header is read from right to left, up to the first untrusted address.
    pub fn resolve_client(&self, peer: IpAddr, headers: &HeaderMap) -> ClientId {
        let mut origin = peer.to_canonical();
        if self.trusted.is_empty() && headers.contains_key(FORWARDED_FOR) {
            self.missing_proxy_warning.call_once(|| {
                log_error(format_args!(
                    "ignoring X-Forwarded-For: if {origin} is a proxy, pass --proxy {origin}, \
                     or its clients share one rate limit"
                ));
            });
        }
        let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        while self.trusted.contains(&origin)
            && let Some(previous_hop) = hops.next().and_then(parse_hop)
        {
            origin = previous_hop.to_canonical();
        }
        origin.into()
    }
}

/// Parses one `X-Forwarded-For` element. Some proxies include the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: std::net::SocketAddr| socket.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_client(address: &str) -> ClientId {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn forwarded_for_is_read_up_to_the_first_untrusted_address() {
        let proxies = TrustedProxies::new(&[[127, 0, 0, 1].into(), [192, 0, 2, 100].into()]);
        for (peer, lines, expected) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("::ffff:127.0.0.1", &["192.0.2.2:4711"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9, 192.0.2.2"], "192.0.2.2"),
            ("127.0.0.1", &["é, 192.0.2.2"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9", "192.0.2.2, 192.0.2.100"], "192.0.2.2"),
            ("127.0.0.1", &["192.0.2.9, unknown"], "127.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append(FORWARDED_FOR, line.as_bytes().try_into().unwrap());
            }
            let actual = proxies.resolve_client(peer.parse().unwrap(), &headers);
            assert_eq!(actual, parse_client(expected), "{peer} {lines:?}");
        }
    }

    #[test]
    fn ipv6_clients_are_grouped_by_prefix_unless_ipv4_mapped() {
        assert_eq!(parse_client("2001:db8:0:1::1"), parse_client("2001:db8:0:1:ffff::2"));
        assert_ne!(parse_client("2001:db8:0:1::1"), parse_client("2001:db8:0:2::1"));
        assert_ne!(parse_client("::ffff:192.0.2.1"), parse_client("::ffff:192.0.2.2"));
    }
}
