//! Against a server on a real socket.

use std::io::Read;
use std::net::TcpStream;

use zappy_viewer::feed::{Feed, Status};

use crate::{Client, Headless, PATIENCE, listen, wait_for};

const OPENING: &str = "msz 6 6|sgt 10|tna red|pnw #7 2 3 1 1 red|ppo #7 2 3 1";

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
fn the_first_screen_starts_a_game_of_our_own_which_ends_when_another_is_opened() {
    let mut gui = Headless::new(Feed::default());
    gui.settle();
    gui.click_on("Watch a game now");
    wait_for("the connection", || gui.shows("Connected").then_some(()));
    gui.viewer.set_frequency(100);
    wait_for("a drone to rise", || {
        gui.frame(0.01, Vec::new());
        gui.viewer.game().players().any(|player| player.level > 1).then_some(())
    });
    assert_eq!(gui.viewer.game().teams().len(), 4);
    assert!(gui.viewer.feed.session.chronicle().findings.is_empty());

    let address = gui.viewer.feed.name.strip_prefix("Demo on ").unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    let mut onlooker = TcpStream::connect(address).unwrap();
    onlooker.set_read_timeout(Some(PATIENCE)).unwrap();
    onlooker.read_exact(&mut [0; "WELCOME\n".len()]).unwrap();
    gui.viewer.feed.replay("another", Default::default());
    assert_eq!(onlooker.read(&mut [0]).unwrap(), 0, "the server has stopped");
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
fn the_clock_stops_at_the_win() {
    let ((listener, port), mut gui) = (listen(), Headless::new(Feed::default()));
    gui.viewer.connect("127.0.0.1", port);
    let mut client = Client::accept(&listener);
    join(&mut gui, &mut client, OPENING);
    client.send("seg red");
    wait_for("the winner", || gui.shows("Winner: red").then_some(()));
    let won = gui.viewer.playback.time();
    wait_for("time to pass", || {
        client.send("seg red");
        gui.frame(0.1, Vec::new());
        (gui.viewer.feed.now() > won + 200_000).then_some(())
    });
    assert_eq!((gui.viewer.playback.time(), gui.viewer.feed.end()), (won, won));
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
