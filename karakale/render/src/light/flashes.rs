//! Light that lasts for one frame: shots, blasts and glowing projectiles.

use arrayvec::ArrayVec;
use karakale_content::Light;
use karakale_sim::World;
use tilecast_core::Vec3;

use super::area::Area;
use super::baker::Baker;
use super::direct::Source;
use super::volume::Volume;
use crate::Simd;
use crate::camera::Camera;
use crate::effects::Effects;
use crate::kernels::Block;
use crate::things::aura;

/// The nearest of a frame's flashes are shown. None reaches further than this many cells.
const MAX_FLASHES: usize = 6;
const MAX_RADIUS: f32 = 7.0;
/// Flashes further away than this light nothing worth the work.
const RANGE: f32 = 24.0;
/// Of the light round a player who has a power-up.
const AURA_RADIUS: f32 = 2.2;
/// A flash whose tiles would take the frame's past this many is left out.
const MAX_TILES: usize = 1 << 14;

pub struct Flashes {
    areas: ArrayVec<Area, MAX_FLASHES>,
    /// What each area held before its flash.
    covered: Vec<Block>,
}

impl Flashes {
    pub fn new() -> Self {
        Self { areas: ArrayVec::new(), covered: Vec::with_capacity(MAX_TILES) }
    }

    pub fn take_away(&mut self, volume: &mut Volume) {
        while let Some(area) = self.areas.pop() {
            for row in (area.min.x..area.max.x).rev() {
                let tiles = volume.row(area, row);
                let kept = self.covered.len() - tiles.len();
                volume.tiles[tiles].copy_from_slice(&self.covered[kept..]);
                self.covered.truncate(kept);
            }
        }
    }

    pub fn add(
        &mut self,
        world: &World,
        effects: &Effects,
        camera: &Camera,
        baker: &mut Baker,
        simd: Simd,
    ) {
        for (_, place, light) in nearest(world, effects, camera) {
            let color = light.color.map(|channel| channel * camera.view.comfort.flashes);
            let source =
                Source::Flash(place, Light { color, radius: light.radius.min(MAX_RADIUS) });
            let volume = &baker.volume;
            let Some(area) = source.reach(volume.whole()) else { continue };
            let rows = (area.min.x..area.max.x).map(|row| &volume.tiles[volume.row(area, row)]);
            if self.covered.len() + rows.clone().map(<[_]>::len).sum::<usize>() <= MAX_TILES {
                rows.for_each(|tiles| self.covered.extend_from_slice(tiles));
                self.areas.push(area);
                baker.shine(world, source, area, simd);
            }
        }
    }
}

/// Each with the gap between the camera and its light, nearest first.
fn nearest(
    world: &World,
    effects: &Effects,
    camera: &Camera,
) -> ArrayVec<(f32, Vec3, Light), { MAX_FLASHES + 1 }> {
    let alpha = camera.view.alpha;
    let shots = world.scene().projectiles().values().filter_map(|shot| {
        let light = world.content().config.projectiles[shot.kind].light?;
        Some((shot.position_at(alpha).extend(shot.height_at(alpha)), light))
    });
    let auras = world.players().filter_map(|player| {
        let light = Light { color: aura(world, player)?, radius: AURA_RADIUS };
        Some((player.motion.eye_at(alpha), light))
    });
    let mut nearest = ArrayVec::<(f32, _, _), _>::new();
    for (place, light) in effects.glares(alpha).chain(shots).chain(auras) {
        let gap = place.truncate().distance(camera.view.position) - light.radius;
        if gap < RANGE && camera.depth(place.truncate()) > -light.radius {
            nearest.insert(nearest.partition_point(|other| other.0 <= gap), (gap, place, light));
            nearest.truncate(MAX_FLASHES);
        }
    }
    nearest
}
