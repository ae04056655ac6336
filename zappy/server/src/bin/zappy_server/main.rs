//! The `zappy_server` program.

mod cli;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use zappy_server::{Server, ServerError, Settings, raise_file_limit};

/// The school's status for any error.
const FAILURE: u8 = 84;

fn main() -> ExitCode {
    let settings = match tilecast_cli::parse::<cli::Cli>(FAILURE) {
        Ok(cli) => cli.settings(),
        Err(status) => return status,
    };
    match serve(settings) {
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
