//! Armour, power-ups, shared ammunition, second fires, the kick and the bomb.

use karakale_content::{Content, load};
use karakale_sim::{EventKind, PlayerCommand, WeaponPhase, World};
use proptest::prelude::*;
use tilecast_core::{Angle, Vec3};

use crate::content::blank_art;
use crate::game::*;

const LEGEND: &str = r#"{
    "@": {"start": true, "facing": "east"},
    "g": {"enemy": "guard"}, "h": {"enemy": "hound", "facing": "west"},
    "c": {"enemy": "breacher"}, "B": {"enemy": "juggernaut"},
    "+": {"pickup": "medkit"}, "e": {"pickup": "elixir"}, "A": {"pickup": "helmet"},
    "a": {"pickup": "ammo_box"}, "p": {"pickup": "powder"}, "k": {"pickup": "gold_key"},
    "F": {"pickup": "fury"}, "H": {"pickup": "haste"}, "W": {"pickup": "ward"},
    "!": {"signal": "trap"}, "|": {"door": "gate", "until": "trap"},
    "w": {"ceiling": "beams", "floor_height": 0.25, "ceiling_height": 0.8},
    "t": {"floor_height": 2}, "T": {"floor_height": 2, "enemy": "guard"},
    "m": {"floor_height": 1}, "M": {"floor_height": 1, "start": true, "facing": "east"},
    "/": {"stairs": "east", "rise": 0.5, "ceiling": "beams", "ceiling_height": 2}
}"#;

/// Content with all of the new keys, under open sky.
pub fn armed(map: &str) -> Content {
    let mut files = blank_art();
    files.insert("config.json", include_str!("arms.json"));
    files.insert(
        "levels/0.json",
        format!(r#"{{"map": "0", "ceiling": "sky", "legend": {LEGEND}}}"#),
    );
    files.insert("maps/0.txt", map);
    load(&files).unwrap_or_else(|report| panic!("{report}")).content
}

/// With the pistol up.
pub fn start(map: &str) -> Game {
    let mut game = Game::of(armed(map));
    game.wait(0.5);
    game
}

fn corridor(cells: &str) -> Game {
    let wall = "#".repeat(cells.len() + 2);
    start(&format!("{wall}\n#{cells}#\n{wall}"))
}

impl Game {
    pub fn second_fire(&mut self) {
        self.wait_until(3.0, |game| game.me().arsenal.phase == WeaponPhase::Idle);
        self.tick(PlayerCommand { second_fire: true, ..self.still() });
    }

    fn throw(&mut self, yaw: Angle, slope: f32) {
        let pitch = PlayerCommand::pitch_from_slope(slope);
        self.tick(PlayerCommand { throw: true, pitch, ..PlayerCommand::facing(yaw) });
    }

    /// The magazine and the reserve of the weapon in hand.
    fn ammunition(&self) -> (u16, u16) {
        let (arsenal, config) = (self.me().arsenal, &self.world.content().config);
        (arsenal.slot(arsenal.current).magazine, arsenal.reserve(arsenal.current, config))
    }

    fn bomb(&self) -> Option<Vec3> {
        self.world.scene().projectiles().values().next().map(|it| it.position.extend(it.height))
    }

    fn suffer_a_bite(&mut self) {
        self.take_events();
        self.wait_until(5.0, |game| count!(game, PlayerHurt { .. }) > 0);
    }
}

#[test]
fn armour_takes_its_share_until_it_is_gone() {
    let mut game = corridor("@A.........h");
    game.walk(EAST, 0.4);
    assert_eq!(game.me().armour, 30.0);
    game.put(1.5, 11.5, EAST);
    for left in [(80.0, 10.0), (50.0, 0.0), (10.0, 0.0)] {
        game.suffer_a_bite();
        assert_eq!((game.me().health, game.me().armour), left);
    }
}

#[test]
fn pickups_stop_at_their_own_limits_and_the_gains_go_to_the_next_level() {
    let mut game = corridor("@e+eeAAA.");
    game.walk(EAST, 3.0);
    assert_eq!((game.me().health, game.me().armour), (200.0, 50.0));
    assert_eq!(
        game.world.scene().pickups().values().count(),
        3,
        "the medkit, an elixir and a helmet"
    );
    let setup = game.world.scene().setup();
    game.world.start_level(setup.level, setup.difficulty, 0);
    assert_eq!((game.me().health, game.me().armour), (200.0, 50.0));
}

#[test]
fn fury_multiplies_damage_until_it_ends() {
    let mut game = corridor("@F....g");
    game.walk(EAST, 0.3);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 70.0);
    let lasted = game.wait_until(6.0, |game| count!(game, PowerUpEnded { .. }) == 1);
    assert_near(lasted, 4.85, 0.1);
    game.shoot_at(0);
    assert_eq!(game.enemy(0).health, 60.0);
}

#[test]
fn haste_quickens_feet_and_weapons() {
    let mut game = corridor("@H..........");
    game.walk(EAST, 0.6);
    assert_near(game.me().velocity.length(), 6.0, 0.01);
    game.hold(PlayerCommand { fire: true, ..game.still() }, 0.35);
    assert_eq!(count!(game, PlayerFired { .. }), 4);
}

#[test]
fn a_ward_lessens_damage_before_armour_takes_its_share() {
    let mut game = corridor("@WA........h");
    game.walk(EAST, 0.6);
    game.put(1.5, 11.5, EAST);
    game.suffer_a_bite();
    assert_eq!((game.me().health, game.me().armour), (95.0, 25.0));
}

#[test]
fn weapons_of_one_type_draw_on_one_reserve_and_a_box_fills_it_once() {
    let mut game = corridor("@..a.");
    game.arm("shotgun");
    assert_eq!(game.ammunition(), (4, 8));
    game.shoot(EAST, 0.0);
    game.shoot(EAST, 0.0);
    game.wait(2.0);
    game.tick(PlayerCommand { weapon: Some(0), ..game.still() });
    game.wait(1.0);
    assert_eq!(game.ammunition(), (4, 4), "the shotgun's reload took the pistol's bullets");
    game.walk(EAST, 1.0);
    assert_eq!(game.ammunition(), (4, 14));
}

#[test]
fn separate_reserves_are_poured_together_in_content_that_has_types() {
    let mut old = Game::new("####\n#@.#\n####");
    old.arm("shotgun");
    let mut world = World::new(armed("####\n#@.#\n####"));
    world.adopt_players(&old.world);
    let arsenal = world.player(ME).unwrap().arsenal;
    // 6 for the pistol, and 4 for the shotgun, whose shots now take two rounds each.
    assert_eq!(arsenal.ammunition[..2], [14, 2]);
    assert_eq!((arsenal.slots[1].magazine, arsenal.wanted.index()), (4, 1));

    let mut again = World::new(armed("####\n#@.#\n####"));
    again.adopt_players(&world);
    assert_eq!(again.player(ME).unwrap().arsenal, arsenal);
}

#[test]
fn a_second_fire_takes_its_rounds_pierces_and_reloads_when_too_few_are_left() {
    let mut game = corridor("@.g.g.g");
    game.second_fire();
    let health: Vec<_> = game.enemies().map(|enemy| enemy.health).collect();
    assert_eq!((health, game.ammunition()), (vec![70.0, 70.0, 100.0], (1, 6)));
    game.second_fire();
    assert_eq!(game.me().arsenal.phase, WeaponPhase::Reload);
}

#[test]
fn a_second_fire_that_cannot_be_paid_for_clicks_and_keeps_the_weapon() {
    let mut game = corridor("@...");
    game.hold(PlayerCommand { second_fire: true, ..game.still() }, 8.0);
    assert_eq!((count!(game, PlayerFired { .. }), count!(game, DryFire { .. })), (3, 1));
    game.shoot(EAST, 0.0);
    assert_eq!((count!(game, PlayerFired { .. }), game.ammunition()), (4, (0, 0)));
}

#[test]
fn recoil_throws_the_shooter_back() {
    let mut game = corridor("...@...");
    game.arm("shotgun");
    game.second_fire();
    game.wait(1.0);
    assert!(game.position().y < 4.0, "{}", game.position());
}

#[test]
fn a_kick_lands_during_a_reload_and_shoves() {
    let mut game = corridor("@g.....");
    game.shoot(WEST, 0.0);
    game.hold(PlayerCommand { reload: true, ..PlayerCommand::facing(EAST) }, 0.4);
    game.tick(PlayerCommand { kick: true, ..game.still() });
    assert_eq!((game.enemy(0).health, game.me().arsenal.phase), (95.0, WeaponPhase::Reload));
    game.wait(1.0);
    assert!(game.enemy(0).motion.position.y > 3.0, "{}", game.enemy(0).motion.position);
}

#[test]
fn each_press_throws_one_bomb_while_there_is_powder() {
    let mut game = corridor("p.@.............");
    let throw = PlayerCommand { throw: true, ..game.still() };
    game.hold(throw, 2.0);
    assert_eq!(count!(game, PlayerFired { .. }), 1);
    for _ in 0..2 {
        game.wait(0.6);
        game.tick(throw);
    }
    assert_eq!((count!(game, PlayerFired { .. }), count!(game, DryFire { .. })), (2, 1));
    game.walk(WEST, 1.0);
    assert_eq!(game.me().arsenal.ammunition[1], 3);
}

#[test]
fn a_bomb_comes_back_off_a_wall_lies_still_and_bursts_when_its_fuse_ends() {
    let mut game = corridor(".....@..");
    game.throw(EAST, 0.0);
    game.wait(2.5);
    let at_rest = game.bomb().unwrap();
    assert!(at_rest.y < 8.5 && at_rest.z < 0.1, "{at_rest}");
    assert!((2..8).contains(&count!(game, ProjectileBounced { .. })));
    assert_near(game.wait_until(1.0, |game| game.bomb().is_none()), 0.5, 0.04);
    let burst = game.events.iter().find(|it| matches!(it.kind, EventKind::ProjectileBurst { .. }));
    assert!(burst.unwrap().position.distance(at_rest.truncate()) < 0.01);
}

#[test]
fn a_bomb_is_lobbed_onto_a_ledge_and_bursts_on_a_foe() {
    let mut game = start("###########\nX@...ttTtt#\n###########");
    game.throw(EAST, 0.8);
    assert!(game.wait_until(3.0, |game| game.bomb().is_none()) < 2.0);
    assert_eq!(game.enemy(0).health, 60.0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_bomb_never_gets_into_the_ground_or_a_slab(yaw: u16, slope in -1.5..1.5_f32) {
        let mut game = start("#######\n#t.w.m#\n#./@.w#\n#m.#.t#\n#######");
        game.throw(Angle(yaw), slope);
        while let Some(bomb) = game.bomb() {
            let heights = game.world.scene().terrain().heights(bomb.truncate().floor().as_ivec2());
            let is_in_slab = heights.underside < bomb.z && bomb.z < heights.top;
            prop_assert!(bomb.z >= heights.ground_at(bomb.truncate().fract()) && !is_in_slab, "{bomb}");
            game.tick(game.still());
        }
    }
}
