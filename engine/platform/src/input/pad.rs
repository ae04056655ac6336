//! A gamepad's events, turned into presses and leans. It knows no device.

use serde::{Deserialize, Serialize};

use super::{Button, Input};

/// A stick that is pushed this far leans fully: few reach their rim in every direction.
const FULL_PUSH: f32 = 0.95;
/// As a button, a stick goes down at the first lean and up at the second.
const PRESS_LEAN: f32 = 0.5;
const RELEASE_LEAN: f32 = 0.3;
const FIRST_REPEAT_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.08;

/// The four on the right go by their place, since makers print different things on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftThumb,
    RightThumb,
    Up,
    Down,
    Left,
    Right,
    LeftStickRight,
    LeftStickUp,
    LeftStickLeft,
    LeftStickDown,
    RightStickRight,
    RightStickUp,
    RightStickLeft,
    RightStickDown,
}

impl PadButton {
    /// Of each stick: +x, +y, -x, -y.
    const DIRECTIONS: [[Self; 4]; 2] = [
        [Self::LeftStickRight, Self::LeftStickUp, Self::LeftStickLeft, Self::LeftStickDown],
        [Self::RightStickRight, Self::RightStickUp, Self::RightStickLeft, Self::RightStickDown],
    ];

    pub fn is_direction_of_stick(self) -> bool {
        Self::DIRECTIONS.as_flattened().contains(&self)
    }
}

/// Whose names a pad's buttons carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadMake {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadChange {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    /// The left stick is 0. Axis 0 runs right and axis 1 up, from -1 to 1.
    Stick {
        stick: usize,
        axis: usize,
        value: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadEvent {
    /// Which of the pads.
    pub pad: usize,
    pub make: PadMake,
    pub change: PadChange,
}

/// Of the pads that are plugged in, the one that was last used.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    active: Option<(usize, PadMake)>,
    sticks: [[f32; 2]; 2],
    /// A bit for each button.
    down: u32,
    /// The last one pressed, and the seconds until it repeats.
    repeating: Option<(PadButton, f32)>,
}

/// Nothing inside a circle of `dead_zone`, and from there evenly up to 1.
fn past_dead_zone(stick: [f32; 2], dead_zone: f32) -> [f32; 2] {
    let push = stick[0].hypot(stick[1]);
    if push > dead_zone {
        stick.map(|part| part / push * ((push - dead_zone) / (FULL_PUSH - dead_zone)).min(1.0))
    } else {
        [0.0; 2]
    }
}

impl Pad {
    /// `None` if there is no pad.
    pub fn make(&self) -> Option<PadMake> {
        self.active.map(|(_, make)| make)
    }

    /// As they are reported, with no dead zone.
    pub fn sticks(&self) -> [[f32; 2]; 2] {
        self.sticks
    }

    pub fn follow<A: Copy + PartialEq>(&mut self, event: PadEvent, input: &mut Input<A>) {
        if self.active.is_none_or(|(pad, _)| pad != event.pad) {
            // One that lies on the table and drifts must not take over.
            let takes_over = match event.change {
                PadChange::Connected => self.active.is_none(),
                PadChange::Disconnected => false,
                PadChange::Button(_, down) => down,
                PadChange::Stick { value, .. } => value.abs() > 0.6,
            };
            if !takes_over {
                return;
            }
            self.let_go(input);
            self.active = Some((event.pad, event.make));
        }
        match event.change {
            PadChange::Connected => {}
            PadChange::Disconnected => self.let_go(input),
            PadChange::Button(button, down) => self.set(button, down, input),
            PadChange::Stick { stick, axis, value } => self.sticks[stick][axis] = value,
        }
    }

    /// Call once a frame, after its events. Dead zones are shares of a full push, left stick first.
    pub fn update<A: Copy + PartialEq>(
        &mut self,
        seconds: f32,
        dead_zones: [f32; 2],
        input: &mut Input<A>,
    ) {
        if let Some((button, wait)) = &mut self.repeating {
            *wait -= seconds;
            if *wait <= 0.0 {
                *wait = REPEAT_SECONDS;
                input.repeat(Button::Pad(*button));
            }
        }
        for (stick, directions) in PadButton::DIRECTIONS.into_iter().enumerate() {
            let [x, y] = past_dead_zone(self.sticks[stick], dead_zones[stick]);
            for (button, lean) in directions.into_iter().zip([x, y, -x, -y]) {
                input.set_lean(Button::Pad(button), lean.max(0.0));
                // A slanting push presses one way, or it would change what it passes in a menu.
                let leads = lean >= x.abs().max(y.abs());
                let down = lean > RELEASE_LEAN && self.is_down(button);
                self.set(button, down || (leads && lean > PRESS_LEAN), input);
            }
        }
    }

    fn is_down(&self, button: PadButton) -> bool {
        self.down & (1 << button as u32) != 0
    }

    fn set<A: Copy + PartialEq>(&mut self, button: PadButton, down: bool, input: &mut Input<A>) {
        if self.is_down(button) != down {
            self.down ^= 1 << button as u32;
            input.set(Button::Pad(button), down);
            if down {
                self.repeating = Some((button, FIRST_REPEAT_SECONDS));
            }
        }
    }

    fn let_go<A: Copy + PartialEq>(&mut self, input: &mut Input<A>) {
        input.release_pad();
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::PadButton::*;
    use super::*;

    struct Hands(Pad, Input<PadButton>);

    impl Hands {
        fn new() -> Self {
            let buttons = [South, LeftStickUp, LeftStickDown, LeftStickRight];
            Self(Pad::default(), Input::new(buttons.map(|it| (Button::Pad(it), it))))
        }

        fn frame(&mut self, pad: usize, changes: &[PadChange]) {
            self.1.end_frame();
            for &change in changes {
                self.0.follow(PadEvent { pad, make: PadMake::Xbox, change }, &mut self.1);
            }
            self.0.update(0.1, [0.25; 2], &mut self.1);
        }

        /// Returns how far up the stick then leans.
        fn push(&mut self, pad: usize, to: [f32; 2]) -> f32 {
            self.frame(
                pad,
                &[0, 1].map(|axis| PadChange::Stick { stick: 0, axis, value: to[axis] }),
            );
            self.1.lean(LeftStickDown, LeftStickUp)
        }
    }

    #[test]
    fn a_stick_rests_in_its_dead_zone_and_leans_evenly_past_it() {
        let mut hands = Hands::new();
        hands.frame(0, &[PadChange::Connected]);
        for (push, lean) in [(0.24, 0.0), (0.32, 0.1), (-0.6, -0.5), (1.0, 1.0), (f32::NAN, 0.0)] {
            assert!((hands.push(0, [0.0, push]) - lean).abs() < 1e-5, "{push}");
        }
        // The zone is round, so a little of one axis counts beside much of the other.
        assert!(hands.push(0, [0.9, 0.1]) > 0.05);
    }

    #[test]
    fn a_slanting_push_presses_one_way_and_repeats_while_it_lasts() {
        let mut hands = Hands::new();
        let presses = [0.75, 0.7, 0.75, 0.7, 0.75, 0.0, 0.0].map(|up| {
            hands.push(0, [0.9 * up, up]);
            assert!(!hands.1.held(LeftStickRight));
            hands.1.repeated(LeftStickUp)
        });
        assert_eq!((&presses[..4], presses[6]), (&[true, false, false, false][..], false));
        assert!(presses[4] || presses[5]);
    }

    #[test]
    fn the_pad_in_hand_leads_and_one_pulled_out_holds_nothing() {
        let mut hands = Hands::new();
        hands.frame(0, &[PadChange::Button(South, true)]);
        hands.frame(1, &[PadChange::Connected]);
        assert!(hands.push(1, [0.0, 0.4]) == 0.0 && hands.1.held(South));
        assert!(hands.push(1, [0.0, 1.0]) == 1.0 && !hands.1.held(South));
        hands.frame(0, &[PadChange::Disconnected]);
        assert!(hands.1.held(LeftStickUp));
        hands.frame(1, &[PadChange::Disconnected]);
        assert!(!hands.1.held(LeftStickUp) && hands.0.make().is_none());
        assert_eq!(hands.1.lean(LeftStickDown, LeftStickUp), 0.0);
    }
}
