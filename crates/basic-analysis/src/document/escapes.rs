//! The control codes and graphics that a PC's keyboard lacks, and how a text spells them.

use basic_media::{Convention, Listing, Style, list_line};
use basic_syntax::{Dialect, Line};

use super::Document;

/// One of the machine's characters that has to be spelt out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    /// Its code.
    pub code: u8,
    /// Its name, or the nearest Unicode.
    pub shown: String,
    /// What to type for it within quotes.
    pub text: String,
}

impl Document {
    /// Each of them as this text spells it, in the order of their codes. A text that has no escapes as yet takes up the
    /// usual ones when it is given one, unless its conventions were named.
    pub fn escapes(&self) -> Vec<Escape> {
        let Ok(listing) = &self.listing else { return Vec::new() };
        let takes_usual = self.options.conventions.is_empty() && listing.conventions.contains(&Convention::Plain);
        (0..=u8::MAX).filter_map(|code| escape(listing, code, takes_usual)).collect()
    }
}

fn escape(listing: &Listing, code: u8, takes_usual: bool) -> Option<Escape> {
    let (dialect, quote) = (listing.dialect, listing.dialect.characters.code('"')?);
    let quoted = Line { number: 1, text: vec![quote, code, quote] };
    let (usual, shown) = (spell(dialect, &quoted, Style::Canonical)?, spell(dialect, &quoted, Style::Pretty)?);
    let is_keyword = dialect.behaviour.keywords_are_keys && dialect.keyword_at(&[code], 0).is_some();
    let is_only_a_number = ["{$", "{=", "\\{"].iter().any(|opening| shown.contains(opening));
    if is_keyword || is_only_a_number || usual.len() == 1 && shown.len() == 1 {
        return None;
    }
    let types_it = |it: &String| {
        takes_usual && it.starts_with(['{', '\\'])
            || listing.tokenise(&format!("\"{it}\"")).is_ok_and(|typed| typed == quoted.text)
    };
    let text = [usual, shown.clone(), format!("{{${code:02x}}}")].into_iter().find(types_it)?;
    Some(Escape { code, shown, text })
}

/// What stands between the quotes of a line.
fn spell(dialect: &'static Dialect, line: &Line, style: Style) -> Option<String> {
    let text = list_line(dialect, line, style).text;
    Some(text.split_once('"')?.1.strip_suffix('"')?.to_owned())
}
