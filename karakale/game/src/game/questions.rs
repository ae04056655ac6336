//! Which choices discard something, and so are confirmed first.

use std::fmt::Display;

use karakale_net::Control;
use karakale_save::Slot;
use karakale_ui::{Ago, Choice, Clock, MatchChoice, Question, ReplayChoice};

use crate::clock::since_1970;
use crate::{Mode, SaveManager};

/// What the player is asked before `choice` is carried out, if anything.
pub fn before(choice: Choice, mode: &Mode, saves: &SaveManager) -> Option<Question> {
    let link = mode.as_match().map(|in_match| &in_match.link);
    let is_hosting = link.is_some_and(|link| link.is_hosting());
    let before_leaving = || {
        let question = before(Choice::Match(MatchChoice::Leave), mode, saves)?;
        Some(question.leading_to(choice))
    };
    let ask = |title, consequence, verb| Some(Question::new(title, consequence, verb, choice));
    let is_playing = mode.run_to_save().is_some();
    match choice {
        Choice::Save(Slot::QUICK) => {
            // Within one game, replacing the last quick save is what the key is for.
            let (old, run) = (saves.index.get(Slot::QUICK)?, mode.run_to_save()?);
            let is_another_games = old.run.id != run.id;
            let whose = "It is from another game:";
            about_save(saves, "Replace the quick save?", whose, Slot::QUICK, "Replace", choice)
                .filter(|_| is_another_games)
        }
        Choice::Save(slot) => {
            about_save(saves, format_args!("Replace {slot}?"), "It holds", slot, "Replace", choice)
        }
        Choice::DeleteSave(slot) => {
            about_save(saves, "Delete this save?", "It holds", slot, "Delete", choice)
        }
        Choice::Load(_) if !is_playing || saves.is_saved_by_hand() => None,
        Choice::Load(slot) if saves.goes_back_to(slot, mode) => {
            ask("Load this save?", "Your play since that save will be lost.", "Load")
        }
        Choice::Load(_) => {
            ask("Load this save?", "You leave this game, which stays in its autosave.", "Load")
        }
        Choice::UseOpenedFile if link.is_some() => before_leaving(),
        Choice::Quit if is_hosting => before_leaving(),
        Choice::Retry if is_playing => {
            ask("Restart the level?", "Your progress in this level will be lost.", "Restart")
        }
        Choice::ResetSettings(_) => {
            ask("Reset this page?", "Its settings go back to their defaults.", "Reset")
        }
        Choice::ResetControls => {
            ask("Reset all controls?", "Every key and button goes back to its default.", "Reset")
        }
        Choice::Replay(ReplayChoice::Delete) => {
            ask("Delete this replay?", "It cannot be brought back.", "Delete")
        }
        Choice::Match(_) if !mode.has_begun() => None,
        Choice::Match(MatchChoice::Leave) if is_hosting => {
            ask("Stop the server?", "The match ends for everyone in it.", "Stop the server")
        }
        Choice::Match(MatchChoice::Leave) if !mode.is_on_server() => {
            ask("Leave the match?", "It ends here, and its scores are lost.", "Leave")
        }
        Choice::Match(MatchChoice::Leave) => {
            ask("Leave the match?", "You give up your place in it.", "Leave")
        }
        Choice::Match(MatchChoice::Control(Control::Restart { .. })) => {
            ask("Start a new match?", "This one ends, and its scores are lost.", "Start")
        }
        Choice::Match(MatchChoice::Control(Control::Kick(_))) => {
            ask("Kick this guest?", "They lose their place and their score.", "Kick")
        }
        _ => None,
    }
}

/// `None` if the slot is empty.
fn about_save(
    saves: &SaveManager,
    title: impl Display,
    lead_in: &str,
    slot: Slot,
    verb: &'static str,
    choice: Choice,
) -> Option<Question> {
    let save = saves.index.get(slot)?;
    let (level, time) = (save.level, Clock(save.seconds));
    let age = Ago(since_1970().as_secs().saturating_sub(save.saved_at));
    let loss = format_args!("{lead_in} {level} at {time}, saved {age}. That will be lost.");
    Some(Question::new(title, loss, verb, choice))
}
