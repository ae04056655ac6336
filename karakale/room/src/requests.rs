//! Chat, and the host's controls.

use std::time::Duration;

use karakale_content::{Id, Level};
use karakale_net::{Control, Line, News, Notice, PeerId, Reason, Request, SKILLS};
use karakale_rules::{MatchSettings, Mode, SettingsError};
use karakale_sim::MAX_PLAYERS;

use crate::{GameServer, Report, Skill};

const _: () = assert!(Skill::ALL.len() == SKILLS as usize);

impl GameServer {
    pub(crate) fn answer(&mut self, peer: PeerId, request: Request, now: Duration) {
        match request {
            Request::Say(text) => self.chat(peer, text, now),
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
        if !guest.chat.spend(now) {
            return guest.tell(Notice::News(News::Muted));
        }
        let (name, seat) = (guest.name, guest.seat);
        self.tell_all(News::Chat { from: name, seat, text });
        self.report(Report::Chat { name, text });
    }

    fn obey(&mut self, host: PeerId, control: Control, now: Duration) {
        let is_costly = matches!(control, Control::Restart { .. } | Control::Bots { .. });
        if is_costly && !self.guest_mut(host).is_some_and(|guest| guest.controls.spend(now)) {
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
