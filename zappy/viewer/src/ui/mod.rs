//! The panels round the scene, and what is written over it.

mod cards;
mod connect;
mod console;
mod conversation;
mod file_dialog;
mod icons;
mod log;
mod overlay;
mod plot;
mod protocol;
mod teams;
mod theme;
mod timeline;
mod top_bar;
mod widgets;

use std::path::Path;

use egui::{Align2, CursorIcon, Frame, Panel, PointerButton, Rect, RichText, Sense, Ui};
pub use theme::{PANEL, context};
use tilecast_platform::input::Input;

use crate::art::Pack;
use crate::controls::{Action, HELP};
use crate::feed::Status;
use crate::scene::Subject;
use crate::settings::Settings;
use crate::viewer::Viewer;

const SIDE_PANEL_WIDTH: f32 = 276.0;
/// In a narrower window a card goes in the side panel, since it would hide too much of the map.
const WIDTH_FOR_FLOATING_CARD: f32 = 1200.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Teams,
    Log,
    Protocol,
    Console,
}

/// Frames a second, counted over half a second.
#[derive(Default)]
struct FrameRate {
    frames: f32,
    seconds: f32,
    shown: f32,
}

pub struct Panels {
    /// Off for screenshots, which must be the same every time.
    pub show_fps: bool,
    /// Whether frames are being left out on purpose, so that their rate means nothing.
    pub resting: bool,
    frame_rate: FrameRate,
    tab: Tab,
    /// Whether a card in the side panel is in front of the tab.
    card_in_front: bool,
    /// The selection when the side panel was last drawn.
    selected: Option<Subject>,
    help: bool,
    top_bar: top_bar::TopBar,
    connect: connect::ConnectScreen,
    log: log::Log,
    latest: log::Latest,
    console: console::ConsoleTab,
}

impl Panels {
    pub fn new(context: &egui::Context, settings: &Settings, pack: &Pack, driver: String) -> Self {
        icons::install(context, &pack.pictures);
        Self {
            show_fps: true,
            resting: false,
            frame_rate: FrameRate::default(),
            tab: Tab::Teams,
            card_in_front: false,
            selected: None,
            help: false,
            top_bar: top_bar::TopBar::new(driver),
            connect: connect::ConnectScreen::new(context, settings, pack),
            log: log::Log::default(),
            latest: log::Latest::default(),
            console: console::ConsoleTab::default(),
        }
    }

    pub fn count_frame(&mut self, elapsed: f32) {
        let rate = &mut self.frame_rate;
        (rate.frames, rate.seconds) = (rate.frames + 1.0, rate.seconds + elapsed);
        if rate.seconds >= 0.5 {
            *rate = FrameRate { shown: rate.frames / rate.seconds, ..FrameRate::default() };
        }
    }

    /// Returns whether it used Escape to close something.
    pub fn obey_presses(&mut self, input: &Input<Action>) -> bool {
        self.help ^= input.pressed(Action::Help);
        if input.pressed(Action::Dismiss) && self.connect.close_file_dialog() {
            return true;
        }
        let closing = input.pressed(Action::Dismiss) && (self.help || self.connect.open);
        if closing {
            (self.help, self.connect.open) = (false, false);
        }
        closing
    }

    pub fn open_file(&mut self, viewer: &mut Viewer, path: &Path) {
        if let Err(error) = viewer.open(path) {
            viewer.feed.notice = Some(format!("{error:#}"));
        }
    }

    /// Returns the part of the window that is left for the scene.
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer) -> Rect {
        let idle = *viewer.feed.status() == Status::Idle;
        let docked = viewer.settings.side_panel && ui.available_width() < WIDTH_FOR_FLOATING_CARD;
        if !idle {
            self.surround(ui, viewer, docked);
        }
        let viewport = ui.available_rect_before_wrap();
        point_and_drag(ui, viewport, viewer);
        viewer.covered = if docked || viewer.selected.is_none() { 0.0 } else { cards::COVERS };
        viewer.compose(viewport);
        if !idle {
            overlay::show(ui, viewport, viewer);
            if !docked {
                cards::float(ui, viewport, viewer);
            }
        }
        if viewer.feed.opening.is_some() {
            connect::progress(ui, &mut viewer.feed);
        } else if idle || self.connect.open {
            self.connect.show(ui, viewer);
        }
        notice(ui, viewport, &mut viewer.feed.notice);
        if self.help {
            self.help = help(ui);
        }
        viewport
    }

    fn surround(&mut self, ui: &mut Ui, viewer: &mut Viewer, docked: bool) {
        // The renderer clears the window to the panels' colour.
        let frame = |x, y| Frame::NONE.inner_margin(egui::Margin::symmetric(x, y));
        Panel::top("top").frame(frame(10, 6)).show(ui, |ui| {
            let rate = if self.resting {
                "   idle".into()
            } else {
                format!("{:3.0} FPS", self.frame_rate.shown)
            };
            let fps = self.show_fps.then_some(rate);
            self.top_bar.show(ui, viewer, fps, &mut self.connect.open, &mut self.help);
        });
        Panel::bottom("timeline").frame(frame(10, 6)).show(ui, |ui| timeline::show(ui, viewer));
        if !viewer.settings.side_panel {
            return;
        }
        let width = ui.available_width();
        let panel = Panel::right("side")
            .frame(frame(10, 8))
            .size_range(SIDE_PANEL_WIDTH..=(width * 0.6).max(SIDE_PANEL_WIDTH));
        panel.default_size((width * 0.24).clamp(SIDE_PANEL_WIDTH, 380.0)).show(ui, |ui| {
            let has_card = docked && viewer.selected.is_some();
            // What the panel itself selects, as from the log, does not bring the card forward.
            self.card_in_front =
                has_card && (self.card_in_front || self.selected != viewer.selected);
            self.tabs(ui, viewer, has_card);
            match self.tab {
                _ if self.card_in_front => cards::show(ui, viewer),
                Tab::Teams => teams::show(ui, viewer, &mut self.latest),
                Tab::Log => self.log.show(ui, viewer),
                Tab::Protocol => protocol::show(ui, viewer),
                Tab::Console => self.console.show(ui, viewer),
            }
            self.selected = viewer.selected;
        });
    }

    fn tabs(&mut self, ui: &mut Ui, viewer: &Viewer, has_card: bool) {
        let findings = viewer.feed.session.chronicle().findings.iter();
        let protocol = match findings.filter(|finding| finding.is_fault).count() {
            0 => RichText::new("Protocol"),
            kinds => RichText::new(format!("Protocol {kinds}")).color(theme::WARNING),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let names = ["Teams".into(), "Log".into(), protocol, "Console".into()];
            for (tab, name) in
                [Tab::Teams, Tab::Log, Tab::Protocol, Tab::Console].into_iter().zip(names)
            {
                if ui.selectable_label(self.tab == tab && !self.card_in_front, name).clicked() {
                    (self.tab, self.card_in_front) = (tab, false);
                }
            }
            self.card_in_front |=
                has_card && ui.selectable_label(self.card_in_front, "Card").clicked();
        });
        ui.separator();
    }
}

/// The mouse over the scene, as it was last drawn.
fn point_and_drag(ui: &mut Ui, viewport: Rect, viewer: &mut Viewer) {
    const RADIANS_PER_POINT: f32 = 0.006;
    let response = ui.interact(viewport, ui.scope_id().with("scene"), Sense::CLICK | Sense::DRAG);
    let Some((view, _)) = viewer.scene.layout else { return };
    let (drag, shift) = (response.drag_delta(), ui.input(|input| input.modifiers.shift));
    if response.dragged_by(PointerButton::Primary) && !shift {
        viewer.steer().orbit(drag.x * RADIANS_PER_POINT, drag.y * RADIANS_PER_POINT);
    } else if response.dragged() {
        viewer.set_following(false);
        viewer.steer().pan(&view, drag);
    }
    let pointer = response.hover_pos().filter(|_| !response.dragged());
    viewer.hovered = pointer.and_then(|at| viewer.scene.pick(at, None));
    if response.dragged() {
        ui.set_cursor_icon(CursorIcon::Grabbing);
    }
    if let Some(at) = pointer {
        let factor =
            ui.input(|input| (-input.smooth_scroll_delta.y * 0.004).exp() / input.zoom_delta());
        if factor != 1.0 {
            viewer.zoom_towards(at, factor);
        }
    }
    if response.double_clicked() {
        viewer.set_following(true);
    } else if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        viewer.selected = viewer.scene.pick(at, viewer.selected);
    }
}

fn notice(ui: &Ui, viewport: Rect, notice: &mut Option<String>) {
    let Some(text) = notice.clone() else { return };
    let area = egui::Area::new(ui.scope_id().with("notice"))
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(viewport.center_bottom() - egui::vec2(0.0, 32.0)).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_max_width((viewport.width() - 60.0).clamp(100.0, 440.0));
            ui.colored_label(theme::WARNING, text);
            if ui.button("OK").clicked() {
                *notice = None;
            }
        });
    });
}

/// Returns whether it stays open.
fn help(ui: &Ui) -> bool {
    widgets::dialog(ui, "help", |ui| {
        ui.heading("Keys and mouse");
        egui::Grid::new("keys").spacing([22.0, 2.0]).min_row_height(16.0).show(ui, |ui| {
            for (keys, meaning) in HELP {
                ui.colored_label(theme::ACCENT, keys);
                ui.label(meaning);
                ui.end_row();
            }
        });
        ui.add_space(4.0);
        !ui.button("Close").clicked()
    })
}
