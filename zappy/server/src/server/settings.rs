//! How a server is started, and why it may fail.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use zappy_protocol::IdStyle;
use zappy_protocol::rules::{DEFAULT_FREQUENCY, MAX_FREQUENCY};

use crate::{Config, ConfigError};

#[derive(Clone, Debug)]
pub struct Settings {
    pub game: Config,
    /// With port 0 the system chooses one.
    pub address: SocketAddr,
    pub frequency: u32,
    pub paused: bool,
    pub ids: IdStyle,
    /// Whether what clients are sent is cut in the middle of lines.
    pub split_lines: bool,
    pub record: Option<PathBuf>,
    /// Whether each command and its outcome go to standard error.
    pub trace: bool,
}

impl Settings {
    /// On a free loopback port.
    pub fn new(game: Config) -> Self {
        Self {
            game,
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            frequency: DEFAULT_FREQUENCY,
            paused: false,
            ids: IdStyle::default(),
            split_lines: false,
            record: None,
            trace: false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("the frequency is {0}, and it must be from 1 to {MAX_FREQUENCY}")]
    Frequency(u32),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot record to {}: {cause}", .path.display())]
    Record { path: PathBuf, cause: io::Error },
    #[error("cannot serve {}: {cause}", .path.display())]
    Serve { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    System(#[from] io::Error),
}
