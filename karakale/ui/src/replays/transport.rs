//! The bar at the foot of a replay: a timeline over a row of buttons. It slides away when unused.

use std::fmt::{self, Display};

use karakale_render::{Align, Canvas, Rect, Rgba};
use karakale_replay::Replay;
use karakale_settings::{Action, ReplayButton};
use karakale_sim::{PlayerId, TICKS_PER_SECOND};
use tilecast_core::{Vec2, vec2};

use super::icons::Pen;
use super::timeline::{self, level_starts, tick_at, title_at};
use crate::MenuInput;
use crate::hud::{MARGIN, PLATE};
use crate::theme::{ASH, BONE, Capitals, Clock, EMBER, FLAME, IRON, SOOT, Theme, squeezed, streak};
use crate::widgets::Ui;

/// In units.
const BAR: Vec2 = vec2(760.0, 112.0);
const PADDING: f32 = 18.0;
const BUTTON_HEIGHT: f32 = 32.0;

const SPEEDS: [(f32, &str); 8] = [
    (0.125, "1/8"),
    (0.25, "1/4"),
    (0.5, "1/2"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (8.0, "8×"),
    (16.0, "16×"),
];
const USUAL_SPEED: usize = 3;

const IDLE_SECONDS: f32 = 3.0;
const SLIDE_SECONDS: f32 = 0.2;
/// Left and right move by this much, or in a long replay by this share of it.
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
const SKIPS_END_TO_END: u32 = 200;
/// This soon after a level's start, going back goes to the level before.
const JUST_BEGUN: u32 = 2 * TICKS_PER_SECOND;

/// What the bar tells of.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub replay: &'a Replay,
    pub tick: u32,
    /// Whose kills and deaths are marked, and their name.
    pub followed: Option<PlayerId>,
    pub name: &'a str,
    /// The camera is not behind their eyes.
    pub is_free: bool,
    /// Something that the viewer must know, or nothing.
    pub caveat: &'a str,
}

/// What the bar cannot do by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportOrder {
    Seek(u32),
    /// One tick on, with its sounds and effects.
    Step,
    /// Follow the player who is this many seats on.
    Follow(i32),
    Fly,
    Leave,
}

/// Each with where it starts across the bar, its width and its hint.
const BUTTONS: [(ReplayButton, f32, f32, &str); 10] = [
    (ReplayButton::LevelBack, 18.0, 36.0, "Start of the level"),
    (ReplayButton::StepBack, 58.0, 36.0, "One tick back"),
    (ReplayButton::Play, 98.0, 48.0, "Play or pause"),
    (ReplayButton::Step, 150.0, 36.0, "One tick on"),
    (ReplayButton::LevelOn, 190.0, 36.0, "Next level"),
    (ReplayButton::Slower, 388.0, 32.0, "Slower"),
    (ReplayButton::Faster, 466.0, 32.0, "Faster"),
    (ReplayButton::Follow, 516.0, 140.0, "Next player"),
    (ReplayButton::Fly, 660.0, 36.0, "Free camera"),
    (ReplayButton::Leave, 706.0, 36.0, "Leave"),
];
const PLAY_BUTTON: usize = 2;

pub struct Transport {
    pub is_paused: bool,
    speed: usize,
    /// The focus is on this button, or else on the timeline.
    button: Option<usize>,
    is_dragging: bool,
    idle_seconds: f32,
    /// From 0 to 1.
    hidden: f32,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            is_paused: false,
            speed: USUAL_SPEED,
            button: None,
            is_dragging: false,
            idle_seconds: 0.0,
            hidden: 0.0,
        }
    }
}

/// Ticks, shown to a hundredth of a second if `is_fine`.
struct Time {
    ticks: u32,
    is_fine: bool,
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", Clock(self.ticks / TICKS_PER_SECOND))?;
        let hundredths = self.ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
        if self.is_fine { write!(f, ".{hundredths:02}") } else { Ok(()) }
    }
}

/// Between the HUD's two plates, or above them where it would not fit.
fn place(theme: Theme) -> Rect {
    let area = theme.area.shrunk(MARGIN * theme.unit);
    let fits = area.size().x >= (BAR.x + 2.0 * PLATE.x + 16.0) * theme.unit;
    let rise = if fits { 0.0 } else { PLATE.y + 8.0 };
    area.place(BAR * theme.unit, 0.5, 1.0).moved(theme.by(0.0, -rise))
}

fn groove_of(bar: Rect, theme: Theme) -> Rect {
    Rect::new(bar.min + theme.by(PADDING + 4.0, 42.0), theme.by(BAR.x - 2.0 * PADDING - 8.0, 9.0))
}

fn button_of(bar: Rect, theme: Theme, index: usize) -> Rect {
    let (_, across, width, ..) = BUTTONS[index];
    Rect::new(bar.min + theme.by(across, 68.0), theme.by(width, BUTTON_HEIGHT))
}

impl Transport {
    pub fn buttons() -> impl Iterator<Item = ReplayButton> {
        BUTTONS.into_iter().map(|(button, ..)| button)
    }

    /// How many seconds of the replay pass in one of the viewer's, when it plays.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed].0
    }

    pub fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_dragging
    }

    /// Call once a frame.
    pub fn age(&mut self, seconds: f32) {
        self.idle_seconds = if self.is_playing() { self.idle_seconds + seconds } else { 0.0 };
        let way = if self.idle_seconds > IDLE_SECONDS { 1.0 } else { -1.0 };
        self.hidden = (self.hidden + way * seconds / SLIDE_SECONDS).clamp(0.0, 1.0);
        self.button.take_if(|_| self.hidden == 1.0);
    }

    /// `pressed` is the button whose key is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        pressed: Option<ReplayButton>,
        showing: Showing,
    ) -> Option<TransportOrder> {
        let (theme, input, bar) = (ui.theme, ui.input, place(ui.theme));
        let order = self.obey(input, pressed, bar, theme, showing);
        let drop = (theme.area.max.y - bar.min.y) * self.hidden * self.hidden;
        let slid = bar.moved(vec2(0.0, drop));
        if self.hidden < 1.0 {
            self.draw(ui.canvas, theme, slid, showing, input);
        }
        self.draw_margins(ui.canvas, theme, slid, showing, self.hidden);
        order
    }

    /// In place of [`Self::show`], while the keys and the mouse fly the camera.
    pub fn show_in_flight(&mut self, canvas: &mut Canvas, showing: Showing, keys: impl Display) {
        (self.idle_seconds, self.hidden) = (0.0, 1.0);
        let theme = Theme::of(canvas);
        let strip = theme.area.shrunk(MARGIN * theme.unit).place(theme.by(BAR.x, 28.0), 0.5, 1.0);
        streak(canvas, strip, SOOT.faded(0.9));
        let (style, state) = (theme.plain(15.0).aligned(Align::Centre), self.state());
        let time = Clock(showing.tick / TICKS_PER_SECOND);
        let words = format_args!("{time}  ·  {state}      {keys}");
        squeezed(canvas, strip.centre(), style, strip.size().x, words);
        self.draw_margins(canvas, theme, strip, showing, 1.0);
    }

    fn state(&self) -> &'static str {
        if self.is_paused { "Paused" } else { SPEEDS[self.speed].1 }
    }

    fn obey(
        &mut self,
        input: MenuInput,
        pressed: Option<ReplayButton>,
        bar: Rect,
        theme: Theme,
        showing: Showing,
    ) -> Option<TransportOrder> {
        let is_steered = [input.step, input.adjust, input.page] != [0; 3] || input.accept;
        if pressed.is_some() || is_steered || input.pointer_moved || input.clicked {
            self.idle_seconds = 0.0;
        }
        self.is_dragging &= input.button_held;
        if input.back {
            return Some(TransportOrder::Leave);
        } else if let Some(button) = pressed {
            return self.press(button, showing);
        } else if input.page != 0 {
            return Some(TransportOrder::Follow(input.page));
        } else if input.pointer_moved || input.clicked || self.is_dragging {
            let order = self.follow_pointer(input, bar, theme, showing);
            if order.is_some() {
                return order;
            }
        }
        if input.step != 0 {
            self.button = self.button.xor(Some(PLAY_BUTTON));
        }
        match &mut self.button {
            Some(index) => {
                *index = (*index as i32 + input.adjust).rem_euclid(BUTTONS.len() as i32) as usize;
                let (button, ..) = BUTTONS[*index];
                input.accept.then(|| self.press(button, showing)).flatten()
            }
            None if input.accept => self.press(ReplayButton::Play, showing),
            None => {
                let skip = SKIP_TICKS.max(showing.replay.ticks() / SKIPS_END_TO_END) as i32;
                let tick = showing.tick.saturating_add_signed(skip * input.adjust);
                (input.adjust != 0).then_some(TransportOrder::Seek(tick))
            }
        }
    }

    fn follow_pointer(
        &mut self,
        MenuInput { pointer, clicked, .. }: MenuInput,
        bar: Rect,
        theme: Theme,
        showing: Showing,
    ) -> Option<TransportOrder> {
        let (groove, is_shown) = (groove_of(bar, theme), self.hidden < 1.0);
        self.is_dragging |=
            clicked && is_shown && groove.shrunk(-12.0 * theme.unit).contains(pointer);
        if self.is_dragging {
            self.button = None;
            let tick = tick_at(groove, pointer.x, showing.replay);
            return (tick != showing.tick).then_some(TransportOrder::Seek(tick));
        }
        let is_pointed_at = |index: &usize| button_of(bar, theme, *index).contains(pointer);
        self.button = (0..BUTTONS.len()).find(is_pointed_at).filter(|_| is_shown);
        match self.button {
            Some(index) if clicked => self.press(BUTTONS[index].0, showing),
            None if clicked && !bar.contains(pointer) => self.press(ReplayButton::Play, showing),
            _ => None,
        }
    }

    fn press(&mut self, button: ReplayButton, showing: Showing) -> Option<TransportOrder> {
        let Showing { replay, tick, .. } = showing;
        self.is_paused |= matches!(button, ReplayButton::Step | ReplayButton::StepBack);
        match button {
            ReplayButton::Play => {
                self.is_paused ^= true;
                (tick == replay.ticks()).then_some(TransportOrder::Seek(0))
            }
            ReplayButton::Slower | ReplayButton::Faster => {
                let by = if button == ReplayButton::Faster { 1 } else { -1 };
                self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
                None
            }
            ReplayButton::StepBack => Some(TransportOrder::Seek(tick.saturating_sub(1))),
            ReplayButton::Step => Some(TransportOrder::Step),
            ReplayButton::LevelBack => {
                let start = level_starts(replay).take_while(|it| it + JUST_BEGUN < tick).last();
                Some(TransportOrder::Seek(start.unwrap_or(0)))
            }
            ReplayButton::LevelOn => {
                let start = level_starts(replay).find(|start| *start > tick.max(1));
                Some(TransportOrder::Seek(start.unwrap_or(replay.ticks())))
            }
            ReplayButton::Follow => Some(TransportOrder::Follow(1)),
            ReplayButton::Fly => Some(TransportOrder::Fly),
            ReplayButton::Leave => Some(TransportOrder::Leave),
        }
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        theme: Theme,
        bar: Rect,
        showing: Showing,
        input: MenuInput,
    ) {
        let MenuInput { pointer, keys, .. } = input;
        let (Showing { replay, tick, .. }, groove) = (showing, groove_of(bar, theme));
        let at = |across: f32, down: f32| bar.min + theme.by(across, down);
        theme.panel(canvas, bar, 0.93);
        let title = Capitals(title_at(replay, tick));
        let style = theme.heading(15.0).aligned(Align::Left);
        squeezed(canvas, at(PADDING, 19.0), style, 330.0 * theme.unit, title);

        let hint = theme.plain(14.0).colored(ASH).aligned(Align::Right);
        let mut explain = |words: fmt::Arguments| {
            squeezed(canvas, at(BAR.x - PADDING, 19.0), hint, 380.0 * theme.unit, words);
        };
        if groove.shrunk(-12.0 * theme.unit).contains(pointer) && self.button.is_none() {
            let there = tick_at(groove, pointer.x, replay);
            let time = Clock(there / TICKS_PER_SECOND);
            explain(format_args!("{}  ·  {time}", title_at(replay, there)));
            let size = vec2(theme.hair(), 24.0 * theme.unit);
            let x = pointer.x.clamp(groove.min.x, groove.max.x);
            canvas.fill(Rect::around(groove.centre().with_x(x), size), BONE.faded(0.7));
        } else if let Some((button, .., name)) = self.button.map(|index| BUTTONS[index]) {
            let is_leave = button == ReplayButton::Leave;
            let key = keys.name(if is_leave { Action::Back } else { Action::Replay(button) });
            explain(format_args!("{name}  [ {key} ]"));
        } else {
            let pause = keys.name(if keys.on_pad {
                Action::Accept
            } else {
                Action::Replay(ReplayButton::Play)
            });
            explain(format_args!("{pause}: pause      ← →: seek      ↓: buttons"));
        }
        timeline::draw(canvas, theme, groove, showing, self.button.is_none());

        let (row, style) = (68.0 + BUTTON_HEIGHT / 2.0, theme.plain(16.0));
        let now = Time { ticks: tick, is_fine: self.is_paused };
        let clock = format_args!("{now} / {}", Clock(replay.ticks() / TICKS_PER_SECOND));
        squeezed(canvas, at(307.0, row), style.aligned(Align::Centre), 146.0 * theme.unit, clock);
        let color = if self.speed == USUAL_SPEED { BONE } else { EMBER };
        canvas.text(
            at(443.0, row),
            style.aligned(Align::Centre).colored(color),
            SPEEDS[self.speed].1,
        );
        for (index, &(button, ..)) in BUTTONS.iter().enumerate() {
            let (rect, is_lit) = (button_of(bar, theme, index), self.button == Some(index));
            let is_on = is_lit || (button == ReplayButton::Fly && showing.is_free);
            theme.socket(canvas, rect, if is_on { EMBER } else { IRON });
            if is_lit {
                canvas.glow(rect.shrunk(-8.0 * theme.unit), FLAME.faded(0.45));
            }
            self.draw_sign(
                canvas,
                theme,
                (button, rect),
                if is_on { EMBER } else { BONE },
                showing,
            );
        }
    }

    fn draw_sign(
        &self,
        canvas: &mut Canvas,
        theme: Theme,
        (button, rect): (ReplayButton, Rect),
        color: Rgba,
        showing: Showing,
    ) {
        let mut pen = Pen { canvas, middle: rect.centre().round(), unit: theme.unit, color };
        let way = if matches!(button, ReplayButton::LevelBack | ReplayButton::StepBack) {
            -1.0
        } else {
            1.0
        };
        match button {
            ReplayButton::Play if self.is_paused => pen.arrow(-5.0, 7.0, 7.0),
            ReplayButton::Play => [-4.0, 4.0].into_iter().for_each(|x| pen.bar(x, 6.0, 4.4)),
            ReplayButton::LevelBack | ReplayButton::LevelOn => {
                pen.arrow(-5.0 * way, 3.0 * way, 5.0);
                pen.bar(6.0 * way, 5.0, 2.4);
            }
            ReplayButton::StepBack | ReplayButton::Step => pen.chevron(-3.0 * way, 3.0 * way),
            ReplayButton::Slower => pen.stroke([-5.0, 0.0], [5.0, 0.0], 2.4),
            ReplayButton::Faster => {
                pen.stroke([-5.0, 0.0], [5.0, 0.0], 2.4);
                pen.bar(0.0, 5.0, 2.4);
            }
            ReplayButton::Fly => pen.compass(),
            ReplayButton::Leave => {
                [-5.0, 5.0].into_iter().for_each(|y| pen.stroke([-5.0, y], [5.0, -y], 2.4))
            }
            ReplayButton::Follow => {
                let is_dim = showing.is_free && color == BONE;
                let style = theme.plain(15.0).aligned(Align::Centre);
                let style = style.colored(if is_dim { ASH } else { color });
                squeezed(
                    canvas,
                    rect.centre(),
                    style,
                    rect.size().x - 16.0 * theme.unit,
                    showing.name,
                );
            }
        }
    }

    /// What stays when the bar has gone: a thread of progress, and any caveat, `above` the bar.
    fn draw_margins(
        &self,
        canvas: &mut Canvas,
        theme: Theme,
        above: Rect,
        showing: Showing,
        thread: f32,
    ) {
        let (screen, share) =
            (canvas.screen(), showing.tick as f32 / showing.replay.ticks() as f32);
        let size = vec2(screen.size().x * share, 3.0 * theme.hair());
        canvas.fill(screen.place(size, 0.0, 1.0), EMBER.faded(0.8 * thread));
        if !showing.caveat.is_empty() {
            let middle = above.at(0.5, 0.0).min(theme.area.max) - theme.by(0.0, 22.0);
            streak(canvas, Rect::around(middle, theme.by(BAR.x + 160.0, 28.0)), SOOT.faded(0.95));
            let style = theme.plain(15.0).colored(EMBER).aligned(Align::Centre);
            squeezed(canvas, middle, style, BAR.x * theme.unit, showing.caveat);
        }
    }
}
