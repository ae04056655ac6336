//! Asks a server for its public rooms.

use karakale_net::{REFUSAL_HEADER, ROOM_LIST_PATH, RoomList};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::DialOptions;
use super::dial::{crypto, trusted_certificates};
use super::job::Job;
use crate::{Address, ConnectionError};

const MAX_ANSWER_BYTES: u64 = 1 << 20;

pub struct RoomListRequest(Option<Job<RoomList>>);

impl RoomListRequest {
    pub fn start(address: &Address) -> Self {
        Self::start_with(address, DialOptions::default())
    }

    pub fn start_with(address: &Address, options: DialOptions) -> Self {
        let address = address.clone();
        Self(Some(Job::start(options.timeout, move || fetch(&address, &options))))
    }

    /// Gives the answer once.
    pub fn poll(&mut self) -> Option<Result<RoomList, ConnectionError>> {
        let answer = self.0.as_ref()?.poll()?;
        self.0 = None;
        Some(answer)
    }
}

fn fetch(address: &Address, options: &DialOptions) -> Result<RoomList, ConnectionError> {
    let trusted = if address.is_secure() { trusted_certificates(options) } else { Vec::new() };
    let roots = RootCerts::from(trusted.iter().map(|it| Certificate::from_der(it).to_owned()));
    let tls = TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(crypto());
    // The game contacts no server but the one named.
    let mut answer = (ureq::get(address.url(ROOM_LIST_PATH)).config())
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(options.timeout))
        .tls_config(tls.build())
        .build()
        .call()?;
    if answer.status() != 200 {
        let refusal = answer.headers().get(REFUSAL_HEADER).map(|header| header.as_bytes());
        return Err(ConnectionError::from_answer(answer.status().as_u16(), refusal));
    }
    let body = answer.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?;
    let list = serde_json::from_slice(&body).map_err(|_| ConnectionError::NotKarakale)?;
    Ok(RoomList::made_plain(list))
}
