//! `ReadAhead`

use std::convert::Infallible;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

use mime_sniff::adapter::ReadAhead;
use mime_sniff::{ReadAt, inspect, inspect_at, inspect_reader};
use support::build::zip::{Style, TYPES, WORD, archive, numbers, types};

const MIB: u64 = 1 << 20;
const BLOCK: u64 = 4096;

/// A file of zeros that starts with `bytes`, and counts what is fetched of it.
struct Counted<'a> {
    bytes: &'a [u8],
    size: u64,
    reads: usize,
    fetched: u64,
}

fn counted(bytes: &[u8], size: u64) -> ReadAhead<Counted<'_>> {
    ReadAhead::over(Counted { bytes, size, reads: 0, fetched: 0 }).unwrap()
}

impl ReadAt for Counted<'_> {
    type Error = Infallible;

    fn size(&mut self) -> Result<u64, Infallible> {
        Ok(self.size)
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Infallible> {
        assert!(offset + buffer.len() as u64 <= self.size);
        (self.reads, self.fetched) = (self.reads + 1, self.fetched + buffer.len() as u64);
        assert!(self.fetched <= 2 * self.size, "{} bytes were fetched of {}", self.fetched, self.size);
        self.bytes.read_at(offset, buffer).map(|_| buffer.len())
    }
}

#[track_caller]
fn reads(file: &[u8]) -> usize {
    let (mut ahead, inspection) = (counted(file, file.len() as u64), inspect(file));
    assert_eq!(inspect_at(&mut ahead), Ok(inspection));
    assert_eq!(inspect_reader(ReadAhead::new(Cursor::new(file)).unwrap()).unwrap(), inspection);
    ahead.into_inner().reads
}

/// Reads a block at each offset of a file of zeros.
fn visit(size: u64, offsets: impl IntoIterator<Item = u64>) -> Counted<'static> {
    let mut ahead = counted(&[], size);
    for offset in offsets {
        assert_eq!(ahead.read_at(offset, &mut [0; BLOCK as usize]).unwrap() > 0, offset < size);
    }
    ahead.into_inner()
}

fn blocks(start: u64, end: u64) -> impl DoubleEndedIterator<Item = u64> + Clone {
    (start / BLOCK..end.div_ceil(BLOCK)).map(|index| index * BLOCK)
}

#[test]
fn usual_files_take_five_reads_and_a_long_directory_twelve() {
    let (listed, picture) = (types(&[WORD]), vec![7; 3 << 20]);
    let document = archive(&[("a.png", &picture), (TYPES, &listed), ("b.png", &picture)], Style::Stored);
    for file in support::whole_files().into_iter().map(|file| file.bytes).chain([document]) {
        assert!(reads(&file) <= 5, "{} for {}", reads(&file), inspect(&file).format());
    }
    // The charset and the end of JSON take reading on.
    for text in ["Zoë\n".repeat(1 << 20), "[1],".repeat(1 << 20), format!("[{}", "[1],".repeat(1 << 20))] {
        assert!(reads(text.as_bytes()) <= 7, "{}", reads(text.as_bytes()));
    }
    let many = archive(&vec![("folder/some-file.txt", &b"Hello"[..]); 70_000], Style::Zip64);
    assert!(reads(&many) <= 12, "{}", reads(&many));
}

#[test]
fn a_walk_through_a_cut_archive_takes_few_reads() {
    let whole = archive(&vec![("a.png", &[7; 40_000][..]); 1000], Style::Stored);
    let cut = &whole[..whole.len() - 100_000];
    assert!(reads(cut) <= 16, "{}", reads(cut));
}

#[test]
fn a_search_of_the_end_takes_one_read_in_either_direction() {
    for size in [10 * MIB, 10 * MIB + 1, 10 * MIB + 21, 10 * MIB + BLOCK - 1] {
        let end = blocks(size - (128 << 10) - 22, size);
        assert_eq!((visit(size, end.clone()).reads, visit(size, end.rev()).reads), (1, 1));
    }
}

#[test]
fn a_visit_to_each_entry_of_a_directory_takes_few_reads() {
    let (size, step) = (200 * MIB, 100_000);
    let directory = blocks(size - MIB, size);
    let entries = (0..(size - MIB) / step).flat_map(|entry| [size - MIB + entry * 500, entry * step]);
    let file = visit(size, directory.clone().chain(entries).chain(directory));
    assert!(file.reads <= 35 && file.fetched <= size + MIB, "{} reads of {}", file.reads, file.fetched);
}

/// Each record that might end a ZIP archive names a directory. They lie so that ranges grow, and then are dropped.
#[test]
fn false_end_records_cannot_make_it_fetch_the_file_many_times() {
    let mut file = std::fs::read(support::project("tests/data/samples/files/picture.png")).unwrap();
    file.resize(51 << 20, 0);
    for kib in [200, 336, 856, 2912, 11_112, 19_312, 27_512, 35_712, 43_912].into_iter().cycle().take(2900) {
        file.extend(b"PK\x05\x06\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF");
        file.extend(numbers(&[(kib << 10, 4), (0, 2)]));
    }
    file.push(b'x');
    assert!(reads(&file) <= 32, "{}", reads(&file));
}

#[test]
fn no_pattern_fetches_more_than_twice_the_file() {
    let mut rng = fastrand::Rng::with_seed(33);
    for size in [1, 5000, 200_000, 33 * MIB, 41 * MIB, 90 * MIB] {
        for longest_step in [BLOCK, 200_000, MIB, 9 * MIB, size] {
            for is_backward in [false, true] {
                let mut walked = 0;
                let offsets = std::iter::repeat_with(|| {
                    let is_jump = rng.u8(..) == 0;
                    walked += rng.u64(..=if is_jump { size } else { longest_step });
                    if is_backward { size - walked % size } else { walked % size }
                });
                visit(size, offsets.take(3000));
            }
        }
    }
}

#[test]
fn once_nothing_may_be_dropped_little_is_fetched_that_is_not_read() {
    let size = 200 * MIB;
    let pass = (0..size).step_by(500_000);
    let [twice, often] = [2, 5].map(|passes| {
        visit(size, (0..passes).flat_map(|shift| pass.clone().map(move |at| at + shift * 50_000))).fetched
    });
    assert!(often - twice <= 3 * pass.count() as u64 * 4 * BLOCK, "{twice}, {often}");
}

#[test]
fn it_gives_the_bytes_of_its_source() {
    let mut rng = fastrand::Rng::with_seed(27);
    for len in [0, 1, 40_000, 200_000, 45 << 20] {
        let file = Vec::from_iter((0..len).map(|at: usize| (at % 251) as u8));
        let mut reader = ReadAhead::new(Cursor::new(&file)).unwrap();
        for _ in 0..600 {
            let (at, wanted, mut bytes) = (rng.usize(..len + 10), rng.usize(..50_000), Vec::new());
            reader.seek(SeekFrom::Start(at as u64)).unwrap();
            (&mut reader).take(wanted as u64).read_to_end(&mut bytes).unwrap();
            assert!(bytes == file[at.min(len)..(at + wanted).min(len)]);
        }
    }
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    let file = tempfile::tempfile().unwrap();
    file.set_len(MIB).unwrap();
    let mut reader = ReadAhead::new(&file).unwrap();
    file.set_len(100).unwrap();
    assert_eq!(io::copy(&mut reader, &mut io::sink()).unwrap_err().kind(), ErrorKind::UnexpectedEof);
}
