//! A run as an animated `.gif`. Each frame holds only the rectangle that changed, and a still screen costs nothing.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use basic_machines::Picture;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::channels;
use crate::error::{Error, Result};
use crate::output_file;
use crate::whole_file::WholeFile;

/// Hundredths of a second for which the last picture stays before the animation starts again.
const FINAL_PAUSE: u16 = 100;

/// What follows the size in our files, and tells them from others: a global palette of two blacks, since each frame has
/// its own, and the extension that makes them loop.
const OUR_HEADER: &[u8] = b"\x80\0\0\0\0\0\0\0\0\x21\xFF\x0BNETSCAPE2.0";

/// A `.gif` file being written.
pub struct Animation {
    encoder: Encoder<BufWriter<File>>,
    shown: Picture,
    /// The latest frame, which waits to learn how long it lasts.
    pending: Frame<'static>,
    file: WholeFile,
}

impl Animation {
    /// Hundredths of a second between pictures. Viewers slow anything much faster down.
    const INTERVAL: u16 = 4;

    /// The same in seconds.
    pub const INTERVAL_SECONDS: f64 = Self::INTERVAL as f64 / 100.0;

    /// Starts the file with its first picture.
    pub fn create(path: &Path, first: Picture) -> Result<Self> {
        let file = output_file::create(path, "an animation", |old| {
            old.start.starts_with(b"GIF89a") && old.start.get(10..).is_some_and(|rest| rest.starts_with(OUR_HEADER))
        })?;
        let encoder = Encoder::new(file.writer()?, first.width as u16, first.height as u16, &[])
            .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder))
            .map_err(|cause| failure(&file, cause))?;
        Ok(Self { encoder, pending: frame(&first, 0..first.width, 0..first.height), shown: first, file })
    }

    /// Adds the picture that is shown one interval after the last.
    pub fn add(&mut self, picture: Picture) -> Result<()> {
        self.pending.delay += Self::INTERVAL;
        // A frame's delay has 16 bits, so a still screen needs a frame of one pixel now and then.
        let is_overdue = self.pending.delay > u16::MAX - FINAL_PAUSE - Self::INTERVAL;
        if let Some((columns, rows)) = changes(&self.shown, &picture).or(is_overdue.then_some((0..1, 0..1))) {
            self.write_pending()?;
            self.pending = frame(&picture, columns, rows);
            self.shown = picture;
        }
        Ok(())
    }

    /// Completes the file.
    pub fn finish(mut self) -> Result<()> {
        self.pending.delay += FINAL_PAUSE;
        self.write_pending()?;
        self.encoder.into_inner().and_then(|mut writer| writer.flush()).map_err(|cause| self.file.failure(&cause))?;
        self.file.commit()
    }

    fn write_pending(&mut self) -> Result<()> {
        self.encoder.write_frame(&self.pending).map_err(|cause| failure(&self.file, cause))
    }
}

fn failure(file: &WholeFile, cause: EncodingError) -> Error {
    match cause {
        EncodingError::Io(cause) => file.failure(&cause),
        other => file.failure(&io::Error::other(other)),
    }
}

/// The columns and rows that hold every difference, if there is one.
fn changes(old: &Picture, new: &Picture) -> Option<(Range<usize>, Range<usize>)> {
    if old == new {
        return None;
    }
    let differences = old.pixels.iter().zip(&new.pixels).enumerate().filter(|(_, (old, new))| old != new);
    let spots = differences.map(|(index, _)| (index % new.width, index / new.width));
    let cover = |one: Range<usize>, other: Range<usize>| one.start.min(other.start)..one.end.max(other.end);
    spots.map(|(x, y)| (x..x + 1, y..y + 1)).reduce(|all, spot| (cover(all.0, spot.0), cover(all.1, spot.1)))
}

/// A rectangle of the picture, with a palette of its own.
fn frame(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> Frame<'static> {
    let mut palette: Vec<u32> = Vec::new();
    let mut index_of = |&colour: &u32| match palette.iter().position(|&known| known == colour) {
        Some(index) => index as u8,
        // No machine has nearly this many colours.
        None if palette.len() == 256 => 0,
        None => {
            palette.push(colour);
            (palette.len() - 1) as u8
        }
    };
    let pixels = rows.clone().flat_map(|y| &picture.pixels[y * picture.width..][columns.clone()]);
    let buffer: Vec<u8> = pixels.map(&mut index_of).collect();
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        dispose: DisposalMethod::Keep,
        palette: Some(palette.into_iter().flat_map(channels).collect()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}
