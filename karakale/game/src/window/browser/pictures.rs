//! Has the page download each level's pictures, and decodes them when they are all there.

use karakale_content::{Content, Id, Level};
use karakale_render::{Company, pictures_for};
use karakale_sim::SharedContent;

use super::page;
use crate::Game;

/// All that decides which pictures are needed.
struct Stage {
    content: SharedContent,
    level: Id<Level>,
    company: Company,
}

impl Stage {
    fn of(game: &Game) -> Self {
        let world = &game.mode.session.world;
        let level = world.scene().setup().level;
        let is_first = world.content().config.campaign.levels().next() == Some(level);
        let is_alone = game.mode.run().is_some() || !game.mode.has_begun();
        let company = if is_first && is_alone { Company::None } else { Company::Any };
        Self { content: world.shared_content(), level, company }
    }

    fn has_content(&self, content: &Content) -> bool {
        std::ptr::eq(&*self.content, content)
    }

    fn is(&self, other: &Self) -> bool {
        self.has_content(&other.content)
            && (self.level, self.company) == (other.level, other.company)
    }

    /// The levels that are likely to come next.
    fn sequels(&self, game: &Game) -> Vec<Id<Level>> {
        let arenas = &self.content.config.arenas;
        match self.content.level_after(self.level) {
            _ if game.mode.as_match().is_some() && arenas.contains(&self.level) => arenas.clone(),
            next => Vec::from_iter(next),
        }
    }
}

/// Those of the game's own `paths` that have not come, one on each line.
fn missing<'a>(game: &Game, paths: impl IntoIterator<Item = &'a str>) -> String {
    let files = &game.own.files;
    let paths = paths.into_iter().filter(|path| files.contains(path) && files.get(path).is_none());
    paths.collect::<Vec<_>>().join("\n")
}

fn missing_for(game: &Game, content: &Content, level: Id<Level>, company: Company) -> String {
    missing(game, pictures_for(content, &content.levels[level], company))
}

#[derive(Default)]
pub struct Pictures {
    /// The last that was looked at, and whether all its pictures are decoded.
    stage: Option<(Stage, bool)>,
    /// Pictures have come since the last look, and since the last decoding.
    has_news: bool,
    is_stale: bool,
}

impl Pictures {
    pub fn note_arrival(&mut self) {
        self.has_news = true;
        self.is_stale = true;
    }

    /// Asks for what the level in play lacks, or at the title for the first level's. Returns
    /// whether it can be drawn.
    pub fn follow(&mut self, game: &mut Game) -> bool {
        let stage = Stage::of(game);
        match &self.stage {
            Some((last, is_ready)) if last.is(&stage) && (*is_ready || !self.has_news) => {
                return *is_ready;
            }
            // Other content may have left textures from before the last arrivals.
            Some((last, _)) => self.is_stale |= !last.has_content(&stage.content),
            None => {}
        }
        self.has_news = false;
        let wanted = missing_for(game, &stage.content, stage.level, stage.company);
        if !wanted.is_empty() {
            page::want_pictures(&wanted);
        } else if std::mem::take(&mut self.is_stale) {
            game.decode_pictures();
        }
        self.stage = Some((stage, wanted.is_empty()));
        wanted.is_empty()
    }

    /// The pictures of the levels that are likely to follow the one in play.
    pub fn ahead(game: &Game) -> String {
        let stage = Stage::of(game);
        let lacks = |level| missing_for(game, &stage.content, level, Company::Any);
        stage.sequels(game).into_iter().map(lacks).collect::<Vec<_>>().join("\n")
    }

    /// Asks for every picture. Returns whether all have come.
    pub fn want_all(game: &Game) -> bool {
        let is_picture = |path: &&str| path.ends_with(".png");
        let wanted = missing(game, game.own.files.paths().filter(is_picture));
        page::prefetch_pictures(&wanted);
        wanted.is_empty()
    }
}
