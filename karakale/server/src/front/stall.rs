//! Ends a download that has stopped moving, however long a moving one takes.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{self, Sleep};

/// A stream whose writes fail once the peer has taken nothing for a while.
pub struct StallTimeout {
    stream: TcpStream,
    patience: Duration,
    /// Runs while a write waits.
    timer: Option<Pin<Box<Sleep>>>,
}

impl StallTimeout {
    pub fn new(stream: TcpStream, patience: Duration) -> Self {
        Self { stream, patience, timer: None }
    }

    pub fn into_inner(self) -> TcpStream {
        self.stream
    }
}

impl AsyncWrite for StallTimeout {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, patience, timer } = &mut *self;
        let written = match Pin::new(&mut *stream).poll_write(context, bytes) {
            Poll::Ready(written) => written,
            Poll::Pending => {
                let timer = timer.get_or_insert_with(|| Box::pin(time::sleep(*patience)));
                ready!(timer.as_mut().poll(context));
                // The kernel wakes a writer only when much of its buffer is free, which on a slow
                // line takes minutes. A direct write shows whether anything at all has gone.
                SockRef::from(&*stream).send(bytes).map_err(|_| ErrorKind::TimedOut.into())
            }
        };
        *timer = None;
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

impl AsyncRead for StallTimeout {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}
