//! The real server and real windows, on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::desktop::{Desktop, PATIENCE};
use crate::program::{Running, chosen};

/// The two spawns face each other. Only the server has it, so the games must fetch it.
const ARENA: [(&str, &str); 3] = [
    ("config.json", r#"{"arenas": ["duel"]}"#),
    ("maps/duel.txt", "#######\n#@...w#\n#######\n"),
    (
        "levels/duel.json",
        r#"{"map": "duel.txt", "legend": {
            "@": {"start": true, "spawn": true, "facing": "east"}, "w": {"spawn": true, "facing": "west"}
        }}"#,
    ),
];
const SMALL: [&str; 4] = ["--size", "480x270", "--threads", "1"];

fn is_healthy(address: &str) -> Result<bool> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
    stream.set_read_timeout(Some(PATIENCE))?;
    write!(stream, "GET /health HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    stream.read_to_string(&mut answer)?;
    Ok(answer.trim_end().ends_with("ok"))
}

/// The server, once it answers, and its address.
fn serve(desktop: &Desktop) -> Result<(Running, String)> {
    for (name, text) in ARENA {
        desktop.write(&format!("arena/{name}"), text)?;
    }
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port().to_string();
    let mut command = chosen("karakale-server");
    command.args(["--bind", "127.0.0.1", "--port", &port, "--bots", "0", "--assets"]);
    let log = std::fs::File::create(desktop.path("server.log"))?;
    let server =
        Running::start(command.arg(desktop.path("arena")).stdout(Stdio::null()).stderr(log))?;
    let (address, start) = (format!("127.0.0.1:{port}"), Instant::now());
    while !is_healthy(&address).unwrap_or(false) {
        let log = std::fs::read_to_string(desktop.path("server.log"))?;
        ensure!(start.elapsed() < PATIENCE, "the server does not answer: {log}");
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok((server, address))
}

fn scores(status: &Value) -> &Value {
    &status["match"]["scores"]
}

pub fn duel() -> Result<()> {
    // One each, so that both windows have the focus.
    let (here, there) = (Desktop::start()?, Desktop::start()?);
    let (_server, address) = serve(&here)?;
    let create = format!("ws://{address}/create");
    let ada = here.open(&[&SMALL[..], &["--connect", &create, "--name", "Ada"]].concat())?;
    let entered = ada.wait_for_play()?;
    ensure!(entered["level"] == "duel", "the server's arena is not played: {entered}");
    let invitation = entered["match"]["invitation"].as_str().unwrap_or_default();
    let (_, code) = invitation.rsplit_once('/').context("there is no invitation")?;
    let joining = ["--connect", &address, "--room", code, "--name", "Bo"];
    let bo = there.open(&[&SMALL[..], &joining].concat())?;
    bo.wait_for_play()?;
    ada.wait_for("both players", |status| scores(status)[1].is_object())?;

    here.xdotool("mousedown 1")?;
    ada.wait_for("a kill", |status| scores(status)[0]["kills"].as_u64() > Some(0))?;
    // Pausing ends the fight at once, however slowly the windows run.
    here.xdotool("mouseup 1 key Escape")?;
    ada.wait_for_screen("match_menu")?;
    ada.press(&here, "Down Down Return")?;
    for window in [&ada, &bo] {
        window.wait_for("the pause", |status| status["match"]["paused"] == true)?;
    }
    let seen = ada.now()?;
    let kills = &scores(&seen)[0]["kills"];
    let expected = json!([
        {"name": "Ada", "points": kills, "kills": kills, "deaths": 0},
        {"name": "Bo", "points": 0, "kills": 0, "deaths": kills},
    ]);
    ensure!(*scores(&seen) == expected, "the killer's scoreboard is {}", scores(&seen));
    bo.wait_for("the same scoreboard", |status| *scores(status) == expected)?;

    there.xdotool("key t")?;
    bo.after(3)?;
    there.xdotool("key W e l l space s h o t exclam Return")?;
    ada.wait_for("the chat", |status| status["match"]["chat"] == "Bo: Well shot!").map(drop)
}

pub fn invitation_by_clipboard() -> Result<()> {
    let desktop = Desktop::start()?;
    let (_server, address) = serve(&desktop)?;
    // The server takes on the test keyboard's own layout at its first key.
    desktop.xdotool("key Shift_L")?;
    desktop.run("setxkbmap fr")?;
    let window =
        desktop.open(&[&SMALL[..], &["--connect", &format!("{address}/create")]].concat())?;
    let invitation = window.wait_for_play()?["match"]["invitation"].clone();
    // Copies it, leaves, and goes back to the name.
    window.press(&desktop, "Escape Down Return Up Up Return Down Return Escape")?;
    window.wait_for_screen("multiplayer")?;
    window.press(&desktop, "Z o eacute dead_circumflex a Return Down Return")?;
    window.wait_for_screen("join")?;
    window.press(&desktop, "ctrl+a ctrl+v Return")?;
    let again = window.wait_for_play()?;
    ensure!(again["match"]["invitation"] == invitation, "it is another room: {again}");
    window.wait_for("the name", |status| scores(status)[0]["name"] == "Zoéâ")?;
    let settings = std::fs::read_to_string(desktop.path("karakale/settings.json"))?;
    ensure!(settings.contains("Zoéâ"), "the name is not kept: {settings}");
    Ok(())
}
