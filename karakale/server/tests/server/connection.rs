//! The client's connection, against the server and against impostors.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use karakale_client::{
    Address, Connection, ConnectionError, ConnectionState, Destination, DialOptions,
    RoomListRequest,
};
use karakale_net::{CLOSE_FINAL, MAX_SERVER_MESSAGE};
use socket2::{Domain, Socket, Type};
use tungstenite::protocol::CloseFrame;

use crate::kit::*;
use crate::relay::Relay;

/// Treats every connection in the same way.
fn impostor(serve: impl Fn(TcpStream) + Send + 'static) -> Address {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().flatten().for_each(serve));
    address.into()
}

fn answering(answer: &'static str) -> Address {
    impostor(move |mut stream| {
        let _ = stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(answer.as_bytes()));
    })
}

/// Why the connection closed, and whether it tried to reconnect.
fn fate(address: Address, options: DialOptions) -> (ConnectionError, bool) {
    let (mut connection, mut retried) = (Connection::open_with(address, options), false);
    wait_for(|| {
        while connection.poll().is_some() {}
        match connection.state() {
            ConnectionState::Closed(why) => return Some((why.clone(), retried)),
            ConnectionState::Reconnecting { .. } => retried = true,
            _ => {}
        }
        None
    })
}

#[test]
fn a_match_and_the_room_list_work_through_a_tls_proxy() {
    let server = start(|_| {});
    let (relay, certificate) = Relay::tls(server.address());
    let address: Address = format!("https://{}", relay.address).parse().unwrap();
    let trusting = DialOptions { trusted_certificate: Some(certificate), ..patient() };
    let mut player = Player::dial(address.clone(), "Ada", trusting.clone());
    player.play_until(|player| player.client.me().is_some());
    player.chat("in secret");
    let mut request = RoomListRequest::start_with(&address, trusting.clone());
    assert_eq!(wait_for(|| request.poll()).unwrap().rooms[0].code, player.code());

    assert_says(&fate(address, patient()).0.to_string(), "not one that this computer trusts");
    let other_name = format!("wss://localhost:{}", relay.address.port());
    assert_says(&fate(other_name.parse().unwrap(), trusting).0.to_string(), "for another name");
    let not_secure = format!("wss://{}", server.address());
    assert_eq!(fate(not_secure.parse().unwrap(), patient()).0, ConnectionError::NoTls);
}

#[test]
fn a_dropped_host_finds_the_same_room_and_is_host_again() {
    let server = start(|_| {});
    let relay = Relay::plain(server.address());
    let mut host = Player::join(relay.address, Destination::Create, "Host");
    let room = host.room();
    let _friend = Player::join(server.address(), room, "Friend");
    relay.cut();
    host.play_until(|host| host.openings == 2 && host.client.me().is_some());
    host.chat("back again");
    assert_eq!((host.room(), host.names().len(), host.client.is_host()), (room, 2, true));
}

#[test]
fn only_leaving_on_purpose_gives_up_the_hosts_role() {
    let server = start(|_| {});
    let mut host = Player::join(server.address(), Destination::Create, "Host");
    let mut friend = Player::join(server.address(), host.room(), "Friend");
    for leaves in [false, true] {
        if leaves {
            assert!(host.connection.leave());
        }
        // A connection that is dropped sends a close frame too, as a page does when it reloads.
        drop(host.redial());
        friend.play_until(|friend| friend.client.is_host());
        wait_until(|| {
            host.frame();
            friend.frame();
            friend.names().len() == 2
        });
        assert_eq!(friend.client.is_host(), leaves);
    }
}

#[test]
fn it_tries_again_until_its_time_is_up() {
    let has_served = std::sync::Once::new();
    let address = impostor(move |stream| {
        let mut socket = tungstenite::accept(stream).unwrap();
        has_served.call_once(|| socket.send(vec![1].into()).unwrap());
    });
    let (reconnect_for, started) = (Duration::from_secs(1), Instant::now());
    let options = DialOptions { reconnect_for, ..patient() };
    assert_eq!(fate(address, options), (ConnectionError::Lost, true));
    assert!(started.elapsed() >= reconnect_for);
}

#[test]
fn a_wrong_address_fails_at_once_and_plainly() {
    // The port is ours, and nothing listens on it.
    let unused = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    unused.bind(&"127.0.0.1:0".parse::<SocketAddr>().unwrap().into()).unwrap();
    let nobody = unused.local_addr().unwrap().as_socket().unwrap().into();
    assert_eq!(fate(nobody, patient()), (ConnectionError::NobodyThere, false));

    for answer in ["HTTP/1.1 200 OK\r\n\r\n<html>", "SSH-2.0-other\r\n\r\n"] {
        let address = answering(answer);
        let mut request = RoomListRequest::start_with(&address, patient());
        assert_eq!(wait_for(|| request.poll()), Err(ConnectionError::NotKarakale));
        assert_eq!(fate(address, patient()), (ConnectionError::NotKarakale, false));
    }
}

#[test]
fn a_silent_server_times_out_before_or_after_the_handshake() {
    let hasty = DialOptions { timeout: Duration::from_millis(300), ..patient() };
    let mute = impostor(|mut stream| _ = stream.read_to_end(&mut Vec::new()));
    let gone_quiet =
        impostor(|stream| _ = tungstenite::accept(stream).map(|mut open| open.read().is_ok()));
    for address in [mute, gone_quiet] {
        assert_eq!(fate(address, hasty.clone()).0, ConnectionError::TimedOut);
    }
}

#[test]
fn a_broken_server_cannot_fill_memory_or_steer_a_terminal() {
    let huge = impostor(|stream| {
        let _ = tungstenite::accept(stream).unwrap().send(vec![0; MAX_SERVER_MESSAGE + 1].into());
    });
    assert_eq!(fate(huge, patient()).0, ConnectionError::NotKarakale);

    let rude = impostor(|stream| {
        let frame = CloseFrame { code: CLOSE_FINAL.into(), reason: "Go\u{1b}[2J away".into() };
        tungstenite::accept(stream).unwrap().close(Some(frame)).unwrap();
    });
    assert_eq!(fate(rude, patient()).0.to_string(), "Go[2J away");
}
