//! What the page's scripts ask of the game.

use std::cell::{RefCell, RefMut};
use std::fmt::Display;
use std::rc::Rc;

use arrayvec::ArrayString;
use karakale_client::{Address, Destination};
use karakale_content::Files;
use karakale_net::Name;
use karakale_render::{MAX_FRAME_SIDE, Textures};
use karakale_replay::Replay;
use karakale_ui::MatchChoice;
use tilecast_platform::store::Store;
use tilecast_platform::window;
use tilecast_platform::winit::platform::web::WindowAttributesExtWebSys;
use tilecast_platform::winit::window::Window;
use wasm_bindgen::prelude::*;

use super::pictures::Pictures;
use super::tab::{SharedTab, Tab};
use super::{Shell, page};
use crate::assets::TITLE_PICTURE;
use crate::benchmark::Walk;
use crate::clock::since_1970;
use crate::window::{StoredSettings, Windowed, open_speaker};
use crate::{Assets, Game, Threads};

fn for_page(error: impl Display) -> JsError {
    JsError::new(&format!("{error:#}"))
}

fn kept<const BYTES: usize>(text: &str) -> Result<ArrayString<BYTES>, JsError> {
    ArrayString::from(text).map_err(|_| for_page("The address in that link is too long."))
}

/// What the game needs before it can show its menu.
#[wasm_bindgen]
pub struct Supplies {
    store: Store,
}

#[wasm_bindgen]
impl Supplies {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
        Self { store: Store::mirror() }
    }

    /// A file that the browser has kept.
    pub fn restore(&self, name: &str, bytes: Option<Vec<u8>>) {
        self.store.restore(name, bytes);
    }
}

#[wasm_bindgen]
pub struct Program(SharedTab);

impl Program {
    fn tab(&self) -> RefMut<'_, Tab> {
        self.0.0.borrow_mut()
    }

    fn game(&self) -> RefMut<'_, Game> {
        RefMut::map(self.tab(), |tab| &mut tab.app.game)
    }
}

#[wasm_bindgen]
impl Program {
    /// Adds a canvas to the page, and runs in it. `server` is the one that served the page.
    #[wasm_bindgen(constructor)]
    pub fn new(
        supplies: Supplies,
        server: Option<String>,
        name: Option<String>,
    ) -> Result<Self, JsError> {
        let assets = Assets::from_files(Files::builtin(), None, None).map_err(for_page)?;
        let seed = since_1970().as_nanos() as u64;
        let textures = Textures::by_level(&assets.content, assets.files.clone());
        let mut game = Game::open_with(assets, textures, Threads::ONE, seed).map_err(for_page)?;
        let settings = StoredSettings::open(&mut game, Some(supplies.store.clone()));
        game.open_saves(supplies.store, None);
        game.record_replays();
        let own_server = server.and_then(|it| it.parse::<Address>().ok());
        if let Some(server) = own_server.filter(|_| game.settings.server.is_empty()) {
            game.settings.server = kept(&server.server()).unwrap_or_default();
        }
        if let Some(name) = name {
            game.settings.name = kept(&Name::clean(&name))?;
        }
        game.use_title_picture();
        game.use_sounds();
        let speaker = game.take_new_sounds().and_then(open_speaker);
        let tab = Tab::new(Windowed::new(game, Shell::new(), speaker, settings));
        let tab = SharedTab(Rc::new(RefCell::new(tab)));
        let attributes = Window::default_attributes().with_append(true).with_active(false);
        window::spawn(attributes.with_title("karakale"), tab.clone()).map_err(for_page)?;
        Ok(Self(tab))
    }

    /// A built-in picture, or a sound, which is heard after the next `useSounds`.
    pub fn supply(&self, path: &str, bytes: Vec<u8>) {
        self.game().own.files.insert(path, bytes);
        if path == TITLE_PICTURE {
            self.game().use_title_picture();
        } else if path.ends_with(".png") {
            self.tab().pictures.note_arrival();
        }
    }

    /// Asks for the pictures that it needs now, or uses them, as each frame does too.
    #[wasm_bindgen(js_name = followPictures)]
    pub fn follow_pictures(&self) {
        self.tab().follow_pictures();
    }

    /// `bench` needs them all. Returns whether they have come.
    #[wasm_bindgen(js_name = wantAllPictures)]
    pub fn want_all_pictures(&self) -> bool {
        Pictures::want_all(&self.game())
    }

    #[wasm_bindgen(js_name = useSounds)]
    pub fn use_sounds(&self) {
        self.game().use_sounds();
    }

    /// Enters the match that an invitation, or a server's address, leads to.
    pub fn join(&self, link: &str, spectate: bool) -> Result<(), JsError> {
        let address: Address = link.parse().map_err(for_page)?;
        self.tab().shows_invitation = address.destination == Destination::Create;
        let mut game = self.game();
        game.settings.server = kept(&address.server())?;
        game.menus.forms.spectate = spectate;
        let choice = match address.destination {
            Destination::Public => MatchChoice::QuickPlay,
            Destination::Create => MatchChoice::CreateRoom,
            Destination::Room(code) => {
                game.settings.room = kept(code.as_str())?;
                MatchChoice::JoinRoom
            }
        };
        game.follow_link(address, choice);
        Ok(())
    }

    /// Opens the replay player.
    pub fn watch(&self, replay: &[u8]) -> Result<(), JsError> {
        let refused = |error| for_page(format_args!("That replay cannot be played: {error}."));
        self.game().watch(replay).map_err(refused)
    }

    #[wasm_bindgen(js_name = playLevel)]
    pub fn play_level(&self, level: &str, difficulty: &str) -> Result<(), JsError> {
        self.game().play_level_at_once(level, difficulty).map_err(for_page)
    }

    /// What is printed on a key, which `code` names by its place.
    #[wasm_bindgen(js_name = labelKey)]
    pub fn label_key(&self, code: &str, label: &str) {
        self.game().controls.label_key(code, label);
    }

    pub fn pause(&self) {
        self.game().pause();
    }

    pub fn paste(&self, text: &str) {
        self.game().controls.paste(text);
    }

    /// The player has entered or left fullscreen, perhaps by the browser's own means.
    #[wasm_bindgen(js_name = noteFullscreen)]
    pub fn note_fullscreen(&self, fullscreen: bool) {
        self.game().settings.fullscreen = fullscreen;
    }

    /// Call whenever there is a chance to run.
    #[wasm_bindgen(js_name = keepUp)]
    pub fn keep_up(&self) {
        self.tab().keep_up();
    }

    /// Call when the tab is hidden or closed.
    #[wasm_bindgen(js_name = putAway)]
    pub fn put_away(&self, is_closing: bool) {
        self.tab().put_away(is_closing);
    }

    /// What the browser's storage now holds under a name, if anything.
    pub fn restore(&self, name: &str, bytes: Option<Vec<u8>>) {
        self.game().store().restore(name, bytes);
    }

    /// The storage's answer to a change: nothing, or why it refused.
    pub fn settle(&self, id: u32, refusal: Option<String>) {
        self.tab().settle(id, refusal);
    }

    /// The game has had to start without its files.
    #[wasm_bindgen(js_name = lackStorage)]
    pub fn lack_storage(&self, cause: &str) {
        self.game().warn_of_failure(format!("Nothing can be saved or loaded: {cause}."));
    }

    /// The files that it started without have now been restored.
    #[wasm_bindgen(js_name = gainStorage)]
    pub fn gain_storage(&self) {
        let Windowed { game, settings, .. } = &mut self.tab().app;
        let (store, server) = (game.store().clone(), game.settings.server);
        game.menus.warning.clear();
        *settings = StoredSettings::open(game, Some(store));
        if game.settings.server.is_empty() {
            game.settings.server = server;
        }
    }

    /// A save or a replay that the player has picked or dropped.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, name: &str, bytes: Vec<u8>) {
        self.game().open_file(name, bytes);
    }

    /// A line of `karakale --trace`.
    pub fn trace(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.tab().app.trace_line())?)
    }

    /// What `karakale replay --verify` finds, as JSON.
    pub fn verify(&self, replay: &[u8]) -> Result<String, JsError> {
        let verdict = Replay::open(replay).and_then(karakale_replay::verify).map_err(for_page)?;
        let findings = serde_json::json!({
            "ticks": verdict.ticks,
            "state_hash": format!("{:016x}", verdict.state_hash),
            "first_difference": verdict.first_difference,
            "resynchronisations": verdict.resynchronisations,
            "seek_differences": verdict.seek_differences.len(),
        });
        Ok(findings.to_string())
    }

    /// What `karakale bench --json` prints.
    pub fn bench(
        &self,
        level: Option<String>,
        width: u16,
        height: u16,
        frames: u32,
        simd: Option<String>,
    ) -> Result<String, JsError> {
        let size = [width, height].map(|side| usize::from(side).clamp(1, MAX_FRAME_SIDE));
        let walk = Walk {
            size,
            scale: 1.0,
            frames: frames.max(1),
            simd: simd.as_deref(),
            peaceful: false,
        };
        let assets = Assets::from_files(self.game().own.files.clone(), level.as_deref(), None);
        let figures = assets.and_then(|assets| walk.measure(assets, &Threads::ONE));
        Ok(serde_json::to_string(&figures.map_err(for_page)?)?)
    }
}
