//! Why the server turns a connection away, or ends it.

use karakale_net::{CLOSE_FINAL, CLOSE_RETRY};

macro_rules! dismissals {
    ($($variant:ident: $name:literal, $code:ident, $sentence:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Dismissal {
            $($variant,)*
        }

        impl Dismissal {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// For logs and metrics.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn close_code(self) -> u16 {
                match self { $(Self::$variant => $code,)* }
            }

            /// For the player.
            pub fn sentence(self) -> &'static str {
                match self { $(Self::$variant => $sentence,)* }
            }
        }
    };
}

dismissals! {
    Banned: "banned", CLOSE_FINAL, "This server does not admit your address.";
    Crowded: "too_many_connections", CLOSE_RETRY, "The server has too many connections from your address.";
    TooManyJoins: "too_many_joins", CLOSE_RETRY, "Too many have joined from your address just now. Try again in a minute.";
    ForeignPage: "origin", CLOSE_FINAL, "This server admits browsers only from its own page. Open that page, by the server's IP address.";
    Busy: "busy", CLOSE_RETRY, "The server is full. Try again later.";
    TooManyRooms: "too_many_rooms", CLOSE_FINAL, "Your address has too many rooms open. Join one of them, or wait until one closes.";
    NoRoom: "no_room", CLOSE_FINAL, "There is no room with that code. It may have closed.";
    Guessing: "guessing", CLOSE_FINAL, "Too many wrong room codes. Wait a minute and try again.";
    RoomFull: "room_full", CLOSE_RETRY, "That room is full.";
    Barred: "barred", CLOSE_FINAL, "The host has removed you from this room.";
    NoHello: "no_hello", CLOSE_RETRY, "Your game did not say hello in time.";
    Idle: "idle", CLOSE_RETRY, "The server heard nothing from your game for too long.";
    Backlog: "backlog", CLOSE_RETRY, "Your connection cannot keep up with the match.";
    Flooding: "flooding", CLOSE_FINAL, "Your game sent messages too quickly.";
    TooLarge: "too_large", CLOSE_FINAL, "Your game sent a message that is too large.";
    Malformed: "malformed", CLOSE_FINAL, "Your game sent something that the server does not understand.";
    Fault: "room_fault", CLOSE_FINAL, "The room has ended because of a fault in the server.";
    Stopping: "stopping", CLOSE_FINAL, "The server is shutting down.";
}

impl Dismissal {
    /// What the host would change to let such a client in, for the log.
    pub fn setting(self) -> Option<&'static str> {
        Some(match self {
            Self::Banned => "bans",
            Self::Crowded => "limits.connections_per_address",
            Self::TooManyJoins => "limits.joins_per_minute",
            Self::ForeignPage => "allow_origin",
            Self::Busy => "limits.connections or limits.rooms",
            Self::TooManyRooms => "limits.rooms_per_address",
            Self::Guessing => "limits.guesses_per_minute",
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_fits_a_close_frame() {
        let longest = Dismissal::ALL.iter().map(|why| why.sentence().len()).max();
        assert!(longest <= Some(crate::rooms::MAX_CLOSE_REASON));
    }
}
