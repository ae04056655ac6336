//! A bot's run of the level in `machinery/`, which has one of everything that moves, breaks or
//! hurts. The replay carries its content, so it fails only if the rules for that content change.

use std::collections::BTreeSet;

use karakale_replay::{Playback, Replay, Step, verify};
use karakale_sim::{EventKind, Move, Outcome, World};

fn replay() -> Replay {
    Replay::open(include_bytes!("machinery.replay")).unwrap()
}

#[test]
fn the_run_plays_as_it_did_from_the_start_and_from_every_keyframe() {
    let verdict = verify(replay()).unwrap();
    assert_eq!((verdict.first_difference, verdict.seek_differences), (None, vec![]));
}

#[test]
fn the_run_works_every_part() {
    let mut world = World::new(replay().content().clone());
    let mut playback = Playback::new(replay(), &mut world).unwrap();
    let (mut signals, mut movers, mut events) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    while playback.step(&mut world).unwrap() != Step::Ended {
        for event in world.events() {
            match event.kind {
                EventKind::Signalled { signal, .. } => signals.extend([signal.index()]),
                EventKind::MoverStopped { mover } => movers.extend([mover]),
                other => events.push(other),
            }
        }
    }

    let level = world.level();
    assert_eq!(world.outcome(), Outcome::Complete);
    assert_eq!(movers.len(), level.movers.len());
    let unsent = level.signals.iter().filter(|(signal, _)| !signals.contains(&signal.index()));
    assert_eq!(unsent.map(|(signal, _)| level.signals.name(signal)).collect::<Vec<_>>(), [""; 0]);
    assert!(events.iter().any(|kind| matches!(kind, EventKind::PropBroken { .. })));
    assert!(events.iter().any(|kind| matches!(kind, EventKind::EnemyArrived { .. })));
    for wanted in [Move::Splashed, Move::Launched, Move::Teleported] {
        let is_wanted =
            |kind: &EventKind| matches!(kind, EventKind::Moved { act, .. } if *act == wanted);
        assert!(events.iter().any(is_wanted), "{wanted:?}");
    }
}
