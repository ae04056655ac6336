//! Team colours: art is painted green, and its greens take the team's hue when drawn.
//!
//! A hue is in turns: 0 is red, 1/3 green and 2/3 blue.

/// The first eight teams' colours, as a name and a hue in degrees.
pub const PALETTE: [(&str, u16); 8] = [
    ("red", 0),
    ("blue", 216),
    ("yellow", 54),
    ("green", 120),
    ("purple", 270),
    ("cyan", 180),
    ("orange", 28),
    ("pink", 316),
];

const GREEN: f32 = 1.0 / 3.0;
const GREEN_REACH: f32 = 0.15;
const MIN_SATURATION: f32 = 0.2;

/// The hue of team number `team`. Past the palette, each round of teams halves every gap between
/// the hues already taken, so no two are the same.
pub fn team_hue(team: usize) -> f32 {
    let degrees = PALETTE[team % PALETTE.len()].1;
    let gaps = PALETTE.iter().map(|(_, other)| (other + 360 - degrees) % 360);
    let gap = gaps.filter(|gap| *gap > 0).min().unwrap_or(360);
    let round = (team / PALETTE.len()) as u16;
    let share = f32::from(round.reverse_bits()) / 65536.0;
    (f32::from(degrees) + f32::from(gap) * share) / 360.0
}

/// The most vivid colour of a hue, each channel from 0 to 1.
pub fn pure(hue: f32) -> [f32; 3] {
    [0.0, 4.0, 2.0].map(|shift| {
        let sixths = hue * 6.0 + shift;
        let sixths = sixths - 6.0 * libm::floorf(sixths / 6.0);
        ((sixths - 3.0).abs() - 1.0).clamp(0.0, 1.0)
    })
}

/// A light shade of `hue`, for text and marks on a dark ground.
pub fn label_colour(hue: f32) -> [u8; 3] {
    with_hue(92, 250, hue)
}

/// Whether [`recolour`] changes this colour: its HSL saturation is above 0.2, and its hue within
/// 0.15 of green.
pub fn is_green(colour: [u8; 3]) -> bool {
    let [red, green, blue] = colour.map(f32::from);
    let low = red.min(blue);
    let chroma = green - low;
    if green < red.max(blue) || chroma == 0.0 {
        return false;
    }
    let saturation = chroma / (255.0 - (green + low - 255.0).abs());
    let hue = (2.0 + (blue - red) / chroma) / 6.0;
    saturation > MIN_SATURATION && (hue - GREEN).abs() < GREEN_REACH
}

/// Gives a green colour the hue `hue`, keeping its saturation and lightness. Others are unchanged.
pub fn recolour(colour: [u8; 3], hue: f32) -> [u8; 3] {
    let [red, green, blue] = colour;
    if is_green(colour) { with_hue(red.min(blue), green, hue) } else { colour }
}

/// HSL's saturation and lightness depend only on the lowest and highest channel.
fn with_hue(low: u8, high: u8, hue: f32) -> [u8; 3] {
    pure(hue).map(|share| (crate::lerp(low.into(), high.into(), share) + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greens_take_the_hue_and_keep_their_shade() {
        assert_eq!(recolour([40, 200, 40], 0.0), [200, 40, 40]);
        assert_eq!(recolour([60, 120, 20], 2.0 / 3.0), [20, 20, 120]);
        assert_eq!(recolour([0, 255, 0], 1.0 / 12.0), [255, 128, 0]);
    }

    #[test]
    fn only_saturated_colours_near_green_change() {
        // 67 and 173 degrees, then saturation 0.22.
        for colour in [[225, 255, 0], [0, 255, 225], [100, 156, 100]] {
            assert_ne!(recolour(colour, 0.0), colour);
        }
        // 65 and 175 degrees, saturation 0.19, then colours with no green to them.
        for colour in
            [[234, 255, 0], [0, 255, 234], [104, 152, 104], [0; 3], [255; 3], [200, 30, 90]]
        {
            assert_eq!(recolour(colour, 0.0), colour);
        }
    }

    #[test]
    fn teams_past_the_palette_get_hues_of_their_own() {
        for (teams, least_degrees) in [(8, 25.0), (16, 12.0), (256, 0.5)] {
            for (a, b) in (0..teams).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let apart = crate::wrapped_delta(team_hue(a), team_hue(b), 1.0).abs() * 360.0;
                assert!(apart > least_degrees, "teams {a} and {b} are {apart} degrees apart");
            }
        }
    }
}
