//! Reads content, pictures and sounds, once, at start-up.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use karakale_content::{
    Content, Difficulty, Files, Id, Level, Loaded, Music, Problem, Report, Sound, load,
};
use karakale_render::{Backdrop, PictureError, Textures, unusable_pictures};
use tilecast_platform::audio::{Piece, Sample};

const MAX_SOUND_SECONDS: u32 = 60;
pub(crate) const TITLE_PICTURE: &str = "pictures/title.png";

pub struct Assets {
    pub(crate) files: Files,
    pub warnings: Report,
    pub content: Content,
    /// The level that was asked for.
    pub level: Option<Id<Level>>,
    pub difficulty: Id<Difficulty>,
}

impl Assets {
    pub fn from_files(files: Files, level: Option<&str>, difficulty: Option<&str>) -> Result<Self> {
        let Loaded { content, warnings } = load(&files)?;
        let find_level =
            |name| content.levels.find(name).with_context(|| format!("there is no level {name:?}"));
        let level = level.map(find_level).transpose()?;
        let (difficulties, name) = (&content.config.difficulties, difficulty.unwrap_or("normal"));
        let difficulty = difficulties.find(name).with_context(|| {
            let names: Vec<_> = difficulties.iter().map(|(id, _)| difficulties.name(id)).collect();
            format!("there is no difficulty {name:?}; choose from {}", names.join(", "))
        })?;
        Ok(Self { files: files.with_media(), warnings, content, level, difficulty })
    }

    /// The level that was asked for, or else the campaign's first.
    pub fn first_level(&self) -> Id<Level> {
        self.level.or(self.content.config.campaign.levels().next()).unwrap_or(Id::new(0))
    }

    /// They are decoded a level at a time, but a mod's are all checked now.
    pub fn textures(&self) -> Result<Textures, Report> {
        let errors = unusable_pictures(&self.content, &self.files);
        if !errors.is_empty() {
            return Err(self.report(&errors));
        }
        Ok(Textures::by_level(&self.content, self.files.clone()))
    }

    /// Decoded now, for measurements that a level's first frame must not disturb.
    pub fn all_textures(&self) -> Result<Textures, Report> {
        Textures::all(&self.content, &self.files).map_err(|errors| self.report(&errors))
    }

    fn report(&self, errors: &[PictureError]) -> Report {
        let problem =
            |it: &PictureError| Problem::with_file(self.files.origin(&it.path), &it.cause);
        Report { problems: errors.iter().map(problem).collect() }
    }

    /// `None` if the content has none.
    pub fn title_picture(&self) -> Result<Option<Backdrop>, Report> {
        let decoded = self.files.get(TITLE_PICTURE).map(Backdrop::decode).transpose();
        decoded.map_err(|cause| Problem::with_file(self.files.origin(TITLE_PICTURE), &cause).into())
    }

    /// In the order of the content's sounds.
    pub fn samples(&self) -> Result<Vec<Sample>, Report> {
        let (samples, report) = decode_sounds(&self.content, &self.files);
        if report.is_empty() { Ok(samples) } else { Err(report) }
    }

    /// In the order of the content's music.
    pub fn pieces(&self) -> Result<Vec<Option<Piece>>, Report> {
        let (pieces, report) = open_music(&self.content, &self.files);
        if report.is_empty() { Ok(pieces) } else { Err(report) }
    }
}

/// A piece that cannot be used is `None`, and is in the report.
pub(crate) fn open_music(content: &Content, files: &Files) -> (Vec<Option<Piece>>, Report) {
    let mut report = Report::default();
    let open = |Music { path }: &Music| {
        let note = |cause: &_| {
            let cause = format!("not a usable Ogg Vorbis file: {cause}");
            report.problems.push(Problem::with_file(files.origin(path), &cause));
        };
        Piece::open(files.get(path).unwrap_or_default()).inspect_err(note).ok()
    };
    (content.art.music.values().map(open).collect(), report)
}

/// A sound that cannot be used is silent, and is in the report.
pub(crate) fn decode_sounds(content: &Content, files: &Files) -> (Vec<Sample>, Report) {
    let mut report = Report::default();
    let mut last_ogg = None;
    let decode = |Sound { path }: &Sound| {
        // A server or a save may name the other format than the one that this player has.
        let bytes = files.get(path).unwrap_or_default();
        let (format, sample) = match bytes {
            [b'O', b'g', b'g', b'S', ..] => ("Ogg Vorbis", decode_ogg(bytes, &mut last_ogg)),
            _ => ("WAV", decode_wav(bytes)),
        };
        sample.unwrap_or_else(|cause| {
            let cause = format!("not a usable {format} file: {cause}");
            report.problems.push(Problem::with_file(files.origin(path), &cause));
            Sample { rate: 8_000, frames: [0; 2].into() }
        })
    };
    (content.art.sounds.values().map(decode).collect(), report)
}

fn decode_ogg(bytes: &[u8], last: &mut Option<Piece>) -> Result<Sample> {
    let piece = Piece::open_after(bytes, last.take())?;
    ensure!(piece.seconds() <= MAX_SOUND_SECONDS.into(), "it is over {MAX_SOUND_SECONDS} s long");
    Ok(last.insert(piece).read_sample())
}

fn decode_wav(bytes: &[u8]) -> Result<Sample> {
    let mut reader = hound::WavReader::new(Cursor::new(bytes))?;
    let spec = reader.spec();
    ensure!((1_000..=384_000).contains(&spec.sample_rate), "its rate is {} Hz", spec.sample_rate);
    ensure!(
        reader.duration() <= spec.sample_rate * MAX_SOUND_SECONDS,
        "it is over {MAX_SOUND_SECONDS} s long"
    );
    let rate = spec.sample_rate;
    // The usual kind needs no converting.
    if (spec.channels, spec.bits_per_sample) == (1, 16) {
        return Ok(Sample { rate, frames: reader.samples::<i16>().collect::<Result<_, _>>()? });
    }
    let values: Vec<f32> = match spec.sample_format {
        hound::SampleFormat::Float => reader.samples().collect::<Result<_, _>>()?,
        hound::SampleFormat::Int => {
            let scale = 0.5_f32.powi(i32::from(spec.bits_per_sample) - 1);
            reader
                .samples::<i32>()
                .map(|value| value.map(|value| value as f32 * scale))
                .collect::<Result<_, _>>()?
        }
    };
    let mono = |frame: &[f32]| (frame.iter().sum::<f32>() / frame.len() as f32 * 32768.0) as i16;
    Ok(Sample { rate, frames: values.chunks(spec.channels.into()).map(mono).collect() })
}

#[cfg(test)]
mod tests {
    use hound::{SampleFormat, WavSpec, WavWriter};

    use super::*;

    fn wav(
        channels: u16,
        bits_per_sample: u16,
        sample_format: SampleFormat,
        values: &[impl hound::Sample + Copy],
    ) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let spec = WavSpec { channels, sample_rate: 44_100, bits_per_sample, sample_format };
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        values.iter().for_each(|value| writer.write_sample(*value).unwrap());
        writer.finalize().unwrap();
        file.into_inner()
    }

    #[test]
    fn every_pcm_format_gives_the_same_sound() {
        for file in [
            wav(1, 8, SampleFormat::Int, &[64, -32]),
            wav(1, 16, SampleFormat::Int, &[16_384, -8_192]),
            wav(1, 24, SampleFormat::Int, &[1 << 22, -1 << 21]),
            wav(2, 32, SampleFormat::Float, &[1.0, 0.0, -0.25, -0.25]),
        ] {
            assert_eq!(decode_wav(&file).unwrap().frames, [16_384, -8_192]);
            assert!(decode_wav(&file[..file.len() - 1]).is_err());
        }
    }
}
