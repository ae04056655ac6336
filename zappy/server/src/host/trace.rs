//! The lines of `--trace`.

use std::fmt::{self, Display};

use zappy_protocol::cause::Refusal;
use zappy_protocol::drone::Command;
use zappy_protocol::trace::{Listener, Trace};
use zappy_protocol::{Id, printable};

use super::switchboard::SHOWN_CHARS;

/// Gives `on_line` each line, safe for a terminal.
pub(super) fn in_words(player: Id, trace: Trace, mut on_line: impl FnMut(fmt::Arguments)) {
    match trace {
        Trace::Joined(team) => on_line(format_args!("#{player} joins team {team}")),
        Trace::Sent(line) => {
            on_line(format_args!("#{player} sends \"{}\"", printable(line, SHOWN_CHARS)));
        }
        Trace::Reply { command, reply } => {
            on_line(format_args!("#{player}{} -> {}", after_space(command), shortened(reply)));
        }
        Trace::Refused { command, cause } => {
            let outcome = if cause == Refusal::QueueFull { "dropped" } else { "ko" };
            on_line(format_args!("#{player}{} -> {outcome}: {cause}", after_space(command)));
        }
        Trace::HeardBy { text, listeners } => {
            let text = printable(text.as_bytes(), SHOWN_CHARS);
            for Listener { player, direction } in listeners {
                on_line(format_args!("#{player} -> message {direction}, {text}"));
            }
        }
        Trace::RitualFailed(cause) => {
            on_line(format_args!("the ritual of #{player} fails: {cause}"));
        }
        Trace::Died(cause) => on_line(format_args!("#{player} dies: {cause}")),
    }
}

fn shortened(line: &impl Display) -> String {
    printable(line.to_string().as_bytes(), SHOWN_CHARS)
}

fn after_space(command: Option<&Command>) -> String {
    command.map(|command| format!(" {}", shortened(command))).unwrap_or_default()
}
