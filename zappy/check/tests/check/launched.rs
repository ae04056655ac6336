//! `--run`. The command is this test program, which then plays a server that can crash.

use std::process::{self, Command};
use std::{env, fs, io};

use crate::proxy::{Tamper, down, swap, up};
use crate::{Run, UNHURRIED, all_at_once, serve, settings};

/// Not a test unless `run` starts it.
#[test]
#[ignore = "it is the server of the other tests"]
fn server() {
    let (Ok(port), Ok(fault)) = (env::var("PORT"), env::var("FAULT")) else { return };
    let fatal = |is_fatal: fn(&str, &[String]) -> bool| {
        move |line: &str, sent: &[String]| {
            if is_fatal(line, sent) {
                eprintln!("last words");
                Command::new("sh").args(["-c", "kill -s KILL $PPID"]).status().unwrap();
            }
            Some(line.to_owned())
        }
    };
    let tamper: Tamper = match fault.as_str() {
        "fork" => up(fatal(|line, _| line == "Fork")),
        "leaving" => down(fatal(|line, _| line.starts_with("pdi"))),
        "latecomer" => down(fatal(|line, sent| line.starts_with("pnw") && sent.len() == 1)),
        "wrong_winner" => down(swap("seg ", "seg not_")),
        _ => up(|line, _| Some(line.into())),
    };
    let server = serve(settings(10, 10, 8, 1));
    tamper.before_on(port.parse().unwrap(), server.address());
    // The checker ends it.
    io::stdin().read_line(&mut String::new()).ok();
    process::exit(0);
}

fn checker(command: &str, flags: &str) -> Command {
    let mut checker = Command::new(env!("CARGO_BIN_EXE_zappy_check"));
    checker.args(["--run", command]).args(flags.split_whitespace());
    checker
}

fn run(fault: &str, flags: &str) -> Run {
    let program = env::current_exe().unwrap();
    let command = format!(
        "serve() {{ PORT=$2 FAULT={fault} '{}' --ignored --nocapture launched::server; }}; serve",
        program.display()
    );
    Run::of(&mut checker(&command, &format!("{UNHURRIED} {flags}")))
}

#[test]
fn a_crash_is_one_failure_that_names_its_signal_and_the_run_goes_on() {
    let cases = [
        ("fork", "fork.slot", "Fork", "fork.slot event.pfk sound.long"),
        ("latecomer", "viewer.late", "GRAPHIC", "viewer.late leave"),
        ("leaving", "server.alive", "(disconnects)", "take.present sound.long"),
    ];
    all_at_once(cases, |(fault, culprit, last_sent, checks)| {
        let run = run(fault, &format!("--only {checks}"));
        assert_eq!((run.status, run.names("fail")), (Some(1), vec![culprit]), "{}", run.text);
        assert!(run.field(culprit, "received").contains("died (signal: 9 (SIGKILL))"));
        assert!(run.text.contains(&format!(": {last_sent}\n")), "{}", run.text);
        assert!(run.text.contains("last words"), "{}", run.text);
        let last = run.checks[run.checks.len() - 2]["name"].as_str().unwrap();
        assert!(!run.skipped_for_cause().contains(&last), "{}", run.text);
    });
}

#[test]
fn a_game_is_played_to_its_seg() {
    all_at_once([("none", &[][..]), ("wrong_winner", &["event.seg"])], |(fault, failures)| {
        let run = run(fault, "--only event.seg leave.early");
        assert_eq!(run.names("fail"), failures, "{}", run.text);
        assert!(run.field("event.seg", "received").starts_with("seg "), "{}", run.text);
        assert_eq!(run.field("leave.early", "result"), "pass", "{}", run.text);
    });
}

#[test]
fn results_go_to_junit_and_lines_to_the_transcript() {
    let folder = tempfile::tempdir().unwrap();
    let [junit, transcript] = ["report.xml", "lines.txt"].map(|name| folder.path().join(name));
    let files = format!("--junit {} --transcript {}", junit.display(), transcript.display());
    let run = run("fork", &format!("--only fork.slot take --skip take.absent {files}"));
    assert_eq!(run.field("take.absent", "reason"), "left out by --skip");

    let junit = fs::read_to_string(junit).unwrap();
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&junit), Vec::new());
    loop {
        use quick_xml::events::Event::{Empty, Eof, Start};
        match reader.read_event().unwrap() {
            Start(element) | Empty(element) => elements.push(element.name().0.to_vec()),
            Eof => break,
            _ => {}
        }
    }
    let count = |name: &str| elements.iter().filter(|it| *it == name.as_bytes()).count();
    let expected = [run.checks.len(), 1, run.names("skipped").len()];
    assert_eq!(["testcase", "failure", "skipped"].map(count), expected, "{junit}");

    let transcript = fs::read_to_string(transcript).unwrap();
    let mut rest = transcript.as_str();
    for part in ["< WELCOME\n", "# fork.slot\n", "> Fork\n", "# the server died", "# a new server"]
    {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part}")).1;
    }
}

#[test]
fn a_command_that_never_listens_is_an_error_that_shows_its_output() {
    let output = checker("echo usage; exit 84 #", "").output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(84));
    assert!(error.ends_with("ended before it listened (exit status: 84)\n  | usage\n"), "{error}");
}
