//! A save that was edited and sealed again must be refused, or play without a panic.

#![no_main]

use std::ops::Range;
use std::sync::LazyLock;

use karakale_save::Save;
use karakale_sim::{MAX_PLAYERS, PlayerCommand, SharedContent};

const HONEST: &[u8] = include_bytes!("../../game/tests/fixtures/save-v1.sav");
const TICKS: usize = 30;
/// Of the state: its version and its own hash.
const STATE_HEADER: usize = 9;

static CONTENT: LazyLock<SharedContent> =
    LazyLock::new(|| Save::read(HONEST).unwrap().content().unwrap().1.into());

/// Where in the honest save its summary, content, state and explored cells are.
fn sections() -> [Range<usize>; 4] {
    let mut end = "KARASAVE".len() + size_of::<u16>();
    std::array::from_fn(|_| {
        let start = end + size_of::<u32>();
        end = start + u32::from_le_bytes(HONEST[end..start].try_into().unwrap()) as usize;
        start..end
    })
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [summary, _, state, explored] = sections();
    let mut bytes = HONEST[..explored.end].to_vec();
    // Each edit is a place and a byte. One bit chooses between the file's start and its end.
    for &[low, high, byte] in input.as_chunks::<3>().0 {
        let part = if high < 0x80 { state.start - 4..explored.end } else { 0..summary.end + 4 };
        bytes[part.start + usize::from(u16::from_le_bytes([low, high])) % part.len()] = byte;
    }
    let body = state.start + STATE_HEADER..state.end;
    let fnv = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = bytes[body.clone()].iter().fold(0xcbf2_9ce4_8422_2325, fnv);
    bytes[state.start + 1..body.start].copy_from_slice(&hash.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());

    if let Ok(mut world) = Save::read(&bytes).and_then(|save| save.world(CONTENT.clone())) {
        let command = PlayerCommand { forward: 127, fire: true, ..PlayerCommand::default() };
        (0..TICKS).for_each(|_| world.tick(&[command; MAX_PLAYERS]));
    }
});
