//! What each command does when its time has run out.

use zappy_protocol::cause::{Refusal, RitualFailure};
use zappy_protocol::drone::{Command, Reply, Seen, Text};
use zappy_protocol::trace::{Listener, Trace};
use zappy_protocol::{Event, Heading, Id, Place, Resource};

use super::board::Occupant;
use super::{Egg, Game, Player};
use crate::{MAX_EGGS, Output, Rules};

impl Game {
    pub(super) fn perform(
        &mut self,
        id: Id,
        command: &Command,
        out: &mut impl Output,
    ) -> Result<Reply, Refusal> {
        let player = &self.players[&id];
        let (place, heading) = (player.place, player.heading);
        match command {
            Command::Look => return Ok(Reply::Look(self.look(player))),
            Command::Inventory => return Ok(Reply::Inventory(player.inventory)),
            Command::ConnectNbr => return Ok(Reply::Number(self.free_slots(player.team))),
            Command::Forward => {
                self.put_player(id, self.config.size.offset(place, heading.step()), heading, out);
            }
            Command::Right => self.put_player(id, place, heading.right(), out),
            Command::Left => self.put_player(id, place, heading.left(), out),
            Command::Broadcast(text) => self.broadcast(player, text, out),
            Command::Fork => self.fork(Egg { team: player.team, parent: Some(id), place }, out)?,
            Command::Eject => self.eject(id, place, heading, out),
            Command::Take(resource) => self.take(id, place, *resource, out)?,
            Command::Set(resource) => self.set(id, place, *resource, out)?,
            Command::Incantation => unreachable!("a ritual has an end of its own"),
        }
        Ok(Reply::Ok)
    }

    pub(super) fn put_player(
        &mut self,
        id: Id,
        place: Place,
        heading: Heading,
        out: &mut impl Output,
    ) {
        let player = self.living(id);
        let from = std::mem::replace(&mut player.place, place);
        player.heading = heading;
        if from != place {
            self.board.remove(from, Occupant::Player, id);
            self.board.add(place, Occupant::Player, id);
        }
        self.tell(out, || self.players[&id].position_event());
    }

    fn look(&self, player: &Player) -> Vec<Seen> {
        let mut tiles = Vec::with_capacity(usize::from(player.level + 1).pow(2));
        for offset in player.heading.field_of_vision(player.level) {
            let seen = self.board.seen(self.config.size.offset(player.place, offset));
            tiles.push(if self.config.visible_eggs { seen } else { Seen { eggs: 0, ..seen } });
        }
        tiles
    }

    fn broadcast(&self, sender: &Player, text: &Text, out: &mut impl Output) {
        let others = self.players().filter(|other| other.id != sender.id);
        let mut listeners = Vec::with_capacity(self.players.len());
        listeners.extend(others.map(|other| {
            let way = self.config.size.way(other.place, sender.place);
            Listener { player: other.id, direction: other.heading.direction_of(way) }
        }));
        out.broadcast(text, &listeners);
        // Drones get the very bytes. Viewers get text, which is what they expect to draw.
        self.tell(out, || {
            let text = String::from_utf8_lossy(text.as_bytes());
            let text = text.replace(char::is_control, "\u{fffd}").into();
            Event::Broadcast { player: sender.id, text }
        });
        out.trace(self.now, sender.id, Trace::HeardBy { text, listeners: &listeners });
    }

    fn fork(&mut self, egg: Egg, out: &mut impl Output) -> Result<(), Refusal> {
        if self.eggs.len() == MAX_EGGS {
            return Err(Refusal::TooManyEggs { limit: MAX_EGGS });
        }
        let id = self.lay(egg);
        self.tell(out, || egg.event(id));
        Ok(())
    }

    fn eject(&mut self, pusher: Id, place: Place, push: Heading, out: &mut impl Output) {
        let (dx, dy) = push.step();
        let landing = self.config.size.offset(place, (dx, dy));
        let others = self.board.ids_at(place, Occupant::Player).filter(|id| *id != pusher);
        for victim in others.collect::<Vec<_>>() {
            let heading = self.players[&victim].heading;
            self.lose_participant(RitualFailure::Pushed { player: victim, by: pusher });
            self.put_player(victim, landing, heading, out);
            let direction = heading.direction_of((-dx, -dy));
            self.answer(victim, None, Ok(Reply::Ejected { direction }), out);
        }
        if self.config.rules == Rules::Subject || self.config.visible_eggs {
            self.break_eggs(place, out);
        }
        self.tell(out, || Event::Ejected { player: pusher });
    }

    fn take(
        &mut self,
        id: Id,
        place: Place,
        resource: Resource,
        out: &mut impl Output,
    ) -> Result<(), Refusal> {
        let mut ground = self.tile(place);
        ground[resource] = ground[resource].checked_sub(1).ok_or(Refusal::NotOnTile(resource))?;
        self.living(id).inventory[resource] += 1;
        self.put_on_tile(place, ground);
        self.lose_stone(place, RitualFailure::StoneTaken { stone: resource, by: id });
        self.tell_transfer(id, Event::Took { player: id, resource }, out);
        Ok(())
    }

    fn set(
        &mut self,
        id: Id,
        place: Place,
        resource: Resource,
        out: &mut impl Output,
    ) -> Result<(), Refusal> {
        let carried = &mut self.living(id).inventory[resource];
        *carried = carried.checked_sub(1).ok_or(Refusal::NotCarried(resource))?;
        let mut ground = self.tile(place);
        ground[resource] += 1;
        self.put_on_tile(place, ground);
        self.tell_transfer(id, Event::Dropped { player: id, resource }, out);
        Ok(())
    }

    fn tell_transfer(&self, id: Id, transfer: Event<'static>, out: &mut impl Output) {
        self.tell(out, || transfer);
        self.tell(out, || self.players[&id].inventory_event());
        self.tell(out, || self.tile_event(self.players[&id].place));
    }
}
