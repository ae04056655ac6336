//! The whole level from above, with the camera's rays and what every enemy is thinking.

use karakale_sim::{AiState, World};
use tilecast_core::{IVec2, vec2};

use crate::{Align, Canvas, Face, MapView, Renderer, Rgba, TextStyle};

const RAYS: usize = 48;

fn state_color(state: AiState) -> Rgba {
    Rgba::hex(match state {
        AiState::Idle => 0x9fb4c7,
        AiState::Patrol => 0x6cc4f5,
        AiState::Hunt => 0xffc93c,
        AiState::Attack | AiState::Rush => 0xff5545,
        AiState::Pain | AiState::Recover | AiState::Stagger => 0xf58ad8,
        AiState::Retreat | AiState::Heal | AiState::Rise => 0x7be08e,
        AiState::Rage => 0xb56cff,
        AiState::Death => 0x5d5650,
    })
}

/// Covers the screen. `renderer` must have been aimed for this frame.
pub fn draw_debug_view(canvas: &mut Canvas, world: &World, renderer: &Renderer) {
    let (screen, scene, camera) = (canvas.screen(), world.scene(), &renderer.camera);
    let (view, unit) = (camera.view, screen.size().y / 720.0);
    let whole = (IVec2::ZERO, scene.terrain().size() - 1);
    let map = MapView::fitting(screen, whole, [14.0 * unit, 48.0 * unit], view.position);
    canvas.fill(screen, Rgba::hex(0x0c0b0a).faded(0.92));
    map.draw_level(canvas, world, renderer, |_| true);

    for column in (0..=RAYS).map(|index| (camera.size.x as usize - 1) * index / RAYS) {
        let end = view.position + camera.ray(column) * renderer.columns.reach(camera, column);
        canvas.line(
            map.to_screen(view.position),
            map.to_screen(end),
            unit,
            Rgba::hex(0xfff2b0).faded(0.35),
        );
    }
    let config = &world.content().config;
    for enemy in scene.enemies().values() {
        let (color, place) = (state_color(enemy.state), enemy.motion.position_at(view.alpha));
        let mut from = map.to_screen(place);
        for to in enemy.path().map(|point| map.to_screen(point)) {
            canvas.line(std::mem::replace(&mut from, to), to, 1.5 * unit, color.faded(0.6));
        }
        let at = map.to_screen(place);
        canvas.dot(at, config.enemies[enemy.kind].radius * map.pixels_per_cell, color);
        if enemy.is_alive() && screen.contains(at) {
            canvas.line(
                at,
                map.to_screen(place + enemy.motion.facing.direction() * 0.55),
                2.0 * unit,
                color,
            );
            let style = TextStyle {
                face: Face::Plain,
                size: 11.0 * unit,
                color,
                align: Align::Centre,
                spacing: 0.0,
            };
            canvas.text(at - vec2(0.0, 14.0 * unit), style, enemy.state.name());
        }
    }
    for projectile in scene.projectiles().values() {
        canvas.dot(
            map.to_screen(projectile.position_at(view.alpha)),
            3.0 * unit,
            Rgba::hex(0xff9b3c),
        );
    }
    map.draw_arrow(canvas, view.position, camera.forward, Rgba::WHITE);
}
