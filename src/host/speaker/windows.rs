//! Windows' default device, through cpal. The system converts the samples to the device's own rate and format.

use super::Feed;
use crate::sound::Mixer;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, OutputCallbackInfo, StreamConfig};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(super) fn play(feed: &Arc<Feed>) -> Result<(), String> {
    while play_on_default_device(feed)? {}
    Ok(())
}

/// Tells whether it ended because another device became the default, as when headphones are plugged in.
fn play_on_default_device(feed: &Arc<Feed>) -> Result<bool, String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = StreamConfig { channels: 2, sample_rate: Mixer::RATE, buffer_size: BufferSize::Default };
    let (source, watched) = (feed.clone(), feed.clone());
    let fill = move |output: &mut [i16], _: &OutputCallbackInfo| source.lock().backlog.pull(output.as_chunks_mut().0);
    let is_stale = Arc::new(AtomicBool::new(false));
    let stale_flag = is_stale.clone();
    let on_error = move |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        // If no device is left, the next attempt to open one says so.
        ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable => stale_flag.store(true, Relaxed),
        _ => watched.close(Some(format!("the device has gone ({error})"))),
    };
    let explain = |error: cpal::Error| format!("the device could not be opened ({error})");
    let stream = device.build_output_stream(config, fill, on_error, None).map_err(explain)?;
    stream.play().map_err(explain)?;
    Ok(feed.wait(|| is_stale.load(Relaxed)))
}
