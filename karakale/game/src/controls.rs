//! Keys and mouse, turned into [`PlayerCommand`]s and menu input.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use karakale_content::{Config, Id, MAX_WEAPONS};
use karakale_sim::{Arsenal, PlayerCommand};
use karakale_ui::{Edit, MenuInput, Settings};
use tilecast_core::{Angle, Vec2, vec2};
use tilecast_platform::input::{Button, Input};
use tilecast_platform::winit::event::{MouseButton, WindowEvent};
use tilecast_platform::winit::keyboard::{KeyCode, ModifiersState};

use crate::typing::{Keystroke, keystroke};

const RADIANS_PER_MOUSE_COUNT: f32 = 0.002;
const KEY_TURN_RADIANS_PER_SECOND: f32 = 2.8;
/// Keystrokes past this many in one frame are dropped. No text field holds more.
const MAX_EDITS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Backward,
    StepLeft,
    StepRight,
    TurnLeft,
    TurnRight,
    Fire,
    Use,
    Reload,
    Weapon(u8),
    NextWeapon,
    PreviousWeapon,
    Map,
    Scores,
    Chat,
    QuickSave,
    QuickLoad,
    Escape,
    Accept,
    /// These three work a menu even while letters are being typed.
    Enter,
    RowUp,
    RowDown,
    NetGraph,
    Click,
    Profiler,
    DebugView,
    Fullscreen,
}

fn default_bindings() -> impl Iterator<Item = (Button, Action)> {
    use KeyCode::*;
    let digits: [_; MAX_WEAPONS] = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8];
    let keys = [
        (KeyW, Action::Forward),
        (ArrowUp, Action::Forward),
        (KeyS, Action::Backward),
        (ArrowDown, Action::Backward),
        (KeyA, Action::StepLeft),
        (KeyD, Action::StepRight),
        (ArrowLeft, Action::TurnLeft),
        (ArrowRight, Action::TurnRight),
        (ControlLeft, Action::Fire),
        (ControlRight, Action::Fire),
        (KeyE, Action::Use),
        (Space, Action::Use),
        (KeyR, Action::Reload),
        (KeyM, Action::Map),
        // Where AZERTY has its M.
        (Semicolon, Action::Map),
        (Escape, Action::Escape),
        (Enter, Action::Accept),
        (NumpadEnter, Action::Accept),
        (Space, Action::Accept),
        (Enter, Action::Enter),
        (NumpadEnter, Action::Enter),
        (ArrowUp, Action::RowUp),
        (ArrowDown, Action::RowDown),
        (Tab, Action::Scores),
        (KeyT, Action::Chat),
        (Enter, Action::Chat),
        (F2, Action::NetGraph),
        (F3, Action::Profiler),
        (F4, Action::DebugView),
        (F5, Action::QuickSave),
        (F9, Action::QuickLoad),
        (F11, Action::Fullscreen),
    ];
    let mouse = [
        (Button::Mouse(MouseButton::Left), Action::Fire),
        (Button::Mouse(MouseButton::Left), Action::Click),
        (Button::Mouse(MouseButton::Right), Action::Use),
        (Button::WheelDown, Action::NextWeapon),
        (Button::WheelUp, Action::PreviousWeapon),
    ];
    let keys = keys.into_iter().chain(digits.into_iter().zip((0..).map(Action::Weapon)));
    keys.map(|(key, action)| (Button::Key(key), action)).chain(mouse)
}

pub struct Controls {
    pub input: Input<Action>,
    /// Letters go to a text field, and are not commands.
    pub(crate) typing: bool,
    edits: ArrayVec<Edit, MAX_EDITS>,
    wants_paste: bool,
    modifiers: ModifiersState,
    pointer: Vec2,
    pointer_moved: bool,
    mouse_travel: Vec2,
    /// In radians, finer than a command holds, so that slow aiming is not rounded away.
    yaw: f32,
    slope: f32,
    /// Presses that no tick has taken yet. A frame may be shorter than a tick.
    pending: PlayerCommand,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            input: Input::new(default_bindings()),
            typing: false,
            edits: ArrayVec::new(),
            wants_paste: false,
            modifiers: ModifiersState::empty(),
            pointer: Vec2::NEG_ONE,
            pointer_moved: false,
            mouse_travel: Vec2::ZERO,
            yaw: 0.0,
            slope: 0.0,
            pending: PlayerCommand::default(),
        }
    }
}

impl Controls {
    pub fn window_event(&mut self, event: &WindowEvent) {
        let chat_was_opened = self.input.pressed(Action::Chat);
        self.input.window_event(event);
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.point_at(vec2(position.x as f32, position.y as f32));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                match keystroke(event, self.modifiers) {
                    Some(Keystroke::Edit(edit)) => self.edit(edit),
                    Some(Keystroke::Text(text)) => self.type_text(text),
                    Some(Keystroke::Paste) => self.wants_paste = self.typing,
                    None => {}
                }
            }
            _ => {}
        }
        // The key that opens the chat is not its first letter.
        if !self.typing && !chat_was_opened && self.input.pressed(Action::Chat) {
            self.edits.clear();
        }
    }

    pub fn point_at(&mut self, pointer: Vec2) {
        // The first report only says where the pointer happened to be.
        self.pointer_moved |= self.pointer != pointer && self.pointer != Vec2::NEG_ONE;
        self.pointer = pointer;
    }

    pub fn edit(&mut self, edit: Edit) {
        if !self.edits.is_full() {
            self.edits.push(edit);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().take(MAX_EDITS).for_each(|letter| self.edit(Edit::Letter(letter)));
    }

    /// Types what `clipboard` gives, if the player has just asked to paste.
    pub fn paste_with(&mut self, clipboard: impl FnOnce() -> Option<String>) {
        if let Some(text) = std::mem::take(&mut self.wants_paste).then(clipboard).flatten() {
            self.type_text(&text.trim().replace(['\n', '\t'], " "));
        }
    }

    pub(crate) fn edits(&self) -> &[Edit] {
        &self.edits
    }

    pub fn mouse_moved(&mut self, by: Vec2) {
        self.mouse_travel += by;
    }

    pub(crate) fn face(&mut self, yaw: Angle) {
        self.look_along(yaw, 0.0);
    }

    pub(crate) fn look_along(&mut self, yaw: Angle, slope: f32) {
        (self.yaw, self.slope) = (yaw.radians(), slope);
    }

    /// So that the click that closes a menu fires no shot.
    pub(crate) fn release(&mut self) {
        self.input.release_all();
        self.pending = PlayerCommand::default();
    }

    pub(crate) fn end_frame(&mut self) {
        self.input.end_frame();
        self.edits.clear();
        (self.mouse_travel, self.pointer_moved) = (Vec2::ZERO, false);
    }

    /// Call once a frame, before its ticks.
    pub(crate) fn turn(&mut self, seconds: f32, settings: &Settings) {
        let input = &self.input;
        let turn = self.mouse_travel * RADIANS_PER_MOUSE_COUNT * settings.sensitivity;
        let key_turn =
            input.axis(Action::TurnLeft, Action::TurnRight) * KEY_TURN_RADIANS_PER_SECOND * seconds;
        self.yaw = (self.yaw - turn.x - key_turn) % TAU;
        self.slope += if settings.invert_look { turn.y } else { -turn.y };
        self.slope = self.slope.clamp(-PlayerCommand::MAX_SLOPE, PlayerCommand::MAX_SLOPE);
    }

    /// Call once a frame, before its ticks.
    pub(crate) fn note_presses(&mut self, arsenal: &Arsenal, config: &Config) {
        let input = &self.input;
        self.pending.fire |= input.pressed(Action::Fire);
        self.pending.interact |= input.pressed(Action::Use);
        self.pending.reload |= input.pressed(Action::Reload);
        let by_key = (0..MAX_WEAPONS as u8).find(|slot| input.pressed(Action::Weapon(*slot)));
        let (count, wanted) =
            (config.weapons.len(), self.pending.weapon.map_or(arsenal.wanted.index(), usize::from));
        let mut usable = (1..count)
            .map(|step| (wanted + step) % count)
            .filter(|slot| arsenal.is_usable(Id::new(*slot), config));
        let by_wheel =
            match (input.pressed(Action::NextWeapon), input.pressed(Action::PreviousWeapon)) {
                (true, false) => usable.next(),
                (false, true) => usable.next_back(),
                _ => None,
            };
        self.pending.weapon = by_key.or(by_wheel.map(|slot| slot as u8)).or(self.pending.weapon);
    }

    /// Where the player is looking now, which may be newer than the last tick.
    pub(crate) fn look(&self) -> (Angle, f32) {
        (Angle::from_radians(self.yaw), self.slope)
    }

    /// For a player who is busy with a menu or the chat.
    pub(crate) fn standing(&self) -> PlayerCommand {
        let pitch = PlayerCommand::pitch_from_slope(self.slope);
        PlayerCommand { pitch, ..PlayerCommand::facing(self.look().0) }
    }

    pub(crate) fn next_command(&mut self) -> PlayerCommand {
        let (pending, input) = (std::mem::take(&mut self.pending), &self.input);
        let axis = |negative, positive| (input.axis(negative, positive) * f32::from(i8::MAX)) as i8;
        PlayerCommand {
            forward: axis(Action::Backward, Action::Forward),
            strafe: axis(Action::StepLeft, Action::StepRight),
            yaw: self.look().0,
            pitch: PlayerCommand::pitch_from_slope(self.slope),
            fire: pending.fire || input.held(Action::Fire),
            interact: pending.interact || input.held(Action::Use),
            ..pending
        }
    }

    pub(crate) fn menu(&self) -> MenuInput<'_> {
        let repeated = |action| i32::from(self.input.repeated(action));
        let sideways = |left, right| repeated(right) - repeated(left);
        let (up, down, accept) = match self.typing {
            true => (Action::RowUp, Action::RowDown, Action::Enter),
            false => (Action::Forward, Action::Backward, Action::Accept),
        };
        let tab = repeated(Action::Scores) * if self.modifiers.shift_key() { -1 } else { 1 };
        MenuInput {
            step: repeated(down) - repeated(up) + tab,
            adjust: sideways(Action::TurnLeft, Action::TurnRight)
                + sideways(Action::StepLeft, Action::StepRight),
            accept: self.input.pressed(accept),
            back: self.input.pressed(Action::Escape),
            pointer: self.pointer,
            pointer_moved: self.pointer_moved,
            clicked: self.input.pressed(Action::Click),
            button_held: self.input.held(Action::Click),
            edits: &self.edits,
            seconds: 0.0,
        }
    }
}
