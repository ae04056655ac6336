//! From a game and a camera to lists of quads, labels and things to click. No GPU is involved.

mod camera;
mod crowd;
mod effects;
mod figures;
mod ground;
mod island;
mod painter;
mod particles;
mod surface;

use egui::{Pos2, Rect};
use zappy_protocol::{Id, Place};
use zappy_state::{Game, LineNumber, Micros};

pub use camera::{Camera, View};
use crowd::Crowds;
use painter::{Painter, Quads};
pub use painter::{Quad, QuadVertex};
pub use surface::{Board, BoardVertex, Surface, centre_of};

use crate::art::Atlas;
use crate::settings::{Quality, Settings};

/// Something that can be pointed at and asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Player(Id),
    Tile(Place),
}

/// What to draw.
pub struct Moment<'a> {
    pub game: &'a Game,
    /// The moment itself, for the progress of rituals.
    pub time: Micros,
    /// The same or a little later, for motion, clips and effects.
    pub picture_time: Micros,
    /// Recorded seconds for each second of watching.
    pub rate: f32,
    /// Drives whatever loops, and stands still during a pause.
    pub loop_seconds: f32,
    /// Since the last frame.
    pub elapsed: f32,
    pub selected: Option<Subject>,
    pub hovered: Option<Subject>,
    pub settings: &'a Settings,
    pub quality: Quality,
}

/// Text to draw over the scene, above `at`.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub at: Pos2,
    pub opacity: f32,
    pub kind: LabelKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelKind {
    Speech { line: LineNumber, team: u8 },
    Ritual { level: u8, progress: f32 },
    Outcome { success: bool, level: u8, line: LineNumber },
    Crowd { players: usize, top_level: u8 },
}

/// A player on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub player: Id,
    pub area: Rect,
    /// It is behind the torus, and shows through it.
    pub is_far: bool,
}

#[derive(Default)]
pub struct Scene {
    /// `None` until there is a map.
    pub layout: Option<(View, Surface)>,
    pub board: Board,
    /// Beyond this depth the board's shader draws resources, as dots.
    pub sphere_reach: f32,
    pub labels: Vec<Label>,
    pub targets: Vec<Target>,
    quads: Quads,
    crowds: Crowds,
}

impl Scene {
    pub fn compose(&mut self, moment: &Moment, layout: Option<(View, Surface)>, atlas: &Atlas) {
        let previous = std::mem::replace(&mut self.layout, layout);
        self.labels.clear();
        self.targets.clear();
        let Some((view, surface)) = layout else { return };
        if previous.is_none_or(|(_, previous)| previous != surface) {
            self.board = surface.board();
        }
        self.sphere_reach = view.focal / moment.quality.least_points_for_spheres();
        self.crowds.arrange(moment);
        let mut painter = Painter::new(view, surface, atlas, &mut self.quads);
        island::draw(&mut painter, moment.loop_seconds);
        ground::highlights(&mut painter, moment);
        self.crowds.mark(&mut painter, moment.game, &mut self.labels);
        ground::resources(&mut painter, moment.game, self.sphere_reach);
        effects::rituals(&mut painter, moment, &mut self.labels);
        figures::eggs(&mut painter, moment);
        figures::players(&mut painter, moment, &self.crowds, &mut self.targets);
        effects::passing(&mut painter, moment, &self.targets, &mut self.labels);
        painter.finish();
    }

    /// Transparent quads in the order in which to draw them.
    pub fn quads(&self) -> &[Quad] {
        &self.quads.ordered
    }

    /// The player at a place on the screen, or else the tile. Where players overlap, it is the one
    /// that follows `current`, so that clicking again goes through them all.
    pub fn pick(&self, at: Pos2, current: Option<Subject>) -> Option<Subject> {
        let (view, surface) = self.layout?;
        let ground = self.board.hit(view.eye, view.ray(at));
        let reach = |area: Rect| {
            Rect::from_center_size(area.center(), (area.size() * 0.85).max([10.0; 2].into()))
        };
        let mut under: Vec<&Target> =
            self.targets.iter().filter(|target| reach(target.area).contains(at)).collect();
        let gap = |target: &Target| target.area.center().distance(at);
        under.sort_by(|a, b| a.is_far.cmp(&b.is_far).then(gap(a).total_cmp(&gap(b))));
        let after = under.iter().position(|target| current == Some(Subject::Player(target.player)));
        let player = under.get(after.map_or(0, |index| (index + 1) % under.len()));
        player.map(|target| Subject::Player(target.player)).or_else(|| {
            let tile = ground?.0.min(surface.extent() - 0.5).as_uvec2();
            Some(Subject::Tile(Place { x: tile.x, y: tile.y }))
        })
    }
}
