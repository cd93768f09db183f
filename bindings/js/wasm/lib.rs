//! Plain WebAssembly exports over `mime_sniff`, for the JavaScript in `../src`.
//!
//! Each `unsafe(no_mangle)` is sound for one reason: this crate is the whole module, and no name that
//! it exports is a symbol of the standard library.

// The panic messages of `std` are large.
#![no_std]

extern crate alloc;

#[cfg(any(feature = "profiles", not(any(feature = "full", feature = "unpack"))))]
mod compute;
mod exchange;
#[cfg(feature = "full")]
mod full;
#[cfg(feature = "unpack")]
mod lzma;
#[cfg(feature = "profiles")]
mod profiles;
#[cfg(not(any(feature = "full", feature = "profiles", feature = "unpack")))]
mod small;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
