//! Checks of the committed sprites, read back as the game reads them.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tilecast_core::hue::is_green;

use super::weapons::WINDOW;
use crate::Image;
use crate::image::CLEAR;
use crate::model::Area;
use crate::recipe::KARAKALE;

/// The game keeps in memory each column that a level can show, less its clear ends. With its mip levels, a
/// pixel of a sheet with an 8-bit palette takes a little over two bytes.
const MOST_PIXELS: usize = 36_000_000;

/// The clips of figures that have no mask.
const FEATS: [&str; 5] = ["smite", "rage", "heal", "toll", "slam"];

struct Frame {
    sprite: String,
    clip: String,
    /// Side after side.
    index: usize,
    image: Image,
    /// Round what shows, from the middle of the bottom edge.
    drawn: Area,
}

fn asset(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(KARAKALE).join(path)
}

fn json(path: &str) -> Value {
    serde_json::from_slice(&fs::read(asset(path)).unwrap()).unwrap()
}

fn frames(sprite: &str) -> Vec<Frame> {
    let mut frames = Vec::new();
    let description = json(&format!("sprites/{sprite}/sprite.json"));
    for (clip, entry) in description["clips"].as_object().unwrap() {
        let [columns, rows] = ["frames", "sides"].map(|key| entry[key].as_u64().unwrap() as usize);
        let file = fs::read(asset(&format!("sprites/{sprite}/{clip}.png"))).unwrap();
        let header = png::Decoder::new(Cursor::new(&file)).read_header_info().unwrap().clone();
        let format = (header.color_type, header.bit_depth);
        assert_eq!(format, (png::ColorType::Indexed, png::BitDepth::Eight), "{sprite}/{clip}");
        let sheet = Image::from_png(&file).unwrap();
        let (width, height) = (sheet.width / columns, sheet.height / rows);
        for index in 0..columns * rows {
            let (left, top) = (index % columns * width, index / columns * height);
            let (mut image, mut drawn) = (Image::new(width, height), Area::default());
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                image.set(x, y, sheet.get(left + x, top + y));
                if image.get(x, y)[3] != CLEAR {
                    let (x, y) = (x as i32 - width as i32 / 2, (height - y) as i32);
                    drawn = drawn.union(Area { left: x, right: x + 1, bottom: y - 1, top: y });
                }
            }
            frames.push(Frame { sprite: sprite.into(), clip: clip.clone(), index, image, drawn });
        }
    }
    frames
}

/// From the first pixel that shows to the last.
fn column_length(image: &Image, x: usize) -> usize {
    let mut shown = (0..image.height).filter(|&y| image.get(x, y)[3] != CLEAR);
    shown.next().map_or(0, |top| shown.next_back().unwrap_or(top) + 1 - top)
}

fn names(group: fn() -> Vec<crate::Recipe>) -> Vec<String> {
    group().iter().map(|recipe| recipe.name.replace("sprites/", "")).collect()
}

#[test]
fn no_frame_is_empty_or_cut_and_all_fit_the_budget() {
    let mut pixels = 0;
    for Frame { sprite, clip, image, drawn, .. } in
        names(super::recipes).iter().flat_map(|name| frames(name))
    {
        // From behind, the body can hide all of a weapon.
        if sprite.starts_with("held_") && drawn.size() == 0 {
            continue;
        }
        let half = image.width as i32 / 2;
        assert!(drawn.size() > 0 && -half < drawn.left && drawn.right < half, "{sprite}/{clip}");
        assert!(drawn.height() < image.height, "{sprite}/{clip}");
        pixels += (0..image.width).map(|x| column_length(&image, x)).sum::<usize>();
    }
    assert!(pixels < MOST_PIXELS, "{pixels}");
}

#[test]
fn hands_leave_by_the_bottom_edge_only_and_spare_the_crosshair() {
    let screen = WINDOW.moved(0, -WINDOW.bottom);
    for Frame { sprite, clip, image, drawn, .. } in
        names(super::weapons::recipes).iter().flat_map(|name| frames(name))
    {
        assert_eq!(drawn.bottom, 0, "{sprite}/{clip}");
        assert!(
            screen.left < drawn.left && drawn.right < screen.right && drawn.top < screen.top,
            "{sprite}/{clip}"
        );
        for (x, y) in Area::square(8).moved(0, -WINDOW.bottom).overlap(drawn).pixels() {
            let pixel =
                image.get((x + image.width as i32 / 2) as usize, image.height - 1 - y as usize);
            assert_eq!(pixel[3], CLEAR, "{sprite}/{clip}");
        }
    }
}

#[test]
fn the_ranger_shows_the_players_colour_in_every_frame() {
    for Frame { clip, index, image, .. } in frames("ranger") {
        let shown: Vec<_> = image.pixels.iter().filter(|pixel| pixel[3] != CLEAR).collect();
        let green = shown.iter().filter(|pixel| is_green([pixel[0], pixel[1], pixel[2]])).count();
        assert!(green * 5 > shown.len(), "{clip} {index}: {green} of {}", shown.len());
    }
}

#[test]
fn masks_match_their_pictures() {
    for name in names(super::figures::recipes) {
        let mask = json(&format!("masks/{name}.json"));
        let sprite = json(&format!("sprites/{name}/sprite.json"));
        // The two frames differ a little in size. Both stand on the middle of their bottom edges.
        let [wider, taller] = ["width", "height"]
            .map(|key| mask[key].as_f64().unwrap() / sprite[key].as_f64().unwrap());
        for Frame { clip, index, image, .. } in frames(&name) {
            if FEATS.contains(&clip.as_str()) {
                continue;
            }
            let bits = mask["clips"][&clip]["bits"][index].as_str().unwrap();
            let has_fire = !["idle", "walk"].contains(&clip.as_str());
            for (column, row) in (0..32).flat_map(|row| (0..32).map(move |column| (column, row))) {
                let set =
                    u32::from_str_radix(&bits[row * 8..][..8], 16).unwrap() << column >> 31 == 1;
                let span = |bit: usize, size: usize, anchor: f64, stretch: f64| {
                    let edge =
                        |bit| (anchor + (bit as f64 / 32.0 - anchor) * stretch) * size as f64;
                    (edge(bit) - 1.0) as usize..((edge(bit + 1) + 1.0).ceil() as usize).min(size)
                };
                let mut shows = span(row, image.height, 1.0, taller)
                    .flat_map(|y| span(column, image.width, 0.5, wider).map(move |x| (x, y)))
                    .map(|(x, y)| image.get(x, y)[3] != CLEAR);
                let agrees = if set {
                    shows.any(|shows| shows)
                } else {
                    has_fire || !shows.all(|shows| shows)
                };
                assert!(agrees, "{name}/{clip} {index}, bit {column} of row {row}");
            }
        }
    }
}
