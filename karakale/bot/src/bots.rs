//! Bots for the seats of a match.
//!
//! Each knows the level as someone does who has played it before: its walls, and where its items
//! and enemies start. It knows where its allies are. All else it must see or hear.

use karakale_content::Content;
use karakale_rules::Skill;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, World};
use tilecast_core::Random;

use crate::bot::{Bot, Profile};
use crate::goal::Motive;
use crate::senses::Perception;
use crate::skill::TALENTS;
use crate::survey::Survey;

const NAMES: [&str; 24] = [
    "Alder", "Bramble", "Cinder", "Dagger", "Ember", "Flint", "Gannet", "Heron", "Ivy", "Jackdaw",
    "Kestrel", "Lynx", "Marten", "Nettle", "Osprey", "Pike", "Quill", "Rook", "Sorrel", "Thistle",
    "Umber", "Vixen", "Wren", "Yarrow",
];

fn profile(skill: Skill) -> Profile {
    Profile {
        talent: &TALENTS[skill as usize],
        perception: Perception::Human,
        motive: Motive::Compete,
    }
}

/// The bots of one match. The same seed and the same game give the same commands.
pub struct Bots {
    /// There is a bot for every seat. It plays only if the seat has a name.
    bots: [Bot; MAX_PLAYERS],
    names: [Option<&'static str>; MAX_PLAYERS],
    /// Working memory, which the bots use in turn.
    survey: Survey,
    random: Random,
}

impl Bots {
    /// With room for any level of `content`, and no seat taken.
    pub fn new(content: &Content, seed: u64) -> Self {
        let sizes = content.largest_sizes();
        Self {
            bots: std::array::from_fn(|_| Bot::new(sizes, profile(Skill::default()), 0)),
            names: [None; MAX_PLAYERS],
            survey: Survey::new(sizes),
            random: Random::new(seed),
        }
    }

    /// Hands a seat to a new bot, and returns its name, which no other has.
    pub fn seat(&mut self, id: PlayerId, skill: Skill) -> &'static str {
        let first = self.random.below(NAMES.len() as u32) as usize;
        let mut names = NAMES.into_iter().cycle().skip(first);
        let name = names.find(|name| !self.names.contains(&Some(name))).unwrap_or(NAMES[first]);
        self.names[id.index()] = Some(name);
        self.bots[id.index()].restart(profile(skill), self.random.next_u64());
        name
    }

    pub fn unseat(&mut self, id: PlayerId) {
        self.names[id.index()] = None;
    }

    /// `None` unless a bot has the seat.
    pub fn name(&self, id: PlayerId) -> Option<&'static str> {
        self.names[id.index()]
    }

    /// Writes the bots' commands for the next tick, and leaves the other seats alone. It must come
    /// before every tick, since bots listen to the events of the last.
    pub fn command(&mut self, world: &World, commands: &mut [PlayerCommand; MAX_PLAYERS]) {
        let people = self.names.map(|name| name.is_none());
        for me in world.players().filter(|player| !people[player.id.index()]) {
            let seat = me.id.index();
            commands[seat] = self.bots[seat].command(world, me, people, &mut self.survey);
        }
    }
}
