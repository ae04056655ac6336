use zappy_protocol::recording::{Damage, Micros, Reader, Record, Sender, Writer};

const VERSION_1: &str = include_str!("../fixtures/version1.zrec");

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
fn version_1_is_read_and_written_back_unchanged() {
    let (lines, damage) = read(VERSION_1).unwrap();
    assert_eq!((&lines[1], damage), (&(Some(180), Sender::Viewer, "GRAPHIC".into()), None));
    let mut file = Vec::new();
    let mut writer = Writer::new(&mut file).unwrap();
    for (time, sender, line) in lines {
        writer.write(time.unwrap(), sender, line.as_bytes()).unwrap();
    }
    assert_eq!(String::from_utf8(file).unwrap(), VERSION_1);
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
    assert!(read("zappy-recording 2\n").unwrap_err().contains("version \"2\""));
}

#[test]
fn any_other_file_is_a_capture() {
    let line = |text: &str| (None, Sender::Server, text.to_owned());
    assert_eq!(read("\u{feff}WELCOME\nsgt 5"), Ok((vec![line("WELCOME"), line("sgt 5")], None)));
}
