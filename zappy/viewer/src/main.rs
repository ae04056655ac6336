use std::process::ExitCode;

use clap::Parser;
use zappy_viewer::cli::Options;

/// The exit status that Zappy programs give for any error.
const FAILURE: u8 = 84;

fn main() -> ExitCode {
    let failed = match Options::try_parse() {
        Ok(options) => {
            options.run().inspect_err(|error| eprintln!("zappy_gui: {error:#}")).is_err()
        }
        // Help and the version come this way too.
        Err(message) => message.print().is_err() || message.use_stderr(),
    };
    if failed { FAILURE.into() } else { ExitCode::SUCCESS }
}
