//! Reading a recording or a raw capture, and saying what is wrong with it.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use zappy_protocol::Deviation;
use zappy_state::{Loader, Session};

const MAX_FILE_BYTES: u64 = 4 << 30;

/// A session, and a warning if it may not be what the user expects.
type Contents = (Session, Option<String>);

/// A file that a thread is reading. Dropping this stops the thread.
pub struct Opening {
    pub path: PathBuf,
    length: u64,
    bytes_read: Arc<AtomicU64>,
    outcome: Receiver<Result<Contents>>,
}

impl Opening {
    pub(crate) fn start(path: &Path) -> Self {
        let (bytes_read, (sender, outcome)) = (Arc::default(), mpsc::channel());
        let (own_path, progress) = (path.to_owned(), Arc::downgrade(&bytes_read));
        // Sending fails only if nobody wants the file any more.
        std::thread::spawn(move || drop(sender.send(read(&own_path, &progress))));
        let length = path.metadata().map_or(0, |metadata| metadata.len());
        Self { path: path.into(), length, bytes_read, outcome }
    }

    /// The file's name without its folder.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into()
    }

    /// From 0 to 1. It stays at 0 for a pipe, whose length is not known.
    pub fn progress(&self) -> f32 {
        let read = self.bytes_read.load(Ordering::Relaxed).min(self.length);
        read as f32 / self.length.max(1) as f32
    }

    /// `None` if it is still being read after `patience`.
    pub(crate) fn wait(&self, patience: Duration) -> Option<Result<Contents>> {
        let outcome = match self.outcome.recv_timeout(patience) {
            Ok(outcome) => outcome,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => Err(anyhow!("the reader stopped")),
        };
        Some(outcome.with_context(|| format!("cannot read {}", self.path.display())))
    }
}

fn read(path: &Path, bytes_read: &Weak<AtomicU64>) -> Result<Contents> {
    let file = File::open(path)?;
    // A pipe has no length until it has been read.
    let (known_length, mut length) = (file.metadata()?.len(), 0);
    // Nor can it be read again, so it is copied.
    let mut copy = if file.metadata()?.is_file() { None } else { Some(tempfile::tempfile()?) };
    let mut file = BufReader::with_capacity(1 << 16, file);
    let why_no_map = why_no_map(file.fill_buf()?);
    let mut loader = Loader::new(Session::default());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let count = bytes.len();
        length += count as u64;
        ensure!(length.max(known_length) <= MAX_FILE_BYTES, "it is larger than 4 GB");
        bytes_read.upgrade().context("it was cancelled")?.store(length, Ordering::Relaxed);
        loader.feed(bytes)?;
        if let Some(copy) = &mut copy {
            copy.write_all(bytes).context("cannot keep a temporary copy")?;
        }
        file.consume(count);
    }
    let (session, damage) = loader.finish(copy.unwrap_or(file.into_inner()))?;
    let damage = damage.map(|damage| {
        let (lines, first) = (damage.lines, damage.first_line);
        format!("is damaged or cut short at line {first}. Lines left out: {lines}")
    });
    let warnings = [
        damage,
        session.latest().size().is_none().then(|| why_no_map.into()),
        is_all_crlf(&session).then(|| {
            "has CRLF line ends. If an editor put them there, ignore carriage_return".into()
        }),
    ];
    let sentences: Vec<_> =
        warnings.iter().flatten().map(|warning| format!("{} {warning}.", path.display())).collect();
    Ok((session, (!sentences.is_empty()).then(|| sentences.join(" "))))
}

/// The likeliest reason, should a file that starts this way turn out to hold no map.
fn why_no_map(start: &[u8]) -> &'static str {
    match start {
        [] => "is empty",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "is in UTF-16. Save it as UTF-8",
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => "is compressed. Unpack it first",
        _ if start.contains(&b'\r') && !start.contains(&b'\n') => {
            "has CR line ends. Save it with LF"
        }
        _ => "gives no map size (msz). A capture holds the server's lines and nothing else",
    }
}

/// The last line may have no end at all.
fn is_all_crlf(session: &Session) -> bool {
    let mut findings = session.chronicle().findings.iter();
    findings.any(|finding| {
        finding.kind == Deviation::CarriageReturn && finding.count + 1 >= session.latest().line()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warning(bytes: &[u8]) -> Option<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Opening::start(file.path()).wait(Duration::MAX).unwrap().unwrap().1
    }

    #[test]
    fn a_file_that_is_not_as_a_server_wrote_it_gets_a_warning_with_the_cause() {
        assert_eq!(warning(b"\xef\xbb\xbfWELCOME\nmsz 5 5\nsgt 9"), None);
        for (bytes, cause) in [
            (&b""[..], "empty"),
            (b"\xff\xfem\0s\0z\0 \x005\0 \x005\0\n\0", "UTF-16"),
            (b"\x1f\x8b\x08\0", "compressed"),
            (b"WELCOME\rmsz 5 5\r", "CR line ends"),
            (b"WELCOME\r\nmsz 5 5\r\nsgt 9", "CRLF"),
            (b"[debug] msz 5 5\n", "no map size"),
            (b"zappy-recording 1\n0 < msz 5 5\n9 < sg", "cut short at line 3"),
        ] {
            assert!(warning(bytes).is_some_and(|warning| warning.contains(cause)), "{cause}");
        }
    }
}
