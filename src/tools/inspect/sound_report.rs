//! A sound's rate, channels, length and loop, as text and as JSON.

use crate::formats::write::json::Out;
use crate::sound::Sound;
use std::fmt;

pub(super) fn json(sound: &Sound) -> Out {
    let details = Out::object()
        .with("rate", sound.rate())
        .with("channels", sound.channels())
        .with("samples", sound.sample_count());
    Out::object()
        .with("kind", "sound")
        .with("frames", Out::array(None::<Out>))
        .with("clips", Out::array(None::<Out>))
        .with("sound", details)
        .with("loop", sound.marked_loop().map(|marked| Out::array([marked.start, marked.end])))
}

pub(super) fn write_lines(f: &mut fmt::Formatter<'_>, sound: &Sound) -> fmt::Result {
    let channels = if sound.channels() == 1 { "mono" } else { "stereo" };
    let seconds = sound.duration().as_millis() / 1000.0;
    writeln!(f, "{channels} at {} Hz, {seconds:.3} s, samples 0..{}", sound.rate(), sound.sample_count())?;
    sound.marked_loop().map_or(Ok(()), |marked| writeln!(f, "its loop is samples {marked:?}"))
}
