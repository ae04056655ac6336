//! Which choices discard something, and so are confirmed first.

use std::fmt::Display;

use karakale_net::Control;
use karakale_save::Slot;
use karakale_ui::{Ago, Answer, Choice, Clock, MatchChoice, Question, ReplayChoice};

use super::Game;
use super::saving::seconds_since_1970;

impl Game {
    /// Does what the player chose, or first asks whether they mean it.
    pub fn request(&mut self, choice: Choice) {
        match self.question_before(choice) {
            Some(question) => self.ask(question),
            None => self.choose(choice),
        }
    }

    /// For a window's close button. Returns whether the program may end now. If it had to ask,
    /// pressing the button again agrees, as a click on the question would.
    pub fn request_quit(&mut self) -> bool {
        if let Some(question) = self.question.as_mut().filter(|it| it.choice == Choice::Quit) {
            return question.take_click();
        }
        self.request(Choice::Quit);
        self.has_quit()
    }

    /// The question covers the menu that is open, until it is answered or the screen changes.
    pub(super) fn ask(&mut self, question: Question) {
        self.pause();
        self.question = Some(question);
        self.gives_up_game = false;
    }

    /// For a choice that leaves a game which could not be saved.
    pub(super) fn ask_to_give_up(&mut self, question: Question) {
        self.ask(question);
        self.gives_up_game = true;
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        if let Some(question) = self.question.take().filter(|_| answer == Answer::Agree) {
            self.saving.is_kept |= self.gives_up_game;
            self.choose(question.choice);
        }
    }

    fn question_before(&self, choice: Choice) -> Option<Question> {
        let ask = |title, consequence, verb| Some(Question::new(title, consequence, verb, choice));
        let is_playing = self.run_to_save().is_some();
        match choice {
            Choice::Save(Slot::QUICK) => {
                // Within one game, replacing the last quick save is what the key is for.
                let (old, run) = (self.journal.shelf.get(Slot::QUICK)?, self.run_to_save()?);
                let is_another_games = old.run.id != run.id;
                let whose = "It is from another game:";
                self.about_save("Replace the quick save?", whose, Slot::QUICK, "Replace", choice)
                    .filter(|_| is_another_games)
            }
            Choice::Save(slot) => self.about_save(
                format_args!("Replace {slot}?"),
                "It holds",
                slot,
                "Replace",
                choice,
            ),
            Choice::DeleteSave(slot) => {
                self.about_save("Delete this save?", "It holds", slot, "Delete", choice)
            }
            Choice::Load(_) if !is_playing || self.saving.is_saved_by_hand => None,
            Choice::Load(slot) if self.goes_back_to(slot) => {
                ask("Load this save?", "Your play since that save will be lost.", "Load")
            }
            Choice::Load(_) => {
                ask("Load this save?", "You leave this game, which stays in its autosave.", "Load")
            }
            Choice::UseOpenedFile if self.contest.is_some() => {
                let leaving = self.question_before(Choice::Match(MatchChoice::Leave));
                leaving.map(|question| question.leading_to(choice))
            }
            Choice::Quit if self.contest.is_some() && self.lobby.hosting => {
                let stopping = self.question_before(Choice::Match(MatchChoice::Leave));
                stopping.map(|question| question.leading_to(choice))
            }
            Choice::Retry if is_playing => {
                ask("Restart the level?", "Your progress in this level will be lost.", "Restart")
            }
            Choice::ResetSettings(_) => {
                ask("Reset this page?", "Its settings go back to their defaults.", "Reset")
            }
            Choice::ResetControls => ask(
                "Reset all controls?",
                "Every key and button goes back to its default.",
                "Reset",
            ),
            Choice::Replay(ReplayChoice::Delete) => {
                ask("Delete this replay?", "It cannot be brought back.", "Delete")
            }
            Choice::Match(_) if !self.has_begun() => None,
            Choice::Match(MatchChoice::Leave) if self.lobby.hosting => {
                ask("Stop the server?", "The match ends for everyone in it.", "Stop the server")
            }
            Choice::Match(MatchChoice::Leave) if self.lobby.offline => {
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
        &self,
        title: impl Display,
        lead_in: &str,
        slot: Slot,
        verb: &'static str,
        choice: Choice,
    ) -> Option<Question> {
        let save = self.journal.shelf.get(slot)?;
        let (level, time) = (save.level, Clock(save.seconds));
        let age = Ago(seconds_since_1970().saturating_sub(save.saved_at));
        let loss = format_args!("{lead_in} {level} at {time}, saved {age}. That will be lost.");
        Some(Question::new(title, loss, verb, choice))
    }
}
