//! Adds up the sounds and music that are playing. It needs no device and allocates nothing.

use super::Piece;
use super::music::Music;

/// When all are in use, a new sound takes the place of the quietest, unless it is quieter still.
pub const VOICES: usize = 48;

/// Seconds that a change of placement takes, so that it does not click.
const GLIDE_SECONDS: f32 = 0.01;
/// Seconds that the limiter takes to let go after a peak.
const RECOVERY_SECONDS: f32 = 0.3;

/// Mono sound.
#[derive(Clone, Debug)]
pub struct Sample {
    pub rate: u32,
    pub frames: Vec<i16>,
}

/// How a sound reaches the ears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Left and right.
    pub gains: [f32; 2],
    /// Higher frequencies than this are dulled.
    pub cutoff_hertz: f32,
}

impl Placement {
    /// A cutoff that changes nothing.
    pub const CLEAR_HERTZ: f32 = 40_000.0;

    pub fn centred(gain: f32) -> Self {
        Self { gains: [gain; 2], cutoff_hertz: Self::CLEAR_HERTZ }
    }

    #[must_use]
    pub fn scaled(self, gain: f32) -> Self {
        Self { gains: self.gains.map(|ear| ear * gain), ..self }
    }

    fn loudness(self) -> f32 {
        self.gains[0] + self.gains[1]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// `tag` is the caller's name for the sound, by which to move it later.
    Play {
        tag: u32,
        sample: usize,
        speed: f32,
        placement: Placement,
    },
    Move {
        tag: u32,
        placement: Placement,
    },
    /// Of everything.
    Volume(f32),
    /// Fades to this piece, unless it is playing already, or to silence.
    Music(Option<usize>),
    MusicVolume(f32),
}

#[derive(Clone, Copy)]
struct Voice {
    tag: u32,
    sample: usize,
    position: f64,
    step: f64,
    placement: Placement,
    gains: [f32; 2],
    filtered: f32,
}

pub struct Mixer {
    samples: Vec<Sample>,
    rate: f32,
    voices: [Option<Voice>; VOICES],
    music: Music,
    volume: f32,
    limiter: f32,
}

impl Mixer {
    pub fn new(samples: Vec<Sample>, rate: u32) -> Self {
        let (voices, music) = ([None; VOICES], Music::new(Vec::new()));
        Self { samples, rate: rate as f32, voices, music, volume: 1.0, limiter: 1.0 }
    }

    /// [`Command::Music`] chooses among `pieces` by their order. One that is `None` is silence.
    #[must_use]
    pub fn with_music(self, pieces: Vec<Option<Piece>>) -> Self {
        Self { music: Music::new(pieces), ..self }
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Play { tag, sample, speed, placement } => {
                let Some(source) = self.samples.get(sample) else { return };
                let step = f64::from(source.rate as f32 * speed / self.rate);
                let loudness =
                    |slot: &Option<Voice>| slot.map_or(-1.0, |voice| voice.placement.loudness());
                let quietest =
                    self.voices.iter_mut().min_by(|a, b| loudness(a).total_cmp(&loudness(b)));
                if let Some(slot) = quietest.filter(|slot| loudness(slot) <= placement.loudness()) {
                    let gains = placement.gains;
                    *slot = Some(Voice {
                        tag,
                        sample,
                        position: 0.0,
                        step,
                        placement,
                        gains,
                        filtered: 0.0,
                    });
                }
            }
            Command::Move { tag, placement } => {
                let tagged = self.voices.iter_mut().flatten().filter(|voice| voice.tag == tag);
                tagged.for_each(|voice| voice.placement = placement);
            }
            Command::Volume(volume) => self.volume = volume,
            Command::Music(piece) => self.music.chosen = piece,
            Command::MusicVolume(volume) => self.music.volume = volume,
        }
    }

    /// Writes the next stereo frames, between -1 and 1.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        self.music.add_to(frames, self.rate);
        for slot in &mut self.voices {
            if let Some(voice) = slot
                && !voice.add_to(frames, &self.samples[voice.sample].frames, self.rate)
            {
                *slot = None;
            }
        }
        for frame in frames {
            let peak = frame[0].abs().max(frame[1].abs()) * self.volume;
            let recovered = self.limiter + (1.0 - self.limiter) / (RECOVERY_SECONDS * self.rate);
            self.limiter = recovered.min(0.98 / peak.max(0.98));
            *frame = frame.map(|value| value * self.volume * self.limiter);
        }
    }
}

impl Voice {
    /// Returns whether there is more to play.
    fn add_to(&mut self, frames: &mut [[f32; 2]], source: &[i16], rate: f32) -> bool {
        let openness = 1.0 - (-std::f32::consts::TAU * self.placement.cutoff_hertz / rate).exp();
        let glide = 1.0 / (GLIDE_SECONDS * rate);
        for frame in frames {
            let index = self.position as usize;
            let Some(&[before, after]) = source.get(index..index + 2) else { return false };
            let between = (self.position - index as f64) as f32;
            let value = f32::from(before) * (1.0 - between) + f32::from(after) * between;
            self.filtered += (value / 32768.0 - self.filtered) * openness;
            for (ear, output) in frame.iter_mut().enumerate() {
                self.gains[ear] += (self.placement.gains[ear] - self.gains[ear]) * glide;
                *output += self.filtered * self.gains[ear];
            }
            self.position += self.step;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tenth of a second of 5.5 kHz, at half of full scale.
    fn mixer() -> Mixer {
        let frames = [0, 16384, 0, -16384].into_iter().cycle().take(2205).collect();
        Mixer::new(vec![Sample { rate: 22_050, frames }], 44_100)
    }

    fn play(mixer: &mut Mixer, placement: Placement) {
        mixer.obey(Command::Play { tag: 7, sample: 0, speed: 1.0, placement });
    }

    fn peaks(mixer: &mut Mixer, frames: usize) -> [f32; 2] {
        let mut mixed = vec![[0.0; 2]; frames];
        mixer.mix(&mut mixed);
        [0, 1].map(|ear| mixed.iter().map(|frame| frame[ear].abs()).fold(0.0, f32::max))
    }

    #[test]
    fn a_sound_follows_its_placement_and_ends_on_time() {
        let mut mixer = mixer();
        play(&mut mixer, Placement { gains: [1.0, 0.0], ..Placement::centred(0.0) });
        assert!(matches!(peaks(&mut mixer, 100), [0.49..0.51, 0.0]));
        mixer.obey(Command::Move {
            tag: 7,
            placement: Placement { gains: [0.0, 1.0], ..Placement::centred(0.0) },
        });
        peaks(&mut mixer, 4200);
        assert!(matches!(peaks(&mut mixer, 110), [0.0..0.01, 0.49..0.51]));
        assert_eq!(peaks(&mut mixer, 100), [0.0; 2]);
    }

    #[test]
    fn a_low_cutoff_dulls_a_high_note() {
        let mut mixer = mixer();
        play(&mut mixer, Placement { cutoff_hertz: 500.0, ..Placement::centred(1.0) });
        assert!(matches!(peaks(&mut mixer, 1000), [0.01..0.1, _]));
    }

    #[test]
    fn more_sounds_than_voices_never_clip() {
        let mut mixer = mixer();
        (0..VOICES * 2).for_each(|_| play(&mut mixer, Placement::centred(1.0)));
        assert!(matches!(peaks(&mut mixer, 1000), [0.9..1.0, 0.9..1.0]));
    }
}
