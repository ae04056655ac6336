//! Each fault is caught by its own check, and by no other that runs with it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::Duration;

use crate::proxy::{Tamper, down, lose, only_on_request, swap, up};
use crate::{Run, TRIES, UNHURRIED, all_at_once, serve, settings};

/// Each case is the check that must fail, any others to run beside it, and the fault.
fn catches(cases: Vec<(&str, Tamper)>) {
    all_at_once(cases, |(names, tamper)| {
        let culprit = names.split(' ').next().unwrap();
        for seed in 0..TRIES as u64 {
            let server = serve(settings(12, 10, 20, seed));
            let address = tamper.clone().before(server.address());
            let run = Run::new(address, &format!("{UNHURRIED} --only {names}"));
            // A loaded machine can hide a fault, such as a reply that is too quick.
            if !run.names("fail").is_empty() {
                assert_eq!(
                    (run.status, run.names("fail")),
                    (Some(1), vec![culprit]),
                    "{}",
                    run.text
                );
                for key in ["rule", "sent", "expected", "received"] {
                    let text = run.field(culprit, key);
                    assert!(!text.is_empty() && run.text.contains(text), "{}", run.text);
                }
                return;
            }
        }
        panic!("{culprit} never failed");
    });
}

/// The server takes the time, says `ok`, and does nothing.
fn pretend(command: &'static str) -> Tamper {
    up(move |line, _| Some(if line == command { "Broadcast x" } else { line }.into()))
}

fn dawdle(is_late: fn(&str, &[String]) -> bool, milliseconds: u64) -> Tamper {
    up(move |line, sent| {
        sleep(Duration::from_millis(if is_late(line, sent) { milliseconds } else { 0 }));
        Some(line.into())
    })
}

fn mirror(line: &str, _: &[String]) -> Option<String> {
    let Some(look) = line.strip_prefix("[ player").and_then(|look| look.strip_suffix(" ]")) else {
        return Some(line.into());
    };
    let mut tiles: Vec<_> = look.split(',').collect();
    tiles.swap(1, 3);
    Some(format!("[ player{} ]", tiles.join(",")))
}

fn never_hungry(line: &str, _: &[String]) -> Option<String> {
    let stones = line.strip_prefix("[ food").and_then(|rest| rest.split_once(','));
    Some(stones.map_or(line.into(), |(_, stones)| format!("[ food 9,{stones}")))
}

/// Commands that wait in the proxy never fill the server's queue.
fn is_queued_behind_fork(line: &str, sent: &[String]) -> bool {
    let running = sent.iter().rfind(|earlier| *earlier != "Inventory");
    line == "Inventory" && running.is_some_and(|command| command == "Fork")
}

fn out_of_order(line: &str, sent: &[String]) -> Option<String> {
    let is_third = sent.ends_with(&["Right".into(), "Inventory".into()]) && line == "Connect_nbr";
    Some(if is_third { "Right" } else { line }.into())
}

fn never_fails(line: &str, sent: &[String]) -> Option<String> {
    let is_ritual = sent.last().is_some_and(|command| command == "Incantation");
    Some(if is_ritual && line == "ko" { "Current level: 2" } else { line }.into())
}

fn caller_rises_alone(line: &str, sent: &[String]) -> Option<String> {
    let has_called = sent.iter().any(|command| command == "Incantation");
    (has_called || !line.starts_with("Current level")).then(|| line.into())
}

fn short_sighted(line: &str, _: &[String]) -> Option<String> {
    let tiles: Vec<_> = line.split(',').collect();
    Some(if tiles.len() == 9 { tiles[..4].join(",") + " ]" } else { line.into() })
}

/// As when a short command is copied over a longer one, and nothing ends it.
fn garbles_a_reused_buffer(line: &str, sent: &[String]) -> Option<String> {
    const SLOTS: usize = 10;
    let old = sent.len().checked_sub(SLOTS).map_or("", |index| &sent[index]);
    let rest = old.get(line.len()..).filter(|_| old.starts_with("Broadcast"));
    Some(format!("{line}{}", rest.unwrap_or_default()))
}

fn cut(keyword: &'static str) -> impl Fn(&str, &[String]) -> Option<String> {
    move |line, _| {
        Some(if line.starts_with(keyword) { line.chars().take(256).collect() } else { line.into() })
    }
}

/// The checker plays in the blue team. Every second client of the red one gets a blue egg.
fn hatches_any_egg() -> Tamper {
    let clients = AtomicUsize::new(0);
    up(move |line, _| {
        let is_misled = line == "red" && clients.fetch_add(1, Ordering::Relaxed) % 2 == 1;
        Some(if is_misled { "blue" } else { line }.into())
    })
}

fn breaks_an_egg_at_each_death(line: &str, _: &[String]) -> Option<String> {
    Some(line.strip_prefix("pdi").map_or(line.into(), |id| format!("edi{id}\n{line}")))
}

/// As when ids are places in an array, which closes up when a player leaves.
fn forgets_ids_at_a_death() -> Tamper {
    let known = Mutex::new(Vec::new());
    down(move |line, _| {
        let (mut known, mut words) = (known.lock().unwrap(), line.split(' '));
        match (words.next(), words.next()) {
            (Some("pnw"), Some(id)) => known.push(id.to_owned()),
            (Some("pdi"), Some(id)) => {
                let index = known.iter().position(|known| known == id);
                let kept = index.unwrap_or(known.len());
                known.truncate(kept);
            }
            (Some("ppo"), Some(id)) if !known.iter().any(|known| known == id) => {
                return Some("sbp".into());
            }
            _ => {}
        }
        Some(line.into())
    })
}

fn tells_latecomers_of_nobody(line: &str, sent: &[String]) -> Option<String> {
    (!line.starts_with("pnw") || sent.len() > 1).then(|| line.into())
}

fn last_word(keyword: &'static str, word: &'static str) -> Tamper {
    down(move |line, _| match line.rsplit_once(' ') {
        Some((start, _)) if line.starts_with(keyword) => Some(format!("{start} {word}")),
        _ => Some(line.into()),
    })
}

#[test]
fn faults_towards_drones() {
    catches(vec![
        ("handshake.welcome", down(swap("WELCOME", "HELLO"))),
        ("handshake.size handshake", down(swap("12 10", "10 12"))),
        ("handshake.unknown handshake", up(swap("no_such_team", "red"))),
        ("command.unknown command", up(swap("Dance", "Right"))),
        ("move.turn move look sound", up(swap("Left", "Right"))),
        ("move.forward move look", pretend("Forward")),
        ("cost.commands cost hunger", up(swap("Eject", "Inventory"))),
        ("cost.commands", dawdle(|line, _| line == "Broadcast tick", 200)),
        ("cost.ritual", dawdle(|line, _| line == "Incantation", 600)),
        ("queue.order", up(out_of_order)),
        ("queue.limit", dawdle(is_queued_behind_fork, 60)),
        ("look.geometry look", down(mirror)),
        ("sound.text sound", down(lose("message"))),
        ("sound.direction sound", down(swap("message 3", "message 7"))),
        ("eject.push eject event.pex", pretend("Eject")),
        ("eject.direction eject", down(swap("eject: 3", "eject: 7"))),
        ("take.present take set", pretend("Take linemate")),
        ("take.present cost.commands", up(swap("Take", "Steal"))),
        ("set.carried take set", pretend("Set linemate")),
        ("fork.slot handshake event.enw", pretend("Fork")),
        ("ritual.first ritual", down(swap("Current level: 2", "Current level: 3"))),
        ("ritual.bare", down(never_fails)),
        ("ritual.robbed", down(never_fails)),
        ("hunger.meals hunger", down(never_hungry)),
        ("ritual.group", down(caller_rises_alone)),
        ("look.level", down(short_sighted)),
        ("world.refill", last_word("bct", "0")),
        ("hunger.death", down(lose("dead"))),
        ("cost.fork", dawdle(|line, _| line == "Fork", 300)),
        ("queue.batches queue.order", up(garbles_a_reused_buffer)),
        ("sound.long event.long_pbc", down(cut("message"))),
        ("reply.newline cost.commands", Tamper::late_newlines()),
        ("ritual.higher", down(swap("Current level: 4", "ko"))),
        ("fork.team", hatches_any_egg()),
    ]);
}

#[test]
fn faults_towards_viewers() {
    let unknown = |request| up(swap(request, "xyz"));
    catches(vec![
        ("request.msz", down(swap("msz 12 10", "msz 12"))),
        ("request.tna request", unknown("tna")),
        ("request.sgt", unknown("sgt")),
        ("request.sst", unknown("sst")),
        ("request.bct request", unknown("bct")),
        ("request.mct request", unknown("mct")),
        ("request.ppo request", unknown("ppo")),
        ("request.plv", unknown("plv")),
        ("request.pin request", unknown("pin")),
        ("request.suc request", down(swap("suc", "sbp"))),
        ("request.sbp request", down(swap("sbp", "suc"))),
        ("event.pnw event", down(lose("pnw"))),
        ("event.pbc", down(lose("pbc"))),
        ("event.pgt event.pdr", down(lose("pgt"))),
        ("event.pdr event.pgt", down(swap("pdr", "pgt"))),
        ("event.pex", down(lose("pex"))),
        ("event.pfk event.enw", down(lose("pfk"))),
        ("event.enw event.edi", down(lose("enw"))),
        ("event.ebo", down(lose("ebo"))),
        ("event.edi", down(lose("edi"))),
        ("event.ritual", down(lose("pic"))),
        ("event.ritual event.failure", down(lose("pie"))),
        ("event.ritual", only_on_request("plv")),
        ("event.failure", last_word("pie", "1")),
        ("event.ppo", only_on_request("ppo")),
        ("event.pdi", down(lose("pdi"))),
        ("event.long_pbc event.pbc", down(cut("pbc"))),
        ("event.death event.pdi", down(breaks_an_egg_at_each_death)),
        ("event.ids move.turn", forgets_ids_at_a_death()),
        ("viewer.late", down(tells_latecomers_of_nobody)),
    ]);
}
