//! The test of a block, with vectors.

use super::Cpu;
use crate::base::scan::blocks::{LEN, Lanes, Scan};

#[derive(Clone, Copy)]
struct Vectors<C, const LANES: usize>(C);

/// The closure must be inlined, or its vector instructions become calls.
#[inline(always)]
pub fn run<S: Scan, C: Cpu<LANES>, const LANES: usize>(cpu: C, bytes: &[u8], scan: S) -> S::Output {
    cpu.run(
        bytes,
        scan,
        #[inline(always)]
        |cpu, bytes, scan| scan.run(Vectors(cpu), bytes),
    )
}

impl<C: Cpu<LANES>, const LANES: usize> Lanes for Vectors<C, LANES> {
    #[inline(always)]
    fn test(self, block: &[u8; LEN], set: u8, flipped: u8, limit: u8) -> u64 {
        let (cpu, mut found) = (self.0, 0);
        for (index, part) in block.as_chunks().0.iter().enumerate() {
            let values = cpu.xor(cpu.or(cpu.load(part), cpu.splat(set)), cpu.splat(flipped));
            found |= cpu.equal(cpu.min(values, cpu.splat(limit)), values) << (index * LANES);
        }
        found
    }
}
