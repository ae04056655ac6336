//! The dressed stone of tall halls: walls, piers and windows of any height, and their vault.

use glam::{IVec2, Vec2, Vec2Swizzles, vec2};

use super::Texel;
use super::dressing::{
    Piece, cut_stone, long_banner, rising_damp, string_course, under_overhang, voussoirs,
};
use super::hall::joint;
use super::masonry::Block;
use super::material::{GOLD, metal, one_of, streaks, wobble};
use crate::color::{hex, smoothstep};
use crate::noise::{cells, pick};
use crate::outline::{arch, band, chamfer, circle, diamond, part, rectangle, repeat, round, spoke};

const LEAD: u32 = 0x16141a;

/// The colours of one kind of masonry.
#[derive(Clone, Copy)]
pub struct Gothic {
    blocks: &'static [u32],
    trim: &'static [u32],
    /// The ground of a window, and its flowers.
    glass: [u32; 2],
}

pub const LIMESTONE: Gothic = Gothic {
    blocks: &[0x9c9382, 0x989182, 0xa09684, 0x958e80, 0x9c907c],
    trim: &[0xa8a08e, 0xa39b8a],
    glass: [0x5080d8, 0xd84038],
};
pub const BASALT: Gothic = Gothic {
    blocks: &[0x565860, 0x5a5b62, 0x52545e, 0x5c5c60],
    trim: &[0x6c6c74, 0x686970],
    glass: [0x8850d0, 0x40a898],
};

impl Gothic {
    fn carved(self, at: Vec2, height: f32) -> Texel {
        cut_stone(at, self.trim, 0, 1.0).raised(height)
    }

    pub fn plain(self, at: Vec2) -> Texel {
        let block = Block::in_bond(wobble(at, 8, 0.002, 220), 8, 4, 0.45);
        let texel = block.laid(at, self.blocks, 0.0048, 0.55).shaded(1.0 + streaks(at, 221) * 0.2);
        if block.inside < 0.003 { texel.tinted(hex(self.blocks[0]) * 0.75, 1.0) } else { texel }
    }

    /// A moulded plinth with sunk panels.
    pub fn base(self, at: Vec2) -> Texel {
        let mut texel = self.plain(at);
        texel.lay(0.52 - at.y, |_| {
            cut_stone(at, self.blocks, part(at.x, 3.0), joint(at.x, 3.0)).shaded(0.85).raised(0.02)
        });
        let panel = vec2(repeat(at.x, 3.0), at.y - 0.695);
        texel.lay(circle(spoke(panel, 4.0) - vec2(0.054, 0.0), 0.056), |inside| {
            self.carved(at, 0.024 - 0.018 * chamfer(inside, 0.016)).shaded(0.55)
        });
        string_course(&mut texel, at, self.trim, [0.49, 0.55], 0.05);
        texel.lay(0.87 - at.y, |inside| {
            let along = at.x + 0.2;
            cut_stone(at, self.blocks, part(along, 2.0), joint(along, 2.0))
                .raised(0.03 + 0.025 * chamfer(inside, 0.03))
        });
        string_course(&mut texel, at, self.trim, [0.835, 0.875], 0.05);
        rising_damp(texel, at, 0.1)
    }

    /// A painted frieze over a row of little arches.
    pub fn cornice(self, at: Vec2) -> Texel {
        let mut texel = under_overhang(self.plain(at), at, 0.36);
        let own = vec2(repeat(at.x, 5.0), at.y - 0.385);
        texel.lay((-arch(own, 0.072, 0.04, 1.0)).max(own.y - 0.04), |inside| {
            self.carved(at, 0.03 + 0.012 * round(inside, 0.014))
        });
        let corbel = vec2(joint(at.x, 5.0), own.y - 0.04);
        texel.lay(arch(-corbel, 0.036, 0.04, 0.012), |inside| {
            self.carved(at, 0.03 + 0.024 * round(inside, 0.03))
        });
        texel.lay(at.y - 0.24, |_| cut_stone(at, &[0x74302e], 1, 1.0).raised(0.035));
        let flower = spoke(vec2(repeat(at.x, 5.0), at.y - 0.155), 4.0);
        let stud = diamond(vec2(joint(at.x, 5.0), at.y - 0.155), 0.022);
        texel.lay(circle(flower - vec2(0.026, 0.0), 0.021).min(stud), |inside| {
            metal(at, GOLD).raised(0.042 + 0.008 * round(inside, 0.014))
        });
        string_course(&mut texel, at, self.trim, [0.22, 0.27], 0.065);
        string_course(&mut texel, at, self.trim, [-0.01, 0.09], 0.085);
        texel
    }

    fn wall(self, at: Vec2, piece: Piece) -> Texel {
        match piece {
            Piece::Base => self.base(at),
            Piece::Main => self.plain(at),
            Piece::Cornice => self.cornice(at),
        }
    }

    pub fn banner(self, at: Vec2, piece: Piece) -> Texel {
        long_banner(self.wall(at, piece), at, piece)
    }

    /// A blind arch round a painted recess.
    pub fn blind_arch(self, at: Vec2) -> Texel {
        let mut texel = self.plain(at);
        let own = at - 0.5;
        let opening = arch(own, 0.3, 0.1, 1.0);
        voussoirs(&mut texel, at, self.trim, own, opening, 0.09);
        texel.lay(opening, |inside| {
            let ray = spoke(
                vec2(repeat(at.x + part(at.y, 6.0) as f32 / 12.0, 6.0), repeat(at.y, 6.0)),
                6.0,
            );
            let star = ray.x * 0.4 + ray.y.abs() < 0.013;
            cut_stone(at, &[if star { 0xc4a058 } else { 0x3c4c6c }], 1, 1.0)
                .shaded(0.5 + 0.5 * chamfer(inside, 0.16))
                .raised(-0.04)
        });
        texel.lay(band(opening, -0.04, 0.0), |inside| {
            self.carved(at, 0.02 * round(inside, 0.02) - 0.02)
        });
        texel
    }

    /// Clustered shafts that fill the width of a cell.
    pub fn pier(self, at: Vec2, piece: Piece) -> Texel {
        let x = (at.x - 0.5).abs();
        let mut texel = self.plain(at).shaded(0.6);
        let mut bulge = 0.0;
        for (middle, radius) in [(0.432, 0.06), (0.265, 0.085), (0.0, 0.15)] {
            texel.lay((x - middle).abs() - radius, |inside| {
                bulge = radius * 0.7 * round(inside, radius);
                let drum = part(at.y + 0.01, 4.0) + (middle * 40.0) as i32;
                let across = (x - middle) * (at.x - 0.5).signum() / radius;
                cut_stone(at, self.blocks, drum, joint(at.y + 0.01, 4.0) + 0.003)
                    .shaded(0.3 + 0.8 * (1.0 - across * across) - across * 0.2)
                    .raised(bulge)
            });
        }
        let rings: &[[f32; 2]] = match piece {
            Piece::Base => &[[0.6, 0.64], [0.66, 0.73]],
            Piece::Main => &[],
            Piece::Cornice => &[[0.1, 0.15], [0.4, 0.44]],
        };
        if piece == Piece::Cornice {
            texel.lay(band(at.y, 0.14, 0.4), |_| self.carved(at, bulge).shaded(0.35));
            for (top, shift) in [(0.15, 0.0), (0.25, 0.0625)] {
                let leaf = vec2(repeat(at.x + shift, 8.0), at.y - top - 0.08);
                texel.lay(arch(leaf, 0.052, 0.04, 0.07), |inside| {
                    let curl = 0.016 * round(inside, 0.02) + leaf.x.abs().min(0.012) * 0.5;
                    self.carved(at, bulge + 0.015 + curl - leaf.y * 0.2)
                });
            }
        }
        for &[top, bottom] in rings {
            texel.lay(band(at.y, top, bottom), |inside| {
                self.carved(at, bulge + 0.02 + 0.02 * round(inside, (bottom - top) / 2.0))
            });
        }
        let block = match piece {
            Piece::Base => 0.73 - at.y,
            Piece::Main => 1.0,
            Piece::Cornice => at.y - 0.1,
        };
        texel.lay(block, |inside| {
            cut_stone(at, self.blocks, part(at.x, 2.0), joint(at.x, 2.0))
                .raised(0.11 + 0.03 * chamfer(inside, 0.035))
        });
        if piece == Piece::Base { rising_damp(texel, at, 0.1) } else { texel }
    }

    /// A traceried window of two lights: its sill is in the base, and its head in the cornice.
    pub fn window(self, at: Vec2, piece: Piece) -> Texel {
        const SILL: f32 = 0.42;
        let mut texel = if piece == Piece::Base { self.base(at) } else { self.plain(at) };
        let x = (at.x - 0.5).abs();
        let light = vec2(x - 0.16, repeat(at.y, 2.0));
        let (opening, lights) = match piece {
            Piece::Base => ((x - 0.33).max(at.y - SILL), (light.x.abs() - 0.13).max(at.y - SILL)),
            Piece::Main => (x - 0.33, light.x.abs() - 0.13),
            Piece::Cornice => (
                arch(vec2(x, at.y - 0.66), 0.33, 0.2, 1.0),
                arch(vec2(light.x, at.y - 0.8), 0.13, 0.08, 1.0),
            ),
        };
        texel.lay(opening - 0.085, |inside| {
            let rolls = round(0.0215 - repeat(inside, 23.5).abs(), 0.0215);
            self.carved(at, 0.02 + 0.016 * rolls - inside * 0.3).shaded(0.7 - inside * 3.5)
        });
        texel.lay(opening, |_| self.carved(at, 0.016 * round(lights, 0.03) - 0.025).shaded(0.16));
        texel.lay(lights, |inside| {
            let medallion = circle(spoke(light, 4.0) - vec2(0.036, 0.0), 0.042);
            let lozenge = diamond(vec2(light.x * 2.2, light.y), 0.25);
            let color = match () {
                () if inside < 0.022 => 0xe0b058,
                () if circle(light, 0.024) < 0.0 => 0xfff0c0,
                () if medallion < 0.0 => self.glass[1],
                () if lozenge < 0.0 => 0xf0d898,
                () => self.glass[0],
            };
            let leads = [inside - 0.022, medallion, lozenge * 0.6, joint(at.y, 2.0)];
            glass(at, color, leads.iter().fold(inside, |near, lead| near.min(lead.abs() + 0.0015)))
        });
        match piece {
            Piece::Base => {
                texel.lay(rectangle(vec2(x, at.y - SILL - 0.04), 0.44, 0.04), |inside| {
                    self.carved(at, 0.03 + (at.y - SILL) * 0.4 + 0.01 * chamfer(inside, 0.01))
                        .shaded(0.6)
                })
            }
            Piece::Main => {}
            Piece::Cornice => {
                let rose = at - vec2(0.5, 0.44);
                let petal = circle((spoke(rose, 8.0) - vec2(0.115, 0.0)) * vec2(0.7, 1.0), 0.038);
                texel.lay(petal, |inside| {
                    glass(at, if inside > 0.02 { 0xf0d898 } else { self.glass[1] }, inside)
                });
                texel.lay(circle(rose, 0.048), |inside| glass(at, 0xffd060, inside));
                string_course(&mut texel, at, self.trim, [-0.01, 0.09], 0.085);
            }
        }
        texel
    }

    /// A bay of a vault: gilded stars on blue plaster, between stone ribs.
    pub fn rib_vault(self, at: Vec2) -> Texel {
        let own = (at - 0.5).abs();
        let web = if own.x > own.y { own } else { own.yx() };
        let mut texel = cut_stone(at, &[0x546890], 1, 1.0).shaded(1.25 - web.y * 1.8);
        for place in [vec2(0.22, 0.0), vec2(0.37, 0.13)] {
            let ray = spoke(web - place, 8.0);
            texel.lay(ray.x * 0.35 + ray.y.abs() - 0.015, |_| {
                Texel::new(hex(0xffd878) * 1.6, 0.008)
            });
        }
        for (across, half_width) in [((web.x - web.y) * 0.707, 0.034), (0.5 - web.x, 0.04)] {
            texel.lay(across - half_width - 0.014, |_| cut_stone(at, &[0xa84038], 1, 1.0));
            texel.lay(across - half_width, |inside| {
                let roll = round(inside, 0.012) * 0.01 + round(0.016 - across, 0.016) * 0.014;
                cut_stone(at, self.trim, 0, 1.0).shaded(1.6).raised(0.016 + roll)
            });
        }
        let boss = circle(spoke(at - 0.5, 8.0) - vec2(0.05, 0.0), 0.028).min(circle(own, 0.05));
        texel.lay(boss, |inside| {
            let heart = smoothstep(0.035, 0.0, own.length()) * 0.014;
            metal(at, GOLD).shaded(1.7).raised(0.05 + 0.014 * round(inside, 0.022) + heart)
        });
        texel
    }
}

fn glass(at: Vec2, color: u32, inside: f32) -> Texel {
    let pane = cells(at, IVec2::splat(20), 0.9, 222);
    if inside < 0.0045 || pane.edge < 0.0016 {
        return Texel::new(hex(LEAD), -0.03);
    }
    Texel::glowing(one_of(&[color], pane.id) * (0.55 + 0.6 * pick(pane.id, 1)), -0.032)
}
