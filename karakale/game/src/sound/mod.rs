//! Which sound each event makes, and where. It gives orders for a mixer and knows no device.

mod acoustics;
mod captions;
mod cue;
mod machinery;

use karakale_content::{Cell, Content, Id, Layer, Sound};
use karakale_sim::{
    Actor, EYE_HEIGHT, Event, EventKind, Move, PlayerId, TICKS_PER_SECOND, World, Zone,
};
use karakale_ui::Captions;
use tilecast_core::{Random, Vec3};
use tilecast_platform::audio::{Command, Placement, VOICES};

use self::acoustics::Ears;
use self::cue::CUE_NAMES;
pub(crate) use self::cue::Cue;

/// Orders past this many in one frame are dropped.
const MAX_ORDERS: usize = 256;
/// A sound keeps its place in the world, as the listener moves, for this long.
const FOLLOW_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The mixer glides between placements, so they need not come every tick.
const FOLLOW_EVERY_TICKS: u32 = 3;
/// A sound that reaches neither ear with this gain gets no caption.
const FAINTEST_CAPTIONED: f32 = 0.03;

/// How much a sound may differ from one play to the next, as shares of its pitch and its gain.
#[derive(Clone, Copy)]
struct Variety {
    pitch: f32,
    gain: f32,
}

const USUAL: Variety = Variety { pitch: 0.04, gain: 0.15 };
/// Sounds with a tune stay in that of the music.
const TUNED: Variety = Variety { pitch: 0.004, gain: 0.15 };
/// For what is heard all the time.
const WIDE: Variety = Variety { pitch: 0.12, gain: 0.3 };

#[derive(Clone, Copy, Default)]
struct Source {
    tag: u32,
    position: Vec3,
    gain: f32,
    ticks_left: u32,
}

pub struct Soundscape {
    /// The gain of every effect.
    pub(crate) volume: f32,
    pub captions: Captions,
    /// The level's own count of ticks, when it was last observed.
    level_tick: u32,
    cues: [Option<Id<Sound>>; CUE_NAMES.len()],
    /// By texture, for the floors that have a step of their own.
    steps: Vec<Option<Id<Sound>>>,
    /// That of the listener's last attack.
    hit_sound: Option<Id<Sound>>,
    ears: Ears,
    sources: [Source; VOICES],
    next_tag: u32,
    /// The tick in which each sound last started: twenty pellets make one ricochet.
    started: Vec<u32>,
    tick: u32,
    random: Random,
    orders: Vec<Command>,
}

impl Soundscape {
    pub fn new(content: &Content) -> Self {
        let (sounds, textures) = (&content.art.sounds, &content.art.textures);
        let step_on = |(floor, _)| sounds.find(&format!("step_{}", textures.name(floor)));
        Self {
            volume: 1.0,
            captions: Captions::default(),
            level_tick: 0,
            hit_sound: None,
            steps: textures.iter().map(step_on).collect(),
            cues: CUE_NAMES.map(|name| sounds.find(name)),
            ears: Ears::new(content.largest_sizes()),
            sources: [Source::default(); VOICES],
            next_tag: 0,
            started: vec![0; sounds.len()],
            tick: 0,
            random: Random::default(),
            orders: Vec::with_capacity(MAX_ORDERS),
        }
    }

    /// What the mixer is to do, since this was last called.
    pub fn orders(&mut self) -> impl Iterator<Item = Command> {
        self.orders.drain(..)
    }

    /// Plays a sound that has no place in the world.
    pub(crate) fn cue(&mut self, cue: Cue) {
        if let Some(sound) = self.cues[cue as usize] {
            self.start(sound, 1.0, Placement::centred(1.0));
        }
    }

    /// Call after each tick.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let (Some(player), terrain) = (world.player(me), world.scene().terrain()) else { return };
        self.tick += 1;
        self.captions.tick();
        let now = world.scene().progress().ticks;
        // A new level, a loaded game or a seek.
        if std::mem::replace(&mut self.level_tick, now).abs_diff(now) > TICKS_PER_SECOND {
            self.captions.clear();
        }
        let follow = self.tick.is_multiple_of(FOLLOW_EVERY_TICKS);
        if follow || !world.events().is_empty() {
            self.ears.move_to(terrain, player.motion.pose());
        }
        if follow {
            self.rumble(world, player.motion.eye());
        }
        for index in 0..VOICES {
            let Source { tag, position, gain, ticks_left } = self.sources[index];
            self.sources[index].ticks_left = ticks_left.saturating_sub(1);
            if follow
                && ticks_left > 0
                && let Some(placement) = self.ears.hear(terrain, position)
            {
                self.order(Command::Move { tag, placement: placement.scaled(gain * self.volume) });
            }
        }
        world.events().iter().for_each(|event| self.follow(world, me, *event));
    }

    fn follow(&mut self, world: &World, me: PlayerId, event: Event) {
        let (position, kind) = (world.place_of(event), event.kind);
        let (config, cues) = (&world.content().config, self.cues);
        let cue = |cue: Cue| cues[cue as usize];
        let enemy_type =
            |enemy| world.scene().enemies().get(enemy).map(|enemy| enemy.form(world.content()));
        let enemy_weapon =
            |enemy| world.scene().enemies().get(enemy).map(|enemy| enemy.weapon(world.content()));
        // The listener's own sounds, and news, have no place.
        let (here, surface) = (Some(position), Some(self.ears.near_side(position)));
        let of = |player: PlayerId| here.filter(|_| player != me);
        let (sound, place) = match kind {
            EventKind::Footstep { player } | EventKind::Moved { player, act: Move::Landed } => {
                let place = world.scene().terrain().place_at(position - Vec3::Z * EYE_HEIGHT / 2.0);
                let floor =
                    |cell: &Cell| if place.layer == Layer::Top { cell.roof } else { cell.floor };
                let own = world
                    .level()
                    .map
                    .get(place.cell)
                    .and_then(|cell| self.steps[floor(cell).index()]);
                (own.or(cue(Cue::Step)), of(player))
            }
            EventKind::Moved { player, act } => (cue(Cue::of_move(act)), of(player)),
            EventKind::BodyHit { by, victim, .. }
                if by == victim
                    && let Some(hazard) = hazard_at(world, position) =>
            {
                (cue(hazard), here)
            }
            EventKind::PlayerFired { player, attack } => {
                if player == me {
                    self.hit_sound = config.attacks[attack].hit_sound;
                }
                (config.attacks[attack].sound, of(player))
            }
            EventKind::ProjectileBounced { kind, .. } => {
                (config.projectiles[kind].ballistics.and_then(|it| it.bounce_sound), here)
            }
            EventKind::Swapped { .. } => (cue(Cue::Swap), here),
            EventKind::SwapRefused { player, .. } => (cue(Cue::Refused), of(player)),
            EventKind::PowerUpEnded { player } => (cue(Cue::PowerUpEnd), of(player)),
            EventKind::DryFire { player } => (cue(Cue::DryFire), of(player)),
            EventKind::Reload { player, weapon } => {
                (config.weapons[weapon].reload_sound, of(player))
            }
            EventKind::Raise { player, weapon } => (config.weapons[weapon].raise_sound, of(player)),
            EventKind::WallImpact { .. }
            | EventKind::FlatImpact { .. }
            | EventKind::GrateImpact { .. }
            | EventKind::PropImpact { .. } => (cue(Cue::Ricochet), surface),
            EventKind::BodyHit { by, victim: Actor::Enemy(enemy), zone, .. } => {
                let shooter = world.player(me).filter(|_| by == Actor::Player(me));
                if shooter.is_some() {
                    self.play(
                        world,
                        cue(if zone == Zone::Head { Cue::Headshot } else { Cue::HitMarker }),
                        None,
                        TUNED,
                    );
                }
                let bleeds = enemy_type(enemy).is_some_and(|kind| kind.bleeds);
                let own = shooter.and(self.hit_sound);
                (own.or(cue(if bleeds { Cue::FleshHit } else { Cue::MetalHit })), here)
            }
            EventKind::BodyHit { victim: Actor::Player(player), .. }
                if world.player(player).is_some_and(|it| it.armour > 0.0) =>
            {
                (cue(Cue::ArmourHit), of(player))
            }
            EventKind::ProjectileBurst { kind, .. } => (config.projectiles[kind].burst_sound, here),
            EventKind::PlayerHurt { player, .. } => (cue(Cue::PlayerPain), of(player)),
            EventKind::PlayerDied { player, .. } => (cue(Cue::PlayerDeath), of(player)),
            EventKind::PickedUp { player, kind } => (config.pickups[kind].sound, of(player)),
            EventKind::DoorOpening { .. } => (cue(Cue::DoorOpen), surface),
            EventKind::DoorClosing { .. } => (cue(Cue::DoorClose), surface),
            EventKind::DoorLocked { .. } | EventKind::SecretBlocked { .. } => {
                (cue(Cue::DoorLocked), surface)
            }
            EventKind::SecretPushed { .. } => {
                self.play(world, cue(Cue::Secret), None, TUNED);
                (cue(Cue::PushWall), surface)
            }
            EventKind::MoverStarted { .. }
            | EventKind::MoverStopped { .. }
            | EventKind::Signalled { .. }
            | EventKind::PropBroken { .. }
            | EventKind::PropReturned { .. }
            | EventKind::EnemyArrived { .. } => (self.of_machinery(world, me, kind), surface),
            EventKind::NoteOpened { player, .. } => (cue(Cue::Note), of(player)),
            EventKind::ObjectiveMet { .. } => (cue(Cue::Objective), None),
            EventKind::ExitRefused { player } => (cue(Cue::Refused), of(player)),
            EventKind::LevelComplete => (cue(Cue::Exit), None),
            EventKind::EnemyAlert { enemy } => {
                (enemy_type(enemy).and_then(|kind| kind.alert_sound), here)
            }
            EventKind::EnemyFired { enemy } => {
                let own = enemy_weapon(enemy).and_then(|weapon| weapon.sound);
                (own.or(enemy_type(enemy).and_then(|kind| kind.attack_sound)), here)
            }
            EventKind::EnemyWindUp { enemy } => {
                let own = enemy_weapon(enemy).and_then(|weapon| weapon.wind_up_sound);
                (own.or(enemy_type(enemy).and_then(|kind| kind.wind_up_sound)), here)
            }
            EventKind::EnemyHealing { enemy } => {
                (enemy_type(enemy).and_then(|kind| kind.heal_sound), here)
            }
            EventKind::EnemyHealed { .. } => (cue(Cue::Mended), here),
            EventKind::EnemyCrashed { .. } => (cue(Cue::Crash), here),
            EventKind::EnemyBlocked { .. } => (cue(Cue::ShieldHit), here),
            EventKind::EnemyPain { enemy } => {
                (enemy_type(enemy).and_then(|kind| kind.pain_sound), here)
            }
            EventKind::EnemyDied { enemy, .. } => {
                (enemy_type(enemy).and_then(|kind| kind.death_sound), here)
            }
            EventKind::PlayerSpawned { player } => (cue(Cue::Respawn), of(player)),
            EventKind::ItemReturned { .. } => (cue(Cue::ItemReturn), here),
            EventKind::EnemyTorn { enemy } => {
                let bleeds = enemy_type(enemy).is_some_and(|kind| kind.bleeds);
                (cue(if bleeds { Cue::Gib } else { Cue::Crash }), here)
            }
            EventKind::BodyHit { .. } => return,
        };
        let heard = sound.and(place).and_then(|it| self.ears.locate(world.scene().terrain(), it));
        if let Some((placement, from)) = heard
            && placement.gains.iter().any(|gain| *gain > FAINTEST_CAPTIONED)
        {
            captions::post(&mut self.captions, world, me, kind, from);
        }
        self.play(world, sound, place, variety(kind));
    }

    fn play(
        &mut self,
        world: &World,
        sound: Option<Id<Sound>>,
        place: Option<Vec3>,
        variety: Variety,
    ) {
        let Some(sound) = sound.filter(|sound| self.started[sound.index()] != self.tick) else {
            return;
        };
        let heard = place.map_or(Some(Placement::centred(1.0)), |place| {
            self.ears.hear(world.scene().terrain(), place)
        });
        let Some(placement) = heard else { return };
        self.started[sound.index()] = self.tick;
        let speed = 1.0 + self.random.between(-variety.pitch, variety.pitch);
        let gain = 1.0 - self.random.between(0.0, variety.gain);
        let tag = self.start(sound, speed, placement.scaled(gain));
        if let Some(position) = place {
            self.sources[tag as usize % VOICES] =
                Source { tag, position, gain, ticks_left: FOLLOW_TICKS };
        }
    }

    fn start(&mut self, sound: Id<Sound>, speed: f32, placement: Placement) -> u32 {
        self.next_tag = self.next_tag.wrapping_add(1);
        let placement = placement.scaled(self.volume);
        self.order(Command::Play { tag: self.next_tag, sample: sound.index(), speed, placement });
        self.next_tag
    }

    fn order(&mut self, command: Command) {
        if self.orders.len() < MAX_ORDERS {
            self.orders.push(command);
        }
    }
}

/// The sound of the harmful floor under a point, if there is one.
fn hazard_at(world: &World, point: Vec3) -> Option<Cue> {
    let floor = world.level().floor_effects.at(world.scene().terrain().place_at(point))?;
    (floor.damage > 0.0).then_some(if floor.is_liquid { Cue::Burn } else { Cue::Spikes })
}

fn variety(event: EventKind) -> Variety {
    match event {
        EventKind::Footstep { .. }
        | EventKind::WallImpact { .. }
        | EventKind::FlatImpact { .. } => WIDE,
        EventKind::PickedUp { .. }
        | EventKind::ObjectiveMet { .. }
        | EventKind::LevelComplete
        | EventKind::PlayerSpawned { .. }
        | EventKind::ItemReturned { .. } => TUNED,
        _ => USUAL,
    }
}
