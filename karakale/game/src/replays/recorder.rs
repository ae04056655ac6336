//! What is recorded, and when. A recording begins with the first tick of a game or a match, and
//! lasts until that is left or its content changes.

use karakale_client::Status;
use karakale_replay::{About, Kind, Recorder};
use karakale_sim::{PlayerCommand, SeatCommand};
use tilecast_platform::store::{Failure, Store};

use super::files;
use super::recording::{Recording, Subject};
use crate::mode::{Match, State};
use crate::online::Link;
use crate::{Mode, Session};

/// Records every game and match. Until it is started it does nothing.
#[derive(Default)]
pub(crate) struct GameRecorder(Option<Recording>);

/// The recorder of a match on this computer, if that is what is being recorded.
fn room_recorder<'a>(recording: &Recording, state: &'a mut State) -> Option<&'a mut Recorder> {
    let State::Match(in_match) = state else { return None };
    match (recording.subject(), &mut in_match.link) {
        (Some(Subject::Room), Link::Offline(local)) => local.room().recorder(),
        _ => None,
    }
}

fn subject(state: &State) -> Option<Subject> {
    match state {
        State::Title | State::Replay(_) => None,
        State::Campaign(_) => Some(Subject::Solo),
        State::Match(in_match) if !in_match.has_begun => None,
        State::Match(in_match) if in_match.link.is_offline() => Some(Subject::Room),
        State::Match(_) => Some(Subject::Demo),
    }
}

impl GameRecorder {
    pub fn start(&mut self, store: &Store, mode: &mut Mode) {
        self.finish(mode);
        let (pack, content) = (mode.pack.as_ref().ok(), mode.session.world.content());
        self.0 = pack.map(|pack| Recording::new(store.clone(), pack, content));
        if let Err(error) = files::remove_oldest(store, "") {
            eprintln!("cannot clear away old replays: {error}");
        }
    }

    /// Ends a recording whose game is over. If it `is_wanted`, begins one for a game that has none.
    pub fn follow(&mut self, mode: &mut Mode, is_wanted: bool) {
        let Some(recording) = &mut self.0 else { return };
        let wanted = subject(&mode.state).filter(|_| is_wanted).zip(mode.pack.as_deref().ok());
        let goes_on = wanted.is_some_and(|(subject, pack)| {
            recording.subject() == Some(subject) && recording.is_for(pack)
        });
        recording.write(room_recorder(recording, &mut mode.state), !goes_on);
        let Some((subject, pack)) = wanted.filter(|_| recording.subject().is_none()) else {
            return;
        };
        let world = &mode.session.world;
        let began = recording.begin(subject, pack, world.content());
        let (kind, seat) = match &mut mode.state {
            State::Match(in_match) => match &mut **in_match {
                Match { link: Link::Offline(local), client, .. } => {
                    return local.room().record(client.me(), began);
                }
                Match { client, .. } => (Kind::Demo(client.room().standings.mode), client.me()),
            },
            _ => (Kind::Solo, Some(Session::ME)),
        };
        recording.recorder.begin(&About::new(kind, world, seat, began), pack);
    }

    /// Call before each tick of a single-player game.
    pub fn before_tick(&mut self, mode: &Mode) {
        if let Some(Recording { recorder, .. }) = &mut self.0 {
            recorder.before_tick(&mode.session.world, None);
        }
    }

    /// Call after each tick of a game or a match, with the player's command.
    pub fn after_tick(&mut self, mode: &Mode, command: PlayerCommand) {
        let Some(Recording { recorder, .. }) = &mut self.0 else { return };
        let world = &mode.session.world;
        if let Some(Match { client, news, .. }) = mode.as_match() {
            news.iter().for_each(|news| recorder.news(*news));
            if *client.status() == Status::Playing && !client.room().paused {
                recorder.record_shown(world, client.room());
            }
        } else if mode.run().is_some() {
            let commands = [SeatCommand { seat: Session::ME, command, lag: None }];
            recorder.after_tick(world, None, &commands);
        }
    }

    /// Puts all play so far on the disk. The recording may go on.
    pub fn flush(&mut self, mode: &mut Mode) {
        let Some(recording) = &mut self.0 else { return };
        let mut room = room_recorder(recording, &mut mode.state);
        room.as_deref_mut().unwrap_or(&mut recording.recorder).flush();
        recording.write(room, false);
        recording.wait();
    }

    pub fn finish(&mut self, mode: &mut Mode) {
        if let Some(recording) = &mut self.0 {
            recording.write(room_recorder(recording, &mut mode.state), true);
        }
    }

    pub fn take_failure(&self) -> Option<Failure> {
        self.0.as_ref()?.take_failure()
    }

    /// See [`Recording::note_failure`].
    pub fn note_failure(&mut self, failure: &Failure) -> Option<String> {
        self.0.as_mut()?.note_failure(failure)
    }
}
