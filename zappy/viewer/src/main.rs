use std::process::ExitCode;

use zappy_viewer::cli::Options;

/// The exit status that Zappy programs give for any error.
const FAILURE: u8 = 84;

fn main() -> ExitCode {
    match tilecast_cli::parse::<Options>(FAILURE).map(|options| options.run()) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("zappy_gui: {error:#}");
            FAILURE.into()
        }
        Err(status) => status,
    }
}
