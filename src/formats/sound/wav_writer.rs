//! Writing 16-bit WAV files.

use crate::error::{Error, ErrorKind, Result};
use crate::files::{NamelessFile, write_error};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

/// The bytes before the samples, for `length` samples in each channel.
pub(super) fn header(rate: u32, channels: usize, length: u64) -> Result<Vec<u8>> {
    const REST_OF_HEADER: u32 = 36;
    let block_bytes = 2 * channels as u16;
    let riff_bytes = u32::try_from(length * u64::from(block_bytes) + u64::from(REST_OF_HEADER)).map_err(|_| {
        Error::of_kind(ErrorKind::Limit, "it needs more than the 4 GiB that a WAV file can hold")
            .with_cure("make it shorter")
    })?;
    let fields: [&[u8]; 11] = [
        b"RIFF",
        &riff_bytes.to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &super::wav::PCM.to_le_bytes(),
        &(channels as u16).to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block_bytes)).to_le_bytes(),
        &block_bytes.to_le_bytes(),
        &16_u16.to_le_bytes(),
        b"data",
        &(riff_bytes - REST_OF_HEADER).to_le_bytes(),
    ];
    Ok(fields.concat())
}

pub(super) fn append(bytes: &mut Vec<u8>, samples: &[i16]) {
    bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
}

/// A WAV file that grows as samples come. It takes the place of `path` only when it is finished.
#[derive(Debug)]
pub(crate) struct WavWriter {
    file: NamelessFile,
    path: PathBuf,
    rate: u32,
    channels: usize,
    /// The samples written to each channel.
    length: u64,
    bytes: Vec<u8>,
}

impl WavWriter {
    pub fn create(path: &Path, rate: u32, channels: usize) -> Result<Self> {
        let file = NamelessFile::create(path)?;
        let mut writer = Self { file, path: path.into(), rate, channels, length: 0, bytes: Vec::new() };
        writer.write_header()?;
        Ok(writer)
    }

    /// Adds samples, whose channels are interleaved. If they would make the file too long, none is added.
    pub fn write(&mut self, samples: &[i16]) -> Result<()> {
        let length = self.length + (samples.len() / self.channels) as u64;
        header(self.rate, self.channels, length).map_err(|error| error.in_file(&self.path))?;
        self.bytes.clear();
        append(&mut self.bytes, samples);
        self.file.file().write_all(&self.bytes).map_err(|error| write_error(&self.path, error))?;
        self.length = length;
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        // A pipe cannot go back. Its header keeps the length 0, which readers take as "up to the end".
        if self.file.file().rewind().is_ok() {
            self.write_header()?;
        }
        self.file.commit()
    }

    fn write_header(&mut self) -> Result<()> {
        let header = header(self.rate, self.channels, self.length)?;
        self.file.file().write_all(&header).map_err(|error| write_error(&self.path, error))
    }
}
