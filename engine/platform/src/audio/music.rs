//! Plays one piece of music at a time, and fades from each to the next.

use super::Piece;

const FADE_SECONDS: f32 = 1.5;
/// Seconds that a change of volume takes, so that it does not click.
const GLIDE_SECONDS: f32 = 0.05;

struct Deck {
    piece: Piece,
    /// How far it has faded in, from 0 to 1.
    presence: f32,
    /// Its last four frames. The output is `between` the middle two.
    recent: [[f32; 2]; 4],
    between: f32,
}

pub(super) struct Music {
    decks: Vec<Option<Deck>>,
    pub chosen: Option<usize>,
    pub volume: f32,
    gain: f32,
}

impl Music {
    pub fn new(pieces: Vec<Option<Piece>>) -> Self {
        let deck = |piece| Deck { piece, presence: 0.0, recent: [[0.0; 2]; 4], between: 0.0 };
        Self {
            decks: pieces.into_iter().map(|piece| piece.map(deck)).collect(),
            chosen: None,
            volume: 1.0,
            gain: 0.0,
        }
    }

    pub fn add_to(&mut self, frames: &mut [[f32; 2]], rate: f32) {
        // In silence nothing can click, and a piece must not start louder than it is set.
        if self.decks.iter().flatten().all(|deck| deck.presence == 0.0) {
            self.gain = self.volume;
        }
        let (gain, glide) = (self.gain, 1.0 / (GLIDE_SECONDS * rate));
        let gain_at = |frame: usize| {
            let reach = frame as f32 * glide;
            gain + (self.volume - gain).clamp(-reach, reach)
        };
        for (index, deck) in self.decks.iter_mut().enumerate() {
            let is_chosen = self.chosen == Some(index);
            let Some(deck) = deck.as_mut().filter(|deck| is_chosen || deck.presence > 0.0) else {
                continue;
            };
            let fade = if is_chosen { 1.0 } else { -1.0 } / (FADE_SECONDS * rate);
            for (at, frame) in frames.iter_mut().enumerate() {
                deck.presence = (deck.presence + fade).clamp(0.0, 1.0);
                // Unrelated sounds add by their power, so this keeps the sum level.
                let level = deck.presence.sqrt() * gain_at(at);
                let [left, right] = deck.next_frame(rate);
                *frame = [frame[0] + left * level, frame[1] + right * level];
            }
            if deck.presence == 0.0 {
                deck.piece.rewind();
            }
        }
        self.gain = gain_at(frames.len());
    }
}

impl Deck {
    /// At the device's `rate`, on a Catmull-Rom curve through the piece's frames.
    fn next_frame(&mut self, rate: f32) -> [f32; 2] {
        self.between += self.piece.rate() as f32 / rate;
        while self.between >= 1.0 {
            let [_, a, b, c] = self.recent;
            (self.recent, self.between) = ([a, b, c, self.piece.next_frame()], self.between - 1.0);
        }
        [0, 1].map(|ear| {
            let ([a, b, c, d], t) = (self.recent.map(|frame| frame[ear]), self.between);
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * bend)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::piece::tests::TONE;
    use super::*;

    const RATE: f32 = 48_000.0;

    fn hear(music: &mut Music, seconds: f32) -> Vec<f32> {
        let mut frames = vec![[0.0; 2]; (seconds * RATE) as usize];
        frames.chunks_mut(512).for_each(|chunk| music.add_to(chunk, RATE));
        frames.iter().map(|frame| frame[0]).collect()
    }

    fn peak(wave: &[f32]) -> f32 {
        wave.iter().fold(0.0, |peak, value| value.abs().max(peak))
    }

    #[test]
    fn music_fades_in_keeps_its_pitch_follows_its_volume_and_fades_out() {
        let mut music = Music::new(vec![Piece::open(TONE).ok()]);
        assert_eq!(peak(&hear(&mut music, 0.1)), 0.0);
        music.chosen = Some(0);
        assert!(matches!(peak(&hear(&mut music, 0.1)), 0.05..0.15));
        hear(&mut music, FADE_SECONDS);
        let second = hear(&mut music, 1.0);
        let rises = second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(matches!((rises, peak(&second)), (439..=441, 0.47..0.55)));
        music.volume = 0.5;
        hear(&mut music, GLIDE_SECONDS);
        assert!(matches!(peak(&hear(&mut music, 0.1)), 0.23..0.28));
        music.chosen = None;
        assert!(peak(&hear(&mut music, FADE_SECONDS + 0.01)) > 0.2);
        assert_eq!(peak(&hear(&mut music, 0.1)), 0.0);
    }

    #[test]
    fn music_that_is_muted_at_its_start_is_never_heard() {
        let mut music = Music::new(vec![Piece::open(TONE).ok()]);
        hear(&mut music, 0.1);
        (music.volume, music.chosen) = (0.0, Some(0));
        assert_eq!(peak(&hear(&mut music, 0.1)), 0.0);
    }

    #[test]
    fn one_piece_comes_in_as_the_other_goes() {
        let mut music = Music::new([TONE; 2].map(|file| Some(Piece::open(file).unwrap())).into());
        music.chosen = Some(0);
        hear(&mut music, FADE_SECONDS);
        music.chosen = Some(1);
        hear(&mut music, FADE_SECONDS / 2.0);
        assert!(music.decks.iter().flatten().all(|deck| (0.48..0.52).contains(&deck.presence)));
    }
}
