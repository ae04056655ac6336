//! All pictures in one texture, so that they are drawn together.

use std::cmp::Reverse;

use glam::{UVec2, Vec2, uvec2};
use tilecast_core::Clip;
use zappy_protocol::Resource;
use zappy_state::{Animation, Pose, Progress};

use super::{Cutout, Image, Pack, Prop, Shape, emblem_of};

const MIPMAPS: usize = 4;
/// Smaller mipmaps blur outwards by about this many pixels, so a sprite includes them.
const MARGIN: u32 = 4;
/// A pixel of the smallest mipmap. Pictures lie on a grid of these, with one between neighbours.
const GRID: u32 = 1 << (MIPMAPS - 1);
/// A loop with many frames is sped up so as to last no longer.
const MAX_LOOP_SECONDS: f32 = 5.25;

/// The part of a frame that is not clear. Software drivers pay for every pixel drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Top left and bottom right within the frame, from 0 to 1.
    pub bounds: [Vec2; 2],
    /// The same corners in the atlas.
    pub uv: [Vec2; 2],
}

pub struct Atlas {
    pub cliff: Sprite,
    pub verge: Sprite,
    shapes: Vec<Sprite>,
    spheres: Vec<Sprite>,
    emblems: Vec<Sprite>,
    digits: Vec<Sprite>,
    props: Vec<Sprite>,
    clips: Vec<Vec<Sprite>>,
    /// As in [`Pack::levels`].
    levels: Vec<Vec<Vec<Sprite>>>,
}

fn loop_rate(animation: Animation) -> f32 {
    match animation {
        Animation::Walk => 24.0,
        Animation::Ritual => 14.0,
        Animation::Idle => 10.0,
        Animation::Egg => 4.0,
        _ => 7.0,
    }
}

impl Atlas {
    /// Returns it with its texture's mipmaps, largest first.
    pub fn new(pack: &Pack) -> (Self, Vec<Image>) {
        let all = &pack.pictures;
        let lists = [&all.shapes, &all.resources, &all.emblems, &all.digits, &all.props];
        let images = lists.into_iter().chain(&pack.clips).flatten().chain([&all.cliff, &all.verge]);
        let cutouts: Vec<_> = images.map(|image| image.cutout(UVec2::ZERO, image.size())).collect();
        let layers = pack.levels.iter().flatten().flatten();
        let (sheet, sprites) = arrange(&cutouts.iter().chain(layers).collect::<Vec<_>>());
        // They are taken out in the order in which they went in.
        let mut sprites = sprites.into_iter();
        let mut take = |count: usize| sprites.by_ref().take(count).collect::<Vec<_>>();
        let [shapes, spheres, emblems, digits, props] = lists.map(|list| take(list.len()));
        let clips = pack.clips.iter().map(|clip| take(clip.len())).collect();
        let (cliff, verge) = (take(1)[0], take(1)[0]);
        let columns = |clip: &Vec<Vec<Cutout>>| clip.iter().map(|rows| take(rows.len())).collect();
        let levels = pack.levels.iter().map(columns).collect();
        let atlas = Self { cliff, verge, shapes, spheres, emblems, digits, props, clips, levels };
        (atlas, sheet.mipmaps(MIPMAPS))
    }

    pub fn shape(&self, shape: Shape) -> Sprite {
        self.shapes[shape as usize]
    }

    pub fn sphere(&self, resource: Resource) -> Sprite {
        self.spheres[resource as usize]
    }

    pub fn prop(&self, prop: Prop) -> Sprite {
        self.props[prop as usize]
    }

    /// Of the team with this colour number.
    pub fn emblem(&self, colour: u8) -> Sprite {
        self.emblems[emblem_of(colour)]
    }

    pub fn digit(&self, level: u8) -> Sprite {
        self.digits[usize::from(level) - 1]
    }

    /// A frame, and the layers that show `level` over it. `seconds` drives the clips that loop.
    pub fn frame(&self, pose: Pose, seconds: f32, level: u8) -> (Sprite, &[Sprite]) {
        let sprites = &self.clips[pose.animation as usize];
        let frames = sprites.len() as u32;
        let index = match pose.progress {
            Progress::Once(share) => Clip::frame_at_phase(frames, share),
            Progress::Looping { pace } => {
                let rate = loop_rate(pose.animation).max(frames as f32 / MAX_LOOP_SECONDS);
                Clip { frames, frames_per_second: rate * pace }.looped(seconds)
            }
        };
        let (index, columns) = (index as usize, &self.levels[pose.animation as usize]);
        let layers = columns.get(index * columns.len() / sprites.len());
        (sprites[index], layers.map_or(&[], |layers| &layers[..usize::from(level) - 1]))
    }
}

/// Puts the cutouts on shelves, tallest first, in a sheet that is about square.
fn arrange(cutouts: &[&Cutout]) -> (Image, Vec<Sprite>) {
    let room =
        |cutout: &&Cutout| cutout.image.size().map(|side| side.next_multiple_of(GRID) + GRID);
    let rooms: Vec<UVec2> = cutouts.iter().map(room).collect();
    let area: u64 = rooms.iter().map(|room| u64::from(room.element_product())).sum();
    let width = rooms.iter().fold(area.isqrt() as u32, |width, room| width.max(room.x));
    let mut order: Vec<usize> = (0..rooms.len()).collect();
    order.sort_by_key(|index| Reverse(rooms[*index].y));
    let (mut corners, mut next, mut height) = (vec![UVec2::ZERO; rooms.len()], UVec2::ZERO, 0);
    for index in order {
        if next.x + rooms[index].x > width {
            next = uvec2(0, height);
        }
        corners[index] = next + GRID;
        (next.x, height) = (next.x + rooms[index].x, height.max(next.y + rooms[index].y));
    }
    let mut sheet = Image::clear(width.next_multiple_of(GRID) + GRID, height + GRID);
    let sprites = cutouts.iter().zip(corners).map(|(cutout, at)| paste(&mut sheet, cutout, at));
    let sprites = sprites.collect();
    (sheet, sprites)
}

fn paste(sheet: &mut Image, cutout: &Cutout, at: UVec2) -> Sprite {
    let Cutout { image, corner, frame } = cutout;
    sheet.paste(image, at);
    let low = corner.saturating_sub(UVec2::splat(MARGIN)).as_vec2() + 0.5;
    let high = (corner + image.size() + MARGIN).min(*frame).as_vec2() - 0.5;
    let origin = at.as_vec2() - corner.as_vec2();
    Sprite {
        bounds: [low, high].map(|place| place / frame.as_vec2()),
        uv: [low, high].map(|place| (origin + place) / sheet.size().as_vec2()),
    }
}
