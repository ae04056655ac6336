//! The ways in which a server can depart from the protocol.

use std::borrow::Cow;
use std::ops::BitOrAssign;

use crate::Keyword;

macro_rules! deviations {
    ($($variant:ident $name:literal $expected:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Deviation {
            $($variant,)*
            /// The fields do not fit the keyword.
            Malformed(Keyword),
        }

        enum Bit {
            $($variant,)*
        }

        impl Deviation {
            const PLAIN: &[Self] = &[$(Self::$variant,)*];

            /// The name that scripts see.
            pub fn name(self) -> Cow<'static, str> {
                match self {
                    $(Self::$variant => $name.into(),)*
                    Self::Malformed(keyword) => format!("bad_{}", keyword.word()).into(),
                }
            }

            /// What the specification asks for instead.
            pub fn expected(self) -> &'static str {
                match self {
                    $(Self::$variant => $expected,)*
                    Self::Malformed(keyword) => keyword.layout(),
                }
            }

            #[inline]
            fn bit(self) -> usize {
                match self {
                    $(Self::$variant => Bit::$variant as usize,)*
                    Self::Malformed(keyword) => Self::PLAIN.len() + keyword as usize,
                }
            }
        }
    };
}

deviations! {
    // Seen in one line.
    UnknownOrEmpty "unknown_or_empty" "Each line starts with one of the protocol's 24 keywords.",
    NoHash "no_hash" "Player and egg ids are written with #, as in ppo #3 0 0 1.",
    StrayBlank "stray_blank" "One space between fields, and none at either end.",
    CarriageReturn "carriage_return" "A line ends with LF alone.",
    UpperCase "upper_case" "Keywords are in lower case.",
    ExtraFields "extra_fields" "Nothing follows a message's last field.",
    GluedLines "glued_lines" "Every message ends with a newline before the next one starts.",
    NulByte "nul_byte" "Lines are text: a C string's final NUL is not sent.",
    LineTooLong "line_too_long" "A newline comes within 65,536 bytes.",
    NegativeAmount "negative_amount" "Amounts are 0 or more.",
    ImpossibleId "impossible_id" "Ids count up from 0. Only a starting egg's parent is #-1.",
    Orientation0 "orientation_0" "Orientations are 1 north, 2 east, 3 south and 4 west.",
    // Seen only against the game so far.
    OffMap "off_map" "X is below the map's width, and Y below its height.",
    BeforeSize "before_size" "msz comes first, before any tile, player or egg.",
    SizeChanged "size_changed" "The map keeps its size for the whole game.",
    UnknownPlayer "unknown_player" "A player is named only between its pnw and its one pdi.",
    UnknownEgg "unknown_egg" "Each egg, starting eggs too, has an enw and then one ebo or edi.",
    RepeatedPlayer "repeated_player" "pnw is sent once for each player.",
    RepeatedEgg "repeated_egg" "enw is sent once for each egg, with an id of its own.",
    HatchBeforeBirth "ebo_before_pnw" "A birth is pnw, then pin, then ebo.",
    Jump "jump" "A ppo follows every step, so a player moves one tile at a time.",
    WrongAxes "wrong_axes" "A step facing 1 is y-1, facing 2 x+1, facing 3 y+1 and facing 4 x-1.",
    RitualLevel "pic_level" "pic gives the players' current level, not the one they will reach.",
    RitualWithoutEnd "pic_without_pie" "Every pic is followed by a pie, 300 time units later.",
    EndWithoutRitual "pie_without_pic" "One pie ends each ritual, on the tile of its pic.",
    MissingDeath "missing_pdi" "A player that the server has forgotten was announced by pdi.",
    EarlyVictory "early_seg" "A team wins when six of its players are level 8.",
    RepeatedVictory "repeated_seg" "seg is sent once.",
    OverLimit "over_limit" "At most 2,048 tiles a side, 256 teams, 50,000 players, 100,000 eggs, \
        8,192 rituals at once and 512 players in each: this viewer's limits, not the protocol's.",
}

const _: () = assert!(Deviation::PLAIN.len() + Keyword::ALL.len() <= u64::BITS as usize);

/// A set of kinds of deviation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deviations(u64);

impl Deviations {
    #[inline]
    pub fn add(&mut self, deviation: Deviation) {
        self.add_if(true, deviation);
    }

    #[inline]
    pub fn add_if(&mut self, condition: bool, deviation: Deviation) {
        self.0 |= u64::from(condition) << deviation.bit();
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, deviation: Deviation) -> bool {
        self.0 >> deviation.bit() & 1 == 1
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Deviation> {
        std::iter::from_fn(move || {
            let bit = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(match bit.checked_sub(Deviation::PLAIN.len()) {
                Some(keyword) => Deviation::Malformed(Keyword::ALL[keyword]),
                None => Deviation::PLAIN[bit],
            })
        })
    }
}

impl BitOrAssign for Deviations {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
