//! The desktop's window, which can refuse to close, and which follows files under `--watch`.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use karakale_content::Report;
use tilecast_platform::window::{App, Failure, Next};
use tilecast_platform::winit::event::WindowEvent;

use super::Windowed;
use crate::Revision;

pub struct Watching {
    pub(super) window: Windowed,
    /// `None` without `--watch`.
    pub news: Option<Receiver<Result<Revision, Report>>>,
}

impl App for Watching {
    fn window_event(&mut self, event: &WindowEvent) {
        self.window.window_event(event);
    }

    fn mouse_moved(&mut self, by: (f64, f64)) {
        self.window.mouse_moved(by);
    }

    fn may_close(&mut self) -> bool {
        self.window.game.request_quit()
    }

    fn frame(&mut self, elapsed: Duration) -> Result<Next, Failure> {
        if let Some(news) = &self.news {
            let game = &mut self.window.game;
            game.menus.hides_pause_menu = !self.window.focused;
            if game.can_revise()
                && let Ok(news) = news.try_recv()
            {
                game.revise(news);
            }
        }
        self.window.frame(elapsed)
    }
}
