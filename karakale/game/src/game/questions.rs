//! Which choices discard something, and so are confirmed first.

use karakale_net::Control;
use karakale_sim::Outcome;
use karakale_ui::{Answer, Choice, Clock, MatchChoice, Question, ReplayChoice};

use super::Game;

impl Game {
    /// Does what the player chose, or first asks whether they mean it.
    pub fn request(&mut self, choice: Choice) {
        match self.question_before(choice) {
            Some(question) => self.ask(question),
            None => self.choose(choice),
        }
    }

    /// The question covers the menu that is open, until it is answered or the screen changes.
    pub(super) fn ask(&mut self, question: Question) {
        self.pause();
        self.question = Some(question);
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        if let Some(question) = self.question.take().filter(|_| answer == Answer::Agree) {
            self.choose(question.choice);
        }
    }

    fn question_before(&self, choice: Choice) -> Option<Question> {
        let ask = |title, consequence, verb| Some(Question::new(title, consequence, verb, choice));
        match choice {
            Choice::Save(slot) => {
                let old = self.journal.shelf.get(slot)?;
                let (level, time) = (old.level, Clock(old.seconds));
                let loss = format_args!("It holds {level} at {time}, which will be lost.");
                Some(Question::new(format_args!("Replace {slot}?"), loss, "Replace", choice))
            }
            Choice::Load(_) if self.is_playing_alone() => {
                ask("Load this save?", "Your play since you last saved will be lost.", "Load")
            }
            Choice::Retry if self.is_playing_alone() => {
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

    /// Whether a single-player game is under way, and its player lives.
    fn is_playing_alone(&self) -> bool {
        self.journal.run.is_some() && self.session.world.outcome() != Outcome::Defeat
    }
}
