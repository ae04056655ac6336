//! The ways into a match, and what is shown on the way.

use karakale_render::Rgba;
use karakale_settings::Settings;
use tilecast_core::vec2;

use super::{Choice, MatchChoice, Screen, Screens, back, buttons};
use crate::theme::{ASH, BLOOD, BONE, EMBER, streak};
use crate::widgets::Ui;
use crate::{ConnectionStatus, Dialling};

const ENTRIES_PER_PAGE: usize = 6;

fn explained(ui: &mut Ui, rows: &[(&str, Choice, &'static str)]) -> Option<Choice> {
    rows.iter().fold(None, |chosen, &(label, choice, hint)| {
        let pressed = ui.button(label);
        ui.hint(hint);
        pressed.then_some(choice).or(chosen)
    })
}

/// The last thing that went wrong, or else the focused row's hint.
pub(super) fn footnote(ui: &mut Ui, connection: &ConnectionStatus) {
    if connection.problem.is_empty() {
        ui.show_hint();
    } else {
        ui.gap(2.0);
        ui.paragraph(&connection.problem, BLOOD, 70.0);
    }
}

impl Screens<'_> {
    pub(super) fn multiplayer(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("MULTIPLAYER");
        let named =
            ui.field("Name", &mut self.settings.name, Settings::NAME_LETTERS, Settings::NO_NAME);
        ui.hint("What the others will call you.");
        if named {
            ui.focus_next();
        }
        ui.gap(8.0);
        let way_back = [(
            "Back to your match",
            Choice::Match(MatchChoice::ResumeVisit),
            "It keeps your place and score for a minute.",
        )];
        let resumed = explained(ui, if self.connection.can_resume { &way_back } else { &[] });
        let rows = [
            (
                "Fight bots",
                Choice::Open(Screen::BotSetup),
                "A match on this computer. It needs no server.",
            ),
            (
                "Join a game",
                Choice::Open(Screen::Join),
                "By a server's address, a room code or an invitation.",
            ),
            (
                "Games nearby",
                Choice::Open(Screen::LanGames),
                "Those that are hosted on your own network.",
            ),
            (
                "Host a game",
                Choice::Open(Screen::HostSetup),
                "Run the server here, and invite your friends.",
            ),
        ];
        // A browser can neither listen nor host.
        let chosen = explained(ui, if cfg!(target_arch = "wasm32") { &rows[..2] } else { &rows });
        let chosen = back(ui).or(chosen).or(resumed);
        footnote(ui, self.connection);
        chosen
    }

    /// On the way into a match, or in one.
    pub(super) fn name(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.heading("YOUR NAME");
        let entered =
            ui.field("Name", &mut self.forms.name, Settings::NAME_LETTERS, Settings::NO_NAME);
        ui.hint("What the others will call you.");
        ui.gap(8.0);
        let set_name = Choice::Match(MatchChoice::SetName);
        let label = if self.in_match.is_some() { "Use this name" } else { "Enter the match" };
        let chosen = buttons(ui, &[(label, set_name)]);
        let chosen = back(ui).or(chosen);
        ui.show_hint();
        chosen.or(entered.then_some(set_name))
    }

    pub(super) fn join(&mut self, ui: &mut Ui) -> Option<Choice> {
        let Settings { server, room, .. } = &mut *self.settings;
        ui.heading("JOIN A GAME");
        let mut entered =
            ui.field("Server", server, server.capacity(), "An address or an invitation");
        ui.hint("Such as example.org:8080. Ctrl+V pastes, and Enter joins.");
        entered |= ui.field("Room code", room, room.capacity(), "Such as K7P2X, if you have one");
        ui.hint("An invitation fills it in. Without one, Enter joins the public match.");
        ui.toggle("Only watch", &mut self.forms.spectate);
        ui.hint("Join as a spectator, and take no seat.");
        ui.gap(8.0);
        let chosen = explained(
            ui,
            &[
                (
                    "Quick play",
                    Choice::Match(MatchChoice::QuickPlay),
                    "This server's public match.",
                ),
                (
                    "Join the room",
                    Choice::Match(MatchChoice::JoinRoom),
                    "The room that has this code.",
                ),
                (
                    "Create a private room",
                    Choice::Match(MatchChoice::CreateRoom),
                    "You are its host, and only those with its code get in.",
                ),
                ("Room list", Choice::Open(Screen::Rooms), "This server's public rooms."),
            ],
        );
        let chosen = back(ui).or(chosen);
        footnote(ui, self.connection);
        let by_enter =
            if room.trim().is_empty() { MatchChoice::QuickPlay } else { MatchChoice::JoinRoom };
        chosen.or(entered.then_some(Choice::Match(by_enter)))
    }

    pub(super) fn listing(&mut self, ui: &mut Ui, nearby: bool) -> Option<Choice> {
        let ConnectionStatus { listed, searching, problem, .. } = self.connection;
        let page = &mut self.forms.page;
        ui.heading(if nearby { "GAMES NEARBY" } else { "ROOMS" });
        let pages = listed.len().div_ceil(ENTRIES_PER_PAGE);
        let mut chosen = None;
        *page = (*page).min(pages.saturating_sub(1));
        // Above the list, where a short page cannot move it from under the focus.
        if pages > 1 {
            let numbered =
                |page: usize| std::fmt::from_fn(move |f| write!(f, "{} of {pages}", page + 1));
            ui.choice("Page", page, 0..pages, numbered);
            ui.gap(8.0);
        }
        for (index, game) in
            listed.iter().enumerate().skip(*page * ENTRIES_PER_PAGE).take(ENTRIES_PER_PAGE)
        {
            if ui.entry(&game.name, &game.detail, &game.players) {
                chosen = Some(Choice::Match(MatchChoice::JoinListed(index)));
            }
        }
        if pages > 1 {
            // Every page is as tall as the first, so that the arrows stay under the pointer.
            let unfilled = ((*page + 1) * ENTRIES_PER_PAGE).saturating_sub(listed.len());
            ui.gap(unfilled as f32 * Ui::ROW_HEIGHT);
        }
        if listed.is_empty() {
            let (text, color) = match (&problem[..], *searching, nearby) {
                ("", true, true) => (
                    "Listening for games on your network. Each shows here within a few seconds of being hosted.",
                    ASH,
                ),
                ("", true, false) => ("Asking the server…", ASH),
                ("", false, _) => ("No public room is open. Quick play opens one.", BONE),
                (problem, ..) => (problem, BLOOD),
            };
            ui.gap(24.0);
            ui.paragraph(text, color, 120.0);
            ui.gap(24.0);
        }
        ui.gap(12.0);
        ui.rule(ASH.faded(0.6));
        if !listed.is_empty() {
            ui.toggle("Only watch", &mut self.forms.spectate);
        }
        if !nearby {
            chosen = buttons(ui, &[("Refresh", Choice::Match(MatchChoice::Refresh))]).or(chosen);
        }
        back(ui).or(chosen)
    }

    pub(super) fn connecting(&self, ui: &mut Ui) -> Option<Choice> {
        let (dialling, theme) = (self.connection.dialling, ui.theme);
        let style = theme.plain(18.0);
        ui.heading(match dialling {
            Dialling::Calling | Dialling::Greeting => "CONNECTING",
            Dialling::Downloading { .. } => "DOWNLOADING",
            Dialling::Redialling { .. } => "RECONNECTING",
        });
        ui.line(style.colored(ASH), &self.connection.destination);
        ui.gap(6.0);
        match dialling {
            Dialling::Calling => ui.line(style, "Calling the server"),
            Dialling::Greeting => ui.line(style, "Entering the room"),
            Dialling::Downloading { got, total } => {
                let [got, total] = [got, total].map(|bytes| bytes.div_ceil(1024));
                ui.line(
                    style,
                    format_args!("This server's own levels and rules: {got} of {total} KB"),
                );
            }
            Dialling::Redialling { seconds_left } => {
                ui.line(
                    style,
                    format_args!("The connection was lost. Trying for {seconds_left} s more"),
                );
            }
        }
        let groove = ui.take(44.0).place(theme.by(360.0, 12.0), 0.5, 0.5);
        if let Dialling::Downloading { got, total } = dialling {
            theme.gauge(ui.canvas, groove, got as f32 / total.max(1) as f32, EMBER);
        } else {
            let (swing, inner) =
                ((ui.input.seconds * 2.5).sin() / 2.0 + 0.5, groove.shrunk(theme.hair()));
            theme.gauge(ui.canvas, groove, 0.0, Rgba::CLEAR);
            streak(ui.canvas, inner.place(inner.size() * vec2(0.4, 1.0), swing, 0.0), EMBER);
        }
        buttons(ui, &[("Cancel", Choice::Match(MatchChoice::Leave))])
    }

    pub(super) fn disconnected(&self, ui: &mut Ui) -> Option<Choice> {
        let ConnectionStatus { destination, problem, was_full, was_playing, .. } = self.connection;
        let spectate = self.forms.spectate;
        let heading = if *was_playing { "DISCONNECTED" } else { "COULD NOT JOIN" };
        ui.heading_in(ui.theme.heading(34.0).colored(BLOOD), heading);
        ui.line(ui.theme.plain(16.0).colored(ASH), destination);
        ui.gap(8.0);
        ui.paragraph(problem, BONE, 220.0);
        ui.gap(18.0);
        let rejoin = |spectate| Choice::Match(MatchChoice::Rejoin { spectate });
        let rows = [("Try again", rejoin(spectate)), ("Watch instead", rejoin(true))];
        let chosen = buttons(ui, if *was_full && !spectate { &rows } else { &rows[..1] });
        back(ui).or(chosen)
    }
}
