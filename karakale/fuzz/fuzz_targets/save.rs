//! A save that was edited and sealed again must be refused, or play without a panic.

#![no_main]

use std::ops::Range;
use std::sync::LazyLock;

use karakale_save::Save;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, SharedContent};

/// One game, in each format.
const HONEST: [&[u8]; 2] = [
    include_bytes!("../../game/tests/fixtures/save-v1.sav"),
    include_bytes!("../../game/tests/fixtures/save-v2.sav"),
];
const TICKS: usize = 30;

static CONTENT: LazyLock<SharedContent> =
    LazyLock::new(|| Save::read(HONEST[0]).unwrap().content().unwrap().1.into());

/// Where in a save its summary, content, state and explored cells are.
fn sections(save: &[u8]) -> [Range<usize>; 4] {
    let mut end = "KARASAVE".len() + size_of::<u16>();
    std::array::from_fn(|_| {
        let start = end + size_of::<u32>();
        end = start + u32::from_le_bytes(save[end..start].try_into().unwrap()) as usize;
        start..end
    })
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let honest = HONEST[input.len() % HONEST.len()];
    let [summary, _, state, explored] = sections(honest);
    let mut bytes = honest[..explored.end].to_vec();
    // Each edit is a place and a byte. One bit chooses between the file's start and its end.
    for &[low, high, byte] in input.as_chunks::<3>().0 {
        let part = if high < 0x80 { state.start - 4..explored.end } else { 0..summary.end + 4 };
        bytes[part.start + usize::from(u16::from_le_bytes([low, high])) % part.len()] = byte;
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    if let Ok(mut world) = Save::read(&bytes).and_then(|save| save.world(CONTENT.clone())) {
        let command = PlayerCommand { forward: 127, fire: true, ..PlayerCommand::default() };
        (0..TICKS).for_each(|_| world.tick(&[command; MAX_PLAYERS]));
    }
});
