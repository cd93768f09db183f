//! Reading the start of a file, for the commands that need no more.

use std::io::{self, ErrorKind, Read};

use crate::reader::Input;

/// The first `window` bytes. Of a pipe it may be fewer, if no further byte could change the answer.
pub fn read(mut input: Input, window: usize, is_decided: impl Fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let (mut start, mut len) = (vec![0; window], 0);
    while len < window {
        let more = match &mut input {
            Input::File(file) => file.read(&mut start[len..]),
            Input::Slow(_) if is_decided(&start[..len]) => break,
            Input::Slow(pipe) => pipe.read(&mut start[len..]),
        };
        match more {
            // A short read is not the end: /proc and some network file systems give them.
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    start.truncate(len);
    Ok(start)
}
