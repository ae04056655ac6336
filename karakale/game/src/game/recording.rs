//! What is recorded, and when. A recording begins with the first tick of a game or a match, and
//! lasts until that is left or its content changes.

use karakale_client::Status;
use karakale_replay::{About, Kind, Recorder};
use karakale_sim::PlayerCommand;
use karakale_sim::SeatCommand;

use super::Game;
use crate::Session;
use crate::online::{Link, Match};
use crate::replays::{Recording, Subject, files};

/// The recorder of a match on this computer, if that is what is being recorded.
fn room_recorder<'a>(
    recording: &Recording,
    contest: &'a mut Option<Match>,
) -> Option<&'a mut Recorder> {
    match (recording.subject(), &mut contest.as_mut()?.link) {
        (Some(Subject::Room), Link::Offline(local)) => local.room().recorder(),
        _ => None,
    }
}

impl Game {
    /// From now on, games are recorded into the store that [`Self::keep_files_in`] was given.
    pub fn record_replays(&mut self) {
        self.finish_recording();
        let (store, content) = (self.saves.store(), self.session.world.content());
        self.recording = self.saves.pack().map(|pack| Recording::new(store.clone(), pack, content));
        if let Err(error) = files::remove_oldest(store, "") {
            eprintln!("cannot clear away old replays: {error}");
        }
    }

    fn subject(&self) -> Option<Subject> {
        match &self.contest {
            _ if !self.settings.record_replays => None,
            Some(contest) if !contest.has_begun => None,
            Some(contest) if contest.link.is_offline() => Some(Subject::Room),
            Some(_) => Some(Subject::Demo),
            None => self.journal.run.map(|_| Subject::Solo),
        }
    }

    /// Ends a recording whose game is over, and begins one for a game that has none.
    pub(super) fn follow_recording(&mut self) {
        while let Some(failure) = self.recording.as_ref().and_then(Recording::take_failure) {
            self.note_failure(failure);
        }
        let (subject, Some(recording)) = (self.subject(), &mut self.recording) else { return };
        let wanted = subject.zip(self.saves.pack().map(|pack| &**pack));
        let goes_on = wanted.is_some_and(|(subject, pack)| {
            recording.subject() == Some(subject) && recording.is_for(pack)
        });
        recording.write(room_recorder(recording, &mut self.contest), !goes_on);
        let Some((subject, pack)) = wanted.filter(|_| recording.subject().is_none()) else {
            return;
        };
        let world = &self.session.world;
        let began = recording.begin(subject, pack, world.content());
        let (kind, seat) = match &mut self.contest {
            None => (Kind::Solo, Some(Session::ME)),
            Some(Match { link: Link::Offline(local), client, .. }) => {
                return local.room().record(client.me(), began);
            }
            Some(Match { client, .. }) => (Kind::Demo(client.room().standings.mode), client.me()),
        };
        recording.recorder.begin(&About::new(kind, world, seat, began), pack);
    }

    /// In place of [`Session::tick`].
    pub(super) fn record_tick(&mut self, command: PlayerCommand) {
        self.follow_recording();
        let Some(Recording { recorder, .. }) = &mut self.recording else {
            return self.session.tick(command);
        };
        recorder.before_tick(&self.session.world, None);
        self.session.tick(command);
        recorder.after_tick(
            &self.session.world,
            None,
            &[SeatCommand { seat: Session::ME, command, lag: None }],
        );
    }

    /// Call after each tick of a match.
    pub(super) fn witness_tick(&mut self) {
        if let (Some(Recording { recorder, .. }), Some(Match { client, news, .. })) =
            (&mut self.recording, &self.contest)
        {
            news.iter().for_each(|news| recorder.news(*news));
            if *client.status() == Status::Playing && !client.room().paused {
                recorder.record_shown(&self.session.world, client.room());
            }
        }
    }

    /// Puts all play so far on the disk. The recording may go on.
    pub(super) fn flush_recording(&mut self) {
        let Some(recording) = &mut self.recording else { return };
        let mut room = room_recorder(recording, &mut self.contest);
        room.as_deref_mut().unwrap_or(&mut recording.recorder).flush();
        recording.write(room, false);
        recording.wait();
    }

    /// Call it before the program ends, so that the file is known to be whole.
    pub fn finish_recording(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.write(room_recorder(recording, &mut self.contest), true);
        }
    }
}
