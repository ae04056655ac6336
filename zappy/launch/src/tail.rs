//! The end of what a program writes to a pipe.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anstream::adapter::strip_bytes;
use zappy_protocol::{LineSplitter, printable};

const LINES: usize = 6;
const WIDTH: usize = 200;

pub struct Tail {
    lines: Arc<Mutex<VecDeque<Vec<u8>>>>,
    reader: JoinHandle<()>,
}

impl Tail {
    /// A thread reads at all times, so that the program is never held up.
    pub fn follow(pipe: PipeReader) -> io::Result<Self> {
        let lines = Arc::<Mutex<_>>::default();
        let kept = Arc::clone(&lines);
        Ok(Self { lines, reader: thread::Builder::new().spawn(move || read(pipe, &kept))? })
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// Without their colours.
    pub fn lines(&self) -> Vec<String> {
        let lines = self.lines.lock().expect("the reader does not panic");
        lines.iter().map(|line| printable(&strip_bytes(line).into_vec(), WIDTH)).collect()
    }
}

fn read(mut pipe: PipeReader, lines: &Mutex<VecDeque<Vec<u8>>>) {
    let (mut splitter, mut buffer) = (LineSplitter::default(), [0; 8192]);
    let keep = |line: &[u8]| {
        if !line.trim_ascii().is_empty() {
            let mut lines = lines.lock().expect("nobody panics with the lock");
            if lines.len() == LINES {
                lines.pop_front();
            }
            lines.push_back(line.to_vec());
        }
    };
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        splitter.feed(&buffer[..length], keep);
    }
    keep(splitter.partial());
}
