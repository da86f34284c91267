//! macOS's default output unit, which follows the player's choice of device and converts the samples to its format.

use super::Feed;
use crate::sound::Mixer;
use coreaudio::audio_unit::audio_format::LinearPcmFlags;
use coreaudio::audio_unit::render_callback::{Args, data::Interleaved};
use coreaudio::audio_unit::{AudioUnit, Element, IOType, SampleFormat, Scope, StreamFormat};
use std::sync::Arc;

pub(super) fn play(feed: &Arc<Feed>) -> Result<(), String> {
    let _playing = start(feed.clone()).map_err(|error| format!("the device could not be opened ({error})"))?;
    feed.wait(|| false);
    Ok(())
}

fn start(feed: Arc<Feed>) -> Result<AudioUnit, coreaudio::Error> {
    let mut unit = AudioUnit::new(IOType::DefaultOutput)?;
    let format = StreamFormat {
        sample_rate: Mixer::RATE.into(),
        sample_format: SampleFormat::I16,
        flags: LinearPcmFlags::IS_SIGNED_INTEGER | LinearPcmFlags::IS_PACKED,
        channels: 2,
    };
    // Our samples are the input of the unit's output element.
    unit.set_stream_format(format, Scope::Input, Element::Output)?;
    unit.set_render_callback(move |args: Args<Interleaved<i16>>| {
        feed.lock().backlog.pull(args.data.buffer.as_chunks_mut().0);
        Ok(())
    })?;
    unit.start()?;
    Ok(unit)
}
