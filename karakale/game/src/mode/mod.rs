//! What the game is doing, with the world and the content that it does it in.

mod camera;
pub(crate) mod campaign;
mod matches;
mod replay;

use std::sync::Arc;
use std::time::Duration;

use karakale_client::Download;
use karakale_content::{Files, Pack};
use karakale_render::{PictureError, Textures, View, draw_debug_view, unusable_pictures};
use karakale_save::Run;
use karakale_settings::Settings;
use karakale_sim::{Outcome, PlayerCommand, World};
use karakale_ui::{MapMode, Screen};
use tilecast_core::Angle;

pub(crate) use self::matches::Match;
pub(crate) use self::replay::ReplayPlayer;
use crate::own_content::{OwnContent, Packed};
use crate::{Controls, Session, Soundscape};

/// Which mode the game is in, with the state that only that mode has.
pub(crate) enum State {
    /// The first level runs behind the menus, with nobody in it.
    Title,
    Campaign(Run),
    Match(Box<Match>),
    Replay(Box<ReplayPlayer>),
}

impl State {
    pub fn as_match(&self) -> Option<&Match> {
        if let Self::Match(in_match) = self { Some(in_match) } else { None }
    }
}

/// The session is beside the [`State`] and not inside it, because it passes from one mode to the
/// next: starting a game must not allocate.
pub struct Mode {
    pub session: Session,
    pub sound: Soundscape,
    pub(crate) state: State,
    pub(crate) map: MapMode,
    pub(crate) shows_debug_view: bool,
    /// The content in use.
    pub(crate) pack: Packed,
    /// Where the sounds now come from, until the speaker has been told.
    pub(crate) new_sounds: Option<Files>,
    /// The player's own textures, kept while other content is in use since decoding is slow.
    own_textures: Option<Textures>,
}

impl Mode {
    /// At the title. The session is of `own`.
    pub(crate) fn new(mut session: Session, own: &OwnContent, seed: u64) -> Self {
        session.start_level(own.first_level, session.world.scene().setup().difficulty, seed);
        Self {
            sound: Soundscape::new(&own.content),
            session,
            state: State::Title,
            map: MapMode::default(),
            shows_debug_view: false,
            pack: own.pack.clone(),
            new_sounds: None,
            own_textures: None,
        }
    }

    /// The single-player game that is under way.
    pub fn run(&self) -> Option<Run> {
        if let State::Campaign(run) = self.state { Some(run) } else { None }
    }

    /// [`Self::run`], unless the player is dead: that save would only replace a better one.
    pub(crate) fn run_to_save(&self) -> Option<Run> {
        self.run().filter(|_| self.session.world.outcome() != Outcome::Defeat)
    }

    pub(crate) fn as_match(&self) -> Option<&Match> {
        self.state.as_match()
    }

    pub(crate) fn as_match_mut(&mut self) -> Option<&mut Match> {
        if let State::Match(in_match) = &mut self.state { Some(in_match) } else { None }
    }

    pub(crate) fn as_replay(&self) -> Option<&ReplayPlayer> {
        if let State::Replay(player) = &self.state { Some(player) } else { None }
    }

    /// Whether a game, a match or a replay is under way, behind any menu.
    pub(crate) fn has_begun(&self) -> bool {
        match &self.state {
            State::Title => false,
            State::Match(in_match) => in_match.has_begun,
            State::Campaign(_) | State::Replay(_) => true,
        }
    }

    pub(crate) fn is_on_server(&self) -> bool {
        self.as_match().is_some_and(|in_match| !in_match.link.is_offline())
    }

    pub(crate) fn is_chatting(&self) -> bool {
        self.as_match().is_some_and(|in_match| in_match.chat.is_some())
    }

    /// The screen that Escape opens.
    pub(crate) fn first_menu(&self) -> Screen {
        match &self.state {
            State::Match(in_match) if in_match.has_begun => Screen::MatchMenu,
            State::Title | State::Match(_) => Screen::Title,
            State::Campaign(_) => Screen::Pause,
            State::Replay(_) => Screen::Replay,
        }
    }

    /// Goes back to the player's own first level, with nobody in it. Returns the state that ended.
    pub(crate) fn return_to_title(&mut self, own: &OwnContent) -> State {
        self.use_own_content(own);
        match self.state {
            State::Title => return State::Title,
            State::Campaign(_) => self.session.world.leave(Session::ME),
            State::Match(_) | State::Replay(_) => self.session.start_afresh(Some(Session::ME)),
        }
        let difficulty = self.session.world.scene().setup().difficulty;
        self.session.start_level(own.first_level, difficulty, 0);
        std::mem::replace(&mut self.state, State::Title)
    }

    pub(crate) fn has_other_content(&self) -> bool {
        self.own_textures.is_some()
    }

    /// Goes on in a save's or a replay's `world`. Its `files` are `None` if they are `own`.
    pub(crate) fn use_world(&mut self, world: World, files: Option<Files>, own: &OwnContent) {
        match files {
            Some(files) => drop(self.use_other_content(files, world)),
            None => {
                self.use_own_content(own);
                self.session.world = world;
            }
        }
        self.session.forget_level();
    }

    /// Goes on in a `world` whose content is that of `files`. Returns the pictures that grey shapes
    /// stand in for.
    fn use_other_content(&mut self, files: Files, world: World) -> Vec<PictureError> {
        let (content, before) = (world.content(), self.session.renderer.textures());
        let (textures, missing) = if Textures::serves_both(self.session.world.content(), content) {
            (before.clone(), Vec::new())
        } else {
            (Textures::by_level(content, files.clone()), unusable_pictures(content, &files))
        };
        // One stranger's content may follow another's.
        self.own_textures.get_or_insert_with(|| before.clone());
        self.change_content(world, textures, Pack::new(&files).map(Arc::new));
        self.new_sounds = Some(files);
        missing
    }

    /// If other content is in use, goes on in an empty world of `own`, and returns the old world.
    pub(crate) fn use_own_content(&mut self, own: &OwnContent) -> Option<World> {
        let textures = self.own_textures.take()?;
        self.new_sounds = Some(own.files.clone());
        Some(self.change_content(World::new(own.content.clone()), textures, own.pack.clone()))
    }

    /// Goes on in a `world` of `own`, which has just changed. `None` keeps its old textures.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn revise(&mut self, world: World, textures: Option<Textures>, own: &OwnContent) {
        let kept = self.own_textures.take();
        let textures =
            textures.or(kept).unwrap_or_else(|| self.session.renderer.textures().clone());
        self.change_content(world, textures, own.pack.clone());
    }

    fn change_content(&mut self, world: World, textures: Textures, pack: Packed) -> World {
        self.pack = pack;
        self.sound = Soundscape::new(world.content());
        self.session.replace_world(world, textures)
    }

    /// In a match, takes in what the server has sent. That may be content to play with.
    pub(crate) fn hear_server(&mut self, elapsed: Duration, own: &OwnContent) {
        let Some(in_match) = self.as_match_mut() else { return };
        in_match.receive(elapsed);
        if let Some(Download { files, content }) = in_match.client.take_download(&own.files) {
            let mut missing = self.use_other_content(files, World::new(content));
            // In a browser, the game's own pictures may be yet to come.
            missing.retain(|it| own.files.get(&it.path).is_some() || !own.files.contains(&it.path));
            self.as_match_mut().expect("the match goes on").note_download(&missing);
        }
    }

    /// Takes in the frame's key presses. Call once a frame, while the player is in control.
    pub(crate) fn steer(&mut self, controls: &mut Controls, seconds: f32) {
        match (&mut self.state, self.session.player()) {
            (State::Match(in_match), _) if in_match.client.me().is_none() => {
                in_match.camera.steer(controls, &self.session, seconds);
            }
            (_, Some(player)) => {
                controls.note_presses(&player.arsenal, &self.session.world.content().config);
            }
            _ => {}
        }
    }

    /// One tick of anything but a replay, which has its own clock.
    pub(crate) fn tick(&mut self, controls: &mut Controls, command: PlayerCommand) {
        let teleports = self.session.player().map(|player| player.teleports);
        if let State::Match(in_match) = &mut self.state {
            in_match.tick(&mut self.session, controls, command);
            if let Some(cue) = in_match.cue.take() {
                self.sound.cue(cue);
            }
        } else {
            self.session.tick(command);
        }
        self.session.play_sounds(&mut self.sound);
        // Commands say where the player looks, so the controls must turn as a teleport has turned them.
        if let Some((player, before)) = self.session.player().zip(teleports)
            && player.teleports != before
        {
            controls
                .look_along(player.motion.facing, PlayerCommand::slope_from_pitch(player.pitch));
        }
    }

    /// `alpha` is how far the frame is between two ticks, and `clock` sways the title's camera.
    pub(crate) fn view(&self, alpha: f32, controls: &Controls, clock: f32) -> View {
        match &self.state {
            State::Campaign(_) => self.session.view(alpha, Some(controls.look())),
            State::Match(in_match) if in_match.has_begun => {
                in_match.view(&self.session, alpha, controls)
            }
            State::Replay(player) => player.view(&self.session, controls),
            State::Title | State::Match(_) => {
                let view = self.session.view(alpha, None);
                let sway = Angle::from_radians((clock * 0.15).sin() * 0.25);
                View { yaw: view.yaw + sway, slope: 0.2, ..view }
            }
        }
    }

    /// What lies over the world during play, or in a replay.
    pub(crate) fn draw_hud(
        &mut self,
        view: &View,
        controls: &Controls,
        settings: &Settings,
        clock: f32,
    ) {
        let (session, map) = (&mut self.session, self.map);
        match &self.state {
            State::Match(it) => it.draw_hud(session, view, controls, map, settings, clock),
            State::Replay(player) => player.draw_hud(session, view, controls, map),
            // Never in a match, where it would show the others through the walls.
            _ if self.shows_debug_view => {
                draw_debug_view(&mut session.canvas, &session.world, &session.renderer);
            }
            _ => session.draw_hud_for(controls.keys(), view, map),
        }
        if settings.captions {
            self.sound.captions.draw(&mut session.canvas, view);
        }
    }
}
