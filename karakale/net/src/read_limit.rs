//! Bounds the reading that one peer can cause in one tick or frame.

use std::io::{self, ErrorKind, Read, Write};

/// A non-blocking stream that claims to be empty once it has given the bytes that it was granted. A short read
/// ends the grant too, which saves the system call that would only find nothing.
#[derive(Debug)]
pub struct ReadLimit<S> {
    stream: S,
    /// `None` while the stream blocks, as in a handshake.
    left: Option<usize>,
}

impl<S> ReadLimit<S> {
    /// Reading is free until the first [`Self::grant`].
    pub fn new(stream: S) -> Self {
        Self { stream, left: None }
    }

    pub fn grant(&mut self, bytes: usize) {
        self.left = Some(bytes);
    }

    pub fn stream(&self) -> &S {
        &self.stream
    }
}

impl<S: Read> Read for ReadLimit<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left) = &mut self.left else { return self.stream.read(buffer) };
        if *left == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let wanted = buffer.len().min(*left);
        let count = self.stream.read(&mut buffer[..wanted])?;
        *left = if count < wanted { 0 } else { *left - count };
        Ok(count)
    }
}

impl<S: Write> Write for ReadLimit<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_gives_only_its_grant() {
        let mut stream = ReadLimit::new(io::repeat(7));
        for _ in 0..2 {
            stream.grant(100);
            let mut read = Vec::new();
            assert_eq!(stream.read_to_end(&mut read).unwrap_err().kind(), ErrorKind::WouldBlock);
            assert_eq!(read.len(), 100);
        }
    }
}
