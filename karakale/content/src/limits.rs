//! How much content there may be. Past any of these, loading fails and says which.

/// The most rows, and the most columns, in a map.
pub const MAX_MAP_SIDE: usize = 512;
/// Of any floor, slab or wall, in cells.
pub const MAX_HEIGHT: f32 = 64.0;
/// Each has a key of its own.
pub const MAX_WEAPONS: usize = 16;
pub const MAX_AMMUNITION_TYPES: usize = 8;
pub const MAX_POWER_UPS: usize = 8;

/// One config, level, map, `sprite.json` or mask.
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// One picture or sound.
pub const MAX_MEDIA_BYTES: usize = 32 << 20;
pub const MAX_TOTAL_BYTES: usize = 512 << 20;
pub const MAX_FILES: usize = 8192;
pub const MAX_PICTURE_SIDE: u32 = 8192;
pub const MAX_CLIP_FRAMES: u32 = 64;
pub const MAX_CLIPS: usize = 16;
/// Of one animated texture, and of all of them together.
pub const MAX_TEXTURE_FRAMES: u32 = 32;
pub const MAX_ANIMATED_FRAMES: u32 = 256;

/// Of each kind: levels, textures, skies, sprites, masks, sounds, enemies, pickups and props.
pub const MAX_DEFINITIONS: usize = 255;
pub const MAX_DIFFICULTIES: usize = 9;
pub const MAX_ALIASES: usize = 8;
pub const MAX_DROPS: usize = 4;
/// Of one enemy, after the one that it starts in.
pub const MAX_PHASES: usize = 4;
/// Of one enemy, besides its first.
pub const MAX_MORE_WEAPONS: usize = 3;
/// Chapters, the pages of the opening or the ending, and the steps of the gun race.
pub const MAX_LIST: usize = 32;

pub const MAX_BODY_RADIUS: f32 = 0.45;
pub const MAX_LIGHT_RADIUS: f32 = 12.0;
pub const MAX_PELLETS: u32 = 32;
/// The bodies that one bullet passes through.
pub const MAX_PIERCE: u32 = 15;

/// Over all levels.
pub const MAX_TOTAL_CELLS: usize = 16 * MAX_MAP_SIDE * MAX_MAP_SIDE;
pub const MAX_LEGEND: usize = 4096;
/// Further maps in one map's file.
pub const MAX_OVERLAYS: usize = 8;
/// In one cell.
pub const MAX_STAIR_STEPS: u8 = 16;
pub const MAX_ENEMIES: usize = 2048;
/// Before drops.
pub const MAX_PICKUPS: usize = 4096;
pub const MAX_PROPS: usize = 4096;
pub const MAX_DOORS: usize = 1024;
pub const MAX_GRATES: usize = 4096;
/// Cells of teleporters and jump pads.
pub const MAX_LINKS: usize = 256;
pub const MAX_SECRETS: usize = 64;
pub const MAX_NOTES: usize = 64;
pub const MAX_SPAWNS: usize = 64;
pub const MAX_OBJECTIVES: usize = 8;
pub const MAX_SIGNALS: usize = 256;
/// The signals in one signal's `after`, and in its `unless`.
pub const MAX_CAUSES: usize = 16;
/// The longest delay, and the longest that a signal is timed.
pub const MAX_SIGNAL_SECONDS: f32 = 600.0;
pub const MAX_SWITCHES: usize = 256;
/// Cells that are plates.
pub const MAX_PLATES: usize = 4096;
pub const MAX_SECRET_EXITS: usize = 8;
pub const MAX_MOVERS: usize = 256;
/// Over all of a level's movers.
pub const MAX_MOVING_CELLS: usize = 8192;
/// In cells a second. That is less than a step in each tick, so riders keep their footing.
pub const MAX_MOVER_SPEED: f32 = 8.0;

/// In characters: a name, label or title.
pub const MAX_NAME: usize = 64;
/// In characters: an objective or a description.
pub const MAX_LINE: usize = 200;
/// In characters: a briefing, a note or a page of the story.
pub const MAX_PAGE: usize = 2000;

/// In one Tiled map: tilesets, and also the other files that it reads.
pub const MAX_TILED_FILES: usize = 64;
pub const MAX_TILED_OBJECTS: usize = 16_384;
/// Of one map, layer, tile or object.
pub const MAX_TILED_PROPERTIES: usize = 64;
pub const MAX_TILED_VALUE_BYTES: usize = 16 << 10;
/// Of properties, counted again wherever a layer, tile or template hands them on.
pub const MAX_TILED_COPIED_BYTES: usize = 64 << 20;
pub const MAX_TILED_DEPTH: usize = 64;
/// Different results of one tile over others.
pub const MAX_TILED_BLENDS: usize = 8192;
/// Cells, over all layers and objects.
pub const MAX_TILED_STROKES: usize = 32 * MAX_MAP_SIDE * MAX_MAP_SIDE;

/// Of each severity, for one file. The rest are counted.
pub const MAX_PROBLEMS_SHOWN: usize = 200;
