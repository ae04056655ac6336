//! Plays a replay from end to end, and again from each keyframe.

use karakale_sim::World;
use karakale_stored::Persist;

use crate::cursor::Cursor;
use crate::{Kind, Replay, ReplayError, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub ticks: u32,
    /// Of the world at the end.
    pub state_hash: u64,
    /// As [`Playback::first_difference`](crate::Playback::first_difference).
    pub first_difference: Option<u32>,
    /// How many keyframes had to put the world right.
    pub resynchronisations: u32,
    /// The ticks of the keyframes from which play goes on differently than it does from the start.
    /// They lack something that decides play.
    pub seek_differences: Vec<u32>,
}

/// # Errors
/// As [`Playback::step`](crate::Playback::step). Rules that differ are no error.
pub fn verify(replay: Replay) -> Result<Verdict, ReplayError> {
    let [mut world, mut sought_world] = [(); 2].map(|()| World::new(replay.content().clone()));
    let mut whole = Cursor::new(&replay, replay.repairs());
    whole.go_to(0, &replay, &mut world)?;
    // This one judges the keyframes as they are in the file.
    let mut sought = Cursor::new(&replay, None);
    let is_simulated = !matches!(replay.summary().about.kind, Kind::Demo(_));
    let keyframes = replay.keyframes().iter().enumerate().skip(1);
    let mut keyframes = keyframes.filter(|_| is_simulated).peekable();
    // The tick of the keyframe that `sought` started from, while the two agree.
    let mut sought_from = None;
    let mut seek_differences = Vec::new();

    while whole.step(&replay, &mut world)? != Step::Ended {
        if let Some(start) = sought_from {
            sought.step(&replay, &mut sought_world)?;
            if sought.hash != whole.hash {
                seek_differences.push(start);
                sought_from = None;
            }
        }
        if let Some((index, entry)) = keyframes.next_if(|(_, entry)| entry.tick == whole.tick) {
            sought.go_to(index, &replay, &mut sought_world)?;
            sought_from = Some(entry.tick);
        }
    }
    let Cursor { tick: ticks, first_difference, resynchronisations, .. } = whole;
    let state_hash = world.state_hash();
    Ok(Verdict { ticks, state_hash, first_difference, resynchronisations, seek_differences })
}
