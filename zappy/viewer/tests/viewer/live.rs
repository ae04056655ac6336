//! Against a pretend server on a real socket.

use zappy_viewer::feed::{Feed, Status};

use crate::{Client, Headless, listen, wait_for};

const OPENING: &str = "msz 6 6|sgt 10|tna red|pnw #7 2 3 1 1 red";

fn join(gui: &mut Headless, client: &mut Client, opening: &str) {
    client.send("WELCOME");
    assert_eq!(client.expect("GRAPHIC", || gui.viewer.feed.poll(None)), "");
    client.send(opening);
    assert_eq!(client.expect("mct", || gui.viewer.feed.poll(None)), "msz\nsgt\ntna\n");
    wait_for("the player", || gui.shows("1 alive").then_some(()));
}

#[test]
fn the_connect_screen_refuses_a_bad_port_and_then_connects() {
    let (listener, port) = listen();
    let mut gui = Headless::new(Feed::default());
    gui.settle();
    gui.enter("x");
    assert!(gui.shows("The port must be a number"));
    gui.click_on("4242x");
    let (key, modifiers) = (egui::Key::A, egui::Modifiers::COMMAND);
    gui.frame(
        0.0,
        vec![egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }],
    );
    gui.enter(&port.to_string());
    assert!(gui.shows("Waiting for server data..."));
    join(&mut gui, &mut Client::accept(&listener), OPENING);
    assert_eq!(gui.viewer.settings.port, port);
}

#[test]
fn a_lost_server_leaves_the_picture_and_is_tried_again_all_on_one_recording() {
    let ((listener, port), folder) = (listen(), tempfile::tempdir().unwrap());
    let (mut gui, path) = (Headless::new(Feed::default()), folder.path().join("game.zrec"));
    gui.viewer.feed.record(&path).unwrap();
    gui.viewer.connect("127.0.0.1", port);
    join(&mut gui, &mut Client::accept(&listener), OPENING);
    wait_for("the notice", || gui.shows("Retrying").then_some(()));
    assert!(
        matches!(gui.viewer.feed.status(), Status::Lost(_)) && gui.viewer.scene.targets.len() == 1
    );

    let (first_game, mut client) = (gui.viewer.feed.end(), Client::accept(&listener));
    join(&mut gui, &mut client, &OPENING.replace("#7", "#8"));
    let ids =
        |gui: &Headless| gui.viewer.game().players().map(|player| player.id).collect::<Vec<_>>();
    assert_eq!(ids(&gui), [8]);
    gui.viewer.seek(first_game);
    assert_eq!(ids(&gui), [7]);

    // Read while it is still open, as after a crash.
    let mut recorded = Feed::default();
    recorded.open(&path).unwrap();
    assert!(
        recorded.notice.is_none() && recorded.session.latest() == gui.viewer.feed.session.latest()
    );
}

#[test]
fn the_speed_control_and_the_console_reach_the_server() {
    let ((listener, port), mut gui) = (listen(), Headless::new(Feed::default()));
    gui.viewer.connect("127.0.0.1", port);
    let mut client = Client::accept(&listener);
    // These habits are those of the server that a ppo request kills.
    join(&mut gui, &mut client, &format!("eht 0|{OPENING}"));
    gui.click_on("+");
    client.expect("sst 20", || {});
    client.expect("sgt", || {});

    gui.click_on("Console");
    gui.click_on("bct 0 0,");
    gui.enter("bct 1 1");
    client.expect("bct 1 1", || {});
    client.send("pgt 7 0|bct 1 1 9 9 9 9 9 9 9");
    wait_for("the answer", || gui.shows("bct 1 1 9 9 9").then_some(()));
    gui.enter("ppo 7");
    assert!(gui.shows("crashes"));
    gui.click_on("tna");
    assert!(!client.expect("tna", || {}).contains("ppo"));
}
