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
    debug_assert_eq!(refused_examples(&command), [""; 0]);
    let matches = command.clone().try_get_matches().map_err(|error| print(&error, misuse))?;
    let Some(&shell) = matches.get_one::<Shell>(COMPLETIONS) else { return Ok(matches) };
    // Written straight to a closed pipe, the generator would panic.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Err(io::stdout().write_all(&script).map_or(misuse.into(), |()| ExitCode::SUCCESS))
}

/// The lines of the help's examples that the program would not take. A debug build checks them at
/// each start, as clap checks the flags.
fn refused_examples(command: &Command) -> Vec<String> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let is_refused = |line: &&str| {
        let words = line.split_whitespace().take_while(|word| *word != ">");
        command.clone().try_get_matches_from(words).is_err()
    };
    let examples = help.lines().map(str::trim).filter(|line| line.starts_with(command.get_name()));
    examples.filter(is_refused).map(str::to_owned).collect()
}

/// Help and the version come this way too.
fn print(message: &clap::Error, misuse: u8) -> ExitCode {
    if message.print().is_err() || message.use_stderr() { misuse.into() } else { ExitCode::SUCCESS }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_that_would_be_refused_is_found() {
        let command = Command::new("tool")
            .arg(Arg::new("count").short('n').value_parser(value_parser!(u8)))
            .after_help("Examples:\n  tool -n 3 > file\n  tool -n many");
        assert_eq!(refused_examples(&command), ["tool -n many"]);
    }
}
