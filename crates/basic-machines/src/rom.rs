//! The routines of a machine's ROM that programs call by address.

use std::ops::RangeInclusive;

/// A well-known address in the original ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    /// Where it is.
    pub address: u16,
    /// What the manuals call it, or what it does.
    pub name: &'static str,
    /// Whether a routine of ours stands in for it.
    pub supported: bool,
}

impl EntryPoint {
    /// One that works.
    pub(crate) const fn supported(address: u16, name: &'static str) -> Self {
        Self { address, name, supported: true }
    }

    /// One that we know only by name.
    pub(crate) const fn missing(address: u16, name: &'static str) -> Self {
        Self { address, name, supported: false }
    }
}

/// A kind of file that holds some or all of a machine's ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dump {
    pub size: usize,
    /// Pairs of bytes by which it is known, each with its offset.
    pub marks: &'static [(usize, [u8; 2])],
}

impl Dump {
    /// One that is known by its size alone.
    pub const fn sized(size: usize) -> Self {
        Self { size, marks: &[] }
    }

    pub fn describes(&self, file: &[u8]) -> bool {
        file.len() == self.size && self.marks.iter().all(|(offset, bytes)| file[*offset..].starts_with(bytes))
    }
}

/// Why a program does not read the original's byte at an address.
#[derive(Clone, Copy)]
pub(crate) enum Gap {
    /// It is a part of the ROM that only a dump can supply.
    Rom,
    /// Only the original interpreter's own code has a use for it.
    Scratch,
}

/// Where the original has its ROM, and which calls into it work here.
#[derive(Clone, Debug)]
pub struct Rom {
    /// The addresses that it covers.
    pub(crate) areas: &'static [RangeInclusive<u16>],
    /// The entry points known by name.
    pub entry_points: &'static [EntryPoint],
    /// The dumps that a user can supply.
    pub(crate) dumps: &'static [Dump],
    /// The places in RAM whose change the original obeys and we do not, each with what it is.
    pub(crate) unfollowed: &'static [(RangeInclusive<u16>, &'static str)],
    pub(crate) gap: fn(u16) -> Option<Gap>,
}

impl PartialEq for Rom {
    /// Functions cannot be compared, and no two machines differ only in theirs.
    fn eq(&self, other: &Self) -> bool {
        self.areas == other.areas && self.entry_points == other.entry_points
    }
}

impl Rom {
    /// For a machine with no ROM to call.
    pub(crate) const NONE: Self = Self { areas: &[], entry_points: &[], dumps: &[], unfollowed: &[], gap: |_| None };

    /// Whether a user can supply dumps of it.
    pub fn takes_dumps(&self) -> bool {
        !self.dumps.is_empty()
    }

    /// Why a `POKE` to `address` will not do what it does on the original, in plain words; `None` if it will.
    pub fn unfollowed(&self, address: u16) -> Option<String> {
        let (_, what) = self.unfollowed.iter().find(|(place, _)| place.contains(&address))?;
        Some(format!("{address} is {what}, which basic-run does not follow"))
    }

    /// Why a `PEEK` of `address` will not find what it does on the original, in plain words; `None` if it will.
    pub fn misread(&self, address: u16) -> Option<String> {
        Some(match (self.gap)(address)? {
            Gap::Rom => format!("basic-run does not have the original's byte at {address}, unless --rom supplies it"),
            Gap::Scratch => format!("{address} is one of BASIC's scratch variables, which basic-run does not keep"),
        })
    }

    /// Why a call to `address` cannot work, in plain words; `None` if it can, or if the address is not in ROM.
    pub fn missing(&self, address: u16) -> Option<String> {
        let name = match self.entry_points.iter().find(|entry| entry.address == address) {
            Some(entry) if entry.supported => return None,
            Some(entry) => format!(", {}", entry.name),
            None => String::new(),
        };
        let in_rom = self.areas.iter().any(|area| area.contains(&address));
        in_rom.then(|| format!("basic-run has no stand-in for the ROM routine at {address} (${address:04X}{name})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unsupported_addresses_in_rom_are_missing() {
        const ROM: Rom = Rom {
            areas: &[0xE000..=0xFFFF],
            entry_points: &[EntryPoint::supported(0xFFD2, "CHROUT"), EntryPoint::missing(0xF72C, "read tape header")],
            ..Rom::NONE
        };
        assert_eq!(ROM.missing(0xFFD2), None);
        assert_eq!(ROM.missing(0xC000), None);
        assert!(ROM.missing(0xF72C).unwrap().ends_with("63276 ($F72C, read tape header)"));
        assert!(ROM.missing(0xE001).unwrap().ends_with("57345 ($E001)"));
    }
}
