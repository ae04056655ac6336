//! The records of replay 1.

use super::positional::{Positional, Sums, next};
use super::protocol_2::Snapshots;
use crate::commands::{Baselines, Commands, Rest, take};
use crate::records::TICK;
use crate::{Keyframe, RecordWriter, Snapshot, Unreadable};

/// Turns the records of replay 1 into today's. Their checks stay as they are: see [`hash`].
/// `None` if that takes over `limit` bytes.
pub fn records(
    mut bytes: &[u8],
    is_demo: bool,
    limit: usize,
) -> Result<Option<Vec<u8>>, Unreadable> {
    let mut upgrade = Upgrade { is_demo, ..Upgrade::default() };
    while !bytes.is_empty() {
        upgrade.record(&mut bytes)?;
        if upgrade.out.bytes.len() > limit {
            return Ok(None);
        }
    }
    Ok(Some(upgrade.out.bytes))
}

/// What [`Keyframe::hash`] is to today's replays. It covers only the released fields.
pub fn hash(Keyframe { world, rules, .. }: &Keyframe) -> u64 {
    let (mut sums, is_match) = (Sums::default(), world.match_state.terms.is_some());
    world.players[..8].add_to(&mut sums);
    world.scene.add_to(&mut sums);
    if is_match {
        world.match_state.add_to(&mut sums);
    }
    is_match.add_to(&mut sums);
    if is_match {
        rules.add_to(&mut sums);
    }
    sums.hash()
}

#[derive(Default)]
struct Upgrade {
    is_demo: bool,
    out: RecordWriter,
    baselines: Baselines,
    snapshots: Snapshots,
}

impl Upgrade {
    fn record(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        match take(bytes)? {
            0 => self.keyframe(bytes)?,
            1 => self.out.room(&next(bytes)?),
            2 => self.out.news(&next(bytes)?),
            3 => self.out.mark(&next(bytes)?),
            4 => {
                let events = self.snapshots.read(take(bytes)?, true)?;
                self.out.shown(&self.snapshots.last, &events);
            }
            first @ TICK.. => {
                let mut commands = Commands::new();
                for _ in TICK..first {
                    let command = self.baselines.read_with(bytes, rest_of_command)?;
                    commands.try_push(command).map_err(|_| Unreadable::Damaged)?;
                }
                self.out.tick(&commands, u16::from_le_bytes(take(bytes)?));
            }
            _ => return Err(Unreadable::Damaged),
        }
        Ok(())
    }

    fn keyframe(&mut self, bytes: &mut &[u8]) -> Result<(), Unreadable> {
        let mut keyframe = Keyframe { is_cut: take(bytes)?, ..Keyframe::default() };
        let room = next(bytes)?;
        let (world, mut of_room): (&[u8], &[u8]) = take(bytes)?;
        self.baselines = Baselines::default();
        if self.is_demo {
            self.snapshots.read(world, false)?;
            self.out.keyframe(&keyframe, &room, &self.snapshots.last);
            return Ok(());
        }
        keyframe.world = super::state(world)?;
        if !of_room.is_empty() {
            keyframe.rules = next(&mut of_room)?;
            keyframe.clock = take(&mut of_room)?;
        }
        self.out.keyframe(&keyframe, &room, &Snapshot::default());
        let mut has_base = false;
        while !of_room.is_empty() {
            let (number, message) = take(&mut of_room)?;
            self.snapshots.read(message, has_base)?;
            self.out.past(number, &self.snapshots.last);
            has_base = true;
        }
        Ok(())
    }
}

fn rest_of_command(rest: &mut Rest, bytes: &mut &[u8]) -> Result<(), Unreadable> {
    (rest.interact, rest.reload, rest.weapon, rest.lag) = take(bytes)?;
    Ok(())
}
