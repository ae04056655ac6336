//! Turns a request into a WebSocket, and hands it to the worker of its room.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{CONNECTION, UPGRADE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use karakale_net::{Destination, NAME_ROOM_QUERY, ROOM_HEADER};
use tokio::net::TcpStream;
use tracing::debug;
use tungstenite::handshake::server::create_response_with_body;

use super::Peer;
use crate::dismissal::Dismissal;
use crate::gate::Pass;
use crate::origin::client_behind;
use crate::rooms::{Link, Order};
use crate::shared::Shared;

pub async fn intercept(
    State(shared): State<Arc<Shared>>,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let forwarded = request.headers().get_all("x-forwarded-for");
    let forwarded = forwarded.iter().map(HeaderValue::as_bytes);
    let client = client_behind(peer, forwarded, &shared.config.trusted_proxies);
    let protocol = request.headers().get(UPGRADE).map(HeaderValue::as_bytes);
    let outcome = if shared.is_banned(client) {
        Err(Dismissal::Banned)
    } else if protocol.is_some_and(|name| name.eq_ignore_ascii_case(b"websocket")) {
        accept(&shared, client, request)
    } else {
        Ok(next.run(request).await)
    };
    outcome.unwrap_or_else(|why| {
        shared.metrics.count_dismissal(why.name());
        debug!(address = %client, reason = why.name(), "refused");
        let status = match why {
            Dismissal::Banned => StatusCode::FORBIDDEN,
            Dismissal::Crowded => StatusCode::TOO_MANY_REQUESTS,
            Dismissal::Malformed => StatusCode::BAD_REQUEST,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, [(CONNECTION, "close")], why.sentence()).into_response()
    })
}

/// The lobby's refusals travel in a close frame, since a browser cannot read an HTTP status here.
fn accept(shared: &Arc<Shared>, client: IpAddr, request: Request) -> Result<Response, Dismissal> {
    let mut response =
        create_response_with_body(&request, Body::empty).map_err(|_| Dismissal::Malformed)?;
    let (origin, now) = (client.into(), Instant::now());
    let pass = shared.connections.take(Some(origin))?;
    if !shared.joins.take(origin, now) {
        return Err(Dismissal::Crowded);
    }
    let destination = Destination::split(request.uri().path()).map(|(_, destination)| destination);
    let ticket = shared.lobby.admit(destination, origin, now);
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
    Ok(response)
}

/// Takes the socket out of tokio's hands, so that what arrives on it wakes nobody.
async fn take_socket(
    request: Request,
    client: IpAddr,
    pass: Pass,
    shared: &Shared,
) -> Result<Box<Link>> {
    let upgraded = hyper::upgrade::on(request).await?;
    let parts = upgraded.downcast::<TokioIo<TcpStream>>().map_err(|_| anyhow!("it is not TCP"))?;
    let stream = parts.io.into_inner().into_std()?;
    Ok(Box::new(Link::new(stream, parts.read_buf.to_vec(), client, pass, &shared.config.limits)?))
}
