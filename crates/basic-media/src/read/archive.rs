//! The programs in a `.zip` or a `.gz`.

use std::ops::Range;

use super::{MOST_DAMAGE_NOTES, check_machine, choose, chosen_program, container, damage_note, from_file, from_text};
use crate::limits::{MOST_UNPACKED_BYTES, TOO_MUCH_UNPACKED};
use crate::native::archive::unpack;
use crate::{Cause, Contents, File, Format, Listing, NoteKind, ReadError, ReadOptions, detect};

/// One file of an archive, and the files in it.
struct Member {
    path: String,
    format: Format,
    /// It is a text of which most numbered rows are no BASIC, as in instructions or a poor scan.
    is_doubtful: bool,
    files: Vec<File>,
}

/// The files of an archive are numbered through, as if they were all on one tape. Tapes and disks come before texts,
/// which are more often instructions than listings.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    let options_for = |path: &str, program| ReadOptions { program, ..options.clone().named(path) };
    let (mut members, mut failures, mut size) = (Vec::<Member>::new(), Vec::new(), 0);
    unpack(bytes, &options.file_name, &mut |path, bytes| {
        // A disk's files may share sectors, and so come to far more than the disk.
        if size > MOST_UNPACKED_BYTES {
            return;
        }
        match bytes.and_then(|bytes| Member::read(bytes, &options_for(path, None))) {
            Ok(member) => {
                size += member.files.iter().map(|file| file.contents.size()).sum::<usize>();
                members.push(member);
            }
            Err(error) => failures.push(Cause::Within(path.to_owned(), Box::new(error))),
        }
    })?;
    if size > MOST_UNPACKED_BYTES {
        return Err(TOO_MUCH_UNPACKED.into());
    }
    if !members.iter().all(|member| member.is_doubtful) || failures.iter().any(is_damage) {
        members.retain(|member| !member.is_doubtful);
    }
    members.sort_by_key(|member| member.format == Format::Text);
    let files: Vec<File> = members.iter().flat_map(|member| member.files.clone()).collect();
    let ends =
        members.iter().scan(0, |end, member| Some((member, std::mem::replace(end, *end + member.files.len())..*end)));
    let media: Vec<(&Member, Range<usize>)> = ends.collect();
    let is_program = |&index: &usize| matches!(files[index].contents, Contents::Program(_));
    let is_named = |member: &Member| {
        options.program.as_ref().is_some_and(|wanted| {
            [&member.path, last_part(&member.path)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    };
    let by_path =
        media.iter().filter(|(member, _)| is_named(member)).find_map(|(_, range)| range.clone().find(is_program));
    if !(0..files.len()).any(|index| is_program(&index)) {
        let cause = failures.iter().find(|cause| is_damage(cause)).or(failures.first()).cloned();
        return Err(cause.unwrap_or(Cause::NoProgram("an archive of other files".into())).into());
    }
    let position = by_path.map_or_else(|| choose(&files, &[], options.program.as_deref()), Ok)?;
    let Some((member, medium)) = media.iter().find(|(_, range)| range.contains(&position)) else {
        return Err(Cause::NoLines.into());
    };
    // With a plus sign the number still parses, but does not match a program whose name is those digits.
    let picked =
        options.program.as_ref().filter(|_| medium.len() > 1).map(|_| format!("+{}", position - medium.start + 1));
    let mut listing = Err(Cause::NoLines.into());
    unpack(bytes, &options.file_name, &mut |path, bytes| {
        if path == member.path && listing.is_err() {
            listing = bytes.and_then(|bytes| from_file(bytes, &options_for(path, picked.clone())));
        }
    })?;
    let mut listing = listing.map_err(|error| Cause::Within(member.path.clone(), Box::new(error)))?;
    listing.notes.retain(|note| note.kind != NoteKind::ChosenProgram);
    listing.notes.extend(chosen_program(&files, position, options));
    listing.notes.extend(failures.iter().filter(|cause| is_damage(cause)).take(MOST_DAMAGE_NOTES).map(damage_note));
    if !member.format.holds_files() && member.format != Format::Text {
        // Loose files of one kind are found by name, as if they were on one disk.
        let alike =
            || media.iter().filter(|(other, _)| other.format == member.format).flat_map(|(_, range)| range.clone());
        listing.position = alike().take_while(|&index| index < position).count();
        listing.files = alike().map(|index| files[index].clone()).collect();
    }
    Ok(Listing { name: files[position].name.clone(), archive: Some((files, position)), ..listing })
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a file of an archive is a broken tape, disk or listing, and not merely a picture or the instructions.
fn is_damage(cause: &Cause) -> bool {
    matches!(cause, Cause::Within(_, error) if !matches!(error.cause, Cause::NoLines | Cause::Foreign(_) | Cause::Page(_) | Cause::Empty))
}

impl Member {
    /// Files that have no names take the member's.
    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        let (format, is_doubtful, mut files) = match container(bytes, options)? {
            Some(container) if !container.has_program() && !container.damage.is_empty() => {
                Err(container.lack_of_program())?
            }
            Some(container) => {
                check_machine(&container, options).map(|()| (container.format, false, container.files))?
            }
            None => {
                let Listing { dialect, program, files, .. } = from_text(bytes, options)?;
                let is_doubtful = detect::faults(dialect, &program.lines) * 2 > program.lines.len();
                let alone = || vec![File { name: String::new(), contents: Contents::Program(program) }];
                (Format::Text, is_doubtful, if files.is_empty() { alone() } else { files })
            }
        };
        let name = last_part(&options.file_name);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let unnamed =
            files.iter_mut().filter(|file| file.name.is_empty() && !matches!(file.contents, Contents::Data(_)));
        unnamed.for_each(|file| file.name = stem.to_owned());
        Ok(Self { path: options.file_name.clone(), format, is_doubtful, files })
    }
}
