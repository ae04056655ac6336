//! Who a connection comes from.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;

/// The least that an IPv6 customer is given, and so can pick addresses from.
const IPV6_CUSTOMER_PREFIX: u8 = 64;
const IPV4_PREFIX: u8 = 32;

/// What limits are counted by: an IPv4 address, or an IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(pub IpNet);

impl From<IpAddr> for Source {
    fn from(ip: IpAddr) -> Self {
        let ip = ip.to_canonical();
        let prefix = if ip.is_ipv4() { IPV4_PREFIX } else { IPV6_CUSTOMER_PREFIX };
        Self(IpNet::new_assert(ip, prefix).trunc())
    }
}

/// An address, or a range such as `192.0.2.0/24`.
pub fn parse_range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = text.parse().map(|ip: IpAddr| ip.to_canonical().into());
    single
        .or_else(|_| text.parse().map(|range: IpNet| range.trunc()))
        .map_err(|_| "expected an IP address, or a range such as 192.0.2.0/24")
}

pub fn is_among(ip: IpAddr, ranges: &[IpNet]) -> bool {
    ranges.iter().any(|range| range.contains(&ip))
}

/// Follows `X-Forwarded-For` back for as long as each hop is a trusted proxy. What stands further
/// left is the client's own claim.
pub fn client_behind<'a>(
    peer: IpAddr,
    forwarded: impl DoubleEndedIterator<Item = &'a [u8]>,
    proxies: &[IpNet],
) -> IpAddr {
    let mut hops = forwarded.flat_map(|header| header.split(|byte| *byte == b',')).rev();
    let mut client = peer;
    while is_among(client, proxies) {
        let Some(hop) = hops.next().and_then(parse_hop) else { break };
        client = hop;
    }
    client
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let ip = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()));
    Some(ip.ok()?.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn an_ipv6_customer_is_one_source_and_mapped_ipv4_is_ipv4() {
        let source = |text| Source::from(ip(text));
        assert_eq!(source("2001:db8:0:1::5"), source("2001:db8:0:1:ffff::"));
        assert_ne!(source("2001:db8:0:1::5"), source("2001:db8:0:2::5"));
        assert_eq!(source("::ffff:192.0.2.1"), source("192.0.2.1"));
        assert_ne!(source("::ffff:192.0.2.1"), source("::ffff:192.0.2.2"));
    }

    #[test]
    fn only_trusted_hops_are_believed() {
        let proxies = [parse_range("10.0.0.0/8").unwrap()];
        let client = |peer, headers: &[&str]| {
            client_behind(ip(peer), headers.iter().map(|header| header.as_bytes()), &proxies)
        };
        assert_eq!(client("192.0.2.9", &["192.0.2.1"]), ip("192.0.2.9"));
        assert_eq!(client("10.0.0.1", &["192.0.2.66, 192.0.2.1", "10.0.0.2"]), ip("192.0.2.1"));
        assert_eq!(client("10.0.0.1", &["é, 192.0.2.1:5000"]), ip("192.0.2.1"));
        assert_eq!(client("10.0.0.1", &["192.0.2.66, unknown"]), ip("10.0.0.1"));
    }
}
