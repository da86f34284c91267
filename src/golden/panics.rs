//! Catching a game's panic, to say on which tick it came.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

type Payload = Box<dyn Any + Send>;

/// Runs `work`, and gives its panic back. A game that has panicked is only ever dropped or looked at.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Payload> {
    panic::catch_unwind(AssertUnwindSafe(work))
}

fn text_of(payload: &Payload) -> Option<&str> {
    payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref::<&str>().copied())
}

/// Panics again, with `before` and `after` around the message. The payload keeps its type, for tests that catch it.
#[track_caller]
pub(super) fn pass_on(payload: Payload, before: &str, after: &str) -> ! {
    let Some(text) = text_of(&payload) else {
        eprintln!("{before}{after}");
        panic::resume_unwind(payload)
    };
    let message = format!("{before}: {text}{after}");
    if payload.is::<String>() { panic::panic_any(message) } else { panic::panic_any::<&str>(message.leak()) }
}

/// A panic that was caught and not printed.
pub(super) struct Panic {
    pub message: String,
    /// Its file, line and column. It is empty if the program has replaced the panic hook since it was wrapped.
    pub place: String,
}

thread_local! {
    /// While this is `Some`, the panic hook puts a panic's place here, and prints nothing.
    static HUSHED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// As [`catch`], but prints nothing: shrinking makes a game panic hundreds of times.
pub(super) fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    // The hook is the whole process's, and other tests are running, so it is wrapped once and never put back.
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let place = || panic.location().map(ToString::to_string).unwrap_or_default();
            let hushed = HUSHED.try_with(|slot| slot.borrow_mut().as_mut().map(|slot| *slot = place()).is_some());
            if hushed != Ok(true) {
                usual(panic);
            }
        }));
    });
    let outer = HUSHED.replace(Some(String::new()));
    let outcome = catch(work);
    let place = HUSHED.replace(outer).unwrap_or_default();
    outcome.map_err(|payload| Panic { message: text_of(&payload).unwrap_or("(no message)").into(), place })
}
