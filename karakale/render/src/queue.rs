//! The render queue: what is drawn over the level's surfaces, in the order to draw it.

use karakale_content::Sprite;
use karakale_sim::{Aim, Obstacle, Surface, Terrain, Tile, cell_of};
use tilecast_core::{Angle, Vec2, lerp, vec2};

use crate::camera::{Camera, NEAREST};
use crate::columns::{Columns, FaceId};
use crate::kernels::bit_set::extent;
use crate::kernels::boxes::Boxes;
use crate::kernels::decals::Decal;
use crate::kernels::dye::Dye;
use crate::kernels::floor_marks::{FloorMark, Marking};
use crate::kernels::layers::Billboard;
use crate::kernels::spans::Sector;
use crate::kernels::sprites::Blit;
use crate::kernels::{Bounds, LANES, first_pixel_from};
use crate::light::LightMap;
use crate::textures::Picture;

/// Sprites nearer than this would only fill the screen with a few texels.
const NEAREST_SPRITE: f32 = 0.2;
/// Decals, and marks on floors, in view past this many of each are left out. Sprites have room for
/// all that a level can hold.
const MAX_DECALS: usize = 512;
/// A ceiling cuts into no sprite by less than this many cells.
const CEILING_CLEARANCE: f32 = 0.02;

/// Something that is seen through in parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// An index into [`RenderQueue::sprites`].
    Sprite(u32),
    /// One strip's part of a grate.
    Grate { sector: u16, grate: u16 },
}

/// Decals and marks lie on surfaces, so they come first, oldest first. Sprites and grates follow.
pub(crate) struct RenderQueue {
    pub decals: Vec<Decal>,
    pub floor_marks: Vec<FloorMark>,
    pub sprites: Vec<Billboard>,
    /// From near to far, each with its depth.
    pub layers: Vec<(f32, Layer)>,
    /// One for each layer.
    pub layer_boxes: Boxes,
}

impl RenderQueue {
    pub fn with_capacity(sprites: usize) -> Self {
        Self {
            decals: Vec::with_capacity(MAX_DECALS),
            floor_marks: Vec::with_capacity(MAX_DECALS),
            sprites: Vec::with_capacity(sprites),
            layers: Vec::new(),
            layer_boxes: Boxes::default(),
        }
    }

    /// Empties it, with room for all the grates that these sectors can hold.
    pub fn clear(&mut self, sectors: &[Sector]) {
        self.decals.clear();
        self.floor_marks.clear();
        self.sprites.clear();
        self.layers.clear();
        let grates: usize = sectors.iter().map(|sector| sector.grates.capacity()).sum();
        self.layers.reserve(self.sprites.capacity() + grates);
        self.layer_boxes.reset(self.sprites.capacity() + grates);
    }

    /// Puts the sprites, and the grates that the rays met, in order.
    pub fn sort(&mut self, sectors: &[Sector]) {
        let sprites = (0..).zip(&self.sprites);
        self.layers.extend(sprites.map(|(index, sprite)| (sprite.depth, Layer::Sprite(index))));
        for (sector, Sector { grates, .. }) in (0..).zip(sectors) {
            let layers = (0..).map(|grate| Layer::Grate { sector, grate });
            self.layers.extend(grates.iter().map(|(_, patch)| patch.farthest).zip(layers));
        }
        // Of two at one depth, the one that was placed later is in front.
        self.layers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        for (_, layer) in &self.layers {
            self.layer_boxes.push(match *layer {
                Layer::Sprite(sprite) => self.sprites[sprite as usize].blit.bounds,
                Layer::Grate { sector, grate } => {
                    let (strip, patch) = &sectors[usize::from(sector)].grates[usize::from(grate)];
                    let columns = extent(patch.columns);
                    let [left, right] =
                        [columns.start, columns.end].map(|x| (strip * LANES + x) as i32);
                    Bounds { left, top: patch.rows.top, right, bottom: patch.rows.bottom }
                }
            });
        }
    }
}

/// The height at which a sprite's frame is held.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// By its lower edge.
    Feet(f32),
    /// By its upper edge.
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
    pub terrain: Terrain<'a>,
    pub queue: &'a mut RenderQueue,
}

impl Placer<'_> {
    /// A quick test, to spare finding the pictures of things behind the camera or a wall.
    pub fn may_show(&self, position: Vec2, width: f32) -> bool {
        let (camera, depth) = (self.camera, self.camera.depth(position));
        if depth < NEAREST_SPRITE {
            return false;
        }
        let (middle, reach) = (camera.project(position, 0.0).x, width / 2.0 * camera.focal / depth);
        let span = Bounds::covering(middle - reach, 0.0, middle + reach + 1.0, camera.size.y);
        span.clipped(camera.screen())
            .is_some_and(|it| self.columns.sees_past(it, depth - width / 2.0))
    }

    pub fn sprite(&mut self, cutout: Cutout, position: Vec2, anchor: Anchor) {
        let (camera, view) = (self.camera, &self.camera.view);
        let (depth, half) = (camera.depth(position), cutout.size / 2.0);
        let (height, held_at) = match anchor {
            Anchor::Feet(feet) => (feet + half.y, feet + CEILING_CLEARANCE),
            Anchor::Hung(head) => (head - half.y, head - CEILING_CLEARANCE),
            Anchor::Centre(height) | Anchor::Burst(height) => (height, height),
        };
        let (middle, pixels_per_cell) = (camera.project(position, height), camera.focal / depth);
        let corner = middle + cutout.corner() * pixels_per_cell;
        let (bitmap, scale) = cutout.picture.at_scale(cutout.cells_per_texel() * pixels_per_cell);
        let is_burst = matches!(anchor, Anchor::Burst(_));
        let nearest = if is_burst { (depth - half.x).max(0.0) } else { depth };
        let whole = Blit::new(bitmap, corner.x, corner.y, scale, camera.screen());
        let Some(Blit { bounds: mut clip, .. }) = whole else { return };
        if !self.columns.sees_past(clip, nearest) {
            return;
        }

        // No part of it shows through its own floor or ceiling, from their far side.
        let (gap, head) =
            (self.terrain.gap_at(position.extend(held_at)), height - cutout.corner().y);
        let row_of = |height: f32| first_pixel_from(camera.project(position, height).y);
        if view.eye_height > gap.ceiling {
            clip.top = clip.top.max(row_of(gap.ceiling));
        } else if view.eye_height < gap.floor && !matches!(anchor, Anchor::Feet(_)) {
            clip.bottom = clip.bottom.min(row_of(gap.floor));
        }
        let is_too_tall = head > gap.ceiling + CEILING_CLEARANCE && view.eye_height < gap.ceiling;
        let low_ceiling = is_too_tall.then_some(gap.ceiling - view.eye_height);

        let eye = view.position.extend(view.eye_height);
        let is_in_front = is_burst && self.terrain.sees(eye, position.extend(height));
        if !is_in_front {
            let top = position.extend(head.min(gap.ceiling) - CEILING_CLEARANCE);
            let side = |sign: f32| {
                let room = self.room_beside(Aim::new(top, camera.right * sign, 0.0), half.x);
                first_pixel_from(middle.x + sign * room * pixels_per_cell)
            };
            clip.left = clip.left.max(side(-1.0));
            clip.right = clip.right.min(side(1.0));
        }
        let Some(mut blit) = Blit::new(bitmap, corner.x, corner.y, scale, clip) else { return };
        // Nearer to full light than their surroundings, so that they stand out in gloom and glare.
        let light = self.light.at(position, height.min(gap.ceiling));
        blit.shade = camera.fog.shade(light.map(|it| lerp(it, it.sqrt(), 0.7)), depth);
        blit.dye = cutout.dye;
        if cutout.shine != 0 {
            blit.shade.fog = cutout.shine;
        }
        if self.queue.sprites.len() < self.queue.sprites.capacity() {
            let depth = if is_in_front { nearest } else { depth };
            self.queue.sprites.push(Billboard { blit, depth, low_ceiling });
        }
    }

    /// How far a sprite may spread to one side. Seen at a slant it would otherwise poke through a
    /// thin door or a corner, and show on the camera's side of it.
    fn room_beside(&self, side: Aim, reach: f32) -> f32 {
        let cell = cell_of(side.origin);
        if cell == cell_of(side.point_at(reach)) && self.terrain.tile(cell) == Tile::Floor {
            return reach;
        }
        let Some(Obstacle::Wall(hit)) = self.terrain.shoot_past_cover(&side, reach).obstacle else {
            return reach;
        };
        let to_camera = self.camera.view.position - side.point_at(hit.distance);
        let camera_is_behind = to_camera.dot(hit.normal.as_vec2()) < 0.0;
        // A pickup under a push-wall has no room at all.
        let buried = hit.distance == 0.0 && matches!(hit.surface, Surface::PushWall(_));
        if camera_is_behind || buried { hit.distance } else { reach }
    }

    /// `centre` is along the face from its left, and a height.
    pub fn decal(&mut self, cutout: Cutout, face: FaceId, centre: Vec2, brightness: f32) {
        let (camera, cells_per_texel) = (self.camera, cutout.cells_per_texel());
        let (left, size) = (centre.x + cutout.corner().x, cutout.picture.size() * cells_per_texel);
        let Some((spans, depths)) = self.columns.showing(face, left..left + size.x) else { return };
        let above_eye = centre.y - cutout.corner().y - camera.view.eye_height;
        let scales = depths.map(|depth| camera.focal / depth);
        let rows = |above_eye: f32| scales.map(|scale| camera.horizon - above_eye * scale);
        let (tops, bottoms) = (rows(above_eye), rows(above_eye - size.y));
        let (top, bottom) = (tops[0].min(tops[1]) - 1.0, bottoms[0].max(bottoms[1]) + 1.0);
        let pixels_per_cell = scales[0].midpoint(scales[1]);
        let (bitmap, scale) = cutout.picture.at_scale(cells_per_texel * pixels_per_cell);
        if let Some(bounds) = Bounds::covering(0.0, top, camera.size.x, bottom).clipped(spans)
            && self.queue.decals.len() < MAX_DECALS
        {
            let (texels_per_cell, brightness) =
                (pixels_per_cell / scale, (brightness * 65535.0) as u32);
            let decal =
                Decal { bitmap, bounds, face, left, above_eye, texels_per_cell, brightness };
            self.queue.decals.push(decal);
        }
    }

    /// Lays a picture on the floor at `height`, with its top towards `facing`.
    pub fn floor_decal(&mut self, cutout: Cutout, position: Vec2, height: f32, facing: Angle) {
        let (camera, cells_per_texel) = (self.camera, cutout.cells_per_texel());
        let (right, down) = (karakale_sim::right_of(facing.direction()), -facing.direction());
        let corner = position + right * cutout.corner().x + down * cutout.corner().y;
        let size = cutout.picture.size() * cells_per_texel;
        let middle = corner + (right * size.x + down * size.y) / 2.0;
        let reach = |axis: Vec2| vec2(right.dot(axis), down.dot(axis)).abs().dot(size) / 2.0;
        let reach = vec2(reach(camera.right), reach(camera.forward));
        let Some(bounds) = self.on_floor(middle, height, reach) else { return };

        // A pixel covers more floor in depth than in width: the level is chosen between the two.
        let (depth, below_eye) =
            (camera.depth(middle).max(NEAREST), camera.view.eye_height - height);
        let pixels_per_cell = camera.focal / depth * (below_eye / depth).sqrt().min(1.0);
        let (bitmap, scale) = cutout.picture.at_scale(cells_per_texel * pixels_per_cell);
        let shade = camera.fog.shade(self.light.at(position, height + CEILING_CLEARANCE), depth);
        self.queue.floor_marks.push(FloorMark {
            bounds,
            below_eye,
            origin: corner - camera.view.position,
            axes: [right, down].map(|axis| axis * pixels_per_cell / scale),
            marking: Marking::Picture(bitmap, shade),
        });
    }

    /// Darkens the floor at `height`, by `darkness` (up to 1) in the middle.
    pub fn shadow(&mut self, position: Vec2, height: f32, radius: f32, darkness: f32) {
        let Some(bounds) = self.on_floor(position, height, Vec2::splat(radius)) else { return };
        let camera = self.camera;
        let darkness = darkness.clamp(0.0, 1.0) * camera.fog.clearness(camera.depth(position));
        self.queue.floor_marks.push(FloorMark {
            bounds,
            below_eye: camera.view.eye_height - height,
            origin: position - camera.view.position,
            axes: Vec2::AXES.map(|axis| axis / radius),
            marking: Marking::Shadow(darkness * 128.0),
        });
    }

    /// The pixels of a piece of floor that has this `reach` to the side and in depth, if it may
    /// show and the queue has room.
    fn on_floor(&self, middle: Vec2, height: f32, reach: Vec2) -> Option<Bounds> {
        let (camera, view) = (self.camera, &self.camera.view);
        let (depth, below_eye) = (camera.depth(middle), view.eye_height - height);
        let (near, far) = ((depth - reach.y).max(NEAREST), depth + reach.y);
        if below_eye <= 0.0 || far <= near || self.queue.floor_marks.len() == MAX_DECALS {
            return None;
        }
        let (aside, scales) =
            ((middle - view.position).dot(camera.right), camera.focal / vec2(near, far));
        let left = camera.size.x / 2.0 + (scales * (aside - reach.x)).min_element();
        let right = camera.size.x / 2.0 + (scales * (aside + reach.x)).max_element();
        let rows = camera.horizon + scales * below_eye;
        let bounds = Bounds::covering(left, rows.y, right, rows.x).clipped(camera.screen())?;
        self.columns.sees_past(bounds, near).then_some(bounds)
    }
}
