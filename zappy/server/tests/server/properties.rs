//! What holds in any game.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use zappy_protocol::drone::Command;
use zappy_protocol::recording::Reader;
use zappy_protocol::rules::elevation;
use zappy_protocol::{Heading, Place, Resource, Size, Stock};
use zappy_server::{Config, Game, Outbox, Settings};

use crate::table::{Peer, Table, settings};
use crate::watcher::Watcher;
use crate::world::{ground, sum};

#[derive(Clone, Debug)]
enum Move {
    Join(&'static str),
    Watch,
    Leave(usize),
    Send(usize, String),
    Wait(u64),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let plain = "Forward|Forward|Left|Right|Look|Inventory|Fork|Eject|Incantation|Broadcast a b|?";
    let line = prop_oneof![
        2 => select(plain.split('|').collect::<Vec<_>>()).prop_map(String::from),
        1 => (select(&["Take", "Set"]), select(&Resource::ALL))
            .prop_map(|(verb, resource)| format!("{verb} {}", resource.name())),
    ];
    let one = prop_oneof![
        3 => select(&["red", "blue"]).prop_map(Move::Join),
        1 => Just(Move::Watch),
        1 => any::<usize>().prop_map(Move::Leave),
        40 => (any::<usize>(), line).prop_map(|(who, line)| Move::Send(who, line)),
        10 => (1..90u64).prop_map(Move::Wait),
    ];
    prop::collection::vec(one, 100..300)
}

fn worlds() -> impl Strategy<Value = Settings> {
    (1..6u32, 1..6u32, any::<u64>()).prop_map(|(width, height, seed)| {
        let mut settings = settings(width, height);
        settings.game.seed = seed;
        settings
    })
}

struct Match {
    table: Table,
    drones: Vec<Peer>,
    viewers: Vec<(Peer, Watcher)>,
}

impl Match {
    fn new(settings: &Settings) -> Self {
        let mut game = Self { table: Table::new(settings), drones: vec![], viewers: vec![] };
        [Move::Watch, Move::Join("red")].iter().for_each(|first| game.play(first));
        game
    }

    fn play(&mut self, next: &Move) {
        let Self { table, drones, viewers } = self;
        match next {
            Move::Join(team) => drones.push(table.join(team)),
            Move::Watch => viewers.push((table.join("GRAPHIC"), Watcher::default())),
            Move::Leave(who) if drones[who % drones.len()].is_closed() => {}
            Move::Leave(who) => table.disconnect(&drones[who % drones.len()]),
            Move::Send(who, line) => table.send(&drones[who % drones.len()], line),
            Move::Wait(units) => (0..*units).for_each(|_| self.tick()),
        }
        self.relay();
    }

    fn tick(&mut self) {
        self.table.wait(1);
        self.relay();
    }

    fn relay(&mut self) {
        for (peer, watcher) in &mut self.viewers {
            watcher.feed(self.table.time, &peer.bytes());
        }
    }

    fn assert_viewers_agree(&self) {
        self.viewers.iter().for_each(|(_, watcher)| watcher.assert_holds(self.table.game()));
    }
}

/// Waits a unit, and checks that only meals, deaths, rituals and refills make or unmake anything.
fn assert_tick_conserves(table: &mut Table, viewer: &Peer) {
    let everything = |game: &Game| {
        sum(game.players().map(|player| player.inventory).chain([Stock(ground(game))]))
    };
    let before = table.game().clone();
    viewer.heard();
    table.wait(1);
    let (game, heard) = (table.game(), viewer.heard());
    let (mut used, mut previous) = (Vec::new(), "");
    for line in heard.split('|') {
        let words: Vec<_> = line.split(' ').collect();
        match words[0] {
            "pin" if !previous.starts_with("pgt") && !previous.starts_with("pdr") => {
                used.push(Stock([1, 0, 0, 0, 0, 0, 0]));
            }
            "pie" if words[3] == "1" => {
                let risen_to: u8 = previous.rsplit(' ').next().unwrap().parse().unwrap();
                used.push(elevation(risen_to - 1).unwrap().stones);
            }
            "pdi" => used.push(before.player(words[1][1..].parse().unwrap()).unwrap().inventory),
            _ => {}
        }
        previous = line;
    }
    let after = Stock(sum(used.into_iter().chain([Stock(everything(game))])));
    if game.now() % 20 == 0 {
        assert!(after.covers(Stock(everything(&before))), "{heard}");
    } else {
        assert_eq!(after.0, everything(&before), "{heard}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_viewer_that_joins_at_any_moment_holds_the_servers_state(
        settings in worlds(),
        moves in moves(),
    ) {
        let mut game = Match::new(&settings);
        for next in &moves {
            game.play(next);
            game.assert_viewers_agree();
        }
    }

    #[test]
    fn a_viewer_works_out_the_cause_of_each_failed_ritual_that_the_server_traces(
        settings in worlds(),
        moves in moves(),
    ) {
        let mut game = Match::new(&Settings { trace: true, ..settings });
        moves.iter().chain([&Move::Wait(300)]).for_each(|next| game.play(next));
        let log = game.table.host.take_log();
        let traced: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" fails: ")?.1)).collect();
        let entries = game.viewers[0].1.session.history().entries_after(0);
        let ends = entries.filter(|entry| entry.text.starts_with(b"pie"));
        prop_assert_eq!(ends.filter_map(|entry| entry.cause).collect::<Vec<_>>(), traced);
    }

    #[test]
    fn resources_are_conserved_between_refills(settings in worlds(), moves in moves()) {
        let mut game = Match::new(&settings);
        let (viewer, _) = game.viewers.remove(0);
        for next in &moves {
            match next {
                Move::Wait(units) => {
                    (0..*units).for_each(|_| assert_tick_conserves(&mut game.table, &viewer));
                }
                Move::Watch => {}
                other => game.play(other),
            }
        }
    }

    #[test]
    fn the_same_seed_and_inputs_give_the_same_game_watched_or_not(
        settings in worlds(),
        moves in moves(),
    ) {
        let (mut watched, mut unwatched) = (Match::new(&settings), Match::new(&settings));
        unwatched.table.disconnect(&unwatched.viewers[0].0);
        for next in &moves {
            watched.play(next);
            match next {
                Move::Watch => {}
                Move::Wait(units) => unwatched.table.wait(*units),
                other => unwatched.play(other),
            }
        }
        prop_assert!(watched.table.game() == unwatched.table.game());
        for (one, other) in watched.drones.iter().zip(&unwatched.drones) {
            prop_assert_eq!(one.heard(), other.heard());
        }
    }
}

#[test]
fn another_seed_gives_another_map() {
    let tiles = |seed| {
        let game = Game::new(Config { seed, ..settings(10, 10).game }).unwrap();
        game.config().size.places().map(|place| game.tile(place)).collect::<Vec<_>>()
    };
    assert_ne!(tiles(1), tiles(2));
}

/// What brings a drone to the corner tile, and has the first call rituals there.
fn pilgrim(game: &Game, id: u64) -> Option<Command> {
    let player = game.player(id).filter(|player| player.pending() == 0)?;
    let towards = if player.place.x > 0 { Heading::West } else { Heading::North };
    Some(match player.place {
        Place { x: 0, y: 0 } if player.is_in_ritual() => return None,
        Place { x: 0, y: 0 } if id > 0 => Command::Take(Resource::Food),
        Place { x: 0, y: 0 } if game.players().all(|other| other.place == player.place) => {
            Command::Incantation
        }
        Place { x: 0, y: 0 } => Command::Look,
        _ if player.heading == towards => Command::Forward,
        _ => Command::Right,
    })
}

#[test]
fn viewers_that_join_all_through_a_game_follow_it_to_its_winner() {
    let mut game = Match::new(&settings(7, 5));
    (0..5).for_each(|_| game.play(&Move::Join("red")));
    game.table.stage("tile 0 0 50 50 50 50 50 50 50");
    for id in 0..6 {
        game.table.stage(&format!("inventory {id} food 30"));
    }
    while game.table.game().winner().is_none() {
        assert!(game.table.game().now() < 3000);
        for id in 0..6 {
            if let Some(command) = pilgrim(game.table.game(), id as u64) {
                game.play(&Move::Send(id, command.to_string()));
            }
        }
        game.tick();
        if game.table.game().now().is_multiple_of(97) {
            game.play(&Move::Watch);
        }
        game.assert_viewers_agree();
    }
    game.play(&Move::Watch);
    game.assert_viewers_agree();
}

#[test]
fn a_game_in_virtual_time_is_recorded_for_the_viewer() {
    let mut game = Game::new(Config::new(Size { width: 6, height: 9 }, &["red"], 6, 3)).unwrap();
    let mut out = Outbox::recording(&game, 50);
    game.set_tile(Place::default(), Stock([50; 7]), &mut out).unwrap();
    for _ in 0..6 {
        let id = game.join("red", &mut out).unwrap();
        game.set_inventory(id, Stock([30, 0, 0, 0, 0, 0, 0]), &mut out).unwrap();
    }
    while game.step(&mut out) {
        for id in 0..6 {
            if let Some(command) = pilgrim(&game, id) {
                game.submit(id, command, &mut out);
            }
        }
    }
    assert_eq!(game.winner(), Some("red"));
    let mut watcher = Watcher::default();
    let file = out.into_recording().unwrap();
    Reader::default().feed(&file, |record| watcher.session.take(record)).unwrap();
    watcher.assert_holds(&game);
    assert_eq!(watcher.session.latest().time(), game.now() * 20_000);
}
