//! A piece of music: an Ogg Vorbis file that is decoded as it plays, round and round.

use std::io::Cursor;
use std::ops::Range;

use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia_core::packet::PacketRef;
use symphonia_core::units::{Duration, Timestamp};

use super::Sample;

/// The most that one Vorbis packet gives.
const MAX_PACKET_FRAMES: usize = 4096;
const RATES: std::ops::RangeInclusive<u32> = 8_000..=192_000;

#[derive(Debug, thiserror::Error)]
pub enum PieceError {
    #[error("it is not Vorbis")]
    NotVorbis,
    #[error("it is cut short")]
    CutShort,
    #[error("it has no sound")]
    Empty,
    #[error("it has {0} channels, and may have 1 or 2")]
    Channels(u8),
    #[error("its rate is {0} Hz, and may be from {low} to {high}", low = RATES.start(), high = RATES.end())]
    Rate(u32),
    #[error("it is damaged: {0}")]
    Ogg(#[from] ogg::OggReadError),
    #[error("it is damaged: {0}")]
    Vorbis(#[from] symphonia_core::errors::Error),
}

/// Once it is open, it allocates nothing.
pub struct Piece {
    decoder: VorbisDecoder,
    /// What the decoder was set up from.
    headers: Vec<u8>,
    rate: u32,
    /// In frames. The last packet is padded beyond it.
    length: u64,
    bytes: Vec<u8>,
    packets: Vec<Range<usize>>,
    next_packet: usize,
    frames_left: u64,
    decoded: Vec<[f32; 2]>,
    next_frame: usize,
}

impl Piece {
    /// Checks the whole file's checksums, but decodes only a few packets.
    pub fn open(file: &[u8]) -> Result<Self, PieceError> {
        Self::open_after(file, None)
    }

    /// The same, with the decoder of a `spent` piece if that was encoded alike. Setting a decoder up
    /// takes longer than decoding a short sound.
    pub fn open_after(file: &[u8], spent: Option<Self>) -> Result<Self, PieceError> {
        let mut reader = ogg::PacketReader::new(Cursor::new(file));
        let mut read = || match reader.read_packet() {
            // Memory fails to be read only where it ends.
            Ok(None) | Err(ogg::OggReadError::ReadError(_)) => Err(PieceError::CutShort),
            Ok(Some(packet)) => Ok(packet),
            Err(error) => Err(error.into()),
        };
        let identity = read()?.data;
        let rate = check_format(&identity)?;
        let (_comments, setup) = (read()?, read()?.data);
        let headers = [identity, setup].concat();
        let decoder = match spent {
            Some(spent) if spent.headers == headers => spent.decoder,
            _ => new_decoder(&headers)?,
        };

        let (mut bytes, mut packets) = (Vec::with_capacity(file.len()), Vec::new());
        let length = loop {
            let packet = read()?;
            if !packet.data.is_empty() {
                packets.push(bytes.len()..bytes.len() + packet.data.len());
                bytes.extend(&packet.data);
            }
            if packet.last_in_stream() {
                break packet.absgp_page();
            }
        };
        if packets.len() < 2 || length == 0 {
            return Err(PieceError::Empty);
        }
        let mut piece = Self {
            decoder,
            headers,
            rate,
            length,
            bytes,
            packets,
            next_packet: 0,
            frames_left: 0,
            decoded: Vec::with_capacity(MAX_PACKET_FRAMES),
            next_frame: 0,
        };
        piece.warm_up()?;
        piece.rewind();
        Ok(piece)
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn seconds(&self) -> f64 {
        self.length as f64 / f64::from(self.rate)
    }

    /// Decodes it all at once, as a mono sound. Check [`Self::seconds`] first.
    pub fn read_sample(&mut self) -> Sample {
        let length = self.length;
        let mono = |_| (self.next_frame().iter().sum::<f32>() * 16_384.0) as i16;
        let frames = (0..length).map(mono).collect();
        Sample { rate: self.rate, frames }
    }

    /// The decoder grows its buffers when it first meets a short block and a long one, which the
    /// second bit of a packet tells apart.
    fn warm_up(&mut self) -> Result<(), PieceError> {
        for kind in [0b00, 0b10] {
            let packets = self.packets.iter().map(|range| &self.bytes[range.clone()]);
            let alike = packets.filter(|packet| packet[0] & 0b10 == kind);
            if let Some(fullest) = alike.max_by_key(|packet| packet.len()) {
                self.decoder.decode_ref(&untimed(fullest))?;
            }
        }
        Ok(())
    }

    pub(super) fn rewind(&mut self) {
        self.decoder.reset();
        (self.next_packet, self.frames_left) = (0, self.length);
        // The first packet gives no sound: it only overlaps the second.
        self.decode_packet();
    }

    /// Left and right. The first frame follows the last.
    pub(super) fn next_frame(&mut self) -> [f32; 2] {
        if self.next_frame >= self.decoded.len() {
            if self.frames_left == 0 || self.next_packet == self.packets.len() {
                self.rewind();
            }
            self.decode_packet();
        }
        self.next_frame += 1;
        self.decoded.get(self.next_frame - 1).copied().unwrap_or_default()
    }

    /// A packet that cannot be decoded is skipped.
    fn decode_packet(&mut self) {
        let packet = untimed(&self.bytes[self.packets[self.next_packet].clone()]);
        self.decoded.clear();
        if let Ok(GenericAudioBufferRef::F32(buffer)) = self.decoder.decode_ref(&packet) {
            let left = buffer.plane(0).unwrap_or_default();
            let frames = left.iter().zip(buffer.plane(1).unwrap_or(left));
            // One value that is not a number would silence the mixer for good.
            let tame = |value: &f32| if value.is_finite() { value.clamp(-2.0, 2.0) } else { 0.0 };
            let wanted = self.frames_left.min(MAX_PACKET_FRAMES as u64) as usize;
            self.decoded.extend(frames.take(wanted).map(|(left, right)| [left, right].map(tame)));
        }
        self.frames_left -= self.decoded.len() as u64;
        (self.next_packet, self.next_frame) = (self.next_packet + 1, 0);
    }
}

fn new_decoder(headers: &[u8]) -> Result<VorbisDecoder, PieceError> {
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(headers.into());
    Ok(VorbisDecoder::try_new(&parameters, &AudioDecoderOptions::default().gapless(true))?)
}

fn untimed(packet: &[u8]) -> PacketRef<'_> {
    PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, packet)
}

/// Returns the rate that a stream's first packet states.
fn check_format(identity: &[u8]) -> Result<u32, PieceError> {
    let Some(&[_, _, _, _, channels, a, b, c, d, ..]) = identity.strip_prefix(b"\x01vorbis") else {
        return Err(PieceError::NotVorbis);
    };
    match u32::from_le_bytes([a, b, c, d]) {
        _ if !(1..=2).contains(&channels) => Err(PieceError::Channels(channels)),
        rate if !RATES.contains(&rate) => Err(PieceError::Rate(rate)),
        rate => Ok(rate),
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// `sox -r 22050 -n tone.ogg synth 0.5 sine 440 vol 0.5`
    pub const TONE: &[u8] = include_bytes!("tone.ogg");

    #[test]
    fn a_piece_loops_to_the_frame() {
        let mut piece = Piece::open(TONE).unwrap();
        for index in 0..3 * 11_025 {
            let expected =
                0.5 * (f64::from(index) * 440.0 / 22_050.0 * std::f64::consts::TAU).sin();
            let [left, right] = piece.next_frame();
            assert!((left - expected as f32).abs() < 0.05 && left == right, "{left} at {index}");
        }
    }

    #[test]
    fn a_sample_has_the_whole_piece_at_its_level() {
        let mut piece = Piece::open(TONE).unwrap();
        let Sample { rate, frames } = piece.read_sample();
        assert_eq!(Piece::open_after(TONE, Some(piece)).unwrap().read_sample().frames, frames);
        assert_eq!((rate, frames.len()), (22_050, 11_025));
        assert!((16_000..18_000).contains(frames.iter().max().unwrap()));
    }

    #[test]
    fn every_cut_or_damaged_file_is_refused() {
        for at in (0..TONE.len()).step_by(13) {
            let mut damaged = TONE.to_vec();
            damaged[at] ^= 0x10;
            assert!(Piece::open(&damaged).is_err(), "damaged at {at}");
            assert!(Piece::open(&TONE[..at]).is_err(), "cut at {at}");
        }
        assert!(matches!(Piece::open(&TONE[..TONE.len() - 1]), Err(PieceError::CutShort)));
    }
}
