//! The level from above, the same way up as its map file.

use karakale_content::{Key, PickupType};
use karakale_sim::{Tile, World, cell_of, centre_of, right_of};
use tilecast_core::{IVec2, Vec2, ivec2, vec2};

use crate::{Canvas, Explored, Rect, Rgba, View};

const WALL: Rgba = Rgba::hex(0x8d8577);
const FLOOR: Rgba = Rgba::hex(0x2c2823);
const OUTDOORS: Rgba = Rgba::hex(0x28323f);
const DOOR: Rgba = Rgba::hex(0xb9703a);
const EXIT: Rgba = Rgba::hex(0x54e07a);
const HEALTH: Rgba = Rgba::hex(0xf0645a);
const AMMUNITION: Rgba = Rgba::hex(0xa9b86a);
const WEAPON: Rgba = Rgba::hex(0x6cc4f5);

pub fn key_color(key: Key) -> Rgba {
    match key {
        Key::Gold => Rgba::hex(0xffc93c),
        Key::Silver => Rgba::hex(0xd5e2f0),
    }
}

/// A window on the map.
#[derive(Clone, Copy)]
pub struct MapView {
    pub rect: Rect,
    /// The place in the middle of `rect`.
    pub centre: Vec2,
    pub pixels_per_cell: f32,
}

impl MapView {
    /// What the marks on the map mean.
    pub const LEGEND: [(&str, Rgba); 5] = [
        ("Door", DOOR),
        ("Exit", EXIT),
        ("Health", HEALTH),
        ("Ammunition", AMMUNITION),
        ("Weapon", WEAPON),
    ];

    /// Shows the cells from `min` to `max`, each between `sizes` pixels across. If they cannot all
    /// fit, it follows `focus`.
    pub fn fitting(rect: Rect, (min, max): (IVec2, IVec2), sizes: [f32; 2], focus: Vec2) -> Self {
        let cells = (max - min + 3).as_vec2();
        let fit = (rect.size() / vec2(cells.y, cells.x)).min_element();
        let centre = if fit < sizes[0] { focus } else { centre_of(min).midpoint(centre_of(max)) };
        Self { rect, centre, pixels_per_cell: fit.clamp(sizes[0], sizes[1]) }
    }

    pub(crate) fn to_screen(self, place: Vec2) -> Vec2 {
        let offset = (place - self.centre) * self.pixels_per_cell;
        self.rect.centre() + vec2(offset.y, offset.x)
    }

    /// Draws what has been explored: walls, doors, the exit and pickups, but no enemies.
    pub fn draw(self, canvas: &mut Canvas, world: &World, explored: &Explored, view: &View) {
        canvas.within(self.rect, |canvas| {
            self.draw_level(canvas, world, |cell| explored.has_seen(cell));
            self.draw_arrow(canvas, view.position, view.yaw.direction(), Rgba::WHITE);
        });
    }

    pub(crate) fn draw_level(
        self,
        canvas: &mut Canvas,
        world: &World,
        shown: impl Fn(IVec2) -> bool,
    ) {
        let (level, scene, side) = (world.level(), world.scene(), self.pixels_per_cell);
        let reach = vec2(self.rect.size().y, self.rect.size().x) / side / 2.0;
        let first = cell_of(self.centre - reach).max(IVec2::ZERO);
        let count = ((cell_of(self.centre + reach) + 1).min(scene.terrain().size()) - first)
            .max(IVec2::ZERO);
        canvas.mosaic(
            self.to_screen(first.as_vec2()),
            side,
            [count.y as usize, count.x as usize],
            |across, down| {
                let cell = first + ivec2(down as i32, across as i32);
                match scene.terrain().tile(cell) {
                    _ if !shown(cell) => Rgba::CLEAR,
                    _ if level.exit == Some(cell) => EXIT,
                    Tile::Wall(_) | Tile::Secret(_) => WALL,
                    _ if level.map.get(cell).is_some_and(|cell| cell.ceiling.is_none()) => OUTDOORS,
                    _ => FLOOR,
                }
            },
        );
        for (plan, door) in
            level.doors.iter().zip(scene.doors()).filter(|(plan, _)| shown(plan.cell))
        {
            let along = plan.passage.as_vec2().perp().abs();
            let end = |share: f32| self.to_screen(centre_of(plan.cell) + along * (share - 0.5));
            let plain = if plan.gate.is_some() { (WALL, 0.5) } else { (DOOR, 0.3) };
            let (color, thickness) = door.lock.map_or(plain, |key| (key_color(key), 0.5));
            canvas.line(end(0.1 + door.openness(1.0) * 0.8), end(0.9), side * thickness, color);
        }
        for pickup in scene.pickups().values().filter(|pickup| shown(cell_of(pickup.position))) {
            // Every field is named, so that a new effect is not drawn as ammunition unnoticed.
            let PickupType { key, weapon, health, ammo_boxes: _, label: _, look: _, sound: _ } =
                world.content().config.pickups[pickup.kind];
            let (color, radius) = match key {
                Some(key) => (key_color(key), 0.38),
                None if weapon.is_some() => (WEAPON, 0.3),
                None if health > 0.0 => (HEALTH, 0.2),
                None => (AMMUNITION, 0.2),
            };
            canvas.dot(self.to_screen(pickup.position), side * radius, color);
        }
    }

    pub(crate) fn draw_arrow(self, canvas: &mut Canvas, place: Vec2, ahead: Vec2, color: Rgba) {
        let point = |forward: f32, right: f32| {
            self.to_screen(place + ahead * forward + right_of(ahead) * right)
        };
        for (thickness, color) in [(0.42, Rgba::BLACK), (0.24, color)] {
            for wing in [-0.36, 0.36] {
                canvas.line(
                    point(0.5, 0.0),
                    point(-0.36, wing),
                    self.pixels_per_cell * thickness,
                    color,
                );
            }
        }
    }
}
