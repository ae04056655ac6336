//! Plays bots against each other, to judge the bots and the arenas.
//!
//! `cargo run --release -p karakale-bot --example matches -- [--maps] [--minutes N] [LEVEL...]`
//!
//! It fails if a bot stands stuck, or if the skills do not rank in order. A level with enemies or an
//! exit is played in co-op instead, and must be finished.

#![expect(clippy::disallowed_types, reason = "the clock only times the bots")]

use std::error::Error;
use std::time::{Duration, Instant};

use karakale_bot::{Bots, Skill};
use karakale_content::{Cell, CellKind, Content, Files, Grid, Id, Level, Pose, load};
use karakale_rules::{MatchRules, MatchSettings, Mode, Phase};
use karakale_sim::{
    Actor, EventKind, MAX_PLAYERS, PlayerCommand, TICKS_PER_SECOND, World, cell_of,
};
use tilecast_core::Vec2;

/// A life that ends sooner than this had a bad start.
const SHORT_LIFE_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// No bot may stay within a cell of one place for longer.
const STUCK_SECONDS: f32 = 10.0;
/// The time that two bots have for a level in co-op.
const COOP_MINUTES: u32 = 30;
const SHADES: &[u8] = b" .:-=+*%@";

#[derive(Clone, Copy, Default)]
struct Life {
    spawn: usize,
    began: u32,
    /// Where and when it last got anywhere.
    headway: (Vec2, u32),
}

#[derive(Clone, Copy, Default)]
struct SpawnRecord {
    lives: u32,
    short_lives: u32,
    kills: u32,
}

#[derive(Default)]
struct Record {
    /// By seat.
    kills: [u32; MAX_PLAYERS],
    suicides: u32,
    weapon_kills: Vec<u32>,
    spawns: Vec<SpawnRecord>,
    /// Ticks spent in each cell.
    visits: Grid<u32>,
    longest_stay: (u32, Vec2),
    thinking: Duration,
}

fn start(
    content: &Content,
    mode: Mode,
    level: Id<Level>,
    skills: &[Skill],
) -> (World, MatchRules, Bots) {
    let (mut world, mut bots) = (World::new(content.clone()), Bots::new(content, 1));
    let settings =
        MatchSettings { mode, levels: vec![level], frags: 255, minutes: 999, ..Default::default() };
    let mut rules = MatchRules::new(settings, &mut world).expect("the level suits the mode");
    for skill in skills {
        bots.seat(rules.join(&mut world).expect("there is a seat for each"), *skill);
    }
    (world, rules, bots)
}

fn finish_in_coop(content: &Content, level: Id<Level>) -> Result<(), String> {
    let (mut world, mut rules, mut bots) = start(content, Mode::Coop, level, &[Skill::Normal; 2]);
    let (name, mut commands) = (content.levels.name(level), Default::default());
    for _ in 0..COOP_MINUTES * 60 * TICKS_PER_SECOND {
        bots.command(&world, &mut commands);
        rules.tick(&mut world, &commands);
        if rules.standings().phase != Phase::Playing {
            let deaths: u16 =
                rules.standings().scores.iter().flatten().map(|score| score.deaths).sum();
            let seconds = world.scene().progress().seconds();
            println!("{name}: two bots finish it in {seconds:.0} s, with {deaths} deaths");
            return Ok(());
        }
    }
    Err(format!("two bots did not finish {name} in {COOP_MINUTES} minutes"))
}

fn play(content: &Content, level: Id<Level>, skills: &[Skill], minutes: u32) -> Record {
    let (mut world, mut rules, mut bots) = start(content, Mode::Deathmatch, level, skills);
    let level = &content.levels[level];
    let mut record = Record {
        weapon_kills: vec![0; content.config.attacks.len()],
        spawns: vec![SpawnRecord::default(); level.spawns.len()],
        visits: Grid::filled(level.map.size(), 0),
        ..Record::default()
    };
    let mut lives = [Life::default(); MAX_PLAYERS];
    let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
    for now in 0..minutes * 60 * TICKS_PER_SECOND {
        record.watch(&world, &mut lives, now);
        let start = Instant::now();
        bots.command(&world, &mut commands);
        record.thinking += start.elapsed();
        rules.tick(&mut world, &commands);
    }
    record
}

impl Record {
    fn watch(&mut self, world: &World, lives: &mut [Life; MAX_PLAYERS], now: u32) {
        let level = world.level();
        for event in world.events() {
            match event.kind {
                EventKind::PlayerSpawned { player } => {
                    let is_here = |pose: &Pose| cell_of(pose.position) == cell_of(event.position);
                    let spawn = level.spawns.iter().position(is_here).unwrap_or(0);
                    lives[player.index()] =
                        Life { spawn, began: now, headway: (event.position, now) };
                    self.spawns[spawn].lives += 1;
                }
                EventKind::PlayerDied { player, by: Actor::Player(by), attack: Some(attack) } => {
                    let Life { spawn, began, .. } = lives[player.index()];
                    self.spawns[spawn].short_lives += u32::from(now - began < SHORT_LIFE_TICKS);
                    if by == player {
                        self.suicides += 1;
                    } else {
                        self.kills[by.index()] += 1;
                        self.weapon_kills[attack.index()] += 1;
                        self.spawns[lives[by.index()].spawn].kills += 1;
                    }
                }
                _ => {}
            }
        }
        for player in world.players().filter(|player| player.is_alive()) {
            let (here, headway) = (player.motion.position, &mut lives[player.id.index()].headway);
            if headway.0.distance(here) > 1.0 {
                *headway = (here, now);
            }
            if now - headway.1 > self.longest_stay.0 {
                self.longest_stay = (now - headway.1, here);
            }
            self.visits[cell_of(here)] += 1;
        }
    }

    fn print_map(&self, level: &Level) {
        let walked = self.visits.values().iter().filter(|visits| **visits > 0).count() as f32;
        let mean = self.visits.values().iter().sum::<u32>() as f32 / walked;
        let shade = |(cell, visits): (&Cell, &u32)| match cell.kind {
            CellKind::Wall => '#',
            _ => {
                let shade = ((*visits as f32 / mean).sqrt() * 3.0).ceil() as usize;
                char::from(SHADES[shade.min(SHADES.len() - 1)])
            }
        };
        let cells: Vec<char> =
            level.map.values().iter().zip(self.visits.values()).map(shade).collect();
        cells
            .chunks(level.sizes.columns)
            .for_each(|row| println!("    {}", String::from_iter(row)));
        for (pose, SpawnRecord { lives, short_lives, kills }) in
            level.spawns.iter().zip(&self.spawns)
        {
            let (cell, kills) = (cell_of(pose.position), *kills as f32 / (*lives).max(1) as f32);
            println!(
                "    spawn {cell}: {lives} lives, {short_lives} short, {kills:.2} kills a life"
            );
        }
    }
}

/// Returns the kills of each skill.
fn judge(content: &Content, id: Id<Level>, minutes: u32, maps: bool) -> Result<[u32; 3], String> {
    let (name, level) = (content.levels.name(id), &content.levels[id]);
    let even = play(content, id, &[Skill::Normal; MAX_PLAYERS], minutes);
    let lives: u32 = even.spawns.iter().map(|spawn| spawn.lives).sum();
    let short: u32 = even.spawns.iter().map(|spawn| spawn.short_lives).sum();
    let ticks = minutes * 60 * TICKS_PER_SECOND;
    println!(
        "{name}: eight bots make {} kills a minute and {} suicides in all; {}% of lives are under \
         4 s; they think for {:.1} µs a tick",
        even.kills.iter().sum::<u32>() / minutes,
        even.suicides,
        100 * short / lives,
        even.thinking.as_secs_f32() * 1e6 / ticks as f32,
    );
    let weapons = content.config.attacks.names().zip(&even.weapon_kills);
    let weapons: Vec<_> = weapons.map(|((name, _), kills)| format!("{name} {kills}")).collect();
    println!("  kills by weapon: {}", weapons.join(", "));
    let mixed = play(content, id, &[Skill::ALL, Skill::ALL].concat(), minutes);
    let kills = [0, 1, 2].map(|seat| mixed.kills[seat] + mixed.kills[seat + Skill::ALL.len()]);
    println!("  kills by two bots each of easy, normal and hard: {kills:?}");
    if maps {
        even.print_map(level);
    }
    for (ticks, place) in [even.longest_stay, mixed.longest_stay] {
        let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
        if seconds > STUCK_SECONDS {
            return Err(format!("in {name}, a bot stood at {place:.1} for {seconds:.0} s"));
        }
    }
    Ok(kills)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut files, mut names) = (Files::builtin(), Vec::new());
    let (mut minutes, mut maps) = (10, false);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--maps" => maps = true,
            "--minutes" => minutes = arguments.next().unwrap_or_default().parse::<u32>()?.max(1),
            path => names.push(files.choose_level(path)?),
        }
    }
    let content = load(&files)?.content;
    let mut levels: Vec<_> = names.iter().filter_map(|name| content.levels.find(name)).collect();
    if levels.is_empty() {
        levels = Mode::Deathmatch.default_levels(&content);
    }
    for level in levels {
        if Mode::Coop.suits(&content.levels[level]) {
            finish_in_coop(&content, level)?;
            continue;
        }
        let [easy, normal, hard] = judge(&content, level, minutes, maps)?;
        if easy >= normal || normal >= hard {
            return Err("the skills do not rank in order".into());
        }
    }
    Ok(())
}
