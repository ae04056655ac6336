//! The parts of the engine that need no window, file or clock.
//!
//! Everything here gives the same bits on every platform, so simulations may use it.

mod angle;
mod clip;
mod fixed_step;
pub mod hue;
mod pool;
mod profiler;
mod random;
mod text;

pub use angle::{Angle, approach, lerp, wrapped_delta};
pub use clip::Clip;
pub use fixed_step::FixedStep;
pub use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
pub use pool::{Handle, Pool, Slot};
pub use profiler::Profiler;
pub use random::Random;
pub use text::{Text, is_plain};
