//! Plain WebAssembly exports over `mime_sniff`, for the JavaScript in `../src`.
//!
//! Each `unsafe(no_mangle)` is sound for one reason: this crate is the whole module, and no name that
//! it exports is a symbol of the standard library.

// The small module does without `std`, whose panic messages are large.
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[cfg(any(feature = "profiles", not(feature = "std")))]
mod compute;
mod exchange;
#[cfg(feature = "full")]
mod full;
#[cfg(feature = "profiles")]
mod profiles;
#[cfg(not(feature = "std"))]
mod small;

#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[cfg(not(feature = "std"))]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
