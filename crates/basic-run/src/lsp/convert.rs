//! Between a document's byte offsets and the protocol's positions.

use std::ops::Range;

use basic_analysis::{Document, Position, TextEdit};
use lsp_server::ErrorCode;
use lsp_types::{Uri, WorkspaceEdit};

/// Why a request is not met. The editor shows the words.
pub struct Refusal(pub ErrorCode, pub String);

pub type Answer<T> = Result<T, Refusal>;

impl Refusal {
    /// The request is sound, but what it asks cannot be done.
    pub fn because(cause: impl ToString) -> Self {
        Self(ErrorCode::RequestFailed, cause.to_string())
    }
}

pub fn offset(document: &Document, position: lsp_types::Position) -> usize {
    document.offset(Position { row: position.line as usize, column: position.character as usize })
}

pub fn range(document: &Document, bytes: &Range<usize>) -> lsp_types::Range {
    let [start, end] = [bytes.start, bytes.end].map(|offset| {
        let Position { row, column } = document.position(offset);
        lsp_types::Position::new(row as u32, column as u32)
    });
    lsp_types::Range { start, end }
}

pub fn workspace_edit(document: &Document, uri: Uri, edits: Vec<TextEdit>) -> WorkspaceEdit {
    let edit = |edit: TextEdit| lsp_types::TextEdit::new(range(document, &edit.range), edit.text);
    WorkspaceEdit::new([(uri, edits.into_iter().map(edit).collect())].into())
}
