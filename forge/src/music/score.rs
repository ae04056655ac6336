//! Music as text. Lengths are in eighths, and `|` ends a bar, which must be full.
//!
//! A note is a letter, an accidental and an octave, then `:` and its length unless that is 1:
//! `F#4:3`. The accidentals are `#`, `b` and `d`, the slight flat of the Turkish modes. `-` is a
//! rest, and a `*` at the end asks for the instrument's ornament.

/// In semitones.
const SLIGHT_FLAT: f32 = -0.4;

#[derive(Clone, Copy)]
pub struct Note {
    /// In seconds, as `length` is.
    pub start: f32,
    pub length: f32,
    pub hertz: f32,
    /// The pitch that it slides from: that of the note before, unless a rest came between.
    pub from: f32,
    pub ornament: bool,
    /// From 0 to 1.
    pub force: f32,
}

impl Note {
    /// No two notes of a part have the same, so no two sound quite alike.
    pub fn seed(&self) -> u64 {
        u64::from(self.start.to_bits()) << 32 | u64::from(self.hertz.to_bits())
    }
}

pub fn hertz(name: &str) -> f32 {
    let sign = |sign| match sign {
        '#' => 1.0,
        'b' => -1.0,
        'd' => SLIGHT_FLAT,
        '0'..='9' => 12.0 * f32::from(sign as u8 - b'0'),
        letter => "C D EF G A B".find(letter).expect("a note's letter is from A to G") as f32,
    };
    const A4: f32 = 57.0;
    440.0 * ((name.chars().map(sign).sum::<f32>() - A4) / 12.0).exp2()
}

#[derive(Clone, Copy)]
pub struct Metre {
    /// In a bar.
    pub eighths: usize,
    /// Of an eighth.
    pub seconds: f32,
}

impl Metre {
    /// When a bar begins. The first is 0.
    pub fn time(self, bar: usize) -> f32 {
        (bar * self.eighths) as f32 * self.seconds
    }

    fn note(self, bar: usize, eighth: f32, length: f32, hertz: f32) -> Note {
        let (start, length) = (self.time(bar) + eighth * self.seconds, length * self.seconds);
        Note { start, length, hertz, from: hertz, ornament: false, force: 1.0 }
    }

    pub fn tune(self, first_bar: usize, text: &str) -> Vec<Note> {
        let (mut notes, mut before) = (Vec::new(), None);
        for (bar, words) in (first_bar..).zip(text.split('|')) {
            let mut eighth = 0.0;
            for word in words.split_whitespace() {
                let plain = word.trim_end_matches('*');
                let (name, length) = plain.split_once(':').unwrap_or((plain, "1"));
                let length: f32 = length.parse().expect("a length is a number");
                let pitch = (name != "-").then(|| hertz(name));
                notes.extend(pitch.map(|pitch| Note {
                    from: before.unwrap_or(pitch),
                    ornament: word != plain,
                    // Passing notes are lighter.
                    force: if length > 1.0 || eighth == 0.0 { 1.0 } else { 0.8 },
                    ..self.note(bar, eighth, length, pitch)
                }));
                (before, eighth) = (pitch, eighth + length);
            }
            assert_eq!(eighth, self.eighths as f32, "the length of the bar {words:?}");
        }
        notes
    }

    /// Holds each chord, a list of notes, for a bar, or for as many as it is repeated.
    pub fn held(self, first_bar: usize, chords: &[&str]) -> Vec<Note> {
        let (mut notes, mut bar) = (Vec::new(), first_bar);
        for run in chords.chunk_by(|a, b| a == b) {
            let length = (run.len() * self.eighths) as f32;
            notes.extend(run[0].split(' ').map(|name| self.note(bar, 0.0, length, hertz(name))));
            bar += run.len();
        }
        notes
    }

    /// Plays a chord a bar in `figure`, whose digits count its notes from the lowest.
    pub fn broken(self, first_bar: usize, chords: &[&str], figure: &str) -> Vec<Note> {
        let note = |(bar, eighth, digit): (usize, f32, u32)| {
            let name = chords[bar].split(' ').nth(digit as usize).expect("the chord has the note");
            let force = if eighth == 0.0 { 1.0 } else { 0.7 };
            Note { force, ..self.note(first_bar + bar, eighth, 2.0, hertz(name)) }
        };
        self.steps(chords.len(), figure).map(note).collect()
    }

    /// Strikes one pitch through `bars` bars in `figure`, whose digits are forces up to 9.
    pub fn beat(self, first_bar: usize, bars: usize, name: &str, figure: &str) -> Vec<Note> {
        let note = |(bar, eighth, digit): (usize, f32, u32)| Note {
            force: digit as f32 / 9.0,
            ..self.note(first_bar + bar, eighth, 1.0, hertz(name))
        };
        self.steps(bars, figure).map(note).collect()
    }

    /// The bar, eighth and value of each digit of a figure. Its bars repeat, each divided evenly
    /// among its signs, and `.` is a rest.
    fn steps(self, bars: usize, figure: &str) -> impl Iterator<Item = (usize, f32, u32)> {
        (0..bars).zip(figure.split('|').cycle()).flat_map(move |(bar, signs)| {
            assert!(signs.len().is_multiple_of(self.eighths), "the length of the bar {signs:?}");
            let step = self.eighths as f32 / signs.len() as f32;
            let digits = signs.chars().map(|sign| sign.to_digit(10)).enumerate();
            digits.filter_map(move |(index, digit)| Some((bar, index as f32 * step, digit?)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tune_has_its_times_and_pitches() {
        let notes = Metre { eighths: 4, seconds: 0.5 }.tune(1, "A4:3* Bb3 | -:2 Ed4:2");
        let read = |note: &Note| (note.start, note.length, note.hertz.round(), note.from.round());
        assert_eq!(
            notes.iter().map(read).collect::<Vec<_>>(),
            [(2.0, 1.5, 440.0, 440.0), (3.5, 0.5, 233.0, 440.0), (5.0, 1.0, 322.0, 322.0)]
        );
    }
}
