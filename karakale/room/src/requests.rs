//! What guests ask for: chat, another seat or name, and the host's controls.

use std::time::Duration;

use karakale_content::{Id, Level};
use karakale_net::{Control, Line, Name, News, Notice, PeerId, Reason, Request, SKILLS};
use karakale_rules::{MatchSettings, Mode, SettingsError};
use karakale_sim::MAX_PLAYERS;

use crate::{GameServer, Report, Skill};

const _: () = assert!(Skill::ALL.len() == SKILLS as usize);

impl GameServer {
    pub(crate) fn answer(&mut self, peer: PeerId, request: Request, now: Duration) {
        match request {
            Request::Say(text) => self.chat(peer, text, now),
            Request::ChangeSeat { spectate } => self.change_seat(peer, spectate, now),
            Request::Rename(wish) => self.rename(peer, wish, now),
            Request::Control(control) if self.room.host == Some(peer) => {
                self.obey(peer, control, now)
            }
            // Perhaps from one who was the host when they sent it.
            Request::Control(_) => {}
        }
    }

    fn chat(&mut self, peer: PeerId, text: Line, now: Duration) {
        let guest = self.guest_mut(peer);
        let Some(guest) = guest.filter(|_| !text.is_empty()) else { return };
        if !guest.chat.take(now) {
            return guest.tell(Notice::News(News::Muted));
        }
        let (name, seat) = (guest.name, guest.seat);
        self.tell_all(News::Chat { from: name, seat, text });
        self.report(Report::Chat { name, text });
    }

    /// A player who sits down again goes on as if they had dropped and come back.
    fn change_seat(&mut self, peer: PeerId, spectates: bool, now: Duration) {
        if self.guest(peer).is_none_or(|guest| guest.seat.is_none() == spectates) {
            return;
        }
        if !self.has_room(spectates, None, now) {
            let refusal = match spectates {
                true => "There is no room for another spectator.",
                false => "Every seat is taken, or kept for a player who may come back.",
            };
            return self.reply(peer, refusal);
        }
        if !self.may_change(peer, now) {
            return;
        }
        let Some(member) = self.vacate_place(peer) else { return };
        let absence = self.guest(peer).and_then(|guest| guest.absence);
        let seat = self.take_place(member, spectates, absence);
        let first_baseline = self.snapshot_number() + 1;
        if let Some(guest) = self.guest_mut(peer) {
            guest.seat = seat;
            guest.first_baseline = first_baseline;
            guest.inbox.restart();
        }
        self.fit_bots();
        self.tell_all(News::ChangedSeat { name: member.name, spectates });
        self.report(Report::ChangedSeat { name: member.name, spectator: spectates });
    }

    fn rename(&mut self, peer: PeerId, wish: Name, now: Duration) {
        let Some(from) = self.name(peer).filter(|name| *name != wish) else { return };
        if !self.may_change(peer, now) {
            return;
        }
        // So that their old name does not stand in the way of the new.
        self.set_name(peer, Name::default());
        let to = self.unique(wish);
        self.set_name(peer, to);
        if to == from {
            return self.reply(peer, "That name is taken.");
        }
        self.tell_all(News::Renamed { from, to });
        self.report(Report::Renamed { from, to });
    }

    fn set_name(&mut self, peer: PeerId, name: Name) {
        let members = self.room.players.iter_mut().chain(&mut self.room.spectators).flatten();
        members.filter(|member| member.peer == Some(peer)).for_each(|member| member.name = name);
        if let Some(guest) = self.guest_mut(peer) {
            guest.name = name;
        }
    }

    /// If not, they are told so.
    fn may_change(&mut self, peer: PeerId, now: Duration) -> bool {
        let is_allowed = self.guest_mut(peer).is_some_and(|guest| guest.changes.take(now));
        if !is_allowed {
            self.reply(peer, "That is too many changes at once. Try again in a few seconds.");
        }
        is_allowed
    }

    fn obey(&mut self, host: PeerId, control: Control, now: Duration) {
        let is_costly = matches!(control, Control::Restart { .. } | Control::Bots { .. });
        if is_costly && !self.guest_mut(host).is_some_and(|guest| guest.controls.take(now)) {
            return self.reply(host, "You are giving orders too fast. That one was ignored.");
        }
        match control {
            Control::Pause => self.room.paused = true,
            Control::Resume => self.room.paused = false,
            Control::Restart { mode, level } => {
                if let Err(error) = self.restart(mode, level) {
                    self.reply(host, &format!("The match cannot start: {error}."));
                }
            }
            Control::Kick(peer) => {
                if let (Some(name), Some(by)) = (self.name(peer), self.name(host))
                    && peer != host
                {
                    self.report(Report::Kicked { name, by });
                    self.refuse(peer, Reason::Kicked, now);
                }
            }
            Control::Bots { count, skill } => {
                let skill = skill.min(SKILLS - 1);
                if skill != self.room.skill {
                    self.keep_bots(0, None);
                }
                (self.room.bots, self.room.skill) = (count.min(MAX_PLAYERS as u8), skill);
                self.fit_bots();
            }
        }
    }

    fn reply(&mut self, peer: PeerId, text: &str) {
        if let Some(guest) = self.guest_mut(peer) {
            guest.tell(Notice::News(News::Server(Line::clean(text))));
        }
    }

    fn restart(&mut self, mode: Mode, level: Option<Id<Level>>) -> Result<(), SettingsError> {
        let first = &self.config.settings;
        // Arenas are no campaign, and a campaign's levels are no arenas.
        let keeps_levels = (mode == Mode::Coop) == (first.mode == Mode::Coop);
        let settings = MatchSettings {
            mode,
            levels: if keeps_levels { first.levels.clone() } else { Vec::new() },
            first_level: level,
            seed: first.seed.wrapping_add(self.ticks),
            ..*first
        };
        self.rules.restart(settings, &mut self.world)?;
        self.room.paused = false;
        Ok(())
    }
}
