//! The server and the client's connection, on real loopback sockets.

#[cfg(unix)]
mod agones;
mod connection;
mod crowd;
mod kit;
mod limits;
mod lobby;
mod process;
mod program;
mod recording;
mod relay;
mod settings;
mod site;
