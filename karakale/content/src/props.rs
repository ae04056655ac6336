//! Props that play can change: those that break, slide, follow a signal or ride a mover.

use tilecast_core::Vec2;

use crate::{
    Condition, DropChance, Id, Look, Presence, ProjectileType, PropType, Signal, Sound, Sprite,
};

/// How a prop comes apart.
#[derive(Clone, Debug)]
pub struct Breakable {
    pub health: f32,
    /// It explodes like this projectile, which never flies.
    pub blast: Option<Id<ProjectileType>>,
    pub drops: Vec<DropChance>,
    /// Clip `idle`, whose frames are the pieces that fly.
    pub debris: Option<Id<Sprite>>,
    /// Clip `idle`: what is left lying.
    pub wreck: Option<Look>,
    pub sound: Option<Id<Sound>>,
}

#[derive(Clone, Copy, Debug)]
pub struct PropPlan {
    pub kind: Id<PropType>,
    pub position: Vec2,
    /// Of the floor that it stands on, or hangs over.
    pub height: f32,
    /// It gives light only while this holds.
    pub lit: Option<Condition>,
    /// Sent when it breaks.
    pub signal: Option<Id<Signal>>,
    pub presence: Presence,
}
