//! Opens a TCP or TLS stream. This blocks, so it runs in a [`Job`](super::job::Job).

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use karakale_net::ReadLimit;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::line::{RECONNECT_PATIENCE, RETRY_DELAY, TIMEOUT};
use crate::{Address, ConnectionError};

/// How many of a name's IP addresses are tried.
const MAX_CANDIDATES: usize = 4;

#[derive(Clone, Debug)]
pub struct DialOptions {
    /// How long a server may take to answer, or be silent in a match.
    pub timeout: Duration,
    /// The wait before each try at reconnecting.
    pub retry_delay: Duration,
    /// For how long after a drop to keep trying.
    pub reconnect_for: Duration,
    /// A certificate, in DER, to trust beside the system's.
    pub trusted_certificate: Option<Vec<u8>>,
}

impl Default for DialOptions {
    fn default() -> Self {
        Self {
            timeout: TIMEOUT,
            retry_delay: RETRY_DELAY,
            reconnect_for: RECONNECT_PATIENCE,
            trusted_certificate: None,
        }
    }
}

pub(super) enum Stream {
    Plain(ReadLimit<TcpStream>),
    Tls(Box<StreamOwned<ClientConnection, ReadLimit<TcpStream>>>),
}

impl Stream {
    pub fn open(address: &Address, options: &DialOptions) -> Result<Self, ConnectionError> {
        let tcp = connect(address, options.timeout)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(options.timeout))?;
        tcp.set_write_timeout(Some(options.timeout))?;
        let mut tcp = ReadLimit::new(tcp);
        if !address.is_secure() {
            return Ok(Self::Plain(tcp));
        }
        let name = ServerName::try_from(address.host().to_owned())
            .map_err(|_| ConnectionError::UnknownHost)?;
        let mut tls = tls_config(options)
            .and_then(|config| ClientConnection::new(Arc::new(config), name))
            .map_err(|_| ConnectionError::NoTls)?;
        match tls.complete_io(&mut tcp).map_err(ConnectionError::from) {
            Ok(_) => Ok(Self::Tls(Box::new(StreamOwned::new(tls, tcp)))),
            Err(ConnectionError::Lost) => Err(ConnectionError::NoTls),
            Err(error) => Err(error),
        }
    }

    pub fn tcp(&mut self) -> &mut ReadLimit<TcpStream> {
        match self {
            Self::Plain(tcp) => tcp,
            Self::Tls(tls) => &mut tls.sock,
        }
    }
}

/// Shares the time among the host's addresses, so that a dead IPv6 route leaves some for IPv4.
fn connect(address: &Address, timeout: Duration) -> Result<TcpStream, ConnectionError> {
    let found = (address.host(), address.port()).to_socket_addrs();
    let mut candidates: Vec<_> = found.map_err(|_| ConnectionError::UnknownHost)?.collect();
    candidates.truncate(MAX_CANDIDATES);
    let mut failure = ConnectionError::UnknownHost;
    for candidate in &candidates {
        match TcpStream::connect_timeout(candidate, timeout / candidates.len() as u32) {
            Ok(stream) => return Ok(stream),
            Err(error) if failure != ConnectionError::NobodyThere => failure = error.into(),
            Err(_) => {}
        }
    }
    Err(failure)
}

pub(super) fn trusted_certificates(options: &DialOptions) -> Vec<CertificateDer<'static>> {
    let mut trusted = rustls_native_certs::load_native_certs().certs;
    trusted.extend(options.trusted_certificate.clone().map(CertificateDer::from));
    trusted
}

#[expect(deprecated, reason = "ring lacks post-quantum keys, but builds quickly everywhere")]
pub(super) fn crypto() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn tls_config(options: &DialOptions) -> Result<ClientConfig, rustls::Error> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted_certificates(options));
    let builder =
        ClientConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions()?;
    Ok(builder.with_root_certificates(roots).with_no_client_auth())
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(tcp) => tcp.read(buffer),
            Self::Tls(tls) => tls.read(buffer),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(tcp) => tcp.write(bytes),
            Self::Tls(tls) => tls.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(tcp) => tcp.flush(),
            Self::Tls(tls) => tls.flush(),
        }
    }
}
