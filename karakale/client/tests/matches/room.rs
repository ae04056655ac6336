//! Coming and going, chat, and the host.

use karakale_client::{Failure, Identity, LocalMatch, MatchClient, Status};
use karakale_net::{ClientMessage, Control, Hello, Name, News, PROTOCOL_VERSION, Reason, Token};
use karakale_room::{Parting, Report, RoomConfig};
use karakale_rules::Mode;
use karakale_sim::{EventKind, MAX_PLAYERS, PlayerCommand, World};
use tilecast_core::Random;

use crate::line::Weather;
use crate::rig::{KEEP, Rig, SECOND, files_with, serve};

pub const NEAR: Weather = Weather { ping_ms: 40, jitter_ms: 0, loss: 0.0 };

pub fn names(rig: &Rig, person: usize) -> Vec<String> {
    rig[person].client.room().members().map(|member| member.name.to_string()).collect()
}

fn refused(reason: Reason) -> Status {
    Status::Ended(Failure::Refused(reason))
}

pub fn points(rig: &Rig, person: usize) -> i16 {
    rig.server.standings().score(rig[person].seat()).unwrap().points
}

/// A room in which the first of two has killed the second.
pub fn after_a_kill() -> Rig {
    let mut rig = Rig::new("#######\n#@...p#\n#######", Mode::Deathmatch);
    let (ada, bob) = (rig.join("Ada", NEAR), rig.join("Bob", NEAR));
    rig.run(2 * SECOND);
    let target = rig[ada].sees(rig[bob].seat());
    rig[ada].aim_at(target);
    rig[ada].command.fire = true;
    rig.wait_for(|rig| points(rig, ada) == 1);
    rig[ada].rest();
    rig
}

#[test]
fn a_token_brings_back_the_score_and_the_host_and_a_name_does_not() {
    let (mut rig, ada, bob) = (after_a_kill(), 0, 1);
    assert!(rig[ada].client.is_host() && !rig[bob].client.is_host());
    rig.disconnect(ada, Parting::Dropped);
    let guess = Identity { name: Name::clean("ada"), spectate: false, token: Some(Token([7; 16])) };
    let impostor = rig.knock(guess, NEAR);
    rig.run(20 * SECOND);
    assert!(rig[bob].client.is_host());
    assert_eq!((points(&rig, impostor), rig.server.summary(rig.now).held), (0, 1));

    rig.connect(ada);
    rig.run(SECOND);
    assert!(rig[ada].client.is_host() && !rig[bob].client.is_host());
    assert_eq!(points(&rig, ada), 1);
    assert_eq!(names(&rig, bob), ["ada 2", "Bob", "Ada"]);
    let lines = [
        "Ada left.",
        "Bob is now the host.",
        "ada 2 joined.",
        "Ada joined.",
        "Ada is now the host.",
    ];
    assert_eq!(rig[bob].lines()[1..], lines);
}

#[test]
fn a_seat_is_kept_for_a_minute_against_newcomers() {
    let (mut rig, ada, bob) = (after_a_kill(), 0, 1);
    (2..MAX_PLAYERS).for_each(|_| _ = rig.join("Other", NEAR));
    rig.disconnect(ada, Parting::Dropped);
    rig.disconnect(bob, Parting::Dropped);
    rig.run(55 * SECOND);
    let early = rig.knock(Identity::default(), NEAR);
    rig.run(SECOND);
    assert_eq!(rig[early].client.status(), &refused(Reason::Full));
    rig.connect(ada);
    rig.run(5 * SECOND);
    assert_eq!(points(&rig, ada), 1);
    rig.join("Late", NEAR);
}

#[test]
fn a_score_is_not_kept_for_one_who_left_or_for_over_a_minute() {
    for (how, seconds) in [(Parting::Left, 1), (Parting::Dropped, 61)] {
        let mut rig = after_a_kill();
        let token = rig[0].client.token();
        rig.disconnect(0, how);
        rig.run(seconds * SECOND);
        let again = rig.knock(Identity { name: Name::clean("Ada"), spectate: false, token }, NEAR);
        rig.run(SECOND);
        assert_eq!((points(&rig, again), rig[again].client.is_host()), (0, false));
    }
}

#[test]
fn a_token_takes_over_from_a_connection_that_is_not_known_to_be_dead() {
    let mut rig = after_a_kill();
    let again = rig.knock(Identity { token: rig[0].client.token(), ..Identity::default() }, NEAR);
    rig.run(SECOND);
    assert_eq!(rig[0].client.status(), &refused(Reason::Replaced));
    assert_eq!((points(&rig, again), names(&rig, again)), (1, vec!["Ada".into(), "Bob".into()]));
}

#[test]
fn only_the_host_is_obeyed() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let (host, guest) = (rig.join("Host", NEAR), rig.join("Guest", NEAR));
    let (level, guest_peer) =
        (rig.served.content.levels.find("gatehouse"), rig[guest].peer.unwrap());
    let controls = |other| {
        let restart = Control::Restart { mode: Mode::GunRace, level };
        [restart, Control::Bots { count: 4, skill: 2 }, Control::Pause, Control::Kick(other)]
    };
    let before = rig.server.summary(rig.now);
    for control in controls(rig[host].peer.unwrap()) {
        rig[guest].client.control(control);
    }
    rig.run(SECOND);
    assert_eq!(rig.server.summary(rig.now), before);

    for control in controls(guest_peer) {
        rig[host].client.control(control);
    }
    rig.run(SECOND);
    let (room, world) = (rig[host].client.room(), &rig[host].world);
    assert_eq!((room.standings.mode, Some(world.scene().setup().level)), (Mode::GunRace, level));
    assert_eq!((room.paused, room.skill, world.players().count()), (true, 2, 4));
    assert_eq!(rig[guest].client.status(), &refused(Reason::Kicked));
    assert_eq!(rig[guest].closed, Some(Reason::Kicked));
    assert_eq!(rig[host].lines().last().unwrap(), "Guest was removed by the host.");
    let kick = Report::Kicked { name: Name::clean("Guest"), by: Name::clean("Host") };
    assert!(std::iter::from_fn(|| rig.server.next_report()).any(|report| report == kick));
}

#[test]
fn a_host_cannot_keep_the_server_busy_starting_levels() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let host = rig.join("Host", NEAR);
    (0..50).for_each(|_| {
        rig[host].client.control(Control::Restart { mode: Mode::GunRace, level: None })
    });
    rig.run(2 * SECOND);
    assert!((10..25).contains(&rig.server.standings().round), "{:?}", rig.server.standings());
    assert!(rig[host].lines()[0].contains("too fast"));
    rig[host].client.control(Control::Restart { mode: Mode::Deathmatch, level: None });
    rig.run(SECOND);
    assert_eq!(rig.server.standings().mode, Mode::Deathmatch);
}

#[test]
fn a_kick_does_not_hit_whoever_came_next() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let (host, pest) = (rig.join("Host", Weather::ping(400)), rig.join("Pest", NEAR));
    let kick = Control::Kick(rig[pest].peer.unwrap());
    rig[host].client.control(kick);
    rig.disconnect(pest, Parting::Left);
    let innocent = rig.join("Innocent", NEAR);
    rig.run(SECOND);
    assert_eq!(rig[innocent].closed, None);
}

#[test]
fn a_bot_makes_way_on_the_team_of_one_who_comes_back() {
    let mut rig = Rig::of(files_with(KEEP), |config| {
        (config.settings.mode, config.settings.frags, config.bots) = (Mode::TeamDeathmatch, 255, 8);
    });
    let me = rig.join("Loyal", NEAR);
    let team = |rig: &Rig| rig.server.standings().score(rig[me].seat()).unwrap().team;
    let first = team(&rig);
    for _ in 0..8 {
        rig.disconnect(me, Parting::Dropped);
        rig.run(5 * SECOND);
        rig.connect(me);
        rig.run(SECOND / 2);
        assert_eq!(team(&rig), first);
    }
}

#[test]
fn a_host_is_told_why_a_match_cannot_start() {
    let mut rig = Rig::new("#####\n#@.p#\n#####", Mode::Deathmatch);
    let (host, level) = (rig.join("Host", NEAR), rig.served.content.levels.find("test"));
    rig[host].client.control(Control::Restart { mode: Mode::Coop, level });
    rig.run(SECOND);
    assert!(rig[host].lines()[0].contains("cannot be played in co-op"));
    assert_eq!(rig.server.standings().mode, Mode::Deathmatch);
}

#[test]
fn bots_give_their_seats_to_people_and_a_ninth_is_refused() {
    let mut rig = Rig::of(files_with(KEEP), |config| (config.bots, config.hosted) = (4, false));
    for people in 1..=MAX_PLAYERS as u8 {
        rig.join("", NEAR);
        let summary = rig.server.summary(rig.now);
        assert_eq!((summary.people, summary.bots), (people, 4_u8.saturating_sub(people)));
    }
    let ninth = rig.knock(Identity::default(), NEAR);
    rig.run(SECOND);
    assert_eq!(rig[ninth].client.status(), &refused(Reason::Full));
    assert_eq!(
        names(&rig, 0).iter().filter(|name| name.starts_with("Player")).count(),
        MAX_PLAYERS
    );
    assert!(!rig[0].client.is_host());
    (1..MAX_PLAYERS).for_each(|person| rig.disconnect(person, Parting::Left));
    rig.run(SECOND);
    assert_eq!(rig[0].client.room().members().filter(|member| member.peer.is_none()).count(), 3);
}

#[test]
fn a_spectator_takes_no_seat_and_sees_and_hears_the_match() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let watcher = rig.knock(Identity { spectate: true, ..Identity::default() }, NEAR);
    let player = rig.join("Player", NEAR);
    rig[player].whim = Some(Random::new(3));
    rig.run(10 * SECOND);
    rig[player].rest();
    rig.run(5 * SECOND);
    assert_eq!((rig[watcher].client.me(), rig[watcher].world.players().count()), (None, 1));
    let (shown, truth) = (rig[watcher].world.players().next().unwrap(), rig.truth(player));
    assert_eq!(
        shown.arsenal.slot(shown.arsenal.current),
        truth.arsenal.slot(truth.arsenal.current)
    );
    let is_shot = |kind: &EventKind| matches!(kind, EventKind::PlayerFired { .. });
    assert!(rig.count(is_shot) > 0 && rig[watcher].count(is_shot) == rig.count(is_shot));
    assert!(rig[watcher].count(|kind| matches!(kind, EventKind::Footstep { .. })) > 5);
}

#[test]
fn chat_stays_text_and_a_flood_is_muted() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let (loud, quiet) = (rig.join("\u{202e}Lo\u{7}ud\n", NEAR), rig.join("Quiet", NEAR));
    rig[loud].client.say("  \u{1b}[2Jhi\r\n\u{2066}there ");
    (0..20).for_each(|_| rig[loud].client.say("again"));
    rig.run(SECOND);
    assert_eq!(rig[quiet].lines()[0], "Loud: [2Jhi there");
    assert_eq!(rig[quiet].lines().len(), 5);
    assert_eq!(rig[loud].news.iter().filter(|news| **news == News::Muted).count(), 16);
    rig.run(SECOND);
    rig[loud].client.say("sorry");
    rig.server.announce("Closing soon");
    rig.run(SECOND);
    assert_eq!(rig[quiet].lines()[5..], ["Closing soon", "Loud: sorry"]);
}

#[test]
fn another_version_is_told_so_in_plain_words() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let newer = rig.knock(Identity::default(), NEAR);
    let (version, name) = (PROTOCOL_VERSION + 1, Name::default());
    let hello = Hello { version, content: 0, name, spectate: false, token: None };
    let mut bytes = ClientMessage::Hello(hello).write(&mut Vec::new()).to_vec();
    bytes.extend(b"and whatever a later version adds");
    rig.server.receive(rig[newer].peer.unwrap(), &bytes, rig.now);
    rig.run(SECOND);
    let Status::Ended(failure) = rig[newer].client.status() else { panic!("it was let in") };
    assert_eq!(
        failure.to_string(),
        format!(
            "The server speaks protocol {PROTOCOL_VERSION} and this game speaks {version}. The server needs an update."
        )
    );
}

#[test]
fn one_who_never_reads_their_mail_is_dropped_and_can_come_back() {
    let mut rig = after_a_kill();
    rig.stall(0, 5 * SECOND);
    for _ in 0..70 {
        rig.server.announce("News");
        rig.run(2);
    }
    assert_eq!((rig[0].closed, rig[1].closed), (Some(Reason::TooSlow), None));
    // The farewell comes with the end of the stall.
    rig.run(5 * SECOND);
    rig.connect(0);
    rig.run(SECOND);
    assert_eq!((rig[0].client.status(), points(&rig, 0)), (&Status::Playing, 1));
}

#[test]
fn nobody_is_flooded_out_by_others_who_come_and_go() {
    let mut rig = Rig::new(KEEP, Mode::Deathmatch);
    let resident = rig.join("Resident", Weather::ping(300));
    let (version, content) = (PROTOCOL_VERSION, rig.served.pack.hash());
    let hello = Hello { version, content, name: Name::default(), spectate: true, token: None };
    let hello = ClientMessage::Hello(hello).write(&mut Vec::new()).to_vec();
    for _ in 0..3 * SECOND {
        for _ in 0..5 {
            let peer = rig.server.connect(Token([1; 16])).unwrap();
            rig.server.receive(peer, &hello, rig.now);
            rig.server.disconnect(peer, Parting::Dropped, rig.now);
        }
        rig.step();
    }
    assert_eq!((rig[resident].closed, rig[resident].client.status()), (None, &Status::Playing));
}

#[test]
fn an_offline_match_needs_no_server() {
    let served = serve(&files_with(KEEP));
    let mut config = RoomConfig { bots: 5, ..RoomConfig::default() };
    config.settings.first_level = served.content.levels.find("test");
    let mut local = LocalMatch::new(&served, config).unwrap();
    let mut world = World::new(served.content.clone());
    let mut client = MatchClient::new(Identity::default(), local.content_hash(), &world);
    for _ in 0..30 * SECOND {
        local.tick(&mut client, &mut world, PlayerCommand::default());
    }
    assert!(client.is_host() && world.players().count() == 5);
    assert!(client.room().standings.scores.iter().flatten().any(|score| score.kills > 0));
}
