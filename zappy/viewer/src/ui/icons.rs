//! The resources and the teams' emblems as they look in the scene, for the panels.

use std::sync::Arc;

use egui::{Color32, ColorImage, Context, Id, Painter, Pos2, Rect, Sense, TextureHandle, Ui, pos2};
use zappy_protocol::Resource;

use super::theme;
use crate::art::{Image, Pictures, emblem_of};

/// Each is kept at these sizes in pixels, since egui has no mipmaps.
const SIDES: [u32; 2] = [32, 96];
/// In points: the room that one takes in a row.
pub const ROOM: f32 = 14.0;

#[derive(Clone, Copy)]
pub enum Icon {
    Resource(Resource),
    /// By the team's colour number.
    Team(u8),
}

struct Textures {
    resources: Vec<[TextureHandle; 2]>,
    emblems: Vec<[TextureHandle; 2]>,
}

pub fn texture(context: &Context, image: &Image) -> TextureHandle {
    let size = [image.width as usize, image.height as usize];
    let image = ColorImage::from_rgba_premultiplied(size, image.pixels.as_flattened());
    context.load_texture("picture", image, Default::default())
}

pub fn install(context: &Context, pictures: &Pictures) {
    let sizes = |image: &Image| SIDES.map(|side| texture(context, &image.clone().fitted(side)));
    let [resources, emblems] =
        [&pictures.resources, &pictures.emblems].map(|list| list.iter().map(sizes).collect());
    let textures = Arc::new(Textures { resources, emblems });
    context.data_mut(|data| data.insert_temp(Id::NULL, textures));
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2) {
        let installed = painter.ctx().data(|data| data.get_temp::<Arc<Textures>>(Id::NULL));
        let all = installed.expect("the panels install the icons");
        // Their pictures have clear borders.
        let (sizes, points, tint) = match self {
            Self::Resource(resource) => (&all.resources[resource as usize], 21.0, Color32::WHITE),
            Self::Team(colour) => {
                (&all.emblems[emblem_of(colour)], 17.0, theme::team_colour(colour))
            }
        };
        let texture = &sizes[usize::from(points * painter.pixels_per_point() > SIDES[0] as f32)];
        let area = Rect::from_center_size(centre, egui::Vec2::splat(points));
        painter.image(texture.id(), area, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint);
    }

    pub fn show(self, ui: &mut Ui) {
        let (area, _) = ui.allocate_exact_size(egui::Vec2::splat(ROOM), Sense::hover());
        self.paint(ui.painter(), area.center());
    }
}
