//! Keeping X11 input methods away from minifb.
//!
//! minifb opens the one that `XMODIFIERS` names, such as IBus, and crashes if that is not running. It gives no other
//! way to choose.

use std::{env, fs};

const VARIABLE: &str = "XMODIFIERS";
const NO_METHOD: &str = "@im=none";

/// Turns the input method off for this process. False if there is one and it cannot be turned off safely.
pub(super) fn bypass() -> bool {
    if env::var_os(VARIABLE).is_none_or(|value| value.is_empty() || value == NO_METHOD) {
        return true;
    }
    let alone = is_only_thread();
    if alone {
        // SAFETY: `set_var` is sound if no other thread uses the environment. The kernel has just said that there is
        // no other thread, and since then only this one could have started one.
        #[allow(unsafe_code)]
        unsafe {
            env::set_var(VARIABLE, NO_METHOD);
        }
    }
    alone
}

/// False wherever that cannot be known. The count is one reading, unlike a listing of `/proc/self/task`, which
/// could miss a thread that is started while another ends.
fn is_only_thread() -> bool {
    let single = |line: &str| line.strip_prefix("Threads:").is_some_and(|count| count.trim() == "1");
    cfg!(target_os = "linux") && fs::read_to_string("/proc/self/status").is_ok_and(|status| status.lines().any(single))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_second_thread_is_noticed() {
        assert!(!std::thread::spawn(super::is_only_thread).join().unwrap());
    }
}
