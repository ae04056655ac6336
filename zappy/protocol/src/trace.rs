//! What a server knows about a drone and does not tell viewers, and how a recording holds it.
//!
//! ```text
//! #3 sent: Take sibur
//! #3 ko not_on_tile Take sibur: there is no sibur on the tile
//! #3 reply Look: [ player, food,, ]
//! #3 reply: eject: 5
//! #3 dropped queue_full Fork: 10 commands are already pending
//! #3 heard_by 4/2 5/0: come here
//! #3 ritual_failed pushed: #3 was pushed off the tile by #7
//! #3 death starved: starved
//! ```
//!
//! Whatever a player chose comes after the first colon, so it cannot pass for a field.

use std::fmt;

use crate::Id;
use crate::cause::{Death, Refusal, RitualFailure};
use crate::drone::{Command, Reply, Text, append};
use crate::fields::Fields;

/// So many fit on a line of a recording beside the longest text, however long their ids are.
const LISTENERS_PER_LINE: usize = 2048;

/// A player who hears a broadcast, and the K of its `message` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub player: Id,
    pub direction: u8,
}

/// Something that one drone did, or that happened to it.
#[derive(Clone, Copy, Debug)]
pub enum Trace<'a> {
    /// It has joined this team. Viewers have the same from `pnw`.
    Joined(&'a str),
    /// A line as it arrived, without its LF.
    Sent(&'a [u8]),
    /// `command` is `None` for a line that it did not ask for.
    Reply { command: Option<&'a Command>, reply: &'a Reply },
    /// `command` is `None` for a line that is no command, and for someone else's ritual.
    Refused { command: Option<&'a Command>, cause: Refusal },
    /// Its broadcast reaches these players.
    HeardBy { text: &'a Text, listeners: &'a [Listener] },
    /// Comes just before the `pie` of a ritual that it called.
    RitualFailed(RitualFailure),
    /// Comes just before its `pdi`.
    Died(Death),
}

impl Trace<'_> {
    /// Gives `on_line` each line that a recording holds for this, without its LF.
    pub fn write(self, player: Id, line: &mut Vec<u8>, mut on_line: impl FnMut(&[u8])) {
        let start = |line: &mut Vec<u8>, fields: fmt::Arguments| {
            line.clear();
            append(line, format_args!("#{player} {fields}"));
        };
        match self {
            Self::Joined(_) => return,
            Self::Sent(sent) => {
                start(line, format_args!("sent: "));
                line.extend_from_slice(sent);
            }
            Self::Reply { command, reply } => {
                start(line, format_args!("reply{}: ", command_field(command)));
                reply.write(line);
                line.pop();
            }
            Self::Refused { command, cause } => {
                let verb = if cause == Refusal::QueueFull { "dropped" } else { "ko" };
                let (name, command) = (cause.name(), command_field(command));
                start(line, format_args!("{verb} {name}{command}: {cause}"));
            }
            Self::HeardBy { text, listeners } => {
                for some in listeners.chunks(LISTENERS_PER_LINE) {
                    start(line, format_args!("heard_by"));
                    for Listener { player, direction } in some {
                        append(line, format_args!(" {player}/{direction}"));
                    }
                    line.extend_from_slice(b": ");
                    line.extend_from_slice(text.as_bytes());
                    on_line(line);
                }
                return;
            }
            Self::RitualFailed(cause) => {
                start(line, format_args!("ritual_failed {}: {cause}", cause.name()));
            }
            Self::Died(cause) => start(line, format_args!("death {}: {cause}", cause.name())),
        }
        on_line(line);
    }
}

/// The command after a space, less a broadcast's text.
fn command_field(command: Option<&Command>) -> impl fmt::Display {
    fmt::from_fn(move |out| match command {
        Some(command @ (Command::Take(resource) | Command::Set(resource))) => {
            write!(out, " {} {}", command.name(), resource.name())
        }
        Some(command) => write!(out, " {}", command.name()),
        None => Ok(()),
    })
}

/// A line of a recording's trace, read back. Causes stay text, so new ones need no new reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceLine<'a> {
    pub player: Id,
    pub kind: TraceKind<'a>,
    /// The line that was sent or received, the broadcast, or the cause in words.
    pub text: &'a [u8],
}

/// A `command` is empty where [`Trace`] has `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceKind<'a> {
    Sent,
    Reply { command: &'a [u8] },
    Ko { command: &'a [u8] },
    Dropped { command: &'a [u8] },
    HeardBy(Listeners<'a>),
    RitualFailed,
    Died,
}

/// The listeners of a `heard_by` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listeners<'a>(&'a [u8]);

impl Listeners<'_> {
    pub fn iter(self) -> impl Iterator<Item = Listener> {
        self.0.split(|byte| *byte == b' ').filter_map(|field| {
            let [player @ .., b'/', direction @ b'0'..=b'8'] = field else { return None };
            Some(Listener { player: Fields::new(player).id()?, direction: direction - b'0' })
        })
    }
}

impl<'a> TraceLine<'a> {
    /// Reads one line, given without its LF.
    pub fn read(line: &'a [u8]) -> Option<Self> {
        let (head, text) = line.split_at(memchr::memchr(b':', line)?);
        let mut fields = Fields::new(head);
        let (player, verb) = (fields.id()?, fields.word());
        if matches!(verb, b"ko" | b"dropped") {
            let _name = fields.word();
        }
        let rest = fields.rest.trim_ascii();
        let kind = match verb {
            b"sent" => TraceKind::Sent,
            b"reply" => TraceKind::Reply { command: rest },
            b"ko" => TraceKind::Ko { command: rest },
            b"dropped" => TraceKind::Dropped { command: rest },
            b"heard_by" => TraceKind::HeardBy(Listeners(rest)),
            b"ritual_failed" => TraceKind::RitualFailed,
            b"death" => TraceKind::Died,
            _ => return None,
        };
        Some(Self { player, kind, text: text.strip_prefix(b": ").unwrap_or_default() })
    }
}
