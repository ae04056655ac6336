//! Servers that are not there, hang, die, talk rubbish or know no viewers.

use std::io::{self, Write};
use std::sync::Mutex;

use zappy_server::Settings;

use crate::proxy::{listen, swap, up};
use crate::{Run, TRIES, UNHURRIED, all_at_once, serve, settings};

#[test]
fn a_bad_greeting_is_one_failure_and_stays_text() {
    let cases: [(&[u8], usize, &str); 4] = [
        (b"", 0, "nothing in 2.0 s"),
        (b"WELCOME", 1, "no newline: WELCOME"),
        (b"\x1b[2J\xff\0\r\x07\n", 1, "\\x1b[2J"),
        (&[b'x'; 1 << 16], 100, "no newline: xxx"),
    ];
    all_at_once(cases, |(bytes, times, received)| {
        let address = listen(move |mut client| {
            (0..times).try_for_each(|_| client.write_all(bytes)).ok();
            io::copy(&mut client, &mut io::sink()).ok();
        });
        // On a loaded machine the greeting may come too late to be shown.
        let shows_it = |run: &Run| run.field("handshake.welcome", "received").contains(received);
        let run = (0..TRIES).map(|_| Run::new(address, "--patience 2")).find(shows_it);
        let run = run.expect(received);
        assert_eq!((run.status, run.names("fail")), (Some(1), vec!["handshake.welcome"]));
        assert!(!run.text.contains(|letter: char| letter.is_control() && letter != '\n'));
    });
}

#[test]
fn endless_rubbish_comes_to_an_end() {
    let address = listen(|mut client| {
        client.write_all(b"WELCOME\n").ok();
        while client.write_all(b"bct 1 \xff\nmessage 9\n").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
    let run = Run::new(address, "--patience 1 -n red");
    assert!(run.status == Some(1) && run.names("fail").len() <= 3, "{}", run.text);
}

#[test]
fn a_server_that_dies_or_freezes_fails_only_the_check_that_was_running() {
    all_at_once([(true, "died"), (false, "stopped answering")], |(dies, verb)| {
        // On a loaded machine an earlier check may run out of patience first.
        let reached_look = |run: &Run| run.field("command.connect_nbr", "result") == "pass";
        let run = (0..TRIES).map(|_| run_until_look(dies)).find(reached_look).unwrap();
        assert_eq!(run.names("fail"), ["look.layout"], "{}", run.text);
        assert!(run.field("look.layout", "received").contains(verb), "{}", run.text);
        assert!(run.field("look.layout", "sent").ends_with(": Look"), "{}", run.text);
        let reason = run.field("sound.text", "reason");
        assert!(reason.contains(&format!("{verb} at look.layout; --run")), "{reason}");
    });
}

fn run_until_look(dies: bool) -> Run {
    let server = serve(settings(10, 10, 5, 1));
    let (address, server) = (server.address(), Mutex::new(Some(server)));
    let fatal = up(move |line, _| {
        if line == "Look" && dies {
            server.lock().unwrap().take();
        } else if line == "Look" {
            server.lock().unwrap().as_ref()?.console("pause").ok();
        }
        Some(line.into())
    });
    Run::new(fatal.before(address), "")
}

#[test]
fn without_viewers_the_drones_are_checked_once_a_team_is_named() {
    let server = serve(Settings { frequency: 200, ..settings(10, 10, 3, 1) });
    let address = up(swap("GRAPHIC", "nobody")).before(server.address());
    let run = Run::new(address, UNHURRIED);
    assert_eq!(run.names("fail"), ["viewer.join"], "{}", run.text);
    assert!(run.field("take.present", "reason").contains("-n TEAM"));

    let flags = format!("{UNHURRIED} -n red --only sound take");
    let is_decided = |run: &Run| run.field("sound.text", "result") != "skipped";
    let run = (0..TRIES).map(|_| Run::new(address, &flags)).find(is_decided).unwrap();
    assert_eq!(run.names("fail"), ["viewer.join"], "{}", run.text);
    assert_eq!(run.field("sound.text", "result"), "pass", "{}", run.text);
    assert!(run.field("sound.direction", "reason").contains("viewers"));
}

#[test]
fn a_drone_that_ages_while_the_frequency_is_measured_is_no_fault() {
    let server = serve(Settings { frequency: 10_000, ..settings(10, 10, 3, 1) });
    let slow_and_blind = up(|line, _| {
        std::thread::sleep(std::time::Duration::from_millis(u64::from(line == "Fork") * 30));
        Some(line.replace("GRAPHIC", "nobody"))
    });
    let flags = format!("{UNHURRIED} -n red --only command.inventory");
    let run = Run::new(slow_and_blind.before(server.address()), &flags);
    assert_eq!(run.names("fail"), ["viewer.join"], "{}", run.text);
}
