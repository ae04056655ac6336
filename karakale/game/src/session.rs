//! A world, and the picture of it that one player sees. The game and the benchmark both draw this.

use karakale_content::{Content, Difficulty, Id, Level};
use karakale_render::{Canvas, Comfort, Explored, Livery, Renderer, Textures, View, Workers};
use karakale_settings::{HudStyle, Keys, Settings};
use karakale_sim::{Actor, EventKind, MAX_PLAYERS, Player, PlayerCommand, PlayerId, World, Zone};
use karakale_ui::{Feedback, Hud, MapMode, MatchView};
use tilecast_core::Angle;

use crate::Soundscape;
use crate::sound::Cue;

pub struct Session {
    pub world: World,
    pub renderer: Renderer,
    pub canvas: Canvas,
    /// The cells that are on the map. They are saved with the game.
    pub explored: Explored,
    pub comfort: Comfort,
    pub hud_style: HudStyle,
    feedback: Feedback,
    eyes: Option<PlayerId>,
}

impl Session {
    /// The seat of the person at this screen, in single player.
    pub const ME: PlayerId = PlayerId::FIRST;

    /// With nobody in the world yet.
    pub fn new(content: Content, textures: Textures) -> Self {
        let world = World::new(content);
        let renderer = Renderer::new(textures, &world);
        Self {
            explored: unexplored(&world),
            world,
            renderer,
            canvas: Canvas::new(),
            comfort: Comfort::default(),
            hud_style: Settings::default().hud_style(),
            feedback: Feedback::default(),
            eyes: Some(Self::ME),
        }
    }

    /// The seat from which the world is seen.
    pub fn eyes(&self) -> Option<PlayerId> {
        self.eyes
    }

    /// Whoever is in that seat.
    pub fn player(&self) -> Option<&Player> {
        self.world.player(self.eyes?)
    }

    pub(crate) fn look_through(&mut self, eyes: Option<PlayerId>) {
        if self.eyes != eyes {
            self.eyes = eyes;
            self.feedback = Feedback::default();
        }
    }

    /// Tells the renderer each player's colour, and who has a shield.
    pub(crate) fn dress_players(&mut self, in_match: MatchView) {
        for id in PlayerId::all() {
            let shielded = self.world.seat_state(id).shield > 0;
            self.renderer.liveries[id.index()] = Livery { hue: in_match.hue(id), shielded };
        }
    }

    /// Starts a new world of the same content, with nobody in it.
    pub(crate) fn start_afresh(&mut self, eyes: Option<PlayerId>) {
        self.world = World::new(self.world.shared_content());
        self.eyes = eyes;
        self.forget_level();
    }

    /// Goes on in a world of other content, and returns the old world.
    pub(crate) fn replace_world(&mut self, world: World, textures: Textures) -> World {
        self.renderer = Renderer::new(textures, &world);
        self.explored = unexplored(&world);
        self.feedback = Feedback::default();
        std::mem::replace(&mut self.world, world)
    }

    pub fn start_level(&mut self, level: Id<Level>, difficulty: Id<Difficulty>, seed: u64) {
        self.world.start_level(level, difficulty, seed);
        self.forget_level();
    }

    pub fn retry_level(&mut self) {
        self.world.retry_level();
        self.forget_level();
    }

    /// Call whenever the world has started a level.
    pub(crate) fn forget_level(&mut self) {
        self.renderer.start_level(&self.world);
        self.explored.start_level(self.world.level());
        self.feedback = Feedback::default();
    }

    pub fn tick(&mut self, command: PlayerCommand) {
        let mut commands = [PlayerCommand::default(); MAX_PLAYERS];
        commands[Self::ME.index()] = command;
        self.world.tick(&commands);
        self.observe();
    }

    /// Call after each tick of the world.
    pub(crate) fn observe(&mut self) {
        self.renderer.observe(&self.world);
        if let Some(eyes) = self.eyes {
            self.feedback.observe(&self.world, eyes);
        }
    }

    /// Plays what the viewer hears of the last tick.
    pub(crate) fn play_sounds(&self, sound: &mut Soundscape) {
        let Some(ears) = self.eyes else { return };
        sound.observe(&self.world, ears);
        match self.hit_on_player() {
            Some(Zone::Head) => sound.cue(Cue::Headshot),
            Some(_) => sound.cue(Cue::HitMarker),
            None => {}
        }
    }

    /// Where the viewer hit another player in the last tick, if they did.
    fn hit_on_player(&self) -> Option<Zone> {
        let me = Actor::Player(self.eyes?);
        let zones = self.world.events().iter().filter_map(|event| match event.kind {
            EventKind::BodyHit { by, victim: victim @ Actor::Player(_), zone, .. }
                if by == me && victim != me =>
            {
                Some(zone)
            }
            _ => None,
        });
        zones.max_by_key(|zone| *zone == Zone::Head)
    }

    /// Through the player's eyes, or from the level's start if there is no player. `look` is a yaw
    /// and slope newer than the last tick's.
    pub fn view(&self, alpha: f32, look: Option<(Angle, f32)>) -> View {
        let mut view =
            View { alpha, comfort: self.comfort, ..View::standing(self.world.level().start) };
        if let Some(player) = self.player() {
            let simulated =
                (player.motion.facing_at(alpha), PlayerCommand::slope_from_pitch(player.pitch));
            (view.yaw, view.slope) = look.filter(|_| player.is_alive()).unwrap_or(simulated);
            view.position = player.motion.position_at(alpha);
            view.eye_height = player.motion.eye_at(alpha).z;
            view.player = Some(player.id);
            self.feedback.disturb(&mut view, &self.world, player);
        }
        view
    }

    /// Aims the renderer, and puts what a player sees on their map.
    pub(crate) fn aim(&mut self, view: View, size: [usize; 2], scale: f32, workers: &dyn Workers) {
        self.renderer.aim(&self.world, view, size, scale, workers);
        if view.player.is_some() {
            self.explored.look(&self.renderer);
        }
    }

    /// A whole frame of play, as of the last tick and with the default settings.
    pub fn draw_play(
        &mut self,
        pixels: &mut [u32],
        size: [usize; 2],
        map: MapMode,
        workers: &dyn Workers,
    ) {
        self.draw_play_at_scale(pixels, size, 1.0, map, workers);
    }

    pub(crate) fn draw_play_at_scale(
        &mut self,
        pixels: &mut [u32],
        size: [usize; 2],
        scale: f32,
        map: MapMode,
        workers: &dyn Workers,
    ) {
        let view = self.view(1.0, None);
        self.aim(view, size, scale, workers);
        self.canvas.begin(size);
        self.draw_hud(&view, map);
        self.renderer.paint(&self.world, &self.canvas, pixels, workers);
    }

    /// Names the usual keys.
    pub fn draw_hud(&mut self, view: &View, map: MapMode) {
        self.draw_hud_for(&Keys::USUAL, view, map);
    }

    pub fn draw_hud_for(&mut self, keys: &Keys, view: &View, map: MapMode) {
        let Self { world, renderer, canvas, explored, feedback, eyes, hud_style, .. } = self;
        let style = *hud_style;
        if let Some(player) = eyes.and_then(|eyes| world.player(eyes)) {
            Hud { world, player, view, renderer, explored, feedback, keys, map, style }
                .draw(canvas);
        }
    }
}

fn unexplored(world: &World) -> Explored {
    let mut explored = Explored::new(world.content().largest_sizes());
    explored.start_level(world.level());
    explored
}
