//! Cutting a byte stream into lines, in bounded memory, and showing them safely.

/// The longest line that is read. The reference server's longest are about 3,000 bytes.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// Gives the same lines however the stream is cut. A line over the limit is given once, cut to one
/// byte more than the limit, so that its length still shows what happened.
#[derive(Clone, Debug)]
pub struct LineSplitter {
    keep: usize,
    partial: Vec<u8>,
}

impl Default for LineSplitter {
    fn default() -> Self {
        Self::with_limit(MAX_LINE_BYTES)
    }
}

impl LineSplitter {
    pub fn with_limit(limit: usize) -> Self {
        Self { keep: limit + 1, partial: Vec::new() }
    }

    /// Calls `on_line` with each line that `bytes` completes, without its LF.
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(&[u8])) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', bytes) {
            let line = &bytes[start..end];
            if self.partial.is_empty() {
                on_line(&line[..line.len().min(self.keep)]);
            } else {
                self.hold(line);
                on_line(&self.partial);
                self.partial.clear();
            }
            start = end + 1;
        }
        self.hold(&bytes[start..]);
    }

    /// The start of a line whose end has not come.
    pub fn partial(&self) -> &[u8] {
        &self.partial
    }

    fn hold(&mut self, bytes: &[u8]) {
        let room = self.keep - self.partial.len();
        self.partial.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

/// At most `max_chars` of `bytes`, with whatever could drive a terminal or reorder text escaped.
pub fn printable(bytes: &[u8], max_chars: usize) -> String {
    let mut text = String::new();
    let mut pieces = bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().copied().map(Err))
    });
    for piece in pieces.by_ref().take(max_chars) {
        match piece {
            Err(byte) => text.push_str(&format!("\\x{byte:02x}")),
            Ok(control) if control.is_control() => {
                text.push_str(&format!("\\x{:02x}", u32::from(control)));
            }
            Ok(layout @ ('\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')) => {
                text.extend(layout.escape_unicode());
            }
            Ok(plain) => text.push(plain),
        }
    }
    if pieces.next().is_some() {
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_the_same_way_whatever_the_chunks() {
        for chunk in 1..20 {
            let (mut splitter, mut lines) = (LineSplitter::with_limit(4), Vec::new());
            for bytes in b"ab\n\n0123456789\ncd".chunks(chunk) {
                splitter.feed(bytes, |line| lines.push(printable(line, 99)));
            }
            assert_eq!(lines, ["ab", "", "01234"]);
            assert_eq!(splitter.partial(), b"cd");
        }
    }

    #[test]
    fn escapes_and_binary_stay_text() {
        assert_eq!(printable(b"\x1b[2J\0\xff\xc3\xa9", 99), "\\x1b[2J\\x00\\xffé");
        assert_eq!(printable("a\u{202e}bcd".as_bytes(), 3), "a\\u{202e}b…");
    }
}
