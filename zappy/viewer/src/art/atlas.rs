//! All pictures in one texture, so that they are drawn together.

use glam::{UVec2, Vec2, uvec2};
use tilecast_core::Clip;
use zappy_protocol::Resource;
use zappy_protocol::rules::MAX_LEVEL;
use zappy_state::{Animation, Pose, Progress};

use super::pack::FRAME_SIDE;
use super::{Image, Pack, Shape, shapes};

const MIPMAPS: usize = 5;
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
    shapes: Vec<Sprite>,
    spheres: Vec<Sprite>,
    badges: Vec<Sprite>,
    clips: Vec<Vec<Sprite>>,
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
        let shapes = Shape::ALL.map(Shape::paint);
        let spheres = Resource::ALL.map(shapes::sphere);
        let badges: Vec<Image> = (1..=MAX_LEVEL).map(shapes::badge).collect();
        let frames: usize = pack.clips.iter().map(Vec::len).sum();
        let cells = (shapes.len() + spheres.len() + badges.len() + frames) as u32;
        let columns = cells.isqrt() + 1;
        let size = uvec2(columns, cells.div_ceil(columns)) * FRAME_SIDE;
        let pixels = vec![[0; 4]; size.element_product() as usize];
        let mut sheet = Image { width: size.x, height: size.y, pixels };
        let mut corners = (0..).map(|cell| uvec2(cell % columns, cell / columns) * FRAME_SIDE);
        let mut add = |images: &[Image]| -> Vec<Sprite> {
            images
                .iter()
                .zip(&mut corners)
                .map(|(image, at)| paste(&mut sheet, image, at))
                .collect()
        };
        let atlas = Self {
            shapes: add(&shapes),
            spheres: add(&spheres),
            badges: add(&badges),
            clips: pack.clips.iter().map(|clip| add(clip)).collect(),
        };
        let mut mipmaps = vec![sheet];
        for larger in 0..MIPMAPS - 1 {
            mipmaps.push(mipmaps[larger].halved());
        }
        (atlas, mipmaps)
    }

    pub fn shape(&self, shape: Shape) -> Sprite {
        self.shapes[shape as usize]
    }

    pub fn sphere(&self, resource: Resource) -> Sprite {
        self.spheres[resource as usize]
    }

    pub fn badge(&self, level: u8) -> Sprite {
        self.badges[usize::from(level) - 1]
    }

    /// `seconds` drives the clips that loop.
    pub fn frame(&self, pose: Pose, seconds: f32) -> Sprite {
        let sprites = &self.clips[pose.animation as usize];
        let frames = sprites.len() as u32;
        let index = match pose.progress {
            Progress::Once(share) => Clip::frame_at_phase(frames, share),
            Progress::Looping { pace } => {
                let rate = loop_rate(pose.animation).max(frames as f32 / MAX_LOOP_SECONDS);
                Clip { frames, frames_per_second: rate * pace }.looped(seconds)
            }
        };
        sprites[index as usize]
    }
}

fn paste(sheet: &mut Image, image: &Image, corner: UVec2) -> Sprite {
    // Smaller mipmaps blur outwards by about this much.
    const MARGIN: u32 = 4;
    let (mut low, mut high) = (UVec2::splat(FRAME_SIDE), UVec2::ZERO);
    for (y, row) in (0..).zip(image.pixels.chunks(FRAME_SIDE as usize)) {
        let start = ((corner.y + y) * sheet.width + corner.x) as usize;
        sheet.pixels[start..start + row.len()].copy_from_slice(row);
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        if let (Some(first), Some(last)) = (row.iter().position(shows), row.iter().rposition(shows))
        {
            (low, high) = (low.min(uvec2(first as u32, y)), high.max(uvec2(last as u32, y) + 1));
        }
    }
    let low = low.min(high).saturating_sub(UVec2::splat(MARGIN)).as_vec2() + 0.5;
    let high = (high + MARGIN).min(UVec2::splat(FRAME_SIDE)).as_vec2() - 0.5;
    let size = uvec2(sheet.width, sheet.height).as_vec2();
    Sprite {
        bounds: [low, high].map(|at| at / FRAME_SIDE as f32),
        uv: [low, high].map(|at| (corner.as_vec2() + at) / size),
    }
}
