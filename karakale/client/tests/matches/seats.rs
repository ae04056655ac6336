//! Changing seat or name without leaving.

use karakale_client::{Identity, Status};
use karakale_net::{MAX_SPECTATORS, Name};
use karakale_room::Parting;
use karakale_rules::Mode;
use karakale_sim::MAX_PLAYERS;
use tilecast_core::Random;

use crate::line::Weather;
use crate::rig::{KEEP, Rig, SECOND, files_with};
use crate::room::{NEAR, after_a_kill, names, points};

fn change_seat(rig: &mut Rig, person: usize, spectate: bool) {
    rig[person].client.change_seat(spectate);
    rig.wait_for(|rig| rig[person].client.me().is_none() == spectate);
}

#[test]
fn watching_keeps_score_wounds_and_the_hosts_role_even_through_a_drop() {
    let (mut rig, ada, bob) = (after_a_kill(), 0, 1);
    rig.run(6 * SECOND);
    let (whole, target) = (rig.truth(ada).health, rig[bob].sees(rig[ada].seat()));
    rig[bob].aim_at(target);
    rig[bob].command.fire = true;
    rig.wait_for(|rig| rig.truth(ada).health < whole);
    rig[bob].rest();
    rig.run(SECOND);
    let (health, ammunition) = (rig.truth(ada).health, rig.truth(ada).arsenal.slots);

    change_seat(&mut rig, ada, true);
    rig.run(90 * SECOND);
    rig.disconnect(ada, Parting::Dropped);
    rig.connect(ada);
    rig.run(SECOND);
    assert!(rig[ada].client.is_host() && rig[ada].client.me().is_none());
    assert_eq!(rig[bob].world.players().count(), 1);

    change_seat(&mut rig, ada, false);
    let me = rig.truth(ada);
    assert_eq!((points(&rig, ada), me.health, me.arsenal.slots), (1, health, ammunition));
    assert!(rig[ada].client.is_host() && health < whole);
    rig.run(SECOND);
    assert!(rig[bob].lines().contains(&"Ada is now watching.".to_owned()));
    assert_eq!(rig[bob].lines().last().unwrap(), "Ada took a seat.");
}

#[test]
fn a_spectator_who_finds_no_seat_stays_and_a_full_room_can_all_come_back_at_once() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    for person in 0..MAX_PLAYERS + MAX_SPECTATORS {
        rig.knock(Identity { spectate: person >= MAX_PLAYERS, ..Identity::default() }, NEAR);
    }
    let (player, watcher) = (0, MAX_PLAYERS);
    rig.run(SECOND);
    rig[player].client.change_seat(true);
    rig[watcher].client.change_seat(false);
    rig.run(SECOND);
    assert!(rig[player].lines().last().unwrap().contains("no room for another spectator"));
    assert!(rig[watcher].lines().last().unwrap().starts_with("Every seat is taken"));

    (0..rig.people.len()).for_each(|person| rig.connect(person));
    rig.run(SECOND);
    for (index, person) in rig.people.iter().enumerate() {
        assert_eq!(person.client.status(), &Status::Playing);
        assert_eq!(person.client.me().is_some(), index < MAX_PLAYERS);
    }
}

#[test]
fn seats_change_in_mid_fight_on_a_bad_line_and_prediction_holds() {
    for seed in 0..4 {
        let mut rig = Rig::of(files_with(KEEP), |config| {
            (config.settings.frags, config.bots) = (255, 4);
        });
        rig.random = Random::new(seed);
        let weather = Weather { ping_ms: 150, jitter_ms: 80, loss: 0.2 };
        let people = [rig.join("One", weather), rig.join("Other", weather)];
        people.iter().for_each(|&it| rig[it].whim = Some(Random::new(seed + it as u64)));
        for _ in 0..40 {
            let (person, spectate) = (rig.random.below(2) as usize, rig.random.chance(0.5));
            rig[person].client.change_seat(spectate);
            let ticks = rig.random.below(3 * SECOND);
            rig.run(ticks);
            assert_eq!(rig.server.world().players().count(), 4);
        }
        rig.run(10 * SECOND);
        rig[0].client.control(karakale_net::Control::Bots { count: 0, skill: 0 });
        for person in people {
            rig[person].rest();
            change_seat(&mut rig, person, false);
        }
        rig.run(8 * SECOND);
        for person in people {
            assert_eq!(rig[person].client.status(), &Status::Playing);
            let (shown, truth) = (rig[person].me(), rig.truth(person));
            assert!(shown.motion.position.distance(truth.motion.position) < 0.01);
            assert!(rig[1 - person].sees(truth.id).distance(truth.motion.position) < 0.02);
            assert_eq!(shown.arsenal.slots, truth.arsenal.slots);
        }
    }
}

#[test]
fn a_new_name_is_unique_outlasts_a_drop_and_cannot_flood_the_chat() {
    let (mut rig, ada, bob) = (after_a_kill(), 0, 1);
    for wish in ["ADA", "bob", "Cy"] {
        rig[ada].client.rename(Name::clean(wish));
    }
    rig.run(SECOND);
    let lines = ["Ada is now called ADA.", "ADA is now called bob 2.", "bob 2 is now called Cy."];
    assert!(rig[bob].lines().ends_with(&lines.map(String::from)), "{:?}", rig[bob].lines());
    rig.disconnect(ada, Parting::Dropped);
    rig.connect(ada);
    rig.run(SECOND);
    assert_eq!((names(&rig, bob), points(&rig, ada)), (vec!["Cy".into(), "Bob".into()], 1));

    let heard = rig[ada].news.len();
    (0..20).for_each(|number| rig[bob].client.rename(Name::clean(&format!("Bob {number}"))));
    rig.run(SECOND);
    assert_eq!(rig[ada].news.len() - heard, 4);
    assert!(rig[bob].lines().last().unwrap().contains("too many changes"));
}
