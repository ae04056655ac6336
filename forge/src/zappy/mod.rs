//! The Zappy viewer's creature. It is green wherever its team's colour goes, and nowhere else.

mod clips;
mod creature;
mod props;

use glam::Vec3A;

use crate::model::{Area, Camera, Cel, Dot, Joint, Model, v};
use crate::recipe::ZAPPY;
use crate::{Asset, Image, Recipe};

/// A unit of the model is a pixel, and its origin is between the feet.
const FRAME: Area = Area { left: -64, right: 64, bottom: -8, top: 120 };
/// The view, in degrees: from the creature's right, so that it faces the right of the picture.
const AROUND: f32 = -38.0;
const ABOVE: f32 = 14.0;
const COLORS: usize = 200;

/// Builds the model as it is at a moment from 0 to 1 of a clip.
type Act = fn(&mut Model, f32);

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Loop,
    Once,
}

/// The folder of each clip, its number of frames, and what happens in it.
const CLIPS: &[(&str, u8, Play, Act)] = &[
    ("walk", 12, Play::Loop, clips::walk),
    ("iddle", 20, Play::Loop, clips::stand),
    ("iddle_sit", 20, Play::Loop, clips::doze),
    ("scream", 14, Play::Once, clips::shout),
    ("push", 12, Play::Once, clips::shove),
    ("fall_crouch", 18, Play::Once, clips::die),
    ("eat", 18, Play::Once, clips::eat),
    ("sit_anim", 14, Play::Once, clips::set_down),
    ("give birth", 20, Play::Once, clips::lay),
    ("spawn", 16, Play::Once, clips::hatch),
    ("egg", 16, Play::Loop, clips::rock),
    ("incantation_start", 16, Play::Loop, clips::chant),
    ("incantation_end", 18, Play::Once, clips::rejoice),
];

pub fn recipes() -> Vec<Recipe> {
    let recipe = |&(folder, frames, play, act): &(&'static str, u8, Play, Act)| {
        Recipe::new(ZAPPY, folder, move || {
            let file = |(moment, number)| {
                Asset::picture(format!("{folder}/{number}.png"), &draw(act, moment), COLORS)
            };
            moments(frames, play).zip(1..).map(file).collect()
        })
    };
    CLIPS.iter().map(recipe).collect()
}

/// A loop stops a frame short of 1, which is 0 again.
fn moments(frames: u8, play: Play) -> impl Iterator<Item = f32> {
    let steps = if play == Play::Loop { frames } else { frames - 1 };
    (0..frames).map(move |frame| f32::from(frame) / f32::from(steps))
}

fn draw(act: Act, moment: f32) -> Image {
    let mut model = Model::default();
    act(&mut model, moment);
    // The head would leave the mouth and belly in shadow.
    model.lamp(picture().point(v(15, 10, 110)), 0xffffff, 1.0, 320.0);
    outlined(&model.render(&Camera::orbit(AROUND, ABOVE, 1.0).sampled(3))).image(FRAME)
}

/// The joint on the ground whose x runs to the right of the picture.
fn stage() -> Joint {
    Joint::ROOT.yaw(AROUND)
}

/// The joint whose x and y are those of the picture, for things that face the viewer.
fn picture() -> Joint {
    stage().pitch(-ABOVE)
}

/// Adds a thin dark line, which keeps a small creature distinct on any ground and in a crowd.
fn outlined(cel: &Cel) -> Cel {
    let line = Cel::paint(FRAME, |x, y| {
        let near = Area { left: -1, right: 2, bottom: -1, top: 2 }.pixels();
        let cover: f32 = near.map(|(right, up)| cel.dot(x + right, y + up).alpha).sum();
        Dot { colour: Vec3A::splat(0.08), alpha: (cover / 2.6).min(1.0) * 0.9, glows: false }
    });
    cel.over(&line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clip_is_cut_off_by_its_frame() {
        for &(folder, frames, play, act) in CLIPS {
            for moment in moments(frames, play) {
                let mut model = Model::default();
                act(&mut model, moment);
                let area = model.render(&Camera::orbit(AROUND, ABOVE, 1.0).sampled(1)).area;
                assert_eq!(area.overlap(FRAME), area, "{folder} at {moment}");
            }
        }
    }

    #[test]
    fn every_clip_has_plenty_of_green_and_no_hue_that_is_nearly_green() {
        for &(folder, _, _, act) in CLIPS {
            let (mut green, mut doubtful) = (0, 0);
            for [r, g, b, _] in draw(act, 0.5).pixels.iter().map(|pixel| pixel.map(f32::from)) {
                let chroma = g - r.min(b);
                if g >= r.max(b) && chroma > 50.0 {
                    let turns_from_green = (b - r).abs() / chroma / 6.0;
                    *if turns_from_green < 0.1 { &mut green } else { &mut doubtful } += 1;
                }
            }
            assert!(green > 400 && doubtful * 40 < green, "{folder}: {green} and {doubtful}");
        }
    }

    #[test]
    fn loops_end_where_they_begin() {
        for &(folder, _, _, act) in CLIPS.iter().filter(|clip| clip.2 == Play::Loop) {
            let (first, last) = (draw(act, 0.0), draw(act, 0.9999));
            let pairs = first.pixels.iter().zip(&last.pixels);
            let moved = pairs.filter(|(a, b)| a[3].abs_diff(b[3]) > 100).count();
            assert!(moved < 20, "{folder} jumps by {moved} pixels");
        }
    }
}
