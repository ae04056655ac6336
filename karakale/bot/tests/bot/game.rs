//! A match with bots in it.

use std::sync::LazyLock;

use karakale_bot::{Bots, Skill};
use karakale_content::{Content, Files, Id, Level, Pose, load};
use karakale_rules::{MatchRules, MatchSettings, Mode, Phase};
use karakale_sim::{MAX_PLAYERS, Player, PlayerCommand, PlayerId, TICKS_PER_SECOND, World};
use tilecast_core::{Angle, vec2};

pub const EAST: Angle = Angle::QUARTER_TURN;

pub static BUILTIN: LazyLock<Content> = LazyLock::new(|| load(&Files::builtin()).unwrap().content);

const LEGEND: &str = r#"{
    "+": {"pickup": "large_medkit"}, "r": {"pickup": "repeater"}, "k": {"pickup": "gold_key"},
    "g": {"enemy": "guard"}, "o": {"prop": "pillar"}, ">": {"wall": "brick", "secret": "east"}
}"#;

pub struct Game {
    pub world: World,
    pub rules: MatchRules,
    pub bots: Bots,
    /// People's stay as they are set.
    pub commands: [PlayerCommand; MAX_PLAYERS],
}

impl Game {
    pub fn new(content: &Content, settings: MatchSettings) -> Self {
        let (bots, mut world) = (Bots::new(content, settings.seed), World::new(content.clone()));
        let rules = MatchRules::new(settings, &mut world).unwrap();
        Self { world, rules, bots, commands: Default::default() }
    }

    /// With limits that no test reaches.
    pub fn on_level(content: &Content, mode: Mode, level: Id<Level>, seed: u64) -> Self {
        let (levels, frags, minutes) = (vec![level], u8::MAX, 99);
        Self::new(
            content,
            MatchSettings { mode, levels, frags, minutes, seed, ..Default::default() },
        )
    }

    pub fn on_map(mode: Mode, map: &str) -> Self {
        let mut files = Files::builtin();
        files.insert("levels/0.json", format!(r#"{{"map": "0", "legend": {LEGEND}}}"#));
        files.insert("maps/0.txt", map);
        let content = load(&files).unwrap_or_else(|report| panic!("{report}")).content;
        Self::on_level(&content, mode, Id::new(0), 1)
    }

    pub fn add_person(&mut self) -> PlayerId {
        self.rules.join(&mut self.world).unwrap()
    }

    pub fn add_bot(&mut self, skill: Skill) -> PlayerId {
        let id = self.add_person();
        self.bots.seat(id, skill);
        id
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        self.world.player(id).unwrap()
    }

    /// Facing east.
    pub fn put(&mut self, id: PlayerId, row: f32, column: f32) {
        assert!(
            self.world
                .teleport(id, Pose { position: vec2(row, column), height: 0.0, facing: EAST })
        );
    }

    pub fn tick(&mut self) {
        self.bots.command(&self.world, &mut self.commands);
        self.rules.tick(&mut self.world, &self.commands);
    }

    pub fn play(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.tick());
    }

    /// How many ticks it took for something to be so, if it was within `seconds`.
    pub fn play_until(
        &mut self,
        seconds: u32,
        mut is_so: impl FnMut(&Self) -> bool,
    ) -> Option<u32> {
        (0..seconds * TICKS_PER_SECOND).find(|_| {
            self.tick();
            is_so(self)
        })
    }

    pub fn is_over(&self) -> bool {
        self.rules.standings().phase != Phase::Playing
    }
}
