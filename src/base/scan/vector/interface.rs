//! What the scans need from a CPU.

/// Operations on `LANES` bytes at once. A value of this type proves that the CPU has them.
///
/// All but [`run`](Self::run) must be `#[inline(always)]`, so that they are compiled as part of it.
pub trait Cpu<const LANES: usize>: Copy {
    type Vector: Copy;

    /// `None` also before [`detect`](Self::detect) has asked. It makes no call, so it needs no stack frame.
    fn known() -> Option<Self>;

    #[inline(always)]
    fn detect() -> Option<Self> {
        Self::known()
    }

    /// Calls `scan` from a function that may use the instructions. A closure that captured `bytes` and
    /// `more` would pass them on the stack.
    fn run<A, T>(self, bytes: &[u8], more: A, scan: impl FnOnce(Self, &[u8], A) -> T) -> T;

    fn load(self, block: &[u8; LANES]) -> Self::Vector;
    fn splat(self, byte: u8) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn high_nibbles(self, bytes: Self::Vector) -> Self::Vector;
    /// The entry for each byte's low nibble, or zero if the byte is not ASCII.
    fn look_up(self, table: &[u8; 16], bytes: Self::Vector) -> Self::Vector;
    /// A bit for each lane in which the two are equal, the first lane lowest.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> u64;
}
