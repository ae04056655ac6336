//! The menus of a match. Unless it is offline, it goes on behind them.

use karakale_net::{Control, Name, PeerId};
use karakale_rules::Skill;

use super::setup::{bots_and_skill, mode_and_level};
use super::{Choice, MatchChoice, Screen, Screens, back, buttons};
use crate::theme::{ASH, Capitals, EMBER, MOSS};
use crate::widgets::Ui;

fn order(control: Control) -> Choice {
    Choice::Match(MatchChoice::Control(control))
}

/// Whether the invitation names the computer that reads it, which for a friend is the wrong one.
fn is_loopback(invitation: &str) -> bool {
    ["//127.", "//[::1]", "//localhost:", "//localhost/"].iter().any(|it| invitation.contains(it))
}

impl Screens<'_> {
    pub(super) fn match_menu(&self, ui: &mut Ui) -> Option<Choice> {
        let (in_match, connection) = (self.in_match?, self.connection);
        let (room, note) = (in_match.room, ui.theme.plain(15.0).colored(ASH));
        ui.heading(Capitals(room.standings.mode.label()));
        if !connection.invitation.is_empty() {
            ui.line(ui.theme.caption(), "INVITATION");
            ui.line(ui.theme.plain(18.0), &connection.invitation);
            ui.gap(10.0);
        }
        let mut chosen = None;
        let mut offer = |ui: &mut Ui, label, choice| {
            chosen = buttons(ui, &[(label, choice)]).or(chosen);
        };
        offer(ui, if connection.offline { "Resume" } else { "Back to the match" }, Choice::Play);
        if !connection.invitation.is_empty() {
            offer(ui, "Copy the invitation", Choice::Match(MatchChoice::CopyInvitation));
        }
        if connection.offline {
            offer(ui, "Change the match", Choice::Open(Screen::HostControls));
        } else if in_match.is_host() {
            match room.paused {
                true => offer(ui, "Resume the match", order(Control::Resume)),
                false => offer(ui, "Pause the match", order(Control::Pause)),
            }
            offer(ui, "Host controls", Choice::Open(Screen::HostControls));
        }
        let spectate = in_match.me.is_some();
        let label = if spectate { "Leave your seat and watch" } else { "Take a seat" };
        offer(ui, label, Choice::Match(MatchChoice::ChangeSeat { spectate }));
        offer(ui, "Change your name", Choice::Open(Screen::Name));
        offer(ui, "Settings", Choice::Open(Screen::Settings));
        offer(ui, "Controls", Choice::Open(Screen::Controls));
        let leave = if connection.hosting { "Stop the server" } else { "Leave the match" };
        offer(ui, leave, Choice::Match(MatchChoice::Leave));
        ui.gap(6.0);
        match (connection.copied, room.paused || connection.offline) {
            (Some(true), _) if is_loopback(&connection.invitation) => {
                ui.line(note.colored(EMBER), "Copied, but it works only on this computer.")
            }
            (Some(true), _) => ui.line(
                note.colored(MOSS),
                "Copied. Friends open it, or paste it under Join a game.",
            ),
            (Some(false), _) => ui.line(note, "There is no clipboard here. Send the line above."),
            (None, true) => ui.line(note, "The match is paused."),
            (None, false) => ui.line(note, "The match goes on."),
        }
        chosen
    }

    pub(super) fn host_controls(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading(if self.connection.offline { "CHANGE THE MATCH" } else { "HOST CONTROLS" });
        let (in_match, setup) = (self.in_match?, &mut self.forms.setup);
        mode_and_level(ui, self.world.content(), setup);
        let restart = order(Control::Restart { mode: setup.mode, level: setup.level });
        let mut chosen = buttons(ui, &[("Start this match", restart)]);
        ui.hint("It ends the one that is being played.");
        ui.gap(10.0);
        if bots_and_skill(ui, setup) {
            let skill = Skill::ALL.iter().position(|skill| *skill == setup.skill).unwrap_or(0);
            chosen = Some(order(Control::Bots { count: setup.bots, skill: skill as u8 }));
        }
        let members = in_match.room.players.iter().chain(&in_match.room.spectators).flatten();
        let guests = members.filter_map(|member| Some((member.peer?, member.name)));
        let guests = guests.filter(|(peer, _)| Some(*peer) != in_match.peer).map(Some);
        if guests.clone().next().is_some() {
            let guest = &mut self.forms.guest;
            let name = |guest: Option<(PeerId, Name)>| {
                guest.map_or(Name::clean("Choose one"), |(_, name)| name)
            };
            ui.gap(10.0);
            // One who has left becomes nobody, so that a kick never lands on the next in the list.
            ui.choice("Guest", guest, [None].into_iter().chain(guests), name);
            let kicked = ui.button("Kick this guest");
            chosen =
                guest.filter(|_| kicked).map(|(peer, _)| order(Control::Kick(peer))).or(chosen);
        }
        let chosen = back(ui).or(chosen);
        ui.show_hint();
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_that_no_friend_can_use_is_known() {
        let verdict = |host| is_loopback(&format!("http://{host}/room/K7P2X"));
        assert!(["127.0.0.1:8080", "[::1]:8080", "localhost"].into_iter().all(verdict));
        assert!(!["192.0.2.127:8080", "localhost.example.org"].into_iter().any(verdict));
    }
}
