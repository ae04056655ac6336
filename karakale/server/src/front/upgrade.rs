//! Turns a request into a WebSocket, and hands it to the worker of its room.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::UPGRADE;
use axum::middleware::Next;
use axum::response::Response;
use hyper_util::rt::TokioIo;
use karakale_net::{Destination, NAME_ROOM_QUERY, ROOM_HEADER};
use tracing::debug;
use tungstenite::handshake::server::create_response_with_body;

use super::refusal::refuse;
use super::stall::StallTimeout;
use super::{Client, Peer};
use crate::dismissal::Dismissal;
use crate::gate::Pass;
use crate::origin;
use crate::rooms::{Link, Order};
use crate::shared::Shared;
use crate::source::client_behind;

pub async fn intercept(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let forwarded = request.headers().get_all("x-forwarded-for");
    let forwarded = forwarded.iter().map(HeaderValue::as_bytes);
    let client = client_behind(peer.ip, forwarded, &shared.config.trusted_proxies);
    if let Some(why) = shared.is_banned(client).then_some(Dismissal::Banned).or(peer.refusal) {
        return refuse(&shared, peer, client, request, why);
    }
    let protocol = request.headers().get(UPGRADE).map(HeaderValue::as_bytes);
    if !protocol.is_some_and(|name| name.eq_ignore_ascii_case(b"websocket")) {
        request.extensions_mut().insert(Client(client));
        return next.run(request).await;
    }
    match check(&shared, client, &request) {
        Ok((response, pass)) => accept(&shared, client, request, response, pass),
        Err(why) => refuse(&shared, peer, client, request, why),
    }
}

/// Gives the answer that opens the WebSocket, and its share of the limits.
fn check(
    shared: &Shared,
    client: IpAddr,
    request: &Request,
) -> Result<(Response, Pass), Dismissal> {
    let response =
        create_response_with_body(request, Body::empty).map_err(|_| Dismissal::Malformed)?;
    if !origin::is_admitted(request.headers(), client, shared.config.allowed_origins.as_deref()) {
        return Err(Dismissal::ForeignPage);
    }
    let pass = shared.connections.take(Some(client.into()))?;
    if !shared.joins.take(client.into(), Instant::now()) {
        return Err(Dismissal::TooManyJoins);
    }
    Ok((response, pass))
}

/// The lobby's refusals travel in a close frame.
fn accept(
    shared: &Arc<Shared>,
    client: IpAddr,
    request: Request,
    mut response: Response,
    pass: Pass,
) -> Response {
    let destination = Destination::split(request.uri().path()).map(|(_, destination)| destination);
    let ticket = shared.lobby.admit(destination, client.into(), Instant::now());
    if let Ok(ticket) = &ticket {
        let code = ticket.code.as_str().parse().expect("a code is letters and digits");
        response.headers_mut().insert(ROOM_HEADER, code);
    }
    let (shared, names_room) = (Arc::clone(shared), request.uri().query() == Some(NAME_ROOM_QUERY));
    tokio::spawn(async move {
        match (take_socket(request, client, pass, &shared).await, ticket) {
            (Ok(mut link), Ok(ticket)) => {
                if names_room {
                    link.send_text(ticket.code.as_str());
                }
                shared.lobby.order(ticket.worker(), Order::Join(link, ticket))
            }
            (Ok(link), Err(why)) => shared.lobby.order(0, Order::Refuse(link, why)),
            (Err(error), _) => debug!(address = %client, %error, "upgrade failed"),
        }
    });
    response
}

/// Takes the socket out of tokio's hands, so that what arrives on it wakes nobody.
async fn take_socket(
    request: Request,
    client: IpAddr,
    pass: Pass,
    shared: &Shared,
) -> Result<Box<Link>> {
    let upgraded = hyper::upgrade::on(request).await?;
    let parts =
        upgraded.downcast::<TokioIo<StallTimeout>>().map_err(|_| anyhow!("it is not TCP"))?;
    let stream = parts.io.into_inner().into_inner().into_std()?;
    Ok(Box::new(Link::new(stream, parts.read_buf.to_vec(), client, pass, &shared.config.limits)?))
}
