//! Ctrl+C, `kill` and a closed terminal end a game as closing its window does, and then end the process.
//!
//! The crates that handle signals can neither tell whether the program has a handler of its own, nor give a signal
//! back when the run is over, so this calls the C library.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};

/// The first signal that came, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// How many runs are going on, as tests may have several at once.
static GUARDS: AtomicUsize = AtomicUsize::new(0);

/// Whether the run should end.
pub(crate) fn caught() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Holds back the signals that would end the process, until the last guard is dropped. Then one that came does end it,
/// so that a shell sees how it died. A second signal ends it at once.
#[must_use]
pub(crate) struct Guard(());

impl Guard {
    /// A signal that the program ignores or handles itself is left alone.
    pub fn new() -> Self {
        GUARDS.fetch_add(1, SeqCst);
        #[cfg(unix)]
        unix::catch();
        Self(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if GUARDS.fetch_sub(1, SeqCst) == 1 {
            #[cfg(unix)]
            unix::release();
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library has no signals")]
mod unix {
    use super::{CAUGHT, SeqCst};
    use libc::{SIG_DFL, c_int, sighandler_t};

    const SIGNALS: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    /// A function can have several addresses, so the one that is compared is taken once.
    static HANDLER: extern "C" fn(c_int) = on_signal;

    pub fn catch() {
        for signal in SIGNALS {
            replace(signal, SIG_DFL, HANDLER as sighandler_t);
        }
    }

    pub fn release() {
        // The game may have set a handler of its own meanwhile, and that stays.
        let released = SIGNALS.map(|signal| replace(signal, HANDLER as sighandler_t, SIG_DFL).then_some(signal));
        let caught = CAUGHT.swap(0, SeqCst);
        if released.contains(&Some(caught)) {
            raise(caught);
        }
    }

    /// It only uses an atomic, `sigaction` and `raise`, all of which POSIX allows in a handler. A handler that the game
    /// set later may call this one in turn, and then the signal is the game's to act on.
    extern "C" fn on_signal(signal: c_int) {
        if is_handled_by(signal, HANDLER as sighandler_t) && CAUGHT.swap(signal, SeqCst) != 0 {
            replace(signal, HANDLER as sighandler_t, SIG_DFL);
            raise(signal);
        }
    }

    fn is_handled_by(signal: c_int, handler: sighandler_t) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes to it.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == handler
        }
    }

    /// Sets `new` if the handler is `old`, and tells whether it did.
    fn replace(signal: c_int, old: sighandler_t, new: sighandler_t) -> bool {
        // SAFETY: the action is valid, and `new` is the default or `on_signal`, which is safe to call at any moment.
        is_handled_by(signal, old)
            && unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                action.sa_sigaction = new;
                // The game's own reads and writes go on, as they did when the signal was not caught.
                action.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &action, std::ptr::null_mut()) == 0
            }
    }

    fn raise(signal: c_int) {
        // SAFETY: it takes a number, and touches no memory.
        unsafe { libc::raise(signal) };
    }
}
