//! What the camera is doing: showing the whole map, following a player, or obeying the user.

use egui::{Pos2, Rect};
use tilecast_core::lerp;
use tilecast_platform::input::Input;
use zappy_state::Micros;

use super::Viewer;
use crate::controls::Action;
use crate::scene::{Camera, Surface};

const FOLLOW_DISTANCE: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Framing {
    /// The whole map, whatever the window's shape.
    Whole,
    Free,
    /// The selected player, after coming closer for this many more seconds.
    Following {
        closing_in: f32,
    },
}

impl Viewer {
    /// The camera, for the user to move. It then stays where it is put.
    pub fn steer(&mut self) -> &mut Camera {
        if self.framing == Framing::Whole && self.game().size().is_some() {
            self.framing = Framing::Free;
        }
        &mut self.camera
    }

    /// Zooms so that the ground under `pointer` stays there, or on the player being followed.
    pub fn zoom_towards(&mut self, pointer: Pos2, factor: f32) {
        let ground =
            self.scene.layout.filter(|_| !self.is_following()).and_then(|(view, surface)| {
                Some(surface.point(self.scene.board.hit(view.eye, view.ray(pointer))?.0))
            });
        let camera = self.steer();
        let before = camera.distance();
        camera.zoom(factor);
        if let Some(ground) = ground.filter(|_| factor < 1.0) {
            camera.target = ground.lerp(camera.target, camera.distance() / before);
        }
    }

    pub fn is_following(&self) -> bool {
        matches!(self.framing, Framing::Following { .. })
    }

    pub fn set_following(&mut self, follow: bool) {
        if follow && self.selected_id().is_some() {
            self.framing = Framing::Following { closing_in: 1.0 };
        } else if self.is_following() {
            self.framing = Framing::Free;
        }
    }

    pub(super) fn obey_held_keys(&mut self, input: &Input<Action>, elapsed: f32) {
        use Action::*;
        let axes = [(OrbitRight, OrbitLeft), (Lower, Raise), (Nearer, Farther)];
        let [turn, rise, retreat] = axes.map(|(less, more)| input.axis(less, more) * elapsed);
        if [turn, rise, retreat] != [0.0; 3] {
            let camera = self.steer();
            let distance = camera.distance();
            camera.angle += turn * 1.6;
            camera.height += rise * distance;
            camera.radius += retreat * distance;
        }
    }

    pub(super) fn aim(&mut self, surface: &Surface, viewport: Rect, time: Micros) {
        let share = 1.0 - (-7.0 * self.elapsed).exp();
        match self.framing {
            Framing::Whole => {
                let same_map =
                    self.scene.layout.is_some_and(|(_, shown)| shown.size == surface.size);
                self.camera.ease_to(
                    &Camera::fitted(surface, viewport, self.covered),
                    if same_map { share } else { 1.0 },
                );
            }
            Framing::Following { .. } if self.selected_id().is_none() => {
                self.framing = Framing::Free
            }
            Framing::Following { closing_in } => {
                // The camera waits where a player died, and goes on if time is turned back.
                let Some(player) = self.selected_id().and_then(|id| self.game().player(id)) else {
                    return;
                };
                let (point, up) = surface.locate(self.game().position(player, time));
                let mut wanted = Camera { target: point + up * 0.4, ..self.camera };
                if surface.bend > 0.5 {
                    wanted.look_down(up);
                }
                self.camera.ease_to(&wanted, share);
                if closing_in > 0.0 {
                    self.camera.zoom(lerp(
                        1.0,
                        (FOLLOW_DISTANCE / self.camera.distance()).min(1.0),
                        share,
                    ));
                    self.framing = Framing::Following { closing_in: closing_in - self.elapsed };
                }
            }
            Framing::Free => {}
        }
    }
}
