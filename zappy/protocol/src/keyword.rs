//! The three-letter words that start a server's lines.

macro_rules! keywords {
    ($($variant:ident $word:literal $fields:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($variant,)*
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            /// The line as the specification writes it.
            pub fn layout(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($word, $fields),)*
                }
            }

            pub fn from_word(word: &[u8]) -> Option<Self> {
                let word: [u8; 3] = word.try_into().ok()?;
                $(if word == $word.as_bytes() {
                    return Some(Self::$variant);
                })*
                None
            }
        }
    };
}

keywords! {
    Bct "bct" " X Y q0 q1 q2 q3 q4 q5 q6",
    Ppo "ppo" " #n X Y O, with O from 1 to 4",
    Pin "pin" " #n X Y q0 q1 q2 q3 q4 q5 q6",
    Pgt "pgt" " #n i, with i from 0 to 6",
    Pdr "pdr" " #n i, with i from 0 to 6",
    Pbc "pbc" " #n text",
    Pex "pex" " #n",
    Pfk "pfk" " #n",
    Plv "plv" " #n L, with L from 1 to 8",
    Pnw "pnw" " #n X Y O L team",
    Pdi "pdi" " #n",
    Pic "pic" " X Y L #n #n ..., with a space before each id",
    Pie "pie" " X Y R, with R 1 for success and 0 for failure",
    Enw "enw" " #e #n X Y",
    Ebo "ebo" " #e",
    Edi "edi" " #e",
    Msz "msz" " X Y, both above 0",
    Tna "tna" " team",
    Sgt "sgt" " T, with T a whole number above 0",
    Sst "sst" " T, with T a whole number above 0",
    Seg "seg" " team",
    Smg "smg" " text",
    Suc "suc" "",
    Sbp "sbp" "",
}
