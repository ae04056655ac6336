//! Everything flat that a player reads or clicks. It is all drawn afresh each frame onto a
//! [`karakale_render::Canvas`], and allocates nothing.

mod boss_bar;
mod captions;
mod crosshair;
mod feedback;
mod head;
mod hud;
mod match_hud;
mod messages;
mod notice;
mod profile;
mod question;
mod reload_report;
mod replays;
mod screens;
mod theme;
mod widgets;

pub use captions::Captions;
pub use feedback::Feedback;
pub use hud::{Hud, MapMode};
pub use match_hud::{ChatLine, Feed, MatchHud, MatchView, draw_net_graph};
pub use notice::{Notice, clipped};
pub use profile::{draw_frame_rate, draw_profile};
pub use question::{Answer, Question};
pub use reload_report::ReloadReport;
pub use replays::{KEPT_RECORDINGS, ReplayFile, Showing, Transport, TransportOrder};
pub use screens::{
    Ago, Choice, ConnectionStatus, Dialling, Forms, Listed, MatchChoice, MatchSetup, ReplayChoice,
    SavesView, Screen, Screens, reset_settings_page,
};
pub use theme::Clock;
pub use widgets::{Edit, Focus, MenuInput, Ui};
