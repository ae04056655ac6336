//! karakale's rules: a [`World`] that advances by ticks from [`PlayerCommand`]s and reports what
//! happened as [`Event`]s.
//!
//! It knows nothing of screens, keys, files, networks or clocks, gives the same bits on every platform, and
//! allocates nothing once it is made. Lengths are in cells and times in seconds. A position's `x`
//! is the row of the map and its `y` the column; angles run counter-clockwise as the map is drawn.

mod ai;
mod arsenal;
mod attack;
mod blast;
mod blow;
mod bodies;
mod boss;
mod clearance;
mod combat;
mod command;
mod cover;
mod door;
mod enemy;
mod event;
mod event_place;
mod figure;
mod flood;
mod floor_effects;
mod gait;
mod interact;
mod match_state;
mod movement;
mod navigation;
mod noise;
mod physics;
mod pickup;
mod player;
mod player_view;
mod power_ups;
mod progress;
mod projectile;
mod ray;
mod rehearsal;
mod revision;
mod scene;
mod seat;
mod secret;
mod shot;
mod signal;
mod space;
pub mod state;
mod supplies;
mod swap;
mod targets;
mod terrain;
mod thrown;
mod tick;
mod time;
mod transfer;
mod world;

pub use arsenal::{Arsenal, Quick, WeaponPhase, WeaponSlot};
pub use attack::Attacks;
pub use command::{PlayerCommand, SeatCommand};
pub use door::Door;
pub use enemy::{AiState, Enemy};
pub use event::{Actor, Event, EventKind, MAX_EVENTS, Move};
pub use figure::{DYING_SECONDS, EYE_HEIGHT, Zone};
pub use flood::Flood;
pub use interact::{USE_REACH, UseTarget};
pub use karakale_content::{Keys, centre_of};
pub use match_state::{Loadout, SHIELD_SECONDS, SeatState, Team, Terms, Vitals, return_seconds};
pub use pickup::Pickup;
pub use player::{FOOTSTEP_LENGTH, Player};
pub use player_view::Targets;
pub use power_ups::PowerUps;
pub use progress::{Outcome, Progress, Tally};
pub use projectile::{MAX_PROJECTILES, Projectile};
pub use ray::{RayHit, Surface};
pub use rehearsal::Rehearsal;
pub use scene::{Scene, Setup};
pub use seat::{MAX_PLAYERS, PlayerId};
pub use secret::{SECRET_TRAVEL, Secret};
pub use shot::{Aim, Gap, Obstacle, ShotEnd};
pub use space::{Motion, cell_of, figure_side, right_of};
pub use swap::{Anchor, Leap, Refusal};
pub use terrain::{Terrain, Tile};
pub use thrown::Throw;
pub use time::{TICK_SECONDS, TICKS_PER_SECOND};
pub use world::{SharedContent, World};
