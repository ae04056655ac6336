mod dialects;
mod games;
mod program;
mod setbacks;

use zappy_ai::{Match, Nursery, Strategy};
use zappy_protocol::Size;
use zappy_server::{Config, Game, Outbox, Units};

const TEAM: &str = "red";
/// Seven rituals take 2,100, and the best public AI takes 3,044.
const QUICK: Units = 3_000;
const PATIENT: Units = 20_000;

fn config(width: u32, height: u32, seed: u64) -> Config {
    Config::new(Size { width, height }, &[TEAM], 1, seed)
}

fn ours(team: &str, seed: u64) -> Nursery {
    Strategy::Climber.nursery(team, seed)
}

fn start(config: Config, nurseries: Vec<Nursery>) -> Match {
    Match::new(Game::new(config).unwrap(), Outbox::default(), nurseries)
}

fn solo(config: Config) -> Match {
    let nursery = ours(TEAM, !config.seed);
    start(config, vec![nursery])
}

#[track_caller]
fn assert_wins(mut contest: Match, limit: Units) {
    contest.run_until(limit);
    assert_eq!(contest.game.winner(), Some(TEAM), "by {limit} in {:?}", contest.game.config());
}
