//! Reads a level's file and its map, and has the result laid out and checked.

use tilecast_core::{Angle, IVec2, Vec2};

use super::json::{Document, Field, Object};
use super::legend::{Legend, ceiling, direction, enemy_keys, facing, note_keys, read_legend};
use super::looks::{BRIGHTNESS, color};
use super::map::read_map;
use super::source::Source;
use super::{Catalogue, Loaded, Scrutiny};
use crate::files::LevelFile;
use crate::layout::{self, Draft, Spot};
use crate::limits::{
    MAX_ENEMIES, MAX_LINE, MAX_NAME, MAX_NOTES, MAX_OBJECTIVES, MAX_PAGE, MAX_PICKUPS, MAX_PROPS,
    MAX_SECRETS, MAX_SPAWNS,
};
use crate::problem::{closest, quoted};
use crate::{Art, Atmosphere, Files, Goal, Id, Level, Objective, Problem, Report, Severity, Table};

/// For a level that names no music.
const MUSIC_BY_SKY: [(&str, &str); 2] = [("embers", "mines"), ("night", "keep")];

/// Wider than any map, so that a thing just outside one is told so.
const FAR: i32 = 100_000;

/// `None` if the level has errors, which are added to `problems`.
pub(super) fn read_level(
    files: &Files,
    file: &LevelFile,
    catalogue: Catalogue,
    problems: &mut Vec<Problem>,
) -> Option<Level> {
    let source = Source::open(files, &file.path);
    let document = Document::parse(&source);
    let map_path = map_path(files, file, document.root().peek("map"));
    let map = map_path.as_ref().map(|path| Source::open(files, path));
    let level = document.read(|object| {
        let (mut draft, legend) = read_draft(object, catalogue);
        let grid = read_map(map.as_ref()?, &legend, &mut draft)?;
        layout::prepare(&grid, draft, catalogue.config, catalogue.scrutiny)
    });
    source.finish(problems);
    map.iter().for_each(|map| map.finish(problems));
    level
}

/// Checks the shape of a map that no level uses, so with the usual legend.
pub(crate) fn check_lone_map(origin: &str, bytes: &[u8], loaded: &Loaded) -> Report {
    let (art, config) = (&loaded.content.art, &loaded.content.config);
    let (blank, map) = (Source::new(origin, b"{}"), Source::new(origin, bytes));
    let document = Document::parse(&blank);
    document.read(|object| {
        let catalogue = Catalogue { art, config, is_complete: true, scrutiny: Scrutiny::Authored };
        let (mut draft, legend) = read_draft(object, catalogue);
        if let Some(grid) = read_map(&map, &legend, &mut draft) {
            layout::check_shape(&grid);
        }
    });
    let mut problems = Vec::new();
    map.finish(&mut problems);
    Report::new(problems)
}

/// The file name of the map that a level's bytes ask for.
pub(crate) fn map_name(level: &[u8]) -> Option<String> {
    let source = Source::new("", level);
    Document::parse(&source).root().peek("map").word().map(file_name)
}

/// Folders are dropped, so that a level can name no file but a map of its own.
fn file_name(written: &str) -> String {
    let name = written.rsplit(['/', '\\']).next().unwrap_or(written).to_lowercase();
    if name.ends_with(".txt") { name } else { name + ".txt" }
}

fn map_path(files: &Files, file: &LevelFile, field: Field) -> Option<String> {
    let name = file_name(field.word()?);
    let shared = ["maps", "levels"].map(|folder| format!("{folder}/{name}"));
    let candidates = file.own_map.as_ref().map_or(&shared[..], std::slice::from_ref);
    let found = candidates.iter().find(|path| files.contains(path));
    if found.is_none() {
        field.place.report(Severity::Error, &format!("there is no map {}", quoted(&name)), || {
            let maps = files.named("maps/", "").map(|(name, _)| name);
            Some(match closest(&name, maps).filter(|_| file.own_map.is_none()) {
                _ if name.ends_with(".tmx.txt") || name.ends_with(".tmj.txt") => {
                    "a Tiled map is a level by itself, and needs no file like this".to_owned()
                }
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "a level's map is in ../maps/, or beside the level".to_owned(),
            })
        });
    }
    found.cloned()
}

fn read_draft<'a>(object: &Object<'a>, catalogue: Catalogue) -> (Draft<'a>, Legend) {
    let Catalogue { art, config, .. } = catalogue;
    object.ignore(&["staticObjects"]);
    object.required("map");
    let usual = |name| if object.field.is_present() { name } else { "" };
    let atmosphere = atmosphere(object, art, usual("dusk"));
    let is_overhead = |sky| art.skies.find(sky) == Some(atmosphere.sky);
    let usual_music = MUSIC_BY_SKY.into_iter().find(|(sky, _)| is_overhead(sky));
    let mut draft = Draft {
        place: object.field.place,
        is_partial: !catalogue.is_complete,
        title: object.text_or_empty("name", MAX_NAME),
        briefing: object.text_or_empty("briefing", MAX_PAGE),
        debrief: object.text_or_empty("debrief", MAX_PAGE),
        music: art.read_music(object.optional("music"), usual_music.map_or("ramparts", |it| it.1)),
        floor: art.read_texture(object.optional("floor"), usual("cobble")).unwrap_or(Id::new(0)),
        ceiling: ceiling(object.optional("ceiling"), &art.textures).flatten(),
        atmosphere,
        starts: Vec::new(),
        spawns: Vec::new(),
        enemies: Vec::new(),
        pickups: Vec::new(),
        props: Vec::new(),
        secrets: Vec::new(),
        notes: Vec::new(),
        objectives: Vec::new(),
        signals: Table::default(),
        tripwires: Vec::new(),
    };
    let legend = read_legend(object.optional("legend"), catalogue, &mut draft);

    if let Some(start) = object.optional("player").maybe_object(pose) {
        draft.is_partial |= start.is_none();
        draft.starts.extend(start);
    }
    draft.spawns = list(object.optional("spawns"), MAX_SPAWNS, &mut draft, |item, _| pose(item));
    draft.enemies = list(object.optional("enemies"), MAX_ENEMIES, &mut draft, |item, draft| {
        let pose = pose(item);
        let facing = pose.map(|(_, facing)| facing).unwrap_or_default();
        let enemy = enemy_keys(item, item.required("type"), facing, catalogue, draft);
        Some((pose?.0, enemy?))
    });
    draft.pickups = list(object.optional("pickups"), MAX_PICKUPS, &mut draft, |item, draft| {
        placed(item, "pickup", &config.pickups, catalogue, draft)
    });
    draft.props = list(object.optional("props"), MAX_PROPS, &mut draft, |item, draft| {
        placed(item, "prop", &config.props, catalogue, draft)
    });
    draft.secrets = list(object.optional("secrets"), MAX_SECRETS, &mut draft, |item, _| {
        wall_cell(item).zip(direction(item, "push"))
    });
    draft.notes = list(object.optional("notes"), MAX_NOTES, &mut draft, |item, _| {
        wall_cell(item).zip(note_keys(item))
    });
    draft.objectives =
        list(object.optional("objectives"), MAX_OBJECTIVES, &mut draft, |item, _| {
            let goals = [("kill_all", Goal::KillAll), ("kill_targets", Goal::KillTargets)];
            let (kind, text) = (item.required("type"), item.text("text", MAX_LINE));
            Some((kind.place, Objective { goal: kind.choice("objective", &goals)?, text }))
        });
    (draft, legend)
}

fn atmosphere(object: &Object, art: &Art, usual_sky: &str) -> Atmosphere {
    let light = |key, usual| color(object.optional(key), BRIGHTNESS).unwrap_or(usual);
    let (fog_color, fog_distance) = object.optional("fog").object(|fog| {
        let tint = color(fog.optional("color"), 0.0..=1.0).unwrap_or([0.16, 0.13, 0.19]);
        (tint, fog.number_or("distance", 1.0..=1000.0, 24.0))
    });
    Atmosphere {
        ambient: light("ambient", [0.36, 0.35, 0.4]),
        sky_light: light("sky_light", [0.42, 0.36, 0.36]),
        sky: art.read_sky(object.optional("sky"), usual_sky).unwrap_or(Id::new(0)),
        fog_color,
        fog_distance,
    }
}

/// The objects of a list that could be read.
fn list<'a, T>(
    field: Field<'a>,
    limit: usize,
    draft: &mut Draft<'a>,
    read: impl Fn(&Object<'a>, &mut Draft<'a>) -> Option<T>,
) -> Vec<T> {
    let items: Vec<_> =
        field.items(limit).map(|item| item.object(|item| read(item, draft))).collect();
    draft.is_partial |= items.iter().any(Option::is_none) || field.is_present() != field.is_list();
    items.into_iter().flatten().collect()
}

fn placed<'a, T>(
    item: &Object<'a>,
    kind: &str,
    table: &Table<T>,
    catalogue: Catalogue,
    draft: &mut Draft,
) -> Option<(Spot<'a>, Id<T>)> {
    let kind = catalogue.kind(item.required("type"), kind, table, draft);
    Some((pose(item)?.0, kind?))
}

/// `row`, `column` and `facing`: in `position` if there is one, or else in the object itself.
fn pose<'a>(object: &Object<'a>) -> Option<(Spot<'a>, Angle)> {
    let read = |object: &Object<'a>| {
        let [row, column] = ["row", "column"].map(|key| object.required(key));
        let [x, y] = [row, column].map(|field| field.number(-FAR as f32..=FAR as f32));
        let facing = facing(object.optional("facing"));
        Some((Spot { position: Vec2::new(x?, y?), place: row.place }, facing))
    };
    let is_flat = ["row", "column"].iter().any(|key| object.field.peek(key).is_present());
    if is_flat { read(object) } else { object.required("position").object(read) }
}

fn wall_cell<'a>(object: &Object<'a>) -> Option<Spot<'a>> {
    let [row, column] = ["row", "column"].map(|key| object.required(key));
    let [x, y] = [row, column].map(|field| field.integer(-FAR..=FAR));
    Some(Spot { position: IVec2::new(x?, y?).as_vec2() + Vec2::splat(0.5), place: row.place })
}
