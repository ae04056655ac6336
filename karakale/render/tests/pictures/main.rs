//! Tiny levels, drawn and looked at.

mod geometry;
mod heights;
mod hiding;
mod light;
mod ornament;
mod sameness;
mod stage;
mod storage;
mod tracer;
