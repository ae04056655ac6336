//! A room's replay: every command that it runs, and all that it tells everybody.

use karakale_net::RoomState;
use karakale_replay::{About, Kind, MatchContext, Recorder};
use karakale_sim::PlayerId;

use crate::GameServer;

impl GameServer {
    /// Starts a recording, which the caller drains and finishes through [`Self::recorder`]. Only
    /// the first allocates. See [`About`] for `seat` and `began`.
    pub fn record(&mut self, seat: Option<PlayerId>, began: u64) {
        let about = About::new(Kind::Match(self.standings().mode), &self.world, seat, began);
        let make = || Box::new(Recorder::new(&self.served.pack, &self.served.content));
        self.recorder.get_or_insert_with(make).begin(&about, &self.served.pack);
    }

    /// `None` if it has never recorded.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut()
    }

    pub(crate) fn record_before_tick(&mut self) {
        let Self { recorder: Some(recorder), rules, history, .. } = self else { return };
        // The room's own copy of the standings waits for the next snapshot.
        let room = &RoomState { standings: *rules.standings(), ..self.room };
        let context = MatchContext { rules, history, ticks: self.ticks - 1, room };
        recorder.before_tick(&self.world, Some(context));
    }
}
