//! What a mover does to a body that it would leave too little room. It never moves into one: it
//! holds still, crushing the body or easing it aside, and after a moment it turns back.

use karakale_content::BODY_HEIGHT;
use tilecast_core::{Pool, Vec2};

use crate::blow::Blow;
use crate::physics::{Collider, Nobody, walk};
use crate::tick::{Consequence, Tick};
use crate::time::ticks;
use crate::{Actor, Enemy, Motion, Mover, TICK_SECONDS, cell_of, centre_of};

/// How long a mover presses on a body before it turns back.
const PATIENCE_TICKS: u16 = ticks(0.75);
/// How long one that turned back stays out of the way.
const RETRY_TICKS: u16 = ticks(1.0);
/// A crusher hurts once in this many ticks.
const CRUSH_TICKS: u16 = 15;
/// How far a body that is caught on an edge is moved off it in a tick.
const NUDGE: f32 = 0.04;

impl Tick<'_> {
    /// Whether a mover can go on to `travel`. If not, it presses on those who are in its way.
    pub(crate) fn has_way(
        &mut self,
        index: usize,
        mover: &mut Mover,
        travel: u16,
        enemies: &mut Pool<Enemy>,
    ) -> bool {
        self.grid.place_mover(index, &Mover { travel, ..*mover });
        self.find_squeezed(index, enemies);
        if self.scratch.squeezed.is_empty() {
            mover.strain = 0;
            return true;
        }

        self.grid.place_mover(index, mover);
        let damage = self.level.movers[index].damage * f32::from(CRUSH_TICKS) * TICK_SECONDS;
        while let Some((actor, motion, radius)) = self.scratch.squeezed.pop() {
            let is_under = self.terrain().mover_at(cell_of(motion.position)) == Some(index as u16);
            if damage == 0.0 || !is_under {
                self.nudge(actor, motion, radius, enemies);
            } else if mover.strain.is_multiple_of(CRUSH_TICKS) {
                self.cause(
                    Consequence::Hurt(actor, Blow::of_hazard(actor, &motion, damage)),
                    enemies,
                );
            }
        }
        mover.strain = mover.strain.saturating_add(1);
        if mover.strain >= PATIENCE_TICKS {
            mover.is_outbound = !mover.is_outbound;
            mover.strain = 0;
            mover.wait = RETRY_TICKS;
        }
        false
    }

    /// Lists the living bodies that touch a mover and lack headroom.
    fn find_squeezed(&mut self, index: usize, enemies: &Pool<Enemy>) {
        let mut squeezed = std::mem::take(&mut self.scratch.squeezed);
        self.bodies_near(index, enemies, |actor, motion, radius| {
            let room = self.terrain().room(motion.position, motion.height, radius);
            if room.ceiling - room.floor < BODY_HEIGHT
                && self.grid.movers.near(motion.position, radius).any(|it| usize::from(it) == index)
            {
                squeezed.push((actor, *motion, radius));
            }
        });
        self.scratch.squeezed = squeezed;
    }

    /// Eases a body towards the middle of its cell, as when it is half on a lift and half under a lintel.
    fn nudge(&mut self, actor: Actor, mut motion: Motion, radius: f32, enemies: &mut Pool<Enemy>) {
        let way: Vec2 = centre_of(cell_of(motion.position)) - motion.position;
        let collider = Collider::character(actor, radius);
        walk(self.terrain(), &Nobody, collider, &mut motion, way.clamp_length_max(NUDGE));
        let own = match actor {
            Actor::Player(id) => self.players[id.index()].as_mut().map(|it| &mut it.motion),
            Actor::Enemy(handle) => enemies.get_mut(handle).map(|it| &mut it.motion),
        };
        own.into_iter().for_each(|own| *own = motion);
        self.bodies.place(actor, motion.feet(), radius);
    }
}
