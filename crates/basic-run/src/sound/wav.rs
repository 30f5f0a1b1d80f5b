//! The sound of a run as a 16-bit mono `.wav` file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{SAMPLE_RATE, to_16_bits};
use crate::error::{Error, Result};
use crate::whole_file::WholeFile;
use crate::{output, output_file};

/// The whole hours of sound that fit in a file, whose length must fit in 32 bits.
const MOST_SAMPLES: usize = 13 * 3600 * SAMPLE_RATE as usize;

/// The chunk that ends our files and names their software. Nothing else tells one from a cassette's recording, which
/// must never be replaced.
const SIGNATURE: &[u8] = b"LIST\x1C\0\0\0INFOISFT\x10\0\0\0basic-run --wav\0";
/// Where the header gives the length of all that follows it.
const LENGTH_FIELD: std::ops::Range<u64> = 4..8;

/// A `.wav` file being written.
pub struct WavFile {
    writer: WavWriter<BufWriter<File>>,
    file: WholeFile,
}

impl WavFile {
    /// Starts the file.
    pub fn create(path: &Path) -> Result<Self> {
        let file = output_file::create(path, "the sound of a run", |old| old.end.ends_with(SIGNATURE))?;
        let mut writer = file.writer()?;
        // The length is written last, at the start of the file.
        if writer.stream_position().is_err() {
            return Err(file.failure(&io::Error::other("a WAV file cannot go into a pipe; name a file")));
        }
        let spec =
            WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let writer = WavWriter::new(writer, spec).map_err(|cause| failure(&file, cause))?;
        Ok(Self { writer, file })
    }

    /// Adds samples, as far as the format has room.
    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        let room = MOST_SAMPLES - self.writer.len() as usize;
        if (1..=samples.len()).contains(&room) {
            output::note("a WAV file can hold only 13 hours, so the rest of the sound is left out");
        }
        let written = samples.iter().take(room).try_for_each(|&sample| self.writer.write_sample(to_16_bits(sample)));
        written.map_err(|cause| failure(&self.file, cause))
    }

    /// Completes the file.
    pub fn finish(self) -> Result<()> {
        self.writer.finalize().map_err(|cause| failure(&self.file, cause))?;
        sign(self.file.writer()?).map_err(|cause| self.file.failure(&cause))?;
        self.file.commit()
    }
}

/// Adds the [`SIGNATURE`] to a finished file, and corrects the length in its header.
fn sign(mut file: BufWriter<File>) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))? + SIGNATURE.len() as u64;
    file.write_all(SIGNATURE)?;
    file.seek(SeekFrom::Start(LENGTH_FIELD.start))?;
    file.write_all(&(length.saturating_sub(LENGTH_FIELD.end) as u32).to_le_bytes())?;
    file.flush()
}

fn failure(file: &WholeFile, cause: hound::Error) -> Error {
    match cause {
        hound::Error::IoError(cause) => file.failure(&cause),
        other => file.failure(&io::Error::other(other)),
    }
}
