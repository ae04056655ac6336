//! Ogg Vorbis files, in which sounds and music are kept.

use std::num::NonZero;

use vorbis_rs::{
    VorbisBitrateManagementStrategy, VorbisDecoder, VorbisEncoderBuilder, VorbisError,
};

use crate::sounds::master::FILE_RATE;

const BLOCK_FRAMES: usize = 4096;

/// One or two channels. `quality` is from -0.2 to 1, and sets the size of the file.
pub fn encode(channels: &[Vec<f32>], quality: f32) -> Vec<u8> {
    let attempt = || -> Result<_, VorbisError> {
        let rate = const { NonZero::new(FILE_RATE).unwrap() };
        let count = NonZero::new(channels.len() as u8).expect("there is a channel");
        let quality = VorbisBitrateManagementStrategy::QualityVbr { target_quality: quality };
        // The serial number is usually random, which would make each run's file different.
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
            .bitrate_management_strategy(quality)
            .build()?;
        let length = channels[0].len();
        for start in (0..length).step_by(BLOCK_FRAMES) {
            let block = start..length.min(start + BLOCK_FRAMES);
            let block: Vec<_> = channels.iter().map(|channel| &channel[block.clone()]).collect();
            encoder.encode_audio_block(block)?;
        }
        encoder.finish()
    };
    attempt().expect("the format is valid, and memory takes any write")
}

/// The rate of a file, and each of its channels.
pub fn decode(file: &[u8]) -> Result<(u32, Vec<Vec<f32>>), VorbisError> {
    let mut decoder = VorbisDecoder::<&[u8]>::new(file)?;
    let mut channels = vec![Vec::new(); decoder.channels().get().into()];
    while let Some(block) = decoder.decode_audio_block()? {
        channels.iter_mut().zip(block.samples()).for_each(|(all, more)| all.extend(*more));
    }
    Ok((decoder.sampling_frequency().get(), channels))
}
