//! What the tests share: running `basic-run` in a folder of its own, and reading what it leaves.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use basic_media::ReadOptions;
use basic_syntax::{Model, Program};
use serde_json::Value;
use tempfile::TempDir;

pub const BASIC_RUN: &str = env!("CARGO_BIN_EXE_basic-run");

/// A path from the top of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The machines that have a screen, and not a teletype.
pub fn machines_with_screens() -> impl Iterator<Item = Model> {
    Model::ALL.iter().copied().filter(|&model| basic_machines::spec(model).has_screen())
}

/// The text of a bundled game: `""`, or `".bugged"` for the edition with misprints.
pub fn fox_and_geese(edition: &str) -> String {
    fs::read_to_string(repository(&format!("listings/fox-and-geese{edition}.bas"))).unwrap()
}

/// An empty folder to run commands in.
pub struct Sandbox(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds this listing as `game.bas`.
    pub fn with(listing: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("game.bas", listing);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Saves a file as many editors do: under another name, which is then changed.
    pub fn replace(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.write("replacement", contents);
        fs::rename(self.path("replacement"), self.path(name)).unwrap();
    }

    /// Copies a file in from the repository.
    pub fn copy(&self, path: &str, name: &str) {
        self.write(name, fs::read(repository(path)).unwrap());
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command with these arguments, which are split at spaces. It has no colour, and on Linux no display.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(BASIC_RUN), arguments)
    }

    fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.pipe("", arguments)
    }

    /// Runs it where no file may grow past that many blocks of 512 bytes.
    #[cfg(unix)]
    pub fn run_limited(&self, blocks: u32, arguments: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f {blocks}; exec \"$@\""), "sh", BASIC_RUN]);
        finish(&mut self.prepare(shell, arguments), "")
    }

    /// Runs it with this on standard input.
    pub fn pipe(&self, input: &str, arguments: &str) -> Outcome {
        let outcome = finish(&mut self.command(arguments), input);
        assert!(!outcome.stderr.contains("no window ("), "on Windows and macOS `{arguments}` would open a window");
        outcome
    }
}

/// Runs a command to its end.
pub fn finish(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    // It may well end without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Outcome { status: output.status.code(), stdout, stderr }
}

impl Outcome {
    /// The rows that `--format json` printed.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "standard output lacks {text:?}:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "standard error lacks {text:?}:\n{}", self.stderr);
        self
    }
}

/// Waits for something that another process will bring about. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The width of a PNG picture, and its pixels as red, green and blue.
pub fn pixels(png: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    (info.width as usize, bytes.as_chunks().0.to_vec())
}

/// The program in a file.
pub fn program(path: &Path, model: Model) -> Program {
    let options = ReadOptions::for_machine(model);
    basic_media::read(&fs::read(path).unwrap(), &options).unwrap().program
}

/// Makes a test of each of these functions for each machine.
macro_rules! for_each_machine {
    ($($test:ident),*) => {
        $(mod $test {
            $crate::support::for_each_machine!(@tests $test:
                generic Generic, mbasic Mbasic, coco Coco, dragon Dragon,
                mc10 Mc10, c64 C64, zx81 Zx81, spectrum Spectrum);
        })*
    };
    (@tests $test:ident: $($name:ident $model:ident),*) => {
        const _: () = assert!([$(stringify!($name)),*].len() == basic_machines::Model::ALL.len(), "name every machine");
        $(#[test]
        fn $name() {
            super::$test(basic_machines::Model::$model);
        })*
    };
}

pub(crate) use for_each_machine;
