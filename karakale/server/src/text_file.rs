use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_MEBIBYTES: u64 = 8;

/// Reads a file that a host has edited.
pub fn read(path: &Path) -> Result<String> {
    read_text(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_text(path: &Path) -> Result<String> {
    let metadata = fs::metadata(path)?;
    // Opening a pipe or a device could wait for ever.
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_MEBIBYTES << 20, "it is larger than {MAX_MEBIBYTES} MiB");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_MEBIBYTES << 20).read_to_end(&mut bytes)?;
    let decoded = tilecast_text::decode(&bytes);
    ensure!(decoded.is_whole, "it is not UTF-8 text; save it as UTF-8");
    Ok(decoded.text.into_owned())
}
