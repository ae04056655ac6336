//! The further maps in `maps/NAME.txt`, each under a line such as `--- floor_height`.

use std::fmt;

use super::MapRow;
use crate::diagnostics::Place;
use crate::limits::MAX_HEIGHT;
use crate::{Layer, STEP_HEIGHT, Severity};

/// A map of the same size as the first, which is laid over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    pub kind: OverlayKind,
    pub rows: Vec<MapRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OverlayKind {
    /// Characters of the legend. Their things stand in this layer unless they name another.
    Legend(Layer),
    /// The characters `0` to `9` and `a` to `z` are heights of 0 to 35 times the `unit`.
    Heights { key: HeightKey, unit: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeightKey {
    Floor,
    Ceiling,
    Top,
}

const MARK: &str = "---";
const HIGHEST_DIGIT: f32 = 35.0;

/// The word after the mark.
const KINDS: [(&str, OverlayKind); 5] = [
    ("overlay", OverlayKind::Legend(Layer::Ground)),
    ("on_top", OverlayKind::Legend(Layer::Top)),
    ("floor_height", OverlayKind::Heights { key: HeightKey::Floor, unit: STEP_HEIGHT }),
    ("ceiling_height", OverlayKind::Heights { key: HeightKey::Ceiling, unit: STEP_HEIGHT }),
    ("top", OverlayKind::Heights { key: HeightKey::Top, unit: STEP_HEIGHT }),
];

impl Overlay {
    /// Whether a character leaves its cell as it is.
    pub fn is_blank(character: char) -> bool {
        matches!(character, '.' | '#')
    }

    /// A row has no blanks, so it is never taken for a heading.
    pub(super) fn is_heading(line: &str) -> bool {
        line.strip_prefix(MARK).is_some_and(|rest| rest.starts_with(char::is_whitespace))
    }
}

impl OverlayKind {
    pub(super) fn read(heading: &str, place: Place) -> Option<Self> {
        let mut words = heading.split_whitespace().skip(1);
        let word = words.next().unwrap_or_default();
        let Some(&(_, mut kind)) = KINDS.iter().find(|it| it.0.eq_ignore_ascii_case(word)) else {
            place.unknown(Severity::Error, "overlay", word, KINDS.iter().map(|it| it.0));
            return None;
        };
        if let Self::Heights { unit, .. } = &mut kind
            && let Some(written) = words.next()
        {
            *unit = written.parse().unwrap_or(f32::NAN);
            let most = (MAX_HEIGHT / HIGHEST_DIGIT).floor();
            if !(0.01..=most).contains(unit) {
                place.error(format!("the unit of height must be a number from 0.01 to {most}"));
                return None;
            }
        }
        if let Some(extra) = words.next() {
            place.error(format!("{} means nothing here", crate::problem::quoted(extra)));
        }
        Some(kind)
    }
}

/// The heading.
impl fmt::Display for OverlayKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (usual, own_unit) = match *self {
            Self::Heights { key, unit } => (Self::Heights { key, unit: STEP_HEIGHT }, Some(unit)),
            legend => (legend, None),
        };
        let word = KINDS.iter().find(|it| it.1 == usual).map_or("", |it| it.0);
        write!(f, "{MARK} {word}")?;
        own_unit.map_or(Ok(()), |unit| write!(f, " {unit}"))
    }
}
