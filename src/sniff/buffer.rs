//! The bytes that a stream has taken.

#[derive(Clone)]
pub(super) struct Buffer<const N: usize> {
    inline: [u8; N],
    len: usize,
    limit: usize,
    /// Holds all the bytes once they outgrow `inline`, which needs a window wider than `N`.
    #[cfg(feature = "alloc")]
    spilled: alloc::vec::Vec<u8>,
}

impl<const N: usize> Buffer<N> {
    pub fn can_hold(window: usize) -> bool {
        cfg!(feature = "alloc") || window <= N
    }

    pub fn new(window: usize) -> Self {
        Self {
            inline: [0; N],
            len: 0,
            limit: window,
            #[cfg(feature = "alloc")]
            spilled: alloc::vec::Vec::new(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        #[cfg(feature = "alloc")]
        if self.len > N {
            return &self.spilled;
        }
        self.inline.get(..self.len).unwrap_or_default()
    }

    /// How many more bytes it will take.
    pub fn room(&self) -> usize {
        self.limit - self.len
    }

    /// Takes what fits in place, or if that part is full, what fits in the window.
    pub fn append(&mut self, chunk: &[u8]) -> usize {
        let chunk = &chunk[..chunk.len().min(self.room())];
        let free = self.inline.get_mut(self.len..).unwrap_or_default();
        let taken = chunk.len().min(free.len());
        free[..taken].copy_from_slice(&chunk[..taken]);
        #[cfg(feature = "alloc")]
        if taken == 0 && !chunk.is_empty() {
            if self.spilled.is_empty() {
                self.spilled.reserve_exact(self.limit);
                self.spilled.extend_from_slice(&self.inline);
            }
            self.spilled.extend_from_slice(chunk);
            self.len += chunk.len();
            return chunk.len();
        }
        self.len += taken;
        taken
    }
}
