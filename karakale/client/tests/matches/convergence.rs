//! Whatever the network does, everybody ends up in the server's world.

use karakale_client::Status;
use karakale_content::Key;
use karakale_net::{Control, News};
use karakale_netcode::OwnState;
use karakale_room::Parting;
use karakale_rules::{Mode, Phase};
use karakale_sim::{EventKind, MAX_PLAYERS, World};
use tilecast_core::{Random, Vec2};

use crate::line::Weather;
use crate::rig::{EAST, KEEP, Rig, SECOND, files_with};

/// A place crosses the network in steps of 1/128 of a cell.
const ROUNDING: f32 = 0.006;

#[track_caller]
fn assert_near(ours: impl Iterator<Item = Vec2>, theirs: impl Iterator<Item = Vec2>) {
    let (ours, theirs): (Vec<_>, Vec<_>) = (ours.collect(), theirs.collect());
    let is_near = ours.iter().zip(&theirs).all(|(one, other)| one.distance(*other) < ROUNDING);
    assert!(is_near && ours.len() == theirs.len(), "{ours:?} is not {theirs:?}");
}

fn assert_alike(shown: &World, truth: &World) {
    let players = |world: &World| -> Vec<_> {
        let described = world.players().map(|player| {
            let seat = world.seat_state(player.id);
            (
                player.id,
                player.is_alive(),
                player.arsenal.current,
                player.keys.has(Key::Gold),
                seat.team,
                seat.life,
            )
        });
        described.collect()
    };
    assert_eq!(players(shown), players(truth));
    let (ours, theirs) = (shown.scene(), truth.scene());
    assert_near(
        shown.players().map(|p| p.motion.position),
        truth.players().map(|p| p.motion.position),
    );
    assert!(shown.players().zip(truth.players()).all(|(a, b)| (a.health - b.health).abs() <= 1.0));
    let [enemies, true_enemies] = [ours, theirs].map(|scene| scene.enemies().values());
    assert_near(enemies.map(|e| e.motion.position), true_enemies.map(|e| e.motion.position));
    let [pickups, true_pickups] = [ours, theirs].map(|scene| scene.pickups().values());
    assert_near(pickups.map(|pickup| pickup.position), true_pickups.map(|pickup| pickup.position));
    let [level, true_level] = [ours, theirs].map(|scene| {
        let states: Vec<_> = scene.enemies().values().map(|enemy| enemy.state).collect();
        let found: Vec<_> = scene.secrets().iter().map(|secret| secret.found).collect();
        let locks: Vec<_> = scene.doors().iter().map(|door| door.lock).collect();
        let (progress, notes) = (scene.progress(), scene.notes_read().to_vec());
        (scene.setup().level, states, found, locks, notes, progress.kills, progress.keys)
    });
    assert_eq!(level, true_level);
}

/// Eight people play for a while on connections from fine to dreadful, which stall and drop.
fn brawl(mode: Mode, seed: u64) -> Rig {
    let mut rig = Rig::of(files_with(KEEP), |config| {
        (config.settings.mode, config.settings.frags, config.settings.seed) = (mode, 6, seed);
    });
    let mut fate = Random::new(seed);
    rig.random = Random::new(fate.next_u64());
    for index in 0..MAX_PLAYERS as u32 {
        let loss = [0.0, 0.02, 0.0, 0.2][index as usize % 4];
        let person =
            rig.join("Brawler", Weather { ping_ms: 40 * index, jitter_ms: 12 * index, loss });
        rig[person].whim = Some(Random::new(fate.next_u64()));
    }
    for _ in 0..30 {
        // The first never drops, and is the host throughout.
        let victim = 1 + fate.below(MAX_PLAYERS as u32 - 1) as usize;
        if fate.chance(0.2) {
            rig.disconnect(victim, Parting::Dropped);
            rig.run(fate.below(SECOND));
            rig.connect(victim);
        } else {
            rig.stall(victim, fate.below(3 * SECOND));
        }
        rig[0].client.say("Still here");
        rig.run(2 * SECOND);
    }
    rig
}

#[test]
fn everybody_converges_in_every_mode() {
    for (seed, mode) in (1..).zip(Mode::ALL) {
        let mut rig = brawl(mode, seed);
        let is_death = |kind: &EventKind| {
            matches!(kind, EventKind::PlayerDied { .. } | EventKind::EnemyDied { .. })
        };
        assert!(rig.count(is_death) >= 3, "{mode}: there was no fight");
        rig.people.iter_mut().for_each(|person| person.rest());
        rig.run(8 * SECOND);
        rig[0].client.control(Control::Pause);
        rig.run(3 * SECOND);

        for (index, person) in rig.people.iter().enumerate() {
            assert_eq!(person.client.status(), &Status::Playing, "{mode}: person {index}");
            assert_eq!(&person.client.room().standings, rig.server.standings());
            assert_eq!(person.client.room(), rig[0].client.room());
            assert_alike(&person.world, rig.server.world());
            let [ours, theirs] = [person.me(), rig.truth(index)].map(OwnState::of);
            assert_eq!((ours.position, ours.rounds), (theirs.position, theirs.rounds));
        }
    }
}

#[test]
fn every_kill_and_line_of_chat_comes_once_and_in_order_through_heavy_loss() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    for seed in 0..4 {
        let person = rig.join("Brawler", Weather { ping_ms: 120, jitter_ms: 80, loss: 0.3 });
        rig[person].whim = Some(Random::new(seed));
    }
    rig.events.clear();
    rig.run(5 * SECOND);
    let said: Vec<_> = (0..15).map(|number| format!("line {number}")).collect();
    for line in &said {
        rig[1].client.say(line);
        rig.run(3 * SECOND);
    }
    rig.people.iter_mut().for_each(|person| person.rest());
    rig.run(20 * SECOND);

    let victims = rig.events.iter().filter_map(|kind| match kind {
        EventKind::PlayerDied { player, .. } => Some(*player),
        _ => None,
    });
    let victims: Vec<_> = victims.collect();
    assert!(victims.len() > 3);
    for person in &rig.people {
        let (mut chat, mut feed) = (Vec::new(), Vec::new());
        for news in &person.news {
            match news {
                News::Chat { text, .. } => chat.push(text.to_string()),
                News::Kill { victim, .. } => feed.push(*victim),
                _ => {}
            }
        }
        assert_eq!(chat, said);
        assert!(feed.ends_with(&victims), "{feed:?} is not {victims:?}");
    }
}

#[test]
fn co_op_shares_keys_secrets_kills_and_the_next_level() {
    let map = "
        ############
        #@kG..g.>..#
        #p.#....####
        #######X####";
    let mut rig = Rig::new(map, Mode::Coop);
    let (scout, friend) =
        (rig.join("Scout", Weather::ping(150)), rig.join("Friend", Weather::ping(60)));
    rig[scout].command.forward = 127;
    while rig.server.world().scene().progress().secrets.count == 0 {
        let guard = rig[scout].world.scene().enemies().values().find(|enemy| enemy.is_alive());
        let ahead = guard.map_or(Vec2::new(1.5, 9.0), |guard| guard.motion.position);
        rig[scout].aim_at(ahead);
        (rig[scout].command.fire, rig[scout].command.interact) =
            (true, !rig[scout].command.interact);
        rig.step();
        assert!(rig.now.as_secs() < 60, "the scout is stuck");
    }
    rig[scout].rest();
    rig.run(2 * SECOND);
    assert_alike(&rig[friend].world, rig.server.world());
    assert_eq!(rig[friend].world.scene().secrets()[0].progress(1.0), 1.0);
    assert_eq!(rig[friend].count(|kind| matches!(kind, EventKind::EnemyDied { .. })), 1);
    for person in [scout, friend] {
        assert_eq!(rig[person].count(|kind| matches!(kind, EventKind::SecretPushed { .. })), 1);
    }

    rig[scout].command.forward = 127;
    while rig.server.standings().phase == Phase::Playing {
        rig[scout].aim_at(Vec2::new(3.5, 7.5));
        rig[scout].command.interact ^= true;
        rig.step();
        assert!(rig.now.as_secs() < 60, "the scout found no exit");
    }
    rig[scout].rest();
    rig.wait_for(|rig| rig[scout].levels_started == 2 && rig[friend].levels_started == 2);
    for person in [scout, friend] {
        assert_eq!(rig[person].count(|kind| *kind == EventKind::LevelComplete), 1);
        assert_eq!(rig[person].world.scene().progress().kills.count, 0);
    }
    assert_eq!(rig[scout].command.yaw, EAST);
}

#[test]
fn an_ambush_and_a_boss_look_the_same_to_a_player_who_joins_late() {
    let map = "
        ###########
        #@Rt.|...B#
        #p####....#
        ###########";
    let mut rig = Rig::with_enemy_health(files_with(map), Mode::Coop, 0.05);
    let scout = rig.join("Scout", Weather::ping(100));
    rig[scout].command.forward = 127;
    rig.wait_for(|rig| rig[scout].me().motion.position.y > 3.2);
    (rig[scout].command.forward, rig[scout].command.fire) = (0, true);
    let phase = |world: &World| {
        let boss = world.scene().enemies().values().next().unwrap();
        boss.phase(world.content()).map(|phase| phase.below)
    };
    rig.wait_for(|rig| phase(rig.server.world()).is_some());
    rig[scout].rest();
    rig[scout].client.control(Control::Pause);
    let late = rig.join("Late", Weather::ping(60));
    rig.run(2 * SECOND);
    for person in [scout, late] {
        let shown = &rig[person].world;
        assert_eq!(phase(shown), phase(rig.server.world()));
        assert!(shown.scene().doors()[0].is_passable());
    }
}
