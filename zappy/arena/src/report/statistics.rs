//! The little statistics that the report needs.

use serde::Serialize;

/// The normal distribution's bound for 95% confidence.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub min: u64,
    pub p10: u64,
    pub median: u64,
    pub p90: u64,
    pub max: u64,
}

impl Spread {
    /// By nearest rank, so that each figure is that of a real game.
    pub fn of(values: impl Iterator<Item = u64>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable();
        let (min, max) = (*values.first()?, *values.last()?);
        let at = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        Some(Self { min, p10: at(10), median: at(50), p90: at(90), max })
    }
}

/// Wilson's interval, which unlike the usual one holds for rates near 0 and 1.
pub fn confidence(wins: usize, games: usize) -> [f64; 2] {
    let (wins, games) = (wins as f64, games as f64);
    let centre = wins + Z * Z / 2.0;
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - reach, centre + reach].map(|bound| (bound / (games + Z * Z)).clamp(0.0, 1.0))
}

/// The exact two-sided sign test: how likely a fair coin is to give a split at least this uneven.
pub fn sign_test(heads: usize, tails: usize) -> f64 {
    let throws = heads + tails;
    // In logarithms, since 2 to the power of -throws is soon too small for a float.
    let (mut term, mut tail) = (-(throws as f64) * 2_f64.ln(), 0.0);
    for count in 0..=heads.min(tails) {
        tail += term.exp();
        term += ((throws - count) as f64 / (count + 1) as f64).ln();
    }
    (2.0 * tail).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let spread = Spread::of((1..=20).rev());
        assert_eq!(spread, Some(Spread { min: 1, p10: 2, median: 10, p90: 18, max: 20 }));
        assert_eq!(Spread::of(7..8).map(|spread| spread.p10), Some(7));
        assert_eq!(Spread::of(0..0), None);
    }

    #[test]
    fn the_interval_is_wilsons() {
        let per_mille = |wins, games| confidence(wins, games).map(|rate| (rate * 1000.0).round());
        assert_eq!(per_mille(50, 100), [404.0, 596.0]);
        assert_eq!(per_mille(100, 100), [963.0, 1000.0]);
    }

    #[test]
    fn the_sign_test_is_exact() {
        let splits = [(0, 0), (5, 0), (2, 8), (60, 40), (5100, 4900)];
        let chances = splits.map(|(heads, tails)| (sign_test(heads, tails) * 10_000.0).round());
        assert_eq!(chances, [10_000.0, 625.0, 1094.0, 569.0, 466.0]);
    }
}
