//! The CoCo's part of the [schema](crate::tandy::saved).

use std::collections::BTreeMap;

use basic_chips::cpu::Mc6809;
use basic_chips::tandy::{self as chips, Sam};
use basic_time::Cycles;
use basic_vm::microsoft::Version;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::channels::{Files, TAPE};
use super::disk::MOST_CHANNELS;
use super::edit::{self, LineEdit};
use super::edition::Edition;
use super::graphics::{Drawing, Prefixes};
use super::layout::RECORD_BUFFERS;
use super::open_file::{self, Records};
use super::script::Script;
use super::sound::Tone;
use super::using::Format;
use super::{Coco, Task as WorkingTask, hooks};
use crate::state::StateError;
use crate::tandy::saved::{Save, SavedBoard, require};

/// A quarter of the lowest note's wave is shorter than this.
const LONGEST_QUARTER: Cycles = Cycles(4096);

#[derive(Serialize, Deserialize)]
pub(crate) struct Board {
    kilobytes: u16,
    has_disk: bool,
    /// The PIAs' ports, at 65280, 65282, 65312 and 65314.
    ports: [Port; 4],
    /// The SAM's sixteen bits.
    sam: u16,
    /// The open files, by channel; the tape is 255.
    files: BTreeMap<u8, OpenFile>,
    /// What `FILES` has set: the highest channel of the disk, and the bytes for records.
    disk_channels: u8,
    record_space: u16,
    /// The format of the last `PRINT USING`.
    format: Text,
    #[serde(default)]
    main_loop: MainLoop,
}

/// Which main loop the ROM would be in, which decides whether the hook at 410 is called before the next statement.
#[derive(Default, Serialize, Deserialize)]
enum MainLoop {
    #[default]
    Extended,
    Color,
    /// Color BASIC's, once the hook has returned.
    PastHook,
}

#[derive(Serialize, Deserialize)]
struct Port {
    data: u8,
    direction: u8,
    control: u8,
}

#[derive(Serialize, Deserialize)]
struct OpenFile {
    name: String,
    access: Access,
    bytes: ByteBuf,
    /// How much has been read: of the file, or of the record of a direct one.
    position: usize,
    /// The column for `TAB` and `POS`.
    column: u8,
    /// Whether it holds anything that the host has not been given.
    is_unsaved: bool,
}

#[derive(Serialize, Deserialize)]
enum Access {
    Read,
    Write,
    /// Records of `length` bytes, through the buffer at that address. `current` was the last to be moved, and `PRINT#`
    /// has filled `printed` bytes of the buffer.
    Direct {
        length: u16,
        buffer: u16,
        current: u16,
        printed: u16,
    },
}

/// A string, and how many of its bytes have been read.
#[derive(Serialize, Deserialize)]
struct Text(ByteBuf, usize);

/// The 6809.
#[derive(Serialize, Deserialize)]
pub(crate) struct Registers {
    a: u8,
    b: u8,
    x: u16,
    y: u16,
    u: u16,
    s: u16,
    pc: u16,
    dp: u8,
    cc: u8,
    /// It has run `CWAI`, or `SYNC`.
    waiting: bool,
    syncing: bool,
}

#[derive(Serialize, Deserialize)]
#[expect(private_interfaces, reason = "only this module looks inside")]
pub(crate) enum Task {
    /// The string of `PLAY`, and those that it has called by `X`.
    Play(Vec<Text>),
    /// The same for `DRAW`, and whether `B` and `N` have been given for the next move.
    Draw { strings: Vec<Text>, is_blank: bool, comes_back: bool },
    /// A wave of `PLAY` or of `SOUND`: its two extreme levels, the length of each of its four levels, and how many of
    /// them have been set.
    Tone { high: u8, low: u8, quarter: Cycles, is_note: bool, phase: u8 },
    /// `EDIT` of a line, as it was listed and as it is now.
    Edit { number: u16, original: ByteBuf, text: ByteBuf, cursor: usize, mode: EditMode },
}

/// What `EDIT` takes the next key for, with the count that was typed before the command.
#[derive(Serialize, Deserialize)]
enum EditMode {
    Command(u8),
    Insert,
    Change(u8),
    Search(u8),
    Kill(u8),
}

impl SavedBoard for Coco {
    type Saved = Board;

    fn version(&self) -> Version {
        self.edition.version
    }

    fn save(&self, now: Cycles) -> Board {
        let mut coco = self.clone();
        coco.see_pulses(now);
        let port = |port: chips::Port| Port { data: port.data, direction: port.direction, control: port.control() };
        Board {
            kilobytes: coco.ram_end / 1024,
            has_disk: coco.edition.has_disk,
            ports: [coco.rows, coco.columns, coco.converter, coco.video].map(port),
            sam: coco.sam.0,
            files: coco.files.open.into_iter().map(|(channel, file)| (channel, OpenFile::of(file))).collect(),
            disk_channels: coco.files.disk_channels,
            record_space: coco.files.record_space,
            format: Text(ByteBuf::from(coco.format.text), coco.format.used),
            main_loop: match coco.main_loop {
                hooks::MainLoop::Extended => MainLoop::Extended,
                hooks::MainLoop::Color => MainLoop::Color,
                hooks::MainLoop::PastHook => MainLoop::PastHook,
            },
        }
    }
}

/// Rebuilds a board, given the machine's edition with and without a disk.
pub(crate) fn restore(edition: fn(bool) -> &'static Edition, saved: Board, now: Cycles) -> Result<Coco, StateError> {
    let edition = edition(saved.has_disk);
    require(edition.has_disk == saved.has_disk, "the machine has no Disk BASIC")?;
    require(edition.spec.ram_sizes.contains(&saved.kilobytes), "the machine never had that much RAM")?;
    require(saved.disk_channels <= MOST_CHANNELS, "FILES allows more than 15 files")?;
    require(saved.record_space < saved.kilobytes * 1024, "FILES has reserved more room than there is")?;
    let mut coco = Coco::new(edition, saved.kilobytes);
    coco.see_pulses(now);
    [coco.rows, coco.columns, coco.converter, coco.video] =
        saved.ports.map(|port| chips::Port::new(port.direction, port.data, port.control));
    coco.sam = Sam(saved.sam);
    coco.files = Files { open: BTreeMap::new(), disk_channels: saved.disk_channels, record_space: saved.record_space };
    for (channel, file) in saved.files {
        let exists = channel == TAPE || edition.has_disk && (1..=saved.disk_channels).contains(&channel);
        require(exists, "a file is open on a channel that does not exist")?;
        coco.files.open.insert(channel, file.restore(saved.record_space)?);
    }
    let (text, used) = saved.format.restore()?;
    coco.format = Format { text, used };
    coco.main_loop = match saved.main_loop {
        MainLoop::Extended => hooks::MainLoop::Extended,
        MainLoop::Color => hooks::MainLoop::Color,
        MainLoop::PastHook => hooks::MainLoop::PastHook,
    };
    Ok(coco)
}

impl OpenFile {
    fn of(file: open_file::OpenFile) -> Self {
        let access = match file.access {
            open_file::Access::Read => Access::Read,
            open_file::Access::Write => Access::Write,
            open_file::Access::Direct(Records { length, buffer, current, printed }) => {
                Access::Direct { length, buffer, current, printed }
            }
        };
        let open_file::OpenFile { name, bytes, position, column, is_unsaved, .. } = file;
        Self { name, access, bytes: ByteBuf::from(bytes), position, column, is_unsaved }
    }

    fn restore(self, record_space: u16) -> Result<open_file::OpenFile, StateError> {
        let Self { name, access, bytes, position, column, is_unsaved } = self;
        let (access, readable) = match access {
            Access::Read => (open_file::Access::Read, bytes.len()),
            Access::Write => (open_file::Access::Write, bytes.len()),
            Access::Direct { length, buffer, current, printed } => {
                let room = buffer.checked_sub(RECORD_BUFFERS).and_then(|offset| record_space.checked_sub(offset));
                require((1..=room.unwrap_or(0)).contains(&length), "a record lies outside the buffers")?;
                require(printed <= length, "more has been printed than a record holds")?;
                (open_file::Access::Direct(Records { length, buffer, current, printed }), length.into())
            }
        };
        require(position <= readable, "a file has been read past its end")?;
        Ok(open_file::OpenFile { name, access, bytes: bytes.into_vec(), position, column, is_unsaved })
    }
}

impl Text {
    fn of_script(script: &Script) -> Vec<Self> {
        script.strings.iter().map(|(text, read)| Self(ByteBuf::from(text.clone()), *read)).collect()
    }

    fn restore(self) -> Result<(Vec<u8>, usize), StateError> {
        let Self(text, read) = self;
        require(text.len() <= u8::MAX.into(), "a string is longer than 255 characters")?;
        require(read <= text.len(), "a string has been read past its end")?;
        Ok((text.into_vec(), read))
    }

    fn restore_script(strings: Vec<Self>) -> Result<Script, StateError> {
        strings.into_iter().map(Self::restore).collect::<Result<_, _>>().map(Script::resumed)
    }
}

impl Save for Mc6809 {
    type Saved = Registers;

    fn save(&self) -> Registers {
        let Self { a, b, x, y, u, s, pc, dp, cc, waiting, syncing, .. } = *self;
        Registers { a, b, x, y, u, s, pc, dp, cc, waiting, syncing }
    }

    fn restore(Registers { a, b, x, y, u, s, pc, dp, cc, waiting, syncing }: Registers) -> Result<Self, StateError> {
        Ok(Self { a, b, x, y, u, s, pc, dp, cc, waiting, syncing, jammed: false })
    }
}

impl Save for WorkingTask {
    type Saved = Task;

    fn save(&self) -> Task {
        match self {
            Self::Play(script) => Task::Play(Text::of_script(script)),
            &Self::Draw(Drawing { ref script, prefixes: Prefixes { is_blank, comes_back } }) => {
                Task::Draw { strings: Text::of_script(script), is_blank, comes_back }
            }
            &Self::Tone(Tone { high, low, quarter, is_note, phase }) => {
                Task::Tone { high, low, quarter, is_note, phase }
            }
            Self::Edit(edit) => Task::Edit {
                number: edit.number,
                original: ByteBuf::from(edit.original.clone()),
                text: ByteBuf::from(edit.text.clone()),
                cursor: edit.cursor,
                mode: match edit.mode {
                    edit::Mode::Command(count) => EditMode::Command(count),
                    edit::Mode::Insert => EditMode::Insert,
                    edit::Mode::Change(count) => EditMode::Change(count),
                    edit::Mode::Search(count) => EditMode::Search(count),
                    edit::Mode::Kill(count) => EditMode::Kill(count),
                },
            },
        }
    }

    fn restore(saved: Task) -> Result<Self, StateError> {
        Ok(match saved {
            Task::Play(strings) => Self::Play(Text::restore_script(strings)?),
            Task::Draw { strings, is_blank, comes_back } => Self::Draw(Drawing {
                script: Text::restore_script(strings)?,
                prefixes: Prefixes { is_blank, comes_back },
            }),
            Task::Tone { high, low, quarter, is_note, phase } => {
                let is_audible = (super::costs::SOUND_QUARTER..LONGEST_QUARTER).contains(&quarter);
                require(is_audible && phase <= 4, "a tone has a wave that the ROM cannot make")?;
                Self::Tone(Tone { high, low, quarter, is_note, phase })
            }
            Task::Edit { number, original, text, cursor, mode } => {
                require(cursor <= text.len(), "the cursor of EDIT is past the end of the line")?;
                let mode = match mode {
                    EditMode::Command(count) => edit::Mode::Command(count),
                    EditMode::Insert => edit::Mode::Insert,
                    EditMode::Change(count @ 1..) if cursor < text.len() => edit::Mode::Change(count),
                    EditMode::Search(count @ 1..) => edit::Mode::Search(count),
                    EditMode::Kill(count @ 1..) => edit::Mode::Kill(count),
                    _ => return Err(StateError("EDIT is in a command that has nothing to work on".into())),
                };
                Self::Edit(LineEdit { number, original: original.into_vec(), text: text.into_vec(), cursor, mode })
            }
        })
    }
}
