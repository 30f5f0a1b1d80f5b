//! Messages on standard input and output.
//!
//! `lsp_server`'s own reader stops at the first broken message, and allocates whatever length a header claims. This one
//! reports such a message and finds the next header.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::output;

/// The size of the longest message. The longest text that can be read fits in it, with every character escaped.
const MOST_BYTES: u64 = 32 << 20;
const LENGTH: &str = "content-length:";
/// How many messages may wait to be answered before the editor must wait too.
const BACKLOG: usize = 16;

/// Input that is no valid message, and the error to answer it with.
pub struct Broken {
    /// Null unless it has one.
    id: Value,
    code: ErrorCode,
    cause: String,
}

type Received = std::result::Result<Message, Broken>;

/// Reads on a thread, so that the server can tell whether more is waiting.
pub fn listen() -> Receiver<Received> {
    let (sender, receiver) = sync_channel(BACKLOG);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| read(&mut input)).try_for_each(|received| sender.send(received).ok())
    });
    receiver
}

/// The next message; `None` at the end of the input.
fn read(input: &mut impl BufRead) -> Option<Received> {
    let unparsed = |cause: String| Broken { id: Value::Null, code: ErrorCode::ParseError, cause };
    let Some(length) = header(input)?.filter(|&length| length <= MOST_BYTES) else {
        return Some(Err(unparsed(format!("a message needs a Content-Length of at most {MOST_BYTES}"))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&count| count as u64 == length)?;
    let value = serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(|cause| unparsed(cause.to_string()));
    Some(value.and_then(message))
}

/// Reads up to a blank row, and gives the length that was named before it. What is left of a broken message may come first.
fn header(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_begun, mut row) = (None, false, Vec::new());
    loop {
        row.clear();
        input.take(MOST_BYTES).read_until(b'\n', &mut row).ok().filter(|&count| count > 0)?;
        let text = String::from_utf8_lossy(&row).to_ascii_lowercase();
        match text.rsplit_once(LENGTH) {
            Some((_, digits)) => (length, has_begun) = (digits.trim().parse().ok(), true),
            None if !text.trim().is_empty() => has_begun = true,
            None if has_begun => return Some(length),
            None => {}
        }
    }
}

fn message(value: Value) -> Received {
    let id = value.get("id").filter(|_| value.get("method").is_some()).cloned().unwrap_or_default();
    match serde_json::from_value(value) {
        Ok(request @ Message::Request(_)) => Ok(request),
        Ok(other) if id.is_null() => Ok(other),
        _ => Err(Broken { id, code: ErrorCode::InvalidRequest, cause: "this is no request or notification".into() }),
    }
}

pub fn send(message: &Message) -> Result<()> {
    message.write(&mut io::stdout().lock()).map_err(Error::printing)
}

/// Answers invalid input. The response is written here, since `lsp_server` has none without an id.
pub fn refuse(Broken { id, code, cause }: &Broken) -> Result<()> {
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": { "code": *code as i32, "message": cause } }).to_string();
    output::print(format_args!("Content-Length: {}\r\n\r\n{body}", body.len()))
}
