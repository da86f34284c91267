//! PulseAudio's simple interface, which PipeWire also serves. The declarations follow `pulse/simple.h`.

#![allow(unsafe_code)]

use super::{DEVICE_BUFFER, Device, PORTION, SystemLibrary};
use crate::sound::Mixer;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;

const PLAYBACK: c_int = 1;
const SIGNED_16_NATIVE: c_int = if cfg!(target_endian = "little") { 3 } else { 4 };
const SERVER_DEFAULT: u32 = u32::MAX;

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// All are in bytes.
#[repr(C)]
struct BufferAttributes {
    most: u32,
    target: u32,
    before_starting: u32,
    least_request: u32,
    recording_fragment: u32,
}

type New = unsafe extern "C" fn(
    server: *const c_char,
    program: *const c_char,
    direction: c_int,
    device: *const c_char,
    stream: *const c_char,
    spec: *const SampleSpec,
    channel_map: *const c_void,
    buffer: *const BufferAttributes,
    error: *mut c_int,
) -> *mut c_void;

pub(super) struct Stream {
    handle: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, *const c_void, usize, *mut c_int) -> c_int,
    free: unsafe extern "C" fn(*mut c_void),
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
}

impl Stream {
    pub fn open() -> Result<Self, String> {
        let library = SystemLibrary::open("libpulse-simple.so.0")?;
        // SAFETY: The types are those of the header.
        let (new, mut stream) = unsafe {
            let stream = Self {
                handle: ptr::null_mut(),
                write: library.function("pa_simple_write")?,
                free: library.function("pa_simple_free")?,
                describe: library.function("pa_strerror")?,
            };
            (library.function::<New>("pa_simple_new")?, stream)
        };
        let spec = SampleSpec { format: SIGNED_16_NATIVE, rate: Mixer::RATE, channels: 2 };
        let buffer = BufferAttributes {
            most: SERVER_DEFAULT,
            target: DEVICE_BUFFER.as_millis() as u32 * Mixer::RATE / 1000 * size_of::<[i16; 2]>() as u32,
            before_starting: SERVER_DEFAULT,
            least_request: size_of::<[[i16; 2]; PORTION]>() as u32,
            recording_fragment: SERVER_DEFAULT,
        };
        let program = program_name().unwrap_or_else(|| c"celblit".into());
        let (default, mut error) = (ptr::null(), 0);
        // SAFETY: Each pointer outlives the call, or is a null that asks for the default.
        stream.handle = unsafe {
            new(default, program.as_ptr(), PLAYBACK, default, c"Game".as_ptr(), &spec, ptr::null(), &buffer, &mut error)
        };
        if stream.handle.is_null() { Err(stream.explain(error)) } else { Ok(stream) }
    }

    fn explain(&self, error: c_int) -> String {
        // SAFETY: It takes any number, and gives a static string or, for an unknown number, null.
        let text =
            unsafe { ptr::NonNull::new((self.describe)(error).cast_mut()).map(|text| CStr::from_ptr(text.as_ptr())) };
        text.map_or_else(|| format!("error {error}"), |text| text.to_string_lossy().into_owned())
    }
}

/// The desktop's volume control lists the game by this name, and remembers its volume by it.
fn program_name() -> Option<CString> {
    CString::new(std::env::current_exe().ok()?.file_stem()?.to_str()?).ok()
}

impl Device for Stream {
    fn write(&mut self, samples: &[[i16; 2]; PORTION]) -> Result<(), String> {
        let mut error = 0;
        // SAFETY: The stream is open, and the length is that of the samples.
        let status = unsafe { (self.write)(self.handle, samples.as_ptr().cast(), size_of_val(samples), &mut error) };
        if status < 0 { Err(format!("PulseAudio: {}", self.explain(error))) } else { Ok(()) }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if !self.handle.is_null() {
            // SAFETY: The stream is open, and is not used again.
            unsafe { (self.free)(self.handle) }
        }
    }
}
