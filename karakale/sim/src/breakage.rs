//! What shots, kicks and blasts do to props, targets and cracked walls.

use karakale_content::{Attack, Drive, Hold, PropType, SwitchKind};
use tilecast_core::{Pool, Vec2};

use crate::blast::Blast;
use crate::blow::damage_at;
use crate::noise::Noise;
use crate::switch::switch_at;
use crate::tick::Tick;
use crate::time::ticks;
use crate::{
    Actor, Aim, EYE_HEIGHT, Enemy, EventKind, Obstacle, Prop, PropStatus, ShotEnd, Strike,
};

/// From a blast to the next in a chain: long enough to see it travel.
const FUSE_TICKS: u16 = ticks(0.15);
/// How long a broken prop stays away among rivals.
const RETURN_TICKS: u16 = ticks(30.0);
/// The least that a blast must do to a cracked wall.
const BREACH_DAMAGE: f32 = 20.0;
/// The speed that a blast gives a loose prop for each point of damage, and at most.
const BLAST_PUSH: f32 = 0.1;
const MAX_PUSH: f32 = 6.0;
/// A blast must see a point this far in front of a wall's face.
const FACE_GAP: f32 = 0.05;
/// Keeps the drops of a prop apart from those of the enemy with the same number.
const DROP_SALT: u64 = 1 << 32;

impl<'a> Tick<'a> {
    pub(crate) fn prop_type(&self, index: usize) -> &'a PropType {
        &self.content.config.props[self.level.dynamic_props[index].kind]
    }

    /// For a player's bullet or blow that has met nobody. Returns where it ends, since a blow needs
    /// no fine aim to meet a prop.
    pub(crate) fn attack_things(
        &mut self,
        by: Actor,
        (attack, power): (&Attack, f32),
        aim: &Aim,
        end: ShotEnd,
        enemies: &mut Pool<Enemy>,
    ) -> ShotEnd {
        let end =
            attack.is_melee.then(|| self.prop_in_reach(aim, attack.range)).flatten().unwrap_or(end);
        if let Some(Obstacle::Prop(prop)) = end.obstacle
            && usize::from(prop) < self.machinery.props.len()
            && self.prop_type(prop.into()).is_loose
            && attack.shove > 0.0
        {
            self.strike(by, Strike::Shove(prop, aim.direction * attack.shove), enemies);
            // A kicked barrel slides away, and does not go off at the kicker's feet.
            if attack.is_melee {
                return end;
            }
        }
        let damage = damage_at(attack.damage, attack.falloff, attack.range, end.distance) * power;
        self.hit_obstacle(by, aim, end, damage, enemies);
        end
    }

    fn prop_in_reach(&self, aim: &Aim, range: f32) -> Option<ShotEnd> {
        let props = (0..).zip(&self.machinery.props).filter(|(_, prop)| prop.is_standing());
        let met = props.filter_map(|(index, prop): (u16, &Prop)| {
            let kind = self.prop_type(index.into());
            let hit = (kind.is_loose || kind.breakable.is_some())
                .then(|| self.bite(prop.motion.feet(), kind.radius, EYE_HEIGHT, aim, range))??;
            let distance = (hit.distance - kind.radius).max(0.0);
            Some(ShotEnd { distance, obstacle: Some(Obstacle::Prop(index)) })
        });
        met.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// A shot of any kind has ended on a prop or a wall.
    pub(crate) fn hit_obstacle(
        &mut self,
        by: Actor,
        aim: &Aim,
        end: ShotEnd,
        damage: f32,
        enemies: &mut Pool<Enemy>,
    ) {
        match end.obstacle {
            Some(Obstacle::Prop(prop)) => self.hurt_prop(prop.into(), Some(by), damage, enemies),
            Some(Obstacle::Wall(hit)) if matches!(by, Actor::Player(_)) => {
                let height = aim.height_at(end.distance);
                if let Some(target) = switch_at(self.level, SwitchKind::Target, &hit, height) {
                    self.strike(by, Strike::Target(target), enemies);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn blast_things(&mut self, blast: &Blast, enemies: &mut Pool<Enemy>) {
        for (index, switch) in (0..).zip(&self.level.switches) {
            let front = switch.point() + switch.normal.as_vec2().extend(0.0) * FACE_GAP;
            if (switch.kind, matches!(blast.by, Actor::Player(_))) == (SwitchKind::Target, true)
                && front.distance(blast.centre) < blast.radius
                && self.terrain().sees(blast.centre, front)
            {
                self.strike(blast.by, Strike::Target(index), enemies);
            }
        }
        if self.is_rehearsal {
            return;
        }
        for index in 0..self.machinery.props.len() {
            let (prop, kind) = (self.machinery.props[index], self.prop_type(index));
            let blow = prop
                .is_standing()
                .then(|| blast.blow_on(self.terrain(), prop.motion.feet(), kind.radius));
            let Some(blow) = blow.flatten() else { continue };
            if kind.is_loose {
                let away = (blow.point - blow.from).normalize_or_zero();
                self.machinery.props[index].velocity +=
                    away * (blow.damage * BLAST_PUSH).min(MAX_PUSH);
            }
            self.hurt_prop(index, Some(blast.by), blow.damage, enemies);
        }
        self.breach_walls(blast, enemies);
    }

    fn breach_walls(&mut self, blast: &Blast, enemies: &mut Pool<Enemy>) {
        for (index, plan) in self.level.movers.iter().enumerate() {
            let Drive::Blast(signal) = plan.drive else { continue };
            let is_breached = plan.cells.iter().any(|cell| {
                let corner = cell.cell.as_vec2();
                let nearest =
                    blast.centre.truncate().clamp(corner - FACE_GAP, corner + 1.0 + FACE_GAP);
                let blow = blast.blow_on(self.terrain(), nearest.extend(cell.stops[1].ground), 0.0);
                blow.is_some_and(|blow| blow.damage >= BREACH_DAMAGE)
            });
            if is_breached && !self.machinery.movers[index].is_outbound {
                self.machinery.movers[index].is_outbound = true;
                signal.into_iter().for_each(|it| self.send(it, Hold::Forever, None, enemies));
            }
        }
    }

    /// It takes any prop's number, and does nothing to one that cannot break.
    pub(crate) fn hurt_prop(
        &mut self,
        index: usize,
        by: Option<Actor>,
        damage: f32,
        enemies: &mut Pool<Enemy>,
    ) {
        let is_whole =
            self.machinery.props.get(index).is_some_and(|it| it.status == PropStatus::Whole);
        if self.is_rehearsal || !is_whole {
            return;
        }
        let Some(breakable) = &self.prop_type(index).breakable else { return };
        let prop = &mut self.machinery.props[index];
        prop.health = (prop.health - damage).max(0.0);
        prop.struck_by = by.or(prop.struck_by);
        if prop.health == 0.0 && breakable.blast.is_some() {
            prop.status = PropStatus::Doomed;
            prop.timer = FUSE_TICKS;
        } else if prop.health == 0.0 {
            self.break_prop(index, enemies);
        }
    }

    /// Burns fuses, and among rivals brings broken props back.
    pub(crate) fn age_props(&mut self, enemies: &mut Pool<Enemy>) {
        for index in 0..self.machinery.props.len() {
            let prop = &mut self.machinery.props[index];
            prop.timer = prop.timer.saturating_sub(1);
            match prop.status {
                _ if prop.timer > 0 => {}
                PropStatus::Doomed => self.break_prop(index, enemies),
                PropStatus::Broken if self.match_state.is_versus() => self.return_prop(index),
                _ => {}
            }
        }
    }

    fn break_prop(&mut self, index: usize, enemies: &mut Pool<Enemy>) {
        let kind = self.prop_type(index);
        let prop = &mut self.machinery.props[index];
        prop.status = PropStatus::Broken;
        prop.velocity = Vec2::ZERO;
        prop.timer = if self.match_state.is_versus() { RETURN_TICKS } else { 0 };
        let Prop { motion, struck_by, .. } = *prop;
        self.place_prop(index);
        self.events.push(motion.position, EventKind::PropBroken { prop: index as u16 });
        let Some(breakable) = &kind.breakable else { return };
        self.scatter_drops(DROP_SALT + index as u64, &breakable.drops, motion.feet());
        if let Some(signal) = self.level.dynamic_props[index].signal {
            self.send(signal, Hold::Forever, None, enemies);
        }
        // Damage is always somebody's doing, so a prop that only a crusher has touched hurts nobody.
        if let Some((blast, by)) = breakable.blast.zip(struck_by) {
            let blast = &self.content.config.projectiles[blast];
            let centre =
                motion.feet().with_z(motion.height + kind.solid_height.unwrap_or(EYE_HEIGHT) / 2.0);
            // Whichever enemy set it off, the others get all of it.
            self.explode(
                &Blast { friendly_fire: 1.0, ..Blast::of(blast, by, centre) },
                None,
                enemies,
            );
            let by_player = matches!(by, Actor::Player(_));
            self.make_noise(Noise { position: centre, range: blast.noise_range, by_player });
        }
    }

    /// It waits until nobody is in its place.
    fn return_prop(&mut self, index: usize) {
        let (plan, kind) = (&self.level.dynamic_props[index], self.prop_type(index));
        if self.bodies.is_free(plan.position.extend(plan.height), kind.radius) {
            self.machinery.props[index] = Prop::new(plan, kind, true);
            self.place_prop(index);
            self.events.push(plan.position, EventKind::PropReturned { prop: index as u16 });
        }
    }
}
