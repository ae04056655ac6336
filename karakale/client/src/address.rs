//! Where a match is: what players type or paste, and the URLs that follow from it.

use std::fmt::{self, Display};
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use karakale_net::{DEFAULT_PORT, Destination};

const MAX_LENGTH: usize = 512;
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
    pub(crate) fn authority(&self) -> String {
        match (self.secure, self.port) {
            (false, HTTP_PORT) | (true, HTTPS_PORT) => self.bracketed_host(),
            (_, port) => format!("{}:{port}", self.bracketed_host()),
        }
    }

    pub(crate) fn path(&self, route: &str) -> String {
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
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (secure, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" => (false, DEFAULT_PORT),
            "ws" | "http" => (false, HTTP_PORT),
            "wss" | "https" => (true, HTTPS_PORT),
            _ => return Err(AddressError::Scheme),
        };
        let rest = rest.split(['?', '#']).next().unwrap_or_default();
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = split_authority(authority)?;
        let (folder, destination) = Destination::split(path).ok_or(AddressError::Code)?;
        if !folder.chars().all(|c| c.is_ascii_alphanumeric() || "/-._~%".contains(c)) {
            return Err(AddressError::Path);
        }
        let port = port.unwrap_or(usual_port);
        Ok(Self { destination, secure, host, port, folder: folder.to_owned() })
    }
}

fn split_authority(authority: &str) -> Result<(String, Option<u16>), AddressError> {
    let ipv6 = |text: &str| text.parse::<Ipv6Addr>().ok().map(|ip| ip.to_string());
    let bracketed = |text: &str| ipv6(text.strip_prefix('[')?.strip_suffix(']')?);
    if let Some(host) = ipv6(authority).or_else(|| bracketed(authority)) {
        return Ok((host, None));
    }
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) => (host.trim(), Some(port.trim())),
        None => (authority, None),
    };
    let is_name = !host.is_empty()
        && !host.starts_with('.')
        && !host.ends_with("..")
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let name = is_name.then(|| host.trim_end_matches('.').to_ascii_lowercase());
    let host = name.or_else(|| bracketed(host)).ok_or(AddressError::Host)?;
    let port =
        port.map(|port| port.parse().ok().filter(|port| *port != 0).ok_or(AddressError::Port));
    Ok((host, port.transpose()?))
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
