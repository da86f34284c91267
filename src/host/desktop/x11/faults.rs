//! Keeping Xlib from ending the process.
//!
//! Xlib calls `exit` when the server refuses a request or goes away, which would lose a game's save and recording.
//! Its handlers for both are shared by the whole process, so ours note the faults of our own connections and pass all
//! others to the handlers that were there before.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::sync::OnceLock;
use x11_dl::xlib::{Display, XErrorEvent, Xlib};

type ErrorHandler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;
type LossHandler = unsafe extern "C" fn(*mut Display) -> c_int;
type ExitHandler = extern "C" fn(*mut Display, *mut c_void);

static EARLIER_HANDLERS: OnceLock<(Option<ErrorHandler>, Option<LossHandler>)> = OnceLock::new();

thread_local! {
    /// Xlib calls a handler on the thread that was using the connection, and a window stays on one thread.
    static WATCHED: RefCell<Vec<Rc<Faults>>> = const { RefCell::new(Vec::new()) };
}

struct Faults {
    display: *mut Display,
    refusals: Cell<u64>,
    lost: Cell<bool>,
}

/// The faults of one connection, which are noted until this is dropped.
pub(super) struct Watch(Rc<Faults>);

impl Watch {
    /// # Safety
    /// `display` must be open.
    pub unsafe fn start(xlib: &Xlib, display: *mut Display) -> Self {
        let faults = Rc::new(Faults { display, refusals: Cell::new(0), lost: Cell::new(false) });
        WATCHED.with_borrow_mut(|watched| watched.push(faults.clone()));
        // SAFETY: Both handlers have the signatures that Xlib expects, and neither calls into it.
        EARLIER_HANDLERS.get_or_init(|| unsafe {
            ((xlib.XSetErrorHandler)(Some(on_error)), (xlib.XSetIOErrorHandler)(Some(on_loss)))
        });
        if let Some(set_exit_handler) = exit_handler_setter() {
            // SAFETY: The caller vouches for the display, and the handler ignores its data.
            unsafe { set_exit_handler(display, carry_on, std::ptr::null_mut()) };
        }
        Self(faults)
    }

    /// How many requests the server has refused.
    pub fn refusals(&self) -> u64 {
        self.0.refusals.get()
    }

    /// Whether the connection has broken. Xlib then stops emptying its buffer of requests, and crashes if that fills,
    /// so a loop that makes requests has to check this.
    pub fn is_lost(&self) -> bool {
        self.0.lost.get()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHED.with_borrow_mut(|watched| watched.retain(|faults| !Rc::ptr_eq(faults, &self.0)));
    }
}

/// `XSetIOErrorExitHandler` came with libX11 1.7, and x11-dl lacks it. An older libX11 exits whatever we do.
fn exit_handler_setter() -> Option<unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void)> {
    // SAFETY: x11-dl has loaded the library under one of these names and never unloads it. The type is that of the
    // function's declaration in Xlib.h, and a null pointer becomes `None`.
    unsafe {
        let loaded = |name: &std::ffi::CStr| libc::dlopen(name.as_ptr(), libc::RTLD_LAZY);
        let library = [c"libX11.so.6", c"libX11.so"].into_iter().map(loaded).find(|library| !library.is_null())?;
        std::mem::transmute(libc::dlsym(library, c"XSetIOErrorExitHandler".as_ptr()))
    }
}

fn faults_of(display: *mut Display) -> Option<Rc<Faults>> {
    WATCHED.try_with(|watched| watched.borrow().iter().find(|faults| faults.display == display).cloned()).ok()?
}

unsafe extern "C" fn on_error(display: *mut Display, error: *mut XErrorEvent) -> c_int {
    match (faults_of(display), EARLIER_HANDLERS.get()) {
        (Some(faults), _) => faults.refusals.update(|count| count + 1),
        // SAFETY: It gets the arguments that Xlib would have given it.
        (None, Some((Some(earlier), _))) => return unsafe { earlier(display, error) },
        _ => {}
    }
    0
}

unsafe extern "C" fn on_loss(display: *mut Display) -> c_int {
    match (faults_of(display), EARLIER_HANDLERS.get()) {
        (Some(faults), _) => faults.lost.set(true),
        // SAFETY: It gets the argument that Xlib would have given it.
        (None, Some((_, Some(earlier)))) => return unsafe { earlier(display) },
        _ => {}
    }
    0
}

/// Stands in for `exit`.
extern "C" fn carry_on(_: *mut Display, _: *mut c_void) {}
