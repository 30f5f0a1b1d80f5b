//! The emulated 64K, which notices writes to the bytes that compiled code was made from.

use std::ops::{Index, IndexMut};

const SIZE: usize = 0x1_0000;
/// Bytes past the end, so that a field at any address can be reached without a test.
const SLACK: usize = 24;

/// 64K of memory. Addresses wrap.
///
/// Indexing is for bytes that no code depends on, such as the screen or a variable's value. `POKE` and machine code
/// use [`Ram::write`].
#[derive(Clone)]
pub struct Ram {
    bytes: Box<[u8; SIZE + SLACK]>,
    watched: Box<[u64; SIZE / 64]>,
    disturbed: bool,
}

impl Ram {
    /// Memory that holds these bytes; `None` unless there are 65,536.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut ram = Self::default();
        *ram.bytes_mut() = bytes.try_into().ok()?;
        Some(ram)
    }

    /// All of memory.
    #[inline]
    pub fn bytes(&self) -> &[u8; SIZE] {
        self.field(0)
    }

    /// All of memory, for changes that no compiled code depends on.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8; SIZE] {
        self.field_mut(0)
    }

    /// Up to `length` bytes from `address`, stopping at the top of memory.
    #[inline]
    pub fn slice(&self, address: u16, length: usize) -> &[u8] {
        let rest = &self.bytes[usize::from(address)..SIZE];
        &rest[..length.min(rest.len())]
    }

    /// Stores a byte, and notes whether compiled code depended on the old one.
    #[inline]
    pub fn write(&mut self, address: u16, byte: u8) {
        if self.watched[usize::from(address / 64)] >> (address % 64) & 1 != 0 && self[address] != byte {
            self.disturbed = true;
        }
        self[address] = byte;
    }

    /// Stores bytes as [`Ram::write`] does.
    pub fn write_all(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.write(address.wrapping_add(offset as u16), byte);
        }
    }

    /// The little-endian word at `address`.
    #[inline]
    pub fn word_le(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    /// The big-endian word at `address`.
    #[inline]
    pub fn word_be(&self, address: u16) -> u16 {
        u16::from_be_bytes(self.array(address))
    }

    /// The `N` bytes from `address`.
    #[inline]
    pub fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        match self.bytes[usize::from(address)..SIZE].first_chunk() {
            Some(bytes) => *bytes,
            None => self.wrapped_array(address),
        }
    }

    #[cold]
    fn wrapped_array<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self[address.wrapping_add(offset as u16)])
    }

    /// Stores `N` bytes that no compiled code depends on.
    #[inline]
    pub fn set_array<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        match self.bytes[usize::from(address)..SIZE].first_chunk_mut() {
            Some(place) => *place = bytes,
            None => self.set_wrapped_array(address, bytes),
        }
    }

    #[cold]
    fn set_wrapped_array<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        for (offset, byte) in bytes.into_iter().enumerate() {
            self[address.wrapping_add(offset as u16)] = byte;
        }
    }

    /// The `N` bytes of one of the interpreter's own structures, which never wrap round the end of memory.
    #[inline(always)]
    pub(crate) fn field<const N: usize>(&self, address: u16) -> &[u8; N] {
        self.bytes[usize::from(address)..].first_chunk().expect("no field is longer than the slack")
    }

    #[inline(always)]
    pub(crate) fn field_mut<const N: usize>(&mut self, address: u16) -> &mut [u8; N] {
        self.bytes[usize::from(address)..].first_chunk_mut().expect("no field is longer than the slack")
    }

    /// Notes that compiled code depends on `length` bytes from `address`.
    pub(crate) fn watch(&mut self, address: u16, length: usize) {
        for at in (0..length).map(|offset| address.wrapping_add(offset as u16)) {
            self.watched[usize::from(at / 64)] |= 1 << (at % 64);
        }
    }

    /// Whether a watched byte has changed.
    #[inline]
    pub(crate) fn is_disturbed(&self) -> bool {
        self.disturbed
    }

    /// Notes that something else that compiled code depends on has changed.
    pub(crate) fn disturb(&mut self) {
        self.disturbed = true;
    }

    /// Stops watching, once the compiled code is gone.
    pub(crate) fn unwatch_all(&mut self) {
        self.watched.fill(0);
        self.disturbed = false;
    }
}

impl Default for Ram {
    fn default() -> Self {
        Self { bytes: Box::new([0; SIZE + SLACK]), watched: Box::new([0; SIZE / 64]), disturbed: false }
    }
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.bytes[usize::from(address)]
    }
}

impl IndexMut<u16> for Ram {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.bytes[usize::from(address)]
    }
}
