//! Words that come and go during play: notices, and the note being read.

use arrayvec::ArrayVec;
use karakale_content::{Id, Key, Page, PickupType, Signal};
use karakale_render::{Align, Canvas, Rect, key_color};
use karakale_sim::{EventKind, PlayerId, Refusal, TICK_SECONDS, World, centre_of};
use tilecast_core::vec2;

use crate::theme::{ASH, BLOOD, BONE, Capitals, EMBER, MOSS, SOOT, Theme, fitted};

const NOTICE_SECONDS: f32 = 2.5;
/// A signal's text stays longer, by the time that it takes to read.
const LETTERS_A_SECOND: f32 = 18.0;
/// A newer notice pushes the oldest out, or a signal's text only if all are such.
const MAX_NOTICES: usize = 4;
/// A note shows for as long as its reader stays within this many cells of its face.
const READING_DISTANCE: f32 = 1.9;
/// An enemy that wakes or attacks within this many cells closes it.
const FIGHT_DISTANCE: f32 = 14.0;
/// The type size and width of a note's text: the first in which it is no taller than the limit.
const NOTE_LAYOUTS: [(f32, f32); 3] = [(17.0, 520.0), (15.0, 720.0), (12.0, 860.0)];
/// A share of the screen's height.
const NOTE_HEIGHT_LIMIT: f32 = 0.6;
const FADE_SECONDS: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
enum Notice {
    PickedUp(Id<PickupType>),
    Locked(Key),
    Secret,
    SecretBlocked,
    GateOpened,
    Signal(Id<Signal>),
    ObjectiveMet,
    ExitRefused,
    Empty,
    SwapRefused(Refusal),
}

struct OpenNote {
    index: usize,
    /// The seconds that it has left, once it has begun to close.
    closing: Option<f32>,
}

#[derive(Default)]
pub(crate) struct Messages {
    /// Each with the seconds that it has left.
    notices: ArrayVec<(Notice, f32), MAX_NOTICES>,
    note: Option<OpenNote>,
}

impl Messages {
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        self.notices.retain(|(_, left)| {
            *left -= TICK_SECONDS;
            *left > 0.0
        });
        self.follow_note(world, me);
        for event in world.events() {
            match event.kind {
                EventKind::PickedUp { player, kind } if player == me => {
                    self.post(Notice::PickedUp(kind))
                }
                EventKind::DoorLocked { player, key, .. } if player == me => {
                    self.post(Notice::Locked(key))
                }
                EventKind::SecretBlocked { player, .. } if player == me => {
                    self.post(Notice::SecretBlocked)
                }
                EventKind::ExitRefused { player } if player == me => self.post(Notice::ExitRefused),
                EventKind::SwapRefused { player, refusal } if player == me => {
                    self.post(Notice::SwapRefused(refusal))
                }
                EventKind::DryFire { player } if player == me => self.post(Notice::Empty),
                EventKind::SecretPushed { .. } => self.post(Notice::Secret),
                EventKind::DoorOpening { door }
                    if world.level().doors[usize::from(door)].gate.is_some() =>
                {
                    self.post(Notice::GateOpened)
                }
                EventKind::Signalled { signal, is_on: true } => {
                    let letters = world.level().signals[signal].text.chars().count();
                    if letters > 0 {
                        let seconds = NOTICE_SECONDS + letters as f32 / LETTERS_A_SECOND;
                        self.post_for(Notice::Signal(signal), seconds);
                    }
                }
                EventKind::ObjectiveMet { .. } => self.post(Notice::ObjectiveMet),
                EventKind::NoteOpened { player, note } if player == me => {
                    self.note = Some(OpenNote { index: note.into(), closing: None });
                }
                _ => {}
            }
        }
    }

    /// Closes the note when its reader walks away, or when a fight needs the room.
    fn follow_note(&mut self, world: &World, me: PlayerId) {
        let (Some(note), Some(reader)) = (&mut self.note, world.player(me)) else {
            self.note = None;
            return;
        };
        let (pinned, feet) = (&world.level().notes[note.index], reader.motion.feet());
        let face = (centre_of(pinned.cell) + pinned.normal.as_vec2() * 0.5).extend(pinned.height);
        let is_fight = world.events().iter().any(|event| match event.kind {
            EventKind::PlayerFired { player, .. } | EventKind::PlayerHurt { player, .. } => {
                player == me
            }
            EventKind::EnemyAlert { .. } | EventKind::EnemyWindUp { .. } => {
                event.position.distance(feet.truncate()) < FIGHT_DISTANCE
            }
            _ => false,
        });
        if is_fight || feet.distance(face) > READING_DISTANCE {
            note.closing.get_or_insert(FADE_SECONDS);
        }
        note.closing = note.closing.map(|left| left - TICK_SECONDS);
        self.note.take_if(|note| note.closing.is_some_and(|left| left <= 0.0));
    }

    fn post(&mut self, notice: Notice) {
        self.post_for(notice, NOTICE_SECONDS);
    }

    fn post_for(&mut self, notice: Notice, seconds: f32) {
        self.notices.retain(|(other, _)| *other != notice);
        if self.notices.is_full() {
            let routine = self.notices.iter().position(|(it, _)| !matches!(it, Notice::Signal(_)));
            self.notices.remove(routine.unwrap_or(0));
        }
        self.notices.push((notice, seconds));
    }

    pub fn draw(&self, canvas: &mut Canvas, theme: Theme, world: &World) {
        let style = theme.plain(19.0).aligned(Align::Centre);
        let mut at = theme.area.at(0.5, 0.35);
        for &(notice, left) in &self.notices {
            let mut say = |color: karakale_render::Rgba, text: &dyn std::fmt::Display| {
                canvas.text(at, style.colored(color.faded(left / FADE_SECONDS)), text);
            };
            match notice {
                Notice::PickedUp(kind) => {
                    let kind = &world.content().config.pickups[kind];
                    say(kind.key.map_or(BONE, key_color), &kind.label);
                }
                Notice::Locked(key) => {
                    say(key_color(key), &format_args!("You need the {} key", key.name()))
                }
                Notice::Secret => say(EMBER, &"You found a secret"),
                Notice::SecretBlocked => say(ASH, &"Something is in the wall's way"),
                Notice::GateOpened => say(EMBER, &"A gate has opened"),
                Notice::Signal(signal) => {
                    let (text, opacity) =
                        (&world.level().signals[signal].text, (left / FADE_SECONDS).min(1.0));
                    let lines = canvas.wrap(
                        style,
                        theme.area.size().x * 0.6,
                        text,
                        |canvas, number, line| {
                            let at = at + vec2(0.0, number as f32 * style.line_height());
                            let width = canvas.text_width(style, line) + 24.0 * theme.unit;
                            let band = Rect::around(at, vec2(width, style.line_height()));
                            canvas.fill(band, SOOT.faded(0.7 * opacity));
                            canvas.text(at, style.colored(EMBER.faded(opacity)), line);
                        },
                    );
                    at.y += lines.saturating_sub(1) as f32 * style.line_height();
                }
                Notice::ObjectiveMet => say(MOSS, &"Objective complete"),
                Notice::ExitRefused => say(BLOOD, &"The exit is shut until the objectives are met"),
                Notice::SwapRefused(Refusal::Immovable) => say(ASH, &"That one will not be moved"),
                Notice::SwapRefused(Refusal::Locked) => say(ASH, &"That place is locked to you"),
                Notice::SwapRefused(Refusal::NoRoom) => say(ASH, &"There is no room"),
                Notice::SwapRefused(Refusal::NowhereToReturnTo) => {
                    say(ASH, &"Change places with a foe first")
                }
                Notice::Empty => say(BLOOD, &"Out of ammunition"),
            }
            at.y += style.line_height();
        }
        if let Some(OpenNote { index, closing }) = self.note {
            let opacity = closing.map_or(1.0, |left| left / FADE_SECONDS);
            // Its layouts are made for the usual size.
            draw_note(canvas, Theme::of(canvas), &world.level().notes[index].page, opacity);
        }
    }
}

fn draw_note(canvas: &mut Canvas, theme: Theme, page: &Page, opacity: f32) {
    let (unit, limit) = (theme.unit, NOTE_HEIGHT_LIMIT * theme.area.size().y);
    let layouts = NOTE_LAYOUTS.map(|(size, width)| {
        let (style, width) = (theme.plain(size).colored(BONE.faded(opacity)), width * unit);
        let lines = canvas.wrap(style, width, &page.text, |_, _, _| {});
        (style, vec2(width, lines as f32 * style.line_height()))
    });
    let (style, text) = layouts.into_iter().find(|(_, text)| text.y <= limit).unwrap_or(layouts[2]);
    let size = vec2(text.x, text.y.min(limit)) + vec2(40.0, 66.0) * unit;
    let rect = Rect::new(theme.area.at(0.5, 0.83) - size * vec2(0.5, 1.0), size);
    theme.panel(canvas, rect, 0.92 * opacity);
    let title = fitted(
        canvas,
        theme.heading(19.0).colored(EMBER.faded(opacity)),
        text.x,
        Capitals(&page.title),
    );
    canvas.text(rect.at(0.5, 0.0) + vec2(0.0, 26.0 * unit), title, Capitals(&page.title));
    canvas.within(rect, |canvas| {
        canvas.wrap(style, text.x, &page.text, |canvas, number, line| {
            canvas.text(
                rect.min + vec2(20.0 * unit, 60.0 * unit + number as f32 * style.line_height()),
                style,
                line,
            );
        });
    });
}
