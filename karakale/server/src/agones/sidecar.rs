//! The sidecar's REST API.

use std::env;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU16;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use axum::body::{Body, to_bytes};
use bytes::Bytes;
use hyper::client::conn::http1;
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use karakale_net::plain_text;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time;

use crate::Config;

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// The sidecar's health check listens here in every pod, and the pod's containers share their ports.
const HEALTH_PORT: u16 = 8080;
/// The fleet's `allocationOverflow` puts this label on a server that it no longer wants.
const RETIRE_LABEL: &str = "karakale/retire";
const ROOM_COUNTER: &str = "/v1beta1/counters/rooms";
/// Less than the time between two reports of health, so that one that hangs delays no other.
const PATIENCE: Duration = Duration::from_millis(1500);
const MAX_ANSWER_BYTES: usize = 64 << 10;
/// The longest part of a refusal that is logged.
const MAX_QUOTE: usize = 200;

#[derive(Clone, Copy)]
pub struct Sidecar {
    port: u16,
}

impl Sidecar {
    /// `None` outside Agones.
    ///
    /// # Errors
    /// If `AGONES_SDK_HTTP_PORT` holds something other than a port.
    pub fn from_environment() -> Result<Option<Self>> {
        let value = env::var_os(PORT_VARIABLE).unwrap_or_default();
        match value.to_string_lossy().trim() {
            "" => Ok(None),
            text => match text.parse::<NonZeroU16>() {
                Ok(port) => Ok(Some(Self { port: port.get() })),
                Err(_) => Err(anyhow!("{PORT_VARIABLE} is {text:?}, not a port from 1 to 65535")),
            },
        }
    }

    /// # Errors
    /// If the server would listen on a port that the sidecar needs.
    pub fn check_ports(self, config: &Config) -> Result<()> {
        for (flag, port) in [("--port", Some(config.port)), ("--metrics-port", config.metrics_port)]
        {
            if let Some(port) = port.filter(|port| [HEALTH_PORT, self.port].contains(port)) {
                bail!(
                    "under Agones, port {port} belongs to the sidecar; choose another with {flag}, \
                     and name it in the fleet's manifest"
                );
            }
        }
        Ok(())
    }

    pub(super) async fn is_to_retire(self) -> Result<bool> {
        let answer = self.ask(Method::GET, "/gameserver", String::new()).await?;
        let server: Value =
            serde_json::from_slice(&answer).context("the GameServer is not JSON")?;
        Ok(server["object_meta"]["labels"][RETIRE_LABEL] == "true")
    }

    /// Agones then sends no more rooms here. It also cuts the count to 0, and refuses any change.
    pub(super) async fn withdraw_capacity(self) -> Result<()> {
        let body = json!({ "capacity": "0" }).to_string();
        self.ask(Method::PATCH, ROOM_COUNTER, body).await.map(drop)
    }

    pub(super) async fn post(self, path: &str) -> Result<()> {
        self.ask(Method::POST, path, "{}".to_owned()).await.map(drop)
    }

    pub(super) async fn room_count(self) -> Result<i64> {
        read_count(&self.ask(Method::GET, ROOM_COUNTER, String::new()).await?)
    }

    pub(super) async fn change_room_count(self, change: i64) -> Result<()> {
        let body = json!({ "countDiff": change }).to_string();
        self.ask(Method::PATCH, ROOM_COUNTER, body).await.map(drop)
    }

    async fn ask(self, method: Method, path: &str, body: String) -> Result<Bytes> {
        let request = Request::builder()
            .method(&method)
            .uri(path)
            .header(HOST, format!("localhost:{}", self.port))
            .header(CONTENT_TYPE, "application/json")
            .body(body)?;
        let answer = time::timeout(PATIENCE, self.exchange(request)).await;
        answer
            .unwrap_or_else(|_| Err(anyhow!("no answer in {PATIENCE:?}")))
            .with_context(|| format!("{method} {path}"))
    }

    async fn exchange(self, request: Request<String>) -> Result<Bytes> {
        let localhost: [SocketAddr; 2] =
            [(Ipv4Addr::LOCALHOST, self.port).into(), (Ipv6Addr::LOCALHOST, self.port).into()];
        let stream = TcpStream::connect(&localhost[..]).await.context("cannot connect")?;
        let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        let asking = async move {
            let (head, body) = sender.send_request(request).await?.into_parts();
            let body = to_bytes(Body::new(body), MAX_ANSWER_BYTES).await?;
            let quote = || plain_text(&String::from_utf8_lossy(&body), MAX_QUOTE);
            ensure!(head.status.is_success(), "{} {}", head.status, quote());
            Ok(body)
        };
        // The connection ends when the sender is dropped.
        tokio::join!(asking, connection).0
    }
}

/// Protobuf's JSON writes 64-bit numbers as strings, and may leave out a zero.
fn read_count(answer: &[u8]) -> Result<i64> {
    let counter: Value = serde_json::from_slice(answer).context("the counter is not JSON")?;
    let count = match &counter["count"] {
        Value::String(digits) => digits.parse().ok(),
        Value::Null if counter["name"].is_string() => Some(0),
        other => other.as_i64(),
    };
    count.filter(|count| *count >= 0).context("the counter has no count")
}

#[cfg(test)]
mod tests {
    use super::read_count;

    #[test]
    fn a_count_is_a_string_a_number_or_left_out() {
        let read = |text: &str| read_count(text.as_bytes()).ok();
        assert_eq!(read(r#"{"name":"rooms","count":"9007199254740993"}"#), Some((1 << 53) + 1));
        assert_eq!(read(r#"{"count":3}"#), Some(3));
        assert_eq!(read(r#"{"name":"rooms","capacity":"100"}"#), Some(0));
        for nonsense in ["", "{}", "[1]", r#"{"count":"many"}"#, r#"{"count":"-1"}"#] {
            assert_eq!(read(nonsense), None, "{nonsense}");
        }
    }
}
