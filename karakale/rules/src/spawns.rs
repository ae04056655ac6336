//! When and where a player comes back.

use karakale_content::Pose;
use karakale_sim::{Motion, Player, PlayerId, World};
use tilecast_core::{Random, Vec3};

pub const RESPAWN_SECONDS: f32 = 3.0;
/// A dead player who fires comes back after this.
pub const EARLY_RESPAWN_SECONDS: f32 = 1.0;

/// A foe who can see a spawn counts as this much of their distance from it.
const IN_SIGHT: f32 = 0.5;
/// Further than this from every foe is all equally safe, which keeps spawns hard to foretell.
const SAFE_DISTANCE: f32 = 16.0;
/// Someone this near to a spawn is standing on it.
const OCCUPIED: f32 = 0.7;
/// In co-op, an ally this near to an enemy that is fighting is no place to come back at.
const FIGHT_DISTANCE: f32 = 8.0;

pub(crate) fn is_due(player: &Player, fires: bool) -> bool {
    let wait = if fires { EARLY_RESPAWN_SECONDS } else { RESPAWN_SECONDS };
    player.seconds_dead().is_some_and(|seconds| seconds >= wait)
}

/// The free spawn that is furthest from every foe among the eyes of `others`. Chance settles ties.
/// `None` if someone stands on each.
pub(crate) fn furthest(
    world: &World,
    id: PlayerId,
    others: &[(PlayerId, Vec3)],
    random: &mut Random,
) -> Option<Pose> {
    let (level, terrain) = (world.level(), world.scene().terrain());
    let safety = |spawn: &Pose| {
        let room = others.iter().map(|&(other, place)| {
            let eye = Motion::at_rest(*spawn).eye();
            let distance = place.distance(eye);
            if distance < OCCUPIED {
                0.0
            } else if !world.are_foes(id, other) {
                SAFE_DISTANCE
            } else if terrain.sees(place, eye) {
                distance * IN_SIGHT
            } else {
                distance
            }
        });
        room.fold(SAFE_DISTANCE, f32::min)
    };
    let open = level.spawns.iter().filter(|spawn| terrain.stand(**spawn, 0.0).is_some());
    let rated = open.map(|spawn| (safety(spawn), random.next_u64(), *spawn));
    let best = rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    best.filter(|(safety, ..)| *safety > 0.0).map(|(.., spawn)| spawn)
}

/// Beside an ally who is out of the fighting and on safe ground, so that nobody walks the level again, or else at the
/// level's start.
pub(crate) fn with_allies(world: &World, id: PlayerId) -> Pose {
    let is_calm = |ally: &&Player| {
        let mut fighting = world.scene().enemies().values().filter(|enemy| enemy.is_engaged());
        fighting.all(|enemy| enemy.motion.position.distance(ally.motion.position) > FIGHT_DISTANCE)
    };
    let has_firm_ground = |ally: &&Player| {
        let floor = world.scene().terrain().effect_on(world.level(), &ally.motion);
        let is_over_floor =
            ally.motion.height == world.scene().terrain().floor_under(ally.motion.feet());
        is_over_floor && floor.is_none_or(|floor| floor.damage == 0.0)
    };
    let mut allies = world.players().filter(|other| other.id != id && other.is_alive());
    allies.find(|ally| is_calm(ally) && has_firm_ground(ally)).map_or(world.level().start, pose_of)
}

pub(crate) fn pose_of(player: &Player) -> Pose {
    player.motion.pose()
}
