//! `ReadAhead`

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use mime_sniff::adapter::ReadAhead;
use mime_sniff::{inspect, inspect_reader};
use support::build::zip::{Style, TYPES, WORD, archive, types};

struct Counted<'a>(Cursor<&'a [u8]>, usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 += 1;
        self.0.read(buffer)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[track_caller]
fn reads(file: &[u8]) -> usize {
    let mut reader = ReadAhead::new(Counted(Cursor::new(file), 0)).unwrap();
    assert_eq!(inspect_reader(&mut reader).unwrap(), inspect(file));
    reader.into_inner().1
}

#[test]
fn usual_files_take_four_reads_and_a_long_directory_twelve() {
    let (listed, picture) = (types(&[WORD]), vec![7; 3 << 20]);
    let document = archive(&[("a.png", &picture), (TYPES, &listed), ("b.png", &picture)], Style::Stored);
    let large = [document, "Zoë\n".repeat(1 << 20).into(), "[1],".repeat(1 << 20).into()];
    for file in support::whole_files().into_iter().map(|file| file.bytes).chain(large) {
        assert!(reads(&file) <= 4, "{} for {}", reads(&file), inspect(&file).format());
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
fn it_gives_the_bytes_of_its_source() {
    let mut rng = fastrand::Rng::with_seed(27);
    for len in [0, 1, 40_000, 200_000, 40 << 20] {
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
