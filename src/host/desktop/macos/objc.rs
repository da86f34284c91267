//! The Objective-C runtime, as far as the window needs it.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

/// An object or a class. A message to a null one does nothing, and gives zeros.
pub(super) type Id = *mut c_void;
pub(super) type Selector = *const c_void;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Pair(pub f64, pub f64);

/// An `NSRect`.
#[repr(C)]
struct Rectangle {
    origin: Pair,
    size: Pair,
}

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Id;
    fn sel_registerName(name: *const c_char) -> Selector;
    fn objc_msgSend();
    #[cfg(target_arch = "x86_64")]
    fn objc_msgSend_stret();
    pub(super) fn objc_allocateClassPair(superclass: Id, name: *const c_char, extra_bytes: usize) -> Id;
    pub(super) fn objc_registerClassPair(class: Id);
    pub(super) fn class_replaceMethod(class: Id, name: Selector, code: *const (), types: *const c_char) -> *const ();
}

/// Null if there is no such class.
pub(super) fn class(name: &CStr) -> Id {
    // SAFETY: The name ends in a NUL.
    unsafe { objc_getClass(name.as_ptr()) }
}

pub(super) fn selector(name: &CStr) -> Selector {
    // SAFETY: The name ends in a NUL.
    unsafe { sel_registerName(name.as_ptr()) }
}

/// Sends a message, as in `send!(window, c"setLevel:", level: isize)`. The type of the result is inferred.
///
/// It is unsafe: the receiver must be null or alive, and the types must be those that the method is declared with.
macro_rules! send {
    ($receiver:expr, $name:expr $(, $argument:ident: $type:ty)*) => {{
        use $crate::host::desktop::macos::objc::{Id, SEND, Selector, selector};
        // `objc_msgSend` has to be called through the exact type of the method.
        let method: unsafe extern "C" fn(Id, Selector $(, $type)*) -> _ = std::mem::transmute(SEND);
        method($receiver, selector($name) $(, $argument)*)
    }};
}
pub(super) use send;

pub(super) const SEND: unsafe extern "C" fn() = objc_msgSend;

/// Sends a message that gives a rectangle, and returns its width and height.
///
/// # Safety
/// The receiver must be alive, and the method must take nothing and return an `NSRect`.
pub(super) unsafe fn size_of_rectangle(receiver: Id, name: &CStr) -> Pair {
    // On x86-64 a struct of this size is returned through memory, which has an entry point of its own.
    #[cfg(target_arch = "x86_64")]
    let entry: unsafe extern "C" fn() = objc_msgSend_stret;
    #[cfg(not(target_arch = "x86_64"))]
    let entry = SEND;
    // SAFETY: The caller vouches for the method's type.
    unsafe {
        let method: unsafe extern "C" fn(Id, Selector) -> Rectangle = std::mem::transmute(entry);
        method(receiver, selector(name)).size
    }
}
