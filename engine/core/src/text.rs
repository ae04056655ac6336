//! Names and chat, which are bounded and stay text wherever they are shown.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// The most accents on one letter. A taller pile would climb into the lines around it.
const MAX_MARKS: usize = 2;

/// Letters, marks and signs that are drawn as nothing, and would let one name pass for another.
fn is_blank(character: char) -> bool {
    let is_filler = matches!(
        character,
        '\u{34f}'
            | '\u{115f}'
            | '\u{1160}'
            | '\u{17b4}'
            | '\u{17b5}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{ffa0}'
    );
    let selects_variant = matches!(
        character,
        '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
    );
    is_filler || selects_variant
}

/// Whether a character may be in a [`Text`]: a space, or something that shows and does not steer a
/// terminal or the direction of writing.
pub fn is_plain(character: char) -> bool {
    let group = character.general_category_group();
    let is_hidden = matches!(group, GeneralCategoryGroup::Other | GeneralCategoryGroup::Separator);
    character == ' ' || !(is_hidden || is_blank(character))
}

fn is_mark(character: char) -> bool {
    matches!(
        character.general_category(),
        GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark
    )
}

/// At most `CHARACTERS` plain characters in at most `BYTES`, with single spaces between words.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Text<const CHARACTERS: usize, const BYTES: usize>(ArrayString<BYTES>);

impl<const CHARACTERS: usize, const BYTES: usize> Text<CHARACTERS, BYTES> {
    pub const MAX_CHARACTERS: usize = CHARACTERS;

    /// Keeps what is plain in `text`, as far as it fits.
    pub fn clean(text: &str) -> Self {
        let mut kept = ArrayString::new();
        let (mut count, mut marks) = (0, 0);
        for character in text.chars() {
            let character = if character.is_whitespace() { ' ' } else { character };
            let starts_word = kept.is_empty() || kept.ends_with(' ');
            let is_mark = is_mark(character);
            if !is_plain(character)
                || (starts_word && (character == ' ' || is_mark))
                || (is_mark && marks == MAX_MARKS)
            {
                continue;
            }
            if count == CHARACTERS || kept.try_push(character).is_err() {
                break;
            }
            count += 1;
            marks = if is_mark { marks + 1 } else { 0 };
        }
        kept.truncate(kept.trim_end().len());
        Self(kept)
    }

    /// Letter case does not matter.
    pub fn reads_like(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|text| text.chars().flat_map(char::to_lowercase));
        own.eq(other)
    }

    /// With a number after it, for which its end makes room.
    #[must_use]
    pub fn numbered(&self, number: u8) -> Self {
        use fmt::Write;
        let mut suffix = ArrayString::<4>::new();
        write!(suffix, " {number}").expect("a space and three digits fit");
        let mut text = self.0;
        while text.chars().count() + suffix.len() > CHARACTERS
            || text.remaining_capacity() < suffix.len()
        {
            text.pop();
        }
        text.push_str(&suffix);
        Self::clean(&text)
    }
}

impl<const CHARACTERS: usize, const BYTES: usize> Deref for Text<CHARACTERS, BYTES> {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const CHARACTERS: usize, const BYTES: usize> fmt::Display for Text<CHARACTERS, BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl<const CHARACTERS: usize, const BYTES: usize> fmt::Debug for Text<CHARACTERS, BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl<const CHARACTERS: usize, const BYTES: usize> Serialize for Text<CHARACTERS, BYTES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de, const CHARACTERS: usize, const BYTES: usize> Deserialize<'de>
    for Text<CHARACTERS, BYTES>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ArrayString::<BYTES>::deserialize(deserializer).map(|text| Self::clean(&text))
    }
}
