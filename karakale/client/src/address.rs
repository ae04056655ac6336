//! Where a match is: what players type or paste, and the URLs that follow from it.

use std::fmt::{self, Display};
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use karakale_net::{DEFAULT_PORT, Destination};
use url::{Host, ParseError, Url};

const MAX_LENGTH: usize = 512;
/// Stands in where a player typed none. It has no port of its own, so theirs is kept.
const NO_SCHEME: &str = "karakale";
const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;

/// A server, and a room on it. It reads `host`, `host:port`, and `ws`, `wss`, `http` or `https`
/// URLs, which may end in `/create` or `/room/CODE`. It displays as the WebSocket's URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub destination: Destination,
    secure: bool,
    host: String,
    port: u16,
    /// Where a proxy keeps the server, such as `/games/karakale`; or empty.
    folder: String,
}

/// Why some text is not an [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("Type a server's address, or paste an invitation.")]
    Empty,
    #[error("That is too long to be an address.")]
    TooLong,
    #[error("An address starts with ws://, wss://, http://, https:// or the server's name.")]
    Scheme,
    #[error("A server's name has only letters, digits, dots and hyphens.")]
    Host,
    #[error("The port, after the colon, must be a number from 1 to 65535.")]
    Port,
    #[error("What follows the server's name has a character that cannot be in an address.")]
    Path,
    #[error("The room's code in that invitation is cut short or mistyped.")]
    Code,
}

impl Address {
    /// The same server, another room.
    pub fn to(&self, destination: Destination) -> Self {
        Self { destination, ..self.clone() }
    }

    pub fn is_secure(&self) -> bool {
        self.secure
    }

    /// A name or a bare IP address.
    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The server alone, in the shortest form that reads back the same.
    pub fn server(&self) -> String {
        match (self.secure, self.port) {
            (true, _) => format!("wss://{}{}", self.authority(), self.folder),
            (false, DEFAULT_PORT) => format!("{}{}", self.bracketed_host(), self.folder),
            (false, port) => format!("{}:{port}{}", self.bracketed_host(), self.folder),
        }
    }

    /// A link to send to friends.
    pub fn invitation(&self) -> String {
        self.url(&self.destination.path())
    }

    pub(crate) fn url(&self, route: &str) -> String {
        let scheme = if self.secure { "https" } else { "http" };
        format!("{scheme}://{}{}", self.authority(), self.path(route))
    }

    /// The host, with the port unless it is the scheme's own.
    fn authority(&self) -> String {
        match (self.secure, self.port) {
            (false, HTTP_PORT) | (true, HTTPS_PORT) => self.bracketed_host(),
            (_, port) => format!("{}:{port}", self.bracketed_host()),
        }
    }

    fn path(&self, route: &str) -> String {
        format!("{}{route}", self.folder)
    }

    fn bracketed_host(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self {
            destination: Destination::Public,
            secure: false,
            host: socket.ip().to_string(),
            port: socket.port(),
            folder: String::new(),
        }
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scheme = if self.secure { "wss" } else { "ws" };
        write!(f, "{scheme}://{}{}", self.authority(), self.path(&self.destination.path()))
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        if text.len() > MAX_LENGTH {
            return Err(AddressError::TooLong);
        }
        // What clings to a link that was copied out of a message.
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || "<>()\"'`.,!\u{feff}".contains(c));
        if text.is_empty() {
            return Err(AddressError::Empty);
        }
        // A URL's parser would drop these in silence.
        if text.contains(char::is_control) {
            return Err(AddressError::Path);
        }
        let url = parse_url(text).map_err(|error| match error {
            ParseError::InvalidPort => AddressError::Port,
            ParseError::RelativeUrlWithoutBase => AddressError::Scheme,
            _ => AddressError::Host,
        })?;
        let secure = match url.scheme() {
            NO_SCHEME | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(AddressError::Scheme),
        };
        let is_name = |name: &str| {
            !name.split('.').any(str::is_empty)
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        let host = match url.host().filter(|_| url.username().is_empty()) {
            Some(Host::Ipv4(address)) => address.to_string(),
            Some(Host::Ipv6(address)) => address.to_string(),
            Some(Host::Domain(name)) if is_name(name.trim_end_matches('.')) => {
                name.trim_end_matches('.').to_ascii_lowercase()
            }
            _ => return Err(AddressError::Host),
        };
        let port = url.port_or_known_default().unwrap_or(DEFAULT_PORT);
        if port == 0 {
            return Err(AddressError::Port);
        }
        let (folder, destination) = Destination::split(url.path()).ok_or(AddressError::Code)?;
        Ok(Self { destination, secure, host, port, folder: folder.to_owned() })
    }
}

/// Players also type a host with no scheme, and an IPv6 address with no brackets.
fn parse_url(text: &str) -> Result<Url, ParseError> {
    match text.parse::<Ipv6Addr>() {
        Ok(address) => Url::parse(&format!("{NO_SCHEME}://[{address}]")),
        Err(_) if text.contains("://") => Url::parse(text),
        Err(_) => Url::parse(&format!("{NO_SCHEME}://{text}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_players_type_and_paste_is_understood() {
        for (typed, url) in [
            ("example.org", "ws://example.org:8080/"),
            (" Example.org:9000\r\n", "ws://example.org:9000/"),
            ("ws://example.org", "ws://example.org/"),
            ("WSS://example.org/create/", "wss://example.org/create"),
            ("<https://example.org/room/abc23>.", "wss://example.org/room/ABC23"),
            (
                "https://example.org:444/play/room/ABC23?from=chat",
                "wss://example.org:444/play/room/ABC23",
            ),
            ("example.org:80/play/", "ws://example.org/play/"),
            ("::1", "ws://[::1]:8080/"),
            ("http://[::1]:81/room/ABC23", "ws://[::1]:81/room/ABC23"),
        ] {
            let address: Address = typed.parse().unwrap();
            assert_eq!(address.to_string(), url);
            assert_eq!(address.invitation().parse(), Ok(address.clone()));
            assert_eq!(address.server().parse(), Ok(address.to(Destination::Public)));
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (typed, error) in [
            (" ", AddressError::Empty),
            (&"a".repeat(600), AddressError::TooLong),
            ("ftp://example.org", AddressError::Scheme),
            ("my server", AddressError::Host),
            ("ws://:80", AddressError::Host),
            ("example.org:80800", AddressError::Port),
            ("example.org/a\r\nb", AddressError::Path),
            ("example.org/room/ABC2", AddressError::Code),
            ("example.org/room/", AddressError::Code),
        ] {
            assert_eq!(typed.parse::<Address>(), Err(error), "{typed}");
        }
    }
}
