use karakale_net::{MAX_RELIABLE_MESSAGES, ReliableChannel, ReliablePart};
use proptest::prelude::*;
use tilecast_core::Random;

/// Loses, repeats and shuffles.
fn carry(
    line: &mut Vec<ReliablePart<u32, 2>>,
    reliable: ReliablePart<u32, 2>,
    random: &mut Random,
) -> Option<ReliablePart<u32, 2>> {
    (0..random.below(3)).for_each(|_| line.push(reliable.clone()));
    (!line.is_empty()).then(|| line.remove(random.below(line.len().min(4) as u32) as usize))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn letters_come_once_and_in_order_whatever_the_line_does(seed: u64) {
        const LETTERS: u32 = 600;
        let mut random = Random::new(seed);
        let (mut writer, mut reader) = (ReliableChannel::<u32>::new(8), ReliableChannel::<u32>::new(8));
        let (mut there, mut back, mut written, mut read) = (Vec::new(), Vec::new(), 0, Vec::new());
        for _ in 0..50 * LETTERS {
            written += u32::from(written < LETTERS && writer.send(written));
            if let Some(reliable) = carry(&mut there, writer.collect(), &mut random) {
                read.extend(reader.open(&reliable));
            }
            if let Some(reliable) = carry(&mut back, reader.collect(), &mut random) {
                writer.open(&reliable);
            }
        }
        prop_assert_eq!(read, (0..LETTERS).collect::<Vec<_>>());
        prop_assert!((0..MAX_RELIABLE_MESSAGES).all(|_| writer.send(0)) && !writer.send(0));
    }
}
