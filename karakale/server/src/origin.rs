//! Which web pages may open a WebSocket. A browser lets any page try, and names it in `Origin`.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use karakale_client::Address;

/// Endings of host names that nobody can register on the internet.
const LOCAL_DOMAINS: [&str; 5] = [".localhost", ".local", ".lan", ".internal", ".home.arpa"];

/// A web page's scheme, host and port, such as `https://example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    secure: bool,
    host: String,
    port: u16,
}

impl FromStr for Origin {
    type Err = &'static str;

    /// Takes a page's whole address too, and ignores its path.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.parse::<Address>().ok().filter(|_| text.contains("://"));
        let address = address.ok_or("expected a site's address, such as https://example.org")?;
        let host = address.host().to_owned();
        Ok(Self { secure: address.is_secure(), host, port: address.port() })
    }
}

impl Origin {
    fn has_local_name(&self) -> bool {
        self.host.parse::<IpAddr>().is_ok()
            || !self.host.contains('.')
            || LOCAL_DOMAINS.iter().any(|domain| self.host.ends_with(domain))
    }
}

/// Whether a request comes from no page at all, from the server's own, or from one of `allowed`.
/// With `None`, every page is allowed.
pub fn is_admitted(request: &HeaderMap, client: IpAddr, allowed: Option<&[Origin]>) -> bool {
    let (Some(allowed), Some(origin)) = (allowed, request.get(ORIGIN)) else { return true };
    let Some(origin) = origin.to_str().ok().and_then(|text| text.parse::<Origin>().ok()) else {
        return false;
    };
    let scheme = if origin.secure { "https" } else { "http" };
    let host = request.get(HOST).and_then(|host| host.to_str().ok());
    let own = host.and_then(|host| format!("{scheme}://{host}").parse().ok());
    // DNS rebinding: a site can point its own name at a private address, and so pass for the
    // server's page. That gains it nothing where the server can be reached from the internet.
    let may_be_rebound = is_private(client) && !origin.has_local_name();
    allowed.contains(&origin) || (own == Some(origin) && !may_be_rebound)
}

fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            // 100.64.0.0/10, which VPNs use.
            let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || is_shared
        }
        // A home network's IPv6 addresses look like any others.
        IpAddr::V6(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_page_and_listed_ones_are_admitted() {
        let allowed = ["HTTPS://Games.example.org:443/karakale/".parse().unwrap()];
        for (origin, host, client, admitted) in [
            ("http://127.0.0.1:8080", "127.0.0.1:8080", "127.0.0.1", true),
            ("http://localhost:8080", "localhost:8080", "127.0.0.1", true),
            ("http://ada.local:8080", "ada.local:8080", "192.168.1.9", true),
            ("http://home.example.net", "home.example.net", "192.0.2.1", true),
            ("https://games.example.org", "192.168.1.2:8080", "192.168.1.9", true),
            ("http://games.example.org", "192.168.1.2:8080", "192.168.1.9", false),
            ("http://127.0.0.1:3000", "127.0.0.1:8080", "127.0.0.1", false),
            ("http://rebound.example.net:8080", "rebound.example.net:8080", "127.0.0.1", false),
            ("null", "null", "127.0.0.1", false),
        ] {
            let headers = [(ORIGIN, origin), (HOST, host)];
            let request = headers.into_iter().map(|(name, text)| (name, text.parse().unwrap()));
            let (request, client) = (request.collect(), client.parse().unwrap());
            assert_eq!(is_admitted(&request, client, Some(&allowed)), admitted, "{origin}");
            assert!(is_admitted(&request, client, None));
        }
    }
}
