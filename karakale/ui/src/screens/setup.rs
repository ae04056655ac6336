//! Choosing what to play, before a match on this computer.

use std::fmt::{Display, from_fn};

use karakale_content::{Content, Id, Level};
use karakale_rules::{Mode, Skill};
use karakale_sim::MAX_PLAYERS;

use super::multiplayer::footnote;
use super::{Choice, MatchChoice, Screens, back, buttons};
use crate::MatchSetup;
use crate::widgets::Ui;

const FRAG_LIMITS: [u8; 7] = [5, 10, 15, 20, 30, 50, 100];
const TIME_LIMITS: [u16; 7] = [2, 5, 10, 15, 20, 30, 60];

/// A level that is neither an arena nor in the campaign suits every mode.
fn suits(content: &Content, level: Id<Level>, mode: Mode) -> bool {
    let config = &content.config;
    let (arena, chapter) =
        (config.arenas.contains(&level), config.campaign.levels().any(|it| it == level));
    let meant = if mode == Mode::Coop {
        chapter || !arena
    } else {
        arena || !chapter || config.arenas.is_empty()
    };
    meant && mode.suits(&content.levels[level])
}

fn counted(count: impl Display, what: &str) -> impl Display {
    from_fn(move |f| write!(f, "{count} {what}"))
}

pub(super) fn mode_and_level(ui: &mut Ui, content: &Content, setup: &mut MatchSetup) {
    ui.choice("Mode", &mut setup.mode, Mode::ALL.into_iter(), Mode::label);
    ui.hint(setup.mode.description());
    let mode = setup.mode;
    let (label, all) = if mode == Mode::Coop {
        ("Level", "The whole campaign")
    } else {
        ("Arena", "Each in turn")
    };
    let levels =
        (0..content.levels.len()).map(Id::new).filter(|level| suits(content, *level, mode));
    let title = |level: Option<Id<Level>>| level.map_or(all, |level| content.level_title(level));
    ui.choice(label, &mut setup.level, [None].into_iter().chain(levels.map(Some)), title);
    ui.hint("Where the match begins.");
}

/// Returns whether either was changed.
pub(super) fn bots_and_skill(ui: &mut Ui, setup: &mut MatchSetup) -> bool {
    let company = |seats: u8| {
        from_fn(move |f| {
            if seats == 0 { write!(f, "None") } else { write!(f, "Fill up to {seats} players") }
        })
    };
    let seats = (0..=MAX_PLAYERS as u8).filter(|seats| *seats != 1);
    let mut changed = ui.choice("Bots", &mut setup.bots, seats, company);
    ui.hint("A bot gives up its seat when a person comes.");
    changed |= ui.choice("Their skill", &mut setup.skill, Skill::ALL.into_iter(), Skill::label);
    changed
}

impl Screens<'_> {
    pub(super) fn setup(&mut self, ui: &mut Ui, hosting: bool) -> Option<Choice> {
        let (content, setup) = (self.world.content(), &mut self.forms.setup);
        ui.heading(if hosting { "HOST A GAME" } else { "FIGHT BOTS" });
        let start = if hosting { MatchChoice::Host } else { MatchChoice::FightBots };
        let chosen = buttons(ui, &[("Start", Choice::Match(start))]);
        ui.hint(setup.mode.description());
        mode_and_level(ui, content, setup);
        bots_and_skill(ui, setup);
        let difficulties = &content.config.difficulties;
        if setup.mode == Mode::Coop {
            let ids = (0..difficulties.len()).map(Id::new);
            ui.choice("Difficulty", &mut setup.difficulty, ids, |id| &difficulties[id].label);
        } else {
            ui.choice("Time limit", &mut setup.minutes, TIME_LIMITS.into_iter(), |it| {
                counted(it, "minutes")
            });
        }
        if matches!(setup.mode, Mode::Deathmatch | Mode::TeamDeathmatch) {
            ui.choice("Frag limit", &mut setup.frags, FRAG_LIMITS.into_iter(), |it| {
                counted(it, "frags")
            });
            ui.hint("A team needs twice as many.");
        } else {
            // So that the rows above stay where they are as the mode changes.
            ui.gap(Ui::ROW_HEIGHT);
        }
        if hosting {
            let reach = |open| if open { "Your network" } else { "This computer only" };
            ui.choice("Open to", &mut setup.open_to_network, [true, false].into_iter(), reach);
            ui.hint("Others on your network see it under Games nearby.");
        } else {
            ui.toggle("Only watch", &mut self.forms.spectate);
        }
        let chosen = back(ui).or(chosen);
        footnote(ui, self.connection);
        chosen
    }
}
