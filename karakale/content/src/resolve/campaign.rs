//! The campaign, and the config's other lists of levels.

use super::resolver::Resolver;
use crate::config::{Campaign, Chapter, Page};
use crate::document::{CampaignDoc, ChapterDoc, ConfigDoc, Field, List, PageDoc};
use crate::files::level_stem;
use crate::level::Level;
use crate::problem::{Severity, closest, quoted};
use crate::table::{Id, Table};

pub fn page(doc: &PageDoc) -> Page {
    Page { title: doc.title.get(), text: doc.text.get() }
}

/// Looks up levels by name. The levels themselves are read after the config.
pub struct LevelResolver<'a> {
    pub resolver: Resolver<'a>,
    pub names: &'a Table<()>,
}

impl LevelResolver<'_> {
    pub fn campaign(&self, under: &ConfigDoc, over: &ConfigDoc) -> Campaign {
        let campaign = if over.levels.is_given() {
            one_chapter(self.list(&over.levels, &mut Vec::new()))
        } else {
            self.story(&over.campaign.or(&under.campaign).or_empty())
        };
        // A game must have somewhere to begin.
        if campaign.chapters.is_empty() {
            return one_chapter((0..self.names.len()).map(Id::new).collect());
        }
        campaign
    }

    fn story(&self, doc: &CampaignDoc) -> Campaign {
        let mut played = Vec::new();
        let mut chapter = |doc: &ChapterDoc| Chapter {
            title: doc.title.get(),
            name: doc.name.get(),
            text: doc.text.get(),
            levels: self.list(&doc.levels, &mut played),
        };
        let chapters = doc.chapters.items().iter().map(|it| chapter(&it.or_empty()));
        let pages =
            |list: &Field<List<_>>| list.items().iter().map(|it| page(&it.or_empty())).collect();
        Campaign {
            opening: pages(&doc.opening),
            chapters: chapters.filter(|chapter| !chapter.levels.is_empty()).collect(),
            ending: pages(&doc.ending),
        }
    }

    /// A level may not be in `seen`: in a campaign, it would have two levels after it.
    pub fn list(&self, list: &Field<List<String>>, seen: &mut Vec<Id<Level>>) -> Vec<Id<Level>> {
        let start = seen.len();
        for item in list.items() {
            match self.level(item) {
                Some(id) if seen.contains(&id) => {
                    self.resolver.at(item).error("this level is already listed");
                }
                Some(id) => seen.push(id),
                None => {}
            }
        }
        seen[start..].to_vec()
    }

    pub fn level(&self, field: &Field<String>) -> Option<Id<Level>> {
        let written = field.as_str()?.to_lowercase();
        let name = level_stem(&written).unwrap_or(&written);
        let found = self.names.find(name);
        if found.is_none() {
            let message = format!("there is no level called {}, so it is left out", quoted(name));
            self.resolver.at(field).report(Severity::Warning, &message, || {
                let meant = closest(name, self.names.names().map(|(name, _)| name))?;
                Some(format!("did you mean `{meant}`?"))
            });
        }
        found.map(|id| Id::new(id.index()))
    }
}

fn one_chapter(levels: Vec<Id<Level>>) -> Campaign {
    let [title, name, text] = Default::default();
    let chapter = (!levels.is_empty()).then_some(Chapter { title, name, text, levels });
    Campaign { chapters: chapter.into_iter().collect(), ..Campaign::default() }
}
