//! Against flate2.

use std::io::Write;
use std::vec::Vec;

use flate2::write::{DeflateEncoder, ZlibEncoder};
use flate2::{Compression, Decompress, FlushDecompress, Status};

use super::{Extent, Stop};
use crate::identify::file::{Buffers, File};

fn with_file<T>(bytes: &[u8], job: impl FnOnce(&mut File<'_>) -> T) -> T {
    job(&mut File::new(&mut { bytes }, bytes, bytes, Buffers::OnStack))
}

/// The output, and the stream's length if it is sound.
fn ours(stream: &[u8], offset: usize, extent: Extent) -> (Vec<u8>, Option<u64>) {
    let (file, mut output) = ([&std::vec![0; offset], stream].concat(), Vec::new());
    match with_file(&file, |file| super::inflate(file, offset as u64, extent, &mut |bytes| output.extend(bytes))) {
        Some(Stop::End(at)) => (output, Some(at - offset as u64)),
        _ => (output, None),
    }
}

fn theirs(stream: &[u8], is_zlib: bool) -> (Vec<u8>, Option<u64>) {
    let (mut state, mut output) = (Decompress::new(is_zlib), Vec::with_capacity(1 << 20));
    let status = state.decompress_vec(stream, &mut output, FlushDecompress::Finish);
    (output, matches!(status, Ok(Status::StreamEnd)).then(|| state.total_in()))
}

/// Bytes of very unequal frequency, which get long codes, among matches of every length and distance.
fn data(rng: &mut fastrand::Rng, most: usize) -> Vec<u8> {
    let (len, matches, mut data) = (rng.usize(..most), rng.u8(..), Vec::new());
    while data.len() < len {
        if rng.u8(..) < matches / 4 && !data.is_empty() {
            let (far, long) = (1 << rng.u8(..16), 1 << rng.u8(..10));
            let distance = rng.usize(1..=data.len().min(far));
            (0..rng.usize(..=long)).for_each(|_| data.push(data[data.len() - distance]));
        }
        data.push(if matches % 4 == 0 { rng.u8(..) } else { rng.u32(..).leading_zeros() as u8 * 7 + rng.u8(..3) });
    }
    data
}

fn deflated(rng: &mut fastrand::Rng, data: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(rng.u32(..10)));
    let (first, second) = data.split_at(rng.usize(..=data.len()));
    encoder.write_all(first).unwrap();
    if rng.bool() {
        encoder.flush().unwrap();
    }
    encoder.write_all(second).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_sound_stream_gives_its_data_wherever_it_stands() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..600 {
        let data = data(&mut rng, [20, 600, 9000, 150_000][round % 4]);
        let stream = deflated(&mut rng, &data);
        let with_more = [&stream[..], &b"more of the file"[..rng.usize(..16)]].concat();
        assert!(ours(&with_more, rng.usize(..5000), Extent::Whole) == (data.clone(), Some(stream.len() as u64)));
        let start = rng.usize(..=data.len());
        assert!(ours(&stream, 0, Extent::Start(start)).0 == data[..start], "round {round}");
        let (output, end) = ours(&stream[..rng.usize(..stream.len())], 0, Extent::Whole);
        assert!(end.is_none() && data.starts_with(&output), "round {round}");
    }
}

#[test]
fn a_damaged_stream_is_sound_only_if_zlib_finds_it_so() {
    let (mut rng, mut sound) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..400 {
        let data = data(&mut rng, 1500);
        let stream = deflated(&mut rng, &data);
        for _ in 0..50 {
            let mut damaged = stream.clone();
            damaged[rng.usize(..stream.len().min(60))] ^= 1 << rng.u8(..8);
            let (ours, theirs) = (ours(&damaged, 0, Extent::Whole), theirs(&damaged, false));
            assert!(ours == theirs || (ours.1, theirs.1) == (None, None), "{damaged:02x?}");
            sound += usize::from(ours.1.is_some());
        }
    }
    assert!((2000..18_000).contains(&sound), "{sound}");
}

#[test]
fn zlib_is_told_by_its_header_and_its_checksum() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..200 {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(rng.u32(..10)));
        encoder.write_all(&if round == 0 { std::vec![0xFF; 30_000] } else { data(&mut rng, 20_000) }).unwrap();
        let mut stream = encoder.finish().unwrap();
        assert!(with_file(&stream, super::is_zlib));
        let at = [0, 1, stream.len() - 1, stream.len() - 4][round % 4];
        stream[at] ^= rng.u8(1..);
        assert_eq!(with_file(&stream, super::is_zlib), theirs(&stream, true).1.is_some(), "round {round}");
    }
}
