//! Tiny levels, drawn and looked at.

mod geometry;
mod hiding;
mod light;
mod sameness;
mod stage;
