//! Lines about one player.

use zappy_protocol::cause::RitualFailure;
use zappy_protocol::{Deviation, Event, Facing, Heading, Id, Place, Resource, Stock};

use super::{Change, EffectKind, Game, MAX_PLAYERS, Outcome, Topic, push_bounded};
use crate::motion::{angle_of, way};
use crate::{Animation, LineNumber, MarkKind, Player, SECOND};

impl<T: PartialEq> Change<T> {
    /// Whether this was `of` gaining `gain` of `resource`, and nothing else, just before `line`.
    fn was(&self, of: T, now: Stock, resource: Resource, gain: i32, line: LineNumber) -> bool {
        let mut expected = self.before;
        expected[resource] = expected[resource].wrapping_add_signed(gain);
        self.of == of && line - self.line <= 2 && expected == now
    }
}

impl Game {
    pub(super) fn birth(
        &mut self,
        id: Id,
        place: Place,
        facing: Facing,
        level: u8,
        team: &str,
        outcome: &mut Outcome,
    ) {
        let Some(team) = self.find_or_add_team(team, outcome) else { return };
        outcome.deviations.add_if(self.remove_player(id).is_some(), Deviation::RepeatedPlayer);
        if self.players.len() == MAX_PLAYERS {
            return outcome.deviations.add(Deviation::OverLimit);
        }
        let place = self.bounds().offset(place, (0, 0));
        let mut player = Player::new(id, team, place, facing, self.units(self.time));
        (player.level, player.acted_at) = (level, self.time);
        // Those who are named on joining may have been born long before.
        player.is_food_known = self.time >= self.greeted_at + SECOND / 2;
        player.motion.angle = angle_of(self.heading(&player));
        player.begin(Animation::Spawn, self.time);
        player.remember(self.line);
        *self.head_count(team, level) += 1;
        self.players.insert(id, Box::new(player));
        self.last_birth = Some(self.line);
        self.show(EffectKind::Birth { team }, place);
        (outcome.topic, outcome.team) = (Topic::Life, Some(team));
    }

    pub(super) fn player_event(&mut self, id: Id, event: &Event, outcome: &mut Outcome) {
        let (time, line) = (self.time, self.line);
        let Some(player) = self.players.get_mut(&id) else {
            return outcome.deviations.add(Deviation::UnknownPlayer);
        };
        player.missing = false;
        let (team, here, facing) = (player.team, player.place, player.facing);
        outcome.team = Some(team);
        let mut act = |animation, topic| {
            player.begin(animation, time);
            player.remember(line);
            player.acted_at = time;
            outcome.topic = topic;
            self.habits.unplaced_actions = self.habits.unplaced_actions.saturating_add(1);
        };
        match *event {
            Event::Position { place, facing, .. } => {
                let habits = &mut self.habits;
                habits.announces_moves |= habits.positions_asked == 0;
                habits.positions_asked = habits.positions_asked.saturating_sub(1);
                habits.moves_silently |= place != here && !habits.announces_moves;
                habits.unplaced_actions = 0;
                self.walk(id, place, facing, outcome);
            }
            Event::Level { level, .. } => {
                let changed = self.set_level(id, level);
                outcome.topic = if changed { Topic::Ritual } else { Topic::Detail };
            }
            Event::Inventory { place, stock, .. } => {
                self.take_inventory(id, stock);
                self.habits.unplaced_actions = 0;
                if place != here && !self.habits.announces_moves {
                    self.habits.moves_silently = true;
                    self.walk(id, place, facing, outcome);
                }
            }
            Event::UnplacedInventory { stock, .. } => {
                self.take_inventory(id, stock);
                self.habits.omits_place_from_pin = true;
            }
            Event::Ejected { .. } => {
                act(Animation::Eject, Topic::Move);
                self.blame_push(id);
                self.show(EffectKind::Eject { heading: self.compass.heading(facing) }, here);
            }
            Event::Broadcast { .. } => {
                act(Animation::Broadcast, Topic::Broadcast);
                self.show(EffectKind::Broadcast { player: id, team }, here);
            }
            Event::Laying { .. } => act(Animation::Fork, Topic::Life),
            Event::Took { resource, .. } => {
                act(Animation::Eat, Topic::Item);
                self.transfer(id, resource, 1);
                self.lose_stone(here, RitualFailure::StoneTaken { stone: resource, by: id });
            }
            Event::Dropped { resource, .. } => {
                act(Animation::Drop, Topic::Item);
                self.transfer(id, resource, -1);
            }
            Event::Died { .. } => {
                act(Animation::Death, Topic::Life);
                outcome.mark = Some(MarkKind::Death);
                let deaths = &mut self.teams[usize::from(team)].deaths;
                *deaths = deaths.saturating_add(1);
                self.lose_participant(id, RitualFailure::PlayerDied { player: id });
                if let Some(mut body) = self.remove_player(id) {
                    outcome.cause = self.take_stated_cause().or_else(|| self.explain_death(&body));
                    body.cause_of_death = outcome.cause.clone();
                    push_bounded(&mut self.bodies, body);
                }
                self.show(EffectKind::Death { team }, here);
            }
            _ => {}
        }
    }

    fn take_inventory(&mut self, id: Id, stock: Stock) {
        let units = self.units(self.time);
        let Some(player) = self.players.get_mut(&id) else { return };
        if player.inventory != stock {
            self.inventory_change =
                Some(Change { of: id, before: player.inventory, line: self.line });
        }
        player.set_inventory(stock, units);
        player.is_food_known = true;
        self.habits.inventories_asked = self.habits.inventories_asked.saturating_sub(1);
        self.asked_about.take_if(|asked| *asked == id);
    }

    pub(super) fn walk(&mut self, id: Id, place: Place, facing: Facing, outcome: &mut Outcome) {
        let player = &self.players[&id];
        let (moved, turned) = (player.place != place, player.facing != facing);
        if !moved && !turned {
            return;
        }
        let way = way(self.size, player.place, place);
        let motion = self.retarget(player, way);
        if moved && player.ritual_place.is_some() {
            self.lose_participant(id, RitualFailure::PlayerLeft { player: id });
        }
        // With no size yet, or two tiles across, a step's direction cannot be told. Nor can it from
        // answers, between which a player may have taken any number of steps.
        let is_step = moved && self.habits.announces_moves;
        if is_step && self.size.is_some_and(|size| size.width > 2 && size.height > 2) {
            let offset = (way.x as i32, way.y as i32);
            match Heading::ALL.into_iter().find(|heading| heading.step() == offset) {
                Some(step) if !turned => {
                    let irregular = self.compass.is_irregular(facing, step);
                    outcome.deviations.add_if(irregular, Deviation::WrongAxes);
                    outcome.accepted.add_if(self.compass.only_swaps_north(), Deviation::WrongAxes);
                    self.compass.saw_step(facing, step);
                }
                Some(_) => {}
                None => outcome.deviations.add(Deviation::Jump),
            }
        }
        let player = self.players.get_mut(&id).expect("it was there a moment ago");
        (player.place, player.facing, player.motion) = (place, facing, motion);
        player.acted_at = self.time;
        player.remember(self.line);
        player.chants_until.take_if(|_| moved);
        outcome.topic = Topic::Move;
    }

    /// Moves one unit between a player and its tile, for servers that send no `bct` or `pin`.
    fn transfer(&mut self, id: Id, resource: Resource, gain: i32) {
        let Some(player) = self.players.get_mut(&id) else { return };
        let (place, line) = (player.place, self.line);
        let counted = self.inventory_change.take();
        if !counted.is_some_and(|change| change.was(id, player.inventory, resource, gain, line)) {
            player.carry(resource, gain);
        }
        let (mut stock, counted) = (self.tiles.get(place), self.tile_change.take());
        if !counted.is_some_and(|change| change.was(place, stock, resource, -gain, line))
            && self.bounds().contains(place)
        {
            stock[resource] = stock[resource].saturating_add_signed(-gain);
            self.tiles.set(place, stock);
        }
    }

    /// Returns whether it changed.
    pub(super) fn set_level(&mut self, id: Id, level: u8) -> bool {
        let Some(player) = self.players.get_mut(&id).filter(|player| player.level != level) else {
            return false;
        };
        let (team, old) = (player.team, std::mem::replace(&mut player.level, level));
        *self.head_count(team, old) -= 1;
        *self.head_count(team, level) += 1;
        true
    }

    fn remove_player(&mut self, id: Id) -> Option<Player> {
        let player = self.players.remove(&id)?;
        *self.head_count(player.team, player.level) -= 1;
        Some(*player)
    }

    fn head_count(&mut self, team: u8, level: u8) -> &mut u32 {
        &mut self.teams[usize::from(team)].levels[usize::from(level) - 1]
    }
}
