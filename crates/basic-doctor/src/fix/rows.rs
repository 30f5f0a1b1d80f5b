//! Which rows of a scan make up each line.
//!
//! The loader joins rows by their shape alone, before it knows the machine. Here the grammar decides: a row is the
//! tail of the line above if the two make more sense together than apart.

use std::collections::BTreeMap;

use basic_media::{Listing, Role};
use basic_syntax::{Keyword, Line, PieceKind};

use super::{Fixed, Mend};
use crate::mend::{self, as_number};
use crate::outline::{Clause, Outline};

/// No line that can be typed fills more rows of the narrowest column.
const MOST_ROWS: usize = 16;
/// With this many tails proved, and a third of all loose rows, the listing was set in a narrow column.
const PROOF_OF_COLUMN: usize = 3;
/// What the loader's notes say of rows that may since have been joined.
const LAYOUT_NOTES: [&str; 5] = ["skipped text", "joined to", "replaced or deleted", "a bare number", "out of order"];

/// A numbered row and its tails.
#[derive(Clone, Debug)]
struct Block {
    number: u16,
    /// Where the number ends in the first row.
    body: usize,
    rows: Vec<usize>,
    /// The rows without a number that come next, and have not been taken for tails.
    loose: Vec<usize>,
}

struct Scan<'a> {
    listing: &'a Listing,
    outline: Outline<'a>,
    /// The width at which rows were cut regardless of words, if they were.
    cut_width: Option<usize>,
}

/// The listing with its lines made anew from the rows.
pub(super) fn rejoin(listing: &Listing) -> Fixed {
    let widths = || listing.rows.iter().map(|row| row.text.chars().count());
    let cut_width =
        widths().max().filter(|&widest| widths().filter(|&width| width == widest).count() * 5 > widths().len());
    let scan = Scan { listing, outline: Outline::new(listing.dialect, &listing.program), cut_width };
    let mut blocks = scan.blocks();
    scan.take_loose_rows(&mut blocks);
    scan.rebuild(&scan.take_numbered_rows(blocks))
}

/// The row at which a line begins, counted from 1.
pub(super) fn row_of(listing: &Listing, number: u16) -> Option<usize> {
    let begins = |role| role == Role::Line(number) || role == Role::Unsorted(number);
    listing.rows.iter().rposition(|row| begins(row.role)).map(|index| index + 1)
}

impl Scan<'_> {
    fn text(&self, row: usize) -> &str {
        &self.listing.rows[row].text
    }

    fn blocks(&self) -> Vec<Block> {
        let (mut blocks, mut is_open) = (Vec::<Block>::new(), false);
        for (index, row) in self.listing.rows.iter().enumerate() {
            let head = self.head(index, blocks.last().map(|block| block.number));
            match (head, row.role, blocks.last_mut().filter(|_| is_open)) {
                (Some(block), ..) => blocks.push(block),
                (_, Role::Continued(_) | Role::Wrapped(_), _) => {
                    blocks.last_mut().into_iter().for_each(|it| it.rows.push(index))
                }
                (_, Role::Skipped, Some(block)) if block.loose.len() < MOST_ROWS => block.loose.push(index),
                _ => {}
            }
            is_open = blocks.last().is_some_and(|block| block.rows.iter().chain(&block.loose).any(|&row| row == index));
        }
        blocks
    }

    /// The block that a row begins: as the loader saw it, or with a number such as `1O0` that falls into place.
    fn head(&self, index: usize, previous: Option<u16>) -> Option<Block> {
        let text = self.text(index);
        let block = |number, body| Block { number, body, rows: vec![index], loose: Vec::new() };
        let indent = text.len() - text.trim_start().len();
        let seen = numbered(self.listing.rows[index].role).map(|number| {
            block(number, text.len() - text[indent..].trim_start_matches(|it: char| it.is_ascii_digit()).len())
        });
        let word = text[indent..]
            .split_once(' ')
            .map(|(word, _)| word)
            .filter(|it| it.contains(|it: char| it.is_ascii_digit()));
        let next = || self.listing.rows[index + 1..].iter().take(MOST_ROWS).filter_map(|row| numbered(row.role));
        let fits =
            |number: u16| previous < Some(number) && (next().next().is_none() || next().take(2).any(|it| number < it));
        let made_out =
            word.and_then(|word| Some(block(as_number(word.as_bytes())?.parse().ok()?, indent + word.len())));
        let is_better = |new: &Block| match &seen {
            Some(old) => old.body != new.body && self.trouble(new) < self.trouble(old) + usize::from(!fits(old.number)),
            None => match self.listing.rows[index].role {
                Role::Wrapped(_) => true,
                Role::Skipped => self.trouble(new) == 0 && self.is_damaged(index, new),
                _ => false,
            },
        };
        made_out
            .filter(|new| new.number <= self.listing.dialect.highest_line && fits(new.number) && is_better(new))
            .or(seen)
    }

    /// Whether the loader passed over a row for its damage, rather than for being prose or a tail.
    fn is_damaged(&self, index: usize, block: &Block) -> bool {
        let is_misnumbered = self.text(index)[..block.body].contains(char::is_alphabetic);
        let needs_mending = || {
            let line = self.line(block).unwrap_or_default();
            !Clause::all_of(self.listing.dialect, &line).iter().all(Clause::parses)
        };
        is_misnumbered || needs_mending()
    }

    fn take_loose_rows(&self, blocks: &mut [Block]) {
        let loose: usize = blocks.iter().map(|block| block.loose.len()).sum();
        let wrapped = self.listing.rows.iter().filter(|row| matches!(row.role, Role::Wrapped(_))).count();
        let mut proved = 0;
        for block in blocks.iter_mut().filter(|block| !block.loose.is_empty()) {
            let best = (0..=block.loose.len()).min_by_key(|&count| self.trouble(&block.taking(count))).unwrap_or(0);
            *block = block.taking(best);
            proved += best;
        }
        let is_column = proved + wrapped >= PROOF_OF_COLUMN && (proved + wrapped) * 3 >= loose + wrapped;
        let last = blocks.len().saturating_sub(1);
        for (index, block) in blocks.iter_mut().enumerate().filter(|_| is_column) {
            let is_prose =
                |&row: &usize| self.text(row).split(' ').filter(|word| word.contains(char::is_lowercase)).count() > 3;
            let longer = block.taking(block.loose.iter().take_while(|row| !is_prose(row)).count());
            if index < last || self.trouble(&longer) <= self.trouble(block) {
                *block = longer;
            }
        }
    }

    /// A tail that begins with digits passes for a line, but seldom for one in its right place.
    fn take_numbered_rows(&self, blocks: Vec<Block>) -> Vec<Block> {
        let mut kept: Vec<Block> = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let next = blocks.get(index + 1).map(|next| next.number);
            // Where the grammar has no preference, the loader's guess stands.
            let was_joined = matches!(self.listing.rows[block.rows[0]].role, Role::Wrapped(_));
            if let Some(above) = kept.last_mut().filter(|above| above.loose.is_empty() && above.rows.len() < MOST_ROWS)
                && (was_joined || above.rows.last().is_some_and(|last| last + 1 == block.rows[0]))
                && (was_joined
                    || block.number <= above.number
                    || next.is_some_and(|next| (above.number..block.number).contains(&next)))
            {
                let joined =
                    Block { rows: [&above.rows[..], &block.rows].concat(), loose: block.loose.clone(), ..*above };
                let (together, apart) = (self.trouble(&joined), self.trouble(above) + self.trouble(block));
                if was_joined && together <= apart || together < apart && !self.ends_in_remark(above) {
                    *above = joined;
                    continue;
                }
            }
            kept.push(block.clone());
        }
        kept
    }

    /// A remark would swallow any row, so that it does proves nothing.
    fn ends_in_remark(&self, block: &Block) -> bool {
        let last = self.line(block).and_then(|line| self.listing.dialect.pieces(&line.text).pop());
        last.is_some_and(|piece| matches!(piece.kind, PieceKind::Remark | PieceKind::Keyword(Keyword::Rem, _)))
    }

    /// What follows a block's number, with its rows joined.
    fn body(&self, block: &Block) -> String {
        let mut body = self.text(block.rows[0])[block.body..].trim_start().to_owned();
        for pair in block.rows.windows(2) {
            let (above, tail) = (self.text(pair[0]), self.text(pair[1]));
            if matches!(self.listing.rows[pair[1]].role, Role::Continued(_)) {
                body.pop();
            } else if self.cut_width == Some(above.chars().count()) {
                body.push_str(tail);
                continue;
            } else if lost_space(&body, tail.trim_start()) {
                body.push(' ');
            }
            body.push_str(tail.trim_start());
        }
        body
    }

    fn line(&self, block: &Block) -> Option<Line> {
        let text = self.listing.tokenise(&self.body(block)).ok()?;
        // A zero would end a Microsoft line early.
        (self.listing.dialect.number_marker().is_some() || !text.contains(&0))
            .then_some(Line { number: block.number, text })
    }

    /// How many clauses make no sense even when mended, and whether the line breaks off.
    fn trouble(&self, block: &Block) -> usize {
        let Some(line) = self.line(block) else { return usize::from(u16::MAX) };
        let is_beyond_repair = |clause: &&Clause| {
            let runs_on =
                || mend::doubts(&self.outline, clause.text, &clause.statements).iter().any(|it| it.is_passed_over);
            (!clause.parses() || runs_on()) && mend::restore(&self.outline, clause.text).is_none()
        };
        let clauses = Clause::all_of(self.listing.dialect, &line);
        let mended = clauses.last().and_then(|last| Some(last.line_as(&mend::restore(&self.outline, last.text)?.text)));
        clauses.iter().filter(is_beyond_repair).count() + usize::from(self.breaks_off(mended.as_ref().unwrap_or(&line)))
    }

    /// Whether a line ends where its machine allows it to, but where few programmers would.
    fn breaks_off(&self, line: &Line) -> bool {
        use Keyword::{Else, Gosub, Goto, Sub, Then, To};
        let ascii = |at: usize| self.listing.dialect.characters.ascii(line.text[at]);
        let pieces = self.listing.dialect.pieces(&line.text);
        let quotes =
            pieces.iter().filter(|it| it.kind == PieceKind::Quoted && ascii(it.span.start) == Some(b'"')).count();
        let last = pieces.iter().rfind(|piece| ascii(piece.span.start) != Some(b' '));
        quotes % 2 == 1
            || last.is_some_and(|last| match last.kind {
                PieceKind::Keyword(keyword, _) => matches!(keyword, Then | Else | Goto | Gosub | To | Sub),
                PieceKind::Code => ascii(last.span.start) == Some(b':') && pieces.len() > 1,
                PieceKind::Data => ascii(last.span.start) == Some(b','),
                _ => false,
            })
    }

    fn rebuild(&self, blocks: &[Block]) -> Fixed {
        let mut fixed = Fixed { listing: self.listing.clone(), mends: Vec::new() };
        let is_as_read = |block: &Block| {
            let is_tail = |&row: &usize| matches!(self.listing.rows[row].role, Role::Continued(_) | Role::Wrapped(_));
            numbered(self.listing.rows[block.rows[0]].role) == Some(block.number) && block.rows[1..].iter().all(is_tail)
        };
        fixed.mends = blocks.iter().flat_map(|block| self.mends(block)).collect();
        if blocks.iter().all(is_as_read) {
            return fixed;
        }
        let (mut lines, rows) = (BTreeMap::<u16, (usize, Line)>::new(), &mut fixed.listing.rows);
        for block in blocks {
            let (number, first) = (block.number, block.rows[0]);
            if let Some((old, _)) = lines.remove(&number) {
                rows[old].role = Role::Replaced(number);
            }
            let line = self.line(block).filter(|line| !line.text.is_empty());
            rows[first].role = if line.is_some() { Role::Line(number) } else { Role::Deletion(number) };
            block.rows[1..].iter().for_each(|&row| rows[row].role = Role::Wrapped(number));
            lines.extend(line.map(|line| (number, (first, line))));
        }
        let skipped = rows.iter().zip(1..).filter(|(row, _)| row.role == Role::Skipped);
        fixed.listing.notes.retain(|note| !LAYOUT_NOTES.iter().any(|words| note.contains(words)));
        fixed
            .listing
            .notes
            .extend(skipped.map(|(row, number)| format!("row {number}: left out `{}`", row.text.trim())));
        fixed.listing.program.lines = lines.into_values().map(|(_, line)| line).collect();
        fixed
    }

    fn mends(&self, block: &Block) -> Vec<Mend> {
        let mend = |code, old: String, new| Mend { line: block.number, row: Some(block.rows[0] + 1), code, old, new };
        let written = self.text(block.rows[0])[..block.body].trim();
        let number =
            written.contains(char::is_alphabetic).then(|| mend("look-alike", written.into(), block.number.to_string()));
        let tails = block.rows[1..].iter().filter(|&&row| !matches!(self.listing.rows[row].role, Role::Continued(_)));
        let join = |&row: &usize| Mend {
            row: Some(row + 1),
            ..mend("wrapped-row", self.text(row).trim().into(), String::new())
        };
        number.into_iter().chain(tails.map(join)).collect()
    }
}

impl Block {
    /// The block with its next few loose rows as tails.
    fn taking(&self, count: usize) -> Self {
        let (taken, loose) = self.loose.split_at(count);
        Self { rows: [&self.rows[..], taken].concat(), loose: loose.to_vec(), ..*self }
    }
}

fn numbered(role: Role) -> Option<u16> {
    match role {
        Role::Line(number) | Role::Unsorted(number) | Role::Replaced(number) | Role::Deletion(number) => Some(number),
        _ => None,
    }
}

/// Whether a row was folded at a space: between two words, or within a string that is no packed DRAW or PLAY.
fn lost_space(body: &str, tail: &str) -> bool {
    match body.rsplit_once('"').filter(|_| body.matches('"').count() % 2 == 1) {
        _ if body.ends_with(' ') => false,
        Some((_, string)) => string.contains(' ') || !string.contains(|it: char| it.is_ascii_digit()),
        None => body.ends_with(char::is_alphanumeric) && tail.starts_with(char::is_alphanumeric),
    }
}
