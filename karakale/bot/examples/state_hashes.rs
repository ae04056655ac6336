//! Has the pilot play the campaign, and prints the state's hash after each level. Every build must
//! print the same for one seed: `cargo run -p karakale-bot --example state_hashes -- SEED`.

use std::error::Error;

use karakale_bot::Pilot;
use karakale_content::{Files, load};
use karakale_sim::{TICKS_PER_SECOND, World};
use karakale_stored::Persist;

const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).ok_or("give a seed")?.parse()?;
    let content = load(&Files::builtin())?.content;
    let normal = content.config.difficulties.find("normal").ok_or("there is no normal")?;
    let (mut world, mut pilot) = (World::new(content.clone()), Pilot::new(&content, seed));
    let player = world.join().expect("the world is empty");
    for level in content.config.campaign.levels() {
        world.start_level(level, normal, seed);
        let ticks = pilot.play_level(&mut world, player, MAX_TICKS).ticks;
        println!("{}: {:016x} after {ticks} ticks", content.levels.name(level), world.state_hash());
    }
    Ok(())
}
