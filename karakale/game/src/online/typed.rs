//! What the player has typed under "Join a game". Errors are sentences for that screen.

use arrayvec::ArrayString;
use karakale_client::{Address, Destination};
use karakale_net::RoomCode;
use karakale_settings::Settings;

/// The server's public match.
pub(crate) fn typed_server(settings: &Settings) -> Result<Address, String> {
    let address = settings.server.parse::<Address>().map_err(|error| error.to_string())?;
    Ok(address.to(Destination::Public))
}

pub(crate) fn typed_room(settings: &Settings) -> Result<Address, String> {
    let server = typed_server(settings)?;
    let code = settings.room.parse::<RoomCode>().map_err(|error| error.to_string())?;
    Ok(server.to(Destination::Room(code)))
}

/// An invitation in either field fills in both.
pub(crate) fn split_invitation(settings: &mut Settings) {
    for text in [settings.server, settings.room] {
        if text.contains('/')
            && let Ok(address) = text.parse::<Address>()
            && let Destination::Room(code) = address.destination
            && let Ok(server) = ArrayString::from(&address.server())
        {
            settings.server = server;
            settings.room = ArrayString::from(code.as_str()).unwrap_or_default();
        }
    }
}
