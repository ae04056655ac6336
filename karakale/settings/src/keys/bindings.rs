//! Which buttons each action has, and what happens when two want the same one.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tilecast_platform::input::Button;

use super::Action;
use super::usual::{ENTRIES, MENU_KEYS};

/// Three keys or mouse buttons, with any gaps last, and then one of the pad.
pub type Slots = [Option<Button>; PAD_SLOT + 1];
pub const PAD_SLOT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([Slots; ENTRIES.len()]);

/// An action that had to give its button up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Displaced {
    pub action: Action,
    /// What it has left on the same device.
    pub now: Option<Button>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self::USUAL
    }
}

fn place_of(action: Action) -> Option<usize> {
    ENTRIES.iter().position(|entry| entry.action == action)
}

/// The slots that can hold a button of the pad, or those that cannot.
fn side(slots: &mut Slots, on_pad: bool) -> &mut [Option<Button>] {
    if on_pad { &mut slots[PAD_SLOT..] } else { &mut slots[..PAD_SLOT] }
}

fn close_gaps(slots: &mut Slots) {
    for slot in (0..PAD_SLOT).rev() {
        if slots[slot].is_none() {
            slots[slot..PAD_SLOT].rotate_left(1);
        }
    }
}

impl Bindings {
    pub const USUAL: Self = {
        let (mut all, mut place) = ([[None; PAD_SLOT + 1]; ENTRIES.len()], 0);
        while place < ENTRIES.len() {
            all[place] = ENTRIES[place].usual;
            place += 1;
        }
        Self(all)
    };
    /// The most that [`Self::all`] gives.
    pub const MOST: usize = ENTRIES.len() * (PAD_SLOT + 1) + MENU_KEYS.len();

    /// The menus' own keys among them.
    pub fn all(&self) -> impl Iterator<Item = (Button, Action)> + '_ {
        let rows = self.0.iter().zip(ENTRIES.map(|entry| entry.action));
        let own =
            rows.flat_map(|(slots, action)| slots.iter().flatten().map(move |it| (*it, action)));
        own.chain(MENU_KEYS.iter().copied())
    }

    pub fn works_menus(button: Button) -> bool {
        let is_for_menus = |action: &Action| !matches!(action, Action::Replay(_));
        MENU_KEYS.iter().any(|(known, action)| *known == button && is_for_menus(action))
    }

    /// The replay player takes the menus' keys, and some more.
    pub fn works_replays(button: Button) -> bool {
        MENU_KEYS.iter().any(|(known, _)| *known == button)
    }

    /// Esc and Start always open the menu.
    pub fn is_reserved(button: Button) -> bool {
        MENU_KEYS.contains(&(button, Action::Escape))
    }

    pub fn slots(&self, action: Action) -> Slots {
        place_of(action).map_or_else(Slots::default, |place| self.0[place])
    }

    /// Only a file that was written by hand can give a button two actions.
    pub fn is_shared(&self, button: Button) -> bool {
        self.0.iter().filter(|slots| slots.contains(&Some(button))).count() > 1
    }

    /// Puts `button` in one of an action's slots, taking it from any other action. One that is
    /// left with nothing gets what the slot held. Reserved buttons neither move nor make way.
    pub fn bind(&mut self, action: Action, slot: usize, button: Button) -> Option<Displaced> {
        let (place, on_pad) = (place_of(action)?, button.is_on_pad());
        let slot = if on_pad { PAD_SLOT } else { slot.min(PAD_SLOT - 1) };
        let mut spare = self.0[place][slot].filter(|old| *old != button);
        if Self::is_reserved(button) || spare.is_some_and(Self::is_reserved) {
            return None;
        }
        let mut displaced = None;
        for (other, slots) in self.0.iter_mut().enumerate() {
            let side = side(slots, on_pad);
            let Some(held) = side.iter().position(|it| *it == Some(button)) else { continue };
            let is_last = side.iter().flatten().count() == 1;
            side[held] = spare.take_if(|_| is_last || other == place);
            if other != place {
                let now = side.iter().flatten().next().copied();
                displaced = Some(Displaced { action: ENTRIES[other].action, now });
            }
        }
        self.0[place][slot] = Some(button);
        self.0.iter_mut().for_each(close_gaps);
        displaced
    }

    pub fn clear(&mut self, action: Action, slot: usize) {
        if let Some(place) = place_of(action) {
            self.0[place][slot].take_if(|button| !Self::is_reserved(*button));
            close_gaps(&mut self.0[place]);
        }
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let names =
            |slots: &Slots| slots.iter().flatten().map(Button::to_string).collect::<Vec<_>>();
        writer
            .collect_map(ENTRIES.map(|entry| entry.name).into_iter().zip(self.0.iter().map(names)))
    }
}

/// What makes no sense is left out; [`Bindings::read`] says what that is.
impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Self::read(reader, |_| {})
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an action's buttons must be a list of names")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl Bindings {
    /// Tells `complain` of each action or button that it leaves out. An action that is not named,
    /// or only with such buttons, keeps those of its usual ones that no other has taken.
    pub fn read<'de, D: Deserializer<'de>>(
        reader: D,
        mut complain: impl FnMut(String),
    ) -> Result<Self, D::Error> {
        let mut named: [Option<Slots>; ENTRIES.len()] = [None; _];
        for (action, names) in BTreeMap::<String, Names>::deserialize(reader)? {
            let Some(place) = place_named(&action) else {
                complain(format!("{:?} is no action", &action[..action.floor_char_boundary(40)]));
                continue;
            };
            let names = match names {
                Names::One(name) => vec![name],
                Names::Many(names) => names,
            };
            let mut slots = ENTRIES[place].usual.map(|it| it.filter(|it| Self::is_reserved(*it)));
            let mut is_read = names.is_empty();
            for name in names {
                match add_named(&mut slots, &name) {
                    Ok(()) => is_read = true,
                    Err(cause) => complain(format!("{}: {cause}", ENTRIES[place].name)),
                }
            }
            named[place] = is_read.then_some(slots);
        }
        let is_free =
            |button: &Button| !named.iter().flatten().any(|it| it.contains(&Some(*button)));
        Ok(Self(std::array::from_fn(|place| {
            let mut usual = ENTRIES[place].usual.map(|button| button.filter(is_free));
            close_gaps(&mut usual);
            named[place].unwrap_or(usual)
        })))
    }
}

fn place_named(name: &str) -> Option<usize> {
    ENTRIES.iter().position(|entry| entry.name.eq_ignore_ascii_case(name.trim()))
}

fn add_named(slots: &mut Slots, name: &str) -> Result<(), String> {
    let button = name.parse::<Button>().map_err(|error| error.to_string())?;
    if slots.contains(&Some(button)) {
        return Ok(());
    } else if Bindings::is_reserved(button) {
        return Err(format!("{button} always opens the menu"));
    }
    let free = side(slots, button.is_on_pad()).iter_mut().find(|slot| slot.is_none());
    let too_many = || format!("{button} is past the limit of {PAD_SLOT} keys and 1 pad button");
    *free.ok_or_else(too_many)? = Some(button);
    Ok(())
}
