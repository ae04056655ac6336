use karakale_net::{MAX_LETTERS, Mailbox, Post};
use proptest::prelude::*;
use tilecast_core::Random;

/// Loses, repeats and shuffles.
fn carry(
    line: &mut Vec<Post<u32, 2>>,
    post: Post<u32, 2>,
    random: &mut Random,
) -> Option<Post<u32, 2>> {
    (0..random.below(3)).for_each(|_| line.push(post.clone()));
    (!line.is_empty()).then(|| line.remove(random.below(line.len().min(4) as u32) as usize))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn letters_come_once_and_in_order_whatever_the_line_does(seed: u64) {
        const LETTERS: u32 = 600;
        let mut random = Random::new(seed);
        let (mut writer, mut reader) = (Mailbox::<u32>::new(8), Mailbox::<u32>::new(8));
        let (mut there, mut back, mut written, mut read) = (Vec::new(), Vec::new(), 0, Vec::new());
        for _ in 0..50 * LETTERS {
            written += u32::from(written < LETTERS && writer.send(written));
            if let Some(post) = carry(&mut there, writer.collect(), &mut random) {
                read.extend(reader.open(&post));
            }
            if let Some(post) = carry(&mut back, reader.collect(), &mut random) {
                writer.open(&post);
            }
        }
        prop_assert_eq!(read, (0..LETTERS).collect::<Vec<_>>());
        prop_assert!((0..MAX_LETTERS).all(|_| writer.send(0)) && !writer.send(0));
    }
}
