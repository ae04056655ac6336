//! What lies on the tiles, and the marks that single some out.

use glam::{Vec2, uvec2, vec2};
use tilecast_core::hue;
use zappy_protocol::{Place, Resource};
use zappy_state::Game;

use super::painter::{Billboard, Paint};
use super::{Moment, Painter, Subject, centre_of};
use crate::art::Shape;

/// The size of a mark that fills one tile.
pub const TILE_MARK: f32 = 1.14;
/// Tiles are tested for sight in blocks of this many a side.
const BLOCK: u32 = 16;
/// To a tile.
const LEAST_POINTS_FOR_TRUE_SIZE: f32 = 48.0;

pub fn highlights(painter: &mut Painter, moment: &Moment) {
    let game = moment.game;
    if let Some(Subject::Player(id)) = moment.selected
        && let Some(player) = game.player(id).filter(|_| moment.settings.vision)
    {
        let colour = hue::label_colour(game.team(player.team).hue());
        let size = painter.surface.size;
        let seen = game.heading(player).field_of_vision(player.level);
        let mut seen: Vec<Place> = seen.map(|offset| size.offset(player.place, offset)).collect();
        // On a small map the view wraps onto itself.
        seen.sort_unstable();
        seen.dedup();
        for centre in seen.into_iter().map(centre_of) {
            painter.stamp(Shape::Square, centre, TILE_MARK - 0.06, Paint::tint(colour, 0.2));
            painter.stamp(Shape::Frame, centre, TILE_MARK - 0.06, Paint::tint(colour, 0.45));
        }
    }
    for (subject, opacity) in [(moment.hovered, 0.4), (moment.selected, 1.0)] {
        if let Some(Subject::Tile(place)) = subject {
            painter.stamp(
                Shape::Frame,
                centre_of(place),
                TILE_MARK,
                Paint::tint([255; 3], opacity),
            );
        }
    }
}

/// The frame of a single one, in tiles. What is everywhere is small, so that rare stones stand out.
fn sphere_size(resource: Resource) -> f32 {
    match resource {
        Resource::Food | Resource::Linemate => 0.34,
        Resource::Thystame => 0.46,
        _ => 0.39,
    }
}

/// A sphere for each resource on each tile nearer than `reach`, larger for a larger amount.
pub fn resources(painter: &mut Painter, game: &Game, reach: f32) {
    let (size, view) = (painter.surface.size, painter.view);
    let offsets = Resource::ALL.map(|resource| {
        Vec2::from_angle((resource as u8 as f32 / 7.0 + 0.32) * std::f32::consts::TAU) * 0.32
    });
    let corners = (0..size.height)
        .step_by(BLOCK as usize)
        .flat_map(|y| (0..size.width).step_by(BLOCK as usize).map(move |x| uvec2(x, y)));
    let stretch = (3.2 * painter.surface.extent().y / painter.surface.extent().x).max(1.5);
    let radius = BLOCK as f32 * 0.75 * tilecast_core::lerp(1.0, stretch, painter.surface.bend);
    for low in corners {
        let high = (low + BLOCK).min(uvec2(size.width, size.height));
        let middle = painter.surface.point((low + high).as_vec2() / 2.0);
        let depth = (middle - view.eye).dot(view.forward);
        let in_sight = depth.abs() < 2.0 * radius || view.sees(middle, 1.5 * radius).is_some();
        if depth - radius > reach || !in_sight {
            continue;
        }
        for place in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| Place { x, y })) {
            let stock = game.tiles().get(place);
            if stock.is_empty() {
                continue;
            }
            let Some((_, _, scale)) = painter.spot(centre_of(place), 1.5) else { continue };
            // They shrink away at the limit, while the board's dots fade in.
            let nearness = ((1.0 - view.focal / scale / reach) * 8.0).min(1.0);
            // Far ones are larger than life, so that their outlines can still be told apart.
            let enlarged = (LEAST_POINTS_FOR_TRUE_SIZE / scale).sqrt().clamp(1.0, 1.3);
            for (resource, amount) in stock.present().filter(|_| nearness > 0.0) {
                let heap = 1.0 + 0.14 * amount.min(16).ilog2() as f32;
                let size = sphere_size(resource) * heap * enlarged;
                painter.billboard(Billboard {
                    sprite: painter.atlas.sphere(resource),
                    foot: painter.surface.point(centre_of(place) + offsets[resource as usize]),
                    anchor: vec2(0.5, 0.72),
                    size: Vec2::splat(size * nearness),
                    paint: Paint::PLAIN,
                });
            }
        }
    }
}
