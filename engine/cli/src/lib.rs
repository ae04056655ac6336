//! Reads a program's command line, and answers `--help`, `--version` and `--completions`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, Parser, value_parser};
use clap_complete::Shell;

/// clap's own exit status for a faulty command line.
pub const MISUSE: u8 = 2;
const COMPLETIONS: &str = "completions";

/// # Errors
/// The status to exit with, when the answer or the complaint has been printed already.
pub fn parse<P: Parser>(misuse: u8) -> Result<P, ExitCode> {
    P::from_arg_matches(&matches(P::command(), misuse)?).map_err(|error| print(&error, misuse))
}

/// # Errors
/// As for [`parse`].
pub fn matches(command: Command, misuse: u8) -> Result<ArgMatches, ExitCode> {
    let completions = Arg::new(COMPLETIONS)
        .long(COMPLETIONS)
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .ignore_case(true)
        .exclusive(true)
        .help_heading(None)
        .help("Print the script that completes this program's flags in a shell");
    let mut command = command.arg(completions);
    let matches = command.clone().try_get_matches().map_err(|error| print(&error, misuse))?;
    let Some(&shell) = matches.get_one::<Shell>(COMPLETIONS) else { return Ok(matches) };
    // Written straight to a closed pipe, the generator would panic.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Err(io::stdout().write_all(&script).map_or(misuse.into(), |()| ExitCode::SUCCESS))
}

/// Help and the version come this way too.
fn print(message: &clap::Error, misuse: u8) -> ExitCode {
    if message.print().is_err() || message.use_stderr() { misuse.into() } else { ExitCode::SUCCESS }
}
