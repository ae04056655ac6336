//! The system's clipboard, opened when it is first wanted.

#[derive(Default)]
pub struct Clipboard {
    /// On X11, what was copied lasts only as long as this does.
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        self.system = self.system.take().or_else(|| arboard::Clipboard::new().ok());
        self.system.as_mut()
    }

    pub fn paste(&mut self) -> Option<String> {
        self.system()?.get_text().ok()
    }

    /// Returns whether it could.
    pub fn copy(&mut self, text: &str) -> bool {
        self.system().is_some_and(|system| system.set_text(text).is_ok())
    }
}
