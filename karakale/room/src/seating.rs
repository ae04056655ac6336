//! Coming and going: seats, names, the host, and the bots who keep seats warm.

use std::time::Duration;

use karakale_bot::Skill;
use karakale_net::{Hello, MAX_SPECTATORS, Member, Name, News, PeerId, Reason, Token};
use karakale_rules::Absence;
use karakale_sim::{MAX_PLAYERS, PlayerId, Team};

use crate::absentee::Absentee;
use crate::peer::{Guest, Stage};
use crate::transfer::Transfer;
use crate::{GameServer, Parting, Report};

const NAMELESS: &str = "Player";

impl GameServer {
    pub(crate) fn greet(&mut self, id: PeerId, hello: &Hello, now: Duration) {
        let Some(peer) = &mut self.peers[id.index()] else { return };
        peer.awaits_answer = true;
        let has_content = hello.content == self.served.pack.hash();
        match peer.stage {
            Stage::Silent | Stage::Fetching(_) if has_content => self.admit(id, hello, now),
            Stage::Silent => {
                peer.stage = Stage::Fetching(Transfer::new(self.served.pack.bytes().len()));
                // Nobody should wait for a download only to be turned away.
                if hello.token.is_none() && !self.has_room(hello.spectate, None, now) {
                    self.refuse(id, Reason::Full, now);
                }
            }
            _ => {}
        }
    }

    /// Whether there is a seat, or a spectator's place, that is neither taken nor kept for somebody
    /// other than the holder of `token`. It first forgets those who have been away too long.
    pub(crate) fn has_room(
        &mut self,
        spectates: bool,
        token: Option<Token>,
        now: Duration,
    ) -> bool {
        self.absentees.retain(|absentee| absentee.is_awaited(now));
        let taken = self.guests().filter(|(_, guest)| guest.seat.is_none() == spectates);
        let others = self.absentees.iter().filter(|absentee| Some(absentee.token) != token);
        let kept = others.filter(|absentee| absentee.is_spectator == spectates);
        taken.count() + kept.count() < if spectates { MAX_SPECTATORS } else { MAX_PLAYERS }
    }

    fn admit(&mut self, id: PeerId, hello: &Hello, now: Duration) {
        // A client may know that its connection is dead before the server does.
        let holds_token = |other: &PeerId| {
            let peer = self.peers[other.index()].as_ref();
            peer.is_some_and(|peer| peer.guest().is_some() && Some(peer.token) == hello.token)
        };
        if let Some(stale) = PeerId::all().find(holds_token) {
            self.refuse(stale, Reason::Replaced, now);
        }
        if !self.has_room(hello.spectate, hello.token, now) {
            return self.refuse(id, Reason::Full, now);
        }
        if self.guests().next().is_none() && self.absentees.is_empty() && self.arrivals > 0 {
            self.start_afresh();
        }

        self.arrivals += 1;
        let place = self.absentees.iter().position(|absentee| Some(absentee.token) == hello.token);
        let returner = place.map(|place| self.absentees.remove(place));
        let (name, seniority, absence) = match &returner {
            Some(returner) => (returner.name, returner.seniority, returner.absence),
            None => (self.unique(hello.name), self.arrivals, None),
        };
        let seat =
            self.take_place(Member { name, peer: Some(id), ping: 0 }, hello.spectate, absence);
        self.tell_all(News::Joined(name));
        let rejoined = returner.is_some();
        self.report(Report::Joined { peer: id, name, spectator: seat.is_none(), rejoined });
        if let Some(peer) = &mut self.peers[id.index()] {
            peer.token = returner.map_or(peer.token, |returner| returner.token);
            peer.stage = Stage::Present(Box::new(Guest::new(name, seat, seniority, absence)));
        }
        self.choose_host();
    }

    /// Puts a member among the spectators, or in a seat with what they had in their last one.
    pub(crate) fn take_place(
        &mut self,
        member: Member,
        spectates: bool,
        absence: Option<Absence>,
    ) -> Option<PlayerId> {
        if spectates {
            let free = self.room.spectators.iter_mut().find(|place| place.is_none());
            free.into_iter().for_each(|place| *place = Some(member));
            return None;
        }
        self.keep_bots(self.bots_wanted().saturating_sub(1), absence.and_then(Absence::team));
        let seat = match absence {
            Some(absence) => self.rules.rejoin(&mut self.world, absence),
            None => self.rules.join(&mut self.world),
        }?;
        self.room.players[seat.index()] = Some(member);
        Some(seat)
    }

    /// Takes a guest out of their seat or from among the spectators, and gives their entry.
    pub(crate) fn vacate_place(&mut self, id: PeerId) -> Option<Member> {
        let guest = self.peers[id.index()].as_mut()?.guest_mut()?;
        if let Some(seat) = guest.seat.take() {
            guest.absence = self.rules.leave(&mut self.world, seat);
        }
        let mut places = self.room.players.iter_mut().chain(&mut self.room.spectators);
        places.find_map(|place| place.take_if(|member| member.peer == Some(id)))
    }

    /// The first to come to a deserted room should not find a match that bots have half won.
    fn start_afresh(&mut self) {
        self.room.paused = false;
        if !self.config.hosted {
            let restarted = self.rules.restart(self.config.settings.clone(), &mut self.world);
            restarted.expect("the room was made with these settings");
        }
    }

    /// Like no name in the room, nor one that is kept for somebody who dropped.
    pub(crate) fn unique(&self, wish: Name) -> Name {
        let wish = if wish.is_empty() { Name::clean(NAMELESS) } else { wish };
        let is_free = |name: &Name| {
            let present = self.room.members().map(|member| &member.name);
            let mut taken = present.chain(self.absentees.iter().map(|absentee| &absentee.name));
            !taken.any(|other| other.reads_like(name))
        };
        let numbered = (2..=u8::MAX).map(|number| wish.numbered(number));
        [wish].into_iter().chain(numbered).find(is_free).expect("there are more numbers than names")
    }

    /// Ends a connection from this side.
    pub(crate) fn refuse(&mut self, id: PeerId, reason: Reason, now: Duration) {
        match reason {
            Reason::Kicked => self.see_out(id, Parting::Left, News::Kicked, now),
            Reason::TooSlow | Reason::Replaced => {
                self.see_out(id, Parting::Dropped, News::Left, now)
            }
            _ => self.see_out(id, Parting::Left, News::Left, now),
        }
        self.report(Report::Refused { reason });
        if let Some(peer) = &mut self.peers[id.index()] {
            peer.stage = Stage::Leaving(reason);
        }
    }

    /// Takes a peer out of the room, if they are in it.
    pub(crate) fn see_out(
        &mut self,
        id: PeerId,
        how: Parting,
        news: fn(Name) -> News,
        now: Duration,
    ) {
        let is_spectator = self.guest(id).is_some_and(|guest| guest.seat.is_none());
        self.vacate_place(id);
        let Some(peer) = &mut self.peers[id.index()] else { return };
        let Stage::Present(guest) = std::mem::replace(&mut peer.stage, Stage::Silent) else {
            return;
        };
        let Guest { name, seniority, absence, .. } = *guest;
        if how == Parting::Dropped {
            let token = peer.token;
            self.absentees.push(Absentee {
                token,
                name,
                seniority,
                is_spectator,
                absence,
                since: now,
            });
        }
        self.tell_all(news(name));
        self.report(Report::Left { name, how });
        self.fit_bots();
        self.choose_host();
    }

    /// Seniority outlasts a drop, so a host who comes back is the host again.
    fn choose_host(&mut self) {
        let eldest = self.guests().min_by_key(|(_, guest)| guest.seniority);
        let host = eldest.filter(|_| self.config.hosted).map(|(id, guest)| (id, guest.name));
        let before = std::mem::replace(&mut self.room.host, host.map(|(id, _)| id));
        if let Some((id, name)) = host
            && before.is_some_and(|before| before != id)
        {
            self.tell_all(News::Host(name));
        }
    }

    pub(crate) fn people(&self) -> usize {
        self.guests().filter(|(_, guest)| guest.seat.is_some()).count()
    }

    pub(crate) fn bot_seats(&self) -> impl Iterator<Item = PlayerId> {
        PlayerId::all().filter(|seat| self.bots.name(*seat).is_some())
    }

    fn bots_wanted(&self) -> usize {
        usize::from(self.room.bots).saturating_sub(self.people())
    }

    /// Adds or removes bots.
    pub(crate) fn fit_bots(&mut self) {
        let wanted = self.bots_wanted();
        self.keep_bots(wanted, None);
        while self.bot_seats().count() < wanted
            && let Some(seat) = self.rules.join(&mut self.world)
        {
            let name = Name::clean(self.bots.seat(seat, Skill::ALL[usize::from(self.room.skill)]));
            let member = Member { name: self.unique(name), peer: None, ping: 0 };
            self.room.players[seat.index()] = Some(member);
        }
    }

    /// Removes all but the best `count`, and first those of a team that must make room.
    pub(crate) fn keep_bots(&mut self, count: usize, makes_room: Option<Team>) {
        let mut bots = self.standings().ranking();
        bots.retain(|(seat, _)| self.bots.name(*seat).is_some());
        bots.sort_by_key(|(_, score)| score.team == makes_room);
        for (seat, _) in bots.into_iter().skip(count) {
            self.rules.leave(&mut self.world, seat);
            self.bots.unseat(seat);
            self.room.players[seat.index()] = None;
        }
    }
}
