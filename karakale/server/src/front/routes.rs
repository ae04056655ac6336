//! What each path answers.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_TYPE};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;
use karakale_net::{Destination, PROTOCOL_VERSION, ROOM_LIST_PATH, RoomList, RoomListing};
use karakale_sim::MAX_PLAYERS;

use super::upgrade;
use crate::metrics::Exposition;
use crate::shared::Shared;

/// A request for a WebSocket is taken before it gets to these, whatever its path.
pub fn game(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route(ROOM_LIST_PATH, get(room_list))
        .fallback(directions)
        .layer(from_fn_with_state(Arc::clone(shared), upgrade::intercept))
        .with_state(Arc::clone(shared))
}

pub fn metrics(shared: &Arc<Shared>) -> Router {
    Router::new().route("/metrics", get(exposition)).with_state(Arc::clone(shared))
}

async fn health(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    if shared.lobby.is_draining() {
        (StatusCode::SERVICE_UNAVAILABLE, "draining")
    } else {
        (StatusCode::OK, "ok")
    }
}

async fn room_list(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let levels = &shared.served.content.levels;
    let listed = shared.lobby.rooms().into_iter().filter(|(_, room)| room.kind.is_listed());
    let mut rooms: Vec<_> = listed
        .filter_map(|(code, room)| {
            let room = room.summary?;
            Some(RoomListing {
                code,
                mode: room.mode.name().to_owned(),
                level: levels.name(room.level).to_owned(),
                players: room.people,
                bots: room.bots,
                spectators: room.spectators,
                seats: MAX_PLAYERS as u8,
            })
        })
        .collect();
    rooms.sort_by_key(|room| Reverse(room.players));
    let list = RoomList { name: shared.config.name.clone(), protocol: PROTOCOL_VERSION, rooms };
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CACHE_CONTROL, "no-store"),
        (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    (headers, serde_json::to_string(&list).expect("numbers and text are always JSON"))
}

/// For somebody who opens an invitation in a browser. It does not say whether the room exists.
async fn directions(request: Request) -> impl IntoResponse {
    match Destination::split(request.uri().path()) {
        Some(("", Destination::Public | Destination::Room(_))) => (
            StatusCode::OK,
            "This is a karakale server.\n\n\
             To play, start karakale, choose Multiplayer and paste this page's address.\n",
        ),
        _ => (StatusCode::NOT_FOUND, "There is nothing here.\n"),
    }
}

async fn exposition(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/plain; version=0.0.4")], Exposition(&shared).to_string())
}
