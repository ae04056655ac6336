//! The real viewer's state, held against the server's.

use zappy_protocol::LineSplitter;
use zappy_protocol::recording::{Micros, Record, Sender};
use zappy_server::Game;
use zappy_state::{Session, Summary};

#[derive(Default)]
pub struct Watcher {
    pub session: Session,
    splitter: LineSplitter,
}

impl Watcher {
    pub fn feed(&mut self, time: Micros, bytes: &[u8]) {
        let record = |line: &[u8]| {
            self.session.take(Record { time: Some(time), sender: Sender::Server, line });
        };
        self.splitter.feed(bytes, record);
    }

    #[track_caller]
    pub fn assert_holds(&self, game: &Game) {
        assert_eq!(Summary::of(&self.session).first_deviations, Default::default());
        let (seen, config) = (self.session.latest(), game.config());
        assert_eq!((seen.size(), seen.winner()), (Some(config.size), game.winner()));
        assert!(seen.teams().iter().map(|team| &*team.name).eq(config.teams.iter().rev()));
        for place in config.size.places() {
            assert_eq!(seen.tiles().get(place), game.tile(place), "tile {place}");
        }
        assert_eq!(seen.players().len(), game.players().len());
        for (seen_player, player) in seen.players().zip(game.players()) {
            let zappy_state::Player { id, place, level, inventory, team, .. } = *seen_player;
            assert_eq!((id, place, level), (player.id, player.place, player.level));
            assert_eq!((inventory, seen.heading(seen_player)), (player.inventory, player.heading));
            assert_eq!(*seen.team(team).name, config.teams[player.team]);
            let chants = seen.rituals(seen.time()).any(|(ritual, _)| ritual.players.contains(&id));
            assert_eq!(chants, player.is_in_ritual(), "#{id}");
        }
        let eggs: Vec<_> = seen.eggs().iter().map(|(id, egg)| (id, egg.place)).collect();
        assert_eq!(eggs, game.eggs().iter().map(|(id, egg)| (id, egg.place)).collect::<Vec<_>>());
    }
}
