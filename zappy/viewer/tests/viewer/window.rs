//! The real program, in a real window on a display of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use zappy_viewer::feed::Feed;

use crate::{Client, Headless, listen, replay, wait_for, zappy_gui};

/// A process that ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It fails only if the process has already gone.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn virtual_display() -> (Running, String) {
    let arguments =
        ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"];
    let mut server =
        Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics driver; .ci/zappy runs it"]
fn a_click_selects_a_player_keys_work_and_the_recording_survives_a_kill() {
    const GAME: &str = "msz 7 7|sgt 10|tna red|pnw #3 1 1 1 1 red|pnw #7 4 5 2 1 red|ppo #7 4 5 2";
    let ((_server, display), (listener, port), home) =
        (virtual_display(), listen(), tempfile::tempdir().unwrap());
    let xdotool = |arguments: &str| {
        let output =
            Command::new("xdotool").env("DISPLAY", &display).args(arguments.split(' ')).output();
        assert!(output.expect("xdotool").status.success(), "xdotool {arguments}");
    };
    let mut command = zappy_gui();
    command
        .env("DISPLAY", &display)
        .env("TILECAST_HOME", home.path())
        .env("WINIT_X11_SCALE_FACTOR", "1");
    command.args([
        "-p",
        &port.to_string(),
        "-h",
        "127.0.0.1",
        "--size",
        "800x600",
        "--record",
        "game.zrec",
    ]);
    let viewer = Running(command.current_dir(&home).spawn().unwrap());
    let mut client = Client::accept(&listener);
    client.send("WELCOME");
    client.expect("GRAPHIC", || {});
    client.send(GAME);
    assert!(!client.expect("mct", || {}).contains("pin"));
    // This has the map asked for again, by when the window has been drawn.
    client.send("pgt #3 0");
    assert!(!client.expect("mct", || {}).contains("pin"));

    // The viewer asks for the inventory of whoever is selected.
    let mut twin = Headless::new(replay(GAME));
    twin.settle();
    let player = twin.place_of(7);
    xdotool("search --name ^127.0.0.1:.*Zappy$ windowfocus");
    xdotool(&format!("mousemove {:.0} {:.0} sleep 0.3 click 1", player.x, player.y));
    client.expect("pin #7", || {});
    xdotool("key n h");
    client.expect("pin #3", || {});
    let settings = home.path().join("zappy_gui/settings.json");
    wait_for("the settings", || {
        std::fs::read_to_string(&settings)
            .ok()
            .filter(|saved| saved.contains("\"side_panel\": false"))
    });

    drop(viewer);
    let mut recorded = Feed::default();
    recorded.open(&home.path().join("game.zrec")).unwrap();
    assert_eq!(recorded.session.latest().players().len(), 2);
}
