use std::io::{self, ErrorKind};

use karakale_net::plain_text;
use rustls::CertificateError;

/// The most that is shown of a reason that a server gives.
const MAX_REASON: usize = 160;

/// Why a server cannot be reached, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectionError {
    #[error("There is no server of that name. Check the address, and your own connection.")]
    UnknownHost,
    #[error("No server is running at that address and port.")]
    NobodyThere,
    #[error("The server does not answer.")]
    TimedOut,
    #[error("What answers at that address is not a karakale server.")]
    NotKarakale,
    #[error("The server's certificate {0}.")]
    Certificate(&'static str),
    #[error("A secure connection could not be made. If the server has no TLS, use ws://.")]
    NoTls,
    #[error("The connection to the server was lost.")]
    Lost,
    /// The server's own words.
    #[error("{0}")]
    Refused(String),
    #[error("The server cannot be reached: {0}.")]
    Network(String),
}

impl ConnectionError {
    pub(super) fn refused(reason: &str) -> Self {
        match plain_text(reason, MAX_REASON) {
            reason if reason.is_empty() => Self::Refused("The server ended the connection.".into()),
            reason => Self::Refused(reason),
        }
    }

    /// For an HTTP answer other than the one that was asked for.
    pub(super) fn from_status(status: u16) -> Self {
        match status {
            403 => Self::refused("This server does not admit your address."),
            429 => Self::refused("The server has too many connections from your address."),
            502..=504 => Self::Network("it is down or overloaded".into()),
            _ => Self::NotKarakale,
        }
    }

    fn from_tls(error: &rustls::Error) -> Self {
        use CertificateError::*;
        let rustls::Error::InvalidCertificate(flaw) = error else { return Self::NoTls };
        Self::Certificate(match flaw {
            Expired | ExpiredContext { .. } => "has expired",
            NotValidForName | NotValidForNameContext { .. } => "is for another name",
            _ => "is not one that this computer trusts",
        })
    }
}

impl From<io::Error> for ConnectionError {
    fn from(error: io::Error) -> Self {
        if let Some(tls) = error.get_ref().and_then(|cause| cause.downcast_ref()) {
            return Self::from_tls(tls);
        }
        match error.kind() {
            ErrorKind::ConnectionRefused => Self::NobodyThere,
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::TimedOut,
            ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof => {
                Self::Lost
            }
            kind => Self::Network(kind.to_string()),
        }
    }
}

impl From<tungstenite::Error> for ConnectionError {
    fn from(error: tungstenite::Error) -> Self {
        use tungstenite::Error;
        use tungstenite::error::ProtocolError::{
            HandshakeIncomplete, ResetWithoutClosingHandshake,
        };
        match error {
            Error::Io(error) => error.into(),
            Error::Http(response) => Self::from_status(response.status().as_u16()),
            Error::WriteBufferFull(_) => Self::TimedOut,
            Error::ConnectionClosed
            | Error::AlreadyClosed
            | Error::Protocol(HandshakeIncomplete | ResetWithoutClosingHandshake) => Self::Lost,
            _ => Self::NotKarakale,
        }
    }
}
