//! The news of a match: who killed whom, and what was said.

use std::fmt::Write;

use arrayvec::{ArrayString, ArrayVec};
use karakale_content::{Attack, Id};
use karakale_net::{Killer, Name, News};
use karakale_render::{Align, Canvas, Rect, Renderer, Rgba};
use karakale_sim::{PlayerId, TICK_SECONDS, World};

use super::MatchView;
use crate::hud::{BELOW_MAP, MARGIN, weapon_picture};
use crate::theme::{ASH, BONE, Capitals, EMBER, FLAME, SOOT, Theme, squeezed};

/// A newer line pushes the oldest out.
const MAX_KILLS: usize = 5;
const MAX_REMARKS: usize = 6;
const KILL_SECONDS: f32 = 6.0;
const FADE_SECONDS: f32 = 0.5;
/// Room for a name and a line of chat in any alphabet. The rest is cut.
const REMARK_BYTES: usize = 576;

/// A player or an enemy, as they were at the time: a seat may since have changed hands.
#[derive(Clone, Copy)]
pub(super) struct Combatant {
    pub name: Name,
    pub color: Rgba,
    pub seat: Option<PlayerId>,
}

#[derive(Clone, Copy)]
pub(super) struct Kill {
    /// `None` for a suicide.
    pub killer: Option<Combatant>,
    pub victim: Combatant,
    pub attack: Option<Id<Attack>>,
    mine: bool,
    pub age: f32,
}

pub(super) struct Remark {
    pub text: ArrayString<REMARK_BYTES>,
    /// How many bytes at its start are the speaker's name, and their colour.
    pub speaker: Option<(usize, Rgba)>,
    pub age: f32,
}

#[derive(Default)]
pub struct Feed {
    pub(super) kills: ArrayVec<Kill, MAX_KILLS>,
    pub(super) remarks: ArrayVec<Remark, MAX_REMARKS>,
    /// This player's last death, which a busy feed must not push out.
    pub(super) death: Option<Kill>,
}

fn push_newest<T, const LIMIT: usize>(list: &mut ArrayVec<T, LIMIT>, item: T) {
    if list.is_full() {
        list.remove(0);
    }
    list.push(item);
}

/// How much shows of something that is `age` seconds old and lasts for `seconds`.
pub(super) fn opacity(age: f32, seconds: f32) -> f32 {
    ((seconds - age) / FADE_SECONDS).clamp(0.0, 1.0)
}

impl Feed {
    pub fn tick(&mut self) {
        self.kills.retain(|kill| {
            kill.age += TICK_SECONDS;
            kill.age < KILL_SECONDS
        });
        self.remarks.iter_mut().for_each(|remark| remark.age += TICK_SECONDS);
    }

    pub fn start_level(&mut self) {
        self.kills.clear();
        self.death = None;
    }

    pub fn post(&mut self, news: News, in_match: MatchView, world: &World) {
        let player = |seat| Combatant {
            name: Name::clean(in_match.room.name(seat)),
            color: in_match.color(seat),
            seat: Some(seat),
        };
        match news {
            News::Kill { killer, victim, attack } => {
                let killer = match killer {
                    Killer::Player(seat) => (seat != victim).then(|| player(seat)),
                    Killer::Enemy(kind) => {
                        let name = Name::clean(&world.content().config.enemies[kind].label);
                        Some(Combatant { name, color: ASH, seat: None })
                    }
                };
                let died = in_match.me == Some(victim);
                let mine =
                    died || killer.is_some_and(|it| it.seat.is_some() && it.seat == in_match.me);
                let kill = Kill { killer, victim: player(victim), attack, mine, age: 0.0 };
                self.death = died.then_some(kill).or(self.death);
                push_newest(&mut self.kills, kill);
            }
            News::Chat { from, seat, text } => {
                let color = seat.map_or(ASH, |seat| in_match.color(seat));
                self.remark(Some((from.len() + 1, color)), format_args!("{from}: {text}"));
            }
            other => self.note(other),
        }
    }

    /// A line in the chat that no player said.
    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.remark(None, format_args!("{text}"));
    }

    fn remark(&mut self, speaker: Option<(usize, Rgba)>, words: std::fmt::Arguments) {
        let mut text = ArrayString::new();
        // It fails only by being cut short.
        let _ = text.write_fmt(words);
        push_newest(&mut self.remarks, Remark { text, speaker, age: 0.0 });
    }

    /// The chat's lines, oldest first.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.remarks.iter().map(|remark| &*remark.text)
    }

    pub(super) fn draw_kills(
        &self,
        canvas: &mut Canvas,
        theme: Theme,
        world: &World,
        renderer: &Renderer,
    ) {
        const LINE: f32 = 27.0;
        const WEAPON: f32 = 46.0;
        const PADDING: f32 = 9.0;
        let style = theme.plain(15.0).aligned(Align::Right);
        for (line, kill) in self.kills.iter().enumerate() {
            let shown = opacity(kill.age, KILL_SECONDS);
            let corner =
                theme.area.at(1.0, 0.0) + theme.by(-MARGIN, BELOW_MAP + line as f32 * LINE);
            let names = [Some(kill.victim), kill.killer]
                .map(|party| party.map_or(0.0, |it| canvas.text_width(style, it.name)));
            let size = theme.by(WEAPON + 7.0 * PADDING, LINE - 3.0)
                + theme.by(names[0] + names[1], 0.0) / theme.unit;
            let row = Rect::new(corner - size.with_y(0.0), size);
            let ground =
                if kill.mine { SOOT.towards(FLAME, 0.35) } else { SOOT }.faded(0.8 * shown);
            let lead = row.min.x + 4.0 * PADDING * theme.unit;
            canvas.fade(Rect { max: row.max.with_x(lead), ..row }, ground.faded(0.0), ground);
            canvas.fill(Rect { min: row.min.with_x(lead), ..row }, ground);
            let edge = if kill.mine { EMBER } else { ASH.faded(0.5) }.faded(shown);
            canvas.fill(row.place(size.with_x(2.0 * theme.hair()), 1.0, 0.0), edge);

            let mut pen = row.at(1.0, 0.5) - theme.by(PADDING, 0.0);
            canvas.text(pen, style.colored(kill.victim.color.faded(shown)), kill.victim.name);
            pen.x -= names[0] + (PADDING + WEAPON / 2.0) * theme.unit;
            let (slot, sign) = (
                Rect::around(pen, theme.by(WEAPON, 19.0)),
                style.aligned(Align::Centre).colored(BONE.faded(shown)),
            );
            let attack = kill.attack.map(|id| &world.content().config.attacks[id]);
            match (attack, attack.and_then(|it| weapon_picture(world, renderer, it.weapon?))) {
                (_, Some(picture)) => {
                    canvas.glow(slot.shrunk(-5.0 * theme.unit), BONE.faded(0.3 * shown));
                    canvas.icon(picture, slot, Rgba::WHITE.faded(shown));
                }
                (Some(attack), None) => {
                    let label = Capitals(&attack.label);
                    squeezed(canvas, pen, sign, slot.size().x, label);
                }
                (None, None) => drop(canvas.text(pen, sign, '☠')),
            }
            if let Some(killer) = kill.killer {
                pen.x -= (PADDING + WEAPON / 2.0) * theme.unit;
                canvas.text(pen, style.colored(killer.color.faded(shown)), killer.name);
            }
        }
    }
}
