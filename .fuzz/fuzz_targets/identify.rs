//! No reader panics or stalls, a slice and a reader give the same answer, and a safe name stays safe.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use mime_sniff::{Claim, Policy, identify, inspect, inspect_reader};

static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Policy::new(["*/*", ".svg", ".doc", ".pdf"]).unwrap().max_pixels(1 << 40));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A reader that holds all of a short file takes the slice's path, so each input is also tried long.
    let long = [data, &[0; 9000][..9000_usize.saturating_sub(data.len())]].concat();
    for file in [data, &long] {
        let inspection = inspect(file);
        assert_eq!((inspection.format(), inspection), (identify(file), inspect_reader(Cursor::new(file)).unwrap()));
    }
    let text = str::from_utf8(data).ok();
    identify(data).check(Claim::new().content_type(text).file_name(text));
    // The input's length picks a charset to claim, so that the decoders run too.
    let claimed = ["text/plain", "text/plain;charset=sjis", "text/plain;charset=iso-2022-jp"][data.len() % 3];
    for file in [data, b"text"] {
        if let Ok(upload) = POLICY.accept(file, Claim::new().file_name(text).content_type(claimed)) {
            let name = upload.file_name();
            assert!(!name.starts_with('.') && !name.contains(['/', '\\', '\0']), "{name:?}");
            assert!(upload.headers().all(|(_, value)| value.to_string().bytes().all(|it| matches!(it, b' '..=b'~'))));
        }
    }
});
