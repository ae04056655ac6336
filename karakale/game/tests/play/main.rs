//! The whole game but its window, played with keys and a pretend clock.

mod arms;
mod campaign;
mod command_line;
mod controls;
mod crowd;
mod feedback;
mod flow;
mod keeping;
mod line;
mod lobby;
mod maps;
mod modding;
mod moving;
mod offline;
mod online;
mod questions;
mod rejoin;
mod replays;
mod save_format;
mod saves;
mod schemas;
mod seat;
mod settings;
mod sound;
mod table;
