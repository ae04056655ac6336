//! The bits of a protocol never change under one version number.

use std::fmt::Write;

use karakale_content::Files;
use karakale_net::{ClientMessage, PROTOCOL_VERSION, Pack, Reason, ServerMessage, content_hash};
use tilecast_core::Random;

use crate::samples::{Dice, read_snapshot};

fn line(listing: &mut String, kind: &str, bytes: &[u8]) {
    *listing += kind;
    *listing += " ";
    bytes.iter().for_each(|byte| write!(listing, "{byte:02x}").unwrap());
    *listing += "\n";
}

/// The same messages every time, each of which reads back as itself.
fn listing() -> String {
    let (mut dice, mut listing, mut buffer) = (Dice(Random::new(1)), String::new(), Vec::new());
    for _ in 0..24 {
        let message = dice.client_message();
        line(&mut listing, "client", message.write(&mut buffer));
        assert_eq!(ClientMessage::read(&buffer), Ok(message));
        let message = dice.server_message();
        line(&mut listing, "server", message.write(&mut buffer));
        assert_eq!(ServerMessage::read(&buffer).unwrap().0, message);
    }
    let mut base = None;
    for _ in 0..12 {
        let (message, snapshot) = (dice.header(), dice.snapshot(base.as_ref()));
        line(
            &mut listing,
            "snapshot",
            message.write_with(&snapshot, base.as_ref(), None, &mut buffer),
        );
        assert_eq!(read_snapshot(&buffer, base.as_ref()), Ok((message, snapshot.clone())));
        base = Some(snapshot);
    }
    listing
}

#[test]
fn messages_are_written_as_in_the_fixture() {
    let path =
        format!("{}/tests/fixtures/protocol-{PROTOCOL_VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
    let fresh = format!("{}/protocol-{PROTOCOL_VERSION}.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&fresh, listing()).unwrap();
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(
        stored.lines().eq(listing().lines()),
        "The bits differ from {path}. Raise PROTOCOL_VERSION, run this again, and copy {fresh} there."
    );
}

#[test]
fn a_pack_of_version_1_opens() {
    const HASH: u64 = 0x256d_2fb6_3d6b_5ea5;
    // One stored block of deflate, which holds `a.txt` with "hi", and the name `b.png`.
    let pack = b"\x01\x12\x00\xed\xff\x02\x05a.txt\x01\x02hi\x05b.png\x00";
    let mut files = Files::default();
    files.insert("a.txt", "hi");
    files.insert("b.png", "any picture");
    assert_eq!(content_hash(&files), HASH);
    let opened = Pack::unpack(pack, HASH).unwrap();
    assert_eq!((opened.get("a.txt"), opened.contains("b.png")), (Some(b"hi".as_slice()), true));
}

/// These bytes must mean the same in every version.
#[test]
fn versions_can_always_be_compared() {
    let reason = Reason::Version { server: PROTOCOL_VERSION, client: 0x102 };
    assert_eq!(ClientMessage::read(&[0x08, 0x04, 0xfc, 0xff]), Err(reason));
    let farewell = ServerMessage::read(&[0, 9, 0, 1, 0]).unwrap().0;
    let reason = Reason::Version { server: 9, client: 1 };
    assert_eq!(farewell, ServerMessage::Farewell(reason));
    assert!(reason.to_string().ends_with("This game needs an update."));
}
