//! The game for browsers, as the server serves it.

use std::fs;
use std::io::{Read, Write};
use std::time::{Duration, Instant};

use karakale_content::Files;
use karakale_net::NAME_ROOM_QUERY;
use karakale_server::{Config, Server};
use tempfile::TempDir;

use crate::kit::{Bare, Player, assert_says, connect, get, start};

fn build() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("v/1")).unwrap();
    for (name, text) in [
        ("index.html", r#"<base href="./">the game"#),
        ("v/1/game.wasm", "plain"),
        ("v/1/game.wasm.gz", "squeezed"),
        ("v/.DS_Store", ""),
        ("notes.txt", "private"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn every_invitation_gives_the_page_with_its_way_back_to_the_files() {
    let folder = build();
    let server = start(|config| config.web = Some(folder.path().into()));
    for (path, status, base) in [
        ("/", 200, "./"),
        ("/index.html?level=a/b", 200, "./"),
        ("/create", 200, "./"),
        ("/room/ABC23", 200, "./../"),
        ("/room/abc23/", 200, "./../../"),
        ("/room/ABC", 404, "./../"),
    ] {
        let page = format!(r#"<base href="{base}" data-server>the game"#);
        assert_eq!(get(server.address(), path), (status, page), "{path}");
    }
    for path in ["/notes.txt", "/v/1/../../notes.txt", "/v/2/game.wasm"] {
        assert_eq!(get(server.address(), path), (404, "There is nothing here.\n".into()), "{path}");
    }
}

#[test]
fn a_file_is_kept_for_ever_and_compressed_for_those_who_can_read_it() {
    let folder = build();
    let server = start(|config| config.web = Some(folder.path().into()));
    for (accepted, body) in [("br, GZIP;q=0.5", "squeezed"), ("gzip; q=0", "plain"), ("", "plain")]
    {
        let (mut stream, mut answer) = (connect(server.address()), String::new());
        write!(stream, "GET /v/1/game.wasm HTTP/1.0\r\nAccept-Encoding: {accepted}\r\n\r\n")
            .unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.ends_with(body), "{answer}");
        assert_eq!(answer.contains("content-encoding: gzip"), body == "squeezed");
        for header in ["application/wasm", "immutable", "vary: accept-encoding"] {
            assert_says(&answer, header);
        }
    }
}

#[test]
fn a_download_resumes_from_any_byte() {
    let folder = build();
    let server = start(|config| config.web = Some(folder.path().into()));
    for (range, status, header, body) in [
        ("bytes=3-", "206", "content-range: bytes 3-7/8", "eezed"),
        ("bytes=1-2", "206", "content-range: bytes 1-2/8", "qu"),
        ("bytes=8-", "416", "content-range: bytes */8", ""),
        ("lines=1-", "200", "accept-ranges: bytes", "squeezed"),
    ] {
        let (mut stream, mut answer) = (connect(server.address()), String::new());
        write!(stream, "GET /v/1/game.wasm.gz HTTP/1.0\r\nRange: {range}\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert_says(&answer, &format!("HTTP/1.0 {status}"));
        assert_says(&answer, header);
        assert!(answer.ends_with(&format!("\r\n\r\n{body}")), "{answer}");
    }
}

#[test]
fn a_download_is_cut_only_when_it_stands_still() {
    const SIZE: usize = 32 << 20;
    const STALL: Duration = Duration::from_secs(2);
    let folder = build();
    fs::write(folder.path().join("v/1/large.pack"), vec![7; SIZE]).unwrap();
    let server = start(|config| {
        config.web = Some(folder.path().into());
        config.limits.idle = STALL;
    });
    let [mut slow, mut stalled] = [(); 2].map(|()| {
        let mut stream = connect(server.address());
        stream.write_all(b"GET /v/1/large.pack HTTP/1.0\r\n\r\n").unwrap();
        stream
    });
    // Too slowly for the kernel to wake the server within its patience.
    let (mut sip, mut got, started) = ([0; 16 << 10], 0, Instant::now());
    while started.elapsed() < 4 * STALL {
        got += slow.read(&mut sip).unwrap();
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(got + slow.read_to_end(&mut Vec::new()).unwrap() > SIZE);
    assert!(stalled.read_to_end(&mut Vec::new()).unwrap() < SIZE);
}

#[test]
fn a_server_without_the_build_says_so_and_a_wrong_folder_is_refused() {
    let (status, page) = get(start(|_| {}).address(), "/room/ABC23");
    assert_eq!(status, 200);
    assert_says(&page, "does not have the game for browsers");

    let empty = tempfile::tempdir().unwrap();
    let config = Config { web: Some(empty.path().into()), ..Config::default() };
    let error = Server::check(&config, &Files::builtin()).unwrap_err();
    assert_says(&format!("{error:#}"), "is not a web build");
}

#[test]
fn a_browser_is_told_its_room_in_the_first_message() {
    let server = start(|_| {});
    let mut browser = Bare::to(&server, &format!("/create?{NAME_ROOM_QUERY}"));
    let code = browser.0.read().unwrap().into_text().unwrap().parse().unwrap();
    let room = karakale_net::Destination::Room(code);
    assert_eq!(Player::join(server.address(), room, "Friend").room(), room);
}
