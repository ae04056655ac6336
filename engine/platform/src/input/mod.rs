//! Keys, mouse buttons and gamepads bound to a program's own actions.

mod button;
#[cfg(feature = "gamepad")]
mod gamepads;
mod layout;
mod pad;

use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

pub use self::button::{Button, UnknownButton};
#[cfg(feature = "gamepad")]
pub use self::gamepads::{GamepadError, Gamepads};
pub use self::layout::Layout;
pub use self::pad::{Pad, PadButton, PadChange, PadEvent, PadMake};

#[derive(Clone, Debug)]
struct Binding<A> {
    button: Button,
    action: A,
    held: bool,
    pressed: bool,
    repeated: bool,
    /// From 0 to 1, for a direction of a stick.
    lean: f32,
}

/// The state of every action `A`. An action may have several buttons, and a button several actions.
#[derive(Clone, Debug)]
pub struct Input<A> {
    bindings: Vec<Binding<A>>,
    /// Part of a notch, from a touchpad.
    wheel: f32,
    last_press: Option<Button>,
}

impl<A: Copy + PartialEq> Input<A> {
    const PIXELS_PER_NOTCH: f32 = 60.0;

    pub fn new(bindings: impl IntoIterator<Item = (Button, A)>) -> Self {
        Self::with_room(bindings, 0)
    }

    /// [`Self::rebind`] will not allocate for up to `room` bindings.
    pub fn with_room(bindings: impl IntoIterator<Item = (Button, A)>, room: usize) -> Self {
        let mut input = Self { bindings: Vec::with_capacity(room), wheel: 0.0, last_press: None };
        input.rebind(bindings);
        input
    }

    /// Replaces all bindings. Nothing is held afterwards.
    pub fn rebind(&mut self, bindings: impl IntoIterator<Item = (Button, A)>) {
        self.bindings.clear();
        self.bindings.extend(bindings.into_iter().map(|(button, action)| Binding {
            button,
            action,
            held: false,
            pressed: false,
            repeated: false,
            lean: 0.0,
        }));
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        match event {
            // Synthetic presses are keys that were down when focus came, such as Alt+Tab's.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let down = event.state.is_pressed();
                match event.physical_key {
                    PhysicalKey::Code(key) if event.repeat => self.repeat(Button::Key(key)),
                    PhysicalKey::Code(key) if !(down && *is_synthetic) => {
                        self.set(Button::Key(key), down)
                    }
                    _ => {}
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.set(Button::Mouse(*button), state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(match delta {
                MouseScrollDelta::LineDelta(_, notches) => *notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / Self::PIXELS_PER_NOTCH,
            }),
            WindowEvent::Focused(false) => self.release_all(),
            _ => {}
        }
    }

    /// Presses or releases a button.
    pub fn set(&mut self, button: Button, down: bool) {
        if down {
            self.last_press = Some(button);
        }
        for binding in self.bindings.iter_mut().filter(|binding| binding.button == button) {
            binding.pressed |= down && !binding.held;
            binding.repeated |= down;
            binding.held = down;
        }
    }

    /// The keyboard's auto-repeat. It does nothing for a key that was down before
    /// [`Self::release_all`], so one that is held cannot run through screen after screen.
    pub fn repeat(&mut self, button: Button) {
        for binding in self.bindings.iter_mut().filter(|binding| binding.button == button) {
            binding.repeated |= binding.held;
        }
    }

    fn set_lean(&mut self, button: Button, lean: f32) {
        for binding in self.bindings.iter_mut().filter(|binding| binding.button == button) {
            binding.lean = lean;
        }
    }

    fn release_pad(&mut self) {
        for binding in self.bindings.iter_mut().filter(|binding| binding.button.is_on_pad()) {
            (binding.held, binding.lean) = (false, 0.0);
        }
    }

    fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
        if self.wheel.abs() >= 1.0 {
            let button = if self.wheel > 0.0 { Button::WheelUp } else { Button::WheelDown };
            self.set(button, true);
            self.set(button, false);
            self.wheel = 0.0;
        }
    }

    pub fn release_all(&mut self) {
        self.bindings.iter_mut().for_each(|binding| binding.held = false);
        self.end_frame();
    }

    /// Forgets this frame's presses.
    pub fn end_frame(&mut self) {
        self.last_press = None;
        for binding in &mut self.bindings {
            (binding.pressed, binding.repeated) = (false, false);
        }
    }

    pub fn held(&self, action: A) -> bool {
        self.any(action, |binding| binding.held)
    }

    /// Whether it went down in this frame, even if it is already up again.
    pub fn pressed(&self, action: A) -> bool {
        self.any(action, |binding| binding.pressed)
    }

    /// Like [`Self::pressed`], and again at the keyboard's repeat rate.
    pub fn repeated(&self, action: A) -> bool {
        self.any(action, |binding| binding.repeated)
    }

    /// Like [`Self::pressed`], by a button that is `wanted`.
    pub fn pressed_by(&self, action: A, wanted: impl Fn(Button) -> bool) -> bool {
        self.any(action, |binding| binding.pressed && wanted(binding.button))
    }

    /// The last button that went down in this frame, bound or not.
    pub fn last_press(&self) -> Option<Button> {
        self.last_press
    }

    /// -1, 0 or 1, by everything but sticks.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        let is_stick = |button| matches!(button, Button::Pad(it) if it.is_direction_of_stick());
        let held = |action| self.any(action, |it| it.held && !is_stick(it.button));
        f32::from(held(positive)) - f32::from(held(negative))
    }

    /// From -1 to 1, by sticks.
    pub fn lean(&self, negative: A, positive: A) -> f32 {
        let lean = |action| {
            let bound = self.bindings.iter().filter(|binding| binding.action == action);
            bound.map(|binding| binding.lean).fold(0.0, f32::max)
        };
        lean(positive) - lean(negative)
    }

    fn any(&self, action: A, test: impl Fn(&Binding<A>) -> bool) -> bool {
        self.bindings.iter().any(|binding| binding.action == action && test(binding))
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    const W: Button = Button::Key(KeyCode::KeyW);
    const UP: Button = Button::Key(KeyCode::ArrowUp);

    fn input() -> Input<&'static str> {
        Input::new([(W, "walk"), (UP, "walk"), (Button::WheelUp, "next")])
    }

    #[test]
    fn a_tap_within_one_frame_is_seen_once() {
        let mut input = input();
        input.set(W, true);
        input.set(W, false);
        assert!(input.pressed("walk") && !input.held("walk"));
        input.end_frame();
        assert!(!input.pressed("walk"));
    }

    #[test]
    fn a_key_repeat_is_no_new_press() {
        let mut input = input();
        input.set(W, true);
        input.end_frame();
        input.repeat(W);
        assert!(input.repeated("walk") && !input.pressed("walk"));
        input.release_all();
        input.repeat(W);
        assert!(!input.repeated("walk") && !input.pressed("walk"));
    }

    #[test]
    fn an_action_is_held_until_its_last_button_is_up() {
        let mut input = input();
        input.set(W, true);
        input.set(UP, true);
        input.set(W, false);
        assert_eq!(input.axis("back", "walk"), 1.0);
    }

    #[test]
    fn losing_focus_releases_everything() {
        let mut input = input();
        input.set(W, true);
        input.window_event(&WindowEvent::Focused(false));
        assert!(!input.held("walk") && !input.pressed("walk"));
    }

    #[test]
    fn touchpad_scrolling_adds_up_to_notches() {
        let mut input = input();
        input.scroll(0.6);
        assert!(!input.pressed("next"));
        input.scroll(0.6);
        assert!(input.pressed("next") && !input.held("next"));
    }
}
