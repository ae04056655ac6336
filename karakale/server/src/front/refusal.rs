//! Tells a client that is turned away why, in a form that it can show, and tells the host's log.

use std::net::IpAddr;
use std::time::Instant;

use anyhow::Result;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, CONNECTION, ORIGIN,
};
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use karakale_net::{MAX_LABEL, REFUSAL_HEADER, plain_text};
use tokio::io::{self, AsyncWriteExt};
use tokio::time;
use tracing::warn;
use tungstenite::handshake::server::create_response_with_body;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::Frame;

use super::Peer;
use crate::dismissal::Dismissal;
use crate::rooms::LINGER;
use crate::shared::Shared;

/// Counts every refusal, and logs a few a minute for each address.
pub fn report(shared: &Shared, client: IpAddr, why: Dismissal, origin: Option<&str>) {
    shared.metrics.count_dismissal(why.name());
    if shared.logged_refusals.take(client.into(), Instant::now()) {
        let origin = origin.map(|origin| plain_text(origin, 2 * MAX_LABEL));
        warn!(address = %client, reason = why.name(), origin, setting = why.setting(), "refused");
    }
}

pub fn refuse(
    shared: &Shared,
    peer: Peer,
    client: IpAddr,
    request: Request,
    why: Dismissal,
) -> Response {
    let origin = request.headers().get(ORIGIN).and_then(|origin| origin.to_str().ok());
    report(shared, client, why, origin);
    // A page cannot read the answer to a WebSocket that fails to open, but it can a close frame.
    if origin.is_some()
        && let Ok(opened) = create_response_with_body(&request, Body::empty)
    {
        tokio::spawn(async move {
            // If it fails there is nobody left to tell.
            let _ = time::timeout(LINGER, close_at_once(request, why)).await;
            drop(peer);
        });
        return opened;
    }
    let status = match why {
        Dismissal::Banned | Dismissal::ForeignPage => StatusCode::FORBIDDEN,
        Dismissal::Crowded | Dismissal::TooManyJoins => StatusCode::TOO_MANY_REQUESTS,
        Dismissal::Malformed => StatusCode::BAD_REQUEST,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    };
    let headers = [
        (CONNECTION, "close"),
        (HeaderName::from_static(REFUSAL_HEADER), why.sentence()),
        (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (ACCESS_CONTROL_EXPOSE_HEADERS, REFUSAL_HEADER),
    ];
    (status, headers, why.sentence()).into_response()
}

async fn close_at_once(request: Request, why: Dismissal) -> Result<()> {
    let mut stream = TokioIo::new(hyper::upgrade::on(request).await?);
    let close = CloseFrame { code: why.close_code().into(), reason: why.sentence().into() };
    let mut frame = Vec::new();
    Frame::close(Some(close)).format(&mut frame)?;
    stream.write_all(&frame).await?;
    stream.shutdown().await?;
    // Closing with bytes unread would reset the connection, and could lose the reason.
    io::copy(&mut stream, &mut io::sink()).await?;
    Ok(())
}
