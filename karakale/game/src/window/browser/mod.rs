//! The way in from a page, and a browser's canvas.

mod page;
mod pictures;
mod program;
mod speaker;
mod tab;

use karakale_render::{Frame, MAX_FRAME_SIDE};
use tilecast_platform::window::Failure;

pub use self::speaker::Speaker;
use super::TraceLine;
use crate::{CountingAllocator, FileRequest, Game};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A frame that nobody will see costs next to nothing at this size.
const UNSEEN: [usize; 2] = [64, 36];

pub struct Shell {
    frame: Frame,
    is_seen: bool,
}

impl Shell {
    fn new() -> Self {
        Self { frame: Frame::new([0, 0]), is_seen: true }
    }

    /// Calls `draw` with a frame's pixels and size.
    pub fn show(&mut self, draw: impl FnOnce(&mut [u32], [usize; 2])) -> Result<(), Failure> {
        if !self.is_seen {
            draw(&mut [0; UNSEEN[0] * UNSEEN[1]], UNSEEN);
            return Ok(());
        }
        let size @ [width, height] =
            [page::frame_width(), page::frame_height()].map(|side| side.clamp(1, MAX_FRAME_SIDE));
        if self.frame.len() != width * height {
            self.frame = Frame::new(size);
        }
        draw(&mut self.frame, size);
        page::present(self.frame.make_rgba(), width, height);
        Ok(())
    }

    /// A script asks for the line when it wants one.
    pub(super) fn trace<'a>(&self, _: impl FnOnce() -> TraceLine<'a>) -> Result<(), Failure> {
        Ok(())
    }

    /// The page gets the pointer when the browser allows it, which may take a click.
    pub fn hold_pointer(&self, hold: bool) -> bool {
        page::set_playing(hold);
        hold
    }

    pub fn reports_per_move(&self) -> u8 {
        1
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        page::want_fullscreen(fullscreen);
    }

    pub fn follow_files(&self, game: &mut Game) {
        match game.take_file_request() {
            Some(FileRequest::Download { name, bytes }) => page::download(&name, bytes),
            Some(FileRequest::Pick) => page::pick_file(),
            None => {}
        }
    }

    /// A page may not read the clipboard: the browser hands it what is pasted.
    pub fn paste(&mut self) -> Option<String> {
        None
    }

    /// Returns whether it could.
    pub fn copy(&mut self, text: &str) -> bool {
        page::copy_text(text)
    }
}
