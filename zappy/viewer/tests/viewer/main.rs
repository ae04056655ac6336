mod causes;
mod command_line;
mod live;
mod pictures;
mod watching;
mod window;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Pos2, Rect};
use tilecast_platform::input::Input;
use zappy_protocol::recording::Reader;
use zappy_state::Session;
use zappy_viewer::art::{Atlas, Image, Pack};
use zappy_viewer::controls::{self, Action};
use zappy_viewer::feed::Feed;
use zappy_viewer::settings::{Quality, Settings};
use zappy_viewer::ui::{self, Panels};
use zappy_viewer::viewer::Viewer;

/// How long a test waits for something that should take a moment, on however busy a machine.
const PATIENCE: Duration = Duration::from_secs(60);

fn zappy_gui() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// A replay of recorded lines separated by `|`, each with its time in seconds or else at 0.
/// Those of the trace start with `!`.
fn replay(script: &str) -> Feed {
    let mut file = String::from("zappy-recording 2\n");
    for line in script.split('|') {
        let timed = line.split_once(": ").and_then(|(time, line)| Some((time.parse().ok()?, line)));
        let (seconds, line) = timed.unwrap_or((0.0, line));
        let line = if line.starts_with('!') { line.into() } else { format!("< {line}") };
        file.push_str(&format!("{} {line}\n", zappy_state::micros(seconds)));
    }
    let (mut feed, mut session) = (Feed::default(), Session::default());
    Reader::default().feed(file.as_bytes(), |record| session.take(record)).unwrap();
    feed.replay("test", session);
    feed
}

/// A pack whose every frame is `pixel` of a place from 0 to 127.
fn pack(pixel: impl Fn(u32, u32) -> [u8; 4]) -> Pack {
    Pack::of_one_frame(Image::from_fn(128, 128, pixel)).unwrap()
}

/// The whole viewer and its panels, less the drawing.
struct Headless {
    viewer: Viewer,
    panels: Panels,
    input: Input<Action>,
    egui: egui::Context,
    size: egui::Vec2,
    seconds: f64,
}

impl Headless {
    fn new(feed: Feed) -> Self {
        let settings = Settings { host: "127.0.0.1".into(), ..Settings::default() };
        let pack = pack(|x, y| [255 * u8::from((32..96).contains(&x) && y > 32); 4]);
        let (egui, (atlas, _)) = (ui::context(None), Atlas::new(&pack));
        let panels = Panels::new(&egui, &settings, &pack, String::new());
        let viewer = Viewer::new(feed, atlas, settings, Quality::Plain);
        let (input, size) = (controls::keyboard(), egui::vec2(800.0, 600.0));
        Self { viewer, panels, input, egui, size, seconds: 0.0 }
    }

    /// Returns all the text on the screen, each piece with its middle.
    fn frame(&mut self, elapsed: f32, events: Vec<egui::Event>) -> Vec<(String, Pos2)> {
        self.seconds += f64::from(elapsed);
        self.viewer.update(elapsed, &self.input);
        let (screen_rect, time) =
            (Some(Rect::from_min_size(Pos2::ZERO, self.size)), Some(self.seconds));
        let input = egui::RawInput { screen_rect, time, events, ..Default::default() };
        let mut output = self.egui.run_ui(input, |ui| _ = self.panels.show(ui, &mut self.viewer));
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((
                text.galley.text().replace('\u{a0}', " "),
                text.visual_bounding_rect().center(),
            )),
            _ => None,
        });
        texts.collect()
    }

    fn texts(&mut self) -> Vec<(String, Pos2)> {
        self.frame(0.0, Vec::new());
        self.frame(0.0, Vec::new())
    }

    fn settle(&mut self) {
        (0..4).for_each(|_| drop(self.frame(1.0, Vec::new())));
    }

    fn shows(&mut self, wanted: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(wanted))
    }

    fn click(&mut self, pos: Pos2) {
        let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
        let press = |pressed| egui::Event::PointerButton { pos, button, pressed, modifiers };
        // Late enough not to make a double click with the last one.
        self.seconds += 1.0;
        for event in [egui::Event::PointerMoved(pos), press(true), press(false)] {
            self.frame(0.0, vec![event]);
        }
    }

    /// Clicks the first text that starts with `wanted`.
    fn click_on(&mut self, wanted: &str) {
        let texts = self.texts();
        let found = texts.iter().find(|(text, _)| text.starts_with(wanted));
        self.click(found.unwrap_or_else(|| panic!("no {wanted:?} in {texts:?}")).1);
    }

    fn enter(&mut self, text: &str) {
        let (key, modifiers) = (egui::Key::Enter, egui::Modifiers::NONE);
        let press = |pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        for event in [egui::Event::Text(text.into()), press(true), press(false)] {
            self.frame(0.0, vec![event]);
        }
    }

    fn place_of(&self, player: u64) -> Pos2 {
        self.viewer
            .scene
            .targets
            .iter()
            .find(|target| target.player == player)
            .unwrap()
            .area
            .center()
    }
}

/// One viewer's connection to a pretend server on the loopback.
struct Client(BufReader<TcpStream>);

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Client {
    fn accept(listener: &TcpListener) -> Self {
        let (stream, _) = wait_for("a connection", || listener.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_read_timeout(Some(Duration::from_millis(20))).unwrap();
        Self(BufReader::new(stream))
    }

    fn send(&mut self, lines: &str) {
        self.0.get_mut().write_all(format!("{}\n", lines.replace('|', "\n")).as_bytes()).unwrap();
    }

    /// Reads up to `request`, calling `meanwhile` to keep the viewer going. Returns what came first.
    fn expect(&mut self, request: &str, mut meanwhile: impl FnMut()) -> String {
        let (mut received, ending) = (String::new(), format!("{request}\n"));
        wait_for(request, || {
            meanwhile();
            self.0.read_line(&mut received).ok()?;
            received.strip_suffix(&ending).map(String::from)
        })
    }
}
