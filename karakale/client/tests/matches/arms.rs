//! Second fires, bombs, power-ups and the baton, over a slow line.

use karakale_content::Files;
use karakale_netcode::OwnState;
use karakale_rules::Mode;
use karakale_sim::{EventKind, PlayerCommand};
use tilecast_core::{Angle, Random};

use crate::line::Weather;
use crate::rig::{EAST, Rig, SECOND};

/// A deathmatch with today's weapons, in which nobody dies.
fn arena(map: &str) -> Rig {
    let legend = r#"{
        "@": {"start": true, "spawn": true, "facing": "east"}, "p": {"spawn": true, "facing": "east"},
        "B": {"pickup": "double_barrel"}, "W": {"pickup": "saw"}, "b": {"pickup": "baton"},
        "H": {"pickup": "haste"}, "A": {"pickup": "cuirass"}, "o": {"pickup": "powder"}
    }"#;
    let mut files = Files::builtin();
    files.insert("levels/test.json", format!(r#"{{"map": "test.txt", "legend": {legend}}}"#));
    files.insert("maps/test.txt", map);
    Rig::sturdy(files, Mode::Deathmatch)
}

fn walk_east(rig: &mut Rig, person: usize, ticks: u32) {
    rig[person].command = PlayerCommand { forward: 127, ..PlayerCommand::facing(EAST) };
    rig.run(ticks);
    rig[person].command.forward = 0;
    rig.run(SECOND);
}

#[test]
fn recoils_lunges_bombs_and_haste_are_predicted_exactly() {
    let mut rig = arena("#########\n#@BWoH..#\n#.......#\n#.......#\n#########");
    let me = rig.join("Solo", Weather::ping(150));
    walk_east(&mut rig, me, 2 * SECOND);
    let mut random = Random::new(1);
    // Not so long that an item comes back under their feet.
    for turn in 0..40 {
        rig[me].command = PlayerCommand {
            forward: 127,
            second_fire: random.chance(0.7),
            kick: random.chance(0.2),
            throw: random.chance(0.3),
            jump: random.chance(0.2),
            weapon: Some([3, 4, 0][turn / 14]),
            ..PlayerCommand::facing(Angle(random.next_u64() as u16))
        };
        rig.run(SECOND / 4);
    }
    rig[me].rest();
    rig.wait_for(|rig| rig.count(|kind| matches!(kind, EventKind::PowerUpEnded { .. })) == 1);
    assert_eq!(rig[me].client.stats().corrections, 0);
    assert_eq!(OwnState::of(rig[me].me()), OwnState::of(rig.truth(me)));
    let bounces = |kind: &EventKind| matches!(kind, EventKind::ProjectileBounced { .. });
    assert!(rig.count(bounces) > 3);
    assert_eq!(rig[me].count(bounces), rig.count(bounces));
}

/// Two players in one row, the western of whom has picked up what lay there.
fn duel(map: &str) -> (Rig, [usize; 2]) {
    let mut rig = arena(map);
    let mut people = ["Ada", "Bo"].map(|name| rig.join(name, Weather::ping(150)));
    rig.run(2 * SECOND);
    people.sort_by(|a, b| {
        rig.truth(*a).motion.position.y.total_cmp(&rig.truth(*b).motion.position.y)
    });
    walk_east(&mut rig, people[0], SECOND * 2 / 3);
    (rig, people)
}

#[test]
fn a_swap_with_a_walking_rival_answers_at_once_and_needs_no_correction() {
    let (mut rig, [me, you]) =
        duel("####################\n#@b......p.........#\n####################");
    let post = rig.truth(me).motion.position;
    rig[you].command = PlayerCommand { forward: 40, ..PlayerCommand::facing(EAST) };
    rig.run(SECOND / 2);
    rig[me].command.fire = true;
    rig.step();
    assert!(rig[me].me().motion.position.y > 9.5);
    assert_eq!(rig.truth(me).motion.position, post, "the server has yet to hear of it");
    rig[me].rest();
    rig[you].rest();
    rig.run(SECOND);
    assert!(rig[you].me().motion.position.distance(post) < 0.3);
    assert_eq!(rig[you].count(|kind| matches!(kind, EventKind::Swapped { .. })), 2);

    walk_east(&mut rig, you, SECOND);
    rig[me].command.second_fire = true;
    rig.step();
    assert_eq!(rig[me].me().motion.position, post);
    rig[me].rest();
    rig.run(SECOND);
    assert_eq!(rig.truth(me).motion.position, post);
    assert_eq!(rig[me].client.stats().corrections, 0);
}

#[test]
fn a_rival_sees_the_power_up_the_armour_and_the_bomb() {
    let (mut rig, [me, you]) =
        duel("######################\n#@HA................p#\n######################");
    let seen = *rig[you].world.player(rig[me].seat()).unwrap();
    assert_eq!(
        (seen.power_ups.running(&rig.served.content.config).count(), seen.armour),
        (1, 100.0)
    );
    rig[me].command.throw = true;
    let (mut real, mut shown) = (Vec::new(), Vec::new());
    for _ in 0..3 * SECOND {
        rig.step();
        for (path, world) in [(&mut real, rig.server.world()), (&mut shown, &rig[you].world)] {
            path.extend(
                world.scene().projectiles().values().map(|it| it.position.extend(it.height)),
            );
        }
    }
    assert!(
        shown.len() > 90 && shown.len().abs_diff(real.len()) < 6,
        "{} {}",
        shown.len(),
        real.len()
    );
    for point in shown {
        assert!(real.iter().any(|it| it.distance(point) < 0.1), "{point}");
    }
}
