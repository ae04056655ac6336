//! The screens that are open. "Back" closes the top one.

use arrayvec::ArrayVec;
use karakale_ui::Screen;

/// The menus go five deep. Past this depth the bottom screen is forgotten.
const MAX_DEPTH: usize = 8;

/// Each screen has the row that the focus was last on, once it has been drawn. The stack is empty
/// during play.
#[derive(Clone, Default)]
pub(crate) struct ScreenStack(ArrayVec<(Screen, Option<usize>), MAX_DEPTH>);

impl ScreenStack {
    /// From the bottom up.
    pub fn of(screens: impl IntoIterator<Item = Screen>) -> Self {
        screens.into_iter().fold(Self::default(), |stack, screen| stack.with(screen))
    }

    pub fn top(&self) -> Option<Screen> {
        self.0.last().map(|(screen, _)| *screen)
    }

    pub fn row(&self) -> Option<usize> {
        self.0.last()?.1
    }

    pub fn set_row(&mut self, row: usize) {
        if let Some(top) = self.0.last_mut() {
            top.1 = Some(row);
        }
    }

    /// With `screen` newly opened on top. If it was open already, those above it are closed.
    pub fn with(&self, screen: Screen) -> Self {
        let mut screens = self.0.clone();
        screens.truncate(self.depth_of(screen).unwrap_or(MAX_DEPTH));
        if screens.is_full() {
            screens.remove(0);
        }
        screens.push((screen, None));
        Self(screens)
    }

    /// `None` if there is no screen below the top one.
    pub fn below_top(&self) -> Option<Self> {
        let (screen, _) = self.0.iter().nth_back(1)?;
        self.down_to(*screen)
    }

    /// With the screens above `screen` closed. `None` if it is not open.
    pub fn down_to(&self, screen: Screen) -> Option<Self> {
        Some(Self(self.0[..=self.depth_of(screen)?].iter().copied().collect()))
    }

    fn depth_of(&self, screen: Screen) -> Option<usize> {
        self.0.iter().position(|(open, _)| *open == screen)
    }
}

#[cfg(test)]
mod tests {
    use karakale_ui::Screen::*;

    use super::*;

    #[test]
    fn going_back_returns_to_the_row_that_was_left() {
        let mut title = ScreenStack::of([Title]);
        title.set_row(4);
        let rooms = title.with(Multiplayer).with(Join).with(Rooms);
        let reopened = rooms.with(Multiplayer);
        assert_eq!((reopened.top(), reopened.row()), (Some(Multiplayer), None));
        let back = reopened.below_top().unwrap();
        assert_eq!((back.top(), back.row()), (Some(Title), Some(4)));
        assert!(back.below_top().is_none());
    }

    #[test]
    fn a_full_stack_forgets_its_bottom() {
        let stack =
            ScreenStack::of([Title, Load, Save, Settings, Controls, Join, Rooms, Name, Pause]);
        assert_eq!(stack.top(), Some(Pause));
        assert!(stack.down_to(Title).is_none() && stack.down_to(Load).is_some());
    }
}
