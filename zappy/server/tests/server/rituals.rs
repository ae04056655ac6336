//! Elevation and victory.

use zappy_protocol::{Place, Stock};

use crate::table::{Peer, Table};

const ALTAR: Place = Place { x: 4, y: 4 };
/// The players and the stones, from level 1.
const NEEDS: [(usize, [u32; 7]); 7] = [
    (1, [0, 1, 0, 0, 0, 0, 0]),
    (2, [0, 1, 1, 1, 0, 0, 0]),
    (2, [0, 2, 0, 1, 0, 2, 0]),
    (4, [0, 1, 1, 2, 0, 1, 0]),
    (4, [0, 1, 2, 1, 3, 0, 0]),
    (6, [0, 1, 2, 3, 0, 1, 0]),
    (6, [0, 2, 2, 2, 2, 2, 1]),
];

pub fn celebrant(table: &mut Table, team: &str, level: usize) -> Peer {
    let drone = table.drone_of(team, "4 4 north");
    table.stage(&format!("level {} {level}", table.youngest()));
    drone
}

fn lay_out(table: &mut Table, stones: [u32; 7]) {
    table.stage(&format!("tile {ALTAR} {}", Stock(stones)));
}

/// `N` red drones on a tile with the stones for their level.
pub fn gather<const N: usize>(table: &mut Table, level: usize) -> [Peer; N] {
    lay_out(table, NEEDS[level - 1].1);
    [(); N].map(|()| celebrant(table, "red", level))
}

/// What a viewer heard, meals and broken eggs aside.
fn news(viewer: &Peer) -> String {
    let heard = viewer.heard();
    let lines =
        heard.split('|').filter(|line| !line.starts_with("pin") && !line.starts_with("edi"));
    lines.collect::<Vec<_>>().join("|")
}

#[test]
fn each_level_needs_its_players_and_stones_and_uses_up_exactly_those() {
    for (level, (players, stones)) in (1..).zip(NEEDS) {
        let mut table = Table::bare();
        let caller = celebrant(&mut table, "red", level);
        let _bystander = celebrant(&mut table, "red", level + 1);
        lay_out(&mut table, stones);
        for _ in 1..players {
            assert_eq!(table.timed(&caller, "Incantation"), (0, "ko".into()));
            celebrant(&mut table, "blue", level);
        }
        for short in (0..7).filter(|stone| stones[*stone] > 0) {
            let mut fewer = stones;
            fewer[short] -= 1;
            lay_out(&mut table, fewer);
            assert_eq!(table.timed(&caller, "Incantation"), (0, "ko".into()));
        }
        lay_out(&mut table, stones);
        assert_eq!(table.timed(&caller, "Incantation"), (0, "Elevation underway".into()));
        lay_out(&mut table, stones.map(|amount| amount + 1));
        assert_eq!(table.listen(&caller), (300, format!("Current level: {}", level + 1)));
        assert_eq!(table.game().tile(ALTAR), Stock([1; 7]));
        assert!(table.game().players().all(|player| usize::from(player.level) == level + 1));
        assert_eq!(table.game().winner(), None);
    }
}

#[test]
fn the_references_rules_ask_for_no_sibur_at_level_two_and_list_players_by_id() {
    let mut table = Table::reference();
    let [_other, caller] = gather(&mut table, 2);
    table.stage("tile 4 4 sibur 0");
    let viewer = table.viewer();
    table.ask(&caller, "Incantation");
    assert_eq!(viewer.heard(), "pic 4 4 2 #0 #1");
    assert_eq!(table.listen(&caller).1, "Current level: 3");
}

#[test]
fn a_refused_ritual_is_not_shown_and_carried_stones_do_not_count() {
    let mut table = Table::bare();
    let (novice, master) = (celebrant(&mut table, "red", 1), celebrant(&mut table, "red", 8));
    table.stage("inventory 0 linemate 5");
    let viewer = table.viewer();
    assert_eq!([table.ask(&novice, "Incantation"), table.ask(&master, "Incantation")], ["ko"; 2]);
    assert_eq!(viewer.heard(), "");
}

#[test]
fn all_of_the_level_take_part_unasked_and_a_late_arrival_does_not() {
    let mut table = Table::bare();
    let [first, caller, third] = gather(&mut table, 2);
    let viewer = table.viewer();
    table.send(&caller, "Incantation");
    assert_eq!(viewer.heard(), "pic 4 4 2 #1 #0 #2");
    let late = celebrant(&mut table, "red", 2);
    assert_eq!(table.ask(&late, "Incantation"), "ko");
    viewer.heard();
    table.wait(300);
    assert_eq!(news(&viewer), "plv #1 3|plv #0 3|plv #2 3|pie 4 4 1|bct 4 4 0 0 0 0 0 0 0");
    for drone in [first, caller, third] {
        assert_eq!(drone.heard(), "Elevation underway|Current level: 3");
    }
    assert_eq!((late.heard(), table.game().player(3).unwrap().level), ("".into(), 2));
}

#[test]
fn participants_are_frozen_but_hear_and_hunger_and_then_go_on() {
    let mut table = Table::bare();
    let [caller, other] = gather(&mut table, 2);
    let outsider = table.drone("4 3 north");
    table.send(&other, "Left|Incantation");
    table.wait(3);
    table.send(&caller, "Incantation|Inventory");
    table.ask(&outsider, "Broadcast hi");
    assert_eq!(other.heard(), "Elevation underway|message 1, hi");
    assert_eq!(table.listen(&other), (293, "Current level: 3".into()));
    assert_eq!(table.listen(&other), (4, "ok|ko".into()));
    assert!(caller.heard().contains("Current level: 3|[ food 7,"));
}

#[test]
fn a_stolen_stone_fails_the_ritual_at_its_end_and_uses_nothing() {
    let mut table = Table::bare();
    let [caller, other] = gather(&mut table, 2);
    let thief = celebrant(&mut table, "blue", 1);
    table.ask(&caller, "Incantation");
    assert_eq!(table.ask(&thief, "Take sibur"), "ok");
    let viewer = table.viewer();
    assert_eq!(table.listen(&caller), (293, "ko".into()));
    assert_eq!(
        (other.heard(), news(&viewer)),
        ("Elevation underway|ko".into(), "pie 4 4 0".into())
    );
    assert_eq!(table.game().tile(ALTAR), Stock([0, 1, 1, 0, 0, 0, 0]));
}

#[test]
fn a_push_fails_the_ritual_at_its_end() {
    let mut table = Table::bare();
    let [caller] = gather(&mut table, 1);
    table.stage("tile 4 3 linemate 1");
    let (pusher, viewer) = (celebrant(&mut table, "blue", 2), table.viewer());
    table.ask(&caller, "Incantation");
    table.send(&pusher, "Eject");
    assert_eq!(table.listen(&caller), (7, "eject: 5".into()));
    assert_eq!(table.listen(&caller), (293, "ko".into()));
    assert_eq!(news(&viewer), "pic 4 4 1 #0|ppo #0 4 3 1|pex #1|pie 4 4 0");
}

#[test]
fn the_caller_may_die_if_enough_others_remain() {
    for (deaths, outcome) in [(1, "Current level: 3"), (2, "ko")] {
        let mut table = Table::bare();
        let drones: [Peer; 3] = gather(&mut table, 2);
        table.send(&drones[0], "Incantation");
        drones[..deaths].iter().for_each(|drone| table.disconnect(drone));
        table.wait(300);
        assert_eq!(drones[2].heard(), format!("Elevation underway|{outcome}"));
    }
}

#[test]
fn six_at_level_eight_win_and_then_only_viewers_stay() {
    let mut table = Table::bare();
    let team: [Peer; 6] = gather(&mut table, 7);
    let (rival, viewer) = (table.drone_of("blue", "0 0"), table.viewer());
    table.ask(&team[0], "Incantation|Connect_nbr");
    table.wait(5000);
    assert!(news(&viewer).ends_with("plv #5 8|pie 4 4 1|bct 4 4 0 0 0 0 0 0 0|seg red"));
    assert_eq!((team[0].heard(), rival.heard()), ("Current level: 8".into(), "".into()));
    assert!(rival.is_closed() && team.iter().all(Peer::is_closed));
    assert_eq!(table.ask(&viewer, "plv #5"), "plv #5 8");
    assert_eq!(table.join("blue").heard(), "WELCOME|ko");
    assert!(table.join("GRAPHIC").heard().ends_with("seg red"));
    assert_eq!(table.host.wake_time(), None);
}
