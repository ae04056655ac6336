//! A seeded stream of plausible lines, for benchmarks and tests. It follows the protocol but not
//! the rules: nobody starves, and rituals need no stones.

use std::io::Write;

use tilecast_core::Random;
use zappy_protocol::rules::{ACTION_UNITS, MAX_LEVEL, NEWBORN_FOOD, RITUAL_UNITS};
use zappy_protocol::{Event, Heading, Id, Place, Resource, Size, Stock};

use crate::{Micros, SECOND};

const TEAMS: [&str; 4] = ["ants", "bees", "moths", "wasps"];
const FREQUENCY: u32 = 28;

struct Drone {
    id: Id,
    place: Place,
    heading: Heading,
    level: u8,
    inventory: Stock,
    /// Turns until its ritual ends.
    chanting: u32,
}

pub struct SyntheticServer {
    size: Size,
    tiles: Vec<Stock>,
    drones: Vec<Drone>,
    next_drone: usize,
    turns: u64,
    random: Random,
    output: Vec<u8>,
}

fn send(output: &mut Vec<u8>, event: Event) {
    writeln!(output, "{event}").expect("memory takes any write");
}

impl SyntheticServer {
    /// Starts with the greeting, the map and the players waiting in the output.
    pub fn new(size: Size, players: u32, seed: u64) -> Self {
        let (mut random, mut output) = (Random::new(seed), Vec::new());
        for event in [Event::Welcome, Event::MapSize(size), Event::Frequency(FREQUENCY)] {
            send(&mut output, event);
        }
        let mut tiles = Vec::new();
        for place in size.places() {
            let draw = |kind: Resource| u32::from(random.below(100) < kind.per_hundred_tiles());
            let stock = Stock(Resource::ALL.map(draw));
            send(&mut output, Event::Tile { place, stock });
            tiles.push(stock);
        }
        TEAMS.into_iter().for_each(|team| send(&mut output, Event::Team(team.into())));
        let mut drones = Vec::new();
        for id in 0..Id::from(players) {
            let place = Place { x: random.below(size.width), y: random.below(size.height) };
            let (heading, level) =
                (Heading::ALL[random.below(4) as usize], random.below(4) as u8 + 1);
            let (facing, team) = (heading.into(), TEAMS[id as usize % TEAMS.len()].into());
            send(&mut output, Event::Born { player: id, place, facing, level, team });
            let inventory = Stock([NEWBORN_FOOD, 0, 0, 0, 0, 0, 0]);
            drones.push(Drone { id, place, heading, level, inventory, chanting: 0 });
        }
        Self { size, tiles, drones, next_drone: 0, turns: 0, random, output }
    }

    /// The time of the next turn. Each player has one every seven time units.
    pub fn time(&self) -> Micros {
        let round = Micros::from(ACTION_UNITS) * SECOND / Micros::from(FREQUENCY);
        self.turns * round / self.drones.len().max(1) as u64
    }

    /// The lines written since the last call.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// The next player acts.
    pub fn turn(&mut self) {
        self.turns += 1;
        self.next_drone = (self.next_drone + 1) % self.drones.len().max(1);
        let Some(drone) = self.drones.get_mut(self.next_drone) else { return };
        let (player, place, output) = (drone.id, drone.place, &mut self.output);
        if drone.chanting > 0 {
            drone.chanting -= 1;
            if drone.chanting == 0 {
                drone.level += 1;
                send(output, Event::Level { player, level: drone.level });
                send(output, Event::RitualEnded { place, success: true });
            }
            return;
        }
        let tile = &mut self.tiles[(place.x * self.size.height + place.y) as usize];
        match self.random.below(1000) {
            0..2 if drone.level < MAX_LEVEL - 1 => {
                drone.chanting = RITUAL_UNITS.div_ceil(ACTION_UNITS);
                send(
                    output,
                    Event::RitualBegan { place, level: drone.level, players: vec![player] },
                );
            }
            2..10 => send(output, Event::Broadcast { player, text: "gather here".into() }),
            roll @ 10..200 => {
                let taking = roll % 2 == 0;
                let (from, to) = if taking {
                    (&mut *tile, &mut drone.inventory)
                } else {
                    (&mut drone.inventory, &mut *tile)
                };
                let Some((resource, _)) = from.present().last() else { return };
                (from[resource], to[resource]) = (from[resource] - 1, to[resource] + 1);
                send(
                    output,
                    if taking {
                        Event::Took { player, resource }
                    } else {
                        Event::Dropped { player, resource }
                    },
                );
                send(output, Event::Inventory { player, place, stock: drone.inventory });
                send(output, Event::Tile { place, stock: *tile });
            }
            roll => {
                match roll {
                    200..300 => drone.heading = drone.heading.right(),
                    300..400 => drone.heading = drone.heading.right().right().right(),
                    _ => drone.place = self.size.offset(place, drone.heading.step()),
                }
                send(
                    output,
                    Event::Position { player, place: drone.place, facing: drone.heading.into() },
                );
            }
        }
    }
}
