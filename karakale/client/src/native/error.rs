//! What the libraries' errors mean to a player.

use std::io::{self, ErrorKind};

use karakale_net::REFUSAL_HEADER;
use rustls::CertificateError;

use crate::ConnectionError;

impl ConnectionError {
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

impl From<ureq::Error> for ConnectionError {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error;
        match error {
            Error::Io(error) => error.into(),
            Error::Rustls(error) => Self::from_tls(&error),
            Error::HostNotFound => Self::UnknownHost,
            Error::ConnectionFailed => Self::NobodyThere,
            Error::Timeout(_) => Self::TimedOut,
            _ => Self::NotKarakale,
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
            Error::Http(response) => {
                let refusal = response.headers().get(REFUSAL_HEADER);
                Self::from_answer(response.status().as_u16(), refusal.map(|it| it.as_bytes()))
            }
            Error::WriteBufferFull(_) => Self::TimedOut,
            Error::ConnectionClosed
            | Error::AlreadyClosed
            | Error::Protocol(HandshakeIncomplete | ResetWithoutClosingHandshake) => Self::Lost,
            _ => Self::NotKarakale,
        }
    }
}
