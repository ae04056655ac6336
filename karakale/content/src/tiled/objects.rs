//! Objects: a thing stands at an object's middle, and any other key goes to the cells under it.

use super::cells::Gid;
use super::element::Element;
use super::keys::{DIRECTIONS, FLAGS, Keys, THINGS};
use super::layers::{Layer, Painter, Thing};
use crate::diagnostics::Span;
use crate::limits::MAX_TILED_OBJECTS;

/// The part of a level that lists each of [`THINGS`].
const LISTS: [&str; 6] = ["enemies", "pickups", "props", "props", "player", "spawns"];

/// An object's rectangle. Points are across and down the map, in pixels.
struct Frame {
    pivot: [f64; 2],
    size: [f64; 2],
    /// Where the pivot is, as shares of the size.
    anchor: [f64; 2],
    /// Clockwise, in radians.
    rotation: f64,
}

fn rotate([x, y]: [f64; 2], radians: f64) -> [f64; 2] {
    let (sine, cosine) = radians.sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

impl Frame {
    fn point(&self, shares: [f64; 2]) -> [f64; 2] {
        let within = [0, 1].map(|axis| (shares[axis] - self.anchor[axis]) * self.size[axis]);
        let [x, y] = rotate(within, self.rotation);
        [self.pivot[0] + x, self.pivot[1] + y]
    }

    fn contains(&self, [x, y]: [f64; 2]) -> bool {
        let within = rotate([x - self.pivot[0], y - self.pivot[1]], -self.rotation);
        (0..2)
            .all(|axis| (0.0..1.0).contains(&(within[axis] / self.size[axis] + self.anchor[axis])))
    }

    /// The cells along one axis that it may touch.
    fn reach(&self, axis: usize, tile: f64, cells: usize) -> std::ops::Range<usize> {
        let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
        let places = corners.map(|corner| self.point(corner)[axis] / tile);
        let low = places.into_iter().fold(f64::MAX, f64::min) as usize;
        low..(places.into_iter().fold(0.0, f64::max).ceil() as usize).min(cells)
    }
}

impl Painter<'_, '_> {
    pub fn place_objects(&mut self, group: &Element, layer: &Layer) -> Option<()> {
        for object in group.all("object").filter(|it| !it.word("name").starts_with('_')) {
            self.objects_seen += 1;
            if self.objects_seen > MAX_TILED_OBJECTS {
                let message = format!("a map may have at most {MAX_TILED_OBJECTS} objects");
                return self.log.refuse(object.span, &message, "");
            }
            if let Some((keys, frame)) = self.read_object(object, layer) {
                self.place(keys, &frame, object.span)?;
            }
            self.log.charge(0, object.span)?;
        }
        Some(())
    }

    /// `None` for a text, which is its author's remark, and for what has been reported.
    fn read_object(&mut self, object: &Element, layer: &Layer) -> Option<(Keys, Frame)> {
        let Self { log, library, .. } = self;
        let template = match object.get("template") {
            Some(source) => Some(library.template(log, source)?),
            None => None,
        };
        let base = template.as_ref().map_or(object, |template| &template.object);
        let holder = |key| if object.get(key).is_some() { object } else { base };
        let is_shaped = |shape| [object, base].iter().any(|it| it.child(shape).is_some());
        if is_shaped("text") {
            return None;
        }
        let [x, y, width, height, degrees, gid] =
            ["x", "y", "width", "height", "rotation", "gid"].map(|it| holder(it).number(log, it));
        let (pivot, gid) = ([x? + layer.offset[0], y? + layer.offset[1]], Gid(gid? as u32));
        let rotation = degrees?.to_radians();
        let mut frame = Frame { pivot, size: [width?, height?], anchor: [0.0; 2], rotation };

        let mut keys = Keys::default();
        if gid.number() != 0 {
            let borrowed = template.as_ref().filter(|_| object.get("gid").is_none());
            let tilesets = borrowed.map_or(&library.tilesets, |template| &template.tilesets);
            let (own, set) = tilesets.tile(log, gid, object.span)?;
            (keys, frame.anchor) = (own, set.anchor);
            keys.turn(object.span, |step| gid.turn(step));
        }
        let class = object.class().or(base.class()).unwrap_or_default();
        keys.classify(class, holder("name").word("name"), object.span);
        let mut own = Keys::of(log, base);
        own.lay_over(&Keys::of(log, object));
        let stated = own.split_off(|name| DIRECTIONS.contains(&name));
        keys.lay_over(&own);
        let mut keys = layer.apply_to(&keys);
        turn(&mut keys, rotation, object.span);
        keys.lay_over(&stated);
        log.charge(keys.bytes(), object.span)?;

        if keys.is_empty() {
            let help = "give it a class and a name, such as `enemy` and `guard`";
            log.warn(object.span, "this object stands for nothing, and is left out", help);
            return None;
        }
        let rounded = ["ellipse", "capsule"].into_iter().filter(|_| !keys.has_any(&THINGS));
        if let Some(shape) = rounded.chain(["polygon", "polyline"]).find(|it| is_shaped(it)) {
            let message = format!("the shape `{shape}` is not supported here");
            return log.refuse(object.span, &message, "use a rectangle, a point or a tile");
        }
        Some((keys, frame))
    }

    /// `None` only if a limit is passed.
    fn place(&mut self, mut keys: Keys, frame: &Frame, span: Span) -> Option<()> {
        let Self { log, sheet, things, tile_size: [width, height], .. } = self;
        let [x, y] = frame.point([0.5; 2]);
        let [row, column] = [y / *height, x / *width].map(|place| (place * 1e4).round() / 1e4);
        let Some(cell) = sheet.index(row, column) else {
            log.refuse::<()>(span, "the middle of this object is outside the map", "");
            return Some(());
        };

        let mut kinds = keys.split_off(|name| THINGS.contains(&name));
        let is_enemy = kinds.get("enemy").is_some();
        let is_thing = kinds.has_any(&THINGS);
        let own = keys.split_off(|name| match name {
            "floor" | "ceiling" | "floor_height" | "ceiling_height" | "top" => false,
            "signal" => is_enemy,
            _ => is_thing,
        });
        for (key, list) in THINGS.into_iter().zip(LISTS) {
            let Some(kind) = kinds.take(key).filter(|kind| kind.json != "false") else { continue };
            log.charge(own.bytes(), span)?;
            let mut keys = own.clone();
            if !FLAGS.contains(&key) {
                keys.set("type", kind.json, kind.span);
            }
            keys.set("row", row.to_string(), span);
            keys.set("column", column.to_string(), span);
            things.push(Thing { list, keys, cell, span });
        }
        if keys.is_empty() {
            return Some(());
        }

        let paint = sheet.mix(keys);
        let (rows, columns) =
            (frame.reach(1, *height, sheet.rows), frame.reach(0, *width, sheet.columns));
        sheet.spend(log, rows.len() * columns.len(), span)?;
        let near = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        let is_under = |&(row, column): &(usize, usize)| {
            frame.contains([(column as f64 + 0.5) * *width, (row as f64 + 0.5) * *height])
        };
        let mut under: Vec<_> =
            near.filter(is_under).map(|(row, column)| row * sheet.columns + column).collect();
        if under.is_empty() {
            under.push(cell);
        }
        under.into_iter().try_for_each(|index| sheet.paint(log, index, paint, span))
    }
}

/// A body that faces south turns by any angle; all else goes to the nearest point of the compass.
fn turn(keys: &mut Keys, rotation: f64, span: Span) {
    keys.turn(span, |step| step);
    let faces_south = keys.get("facing").is_some_and(|key| key.json == "\"south\"");
    keys.turn(span, |step| {
        let [x, y] = rotate(step.map(f64::from), rotation);
        [x, y].map(|part| (part / x.hypot(y) * 1.3).round() as i32)
    });
    if faces_south && rotation.to_degrees().round() % 45.0 != 0.0 {
        keys.set("facing", format!("{:.4}", -rotation), span);
    }
}
