//! Names the shared library after its major version, as each dynamic linker expects.

fn main() {
    let name = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => "-soname,libmime_sniff.so.0",
        Ok("macos") => "-install_name,@rpath/libmime_sniff.0.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{name}");
}
