//! What a drone asks.

use std::fmt;

use super::{MAX_COMMAND_BYTES, Text, display};
use crate::Resource;
use crate::fields::Fields;
use crate::rules::{ACTION_UNITS, FORK_UNITS, INVENTORY_UNITS, RITUAL_UNITS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Forward,
    Right,
    Left,
    Look,
    Inventory,
    Broadcast(Text),
    ConnectNbr,
    Fork,
    Eject,
    Take(Resource),
    Set(Resource),
    Incantation,
}

/// Why a line is no command. A server answers `ko` after [`BadCommand::cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCommand {
    #[error("no such command (names are case-sensitive)")]
    Unknown,
    #[error("the line is longer than {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    #[error("this command takes no argument")]
    ExtraArgument { cost: u32 },
    #[error("the argument must be one resource's name")]
    NoResource,
    #[error("there is no text")]
    NoText,
    #[error("the reference takes only one word or one quoted string")]
    SeveralWords,
    #[error("the reference takes no CR before the LF")]
    CarriageReturn,
}

impl BadCommand {
    /// In time units, as on the reference.
    pub fn cost(self) -> u32 {
        match self {
            Self::Unknown | Self::TooLong | Self::CarriageReturn => 0,
            Self::ExtraArgument { cost } => cost,
            Self::NoResource | Self::NoText | Self::SeveralWords => ACTION_UNITS,
        }
    }
}

impl Command {
    const PLAIN: [Self; 9] = [
        Self::Forward,
        Self::Right,
        Self::Left,
        Self::Look,
        Self::Inventory,
        Self::ConnectNbr,
        Self::Fork,
        Self::Eject,
        Self::Incantation,
    ];

    pub fn name(&self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Right => "Right",
            Self::Left => "Left",
            Self::Look => "Look",
            Self::Inventory => "Inventory",
            Self::Broadcast(_) => "Broadcast",
            Self::ConnectNbr => "Connect_nbr",
            Self::Fork => "Fork",
            Self::Eject => "Eject",
            Self::Take(_) => "Take",
            Self::Set(_) => "Set",
            Self::Incantation => "Incantation",
        }
    }

    /// In time units.
    pub fn cost(&self) -> u32 {
        match self {
            Self::ConnectNbr => 0,
            Self::Inventory => INVENTORY_UNITS,
            Self::Fork => FORK_UNITS,
            Self::Incantation => RITUAL_UNITS,
            _ => ACTION_UNITS,
        }
    }

    /// Reads one line, given without its LF. Blanks around it and a final CR are ignored.
    pub fn read(line: &[u8]) -> Result<Self, BadCommand> {
        if line.len() > MAX_COMMAND_BYTES {
            return Err(BadCommand::TooLong);
        }
        let mut fields = Fields::new(line.trim_ascii());
        let (name, argument) = (fields.word(), fields.rest.trim_ascii_start());
        let resource = || Resource::from_name(argument).ok_or(BadCommand::NoResource);
        match name {
            b"Broadcast" if argument.is_empty() => Err(BadCommand::NoText),
            b"Broadcast" => Ok(Self::Broadcast(argument.into())),
            b"Take" => resource().map(Self::Take),
            b"Set" => resource().map(Self::Set),
            _ => match Self::PLAIN.into_iter().find(|plain| plain.name().as_bytes() == name) {
                None => Err(BadCommand::Unknown),
                Some(command) if argument.is_empty() => Ok(command),
                // These two are checked as they start, and the others as they end.
                Some(Self::Fork | Self::Incantation) => Err(BadCommand::ExtraArgument { cost: 0 }),
                Some(command) => Err(BadCommand::ExtraArgument { cost: command.cost() }),
            },
        }
    }

    /// Like [`Self::read`], but refuses what the reference server refuses.
    pub fn read_as_reference(line: &[u8]) -> Result<Self, BadCommand> {
        if line.ends_with(b"\r") {
            return Err(BadCommand::CarriageReturn);
        }
        let command = Self::read(line)?;
        if let Self::Broadcast(text) = &command {
            let is_one_argument = match text.as_bytes() {
                [b'"', quoted @ .., b'"'] => !quoted.contains(&b'"'),
                word => !word.iter().any(u8::is_ascii_whitespace),
            };
            if !is_one_argument {
                return Err(BadCommand::SeveralWords);
            }
        }
        Ok(command)
    }

    /// Adds the line and its LF.
    pub fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.name().as_bytes());
        let argument = match self {
            Self::Broadcast(text) => Some(text.as_bytes()),
            Self::Take(resource) | Self::Set(resource) => Some(resource.name().as_bytes()),
            _ => None,
        };
        if let Some(argument) = argument {
            out.push(b' ');
            out.extend_from_slice(argument);
        }
        out.push(b'\n');
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        display(out, |line| self.write(line))
    }
}
