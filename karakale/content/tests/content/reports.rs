//! How problems are shown.

use crate::{ROOM, files, report};

#[test]
fn a_problem_is_shown_under_its_line() {
    let shown = report(&files("\n\t\"name\": \"é\", \"sky\": \"nihgt\"", ROOM)).to_string();
    let expected = r#"error: there is no sky called `nihgt`
 --> levels/test.json:2:22
  |
2 |  "name": "é", "sky": "nihgt"}
  |                      ^^^^^^^
  |
  = help: did you mean `night`?

1 error, no warnings"#;
    assert_eq!(shown, expected);
}

#[test]
fn a_very_long_line_is_cut_and_keeps_its_column() {
    let shown = report(&files(&format!("{}\"sky\": 1", " ".repeat(9000)), ROOM)).to_string();
    assert!(shown.contains("levels/test.json:1:9028") && shown.len() < 600, "{shown}");
}

#[test]
fn an_authors_text_cannot_steer_a_terminal() {
    let mut files =
        files("\"sky\": \"\\u001b[2J\u{202e}\", /* \x1b[2J\u{9b} */", "###\n#\x07#\n###");
    files.insert("levels/\x1b[2J.json", "");
    let report = report(&files);
    assert_eq!(report.problems.len(), 3);
    let lines: String = report.problems.iter().map(ToString::to_string).collect();
    assert!(!(lines + &report.to_string()).contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']));
}

#[test]
fn a_flood_of_warnings_is_counted_and_hides_no_error() {
    let keys: String = (0..1000).map(|number| format!("\"key{number}\": 0, ")).collect();
    let report = report(&files(&format!("{keys} \"sky\": 1"), ROOM));
    assert!(report.has_errors() && report.problems.len() == 202);
    assert_eq!(report.problems[0].message, "800 more warnings in this file are not shown");
}
