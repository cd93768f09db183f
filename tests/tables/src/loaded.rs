//! Holds what the generator's model gives at run time against the compiled code.

use std::path::Path;

use mime_sniff::__private::List;
use mime_sniff::Sniffer;
use mime_sniff::codegen::tables::load::Loader;
use mime_sniff::codegen::tables::model::Profile;
use mime_sniff::codegen::tables::source::Source;
use mime_sniff::codegen::{Example, built_in, examples, interpret};

use support::literal::sniff::Resource;
use support::literal::{self, compare};

/// A profile as the generator and as the literal interpreter read it.
pub fn load(folder: &Path) -> (Profile, literal::tables::Profile) {
    let mut loader = Loader::new(&built_in(), built_in());
    let model = loader.profile(&Source::Disk(folder.into()));
    assert!(loader.problems.is_empty(), "{}", loader.problems);
    (model.unwrap(), literal::tables::Profile::load(folder))
}

/// The interpreter gives the same answers as the compiled code, and streams decide at the same byte.
pub fn hold_equal(compiled: Sniffer, model: &Profile, literal: &literal::tables::Profile, cases: usize) {
    let (interpreted, mut rng) = (interpret(model), fastrand::Rng::with_seed(13));
    assert_eq!((interpreted.name(), interpreted.window()), (compiled.name(), compiled.window()));
    for _ in 0..cases {
        let (typed, size) = (literal::inputs::resource(&mut rng, literal), [1, 9, 2000][rng.usize(..3)]);
        for resource in [&typed, &Resource::new(None, typed.body.clone())] {
            let (metadata, body) = (compare::metadata(resource), &resource.body);
            let [ours, theirs] = [interpreted, compiled].map(|sniffer| {
                let mut stream = sniffer.stream(metadata);
                let taken: usize = body.chunks(size).map(|chunk| stream.push(chunk)).sum();
                let alone = (sniffer.match_archive(body), sniffer.text_or_binary(body));
                (sniffer.compute(metadata, body), alone, taken, stream.decided())
            });
            assert_eq!(ours, theirs, "{compiled:?} on {resource:02X?}");
        }
    }
}

/// Each row decides its example, compiled and literally. Gives the ids of the rows that have none.
pub fn check_examples(compiled: Sniffer, model: &Profile, literal: &literal::tables::Profile) -> Vec<String> {
    let mut missing = Vec::new();
    for (row, example) in examples(model) {
        let Some(Example { list, bytes }) = example else {
            missing.push(row.id.clone());
            continue;
        };
        let (content_type, context) = match list {
            List::TextOrBinary => (Some("text/plain"), "browsing"),
            List::Image => (Some("image/png"), "browsing"),
            List::AudioVideo => (None, "audio-video"),
            List::Font => (None, "font"),
            List::Feed => (Some("text/html"), "browsing"),
            _ => (None, "browsing"),
        };
        let (context, no_sniff) = (context.parse().unwrap(), list == List::Unknown);
        let resource = Resource { context, no_sniff, ..Resource::new(content_type, bytes) };
        let decided = compare::one_shot(compiled, literal, &resource);
        if list == List::Archive {
            assert_eq!(compiled.match_archive(&resource.body).unwrap(), &*row.essence);
        } else {
            assert_eq!(decided.as_ref(), Some(&row.id), "{resource:02X?}");
        }
    }
    missing
}
