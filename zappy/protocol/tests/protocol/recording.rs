use zappy_protocol::MAX_LINE_BYTES;
use zappy_protocol::drone::MAX_COMMAND_BYTES;
use zappy_protocol::recording::{Damage, Micros, Reader, Record, Sender, Writer};
use zappy_protocol::trace::{Listener, Trace, TraceKind, TraceLine};

const VERSION_1: &str = include_str!("../fixtures/version1.zrec");
const VERSION_2: &str = include_str!("../fixtures/version2.zrec");

type Line = (Option<Micros>, Sender, String);

fn read(file: &str) -> Result<(Vec<Line>, Option<Damage>), String> {
    let (mut reader, mut lines) = (Reader::default(), Vec::new());
    let mut keep = |record: Record| {
        lines.push((record.time, record.sender, String::from_utf8_lossy(record.line).into()));
    };
    reader.feed(file.as_bytes(), &mut keep).map_err(|error| error.to_string())?;
    let damage = reader.finish(&mut keep).map_err(|error| error.to_string())?;
    Ok((lines, damage))
}

#[test]
fn each_version_is_read_and_its_lines_are_written_back_unchanged() {
    for fixture in [VERSION_1, VERSION_2] {
        let (lines, damage) = read(fixture).unwrap();
        assert_eq!(damage, None);
        let mut file = Vec::new();
        let mut writer = Writer::new(&mut file).unwrap();
        for (time, sender, line) in lines {
            writer.write(time.unwrap(), sender, line.as_bytes()).unwrap();
        }
        assert_eq!(String::from_utf8(file).unwrap(), fixture.replace("recording 1", "recording 2"));
    }
    assert_eq!(read(VERSION_1).unwrap().0[1], (Some(180), Sender::Viewer, "GRAPHIC".into()));
}

#[test]
fn version_2_holds_every_kind_of_trace_line() {
    let (lines, _) = read(VERSION_2).unwrap();
    let traced = lines.iter().filter(|(_, sender, _)| *sender == Sender::Trace);
    let traced: Vec<_> =
        traced.map(|(.., line)| TraceLine::read(line.as_bytes()).unwrap()).collect();
    for (player, kind, text) in [
        (0, TraceKind::Sent, "Broadcast a: b"),
        (0, TraceKind::Reply { command: b"Incantation" }, "Elevation underway"),
        (0, TraceKind::Reply { command: b"" }, "eject: 5"),
        (1, TraceKind::Ko { command: b"Take sibur" }, "there is no sibur on the tile"),
        (1, TraceKind::Dropped { command: b"Fork" }, "10 commands are already pending"),
        (0, TraceKind::RitualFailed, "#0 was pushed off the tile by #1"),
        (1, TraceKind::Died, "its client disconnected"),
    ] {
        assert!(traced.contains(&TraceLine { player, kind, text: text.as_bytes() }), "{text}");
    }
    assert!(traced.iter().any(|line| matches!(line.kind, TraceKind::HeardBy(listeners)
        if listeners.iter().eq([Listener { player: 1, direction: 0 }]) && line.text == b"a: b")));
}

#[test]
fn the_longest_broadcast_to_a_crowd_fits_the_lines_of_a_recording() {
    let listener =
        |index: u64| Listener { player: (1 << 62) + index, direction: (index % 9) as u8 };
    let listeners: Vec<_> = (0..5000).map(listener).collect();
    let (text, mut heard) = (":".repeat(MAX_COMMAND_BYTES).into(), Vec::new());
    Trace::HeardBy { text: &text, listeners: &listeners }.write(7, &mut Vec::new(), |line| {
        let read = TraceLine::read(line).unwrap();
        assert!(line.len() <= MAX_LINE_BYTES && read.text == text.as_bytes());
        let TraceKind::HeardBy(some) = read.kind else { panic!("{read:?}") };
        heard.extend(some.iter());
    });
    assert_eq!(heard, listeners);
}

#[test]
fn a_recording_cut_anywhere_keeps_its_whole_lines() {
    let (whole, _) = read(VERSION_1).unwrap();
    for length in "zappy-recording 1\n".len()..VERSION_1.len() {
        let cut = &VERSION_1[..length];
        let (lines, damage) = read(cut).unwrap();
        assert_eq!(lines, whole[..cut.matches('\n').count() - 1]);
        assert_eq!(damage.is_none(), cut.ends_with('\n'));
    }
}

#[test]
fn a_recording_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(read(&saved), read(VERSION_1));
}

#[test]
fn damage_is_counted_and_the_rest_is_read() {
    let (lines, damage) = read("zappy-recording 1\n1 < a\noops\n2 ? b\n3 < c\n").unwrap();
    assert_eq!((lines.len(), damage), (2, Some(Damage { lines: 2, first_line: 3 })));
}

#[test]
fn a_later_version_is_refused_by_name() {
    assert!(read("zappy-recording 3\n").unwrap_err().contains("version \"3\""));
}

#[test]
fn any_other_file_is_a_capture() {
    let line = |text: &str| (None, Sender::Server, text.to_owned());
    assert_eq!(read("\u{feff}WELCOME\nsgt 5"), Ok((vec![line("WELCOME"), line("sgt 5")], None)));
}
