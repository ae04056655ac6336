//! The render queue: what is drawn over the wall strips, in the order to draw it.

use karakale_content::{Atmosphere, Sprite};
use karakale_sim::{Surface, Terrain};
use tilecast_core::{Vec2, lerp, vec2};

use crate::camera::{Camera, shade_in_fog};
use crate::columns::{Columns, FaceId};
use crate::kernels::decals::Decal;
use crate::kernels::dye::Dye;
use crate::kernels::sprites::Blit;
use crate::kernels::{Bounds, first_pixel_from};
use crate::light::LightMap;
use crate::textures::Picture;

/// Sprites nearer than this would only fill the screen with a few texels.
const NEAREST_SPRITE: f32 = 0.2;
/// Decals in view past this many are left out. Sprites have room for all that a level can hold.
const MAX_DECALS: usize = 512;

/// Decals lie on the walls, behind every sprite that shows, so they come first, oldest first.
/// Sprites follow from far to near.
pub(crate) struct RenderQueue {
    pub decals: Vec<Decal>,
    pub sprites: Vec<Blit>,
}

impl RenderQueue {
    pub fn with_capacity(sprites: usize) -> Self {
        Self { decals: Vec::with_capacity(MAX_DECALS), sprites: Vec::with_capacity(sprites) }
    }

    pub fn clear(&mut self) {
        self.decals.clear();
        self.sprites.clear();
    }

    pub fn sort(&mut self) {
        self.sprites.sort_unstable_by(|a, b| {
            b.depth.total_cmp(&a.depth).then(a.bitmap.first.cmp(&b.bitmap.first))
        });
    }
}

/// The height at which a sprite's frame is held.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Feet(f32),
    Hung(f32),
    Centre(f32),
    /// Centred, and drawn in front of the wall or body that it burst on.
    Burst(f32),
}

/// A picture with its frame's size in cells.
#[derive(Clone, Copy)]
pub(crate) struct Cutout<'a> {
    pub picture: &'a Picture,
    pub size: Vec2,
    pub dye: Option<Dye>,
    /// Light of its own, as a pixel to add to each of its own.
    pub shine: u32,
}

impl<'a> Cutout<'a> {
    pub fn new(picture: &'a Picture, sprite: &Sprite, scale: f32) -> Self {
        Self { picture, size: vec2(sprite.width, sprite.height) * scale, dye: None, shine: 0 }
    }

    fn cells_per_texel(&self) -> f32 {
        self.size.y / self.picture.frame.y
    }

    /// From the middle of the frame to the corner of what shows, right and down.
    fn corner(&self) -> Vec2 {
        (self.picture.corner - self.picture.frame / 2.0) * self.cells_per_texel()
    }
}

/// Projects things into the queue, leaving out what cannot be seen.
pub(crate) struct Placer<'a> {
    pub camera: &'a Camera,
    pub columns: &'a Columns,
    pub light: &'a LightMap,
    pub atmosphere: &'a Atmosphere,
    pub terrain: Terrain<'a>,
    pub queue: &'a mut RenderQueue,
}

impl Placer<'_> {
    /// A quick test, to spare finding the pictures of things behind the camera or a wall.
    pub fn may_show(&self, position: Vec2, width: f32) -> bool {
        let depth = self.camera.depth(position);
        if depth < NEAREST_SPRITE {
            return false;
        }
        let (middle, reach) =
            (self.camera.project(position, 0.0).x, width / 2.0 * self.camera.focal / depth);
        let span = Bounds::covering(middle - reach, 0.0, middle + reach + 1.0, 1.0)
            .clipped(self.camera.screen());
        span.is_some_and(|span| self.columns.sees_past(span.columns(), depth - width / 2.0))
    }

    pub fn sprite(&mut self, cutout: Cutout, position: Vec2, anchor: Anchor) {
        let (camera, mut depth) = (self.camera, self.camera.depth(position));
        let middle = match anchor {
            Anchor::Feet(feet) => feet + cutout.size.y / 2.0,
            Anchor::Hung(hook) => hook - cutout.size.y / 2.0,
            Anchor::Centre(height) | Anchor::Burst(height) => height,
        };
        let (middle, pixels_per_cell) = (camera.project(position, middle), camera.focal / depth);
        let corner = middle + cutout.corner() * pixels_per_cell;
        let (bitmap, scale) = cutout.picture.at_scale(cutout.cells_per_texel() * pixels_per_cell);
        let mut clip = camera.screen();
        // Nearer to full light than their surroundings, so that they stand out in gloom and glare.
        let light = self.light.at(position, 0.4).map(|channel| lerp(channel, channel.sqrt(), 0.7));
        let mut shade = shade_in_fog(self.atmosphere, light, depth);
        if cutout.shine != 0 {
            shade.fog = cutout.shine;
        }
        let reach = cutout.size.x / 2.0;
        if matches!(anchor, Anchor::Burst(_))
            && self.terrain.has_sight(camera.view.position, position)
        {
            depth = (depth - reach).max(0.0);
        } else {
            let side = |sign: f32| {
                middle.x + sign * self.room_beside(position, sign, reach) * pixels_per_cell
            };
            (clip.left, clip.right) =
                (first_pixel_from(side(-1.0)), first_pixel_from(side(1.0)).min(clip.right));
        }
        if let Some(mut blit) = Blit::new(bitmap, corner.x, corner.y, scale, clip)
            && self.queue.sprites.len() < self.queue.sprites.capacity()
        {
            (blit.shade, blit.dye, blit.depth) = (shade, cutout.dye, depth);
            self.queue.sprites.push(blit);
        }
    }

    /// How far a sprite may spread to one side. Seen at a slant it would otherwise poke through a
    /// thin door or a corner, and show on the camera's side of it.
    fn room_beside(&self, position: Vec2, sign: f32, reach: f32) -> f32 {
        let (side, view) = (self.camera.right * sign, &self.camera.view);
        let hit = self.terrain.cast(position, side, view.alpha);
        let camera_is_behind =
            (view.position - position - side * hit.distance).dot(hit.normal.as_vec2()) < 0.0;
        // A pickup under a push-wall has no room at all.
        let buried = hit.distance == 0.0 && matches!(hit.surface, Surface::PushWall(_));
        if camera_is_behind || buried { hit.distance.min(reach) } else { reach }
    }

    pub fn floor_decal(&mut self, _: Cutout, _: Vec2, _height: f32, _: tilecast_core::Angle) {}

    pub fn shadow(&mut self, _: Vec2, _height: f32, _radius: f32, _darkness: f32) {}

    /// `centre` is along the face from its left, and up from the floor.
    pub fn decal(&mut self, cutout: Cutout, face: FaceId, centre: Vec2, brightness: f32) {
        let (camera, cells_per_texel) = (self.camera, cutout.cells_per_texel());
        let corner = vec2(centre.x, 1.0 - centre.y) + cutout.corner();
        let size = cutout.picture.size() * cells_per_texel;
        for columns in self.columns.showing(face, corner.x, corner.x + size.x) {
            let ends = [columns.start, columns.end - 1]
                .map(|column| camera.focal / self.columns.depth(column));
            let rows = |down: f32| {
                ends.map(|scale| camera.horizon + (down - 1.0 + camera.view.eye_height) * scale)
            };
            let (tops, bottoms) = (rows(corner.y), rows(corner.y + size.y));
            let (top, bottom) = (tops[0].min(tops[1]) - 1.0, bottoms[0].max(bottoms[1]) + 1.0);
            let bounds = Bounds::covering(columns.start as f32, top, columns.end as f32, bottom);
            let Some(bounds) = bounds.clipped(camera.screen()) else { continue };
            let pixels_per_cell = ends[0].midpoint(ends[1]);
            let (bitmap, scale) = cutout.picture.at_scale(cells_per_texel * pixels_per_cell);
            if self.queue.decals.len() < MAX_DECALS {
                self.queue.decals.push(Decal {
                    bitmap,
                    bounds,
                    left: corner.x,
                    above_eye: 1.0 - corner.y - camera.view.eye_height,
                    texels_per_cell: pixels_per_cell / scale,
                    horizon: camera.horizon,
                    focal: camera.focal,
                    brightness: (brightness * 65535.0) as u32,
                });
            }
        }
    }
}
