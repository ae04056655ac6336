use proptest::prelude::*;
use zappy_protocol::drone::{Command, Reply, Seen, Text};
use zappy_protocol::{Resource, Stock};

fn read(line: &str) -> Option<Reply> {
    Reply::read(line.as_bytes())
}

#[test]
fn the_references_lines_are_read_and_written_back_unchanged() {
    let replies = "WELCOME|ok|ko|0|10 11|[ player, sibur,, phiras ]|[ player egg food food,,, ]|\
        [ food 9, linemate 0, deraumere 1, sibur 0, mendiane 0, phiras 0, thystame 12 ]|\
        message 0,  a, [b] |eject: 7|Elevation underway|Current level: 8|dead";
    for line in replies.split('|') {
        assert_eq!(read(line).unwrap().to_string(), line);
    }
    let commands = "Forward|Right|Left|Look|Inventory|Broadcast a  b|Connect_nbr|Fork|Eject|\
        Take food|Set thystame|Incantation";
    for line in commands.split('|') {
        assert_eq!(Command::read(line.as_bytes()).unwrap().to_string(), line);
    }
}

#[test]
fn every_servers_look_reads_the_same() {
    let mut tiles = vec![Seen::default(); 4];
    (tiles[0].players, tiles[0].stock[Resource::Food], tiles[1].stock[Resource::Sibur]) = (1, 1, 2);
    for line in [
        "[ player food, sibur sibur,, ]",
        "[player food, sibur sibur, , ]",
        "[player food,sibur sibur,,]",
        "[ player food,sibur sibur,,]\r",
        "[food player,sibur sibur,,,]",
        "[player food rock, sibur sibur,,] ",
    ] {
        assert_eq!(read(line), Some(Reply::Look(tiles.clone())), "{line}");
    }
}

#[test]
fn other_servers_variants_are_understood() {
    let variants = [
        ("[food 10, sibur 2]", Reply::Inventory(Stock([10, 0, 0, 2, 0, 0, 0]))),
        ("[ food -1,linemate 1, ]", Reply::Inventory(Stock([0, 1, 0, 0, 0, 0, 0]))),
        ("message 2,text", Reply::Message { direction: 2, text: "text".into() }),
        ("ko unknown team", Reply::Ko),
        ("\0ok\r", Reply::Ok),
        ("-1", Reply::Number(0)),
        (" 0  7", Reply::MapSize { width: 0, height: 7 }),
    ];
    for (line, reply) in variants {
        assert_eq!(read(line), Some(reply));
    }
    for line in ["", "suc", "koala", "message 9, x", "Current level: 9", "1 2 3", "[ food"] {
        assert_eq!(read(line), None, "{line}");
    }
}

#[test]
fn a_text_cannot_become_a_second_line() {
    assert_eq!(Text::from("hello\nEject").as_str(), Some("hello"));
}

proptest! {
    #[test]
    fn whatever_is_read_is_written_as_one_line_that_reads_the_same(
        line in "(\\[|message |eject:|Broadcast |Take )?(food|player|[ ,0-9\\]\r\t-]|\\PC){0,9}",
    ) {
        let mut written = Vec::new();
        if let Some(reply) = read(&line) {
            reply.write(&mut written);
            prop_assert_eq!(written.pop(), Some(b'\n'));
            prop_assert_eq!(Reply::read(&written), Some(reply));
        } else if let Ok(command) = Command::read(line.as_bytes()) {
            command.write(&mut written);
            prop_assert_eq!(written.pop(), Some(b'\n'));
            prop_assert_eq!(Command::read(&written), Ok(command));
        }
    }
}
