//! The game's own arenas, judged by their plans and by bots.

use karakale_bot::Skill;
use karakale_content::{CellKind, Grid, Keys, Walker};
use karakale_rules::Mode;
use karakale_sim::{EventKind, Flood, MAX_PLAYERS, TICKS_PER_SECOND, World, cell_of};

use crate::game::*;

#[test]
fn each_has_every_weapon_roof_and_sky_and_eight_spawns_that_hide_from_each_other() {
    let config = &BUILTIN.config;
    assert!(config.arenas.len() >= 4);
    for &arena in &config.arenas {
        let (name, level) = (BUILTIN.levels.name(arena), &BUILTIN.levels[arena]);
        for (id, weapon) in config.weapons.iter().filter(|(_, weapon)| !weapon.start) {
            let mut items = level.pickups.iter().map(|item| &config.pickups[item.kind]);
            assert!(items.any(|item| item.weapon == Some(id)), "{name}: no {}", weapon.label);
        }
        for is_sky in [false, true] {
            let floors = level.map.values().iter().filter(|cell| cell.kind == CellKind::Floor);
            assert!(floors.filter(|cell| cell.ceiling.is_none() == is_sky).count() > 100, "{name}");
        }
        let game = Game::on_level(&BUILTIN, Mode::Deathmatch, arena, 0);
        assert!(level.spawns.len() >= MAX_PLAYERS, "{name}");
        for (index, one) in level.spawns.iter().enumerate() {
            for other in &level.spawns[..index] {
                let [from, to] =
                    [one, other].map(|spawn| karakale_sim::Motion::at_rest(*spawn).eye());
                let is_seen = game.world.scene().terrain().sees(from, to);
                assert!(!is_seen, "{name}: {} sees {}", one.position, other.position);
            }
        }
    }
}

/// How many cells a player can get to from the start, on either layer.
fn cells_within_reach(world: &World) -> usize {
    let (level, terrain) = (world.level(), world.scene().terrain());
    let (walker, mut flood) =
        (Walker::player(&BUILTIN.config, Keys::NONE), Flood::new(level.sizes));
    let mut reached = Grid::filled(level.map.size(), false);
    flood.start(terrain.size(), terrain.place_at(level.start.position.extend(level.start.height)));
    while let Some(from) = flood.next_within(u32::MAX) {
        reached[from.cell] = true;
        walker.each_move(&terrain, from, |to| flood.spread(from, to, 1));
    }
    reached.values().iter().filter(|is_reached| **is_reached).count()
}

#[test]
fn bots_use_nearly_all_of_each_and_never_stand_stuck() {
    for &arena in &BUILTIN.config.arenas {
        let (name, level) = (BUILTIN.levels.name(arena), &BUILTIN.levels[arena]);
        let mut game = Game::on_level(&BUILTIN, Mode::Deathmatch, arena, 3);
        let seats = [0, 1, 2, 0, 1, 2].map(|skill| game.add_bot(Skill::ALL[skill]));
        let mut headway = seats.map(|id| (game.player(id).motion.position, 0));
        let mut walked = Grid::filled(level.map.size(), false);
        let mut taken = Vec::new();
        for now in 0..300 * TICKS_PER_SECOND {
            game.tick();
            for (player, (place, since)) in game.world.players().zip(&mut headway) {
                let here = player.motion.position;
                walked[cell_of(here)] = true;
                if here.distance(*place) > 1.0 || !player.is_alive() {
                    (*place, *since) = (here, now);
                }
                assert!(now - *since < 10 * TICKS_PER_SECOND, "{name}: stuck at {here}");
            }
            let events = game.world.events().iter();
            let pickups = events.filter(|event| matches!(event.kind, EventKind::PickedUp { .. }));
            taken.extend(pickups.map(|event| event.position));
        }
        let floor = cells_within_reach(&game.world);
        let used = walked.values().iter().filter(|walked| **walked).count();
        assert!(used * 100 > floor * 65, "{name}: {used} of {floor} cells");
        let guns =
            level.pickups.iter().filter(|item| BUILTIN.config.pickups[item.kind].weapon.is_some());
        let ignored = guns.filter(|gun| !taken.contains(&gun.position)).count();
        assert!(ignored <= 1, "{name}: {ignored} weapons were never taken");
    }
}
