//! What a bot sees and hears of its foes. Nothing else in a bot may look at them.

use karakale_content::Figure;
use karakale_sim::{
    Actor, Event, EventKind, Player, Projectile, TICK_SECONDS, World, cell_of, centre_of,
};
use tilecast_core::{Vec2, Vec3};

use crate::skill::Talent;
use crate::threats::{is_guarded, remoteness, way_out_of_rush};

/// The cosine of half its field of view, which is 100 degrees wide.
const VIEW_COSINE: f32 = 0.643;
const SIGHT_RANGE: f32 = 22.0;
/// It feels a body this near, whichever way it faces.
const TOUCH_RANGE: f32 = 0.6;
const FOOTSTEP_RANGE: f32 = 6.0;
const PICKUP_RANGE: f32 = 10.0;
const GUNFIRE_RANGE: f32 = 24.0;
/// The share of its range that a sound keeps behind a wall.
const MUFFLED: f32 = 0.6;
/// Another foe must be this much nearer before it turns from the one that it is on.
const LOYALTY: f32 = 0.55;
/// A foe who is back in sight within this time is no surprise.
const GLIMPSE_SECONDS: f32 = 1.0;
/// A clue is forgotten after this long.
pub(crate) const MEMORY_SECONDS: f32 = 7.0;
/// A projectile that will pass this near is a threat.
const NEAR_MISS: f32 = 0.9;
/// An omniscient bot takes on only foes who are this near, or it would never get on.
const ENGAGE_RANGE: f32 = 11.0;
/// A sleeping enemy is left alone until it is this near, since a shot would wake its comrades.
const SLEEPER_RANGE: f32 = 2.5;

/// The share of a foe's height that it looks for, and aims at.
const CHEST: f32 = 0.65;

/// Whether players fight each other, and not the level's enemies.
pub(crate) fn is_versus(world: &World) -> bool {
    world.terms().is_some_and(|terms| terms.versus)
}

/// What a bot is allowed to know.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Perception {
    /// Only what a person in its place could see, hear and remember.
    Human,
    /// Where every item and enemy is. It sees foes all round it, though not through walls.
    Omniscient,
}

impl Perception {
    /// Whether a player who faces `ahead` has a point in view.
    pub fn sees(self, world: &World, me: &Player, ahead: Vec2, point: Vec3) -> bool {
        let offset = point.truncate() - me.motion.position;
        let distance = offset.length();
        let is_in_view = match self {
            Self::Human => distance < SIGHT_RANGE && offset.dot(ahead) >= distance * VIEW_COSINE,
            Self::Omniscient => distance < ENGAGE_RANGE,
        };
        (is_in_view || distance < TOUCH_RANGE)
            && world.scene().terrain().sees(me.motion.eye(), point)
    }
}

/// A foe as a bot believes them to be, which lags behind each change of course.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub who: Actor,
    pub position: Vec2,
    /// How fast they move, in cells a second.
    pub velocity: Vec2,
    /// The height of their feet.
    pub feet: f32,
    /// How tall they are.
    pub height: f32,
    /// Shots do them no harm at the moment.
    pub is_shielded: bool,
    /// They carry a shield, and it is towards the bot.
    pub is_guarded: bool,
}

impl Foe {
    pub fn chest(&self) -> Vec3 {
        self.position.extend(self.feet + self.height * CHEST)
    }
}

/// Where a foe was last seen or heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub position: Vec3,
    /// How old the clue is.
    pub seconds: f32,
    /// It has just been hurt from there.
    pub is_urgent: bool,
}

#[derive(Default)]
pub(crate) struct Senses {
    last_seen: Option<Foe>,
    seen_seconds: f32,
    unseen_seconds: f32,
    pub clue: Option<Clue>,
}

impl Senses {
    /// Takes in the last tick, and returns the foe to fight, once it has had time to react.
    pub fn update(
        &mut self,
        world: &World,
        me: &Player,
        perception: Perception,
        talent: &Talent,
    ) -> Option<Foe> {
        self.clue = self.clue.map(|clue| Clue { seconds: clue.seconds + TICK_SECONDS, ..clue });
        self.clue = self.clue.filter(|clue| clue.seconds < MEMORY_SECONDS);
        world.events().iter().for_each(|event| self.hear(world, me, event));

        let Some(seen) = self.nearest_in_view(world, me, perception) else {
            self.unseen_seconds += TICK_SECONDS;
            if self.unseen_seconds > GLIMPSE_SECONDS {
                self.last_seen = None;
                self.seen_seconds = 0.0;
            }
            return None;
        };
        let foe = match self.last_seen {
            Some(old) if old.who == seen.who && self.unseen_seconds == 0.0 => {
                let share = TICK_SECONDS / talent.tracking_seconds;
                let expected = old.position + old.velocity * TICK_SECONDS;
                let velocity = old.velocity.lerp(seen.velocity, share);
                Foe { position: expected.lerp(seen.position, share), velocity, ..seen }
            }
            _ => {
                // If it is in a fight already, it is quicker to turn on the next foe.
                let head_start = talent.reaction_seconds - talent.retarget_seconds;
                self.seen_seconds = self.seen_seconds.min(head_start);
                Foe { velocity: Vec2::ZERO, ..seen }
            }
        };
        self.last_seen = Some(foe);
        self.unseen_seconds = 0.0;
        self.seen_seconds += TICK_SECONDS;
        self.clue = Some(Clue {
            position: seen.position.extend(seen.feet),
            seconds: 0.0,
            is_urgent: false,
        });
        (self.seen_seconds >= talent.reaction_seconds).then_some(foe)
    }

    fn nearest_in_view(&self, world: &World, me: &Player, perception: Perception) -> Option<Foe> {
        let (content, ahead) = (world.content(), me.motion.facing.direction());
        let height = |figure: Figure| content.art.masks[figure.mask].stands * figure.mask_scale;
        let rivals =
            world.players().filter(|other| other.is_alive() && world.are_foes(me.id, other.id));
        let rivals = rivals.map(|rival| Foe {
            who: Actor::Player(rival.id),
            position: rival.motion.position,
            velocity: rival.motion.step() / TICK_SECONDS,
            feet: rival.motion.height,
            height: height(content.config.player.figure),
            is_shielded: world.seat_state(rival.id).shield > 0,
            is_guarded: false,
        });
        let enemies = world.scene().enemies().iter().filter(|(handle, enemy)| {
            let is_near = enemy.motion.position.distance(me.motion.position) < SLEEPER_RANGE;
            let is_asleep = enemy.is_asleep(&world.level().enemies[handle.index()]);
            enemy.is_alive() && (is_near || !is_asleep)
        });
        let enemies = enemies.map(|(handle, enemy)| Foe {
            who: Actor::Enemy(handle),
            position: enemy.motion.position,
            velocity: enemy.motion.step() / TICK_SECONDS,
            feet: enemy.motion.height,
            height: height(content.config.enemies[enemy.kind].figure),
            is_shielded: !enemy.can_be_hurt(),
            is_guarded: is_guarded(world, me, enemy),
        });

        let mut best = (f32::MAX, None);
        for foe in rivals.chain(enemies) {
            let is_current = self.last_seen.is_some_and(|old| old.who == foe.who);
            let distance =
                foe.position.distance(me.motion.position) * remoteness(world, me, foe.who);
            let remoteness = if is_current { distance * LOYALTY } else { distance }
                + if foe.is_shielded { SIGHT_RANGE } else { 0.0 };
            if remoteness < best.0 && perception.sees(world, me, ahead, foe.chest()) {
                best = (remoteness, Some(foe));
            }
        }
        best.1
    }

    fn hear(&mut self, world: &World, me: &Player, event @ &Event { position, kind }: &Event) {
        let is_foe = |player| world.are_foes(me.id, player);
        let here = me.motion.position;
        let range = match kind {
            EventKind::Footstep { player } if is_foe(player) => FOOTSTEP_RANGE,
            EventKind::PickedUp { player, .. } if is_foe(player) => PICKUP_RANGE,
            EventKind::PlayerFired { player, .. } if is_foe(player) => GUNFIRE_RANGE,
            EventKind::EnemyFired { .. } | EventKind::EnemyAlert { .. } => GUNFIRE_RANGE,
            EventKind::PlayerHurt { player, from, .. } if player == me.id => {
                self.clue = Some(Clue {
                    position: roughly(from.extend(me.motion.height)),
                    seconds: 0.0,
                    is_urgent: true,
                });
                return;
            }
            // It does not go looking for someone whom it saw fall.
            EventKind::PlayerDied { player, .. } => return self.forget(Actor::Player(player)),
            EventKind::EnemyDied { enemy, .. } => return self.forget(Actor::Enemy(enemy)),
            _ => return,
        };
        let source = world.place_of(*event);
        let distance = position.distance(here);
        // A fresh clue gives way only to a nearer one.
        let is_news = self.clue.is_none_or(|old| {
            old.seconds > GLIMPSE_SECONDS
                || (!old.is_urgent && distance < old.position.truncate().distance(here))
        });
        let is_heard = || {
            distance < range * MUFFLED
                || (distance < range && world.scene().terrain().sees(me.motion.eye(), source))
        };
        if is_news && is_heard() {
            self.clue = Some(Clue {
                position: roughly(source.with_z(world.scene().terrain().floor_under(source))),
                seconds: 0.0,
                is_urgent: false,
            });
        }
    }

    fn forget(&mut self, dead: Actor) {
        if self.unseen_seconds == 0.0 && self.last_seen.is_some_and(|foe| foe.who == dead) {
            self.clue = None;
        }
    }
}

/// Ears tell a place only to the nearest cell.
fn roughly(point: Vec3) -> Vec3 {
    centre_of(cell_of(point.truncate())).extend(point.z)
}

/// The way to step out of the path of a rush, or of a foe's projectile that it sees coming.
pub(crate) fn way_out_of_fire(world: &World, me: &Player, perception: Perception) -> Option<Vec2> {
    let is_hostile = |shot: &&Projectile| match shot.owner {
        Actor::Player(owner) => world.are_foes(me.id, owner),
        Actor::Enemy(_) => true,
    };
    let mut shots = world.scene().projectiles().values().filter(is_hostile);
    way_out_of_rush(world, me).or_else(|| {
        shots.find_map(|shot| {
            let offset = me.motion.position - shot.position;
            let aside = offset.dot(shot.direction.perp());
            let is_coming = offset.dot(shot.direction) > 0.0 && aside.abs() < NEAR_MISS;
            (is_coming
                && perception.sees(
                    world,
                    me,
                    me.motion.facing.direction(),
                    shot.position.extend(shot.height),
                ))
            .then(|| shot.direction.perp() * aside.signum())
        })
    })
}
