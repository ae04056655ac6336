//! A fault of form, or a missing way to learn a fact, fails one check and skips none that could
//! do without it.

use std::sync::atomic::{AtomicBool, Ordering};

use zappy_server::Settings;

use crate::proxy::{NO_NEWLINE, Tamper, down, only_on_request, swap, up};
use crate::{Run, all_at_once, serve, settings};

/// Some of these servers leave a line unanswered, and it is waited for in full.
const FLAGS: &str = "--patience 10 --time-limit 900";

struct Case {
    fails: &'static [&'static str],
    /// These rest on the faulty line, and must pass.
    passes: &'static str,
    tamper: Tamper,
}

fn case(fails: &'static [&'static str], passes: &'static str, tamper: Tamper) -> Case {
    Case { fails, passes, tamper }
}

fn goes_on(cases: Vec<Case>) {
    all_at_once(cases, |Case { fails, passes, tamper }| {
        let server = serve(Settings { frequency: 400, ..settings(12, 10, 20, 1) });
        let flags = format!("{FLAGS} --only {} {passes} form", fails.join(" "));
        let run = Run::new(tamper.before(server.address()), &flags);
        assert_eq!(run.names("fail"), fails, "{}", run.text);
        let skipped = run.skipped_for_cause();
        assert!(!passes.split(' ').any(|name| skipped.contains(&name)), "{}", run.text);
    });
}

fn append(start: &'static str, tail: &'static str) -> Tamper {
    down(move |line, _| Some(format!("{line}{}", if line.starts_with(start) { tail } else { "" })))
}

fn comma_after_the_last_tile(line: &str, _: &[String]) -> Option<String> {
    Some(if line.starts_with("[ player") { line.replace(" ]", ",]") } else { line.into() })
}

fn tight_messages(line: &str, _: &[String]) -> Option<String> {
    Some(if line.starts_with("message") { line.replacen(", ", ",", 1) } else { line.into() })
}

fn answers_a_broadcast_with_its_text(line: &str, sent: &[String]) -> Option<String> {
    let text = sent.last().and_then(|command| command.strip_prefix("Broadcast "));
    Some(text.filter(|_| line == "ok").unwrap_or(line).into())
}

/// 0 is north, 1 south, 2 west and 3 east.
fn own_compass(line: &str, _: &[String]) -> Option<String> {
    let mut words: Vec<_> = line.split(' ').collect();
    if matches!(words[0], "pnw" | "ppo") {
        words[4] = ["0", "3", "1", "2"][words[4].parse::<usize>().unwrap() - 1];
    }
    Some(words.join(" "))
}

fn answers_no_request(line: &str, sent: &[String]) -> Option<String> {
    sent.first().is_none_or(|first| first != "GRAPHIC").then(|| line.into())
}

/// As when the length of a meal is worked out in whole seconds.
fn starves_at_a_high_frequency() -> Tamper {
    let is_high = AtomicBool::new(false);
    down(move |line, _| {
        if let Some(frequency) = line.strip_prefix("sst ") {
            is_high.store(frequency.parse::<u32>().unwrap() > 126, Ordering::Relaxed);
        }
        Some(if line == "ok" && is_high.load(Ordering::Relaxed) { "dead" } else { line }.into())
    })
}

#[test]
fn faults_of_form() {
    goes_on(vec![
        case(&["handshake.welcome"], "take.present", down(swap("WELCOME", "Welcome"))),
        case(&["look.layout"], "look.level ritual.first", down(comma_after_the_last_tile)),
        case(&["sound.text"], "sound.direction", down(tight_messages)),
        case(&["sound.text"], "sound.direction", down(answers_a_broadcast_with_its_text)),
        case(&["ritual.first"], "look.level", append("Current level", "\nko")),
        case(&["form.drone"], "take.present", append("ok", "\0")),
        case(&["request.ppo"], "event.ppo eject.push", append("ppo", " 1 red")),
        case(&["request.plv"], "request.pin event.ritual", append("plv", NO_NEWLINE)),
        case(&["event.pbc"], "event.long_pbc", append("pbc", NO_NEWLINE)),
        case(&["form.viewer"], "event.pdi", append("pdi", "\nebo #-1")),
        case(&["move.turn"], "move.wrap sound.direction", down(own_compass)),
    ]);
}

#[test]
fn facts_are_got_another_way() {
    let unknown = |request| up(swap(request, "xyz"));
    goes_on(vec![
        case(&["request.msz"], "look.geometry eject.push event.pgt", up(answers_no_request)),
        case(&["request.msz"], "request.bct move.forward", unknown("msz")),
        case(&["request.ppo"], "eject.push", unknown("ppo")),
        case(&["event.ppo"], "eject.push", only_on_request("ppo")),
        case(&["request.bct"], "look.geometry", unknown("bct")),
        case(&["request.mct"], "world.refill", unknown("mct")),
        case(&["frequency.high"], "take.present", starves_at_a_high_frequency()),
        case(&["cost.commands"], "cost.ritual hunger.meals", up(swap("Eject", "Inventory"))),
    ]);
}
