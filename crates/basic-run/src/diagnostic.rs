//! A message about a line of BASIC, with the place marked.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use basic_analysis::Severity;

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

impl Excerpt {
    /// A place in a listing's file, with nothing beside the mark.
    pub fn of(path: &Path, basic_media::Excerpt { row, text, mark, .. }: basic_media::Excerpt) -> Self {
        Self { path: path.display().to_string(), row, text, mark, label: String::new() }
    }
}

impl Diagnostic {
    /// What `check` or `fix` has found in a line, with no excerpt or remark yet.
    pub fn finding(severity: Severity, code: &'static str, line: u16, message: &str) -> Self {
        let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        Self { level, code: Some(code), ..Self::error(format!("line {line}: {message}")) }
    }

    /// An error with a title and nothing else yet.
    pub fn error(title: impl Into<String>) -> Self {
        Self { level: Level::ERROR, code: None, title: title.into(), excerpts: Vec::new(), remarks: Vec::new() }
    }

    /// The text to print, safe for a terminal.
    pub fn render(&self, colours: Colours) -> String {
        let (numbered, unnumbered): (Vec<_>, Vec<_>) =
            self.excerpts.iter().enumerate().partition(|(_, it)| it.row.is_some());
        // Without a row there is no place to give above the line, so the title names the file.
        let origin = unnumbered.first().map_or(String::new(), |(_, excerpt)| format!("{}: ", excerpt.path));
        let title = self.level.clone().primary_title(escape(&(origin + &self.title)).into_owned());
        let mut group = Group::with_title(match self.code {
            Some(code) => title.id(code),
            None => title,
        });
        if !unnumbered.is_empty() {
            group = group.element(snippet(&unnumbered).line_numbering(false));
        }
        for (index, excerpt) in numbered {
            group = group
                .element(snippet(&[(index, excerpt)]).path(escape(&excerpt.path)).line_start(excerpt.row.unwrap_or(1)));
        }
        let remarks = self.remarks.iter().map(|(level, text)| level.clone().message(escape(text)));
        let renderer = if colours.enabled { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(remarks)]) + "\n"
    }
}

/// Excerpts one below another, each with its index in its diagnostic.
fn snippet<'a>(excerpts: &[(usize, &'a Excerpt)]) -> Snippet<'a, Annotation<'a>> {
    let (mut source, mut marks) = (String::new(), Vec::new());
    for &(index, Excerpt { text, mark, label, .. }) in excerpts {
        source.extend((!marks.is_empty()).then_some('\n'));
        let offset = |offset| source.len() + escape(text.get(..offset).unwrap_or(text)).len();
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        marks.push(kind.span(offset(mark.start)..offset(mark.end)).label((!label.is_empty()).then(|| escape(label))));
        source += &escape(text);
    }
    Snippet::source(source).annotations(marks)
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

    #[test]
    fn lines_of_a_tape_have_no_rows() {
        let mut diagnostic = Diagnostic::error("?/0 ERROR");
        for (text, label) in [("90 A=1/0", "here"), ("10 GOSUB 90", "from here")] {
            diagnostic.excerpts.push(Excerpt {
                path: "a.cas".into(),
                row: None,
                text: text.into(),
                mark: 3..4,
                label: label.into(),
            });
        }
        let expected = "error: a.cas: ?/0 ERROR\n |\n | 90 A=1/0\n |    ^ here\n | 10 GOSUB 90\n |    - from here\n";
        assert_eq!(diagnostic.render(Colours { enabled: false }), expected);
    }
}
