//! The server and the client's connection, on real loopback sockets.

mod connection;
mod kit;
mod limits;
mod lobby;
mod program;
mod relay;
mod settings;
