//! Compiles `signatures/` into `OUT_DIR`, and picks the scan's back end.

/// The library's own generator, and the files that it shares with the code that it writes.
#[path = "src"]
#[allow(dead_code, unused_imports, reason = "the library uses the rest, and is linted for it")]
mod library {
    pub mod base {
        pub mod key;
    }
    pub mod matcher {
        pub mod list;
    }
    pub mod catalogue;
    pub mod codegen {
        pub mod cargo;
        pub mod emit;
        pub mod tables;
    }
}

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use codegen::tables::load::{BROWSER_FILE, Loader};
#[cfg(feature = "identify")]
use codegen::tables::model::IDENTIFY;
use codegen::tables::model::{Browser, Group, PROFILES, Profile, Vocabulary};
use codegen::tables::problem::Place;
use codegen::tables::source::Source;
use codegen::{cargo, emit};
use library::{base, catalogue, codegen, matcher};
use proc_macro2::TokenStream;
use quote::quote;

fn main() {
    pick_scan();
    let folder = tables_folder();
    cargo::watch(folder.as_ref());
    let root = Source::Disk(folder.as_str().into());
    let mut loader = Loader::new(&root, root.clone());
    let names = toml_files(folder.as_ref(), "").map_err(|error| error.to_string());
    let names = loader.problems.note(&Place::file(&folder), names).unwrap_or_default();

    let enabled = PROFILES.iter().filter(|(_, feature)| feature.is_none_or(has_feature));
    let profiles: Vec<_> = enabled.filter_map(|(name, _)| loader.profile(&root.join(name))).collect();
    #[cfg(feature = "identify")]
    let formats = loader.profile(&root.join(IDENTIFY));
    // Even without their feature, allow-lists ask what the browsers load as active.
    let browsers = names.iter().filter_map(|name| name.strip_suffix(BROWSER_FILE));
    let browsers: Vec<_> = browsers.filter_map(|name| loader.browser(&root.join(name))).collect();

    let Loader { shared, problems, .. } = &mut loader;
    if problems.is_empty() {
        let mut write =
            |name: &str, code: TokenStream| cargo::write(&format!("{name}.rs"), &code.to_string(), problems);
        let (groups, active) = (emit::groups_and_classes(shared), active_in_practice(&profiles[0], &browsers, shared));
        write("groups", quote!(#groups #active));
        write("types", emit::types(shared));
        let active = active_types(&profiles[0], &browsers, shared);
        let Group { types, suffixes, essences, .. } = &active;
        write("active", quote!([&[#(#types),*], &[#(#suffixes),*], &[#(#essences),*]]));
        let paths = names.iter().map(|name| format!("/{folder}/{name}"));
        write("files", quote!(&[#((#names, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), #paths)))),*]));
        for profile in &profiles {
            write(&profile.name, emit::profile(profile));
        }
        #[cfg(feature = "identify")]
        if let Some(profile) = &formats {
            write(IDENTIFY, emit::formats(&codegen::tables::tree::Tree::new(profile, None), &active));
        }
        if let Some(draft) = profiles.iter().find(|profile| profile.name == "html5-2007") {
            write("html5-2007-whitespace", emit::class(draft.settings.classes["whitespace"].bytes));
        }
        for browser in browsers.iter().filter(|_| has_feature("browsers")) {
            write(&browser.profile.name, emit::browser(browser));
        }
    }
    cargo::report(problems);
}

/// The way from the package to `signatures/`, which lies beside this script. A package further down in the repository may
/// borrow the script, to build the library once more with other features.
fn tables_folder() -> String {
    let package = env::current_dir().unwrap_or_default();
    let levels = package.ancestors().position(|folder| folder.join("build.rs").is_file()).unwrap_or(0);
    format!("{}signatures", "../".repeat(levels))
}

fn pick_scan() {
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |wanted| target("FEATURE").split(',').any(|feature| feature == wanted);
    // Kernels leave the vector registers alone, and so lack SSE2. Enclaves and Miri cannot ask the CPU.
    let may_ask = has("sse2") && target("ENV") != "sgx" && env::var_os("CARGO_CFG_MIRI").is_none();
    let backend = match &*target("ARCH") {
        "x86_64" if may_ask => "avx2",
        "aarch64" if has("neon") && target("ENDIAN") == "little" => "neon",
        "wasm32" if has("simd128") => "simd128",
        _ => "portable",
    };
    println!(r#"cargo::rustc-check-cfg=cfg(scan, values("avx2", "neon", "simd128", "portable"))"#);
    println!(r#"cargo::rustc-cfg=scan="{backend}""#);
    println!("cargo::rustc-check-cfg=cfg(avx512)");
    // Its intrinsics are stable since then.
    if backend == "avx2" && rust_minor_version() >= Some(89) {
        println!("cargo::rustc-cfg=avx512");
    }
}

fn rust_minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8(output.stdout).ok()?.split('.').nth(1)?.parse().ok()
}

/// A test for the supplied types that are not scriptable, but under which some body is active.
fn active_in_practice(standard: &Profile, browsers: &[Browser], vocabulary: &Vocabulary) -> TokenStream {
    let active = browsers.iter().flat_map(Browser::active_types).chain(&standard.settings.unknown_essences.value);
    let essences = BTreeSet::from_iter(active).into_iter().filter(|essence| !vocabulary.is_scriptable(essence));
    emit::compared_group("active-in-practice", &Group { essences: essences.cloned().collect(), ..Group::default() })
}

/// The types under which some body is an active document, a script or a style sheet, even with nosniff.
fn active_types(standard: &Profile, browsers: &[Browser], vocabulary: &Vocabulary) -> Group {
    let (mut active, javascript) = (vocabulary.members("scriptable"), vocabulary.members("javascript"));
    active.essences.extend(javascript.essences.into_iter().chain(standard.settings.unknown_essences.value.clone()));
    active.essences.extend(browsers.iter().flat_map(Browser::types_that_run).cloned());
    active
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_ascii_uppercase())).is_some()
}

fn toml_files(folder: &Path, prefix: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            names.extend(toml_files(&entry.path(), &format!("{name}/"))?);
        } else if name.ends_with(".toml") && entry.path().is_file() {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}
