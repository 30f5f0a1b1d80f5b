//! What an original machine did with a program, in the JSON that both recorders write.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::trace::Trace;

const DIGEST_PREFIX: &str = "sha256:";

/// How a program was run on the ROM, and what came of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// The machine, as `--machine` names it.
    pub machine: String,
    /// Whether it had a disk drive, as with `--disk`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disk: bool,
    /// The program.
    pub listing: Source,
    /// The script of the keys that were pressed.
    pub keys: String,
    /// The line start at which the run was to stop.
    pub max_lines: usize,
    /// The time at which it was to stop.
    pub max_seconds: f64,
    /// The name of the [neutral font](crate::neutral_font) that stood in for the ROM's.
    pub charset: Option<String>,
    /// Why it stopped.
    pub stop: Stop,
    /// What a teletype printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paper: Option<Paper>,
    /// The screen, for people to read. It is not compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Vec<String>>,
    /// Addresses that count as zero, such as a blinking cursor's.
    pub ignore: Vec<u16>,
    /// The parts of memory that are compared, by name.
    pub memory: IndexMap<String, Span>,
    /// Lines that waited for a drive. Their time is not judged, since it depends on where the disk stood.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untimed: Vec<u16>,
    /// With keys, the lines of the whole run in the order of their first visits, with spaces between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visited: Option<String>,
    /// The line starts; on a keyboard matrix, only those before the first key.
    pub trace: Trace,
}

/// Where a recording's program is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Source {
    /// In this file, beside the recording.
    File(String),
    /// In someone else's repository.
    Public {
        /// As `OWNER/NAME`.
        repo: String,
        /// The commit's hash.
        commit: String,
        /// The file in that commit.
        path: String,
    },
}

impl Source {
    /// The file's name, without its folders.
    pub fn file_name(&self) -> &str {
        let (Self::File(path) | Self::Public { path, .. }) = self;
        path.rsplit('/').next().unwrap_or(path)
    }
}

/// Why a recorded run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// The program ended or failed.
    End,
    /// A teletype wanted a key, and none was left.
    Input,
    /// It wanted a file, and the tape had no more.
    Tape,
    /// It reached `max_lines`.
    Lines,
    /// It reached `max_seconds`.
    Seconds,
}

/// What a teletype printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Paper {
    /// The text.
    Rows(Vec<String>),
    /// Its bytes, or their digest.
    Bytes(Bytes),
}

/// A part of memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// Its first address.
    pub at: usize,
    /// Its length.
    pub size: usize,
    /// What it held.
    pub bytes: Bytes,
}

/// Recorded bytes, written in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Bytes {
    /// The bytes themselves.
    Whole(Vec<u8>),
    /// Their SHA-256, which is all that is kept of someone else's program.
    Digest(Vec<u8>),
}

impl Bytes {
    /// Whether these are the bytes that were recorded.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Whole(whole) => whole == bytes,
            Self::Digest(digest) => digest[..] == Sha256::digest(bytes)[..],
        }
    }
}

impl TryFrom<String> for Bytes {
    type Error = hex::FromHexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.strip_prefix(DIGEST_PREFIX) {
            Some(digits) => hex::decode(digits).map(Self::Digest),
            None => hex::decode(text).map(Self::Whole),
        }
    }
}

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        match bytes {
            Bytes::Whole(whole) => hex::encode(whole),
            Bytes::Digest(digest) => format!("{DIGEST_PREFIX}{}", hex::encode(digest)),
        }
    }
}

impl Recording {
    /// Reads the JSON.
    ///
    /// # Errors
    /// If it is no recording.
    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }

    /// The JSON, laid out as the MAME recorder's is, so that the two can be compared as text.
    pub fn to_json(&self) -> Vec<u8> {
        let (mut json, formatter) = (Vec::new(), serde_json::ser::PrettyFormatter::with_indent(b" "));
        let written = self.serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter));
        written.expect("every field has a form in JSON");
        json.push(b'\n');
        json
    }
}
