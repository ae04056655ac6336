//! The Zappy viewer's pictures. The creature is green wherever its team's colour goes, and
//! nowhere else.

mod backdrop;
mod clips;
mod creature;
mod ground;
mod props;
mod regalia;
mod resources;
mod scenery;

use glam::{Vec2, vec2};

use crate::color::smoothstep;
use crate::model::{Area, Camera, Cel, Dot, Joint, Model, v};
use crate::recipe::ZAPPY;
use crate::{Asset, Image, Recipe};

/// In pixels from the model's origin, which is between the feet.
const FRAME: Area = Area { left: -80, right: 80, bottom: -10, top: 150 };
const PIXELS_PER_UNIT: f32 = 1.25;
const TOP_LEVEL: u8 = 8;
/// The view, in degrees: from the creature's right, so that it faces the right of the picture.
const AROUND: f32 = -38.0;
const ABOVE: f32 = 14.0;
const COLORS: usize = 200;

/// Builds the model as it is at a moment from 0 to 1 of a clip, and at a level.
type Act = fn(&mut Model, f32, u8);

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

/// Clips that are only seen at level 1.
const NEWBORN: [&str; 2] = ["spawn", "egg"];

pub fn recipes() -> Vec<Recipe> {
    let clip = |&(folder, frames, play, act): &(&'static str, u8, Play, Act)| {
        Recipe::new(ZAPPY, folder, move || clip_files(folder, moments(frames, play).collect(), act))
    };
    let rest = [
        Recipe::new(ZAPPY, "resources", resources::files),
        Recipe::new(ZAPPY, "scenery", scenery::files),
        Recipe::new(ZAPPY, "ground", ground::files),
        Recipe::new(ZAPPY, "sky", backdrop::files),
    ];
    CLIPS.iter().map(clip).chain(rest).collect()
}

/// The frames at level 1, and a sheet with a row for what each further level adds to them.
fn clip_files(folder: &str, moments: Vec<f32>, act: Act) -> Vec<Asset> {
    let (side, mut files) = (FRAME.width(), Vec::new());
    let top_level = if NEWBORN.contains(&folder) { 1 } else { TOP_LEVEL };
    let mut levels = Image::new(side * moments.len(), side * usize::from(top_level - 1));
    for (column, moment) in moments.into_iter().enumerate() {
        let mut shown = draw(act, moment, 1);
        let name = format!("{folder}/{}.png", column + 1);
        files.push(Asset::picture(name, &shown.image(FRAME), COLORS));
        for (row, level) in (2..=top_level).enumerate() {
            let layer = changes(&shown, &draw(act, moment, level));
            levels.paste(&layer.image(FRAME), column * side, row * side);
            shown = layer.over(&shown);
        }
    }
    if top_level > 1 {
        files.push(Asset::picture(format!("{folder}/levels.png"), &levels, COLORS));
    }
    files
}

/// What to paint over `before` to get `after`, less faint shadows and lone specks.
fn changes(before: &Cel, after: &Cel) -> Cel {
    const FAINT: f32 = 0.12;
    const FEWEST_NEIGHBOURS: usize = 4;
    let differs = |x, y| {
        let [old, new] = [before, after].map(|cel| cel.dot(x, y));
        let colour = (old.colour * old.alpha - new.colour * new.alpha).abs().max_element();
        colour.max(new.alpha - old.alpha) > FAINT
    };
    Cel::paint(after.area, |x, y| {
        let near = Area { left: -1, right: 2, bottom: -1, top: 2 }.moved(x, y).pixels();
        let changed = near.filter(|&(x, y)| differs(x, y)).count() >= FEWEST_NEIGHBOURS;
        if changed { after.dot(x, y) } else { Dot::default() }
    })
}

/// A loop stops a frame short of 1, which is 0 again.
fn moments(frames: u8, play: Play) -> impl Iterator<Item = f32> {
    let steps = if play == Play::Loop { frames } else { frames - 1 };
    (0..frames).map(move |frame| f32::from(frame) / f32::from(steps))
}

fn draw(act: Act, moment: f32, level: u8) -> Cel {
    let mut model = Model::default();
    act(&mut model, moment, level);
    // The head would leave the mouth and belly in shadow.
    model.lamp(picture().point(v(15, 10, 110)), 0xffffff, 1.0, 320.0);
    outlined(&model.render(&Camera::orbit(AROUND, ABOVE, PIXELS_PER_UNIT).exposed(1.35)), 2.6)
}

/// The joint on the ground whose x runs to the right of the picture.
fn stage() -> Joint {
    Joint::ROOT.yaw(AROUND)
}

/// The joint whose x and y are those of the picture, for things that face the viewer.
fn picture() -> Joint {
    stage().pitch(-ABOVE)
}

/// Adds a dark line `width` pixels wide, which keeps a small thing distinct on any ground and in
/// a crowd.
fn outlined(cel: &Cel, width: f32) -> Cel {
    let reach = width.ceil() as i32;
    let brush = Area { left: -reach, right: reach + 1, bottom: -reach, top: reach + 1 };
    let area = cel.area.moved(-reach, -reach).union(cel.area.moved(reach, reach));
    let line = Cel::paint(area, |x, y| {
        let ink = |(right, up): (i32, i32)| {
            let cover = cel.dot(x + right, y + up).alpha;
            if cover > 0.0 {
                cover + width - ((right * right + up * up) as f32).sqrt()
            } else {
                0.0
            }
        };
        let hidden = cel.dot(x, y).alpha == 1.0;
        let alpha = if hidden { 0.0 } else { brush.pixels().map(ink).fold(0.0, f32::max).min(1.0) };
        Dot { colour: v(0.07, 0.06, 0.11), alpha, glows: false }
    });
    cel.over(&line)
}

/// Puts a soft shadow on the ground at the origin, with these radii in pixels.
fn shadowed(cel: &Cel, radii: Vec2) -> Cel {
    let shadow = Cel::paint(Area::square(radii.x as i32 + 1), |x, y| {
        let away = (vec2(x as f32, y as f32) / radii).length();
        Dot { colour: v(0.02, 0.04, 0.07), alpha: 0.55 * smoothstep(1.0, 0.4, away), glows: false }
    });
    cel.over(&shadow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clip_is_cut_off_by_its_frame() {
        for &(folder, frames, play, act) in CLIPS {
            for moment in moments(frames, play) {
                let mut model = Model::default();
                act(&mut model, moment, if NEWBORN.contains(&folder) { 1 } else { TOP_LEVEL });
                let camera = Camera::orbit(AROUND, ABOVE, PIXELS_PER_UNIT).sampled(1);
                let area = model.render(&camera).area;
                assert_eq!(area.overlap(FRAME), area, "{folder} at {moment}");
            }
        }
    }

    #[test]
    fn every_clip_has_plenty_of_green_and_no_hue_that_is_nearly_green() {
        for &(folder, _, _, act) in CLIPS {
            let (mut green, mut doubtful) = (0, 0);
            let frame = draw(act, 0.5, 1).image(FRAME);
            for [r, g, b, _] in frame.pixels.iter().map(|pixel| pixel.map(f32::from)) {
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
    fn every_level_changes_the_creature_plainly() {
        let cels: Vec<Cel> = (1..=TOP_LEVEL).map(|level| draw(clips::stand, 0.0, level)).collect();
        for (level, pair) in (2..).zip(cels.windows(2)) {
            let layer = changes(&pair[0], &pair[1]).image(FRAME);
            let painted = layer.pixels.iter().filter(|pixel| pixel[3] > 128).count();
            assert!(painted > 250, "level {level} adds {painted} pixels");
        }
    }

    #[test]
    fn loops_end_where_they_begin() {
        for &(folder, _, _, act) in CLIPS.iter().filter(|clip| clip.2 == Play::Loop) {
            let [first, last] = [0.0, 0.9999].map(|t| draw(act, t, TOP_LEVEL).image(FRAME));
            let pairs = first.pixels.iter().zip(&last.pixels);
            let moved = pairs.filter(|(a, b)| a[3].abs_diff(b[3]) > 100).count();
            assert!(moved < 20, "{folder} jumps by {moved} pixels");
        }
    }
}
