//! The `zappy_server` program.

mod cli;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use cli::Mode;
use zappy_server::{ReplayServer, ReplaySettings, Server, ServerError, Settings, raise_file_limit};

/// The school's status for any error.
const FAILURE: u8 = 84;

fn main() -> ExitCode {
    let outcome = match tilecast_cli::parse(FAILURE).map(cli::Cli::mode) {
        Ok(Mode::Game(settings)) => serve(settings),
        Ok(Mode::Replay(settings)) => replay(settings),
        Err(status) => return status,
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            FAILURE.into()
        }
    }
}

fn serve(settings: Settings) -> Result<(), ServerError> {
    raise_file_limit();
    let (seed, paused) = (settings.game.seed, settings.paused);
    let server = Server::bind(settings)?;
    let hint = if paused { "The game is paused: type resume" } else { "Type help for commands" };
    writeln!(io::stdout(), "Listening on {} with seed {seed}. {hint}.", server.address()).ok();
    let remote = server.remote();
    thread::Builder::new().name("console".into()).spawn(move || terminal::relay(&remote))?;
    server.run().map(drop)
}

fn replay(settings: ReplaySettings) -> Result<(), ServerError> {
    let server = ReplayServer::bind(settings)?;
    // Nobody may be reading, and viewers are served all the same.
    writeln!(
        io::stdout(),
        "Listening on {} for viewers. Each starts from the beginning.",
        server.address()
    )
    .ok();
    server.run(|line| drop(writeln!(io::stderr(), "{line}")))
}
