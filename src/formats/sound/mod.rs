//! Sound files, and the `load` and `save` methods of [`Sound`].
//!
//! A reader checks a file and indexes its blocks, and decodes nothing: it describes the file as a layout and a way to
//! decode any block. Only [`Sound::load`] and its kin name the readers, so a program that loads no sound links none.

mod adpcm;
#[cfg(feature = "mp3")]
mod mp3;
pub(super) mod mpeg_header;
#[cfg(feature = "ogg")]
mod ogg;
mod pcm;
mod reading;
mod wav;
pub(crate) mod wav_writer;

use super::recognise::{Format, Kind, recognise_binary};
use crate::assets::Assets;
use crate::error::Result;
use crate::limits::Limits;
use crate::sound::Sound;
use reading::Description;
use std::path::Path;

impl Sound {
    /// Opens a WAV, Ogg Vorbis or MP3 file, which is told by its content. A long one is decoded as it plays.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&Assets::default(), path)
    }

    /// Opens a sound from an asset source, within that source's [`Limits`].
    pub fn load_from(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let sound = build(assets.read(path)?.into_owned(), assets.limits());
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(sound.map_err(|error| error.in_file(assets.full_path(path)))?.with_name(&name))
    }

    /// Reads the bytes of a sound file, within the default [`Limits`].
    ///
    /// ```
    /// use celblit::Sound;
    /// let sound = Sound::from_samples(8000, 1, [0, 900, -900])?;
    /// assert_eq!(Sound::decode(&sound.encode_wav()?)?.to_samples(), [0, 900, -900]);
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        build(bytes.to_vec(), Limits::default())
    }

    /// The bytes of a 16-bit WAV file, at the sound's own rate and channels. The options play no part.
    pub fn encode_wav(&self) -> Result<Vec<u8>> {
        let mut bytes = wav_writer::header(self.rate(), self.channels(), self.sample_count())?;
        self.for_each_block(|block| wav_writer::append(&mut bytes, block));
        Ok(bytes)
    }

    /// Writes what [`Sound::encode_wav`] gives to a file, whole or not at all.
    ///
    /// ```no_run
    /// celblit::Synth::coin(3).to_sound().save_wav("coin.wav")?;
    /// # Ok::<(), celblit::Error>(())
    /// ```
    pub fn save_wav(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut writer = wav_writer::WavWriter::create(path.as_ref(), self.rate(), self.channels())?;
        let mut outcome = Ok(());
        self.for_each_block(|block| {
            if outcome.is_ok() {
                outcome = writer.write(block);
            }
        });
        outcome.and_then(|()| writer.finish())
    }
}

/// Makes a sound of the bytes of a file.
pub(crate) fn build(bytes: Vec<u8>, limits: Limits) -> Result<Sound> {
    let Description { layout, encoded } = match recognise_binary(&bytes, Kind::Sound)? {
        Format::Wav => wav::describe(bytes)?,
        #[cfg(feature = "ogg")]
        Format::Ogg => ogg::describe(bytes, limits)?,
        #[cfg(feature = "mp3")]
        Format::Mp3 => mp3::describe(bytes)?,
        other => return Err(other.unreadable()),
    };
    limits.check_samples(layout.length * layout.channels as u64)?;
    Sound::from_encoded(layout, encoded)
}
