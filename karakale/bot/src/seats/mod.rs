//! Bots for the seats of a match.
//!
//! A bot knows the level as someone does who has played it before: its walls, and where its items
//! and enemies start. It knows where its allies are. All else comes through [`senses`].

mod arms;
mod bot;
mod duel;
mod goal;
mod senses;
mod skill;
mod spots;

use karakale_content::Content;
use karakale_sim::{Flood, MAX_PLAYERS, PlayerCommand, PlayerId, World};
use tilecast_core::Random;

use self::bot::Bot;
pub use self::skill::{Skill, UnknownSkill};

const NAMES: [&str; 24] = [
    "Alder", "Bramble", "Cinder", "Dagger", "Ember", "Flint", "Gannet", "Heron", "Ivy", "Jackdaw",
    "Kestrel", "Lynx", "Marten", "Nettle", "Osprey", "Pike", "Quill", "Rook", "Sorrel", "Thistle",
    "Umber", "Vixen", "Wren", "Yarrow",
];

/// The bots of one match. The same seed and the same game give the same commands.
pub struct Bots {
    /// One for every seat, in use or not.
    bots: [Bot; MAX_PLAYERS],
    names: [Option<&'static str>; MAX_PLAYERS],
    /// Working memory that they take turns with.
    flood: Flood,
    random: Random,
}

impl Bots {
    /// With room for any level of `content`, and no seat taken.
    pub fn new(content: &Content, seed: u64) -> Self {
        let sizes = content.largest_sizes();
        Self {
            bots: std::array::from_fn(|_| Bot::new(sizes)),
            names: [None; MAX_PLAYERS],
            flood: Flood::new(sizes),
            random: Random::new(seed),
        }
    }

    /// Hands a seat to a new bot, and returns its name, which no other has.
    pub fn seat(&mut self, id: PlayerId, skill: Skill) -> &'static str {
        let first = self.random.below(NAMES.len() as u32) as usize;
        let mut names = NAMES.into_iter().cycle().skip(first);
        let name = names.find(|name| !self.names.contains(&Some(name))).unwrap_or(NAMES[first]);
        self.names[id.index()] = Some(name);
        self.bots[id.index()].begin(skill, self.random.next_u64());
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
            commands[seat] = self.bots[seat].command(world, me, people, &mut self.flood);
        }
    }
}
