//! The simulation's part in a networked match.
//!
//! A server runs [`Order`]s and describes its world in [`Frame`]s and [`Incident`]s. A client's
//! [`Mirror`] shows those in a world of its own, and runs its player ahead with the same rules.

mod capture;
mod crowd;
mod frame;
mod glimpse;
mod incident;
mod mirror;
mod orders;
mod own;
mod playback;
mod show;

pub(crate) use crowd::SeenCrowd;
pub use frame::{
    Bearing, Counts, DoorFrame, EnemyFrame, Flight, Frame, Hand, Head, Party, PickupFrame, Place,
    PlayerFrame, Round, Span, Stamp, Vitals,
};
pub use glimpse::{Glimpse, Past};
pub use incident::{EnemyAct, Incident, Incidents, MAX_INCIDENTS, Spot};
pub use mirror::{Mirror, Step};
pub(crate) use orders::Online;
pub use orders::Order;
pub use own::{OwnState, Rounds};
