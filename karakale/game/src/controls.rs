//! Keys, mouse and gamepad, turned into [`PlayerCommand`]s and menu input.

mod menu;

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use karakale_content::{Config, Id, MAX_WEAPONS};
pub use karakale_settings::Action;
use karakale_settings::{Bindings, Keys, Settings};
use karakale_sim::{Arsenal, PlayerCommand};
use karakale_ui::{Edit, Focus};
use tilecast_core::{Angle, Vec2, vec2};
use tilecast_platform::input::{Button, Input, Layout, Pad, PadChange, PadEvent};
use tilecast_platform::winit::event::WindowEvent;
use tilecast_platform::winit::keyboard::ModifiersState;

use crate::typing::{Keystroke, keystroke};

const RADIANS_PER_MOUSE_COUNT: f32 = 0.002;
/// Radians a second, across and up. A stick's are at a full push.
const KEY_TURN: Vec2 = vec2(2.8, 1.2);
const STICK_TURN: Vec2 = vec2(3.4, 1.4);
/// Keystrokes past this many in one frame are dropped. No text field holds more.
const MAX_EDITS: usize = 512;

pub struct Controls {
    pub input: Input<Action>,
    keys: Keys,
    pad: Pad,
    /// The pad that the player was using has been pulled out.
    lost_pad: bool,
    /// A pad reports to every program, whichever has the focus.
    focused: bool,
    /// Labels that the settings do not have yet.
    learnt: Layout,
    in_menu: bool,
    pub(crate) in_replay: bool,
    captured: Option<Button>,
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
    /// The slot of the weapon in hand, and of the one that was before it.
    recent_weapons: [Option<u8>; 2],
    /// Presses that no tick has taken yet. A frame may be shorter than a tick.
    pending: PlayerCommand,
    /// A stick is hard to hold pressed, so one press of the pad's run button lasts until the player stops.
    keeps_running: bool,
    always_run: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            input: Input::with_room(Bindings::USUAL.all(), Bindings::MOST),
            keys: Keys::USUAL,
            pad: Pad::default(),
            lost_pad: false,
            focused: true,
            learnt: Layout::UNKNOWN,
            in_menu: false,
            in_replay: false,
            captured: None,
            typing: false,
            edits: ArrayVec::new(),
            wants_paste: false,
            modifiers: ModifiersState::empty(),
            pointer: Vec2::NEG_ONE,
            pointer_moved: false,
            mouse_travel: Vec2::ZERO,
            yaw: 0.0,
            slope: 0.0,
            recent_weapons: [None; 2],
            pending: PlayerCommand::default(),
            keeps_running: false,
            always_run: false,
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
            WindowEvent::Focused(focused) => self.focused = *focused,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                self.learnt.learn(event, self.modifiers);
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

    pub fn pad_event(&mut self, event: PadEvent) {
        let change = match event.change {
            PadChange::Button(button, down) => PadChange::Button(button, down && self.focused),
            PadChange::Stick { stick, axis, .. } if !self.focused => {
                PadChange::Stick { stick, axis, value: 0.0 }
            }
            change => change,
        };
        self.pad.follow(PadEvent { change, ..event }, &mut self.input);
        self.lost_pad |= self.keys.on_pad && self.pad.make().is_none();
    }

    /// Says what is printed on a key, by the names that a browser uses: `KeyW` and `z`.
    pub fn label_key(&mut self, key: &str, label: &str) {
        self.learnt.set_by_name(key, label);
    }

    pub(crate) fn read_layout(&mut self) {
        self.learnt = Layout::of_system().unwrap_or(self.learnt);
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub(crate) fn has_lost_pad(&self) -> bool {
        self.lost_pad
    }

    /// Call before anything reads this frame's input. `menu` is the focus of any menu that is open.
    pub(crate) fn begin_frame(
        &mut self,
        seconds: f32,
        settings: &mut Settings,
        menu: Option<&Focus>,
    ) {
        settings.key_labels.update(std::mem::take(&mut self.learnt));
        if self.keys.bindings != settings.bindings {
            self.input.rebind(settings.bindings.all());
        }
        let dead_zones = [settings.left_dead_zone, settings.right_dead_zone];
        self.pad.update(seconds, dead_zones, &mut self.input);

        let (press, pad) = (self.input.last_press(), self.pad.make());
        let still_on_pad =
            self.keys.on_pad && !self.pointer_moved && self.mouse_travel == Vec2::ZERO;
        let on_pad = pad.is_some() && press.map_or(still_on_pad, Button::is_on_pad);
        self.keys = Keys { bindings: settings.bindings, layout: settings.key_labels, pad, on_pad };
        self.always_run = settings.always_run;
        self.in_menu = menu.is_some();
        if menu.is_some_and(Focus::awaits_button) {
            (self.captured, self.pointer_moved) = (press, false);
            self.input.release_all();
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
            self.paste(&text);
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        if self.typing {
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
        (self.captured, self.lost_pad) = (None, false);
        (self.mouse_travel, self.pointer_moved) = (Vec2::ZERO, false);
    }

    /// Call once a frame, before its ticks.
    pub(crate) fn turn(&mut self, seconds: f32, settings: &Settings) {
        let input = &self.input;
        let upright = |inverted: bool| vec2(1.0, if inverted { -1.0 } else { 1.0 });
        let both = |read: fn(&Input<Action>, Action, Action) -> f32| {
            let across = read(input, Action::TurnLeft, Action::TurnRight);
            vec2(across, read(input, Action::LookDown, Action::LookUp))
        };
        let mouse = self.mouse_travel * upright(!settings.invert_look);
        // Squared, so that a small push aims finely.
        let lean = both(Input::lean);
        let stick = lean * lean.length() * upright(settings.pad_invert_look);
        let turn = mouse * RADIANS_PER_MOUSE_COUNT * settings.sensitivity
            + (both(Input::axis) * KEY_TURN + stick * STICK_TURN * settings.pad_sensitivity)
                * seconds;
        self.yaw = (self.yaw - turn.x) % TAU;
        self.slope += turn.y;
        self.slope = self.slope.clamp(-PlayerCommand::MAX_SLOPE, PlayerCommand::MAX_SLOPE);
    }

    /// Call once a frame, before its ticks.
    pub(crate) fn note_presses(&mut self, arsenal: &Arsenal, config: &Config) {
        let input = &self.input;
        self.pending.fire |= input.pressed(Action::Fire);
        self.pending.second_fire |= input.pressed(Action::SecondFire);
        self.pending.kick |= input.pressed(Action::Kick);
        self.pending.throw |= input.pressed(Action::Throw);
        self.pending.jump |= input.pressed(Action::Jump);
        self.keeps_running ^= self.keys.on_pad && input.pressed(Action::Run);
        self.pending.interact |= input.pressed(Action::Use);
        self.pending.reload |= input.pressed(Action::Reload);
        let by_key = (0..MAX_WEAPONS as u8).find(|slot| input.pressed(Action::Weapon(*slot)));
        let (count, wanted) =
            (config.weapons.len(), self.pending.weapon.map_or(arsenal.wanted.index(), usize::from));
        let mut usable = (1..count)
            .map(|step| (wanted + step) % count)
            .filter(|slot| arsenal.has_any_use(Id::new(*slot), config));
        let by_wheel =
            match (input.pressed(Action::NextWeapon), input.pressed(Action::PreviousWeapon)) {
                (true, false) => usable.next(),
                (false, true) => usable.next_back(),
                _ => None,
            };
        // The weapons that the wheel only passes over were never in hand.
        let in_hand = Some(arsenal.current.index() as u8);
        if self.recent_weapons[0] != in_hand {
            self.recent_weapons = [in_hand, self.recent_weapons[0]];
        }
        let is_changing = wanted != arsenal.current.index();
        let last = self.recent_weapons[usize::from(!is_changing)]
            .filter(|_| input.pressed(Action::LastWeapon));
        self.pending.weapon =
            by_key.or(by_wheel.map(|slot| slot as u8)).or(last).or(self.pending.weapon);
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
        let axis = |negative, positive| {
            let wish = input.axis(negative, positive) + input.lean(negative, positive);
            (wish.clamp(-1.0, 1.0) * f32::from(i8::MAX)).round() as i8
        };
        let forward = axis(Action::Backward, Action::Forward);
        let strafe = axis(Action::StepLeft, Action::StepRight);
        self.keeps_running &= self.keys.on_pad && (forward, strafe) != (0, 0);
        PlayerCommand {
            forward,
            strafe,
            jump: pending.jump || input.held(Action::Jump),
            run: (self.keeps_running || input.held(Action::Run)) != self.always_run,
            yaw: self.look().0,
            pitch: PlayerCommand::pitch_from_slope(self.slope),
            fire: pending.fire || input.held(Action::Fire),
            second_fire: pending.second_fire || input.held(Action::SecondFire),
            kick: pending.kick || input.held(Action::Kick),
            throw: pending.throw || input.held(Action::Throw),
            interact: pending.interact || input.held(Action::Use),
            ..pending
        }
    }
}
