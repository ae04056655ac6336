//! The ban file: an address or a range on each line, and comments after `#`.

use std::fs;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use ipnet::IpNet;

use crate::source::{Source, parse_range};
use crate::text_file;

/// Ranges in order, of which none overlaps another.
#[derive(Debug, Default)]
pub struct Bans(Vec<IpNet>);

impl Bans {
    fn read(path: &Path) -> Result<Self> {
        let mut ranges = Vec::new();
        for (number, line) in (1..).zip(text_file::read(path)?.lines()) {
            let entry = line.split('#').next().unwrap_or_default().trim();
            if !entry.is_empty() {
                // A lone IPv6 address stands for its /64, since its owner has all of those.
                let range = entry.parse().map(|ip: IpAddr| Source::from(ip).0);
                let range = range.or_else(|_| parse_range(entry));
                ranges.push(range.map_err(|why| anyhow!("{}:{number}: {why}", path.display()))?);
            }
        }
        let mut ranges = IpNet::aggregate(&ranges);
        ranges.sort_by_key(IpNet::network);
        Ok(Self(ranges))
    }

    pub fn contains(&self, ip: IpAddr) -> bool {
        let after = self.0.partition_point(|range| range.network() <= ip);
        self.0[..after].last().is_some_and(|range| range.contains(&ip))
    }

    pub fn ranges(&self) -> usize {
        self.0.len()
    }
}

pub struct BanFile {
    path: PathBuf,
    /// When it was last read: its time and length, if it was there.
    stamp: Option<(SystemTime, u64)>,
}

impl BanFile {
    pub fn open(path: &Path) -> Result<(Self, Bans)> {
        let file = Self { path: path.to_owned(), stamp: stamp(path) };
        Ok((file, Bans::read(path)?))
    }

    /// `None` while the file stays as it was.
    pub fn reread(&mut self) -> Option<Result<Bans>> {
        let before = std::mem::replace(&mut self.stamp, stamp(&self.path));
        (before != self.stamp).then(|| Bans::read(&self.path))
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Bans> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        Bans::read(file.path())
    }

    #[test]
    fn addresses_and_ranges_are_banned_and_their_neighbours_are_not() {
        let text = "\u{feff}192.0.2.7 # rude\r\n\r\n 10.1.2.3/8\r\n10.1.0.0/16\r\n2001:DB8::5";
        let bans = read(text).unwrap();
        for (ip, banned) in [
            ("192.0.2.7", true),
            ("192.0.2.8", false),
            ("9.255.255.255", false),
            ("10.200.0.1", true),
            ("2001:db8::99", true),
            ("2001:db8:0:1::5", false),
        ] {
            assert_eq!(bans.contains(ip.parse().unwrap()), banned, "{ip}");
        }
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = read("192.0.2.7\n\n192.0.2.*\n").unwrap_err().to_string();
        assert!(error.contains(":3: expected an IP address"), "{error}");
    }
}
