//! Lines of the trace that our server adds to its recordings.

use std::sync::Arc;

use zappy_protocol::drone::Reply;
use zappy_protocol::printable;
use zappy_protocol::trace::{TraceKind, TraceLine};

use super::{Game, Outcome, Topic};
use crate::{Conversation, Failure, Turn};

const MAX_CAUSE_CHARS: usize = 160;

impl Game {
    pub(super) fn trace(&mut self, line: &[u8], outcome: &mut Outcome) {
        let Some(TraceLine { player: id, kind, text }) = TraceLine::read(line) else { return };
        let cause = || Arc::from(printable(text, MAX_CAUSE_CHARS));
        let (reply, time) = (self.line, self.time);
        self.habits.is_traced = true;
        outcome.player = Some(id);
        outcome.team = self.player(id).map(|player| player.team);
        match kind {
            TraceKind::RitualFailed | TraceKind::Died => self.stated_cause = Some((reply, cause())),
            TraceKind::HeardBy(listeners) => {
                outcome.topic = Topic::Heard;
                for listener in listeners.iter() {
                    if let Some(player) = self.players.get_mut(&listener.player) {
                        player.conversation.get_or_insert_default().hear(reply);
                    }
                }
            }
            TraceKind::Sent | TraceKind::Reply { .. } => outcome.topic = Topic::Command,
            TraceKind::Ko { .. } | TraceKind::Dropped { .. } => {
                outcome.topic = Topic::Refusal;
                outcome.cause = Some(cause());
            }
        }
        let Some(player) = self.players.get_mut(&id) else { return };
        let is_in_ritual = player.ritual_place.is_some();
        if kind == (TraceKind::Ko { command: b"Incantation" }) {
            player.failure = Some(Failure { time, line: reply, cause: cause() });
        }
        let conversation: &mut Conversation = player.conversation.get_or_insert_default();
        let pending = &mut conversation.pending;
        match kind {
            TraceKind::Sent => conversation.send(reply),
            TraceKind::Reply { command } => {
                let command = match command {
                    b"" => None,
                    // It is answered twice, and stays pending in between.
                    b"Incantation" if Reply::read(text) == Some(Reply::Underway) => {
                        pending.front().copied()
                    }
                    _ => pending.pop_front(),
                };
                conversation.receive(Turn { command, reply });
            }
            TraceKind::Ko { command } => {
                // The `ko` that ends someone else's ritual answers no command.
                let is_unasked = command.is_empty() && is_in_ritual;
                let command = if is_unasked { None } else { pending.pop_front() };
                conversation.refuse(Turn { command, reply });
            }
            TraceKind::Dropped { .. } => {
                let command = pending.pop_back();
                conversation.refuse(Turn { command, reply });
            }
            TraceKind::HeardBy(_) | TraceKind::RitualFailed | TraceKind::Died => {}
        }
    }

    /// The cause that the trace gave on the line before this one.
    pub(super) fn take_stated_cause(&mut self) -> Option<Arc<str>> {
        let (line, cause) = self.stated_cause.take()?;
        (line + 1 == self.line).then_some(cause)
    }
}
