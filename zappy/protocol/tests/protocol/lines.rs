use proptest::prelude::*;
use zappy_protocol::{IdStyle, Keyword, MAX_LINE_BYTES, Request, RequestError, read_event};

/// The line as the reference would have written it, and the names of its deviations.
fn read(line: &str) -> (String, String) {
    let reading = read_event(line.as_bytes());
    let names: Vec<_> = reading.deviations.iter().map(|kind| kind.name()).collect();
    (reading.event.map(|event| event.to_string()).unwrap_or_default(), names.join(" "))
}

const REGULAR: &str = "WELCOME|msz 10 12|bct 1 2 3 0 0 1 0 0 9|tna red|pnw #0 1 2 3 4 7|\
    ppo #5 0 9 4|plv #5 8|pin #5 1 1 9 0 1 0 0 0 2|pex #5|pbc #5  \"a b\" |pic 1 2 3 #4 #5|\
    pie 1 2 0|pie 1 2 1|pfk #5|enw #1 #-1 3 4|enw #2 #5 3 4|ebo #1|edi #2|pdr #5 6|pgt #5 0|\
    pdi #5|sgt 100|sst 2|seg red|smg hello there|suc|sbp|pbc #1 try ppo #1 2 3 4";

#[test]
fn every_regular_line_is_read_and_written_back_unchanged() {
    for line in REGULAR.split('|') {
        assert_eq!(read(line), (line.into(), String::new()));
    }
    assert!(Keyword::ALL.iter().all(|keyword| REGULAR.contains(&format!("|{}", keyword.word()))));
}

#[test]
fn each_dialect_is_understood_and_named() {
    for (line, meaning, deviations) in [
        ("ppo 3 1 2 4", "ppo #3 1 2 4", "no_hash"),
        ("enw 0 -1 7 6", "enw #0 #-1 7 6", "no_hash"),
        ("pie 2 5 ok", "pie 2 5 1", "bad_pie"),
        ("pie 2 5 ko", "pie 2 5 0", "bad_pie"),
        ("pie 2 5 3", "pie 2 5 1", "bad_pie"),
        ("pie 2 5 Current level: 3", "pie 2 5 1", "bad_pie"),
        ("pic 2 5 1", "pie 2 5 1", "bad_pic"),
        ("pic 6 0 2 #5#9#10 ", "pic 6 0 2 #5 #9 #10", "stray_blank bad_pic"),
        ("pin #1 0 0 -1 0 0 0 0 0 2", "pin #1 0 0 0 0 0 0 0 0 2", "negative_amount"),
        ("pin 1 10 0 0 0 0 0 2", "pin #1 10 0 0 0 0 0 2", "no_hash bad_pin"),
        ("pin #1 3 10 0 0 0 0 0 2", "", "bad_pin"),
        ("ebo #-1", "", "impossible_id"),
        ("enw #17 #18446744073709551615 2 1", "enw #17 #-1 2 1", "impossible_id"),
        ("bct 11 9 0 0 0 0 1 0", "", "bad_bct"),
        ("edi %zu", "", "bad_edi"),
        ("\0enwenw 17 1 2 1", "", "unknown_or_empty nul_byte"),
        ("\0pdi #4", "pdi #4", "nul_byte"),
        ("pnw #1 6 5 2 green", "pnw #1 6 5 1 2 green", "bad_pnw"),
        ("pnw #1 6 5 0 1 green", "pnw #1 6 5 0 1 green", "orientation_0"),
        ("ok", "", "unknown_or_empty"),
        ("", "", "unknown_or_empty"),
        ("message 2, x", "", "unknown_or_empty"),
        ("eht #0", "eht #0", "unknown_or_empty"),
        ("sse #3 red 4 5", "enw #3 #-1 4 5", "unknown_or_empty"),
        ("smg eni 3 4 5", "enw #3 #-1 4 5", ""),
        ("sdp", "sbp", "unknown_or_empty"),
        ("BIENVENUE", "WELCOME", "unknown_or_empty"),
        (" MSZ  4\t5 6\r", "msz 4 5", "stray_blank carriage_return upper_case extra_fields"),
        ("msz 0 5", "", "bad_msz"),
        ("plv #1 9", "", "bad_plv"),
        ("pgt #1 7", "", "bad_pgt"),
    ] {
        assert_eq!(read(line), (meaning.into(), deviations.into()), "{line:?}");
    }
}

#[test]
fn glued_messages_are_split_unless_a_player_wrote_them() {
    assert_eq!(read("pic 6 1 2 #3ppo #1 0 3 4"), ("pic 6 1 2 #3".into(), "glued_lines".into()));
    assert_eq!(read_event(b"pic 6 1 2 #3ppo #1 0 3 4").glued, Some(&b"ppo #1 0 3 4"[..]));
    let broadcast = "pbc #3 hellopdi #6";
    assert_eq!(read(broadcast), (broadcast.into(), "glued_lines".into()));
    assert_eq!(read_event(broadcast.as_bytes()).glued, None);
}

#[test]
fn a_line_over_the_limit_is_not_half_obeyed() {
    let line = format!("pdi #1{}", " ".repeat(MAX_LINE_BYTES));
    assert_eq!(read(&line), (String::new(), "line_too_long".into()));
}

#[test]
fn requests_are_read_with_or_without_a_hash() {
    for line in "GRAPHIC|msz|bct 1 2|mct|tna|ppo #1|plv #2|pin #3|sgt|sst 10000".split('|') {
        let request = Request::read(line.as_bytes()).unwrap();
        assert_eq!(request.line(IdStyle::Hash).to_string(), line);
        let bare = format!("{}\r", request.line(IdStyle::Bare));
        assert_eq!((Request::read(bare.as_bytes()), bare.contains('#')), (Ok(request), false));
    }
    assert_eq!(Request::read(b"stu"), Err(RequestError::Unknown));
    for line in ["bct 1", "msz 1", "sst 0", "sst 10001", "pin #-1", "pin 1msz"] {
        assert_eq!(Request::read(line.as_bytes()), Err(RequestError::BadParameter), "{line}");
    }
}

proptest! {
    #[test]
    fn a_damaged_line_is_understood_or_flagged(
        line in prop::sample::select(REGULAR.split('|').collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut line = line.as_bytes().to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut line) = byte;
        }
        let reading = read_event(&line);
        prop_assert!(reading.event.is_some() || !reading.deviations.is_empty());
    }
}
