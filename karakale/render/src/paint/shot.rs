//! The world as it was aimed at, and the painting of what its queue holds.

use crate::camera::Camera;
use crate::columns::Columns;
use crate::kernels::bit_set::StripSet;
use crate::kernels::decals::OnWall;
use crate::kernels::layers::Layers;
use crate::kernels::planes::PlaneLight;
use crate::kernels::spans::Rows;
use crate::kernels::sprites::Blit;
use crate::kernels::{Band, Block, Bounds, Lanes};
use crate::queue::{Layer, RenderQueue};
use crate::textures::Textures;

#[derive(Clone, Copy)]
pub(crate) struct Shot<'a> {
    pub camera: &'a Camera,
    pub columns: &'a Columns,
    pub queue: &'a RenderQueue,
    pub hands: &'a [Option<Blit>; 2],
    pub textures: &'a Textures,
    pub light: PlaneLight<'a>,
    /// The colour of the sky straight up.
    pub zenith: u32,
}

/// Adds the strips in which any of `boxes` meets the band.
#[inline(always)]
fn mark(strips: &mut StripSet, band: &Band, boxes: impl Iterator<Item = Bounds>) {
    for bounds in boxes {
        if band.meets(bounds.top, bounds.bottom) {
            strips.insert_all(bounds.strips());
        }
    }
}

impl Shot<'_> {
    /// The strips of a band that [`Self::paint_queue`] needs the depths of, and those that it paints on.
    #[inline(always)]
    pub(super) fn queued_strips<V: Lanes>(&self, band: &Band) -> [StripSet; 2] {
        let mut with_depths = StripSet::EMPTY;
        self.queue.layer_boxes.mark::<V>(Rows::of_band(band.top), &mut with_depths);
        mark(&mut with_depths, band, self.queue.floor_marks.iter().map(|mark| mark.bounds));
        let mut all = with_depths.clone();
        mark(&mut all, band, self.queue.decals.iter().map(|decal| decal.bounds));
        mark(&mut all, band, self.hands.iter().flatten().map(|hand| hand.bounds));
        [with_depths, all]
    }

    /// Decals, marks on floors, sprites and grates, and the viewer's hands. `room` is two bands.
    #[inline(always)]
    pub(super) fn paint_queue<V: Lanes>(
        &self,
        band: &mut Band,
        with_depths: &StripSet,
        room: &mut [Block],
    ) {
        let Self { camera, queue, textures, .. } = *self;
        let (sectors, mut layers) = (&self.columns.sectors, Layers::new(room));
        for decal in &queue.decals {
            if band.meets(decal.bounds.top, decal.bounds.bottom) {
                V::apart(
                    #[inline(always)]
                    || decal.paint::<V>(band, camera, sectors, &textures.sprites),
                );
            }
        }
        for strip in with_depths.iter() {
            layers.find_depths::<V>(band, strip, sectors, camera);
        }
        for mark in &queue.floor_marks {
            if band.meets(mark.bounds.top, mark.bounds.bottom) {
                V::apart(
                    #[inline(always)]
                    || mark.paint::<V>(band, layers.depths, camera, &textures.sprites),
                );
            }
        }
        queue.layer_boxes.meeting::<V>(
            Rows::of_band(band.top),
            #[inline(always)]
            |index, bounds| self.add_layer::<V>(band, &mut layers, queue.layers[index].1, bounds),
        );
        layers.finish::<V>(band);
        for hand in self.hands.iter().flatten() {
            if band.meets(hand.bounds.top, hand.bounds.bottom) {
                hand.paint::<V>(band, &textures.sprites);
            }
        }
    }

    #[inline(always)]
    fn add_layer<V: Lanes>(
        &self,
        band: &mut Band,
        layers: &mut Layers,
        layer: Layer,
        bounds: Bounds,
    ) {
        match layer {
            Layer::Sprite(sprite) => {
                let sprite = &self.queue.sprites[sprite as usize];
                if !layers.hide(bounds.columns()) || sprite.low_ceiling.is_some() {
                    V::apart(
                        #[inline(always)]
                        || {
                            layers.add_sprite::<V>(
                                band,
                                sprite,
                                self.camera,
                                &self.textures.sprites,
                            )
                        },
                    );
                }
            }
            Layer::Grate { sector, grate } => {
                let sector = &self.columns.sectors[usize::from(sector)];
                let (strip, patch) = &sector.grates[usize::from(grate)];
                if let Some(wall) = sector.wall_of(patch) {
                    let grate = OnWall { patch, wall, light: &sector.wall_light, strip: *strip };
                    layers.add_grate::<V>(band, grate, &self.textures.surfaces);
                }
            }
        }
    }
}
