//! Any bytes from any clients, and any console lines.
//!
//! A line's first byte says what to do with the rest: `>` types it on the console, `+` lets time
//! pass, `-` hangs a client up, and anything else names the client that sends it.

#![no_main]

use std::io::{Sink, sink};

use zappy_protocol::Size;
use zappy_protocol::drone::Reply;
use zappy_protocol::recording::SECOND;
use zappy_server::{Config, Host, Rules, Settings};

const CLIENTS: usize = 4;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let mut config = Config::new(Size { width: 3, height: 2 }, &["a", "b"], 2, 1);
    if script.len() % 2 == 1 {
        config.rules = Rules::Reference;
    }
    let mut host = Host::<Sink>::new(&Settings { trace: true, ..Settings::new(config) }).unwrap();
    let (mut keys, mut time) = ([(); CLIENTS].map(|()| host.connect(sink())), 0);
    for line in script.split_inclusive(|byte| *byte == b'\n') {
        let (kind, rest) = (line[0], &line[1..]);
        match kind {
            b'>' => drop(host.console(&String::from_utf8_lossy(rest))),
            b'+' => time += rest.len() as u64 * SECOND / 10,
            b'-' => {
                host.disconnect(keys[rest.len() % CLIENTS]);
                keys[rest.len() % CLIENTS] = host.connect(sink());
            }
            client => host.receive(keys[usize::from(client) % CLIENTS], rest),
        }
        Reply::read(rest.trim_ascii_end());
        host.set_time(time);
        while host.run_due() || host.attend_viewer() {}
        host.settle();
        assert!(!host.take_log().contains(|letter: char| letter.is_control() && letter != '\n'));
        let game = host.game();
        assert!(game.players().all(|player| game.config().size.contains(player.place)));
        assert_eq!((game.free_slots(0) + game.free_slots(1)) as usize, game.eggs().len());
    }
});
