//! What each path answers.

use std::cmp::Reverse;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, ALLOW, CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use karakale_net::{Destination, PROTOCOL_VERSION, ROOM_LIST_PATH, RoomList, RoomListing};
use karakale_sim::MAX_PLAYERS;

use super::refusal::refuse;
use super::{Client, Peer, upgrade};
use crate::dismissal::Dismissal;
use crate::metrics::Exposition;
use crate::origin;
use crate::shared::Shared;

/// A request for a WebSocket is taken before it gets to these, whatever its path.
pub fn game(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route(ROOM_LIST_PATH, get(room_list))
        .fallback(site)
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

async fn room_list(
    State(shared): State<Arc<Shared>>,
    Extension(Client(client)): Extension<Client>,
    Extension(peer): Extension<Peer>,
    request: Request,
) -> Response {
    if !origin::is_admitted(request.headers(), client, shared.config.allowed_origins.as_deref()) {
        return refuse(&shared, peer, client, request, Dismissal::ForeignPage);
    }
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
        .into_response()
}

/// The game, for somebody who opens an invitation in a browser.
async fn site(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let (site, path) = (&shared.site, request.uri().path());
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "GET, HEAD")]).into_response();
    }
    site.file(path, request.headers()).unwrap_or_else(|| match Destination::split(path) {
        Some(("" | "/index.html", _)) => site.page(StatusCode::OK, path),
        // The game says what is wrong with the code.
        None => site.page(StatusCode::NOT_FOUND, path),
        Some(_) => (StatusCode::NOT_FOUND, "There is nothing here.\n").into_response(),
    })
}

async fn exposition(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/plain; version=0.0.4")], Exposition(&shared).to_string())
}
