//! Messages as single words that other teams can neither forge nor play again.

use std::collections::BTreeMap;

use siphasher::sip::SipHasher13;
use zappy_protocol::drone::Text;

use super::message::{Message, Name};

/// Drones of another version do not understand each other, and so ignore each other.
const VERSION: u64 = 1;
const SIGNATURE_BYTES: usize = 6;
/// Above the longest beacon, and within the 1,024 bytes of a line that small servers read.
const MAX_BYTES: usize = 256;

pub struct Radio {
    name: Name,
    signer: SipHasher13,
    sent: u32,
    /// The number of the last message from each teammate.
    latest: BTreeMap<Name, u32>,
}

impl Radio {
    pub fn new(name: Name, secret: &str) -> Self {
        let signer =
            SipHasher13::new_with_keys(VERSION, SipHasher13::new().hash(secret.as_bytes()));
        Self { name, signer, sent: 0, latest: BTreeMap::new() }
    }

    pub fn seal(&mut self, message: &Message) -> Text {
        self.sent += 1;
        let mut bytes = postcard::to_stdvec(&(self.name, self.sent, message))
            .expect("a message holds only numbers and lists");
        bytes.extend(self.signature(&bytes));
        // The label is for people who watch the game.
        let label = match message {
            Message::Beacon(_) => "beacon",
            Message::Report(_) => "report",
        };
        format!("{label}_{}", hex::encode(bytes)).into()
    }

    /// `None` unless a teammate wrote `text`, and nothing as recent has been heard from it.
    pub fn open(&mut self, text: &Text) -> Option<(Name, Message)> {
        let (_label, digits) = text.as_str()?.trim().split_once('_')?;
        let mut buffer = [0; MAX_BYTES];
        let bytes = buffer.get_mut(..digits.len() / 2)?;
        hex::decode_to_slice(digits, bytes).ok()?;
        let (content, signature) = bytes.split_last_chunk()?;
        if self.signature(content) != *signature {
            return None;
        }
        let (sender, number, message): (Name, u32, Message) = postcard::from_bytes(content).ok()?;
        let latest = self.latest.entry(sender).or_default();
        if sender == self.name || number <= *latest {
            return None;
        }
        *latest = number;
        Some((sender, message))
    }

    fn signature(&self, content: &[u8]) -> [u8; SIGNATURE_BYTES] {
        let hash = self.signer.hash(content).to_le_bytes();
        std::array::from_fn(|index| hash[index])
    }
}

#[cfg(test)]
mod tests {
    use super::super::message::Report;
    use super::*;

    fn report(level: u8) -> Message {
        Message::Report(Report { level, ..Report::default() })
    }

    #[test]
    fn only_a_teammate_opens_a_message_and_only_once() {
        let (mut sender, mut mate) = (Radio::new(1, "red"), Radio::new(2, "red"));
        let (old, new) = (sender.seal(&report(1)), sender.seal(&report(2)));
        assert_eq!(Radio::new(2, "blue").open(&new), None);
        assert_eq!(sender.open(&new), None);
        assert_eq!(mate.open(&new), Some((1, report(2))));
        assert_eq!(mate.open(&new), None);
        assert_eq!(mate.open(&old), None);
    }

    #[test]
    fn a_changed_or_shortened_message_is_ignored() {
        let text = Radio::new(1, "red").seal(&report(1));
        let (bytes, mut mate) = (text.as_bytes(), Radio::new(2, "red"));
        for index in "report_".len()..bytes.len() {
            let mut changed = bytes.to_vec();
            changed[index] = if changed[index] == b'0' { b'1' } else { b'0' };
            assert_eq!(mate.open(&changed[..].into()), None);
            assert_eq!(mate.open(&bytes[..index].into()), None);
        }
        assert!(mate.open(&text).is_some());
    }
}
