//! ALSA's default device. The declarations follow `alsa/pcm.h` and `alsa/error.h`.

#![allow(unsafe_code)]

use super::{DEVICE_BUFFER, Device, PORTION, SystemLibrary};
use crate::sound::Mixer;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

const PLAYBACK: c_int = 0;
const SIGNED_16_NATIVE: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const ALLOW_RESAMPLING: c_int = 1;

/// The last argument is a `va_list`, which is passed as a pointer is.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>;
type Open = unsafe extern "C" fn(*mut *mut c_void, *const c_char, c_int, c_int) -> c_int;
type SetParameters = unsafe extern "C" fn(*mut c_void, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;

extern "C" fn say_nothing(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

pub(super) struct Pcm {
    handle: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(*mut c_void, c_int, c_int) -> c_int,
    delay: unsafe extern "C" fn(*mut c_void, *mut c_long) -> c_int,
    close: unsafe extern "C" fn(*mut c_void) -> c_int,
    /// When a device that has no pace of its own would have played all that it was given.
    played_by: Instant,
}

impl Pcm {
    pub fn open() -> Result<Self, String> {
        let library = SystemLibrary::open("libasound.so.2")?;
        // SAFETY: The types are those of the headers. The handle is used only once `open` has set it, and the other
        // pointers outlive their calls.
        unsafe {
            let mut pcm = Self {
                handle: ptr::null_mut(),
                write: library.function("snd_pcm_writei")?,
                recover: library.function("snd_pcm_recover")?,
                delay: library.function("snd_pcm_delay")?,
                close: library.function("snd_pcm_close")?,
                played_by: Instant::now(),
            };
            // Without a card, ALSA would print a screenful. This silences only the calling thread.
            library.function::<SetErrorHandler>("snd_lib_error_set_local")?(say_nothing);
            let mut handle = ptr::null_mut();
            check(library.function::<Open>("snd_pcm_open")?(&mut handle, c"default".as_ptr(), PLAYBACK, 0))?;
            pcm.handle = handle;
            let set_parameters = library.function::<SetParameters>("snd_pcm_set_params")?;
            let micros = DEVICE_BUFFER.as_micros() as c_uint;
            check(set_parameters(handle, SIGNED_16_NATIVE, INTERLEAVED, 2, Mixer::RATE, ALLOW_RESAMPLING, micros))?;
            Ok(pcm)
        }
    }

    /// ALSA's `null` and `file` devices swallow samples at once, and would have this thread spin.
    fn keep_pace(&mut self) {
        let mut held = 0;
        // SAFETY: The device is open, and the pointer outlives the call.
        let has_swallowed = unsafe { (self.delay)(self.handle, &mut held) } == 0 && held == 0;
        let now = Instant::now();
        if has_swallowed && now < self.played_by + DEVICE_BUFFER {
            self.played_by += Duration::from_secs(PORTION as u64) / Mixer::RATE;
            thread::sleep(self.played_by.saturating_duration_since(now + DEVICE_BUFFER));
        } else {
            self.played_by = now;
        }
    }
}

/// ALSA's errors are the system's, negated.
fn check(status: c_int) -> Result<(), String> {
    if status < 0 { Err(io::Error::from_raw_os_error(-status).to_string()) } else { Ok(()) }
}

impl Device for Pcm {
    fn write(&mut self, samples: &[[i16; 2]; PORTION]) -> Result<(), String> {
        let mut rest = &samples[..];
        while !rest.is_empty() {
            // SAFETY: The device is open, and the count is that of the pairs of samples.
            let written = unsafe { (self.write)(self.handle, rest.as_ptr().cast(), rest.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(written) => rest = &rest[written..],
                // SAFETY: The device is open. This restarts it after it ran dry, or after the computer slept.
                Err(_) => check(unsafe { (self.recover)(self.handle, written as c_int, 1) })
                    .map_err(|failure| format!("ALSA: {failure}"))?,
            }
        }
        self.keep_pace();
        Ok(())
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: The device is open, and is not used again.
            unsafe { (self.close)(self.handle) };
        }
    }
}
