//! The picture on a tile that stands for a height: its number, on a tint that lets the map show.

/// Digits of 3 by 5 dots. Each octal digit is a row, from the top.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const POINT: u16 = 0o00002;
/// In pixels.
const DOT: usize = 3;

/// One pixel of a square tile that is `side` across.
pub fn pixel(height: f32, side: usize, [x, y]: [usize; 2]) -> [u8; 4] {
    let text = height.to_string();
    let (left, top) = ((side - text.len() * 4 * DOT) / 2, (side - 5 * DOT) / 2);
    let [across, down] = [x.wrapping_sub(left) / DOT, y.wrapping_sub(top) / DOT];
    let is_ink = text.chars().nth(across / 4).is_some_and(|sign| {
        let dots = sign.to_digit(10).map_or(POINT, |digit| DIGITS[digit as usize]);
        across % 4 < 3 && down < 5 && dots >> (14 - down * 3 - across % 4) & 1 == 1
    });
    let warmth = (height * 30.0) as u8;
    if is_ink { [255; 4] } else { [warmth, 60, 255 - warmth, 130] }
}
