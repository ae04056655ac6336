//! Correct servers pass, and are left as they were found.

use zappy_protocol::IdStyle;
use zappy_server::{Rules, Settings};

use crate::{Run, TRIES, UNHURRIED, UNREACHABLE, all_at_once, checker, serve, settings};

#[test]
fn our_server_passes_every_check_that_can_be_run() {
    let mut reference = settings(23, 11, 3, 2);
    reference.game.rules = Rules::Reference;
    let cases = [
        Settings { frequency: 2, ..settings(10, 10, 1, 1) },
        reference,
        Settings { frequency: 10_000, ids: IdStyle::Bare, ..settings(12, 30, 2, 3) },
    ];
    all_at_once(cases, |settings| {
        let (frequency, slots) = (settings.frequency, settings.game.eggs_per_team);
        let server = serve(settings);
        let mut flags = UNHURRIED.to_owned();
        // No run may fail a check. Only those that the machine's load has spoilt are run again.
        for _ in 0..TRIES {
            let run = Run::new(server.address(), &flags);
            assert_eq!((run.status, run.names("fail")), (Some(0), vec![]), "{}", run.text);
            let status = server.console("status").unwrap();
            assert!(status.contains(&format!("frequency {frequency},")), "{status}");
            let mut undecided = run.names("skipped");
            undecided.retain(|name| !UNREACHABLE.contains(name));
            assert_eq!(run.skipped_for_cause(), [""; 0], "{}", run.text);
            if undecided.is_empty() {
                assert!(server.inspect(|game| game.free_slots(0)).unwrap() >= slots);
                return;
            }
            flags = format!("{UNHURRIED} --only {}", undecided.join(" "));
        }
        panic!("never decided: {flags}");
    });
}

#[test]
fn on_a_large_map_drones_meet_by_hatching_near_each_other() {
    let server = serve(settings(300, 300, 4, 1));
    let flags = format!("{UNHURRIED} --only eject.push");
    // The first run that the machine's load leaves decided must pass.
    let is_decided = |run: &Run| run.names("skipped").len() == run.skipped_for_cause().len();
    let run = (0..TRIES).map(|_| Run::new(server.address(), &flags)).find(is_decided).unwrap();
    assert_eq!((run.status, run.field("eject.push", "result")), (Some(0), "pass"), "{}", run.text);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_puts_the_frequency_back() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let server = serve(Settings { frequency: 7, ..settings(10, 10, 1, 1) });
    let mut child = checker(server.address(), UNHURRIED).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "pass  request.sst"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(lines.last().unwrap().ends_with("cut short"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(server.console("status").unwrap().contains("frequency 7,"));
}

#[test]
fn bad_arguments_name_their_cause_and_exit_84() {
    let server = serve(settings(10, 10, 1, 1));
    let mistakes = [("--only nothing", "sound.wrap"), ("--patience 0", "1..=600"), ("-x", "-x")];
    let files =
        [("--junit /no/such/folder/a", "cannot write /no/such"), ("--skip nothing", "sound")];
    for (flags, cause) in mistakes.into_iter().chain(files) {
        let output = checker(server.address(), flags).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(84) && error.contains(cause), "{flags}: {error}");
    }
}
