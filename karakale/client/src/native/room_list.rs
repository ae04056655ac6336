//! Asks a server for its public rooms.

use std::io::{Read, Write};

use karakale_net::{REFUSAL_HEADER, ROOM_LIST_PATH, RoomList};

use super::DialOptions;
use super::dial::Stream;
use super::job::Job;
use crate::{Address, ConnectionError};

const MAX_ANSWER_BYTES: u64 = 1 << 20;
const MAX_HEADERS: usize = 100;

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
    let mut stream = Stream::open(address, options)?;
    // An answer in HTTP/1.0 has no chunks, and ends with the connection.
    let (path, host) = (address.path(ROOM_LIST_PATH), address.authority());
    stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes())?;
    stream.flush()?;
    let mut answer = Vec::new();
    let ending = stream.take(MAX_ANSWER_BYTES).read_to_end(&mut answer);
    // Many proxies end TLS abruptly, which is no matter if the list is whole.
    read_answer(&answer).map_err(|error| match ending {
        Err(cause) if error == ConnectionError::NotKarakale => cause.into(),
        _ => error,
    })
}

fn read_answer(answer: &[u8]) -> Result<RoomList, ConnectionError> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut response = httparse::Response::new(&mut headers);
    let Ok(httparse::Status::Complete(head)) = response.parse(answer) else {
        return Err(ConnectionError::NotKarakale);
    };
    if let Some(status) = response.code.filter(|status| *status != 200) {
        let refusal =
            response.headers.iter().find(|it| it.name.eq_ignore_ascii_case(REFUSAL_HEADER));
        return Err(ConnectionError::from_answer(status, refusal.map(|header| header.value)));
    }
    let list = serde_json::from_slice(&answer[head..]).map_err(|_| ConnectionError::NotKarakale)?;
    Ok(RoomList::made_plain(list))
}
