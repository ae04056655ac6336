//! The level from above, the same way up as its map file.

mod ground;

use karakale_content::{Key, PickupType, cells_between};
use karakale_sim::{World, cell_of, centre_of, right_of};
use tilecast_core::{IVec2, Vec2, ivec2, vec2};

use self::ground::{BRIDGE, Ground, HAZARD, LIFT, LINK, WALL, WATER};
use crate::objectives::TARGET_COLOR;
use crate::props::standing_props;
use crate::{
    Canvas, Explored, Rect, Renderer, Rgba, draw_target_mark, exit_is_open, living_targets,
};

const OBSTACLE: Rgba = Rgba::hex(0xa39a88);
const SWITCH: Rgba = Rgba::hex(0xe58cff);
const SHUT_EXIT: Rgba = Rgba::hex(0x8c2f28);
const DOOR: Rgba = Rgba::hex(0xb9703a);
const EXIT: Rgba = Rgba::hex(0x54e07a);
const HEALTH: Rgba = Rgba::hex(0xff9db0);
const AMMUNITION: Rgba = Rgba::hex(0xa9b86a);
const WEAPON: Rgba = Rgba::hex(0x6cc4f5);

pub fn key_color(key: Key) -> Rgba {
    match key {
        Key::Gold => Rgba::hex(0xffc93c),
        Key::Silver => Rgba::hex(0xd5e2f0),
        Key::Bronze => Rgba::hex(0xd9803f),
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
    /// What the map's colours mean. Other floors have the colour of their texture.
    pub const LEGEND: &[(&str, Rgba)] = &[
        ("Wall", WALL),
        ("Obstacle", OBSTACLE),
        ("Water", WATER),
        ("Danger", HAZARD),
        ("Lift", LIFT),
        ("Pad or teleporter", LINK),
        ("Two floors", BRIDGE),
        ("Door", DOOR),
        ("Switch", SWITCH),
        ("Exit", EXIT),
        ("Shut exit", SHUT_EXIT),
        ("Target", TARGET_COLOR),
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

    /// Draws what has been explored, round the viewer that `renderer` was last aimed for. Of the
    /// enemies, it shows only the targets.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        world: &World,
        explored: &Explored,
        renderer: &Renderer,
    ) {
        let view = &renderer.camera.view;
        canvas.within(self.rect, |canvas| {
            self.draw_level(canvas, world, renderer, |cell| explored.has_seen(cell));
            self.draw_targets(canvas, world);
            self.draw_arrow(canvas, view.position, view.yaw.direction(), Rgba::WHITE);
        });
    }

    pub(crate) fn draw_level(
        self,
        canvas: &mut Canvas,
        world: &World,
        renderer: &Renderer,
        is_known: impl Fn(IVec2) -> bool,
    ) {
        let (level, side) = (world.level(), self.pixels_per_cell);
        let reach = vec2(self.rect.size().y, self.rect.size().x) / side / 2.0;
        let first = cell_of(self.centre - reach).max(IVec2::ZERO);
        let last = cell_of(self.centre + reach).min(level.map.size() - 1);
        let shown =
            |cell: IVec2| cell.cmpge(first).all() && cell.cmple(last).all() && is_known(cell);
        let eye_height = renderer.camera.view.eye_height;
        let ground = Ground { world, textures: renderer.textures(), eye_height };
        let exit = if exit_is_open(world) { EXIT } else { SHUT_EXIT };
        let count = (last + 1 - first).max(IVec2::ZERO);
        canvas.mosaic(
            self.to_screen(first.as_vec2()),
            side,
            [count.y as usize, count.x as usize],
            |across, down| match first + ivec2(down as i32, across as i32) {
                cell if !is_known(cell) => Rgba::CLEAR,
                cell if level.exit == Some(cell) => exit,
                cell if level.secret_exits.iter().any(|it| it.cell == cell) => exit,
                cell => ground.color(cell),
            },
        );
        for cell in cells_between(first, last).filter(|cell| is_known(*cell)) {
            ground.draw_edges(canvas, self, cell, &is_known);
        }
        self.draw_fittings(canvas, world, shown);
        self.draw_things(canvas, world, shown);
    }

    /// Grates, switches and doors.
    fn draw_fittings(self, canvas: &mut Canvas, world: &World, shown: impl Fn(IVec2) -> bool) {
        let (level, scene, side) = (world.level(), world.scene(), self.pixels_per_cell);
        for grate in level.grates.iter().filter(|grate| shown(grate.cell)) {
            for share in [-0.33, 0.0, 0.33] {
                let bar = centre_of(grate.cell) + grate.passage.as_vec2().perp() * share;
                canvas.fill(Rect::around(self.to_screen(bar), Vec2::splat(side * 0.22)), WALL);
            }
        }
        for switch in
            level.switches.iter().filter(|it| shown(it.cell) && shown(it.cell + it.normal))
        {
            canvas.dot(self.to_screen(switch.point().truncate()), side * 0.28, SWITCH);
        }
        for (plan, door) in
            level.doors.iter().zip(scene.doors()).filter(|(plan, _)| shown(plan.cell))
        {
            let along = plan.passage.as_vec2().perp().abs();
            let end = |share: f32| self.to_screen(centre_of(plan.cell) + along * (share - 0.5));
            let plain = if plan.gate.is_some() { (WALL, 0.5) } else { (DOOR, 0.3) };
            let (color, thickness) = door.lock.map_or(plain, |key| (key_color(key), 0.5));
            canvas.line(end(0.1 + door.openness(1.0) * 0.8), end(0.9), side * thickness, color);
        }
    }

    /// Solid props, and pickups.
    fn draw_things(self, canvas: &mut Canvas, world: &World, shown: impl Fn(IVec2) -> bool) {
        let (scene, side) = (world.scene(), self.pixels_per_cell);
        for prop in standing_props(world, 1.0) {
            if prop.kind.radius > 0.0 && shown(cell_of(prop.position)) {
                let size = Vec2::splat((side * (2.0 * prop.kind.radius + 0.1)).round());
                canvas.fill(Rect::around(self.to_screen(prop.position), size), OBSTACLE);
            }
        }
        for pickup in scene.pickups().values().filter(|pickup| shown(cell_of(pickup.position))) {
            // Every field is named, so that a new effect is not drawn as ammunition unnoticed.
            let PickupType {
                key,
                weapon,
                health,
                armour,
                power_up,
                health_max: _,
                armour_max: _,
                ammunition: _,
                ammo_boxes: _,
                label: _,
                look: _,
                sound: _,
            } = world.content().config.pickups[pickup.kind];
            let (color, radius) = match key {
                Some(key) => (key_color(key), 0.38),
                None if weapon.is_some() || power_up.is_some() => (WEAPON, 0.3),
                None if health > 0.0 || armour > 0.0 => (HEALTH, 0.2),
                None => (AMMUNITION, 0.2),
            };
            canvas.dot(self.to_screen(pickup.position), side * radius, color);
        }
    }

    /// One that is outside the window is shown at its edge.
    fn draw_targets(self, canvas: &mut Canvas, world: &World) {
        let radius = (self.pixels_per_cell * 0.65).min(self.rect.size().y / 130.0 + 4.5);
        let room = self.rect.size() / 2.0 - 1.5 * radius;
        for enemy in living_targets(world) {
            let offset = self.to_screen(enemy.motion.position) - self.rect.centre();
            let at = self.rect.centre() + offset / (offset.abs() / room).max_element().max(1.0);
            draw_target_mark(canvas, at, radius, 1.0);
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
