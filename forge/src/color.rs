//! Colours are linear light in a `Vec3` until they are written to an image.

use glam::Vec3;

/// The linear colour of an sRGB `0xRRGGBB`.
pub fn hex(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    from_srgb([red, green, blue])
}

pub fn from_srgb(bytes: [u8; 3]) -> Vec3 {
    Vec3::from_array(bytes.map(|byte| {
        let value = f32::from(byte) / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    }))
}

/// Light beyond 0 to 1 is clipped.
pub fn to_srgb(color: Vec3) -> [u8; 3] {
    color.to_array().map(|light| {
        let value = if light <= 0.003_130_8 {
            light * 12.92
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        };
        (value * 255.0).round() as u8
    })
}

/// The colour at `at` along a gradient of `(position, 0xRRGGBB)` stops in rising order.
pub fn gradient(stops: &[(f32, u32)], at: f32) -> Vec3 {
    let next = stops.partition_point(|stop| stop.0 < at).clamp(1, stops.len() - 1);
    let ((from, low), (to, high)) = (stops[next - 1], stops[next]);
    // Mixing square roots is near enough to how the eye would space the steps.
    let mixed = hex(low).sqrt().lerp(hex(high).sqrt(), ((at - from) / (to - from)).clamp(0.0, 1.0));
    mixed * mixed
}

/// 0 at `from`, 1 at `to` and a smooth step between. `from` may be the greater.
pub fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_linear_light() {
        for byte in 0..=255 {
            assert_eq!(to_srgb(from_srgb([byte; 3])), [byte; 3]);
        }
    }
}
