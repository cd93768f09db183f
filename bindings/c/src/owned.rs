//! Results that C frees with one call, whatever their type and however many strings they point at.

use std::any::Any;
use std::ffi::{c_char, c_void};
use std::fmt::Display;
use std::{mem, ptr};

/// What a result points at. A vector's elements stay where they are when the vector moves.
#[derive(Default)]
pub struct Parts(Vec<Box<dyn Any>>);

impl Parts {
    pub fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let start = items.as_ptr();
        self.0.push(Box::new(items));
        start
    }

    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) -> *const c_char {
        self.array(bytes.into_iter().chain([0]).collect()).cast()
    }

    pub fn text(&mut self, text: impl Display) -> *const c_char {
        self.bytes(text.to_string().into_bytes())
    }

    pub fn text_or_null(&mut self, text: Option<impl Display>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.text(text))
    }

    /// It ends with NULL.
    pub fn texts(&mut self, texts: impl IntoIterator<Item: Display>) -> *const *const c_char {
        let pointers = texts.into_iter().map(|text| self.text(text)).chain([ptr::null()]).collect();
        self.array(pointers)
    }
}

/// C gets the address of `value`, and the head stands just before it.
#[repr(C)]
struct Block<T> {
    head: Head,
    value: T,
}

#[repr(align(16))]
struct Head {
    drop_block: unsafe fn(*mut Head),
    _parts: Parts,
}

pub fn owned<T>(make: impl FnOnce(&mut Parts) -> T) -> *const T {
    const { assert!(mem::offset_of!(Block<T>, value) == size_of::<Head>()) };
    let mut parts = Parts::default();
    let value = make(&mut parts);
    let block = Box::into_raw(Box::new(Block { head: Head { drop_block: drop_block::<T>, _parts: parts }, value }));
    block.cast::<Head>().wrapping_add(1).cast()
}

/// # Safety
///
/// `head` is that of a block that `owned::<T>` made, and nothing uses the block afterwards.
unsafe fn drop_block<T>(head: *mut Head) {
    // SAFETY: a block starts with its head, and came from a box.
    drop(unsafe { Box::from_raw(head.cast::<Block<T>>()) });
}

/// Frees a policy or a result, with all that it points at. NULL is ignored.
///
/// # Safety
///
/// A function here gave it, as a pointer to a struct, and it is not used or freed again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mime_sniff_free(result: *const c_void) {
    if !result.is_null() {
        let head = result.cast::<Head>().cast_mut().wrapping_sub(1);
        // SAFETY: `owned` made it, so this is its head, which has the function for its type.
        unsafe { ((*head).drop_block)(head) }
    }
}
