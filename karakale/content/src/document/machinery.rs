//! The keys of a level for what moves, what sends signals, and what is placed only in some games.

use std::ops::RangeInclusive;

use crate::limits::{
    MAX_CAUSES, MAX_DIFFICULTIES, MAX_HEIGHT, MAX_LINE, MAX_MOVER_SPEED, MAX_NAME,
    MAX_SIGNAL_SECONDS,
};
use crate::typed_json::StringRule::{NameOf, Text};
use crate::typed_json::{Field, OneOrMore, choices, documents, up_to};
use crate::{PlayMode, SwitchKind};

const SECONDS: RangeInclusive<f32> = 0.05..=MAX_SIGNAL_SECONDS;

documents! {
    pub struct MoverDoc {
        /// A lift between the lowest and the highest floor beside it, or from here to `floor_to`.
        lift: Field<bool>;
        /// A ceiling that comes down again and again, and hurts.
        crusher: Field<bool>;
        /// With `wall`: a blast opens it.
        cracked: Field<bool>;
        /// The height that the floor moves to: on the signal that it `awaits`, or else to and fro.
        floor_to: Field<f32> [0.0..=MAX_HEIGHT];
        /// The same for the ceiling. Its `top` goes with it.
        ceiling_to: Field<f32> [0.0..=MAX_HEIGHT];
        /// How fast it moves, in cells a second.
        speed: Field<f32> [0.1..=MAX_MOVER_SPEED] = 1.5;
        /// What it does each second to a body that it squeezes. By default 120 for a crusher.
        crush_damage: Field<f32> [0.0..=10_000.0];
    }

    pub struct SwitchDoc {
        /// With `wall`: a lever to use, or a target to shoot, that sends the `signal`.
        switch: Field<SwitchKind>;
        /// How far the switch's middle is above the floor in front of it.
        switch_height: Field<f32> [0.25..=MAX_HEIGHT] = 0.5;
        /// The lever turns its signal on and off by turns.
        toggle: Field<bool>;
        /// A floor that keeps the `signal` on while a player, an enemy or a loose prop is on it.
        plate: Field<bool>;
        /// How long the signal of a switch stays on, or that of a plate after it is left.
        seconds: Field<f32> [SECONDS];
    }

    pub struct PresenceDoc {
        /// The enemy, pickup or prop is placed only on these difficulties.
        difficulty: Field<OneOrMore<String>> [(MAX_DIFFICULTIES, NameOf("difficulty"))];
        /// It is placed only in these kinds of game.
        mode: Field<OneOrMore<PlayMode>> [up_to(PlayMode::ALL.len())];
    }

    /// What a signal says, and when other signals send it.
    pub struct SignalDoc {
        /// Shown to the players when the signal comes on.
        text: Field<String> [Text(MAX_LINE)];
        /// It is sent when all of these signals are on.
        after: Field<OneOrMore<String>> [(MAX_CAUSES, Text(MAX_NAME))];
        /// It is sent when all of these are off.
        unless: Field<OneOrMore<String>> [(MAX_CAUSES, Text(MAX_NAME))];
        /// How many seconds later it is sent. With no `after` or `unless`, from the level's start.
        delay: Field<f32> [0.0..=MAX_SIGNAL_SECONDS];
        /// How long it stays on. By default as long as its causes, or half of `every`.
        seconds: Field<f32> [SECONDS];
        /// It is sent again after this many seconds.
        every: Field<f32> [0.1..=MAX_SIGNAL_SECONDS];
        /// With `every`: how often it is sent in all. By default for as long as its causes hold.
        times: Field<u16> [1..=10_000];
    }
}

impl MoverDoc {
    pub(crate) fn moves(&self) -> bool {
        let has_stop = self.floor_to.is_given() || self.ceiling_to.is_given();
        has_stop || self.lift.get() || self.crusher.get() || self.cracked.get()
    }
}

choices!(SwitchKind, "switch", { "lever" => Lever, "target" => Target });
choices!(PlayMode, "mode", { "single" => Single, "coop" => Coop, "versus" => Versus });
