//! A crowd of enemies after one player, for timing ticks.

use karakale_content::limits::MAX_ENEMIES;
use karakale_content::{Files, Pose, Report, load};
use karakale_sim::{MAX_PLAYERS, PlayerCommand, PlayerId, TICKS_PER_SECOND, World, centre_of};
use tilecast_core::{IVec2, Random};

use crate::Pilot;

/// The number of cells from one wall of a room to the next.
const ROOM: usize = 8;
/// This makes the enemies about as dense as in a campaign level.
const ROOMS_PER_ENEMY: f32 = 0.4;
/// A player who walks less than this in a second is hemmed in.
const HEMMED_IN: f32 = 1.0;
const LEGEND: &str = r#"{
    "a": {"enemy": "guard"}, "b": {"enemy": "breacher"}, "c": {"enemy": "gunner"},
    "d": {"enemy": "hound"}, "e": {"enemy": "watcher"}, "f": {"enemy": "juggernaut"},
    "g": {"enemy": "bulwark"}, "h": {"enemy": "gargoyle"}, "i": {"enemy": "mender"},
    "p": {"prop": "pillar"}
}"#;
/// The enemies are drawn from this in turn.
const MIX: &[u8] = b"aaaabbcddefgghi";

/// Enemies of every type but the bosses, all hunting an invulnerable player who runs about and never shoots, in
/// rooms joined by doors. The map's area grows with their number. A player who is hemmed in is put
/// in another room, so that the chase never settles.
///
/// Time [`World::tick`] with what [`Self::commands`] gives, and leave the pilot's own time out.
pub struct Horde {
    pub world: World,
    pilot: Pilot,
    random: Random,
    /// How far the player had walked at the last whole second.
    walked: f32,
}

impl Horde {
    /// # Errors
    /// If the map would be past a level's limits, as it is from about 1,500 enemies.
    pub fn new(enemies: usize) -> Result<Self, Report> {
        let mut files = Files::builtin();
        files.insert("levels/horde.json", format!(r#"{{"map": "horde", "legend": {LEGEND}}}"#));
        files.insert("maps/horde.txt", draw_map(enemies.min(MAX_ENEMIES + 1)));
        let content = load(&files)?.content;
        let level = content.levels.find("horde").expect("it was just added");
        let pilot = Pilot::peaceful(&content, 0);
        let mut world = World::new(content);
        world.join();
        world.start_level(level, world.scene().setup().difficulty, 0);
        world.set_invulnerable(PlayerId::FIRST, true);
        world.wake_enemies();
        // They hurt each other, and a horde that thinned itself out would be cheaper to tick.
        world.edit(|state| {
            for enemy in state.scene.enemies.values_mut() {
                enemy.full_health = 1e6;
                enemy.health = enemy.full_health;
            }
        });
        Ok(Self { world, pilot, random: Random::new(0), walked: 0.0 })
    }

    /// The commands for the next tick.
    pub fn commands(&mut self) -> [PlayerCommand; MAX_PLAYERS] {
        if self.world.scene().progress().ticks % TICKS_PER_SECOND == TICKS_PER_SECOND - 1 {
            self.free_player();
        }
        let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
        commands[PlayerId::FIRST.index()] = self.pilot.command(&self.world, PlayerId::FIRST);
        commands
    }

    fn free_player(&mut self) {
        let Some(player) = self.world.player(PlayerId::FIRST) else { return };
        let (walked, facing) = (player.walked, player.motion.facing);
        let is_hemmed_in = walked - self.walked < HEMMED_IN;
        self.walked = walked;
        if is_hemmed_in {
            let rooms = self.world.scene().terrain().size() / ROOM as i32;
            let room =
                IVec2::from(rooms.to_array().map(|count| self.random.below(count as u32) as i32));
            let position = centre_of(room * ROOM as i32 + ROOM as i32 / 2);
            self.world.teleport(PlayerId::FIRST, Pose { position, height: 0.0, facing });
        }
    }
}

fn draw_map(enemies: usize) -> Vec<u8> {
    let rooms = ((enemies as f32 * ROOMS_PER_ENEMY) as usize).max(4);
    let down = rooms.isqrt();
    let across = rooms.div_ceil(down);
    let mut map = vec![vec![b'#'; across * ROOM + 1]; down * ROOM + 1];
    let mut random = Random::new(0);
    let inside = |random: &mut Random| 1 + random.below(ROOM as u32 - 1) as usize;
    for (top, left) in (0..down * across).map(|room| (room / across * ROOM, room % across * ROOM)) {
        map[top + 1..top + ROOM].iter_mut().for_each(|row| row[left + 1..left + ROOM].fill(b'.'));
        map[top + 2][left + 2] = b'p';
        map[top + ROOM - 3][left + ROOM - 3] = b'#';
        // Each row of rooms is joined from end to end, and the first column joins the rows.
        if left > 0 {
            map[top + inside(&mut random)][left] = b'D';
        }
        if top > 0 && (left == 0 || random.chance(0.7)) {
            map[top][left + inside(&mut random)] = b'D';
        }
    }
    map[down / 2 * ROOM + ROOM / 2][across / 2 * ROOM + ROOM / 2] = b'@';
    for &kind in MIX.iter().cycle().take(enemies) {
        loop {
            let row = random.below(down as u32) as usize * ROOM + inside(&mut random);
            let column = random.below(across as u32) as usize * ROOM + inside(&mut random);
            if map[row][column] == b'.' {
                map[row][column] = kind;
                break;
            }
        }
    }
    map.join(&b'\n')
}
