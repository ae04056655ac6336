//! The mixer on the default output device, fed from the game without locks.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample};
use rtrb::{Consumer, Producer, RingBuffer};

use super::{Command, Mixer, Piece, Sample};

/// Commands that wait for the device. More than this are dropped.
const QUEUE: usize = 1024;
/// About 10 ms: a shot is heard as it is seen.
const BUFFER_FRAMES: u32 = 512;

#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("there is no output device")]
    NoDevice,
    #[error("the output device takes only {0} samples")]
    Format(SampleFormat),
    #[error(transparent)]
    Device(#[from] cpal::Error),
}

/// Plays until it is dropped.
pub struct Speaker {
    commands: Producer<Command>,
    _stream: cpal::Stream,
}

impl Speaker {
    pub fn open(samples: Vec<Sample>) -> Result<Self, AudioError> {
        Self::open_with_music(samples, Vec::new())
    }

    pub fn open_with_music(
        samples: Vec<Sample>,
        pieces: Vec<Option<Piece>>,
    ) -> Result<Self, AudioError> {
        let device = cpal::default_host().default_output_device().ok_or(AudioError::NoDevice)?;
        let supported = device.default_output_config()?;
        let mut config = supported.config();
        if let cpal::SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size = cpal::BufferSize::Fixed(BUFFER_FRAMES.max(min).min(max));
        }
        let (commands, queue) = RingBuffer::new(QUEUE);
        let mixer = Mixer::new(samples, config.sample_rate).with_music(pieces);
        let stream = match supported.sample_format() {
            SampleFormat::F32 => stream::<f32>(&device, config, mixer, queue),
            SampleFormat::I16 => stream::<i16>(&device, config, mixer, queue),
            SampleFormat::I32 => stream::<i32>(&device, config, mixer, queue),
            SampleFormat::U16 => stream::<u16>(&device, config, mixer, queue),
            format => return Err(AudioError::Format(format)),
        }?;
        stream.play()?;
        Ok(Self { commands, _stream: stream })
    }

    pub fn send(&mut self, command: Command) {
        // A stalled device loses sounds; it must not stall the game.
        let _ = self.commands.push(command);
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut mixer: Mixer,
    mut queue: Consumer<Command>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let fill = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        while let Ok(command) = queue.pop() {
            mixer.obey(command);
        }
        let mut mixed = [[0.0; 2]; BUFFER_FRAMES as usize];
        for chunk in output.chunks_mut(mixed.len() * channels) {
            mixer.mix(&mut mixed[..chunk.len() / channels]);
            for (frame, [left, right]) in chunk.chunks_mut(channels).zip(mixed) {
                let ears = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
                for (channel, value) in frame.iter_mut().enumerate() {
                    *value = T::from_sample(ears.get(channel).copied().unwrap_or(0.0));
                }
            }
        }
    };
    let mut reported = false;
    let report = move |error: cpal::Error| {
        if error.kind() != cpal::ErrorKind::Xrun && !std::mem::replace(&mut reported, true) {
            eprintln!("sound: {error}");
        }
    };
    device.build_output_stream(config, fill, report, None)
}
