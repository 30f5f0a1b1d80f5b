//! A disk's sectors, for a program that reads them itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The bytes in a sector of a 1541's or a CoCo's disk.
pub(super) const SECTOR: usize = 256;

/// One side of a disk. Copies share their sectors.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Sectors", into = "Sectors")]
pub struct DiskImage(Arc<BTreeMap<(u8, u8), [u8; SECTOR]>>);

/// Each sector with its track and its number.
type Sectors = Vec<(u8, u8, Vec<u8>)>;

impl From<Sectors> for DiskImage {
    fn from(sectors: Sectors) -> Self {
        Self::new(
            sectors.into_iter().filter_map(|(track, sector, bytes)| Some(((track, sector), bytes.try_into().ok()?))),
        )
    }
}

impl From<DiskImage> for Sectors {
    fn from(disk: DiskImage) -> Self {
        disk.0.iter().map(|(&(track, sector), bytes)| (track, sector, bytes.to_vec())).collect()
    }
}

impl DiskImage {
    pub(super) fn new(sectors: impl IntoIterator<Item = ((u8, u8), [u8; SECTOR])>) -> Self {
        Self(Arc::new(sectors.into_iter().collect()))
    }

    /// The 256 bytes of a sector, numbered as its drive does: a 1541's tracks from 1 and sectors from 0, and a CoCo's
    /// tracks from 0 and sectors from 1.
    pub fn sector(&self, track: u8, sector: u8) -> Option<&[u8]> {
        self.0.get(&(track, sector)).map(|bytes| &bytes[..])
    }
}
