//! Tiny levels, drawn and looked at.

mod effects;
mod faces;
mod geometry;
mod heights;
mod hiding;
mod light;
mod map;
mod ornament;
mod sameness;
mod shadows;
mod stage;
mod storage;
mod tracer;
