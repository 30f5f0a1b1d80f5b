//! Renumbering and crunching, as commands that an editor can run. Each takes a text's URI, and perhaps an object of options.

use basic_analysis::{Crunching, Numbering};
use lsp_server::ErrorCode;
use lsp_types::{ApplyWorkspaceEditParams, ExecuteCommandParams, Uri};
use serde::Deserialize;
use serde_json::json;

use super::convert::{self, Answer, Refusal};
use super::workspace::Workspace;

const RENUMBER: &str = "basic-run.renumber";
const CRUNCH: &str = "basic-run.crunch";

/// Each command, the kind of its code action, and that action's title.
pub const ALL: [(&str, &str, &str); 2] = [
    (RENUMBER, "source.renumber", "Renumber in tens"),
    (CRUNCH, "source.crunch", "Crunch: drop remarks and spaces, and join lines"),
];

/// As on the command line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    start: Option<u16>,
    step: Option<u16>,
    from: Option<u16>,
    to: Option<u16>,
    line_length: Option<usize>,
    #[serde(default)]
    abbreviate: bool,
    #[serde(default)]
    keep_lines: bool,
    #[serde(default)]
    force: bool,
}

/// The edit for the editor to make, and what to tell the user.
pub fn execute(workspace: &Workspace, params: ExecuteCommandParams) -> Answer<(ApplyWorkspaceEditParams, Vec<String>)> {
    let invalid =
        |cause: serde_json::Error| Refusal(ErrorCode::InvalidParams, format!("give a URI and options: {cause}"));
    let mut arguments = params.arguments.into_iter();
    let uri: Uri = serde_json::from_value(arguments.next().unwrap_or_default()).map_err(invalid)?;
    let Options { start, step, from, to, line_length, abbreviate, keep_lines, force } =
        serde_json::from_value(arguments.next().unwrap_or(json!({}))).map_err(invalid)?;
    let document = workspace.document(&uri)?;
    let (label, rewritten) = match params.command.as_str() {
        RENUMBER => ("Renumber", document.renumber(Numbering { force, ..Numbering::new(start, step, from, to) })),
        CRUNCH => ("Crunch", document.crunch(Crunching { line_length, abbreviate, keep_lines, force })),
        other => return Err(Refusal(ErrorCode::InvalidParams, format!("there is no command {other}"))),
    };
    let rewritten = rewritten.map_err(Refusal::because)?;
    let notes = rewritten.hazards.iter().map(ToString::to_string).chain(rewritten.notes).collect();
    let edit = convert::workspace_edit(document, uri, rewritten.edits);
    Ok((ApplyWorkspaceEditParams { label: Some(label.into()), edit }, notes))
}
