//! What the readers of content, settings and the servers' files share.

use std::borrow::Cow;

/// A longer word, in characters, is not taken for a slip.
const LONGEST_SLIP: usize = 64;

pub struct Decoded<'a> {
    /// With no byte order mark, and `\n` at the ends of lines. U+FFFD stands for what was not text.
    pub text: Cow<'a, str>,
    /// All of the bytes were text.
    pub is_whole: bool,
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (mut text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    Decoded { is_whole: !is_malformed && !text.contains('\0'), text }
}

/// The known word that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let word = (length <= LONGEST_SLIP).then(|| word.to_lowercase())?;
    known
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|&(distance, known)| distance * 3 <= length.max(known.chars().count()))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_editors_save_gives_the_same_text() {
        let marked = "\u{feff}Zoë\r\n𝄞\r";
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [marked.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let bytes: Vec<u8> = bytes;
            let Decoded { text, is_whole } = decode(&bytes);
            assert_eq!((&*text, is_whole), ("Zoë\n𝄞\n", true));
        }
        assert!(!decode(b"Zo\xeb").is_whole && !decode(b"Z\0o\0").is_whole);
    }
}
