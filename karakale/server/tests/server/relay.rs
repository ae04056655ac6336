//! A proxy on loopback that can end TLS, and whose cable can be pulled.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub struct Relay {
    pub address: SocketAddr,
    /// A connection lasts while this stays as it was.
    cuts: Arc<AtomicU32>,
}

impl Relay {
    pub fn plain(server: SocketAddr) -> Self {
        Self::start(server, None)
    }

    /// With its certificate, which is for 127.0.0.1.
    pub fn tls(server: SocketAddr) -> (Self, Vec<u8>) {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
        #[expect(deprecated, reason = "it takes ring, as the client does")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key).unwrap();
        (Self::start(server, Some(Arc::new(config))), made.cert.der().to_vec())
    }

    pub fn cut(&self) {
        self.cuts.fetch_add(1, Ordering::Relaxed);
    }

    fn start(server: SocketAddr, tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap(), cuts: Arc::default() };
        let cuts = Arc::clone(&relay.cuts);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let upstream = TcpStream::connect(server).unwrap();
                for stream in [&client, &upstream] {
                    stream.set_nodelay(true).unwrap();
                    stream.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
                }
                let session = tls.clone().map(|config| ServerConnection::new(config).unwrap());
                let cuts = Arc::clone(&cuts);
                thread::spawn(move || match session {
                    Some(session) => carry(StreamOwned::new(session, client), upstream, &cuts),
                    None => carry(client, upstream, &cuts),
                });
            }
        });
        relay
    }
}

fn carry(mut client: impl Read + Write, mut server: TcpStream, cuts: &AtomicU32) {
    let before = cuts.load(Ordering::Relaxed);
    while cuts.load(Ordering::Relaxed) == before
        && pass(&mut client, &mut server)
        && pass(&mut server, &mut client)
    {}
}

fn pass(from: &mut impl Read, to: &mut impl Write) -> bool {
    let mut buffer = [0; 4096];
    match from.read(&mut buffer) {
        Ok(count) => count > 0 && to.write_all(&buffer[..count]).and_then(|()| to.flush()).is_ok(),
        Err(error) => matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
    }
}
