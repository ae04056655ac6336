//! Everything flat that a player reads or clicks. It is all drawn afresh each frame onto a
//! [`karakale_render::Canvas`], and allocates nothing.

mod boss_bar;
mod bulletin;
mod captions;
mod contest;
mod feedback;
mod hud;
mod journal;
mod keys;
mod lobby;
mod messages;
mod notice;
mod profile;
mod question;
mod replays;
mod screens;
mod settings;
mod theme;
mod widgets;

pub use boss_bar::draw_boss_bar;
pub use bulletin::Bulletin;
pub use captions::Captions;
pub use contest::{ChatLine, Contest, Feed, MatchHud, draw_net_graph};
pub use feedback::Feedback;
pub use hud::{Hud, MapMode};
pub use journal::Journal;
pub use keys::{Action, Bindings, Displaced, Keys};
pub use lobby::{Dialling, Listed, Lobby, MatchSetup};
pub use notice::{Notice, clipped};
pub use profile::{draw_frame_rate, draw_profile};
pub use question::{Answer, Question};
pub use replays::{
    KEPT_RECORDINGS, ReplayButton, ReplayFile, ReplayList, Showing, Transport, TransportOrder,
};
pub use screens::{Ago, Choice, MatchChoice, ReplayChoice, Screen, Screens};
pub use settings::Settings;
pub use theme::Clock;
pub use widgets::{Edit, Focus, MenuInput, Ui};
