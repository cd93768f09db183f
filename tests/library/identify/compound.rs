//! Compound files, with their directories in any sectors.

use super::{both, by_extension};

const GENERAL: &str = "application/x-ole-storage";
const NONE: i32 = -1;

/// A name, and the numbers of the left sibling, the right sibling and the child.
fn entry(name: &str, links: [i32; 3]) -> Vec<u8> {
    let mut entry: Vec<_> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
    entry.resize(68, 0);
    entry.extend(links.iter().flat_map(|number| number.to_le_bytes()));
    entry.resize(128, 0);
    entry
}

/// The directory fills the sectors of `chain`. The allocation table follows the last sector, and then
/// the sectors that list what the header cannot.
fn scattered(shift: u8, chain: &[usize], directory: &[u8]) -> Vec<u8> {
    let (sector_len, per_sector) = (1 << shift, 1 << (shift - 2));
    let table_at = chain.iter().max().unwrap() + 1;
    let lists_at = table_at + table_at.div_ceil(per_sector);
    let mut file = vec![0xFF; (lists_at + 10) * sector_len];
    let mut put = |at: usize, bytes: &[u8]| file[at..at + bytes.len()].copy_from_slice(bytes);
    let (start, number) = (|sector: usize| (sector + 1) * sector_len, |number: usize| (number as u32).to_le_bytes());
    put(0, &[&b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"[..], &[0; 22], &[shift, 0]].concat());
    put(48, &number(chain[0]));
    put(68, &number(lists_at));
    for (index, sector) in (table_at..lists_at).enumerate() {
        let Some(index) = index.checked_sub(109) else {
            put(76 + 4 * index, &number(sector));
            continue;
        };
        let list = lists_at + index / (per_sector - 1);
        put(start(list) + 4 * (index % (per_sector - 1)), &number(sector));
        put(start(list + 1) - 4, &number(list + 1));
    }
    chain.windows(2).for_each(|pair| put(start(table_at) + 4 * pair[0], &number(pair[1])));
    chain.iter().zip(directory.chunks(sector_len)).for_each(|(&sector, entries)| put(start(sector), entries));
    file
}

/// Each entry is a name, a right sibling and a child.
fn compound(entries: &[(&str, i32, i32)]) -> Vec<u8> {
    scattered(
        9,
        &[0],
        &Vec::from_iter(entries.iter().flat_map(|&(name, right, child)| entry(name, [NONE, right, child]))),
    )
}

/// The root, `count` streams that are linked to the left and the right by turns, and Word's stream.
fn word_behind(count: i32) -> Vec<u8> {
    let filler =
        (1..=count).map(|at| entry("a", if at % 2 == 0 { [at + 1, NONE, NONE] } else { [NONE, at + 1, NONE] }));
    let root = entry("Root Entry", [NONE, NONE, 1]);
    [root].into_iter().chain(filler).chain([entry("WordDocument", [NONE; 3])]).flatten().collect()
}

#[test]
fn only_the_root_storage_of_a_compound_file_counts() {
    let root = ("Root Entry", -1, 1);
    assert_eq!(
        both(&compound(&[root, ("Pool", 2, 3), ("Workbook", -1, -1), ("WordDocument", -1, -1)])),
        by_extension("xls")
    );
    assert_eq!(both(&compound(&[root, ("Workbook", 2, -1), ("WksSSWorkBook", -1, -1)])), "application/vnd.ms-works");
    assert!(both(&compound(&[root, ("EncryptedPackage", -1, -1)])).can_run_code());
    assert_eq!(both(&compound(&[root, ("WordDocument", 1, -1)])), "application/x-ole-storage", "a cycle");
}

#[test]
fn the_directory_is_followed_through_the_table_and_its_lists() {
    // The header lists the table for 13,952 sectors, and each further list for 16,256.
    let far = [3, 13_951, 200, 13_952, 14_500, 30_207, 30_208, 31_000, 47_000, 7];
    let cases: [(u8, &[usize]); 3] = [(9, &far), (12, &[5, 1500, 2]), (9, &Vec::from_iter((0..100).rev()))];
    for (shift, chain) in cases {
        let directory = word_behind((chain.len() as i32 * (1 << shift) / 128) - 2);
        assert_eq!(both(&scattered(shift, chain, &directory)), by_extension("doc"));
        assert_eq!(both(&scattered(shift, &chain[..chain.len() - 1], &directory)), GENERAL, "the chain ends early");
    }
}

#[test]
fn too_many_names_give_the_general_type() {
    let word = |shift: u8, count: i32| {
        let directory = word_behind(count);
        both(&scattered(shift, &Vec::from_iter(0..directory.len().div_ceil(1 << shift)), &directory))
    };
    assert_eq!(word(12, 16_000), by_extension("doc"));
    assert_eq!(word(12, 17_000), GENERAL);
}

#[test]
fn the_class_counts_and_a_name_that_only_narrows_to_a_known_one_does_not() {
    let mut root = entry("Root Entry", [NONE, NONE, 1]);
    let named = |root: &[u8], name| both(&scattered(9, &[0], &[root, &entry(name, [NONE; 3])].concat()));
    assert_eq!([named(&root, "\u{157}ordDocument"), named(&root, "\u{157}ordDocumen\u{174}")], [GENERAL; 2]);
    assert_eq!(named(&root, "WordDocument\0\u{157}"), by_extension("doc"));
    assert_eq!(named(&root, "WordDocument\0a"), by_extension("doc"));
    root[80..96].copy_from_slice(&support::unhex("84100C00 0000 0000 C000 000000000046"));
    assert_eq!(named(&root, "a"), by_extension("msi"));
}
