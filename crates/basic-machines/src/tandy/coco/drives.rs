//! The four drives, whose files are all the host's.
//!
//! A file in drive 0 has its plain name, and one in another has that drive after it, as in `SCORES.DAT:1`. The other
//! drives also show drive 0's files, since a program may expect the disk that it came from in any of them. Nothing that
//! is done in another drive changes those.

use basic_media::File;
use basic_vm::microsoft::Error;

use super::Firmware;
use super::layout::USUAL_DRIVE;
use crate::host::{DirectoryEntry, FileError, FileKind};

/// `NAME/EXT:1` or `1:NAME.EXT` as the host knows it.
fn disk_name(text: &[u8], usual_extension: &str, usual_drive: u8) -> Result<String, Error> {
    let (drive, name) = match text {
        [digit @ b'0'..=b'3', b':', name @ ..] | [name @ .., b':', digit @ b'0'..=b'3'] => (digit - b'0', name),
        name => (usual_drive, name),
    };
    let name: String = name.iter().copied().map(char::from).collect();
    let (stem, extension) = name.split_once(['/', '.']).unwrap_or((&name, usual_extension));
    let (stem, extension) = (stem.trim_end(), extension.trim_end());
    let fits = (1..=8).contains(&stem.chars().count()) && extension.chars().count() <= 3;
    if !fits || [stem, extension].concat().contains([':', '/', '.']) {
        return Err(Error::device(
            "FN",
            format!("\"{name}\" is not a name of 1 to 8 characters and an extension of up to 3"),
        ));
    }
    Ok(in_drive(&if extension.is_empty() { stem.to_owned() } else { format!("{stem}.{extension}") }, drive))
}

fn in_drive(name: &str, drive: u8) -> String {
    if drive == 0 { name.to_owned() } else { format!("{name}:{drive}") }
}

/// The name that a file would have in drive 0.
fn plain(name: &str) -> &str {
    name.split_once(':').map_or(name, |(plain, _)| plain)
}

impl Firmware<'_> {
    pub(super) fn disk_name(&self, text: &[u8], usual_extension: &str) -> Result<String, Error> {
        disk_name(text, usual_extension, self.basic.ram[USUAL_DRIVE])
    }

    /// Whether a name in another drive stands for a file of drive 0.
    pub(super) fn falls_back_to_drive_0(&mut self, name: &str) -> bool {
        name != plain(name) && {
            let directory = self.host.directory();
            let has = |name: &str| directory.iter().any(|entry| entry.name.eq_ignore_ascii_case(name));
            !has(name) && has(plain(name))
        }
    }

    /// The directory is tried first, since the host tells the user of each name that is asked for in vain. It may not
    /// list every file.
    pub(super) fn read_from_drive(&mut self, name: &str, kind: FileKind) -> Result<File, FileError> {
        let name = if self.falls_back_to_drive_0(name) { plain(name) } else { name };
        match self.read_file(name, kind) {
            Err(FileError::NotFound) if name != plain(name) => self.read_file(plain(name), kind),
            outcome => outcome,
        }
    }

    /// The files that a drive shows, by their plain names.
    pub(super) fn files_in(&mut self, drive: u8) -> Vec<DirectoryEntry> {
        let all = self.host.directory();
        let is_shown = |entry: &&DirectoryEntry| {
            let own = in_drive(plain(&entry.name), drive);
            entry.name == own || entry.name == plain(&own) && !all.iter().any(|it| it.name.eq_ignore_ascii_case(&own))
        };
        all.iter()
            .filter(is_shown)
            .map(|it| DirectoryEntry { name: plain(&it.name).to_owned(), ..it.clone() })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gains_an_extension_and_any_drive_but_the_first() {
        let name = |text: &str, drive| disk_name(text.as_bytes(), "DAT", drive).ok();
        assert_eq!(name("SCORES:1", 0).as_deref(), Some("SCORES.DAT:1"));
        assert_eq!(name("SCORES", 2).as_deref(), Some("SCORES.DAT:2"));
        assert_eq!(name("0:A/TXT", 2).as_deref(), Some("A.TXT"));
        assert_eq!(["", "../X", "NINECHARS", "A.LONG"].map(|text| name(text, 0)), [None, None, None, None]);
    }
}
