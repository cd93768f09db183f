//! The fast paths, against plain versions.

use mime_sniff::{Finding, identify, inspect};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::both;

/// The interpreted tree tries every refinement, and every glob item by item.
#[test]
#[cfg(feature = "cli")]
fn the_compiled_tree_agrees_with_the_interpreted_one() {
    use mime_sniff::codegen::tables::{load::Loader, model::IDENTIFY, tree::Tree};
    use mime_sniff::codegen::{MatchExamples, MatchId, RowExamples, built_in};

    let profile = Loader::new(&built_in(), built_in()).profile(&built_in().join(IDENTIFY)).unwrap();
    let tree = Tree::new(&profile, None);
    let examples = MatchExamples::new(&tree, &RowExamples::new(&profile));
    let built = MatchId::all(&tree).filter_map(|id| examples.of(id).map(Vec::from));
    let real = support::whole_files()
        .into_iter()
        .map(|it| it.bytes)
        .chain(support::upload_cases().into_iter().map(|it| it.bytes));
    let mut rng = fastrand::Rng::with_seed(28);
    for original in built.chain(real).filter(|file| !file.is_empty()) {
        for changes in [0, 1, 1, 1, 2, 4] {
            let mut file = original.clone();
            for _ in 0..changes {
                let at = rng.usize(..file.len().min(300));
                file[at] = [file[at] ^ 0x20, b' ', b'\n', rng.u8(..)][rng.usize(..4)];
            }
            assert_eq!(mime_sniff::inspect(&file), examples.identifier.inspect(&file), "{}", file.escape_ascii());
        }
    }
}

fn value(rng: &mut fastrand::Rng, depth: usize) -> Value {
    let text = |rng: &mut fastrand::Rng| {
        let len = [3, 3, 3, 10, 300, 5000][rng.usize(..if depth == 1 { 6 } else { 4 })];
        String::from_iter((0..rng.usize(..len)).map(|_| ['a', 'é', '"', '\\', '\n', '}', ' '][rng.usize(..7)]))
    };
    // The outermost value is an array or an object, and the innermost are neither.
    let kinds = match depth {
        0 => 5..7,
        1..4 => 0..7,
        _ => 0..5,
    };
    match rng.usize(kinds) {
        0 => [json!(null), json!(true), json!(false)][rng.usize(..3)].clone(),
        1 => json!(rng.i64(..) >> rng.u8(..64)),
        2 => json!(rng.f64() * 10_f64.powi(rng.i32(-30..30))),
        3 | 4 => json!(text(rng)),
        5 => (0..rng.usize(..14)).map(|_| value(rng, depth + 1)).collect(),
        _ => (0..rng.usize(..14)).map(|_| (text(rng), value(rng, depth + 1))).collect(),
    }
}

/// Many of these are longer than a window, so tokens of every kind are cut by one's end.
#[test]
fn json_is_what_another_parser_takes_for_it() {
    // A short one that lacks its last bracket is only text.
    let cut = |file: &[u8]| (file.len() > 1024).then_some(Finding::Cut);
    let (mut rng, mut long) = (fastrand::Rng::with_seed(28), 0);
    for round in 0..3000 {
        let value = value(&mut rng, 0);
        let mut file =
            if round % 2 == 0 { serde_json::to_vec(&value) } else { serde_json::to_vec_pretty(&value) }.unwrap();
        assert_eq!(both(&file), "application/json", "{value}");
        assert!(
            !inspect(&file).has(Finding::Cut) && inspect(&file[..file.len() - 1]).findings().eq(cut(&file)),
            "{value}"
        );
        long += usize::from(file.len() > 8192);

        let at = rng.usize(..file.len());
        file[at] = b"{}[]\",:\\ \n0-.etn"[rng.usize(..16)];
        // A file that is only cut short may count as JSON, and a long one is named by its start.
        let parsed = |len: usize| serde_json::from_slice::<IgnoredAny>(&file[..file.len().min(len)]).map(drop);
        match (parsed(usize::MAX), parsed(4000)) {
            (Ok(()), _) => assert_eq!(both(&file), "application/json"),
            (Err(error), Err(in_start)) if !error.is_eof() && error.to_string() == in_start.to_string() => {
                assert_ne!(both(&file), "application/json", "{error}: {}", file.escape_ascii())
            }
            _ => {}
        }
    }
    assert!(long > 200, "{long}");
}

#[test]
fn a_key_is_found_wherever_it_stands_in_the_start() {
    for padding in (0..200).chain(3700..3780) {
        let text = format!(r#"{{"a": "{}", "asset": {{"b": [{{}}], "version": "2.0"}}}}"#, "x".repeat(padding));
        let wide = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!([both(text.as_bytes()), both(&wide)], ["model/gltf+json"; 2], "{padding}");
    }
    let line = format!(r#"{{"a": ["{}"]}}"#, "x".repeat(100_000));
    let long_lines = [format!("{line}\r\n{line}"), format!("[{line},\n{line}]"), format!("{line}\n")];
    assert_eq!(
        long_lines.map(|it| both(it.as_bytes())),
        ["application/x-ndjson", "application/json", "application/json"]
    );
    for text in [r#"{"a": {"asset": {"version": "2.0"}}}"#, r#"{"asset": {}, "b": {"version": "2.0"}}"#] {
        assert_eq!(identify(text.as_bytes()), "application/json");
    }
}

#[test]
fn tokens_in_any_order_are_json_only_if_another_parser_takes_them() {
    const TOKENS: &str =
        r#"[ ] { } , : "" "a" "a": 1 1, [] {} true false null nul truee 0 - . e E+ 10 -0.5e-7 " \ \" \\ \n \x"#;
    let (tokens, mut rng) = (Vec::from_iter(TOKENS.split(' ').chain([" ", "\t"])), fastrand::Rng::with_seed(9));
    let mut sound = 0;
    for _ in 0..200_000 {
        let mut inside = String::new();
        for _ in 0..rng.usize(1..5) {
            inside += tokens[rng.usize(..tokens.len())];
            inside += &" ".repeat(if rng.u8(..8) == 0 { rng.usize(..140) } else { 0 });
        }
        let (open, close) = [("[", "]"), ("{", "}"), ("{\"a\":", "}"), ("[\"", "\"]"), ("[1", "]")][rng.usize(..5)];
        // The spaces move each token across the end of a block.
        let text = format!("{}{open}{inside}{close}", " ".repeat(rng.usize(..64)));
        let is_json = serde_json::from_str::<IgnoredAny>(&text).is_ok();
        assert_eq!(identify(text.as_bytes()) == "application/json", is_json, "{text}");
        sound += usize::from(is_json);
    }
    assert!(sound > 20_000, "{sound}");
}
