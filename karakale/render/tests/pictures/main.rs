//! Tiny levels, drawn and looked at.

mod geometry;
mod hiding;
mod light;
mod ornament;
mod sameness;
mod stage;
mod storage;
