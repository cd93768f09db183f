//! Which vectors an x86-64 CPU has. The standard library's test is not there without `std`, and reading
//! its cache may call out, which would cost each scan a stack frame.

use core::arch::x86_64::{__cpuid_count, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering};

const ASKED: u8 = 1;
/// With BMI1, BMI2 and POPCNT, for the bits that a scan gives.
pub const AVX2: u8 = 2;
/// The scan runs with less, but the CPUs before VBMI2 lower their clock for 512 bits, which slows the
/// caller's own code by more than the scan gains.
pub const QUICK_AVX512: u8 = 4;

/// The target has those three, so they need not be asked for.
pub const COUNTS_BITS: bool = cfg!(all(target_feature = "bmi1", target_feature = "bmi2", target_feature = "popcnt"));

static FOUND: AtomicU8 = AtomicU8::new(0);

/// False until [`ask`] has run.
#[inline(always)]
pub fn has(feature: u8) -> bool {
    FOUND.load(Ordering::Relaxed) & feature != 0
}

#[inline(always)]
pub fn ask() {
    if !has(ASKED) {
        ask_now();
    }
}

/// A test holds the result against the standard library's.
#[cold]
#[inline(never)]
fn ask_now() {
    // SAFETY: every x86-64 CPU has the instruction, and `build.rs` leaves out the targets that forbid it.
    #[allow(unused_unsafe, reason = "newer compilers know that")]
    let leaf = |number| unsafe { __cpuid_count(number, 0) };
    let all = |register: u32, bits: &[u8]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let mut found = ASKED;
    // POPCNT, OSXSAVE and AVX.
    if leaf(0).eax >= 7 && all(leaf(1).ecx, &[23, 27, 28]) {
        // SAFETY: OSXSAVE says that the system has turned the instruction on.
        let (saved_registers, features) = (unsafe { _xgetbv(0) } as u32, leaf(7));
        // BMI1, AVX2 and BMI2.
        if all(saved_registers, &[1, 2]) && all(features.ebx, &[3, 5, 8]) {
            found |= AVX2;
            // AVX512F and AVX512BW, then VBMI2.
            if all(saved_registers, &[5, 6, 7]) && all(features.ebx, &[16, 30]) && all(features.ecx, &[6]) {
                found |= QUICK_AVX512;
            }
        }
    }
    FOUND.store(found, Ordering::Relaxed);
}
