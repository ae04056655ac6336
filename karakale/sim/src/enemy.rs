//! An enemy's state. What it does with it is in [`crate::ai`].

use karakale_content::{Content, EnemyPlan, EnemyType, EnemyWeapon, Id, Pose, Stance};
use tilecast_core::{Handle, Random, Vec2, Vec3};

use crate::figure::{Silhouette, walk_phase};
use crate::gait::Gait;
use crate::navigation::Route;
use crate::time::Timer;
use crate::{Motion, PlayerId, TICK_SECONDS, centre_of};

/// The cells that one run of a walk clip covers.
const WALK_CYCLE: f32 = 1.1;
/// The point in its attack clip that shows an enemy in the middle of a leap: just after the wind-up.
const LEAP_PHASE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AiState {
    Idle,
    /// On its round, or on the way back to its post.
    Patrol,
    /// After a player that it sees, or bound for where it last saw or heard one.
    Hunt,
    Attack,
    Pain,
    /// Running for cover, then hiding there.
    Retreat,
    /// Falling, then lying there for the rest of the level.
    Death,
    /// A boss's roar as a phase begins, during which it cannot be hurt.
    Rage,
    /// Charging or leaping.
    Rush,
    /// Helpless for a moment after a rush.
    Recover,
    /// Reeling from a kick or a crash, with its shield open.
    Stagger,
    /// Casting on its [patient](Enemy::patient).
    Heal,
    /// Getting up from the dead.
    Rise,
}

impl AiState {
    pub fn name(self) -> &'static str {
        [
            "idle", "patrol", "hunt", "attack", "pain", "retreat", "death", "rage", "rush",
            "recover", "stagger", "heal", "rise",
        ][self as usize]
    }

    /// Whether its clip follows its timer.
    pub fn is_timed(self) -> bool {
        use AiState::*;
        matches!(self, Attack | Pain | Rage | Death | Stagger | Heal | Rise)
    }

    /// The clip to show, and how far through it (0 to 1). The arguments are as in [`Enemy`].
    pub fn stance(self, timer: Timer, stride: Option<f32>, breath: f32) -> (Stance, f32) {
        match self {
            Self::Attack | Self::Heal => (Stance::Attack, timer.progress()),
            Self::Pain | Self::Rage | Self::Stagger => (Stance::Pain, timer.progress()),
            Self::Death => (Stance::Death, timer.progress()),
            Self::Rise => (Stance::Death, 1.0 - timer.progress()),
            Self::Recover => (Stance::Attack, 1.0),
            Self::Rush if stride.is_none() => (Stance::Attack, LEAP_PHASE),
            _ => stride.map_or((Stance::Idle, breath), |stride| (Stance::Walk, stride)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub kind: Id<EnemyType>,
    pub motion: Motion,
    /// What a [push](Self::push) has left it with, in cells a second. Its own walking is apart.
    pub velocity: Vec2,
    pub health: f32,
    pub full_health: f32,
    /// It must die for a `kill_targets` objective.
    pub target: bool,
    /// It has yet to arrive, or is not placed in this game. It counts as dead, and has no corpse.
    pub is_absent: bool,
    pub state: AiState,
    /// The player that it has in sight.
    pub sees: Option<PlayerId>,
    /// Where it last saw or heard a player.
    pub last_known: Vec2,
    /// The height of that player's feet.
    pub last_known_height: f32,
    /// How long it has been in its `state`, and how long that lasts.
    pub timer: Timer,
    pub post: Vec2,
    pub patrol_radius: f32,
    /// Of a patrol or a retreat.
    pub destination: Vec2,
    pub destination_height: f32,
    /// Who it is fighting, even while they are out of sight.
    pub quarry: Option<PlayerId>,
    /// Ticks until it gives up the hunt.
    pub alert: u16,
    /// Ticks until it can attack.
    pub cooldown: u16,
    /// How many ticks in a row it has asked for a turn to fire.
    pub queued: u16,
    /// Ticks until it can flinch again.
    pub numbness: u16,
    pub has_retreated: bool,
    pub relentless: bool,
    /// From -1 to 1: which way round, and how widely, it comes at a player.
    pub flank: f32,
    /// Through the idle clip, from 0 to 1.
    pub breath: f32,
    pub gait: Gait,
    pub route: Route,
    /// Which of its type's [weapons](EnemyType::weapons) it attacks with.
    pub weapon: u8,
    /// Where it takes its target's feet to be, once it has fixed its aim.
    pub aim: Option<Vec3>,
    /// An enemy that it has turned on, and has in sight. It ignores the players meanwhile.
    pub rival: Option<Handle<Enemy>>,
    /// Ticks until it forgives its rival.
    pub grudge: u16,
    /// The enemy that it is healing or raising.
    pub patient: Option<Handle<Enemy>>,
    /// Ticks until it can heal again.
    pub healing_wait: u16,
    /// It has died before, and left its drops then.
    pub raised: bool,
    /// A blast has torn its corpse apart, and it cannot be raised.
    pub torn: bool,
}

impl Enemy {
    pub(crate) fn new(plan: &EnemyPlan, health: f32, random: &mut Random) -> Self {
        let Pose { position, facing, .. } = plan.pose;
        Self {
            kind: plan.kind,
            motion: Motion::at_rest(plan.pose),
            velocity: Vec2::ZERO,
            health,
            full_health: health,
            target: plan.target,
            is_absent: false,
            state: AiState::Idle,
            sees: None,
            last_known: position,
            last_known_height: plan.pose.height,
            timer: Timer::new(random.between(0.5, 2.2)),
            post: position,
            patrol_radius: plan.patrol_radius,
            destination: position,
            destination_height: plan.pose.height,
            quarry: None,
            alert: 0,
            cooldown: 0,
            queued: 0,
            numbness: 0,
            has_retreated: false,
            relentless: false,
            flank: random.between(-1.0, 1.0),
            breath: random.unit(),
            gait: Gait::new(facing),
            route: Route::default(),
            weapon: 0,
            aim: None,
            rival: None,
            grudge: 0,
            patient: None,
            healing_wait: 0,
            raised: false,
            torn: false,
        }
    }

    pub fn last_known_feet(&self) -> Vec3 {
        self.last_known.extend(self.last_known_height)
    }

    pub(crate) fn set_last_known(&mut self, feet: Vec3) {
        self.last_known = feet.truncate();
        self.last_known_height = feet.z;
    }

    pub(crate) fn destination_feet(&self) -> Vec3 {
        self.destination.extend(self.destination_height)
    }

    pub(crate) fn set_destination(&mut self, feet: Vec3) {
        self.destination = feet.truncate();
        self.destination_height = feet.z;
    }

    pub fn is_alive(&self) -> bool {
        self.state != AiState::Death
    }

    /// Throws it, alive or dead. It flies freely, slides to a halt on the ground, and may go over a ledge.
    pub fn push(&mut self, velocity: Vec3) {
        self.velocity += velocity.truncate();
        self.motion.lift(velocity.z);
    }

    pub fn can_be_hurt(&self) -> bool {
        !matches!(self.state, AiState::Death | AiState::Rage)
    }

    /// Whether it still waits for the signal of its `plan`. It neither sees nor hears meanwhile.
    pub fn is_asleep(&self, plan: &EnemyPlan) -> bool {
        plan.awaits.is_some() && !self.relentless && self.state == AiState::Idle
    }

    /// Whether it is alive and knows that there is someone to fight.
    pub fn is_engaged(&self) -> bool {
        !matches!(self.state, AiState::Idle | AiState::Patrol | AiState::Death)
    }

    /// Whether it has a player or a rival in sight.
    pub fn sees_foe(&self) -> bool {
        self.sees.is_some() || self.rival.is_some()
    }

    /// The weapon of its present attack, or of its last.
    pub fn weapon<'a>(&self, content: &'a Content) -> &'a EnemyWeapon {
        let form = self.form(content);
        form.weapons().nth(self.weapon.into()).unwrap_or(&form.weapon)
    }

    /// The clip to show, and how far through it (0 to 1).
    pub fn stance(&self) -> (Stance, f32) {
        self.state.stance(self.timer, self.stride(), self.breath)
    }

    /// How far through its walk clip it is, from 0 to 1, if it is walking.
    pub fn stride(&self) -> Option<f32> {
        self.gait.walking.then(|| walk_phase(self.gait.walked, WALK_CYCLE))
    }

    pub fn set_stride(&mut self, stride: Option<f32>) {
        self.gait.walking = stride.is_some();
        self.gait.walked = stride.unwrap_or(0.0) * WALK_CYCLE;
    }

    /// Like [`Self::stance`], with the further clips that a picture may have and a mask does not.
    pub fn clip<'a>(&self, content: &'a Content) -> (&'a str, f32) {
        let ((stance, progress), form) = (self.stance(), self.form(content));
        let special = match self.state {
            AiState::Heal => form.healing.as_ref().and_then(|healing| healing.clip.as_deref()),
            _ if stance == Stance::Attack => self.weapon(content).clip.as_deref(),
            AiState::Rage => {
                content.art.sprites[form.figure.look.sprite].clips.find("rage").map(|_| "rage")
            }
            _ => None,
        };
        (special.unwrap_or(stance.clip_name()), progress)
    }

    /// One run of its idle clip.
    pub fn breath_seconds(&self, content: &Content) -> f32 {
        let kind = &content.config.enemies[self.kind];
        let frames = content.art.masks[kind.figure.mask].clips[0].frames;
        (frames as f32 * kind.ai.idle_frame_seconds).max(TICK_SECONDS)
    }

    /// The points that it means to walk through, nearest first.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        self.route.cells().map(centre_of)
    }

    pub(crate) fn enter(&mut self, state: AiState, seconds: f32) {
        (self.state, self.timer) = (state, Timer::new(seconds));
    }

    pub(crate) fn silhouette<'a>(&'a self, content: &'a Content) -> Silhouette<'a> {
        let figure = &content.config.enemies[self.kind].figure;
        let mask = &content.art.masks[figure.mask];
        Silhouette { figure, mask, motion: &self.motion, stance: self.stance() }
    }
}
