//! A replay that anybody may have made: any bytes as a file, and an honest one's records with some
//! changed. Whatever opens must play, and seek, to its end or to an error.

#![no_main]

use std::sync::LazyLock;

use karakale_fuzz::{SERVED, TAPES, TICK, open_room};
use karakale_net::Token;
use karakale_replay::{About, Kind, Playback, Recorder, Replay, ReplayError, Step};
use karakale_rules::Mode;
use karakale_sim::World;

const TICKS: usize = 90;

/// A room's own recording and a client's demo, of a deathmatch and of co-op.
static HONEST: LazyLock<Vec<Replay>> =
    LazyLock::new(|| [Mode::Deathmatch, Mode::Coop].into_iter().flat_map(record).collect());

fn record(mode: Mode) -> [Replay; 2] {
    let (mut room, mut demo) = (open_room(mode, 3), Recorder::new(&SERVED.pack, &SERVED.content));
    room.record(None, 0);
    demo.begin(&About::new(Kind::Demo(mode), room.world(), None, 0), &SERVED.pack);
    let peer = room.connect(Token([0; 16])).unwrap();
    for (message, tick) in TAPES[mode as usize].up[..TICKS].iter().zip(1..) {
        room.receive(peer, message, TICK * tick);
        room.tick(TICK * tick, |_| {});
        demo.record_shown(room.world(), &Default::default());
    }
    [room.recorder().unwrap(), &mut demo].map(|recorder| {
        let mut file = Vec::new();
        recorder.finish();
        recorder.drain(|bytes| file.extend_from_slice(bytes));
        Replay::open(&file).unwrap()
    })
}

fn play(replay: Replay) -> Result<(), ReplayError> {
    let (mut world, ticks) = (World::new(replay.content().clone()), replay.ticks());
    let mut playback = Playback::new(replay, &mut world)?;
    while playback.step(&mut world)? != Step::Ended {}
    assert_eq!(playback.tick(), ticks);
    playback.seek(&mut world, ticks / 2)?;
    assert_eq!(playback.tick(), ticks / 2);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Replay::open(input).and_then(play);
    let Some((&choice, changes)) = input.split_first() else { return };
    let honest = &HONEST[usize::from(choice) % HONEST.len()];
    let mut records = honest.records().to_vec();
    for &[low, high, flips] in changes.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % records.len();
        records[place] ^= flips;
    }
    let _ = honest.clone().with_records(records).and_then(play);
});
