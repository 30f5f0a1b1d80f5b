//! A message about a line of BASIC, with the place marked.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::output::{Colours, escape};

/// A title, the lines that it is about, and remarks below them.
pub struct Diagnostic {
    /// Error, warning or note.
    pub level: Level<'static>,
    /// The name of this kind of finding, if it has one.
    pub code: Option<&'static str>,
    /// What is wrong.
    pub title: String,
    /// The line at fault, then any that explain it.
    pub excerpts: Vec<Excerpt>,
    /// Notes and advice.
    pub remarks: Vec<(Level<'static>, String)>,
}

/// One line of a listing with a part of it marked.
pub struct Excerpt {
    /// The file.
    pub path: String,
    /// The row of the file, counting from 1. A tape or disk has none.
    pub row: Option<usize>,
    /// The line as it is listed.
    pub text: String,
    /// The bytes of `text` to mark.
    pub mark: Range<usize>,
    /// What to say beside the mark.
    pub label: String,
}

impl Diagnostic {
    /// An error with a title and nothing else yet.
    pub fn error(title: impl Into<String>) -> Self {
        Self { level: Level::ERROR, code: None, title: title.into(), excerpts: Vec::new(), remarks: Vec::new() }
    }

    /// The text to print, safe for a terminal.
    pub fn render(&self, colours: Colours) -> String {
        let title = self.level.clone().primary_title(escape(&self.title));
        let mut group = Group::with_title(match self.code {
            Some(code) => title.id(code),
            None => title,
        });
        for (index, excerpt) in self.excerpts.iter().enumerate() {
            group = excerpt.add_to(group, if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context });
        }
        let remarks = self.remarks.iter().map(|(level, text)| level.clone().message(escape(text)));
        let renderer = if colours.enabled { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(remarks)]) + "\n"
    }
}

impl Excerpt {
    fn add_to<'a>(&'a self, group: Group<'a>, kind: AnnotationKind) -> Group<'a> {
        let escaped_offset = |offset| escape(self.text.get(..offset).unwrap_or(&self.text)).len();
        let mark = escaped_offset(self.mark.start)..escaped_offset(self.mark.end);
        let label = (!self.label.is_empty()).then(|| escape(&self.label));
        let snippet = Snippet::source(escape(&self.text)).annotation(kind.span(mark).label(label));
        match self.row {
            Some(row) => group.element(snippet.path(escape(&self.path)).line_start(row)),
            None => group.element(Origin::path(escape(&self.path))).element(snippet.line_numbering(false)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_stays_in_place_after_an_escaped_character() {
        let mut diagnostic = Diagnostic::error("?SN ERROR");
        let text = "10 PRINT \"\x1b\")".to_owned();
        diagnostic.excerpts.push(Excerpt {
            path: "a.bas".into(),
            row: Some(3),
            text,
            mark: 12..13,
            label: "here".into(),
        });
        let rendered = diagnostic.render(Colours { enabled: false });
        let rows: Vec<&str> = rendered.lines().collect();
        assert_eq!(rows[3..], [r#"3 | 10 PRINT "\u{1b}")"#, "  |                  ^ here"]);
    }
}
