//! Linux and its kin: a sound server if one answers, and else ALSA.
//!
//! Their libraries are opened at run time, so a game builds without their headers and starts without them.

mod alsa;
mod pulse;

use super::Feed;
use libloading::Library;
use std::sync::PoisonError;
use std::time::Duration;

/// The samples of one write, which is 5 ms.
const PORTION: usize = 240;

/// How much the server or the card is asked to hold.
const DEVICE_BUFFER: Duration = Duration::from_millis(30);

/// An open stream of 16-bit stereo at the mixer's rate.
trait Device {
    /// Blocks until the device has room for the samples.
    fn write(&mut self, samples: &[[i16; 2]; PORTION]) -> Result<(), String>;
}

pub(super) fn play(feed: &Feed) -> Result<(), String> {
    let pulse_failure = match pulse::Stream::open() {
        Ok(stream) => return serve(feed, stream),
        Err(failure) => failure,
    };
    match alsa::Pcm::open() {
        Ok(pcm) => serve(feed, pcm),
        Err(failure) => Err(format!("no device could be opened (PulseAudio: {pulse_failure}; ALSA: {failure})")),
    }
}

fn serve(feed: &Feed, mut device: impl Device) -> Result<(), String> {
    let mut write = |portion: &_| device.write(portion).map_err(|failure| format!("the device has gone ({failure})"));
    let mut portion = [[0; 2]; PORTION];
    // An empty device takes its whole buffer at once, which would leave a gap after the first tick.
    for _ in 0..DEVICE_BUFFER.as_millis() as usize * 48 / PORTION {
        write(&portion)?;
    }
    loop {
        // The device has enough to go on with, so a late tick is waited for before silence takes its place.
        let is_late = |state: &mut super::State| !state.is_closed && state.backlog.is_short_of(PORTION);
        let waited = feed.changed.wait_timeout_while(feed.lock(), DEVICE_BUFFER / 3, is_late);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.is_closed {
            return Ok(());
        }
        state.backlog.pull(&mut portion);
        drop(state);
        write(&portion)?;
    }
}

/// A system library that stays loaded for good, as it may leave threads and handlers behind.
#[derive(Clone, Copy)]
struct SystemLibrary(&'static Library);

#[allow(unsafe_code)]
impl SystemLibrary {
    fn open(name: &str) -> Result<Self, String> {
        // SAFETY: Only the system's sound libraries are opened, and loading them asks nothing of the caller.
        let library = unsafe { Library::new(name) }.map_err(|_| format!("{name} is not installed"))?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    /// # Safety
    /// `F` must be the type of a pointer to the function of this name.
    unsafe fn function<F: Copy>(self, name: &str) -> Result<F, String> {
        // SAFETY: The caller vouches for the type, and the pointer stays valid as the library is never closed.
        unsafe { self.0.get::<F>(name) }.map(|function| *function).map_err(|_| format!("its library lacks {name}"))
    }
}
