//! The game in a tab, which may be hidden or closed at any moment.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use karakale_client::Address;
use karakale_content::{Id, Level};
use tilecast_platform::Instant;
use tilecast_platform::store::Change;
use tilecast_platform::window::{App, Failure, Next};
use tilecast_platform::winit::dpi::PhysicalPosition;
use tilecast_platform::winit::event::WindowEvent;

use super::page;
use super::pictures::Pictures;
use crate::window::Windowed;

/// With no frame for this long, the browser is taken to have stopped giving them.
const FRAMES_STOPPED: Duration = Duration::from_millis(150);
/// A recording grows all through play, and is handed over whole.
const REPLAY_INTERVAL: Duration = Duration::from_secs(60);

pub struct Tab {
    pub app: Windowed,
    pub pictures: Pictures,
    /// The loading bar is up.
    awaits_pictures: bool,
    /// The level whose sequels have been asked for.
    prefetched_after: Option<Id<Level>>,
    /// The next match opens on its menu, which has the invitation.
    pub shows_invitation: bool,
    /// The match in the address bar, and whether it is only watched.
    shown_match: Option<(Address, bool)>,
    advanced_at: Instant,
    shown_at: Instant,
    replays_kept_at: Instant,
}

impl Tab {
    pub fn new(app: Windowed) -> Self {
        let now = Instant::now();
        Self {
            app,
            pictures: Pictures::default(),
            awaits_pictures: false,
            prefetched_after: None,
            shows_invitation: false,
            shown_match: None,
            advanced_at: now,
            shown_at: now,
            replays_kept_at: now,
        }
    }

    fn advance(&mut self, is_seen: bool) -> Result<Next, Failure> {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.advanced_at, now);
        self.follow_pictures();
        let game = &mut self.app.game;
        // A server does not wait.
        if self.awaits_pictures && !game.mode.is_on_server() {
            return Ok(Next::Refresh);
        }
        // The fight waits for a player who cannot aim yet, unless it is on a server.
        let waits =
            page::awaits_pointer() && !game.mode.is_on_server() && !game.controls.keys().on_pad;
        self.app.shell.is_seen = is_seen;
        let next = self.app.frame(if waits { Duration::ZERO } else { elapsed })?;
        if let Some(speaker) = &mut self.app.speaker {
            speaker.keep_ahead();
        }
        // The frame may have entered a level, which must not be seen without its pictures.
        self.follow_pictures();
        self.follow_match();
        let game = &self.app.game;
        self.keep_files(now - self.replays_kept_at > REPLAY_INTERVAL || !game.mode.has_begun());
        Ok(next)
    }

    /// Covers a level until its pictures have come, and then fetches those of the next.
    pub fn follow_pictures(&mut self) {
        let game = &mut self.app.game;
        let (is_ready, has_begun) = (self.pictures.follow(game), game.mode.has_begun());
        let awaits = has_begun && !is_ready;
        if awaits || self.awaits_pictures {
            page::cover_game(awaits);
        }
        self.awaits_pictures = awaits;
        let level = Some(game.mode.session.world.scene().setup().level);
        if is_ready && has_begun && self.prefetched_after != level {
            self.prefetched_after = level;
            page::prefetch_pictures(&Pictures::ahead(game));
        }
    }

    /// Keeps a match going while the browser gives no frames, so that the seat is not lost.
    pub fn keep_up(&mut self) {
        if self.app.game.mode.is_on_server() && self.shown_at.elapsed() > FRAMES_STOPPED {
            drop(self.advance(false).inspect_err(report));
        }
    }

    /// Nothing may run after this. If the tab `is_closing` its recording is ended, so that the file
    /// is known to be whole.
    pub fn put_away(&mut self, is_closing: bool) {
        self.app.game.pause();
        if is_closing {
            self.app.game.finish_recording();
        }
        self.app.follow_game();
        self.app.save_on_leaving();
        self.keep_files(true);
    }

    /// Takes in the storage's answer to a change.
    pub fn settle(&mut self, id: u32, refusal: Option<String>) {
        let Windowed { game, settings, .. } = &mut self.app;
        let outcome = refusal.map_or(Ok(()), |cause| Err(io::Error::other(cause)));
        let failure = game.store().settle(id, outcome);
        if let Some(failure) = failure.and_then(|failure| settings.note_failure(game, failure)) {
            game.note_failure(failure);
        }
    }

    fn keep_files(&mut self, replays_too: bool) {
        if replays_too {
            self.replays_kept_at = Instant::now();
        }
        for Change { id, name, bytes, moved_from } in
            self.app.game.store().take_changes(replays_too)
        {
            page::keep_change(id, &name, bytes, moved_from);
        }
    }

    fn follow_match(&mut self) {
        let game = &mut self.app.game;
        let current = game.match_address().map(|address| (address, game.menus.forms.spectate));
        if current != self.shown_match.as_ref().map(|(address, spectate)| (address, *spectate)) {
            let invitation = current.map(|(address, _)| address.invitation());
            page::show_match(&invitation.unwrap_or_default(), game.menus.forms.spectate);
            self.shown_match = current.map(|(address, spectate)| (address.clone(), spectate));
        }
        if self.shows_invitation && game.status().in_match.is_some() {
            self.shows_invitation = false;
            game.pause();
        }
    }
}

fn report(failure: &Failure) {
    page::show_crash(&failure.to_string());
}

/// Both the window's loop and the page's scripts have one.
#[derive(Clone)]
pub struct SharedTab(pub Rc<RefCell<Tab>>);

impl App for SharedTab {
    fn window_event(&mut self, event: &WindowEvent) {
        let app = &mut self.0.borrow_mut().app;
        if let WindowEvent::CursorMoved { device_id, position } = *event {
            let scale = page::frame_scale();
            let position = PhysicalPosition::new(position.x * scale, position.y * scale);
            app.window_event(&WindowEvent::CursorMoved { device_id, position });
        } else {
            app.window_event(event);
        }
    }

    fn mouse_moved(&mut self, (x, y): (f64, f64)) {
        // winit has multiplied by this, and the aim should not depend on the screen.
        let ratio = page::pixel_ratio();
        if page::has_pointer() {
            self.0.borrow_mut().app.mouse_moved((x / ratio, y / ratio));
        }
    }

    fn frame(&mut self, _: Duration) -> Result<Next, Failure> {
        let mut tab = self.0.borrow_mut();
        tab.shown_at = Instant::now();
        tab.advance(true).inspect_err(report)
    }
}
