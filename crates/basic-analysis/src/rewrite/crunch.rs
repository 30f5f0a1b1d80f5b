//! Makes a program short: squeezes each line, drops those that do nothing, and joins the rest where nothing can tell.

use std::collections::{BTreeMap, BTreeSet};

use basic_syntax::{Dialect, Keyword, Line, PieceKind, Span};
use basic_vm::microsoft::colon_ends_data;

use super::squeeze::{has_stray_quote, squeeze};
use super::{Change, NewLine, Part, Plan, abbreviation, by_line, hazards, keys_for};
use crate::outline::{LineReference, Outline, Purpose, Reach, line_references};
use crate::words::behaviour;

/// Microsoft's ROMs index a stored line with one byte, and its link, number and end take five.
const LONGEST_STORED: usize = 250;
/// The Spectrum's ROM takes the number of a statement for a signed byte.
const MOST_STATEMENTS: usize = 127;
/// The keys in a line where the dialect sets no limit: a teletype's width, or else the most that contests allow.
const TELETYPE_LINE: usize = 71;
const LONGEST_LINE: usize = 255;

/// How far to go. Start from the default, which makes lines that the machine's editor would take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crunching {
    /// The most keys that a joined line may take, its number included.
    pub line_length: Option<usize>,
    /// Writes each keyword in the shortest way that it can be typed.
    pub abbreviate: bool,
    /// Joins no lines.
    pub keep_lines: bool,
    /// Goes ahead in spite of any [`Hazard`](super::Hazard).
    pub force: bool,
}

impl Crunching {
    /// The most keys that a joined line may take on this machine.
    pub fn limit(&self, dialect: &Dialect) -> usize {
        let usual = if dialect.behaviour.is_common_core { TELETYPE_LINE } else { LONGEST_LINE };
        self.line_length.or(dialect.behaviour.longest_line).unwrap_or(usual)
    }
}

/// `saved` tells how many keys the abbreviations of the line at an index spare.
pub(crate) fn crunch(outline: &Outline, crunching: Crunching, saved: impl Fn(usize) -> usize) -> Plan {
    let (dialect, program) = (outline.dialect, outline.program);
    let references = line_references(outline);
    let colon = dialect.characters.encode(":").unwrap_or_default();
    let joins = !crunching.keep_lines && dialect.parse_line(&colon).len() > 1;
    let (hazards, pinned) = hazards::of_crunching(outline, &references, joins);
    let start = program.start_line.and_then(|line| outline.line_from(line));
    let named = references.iter().filter_map(|it| it.reach.line(outline, it.target?));
    let named: BTreeSet<u16> = named.chain(start).collect();

    let mut parts = surviving_parts(outline, pinned, &named);
    let heirs = heirs(outline, &parts);
    let own_references = by_line(program, &references);
    parts.iter_mut().for_each(|part| redirect(dialect, part, own_references[part.index], &heirs));
    let targets: BTreeSet<u16> = named.iter().filter_map(|line| heirs.get(line)).copied().collect();

    let mut lines: Vec<NewLine> = Vec::new();
    let mut last: Option<Shape> = None;
    for part in parts {
        let number = program.lines[part.index].number;
        let shape = Shape::of(dialect, number, part.text(program), saved(part.index));
        let may_join = joins && part.index > pinned && !targets.contains(&number);
        let joined = last.filter(|_| may_join).and_then(|last| last.then(shape, dialect, crunching));
        match lines.last_mut().zip(joined.and(last)) {
            Some((line, last)) if last.lists_on_in(shape) => line.parts.push(as_more_items(outline, part)),
            Some((line, last)) => {
                if let Some(open) = line.parts.last_mut().filter(|_| last.ends_in_string) {
                    let end = program.lines[open.index].text.len();
                    open.changes.push(Change::sign(dialect, Span { start: end, end }, "\""));
                }
                line.parts.push(part);
            }
            None => lines.push(NewLine { number, parts: vec![part] }),
        }
        last = joined.or(Some(shape));
    }
    let start_line = program.start_line.map(|line| heirs.get(&line).copied().unwrap_or(line));
    Plan { lines, start_line, hazards, notes: Vec::new() }
}

/// A line that begins with DATA, with a comma in place of that.
fn as_more_items(outline: &Outline, mut part: Part) -> Part {
    let pieces = outline.dialect.pieces(&outline.program.lines[part.index].text);
    let keyword = pieces.iter().find(|piece| matches!(piece.kind, PieceKind::Keyword(Keyword::Data, _)));
    part.changes.extend(keyword.map(|keyword| Change::sign(outline.dialect, keyword.span, ",")));
    part.changes.sort_by_key(|change| change.span.start);
    Part { continues_data: true, ..part }
}

/// The squeezed lines that are not empty. The first `pinned` stay as they are.
fn surviving_parts(outline: &Outline, pinned: usize, named: &BTreeSet<u16>) -> Vec<Part> {
    let (dialect, program) = (outline.dialect, outline.program);
    let part = |(index, clauses)| {
        let spans = if index < pinned { Vec::new() } else { squeeze(dialect, clauses) };
        Part::new(index, spans.into_iter().map(Change::removal).collect())
    };
    let mut parts: Vec<Part> =
        outline.lines().enumerate().map(part).filter(|it| !it.text(program).is_empty()).collect();
    // A jump to a closing remark ends the program, so one such line has to stay.
    let closing = parts.last().map_or(0, |part| part.index + 1)..program.lines.len();
    if let Some(index) = closing.rev().find(|&index| parts.is_empty() || named.contains(&program.lines[index].number)) {
        let text = &program.lines[index].text;
        let remark = dialect.pieces(text).into_iter().find(|piece| piece.kind == PieceKind::Remark);
        let words = remark.map(|piece| Change::removal(Span { start: piece.span.start, end: text.len() }));
        parts.push(Part::new(index, words.into_iter().collect()));
    }
    parts
}

/// For each old line, the first that survives from there on.
fn heirs(outline: &Outline, parts: &[Part]) -> BTreeMap<u16, u16> {
    let lines = &outline.program.lines;
    let heir = |(index, line): (usize, &Line)| {
        let part = parts.get(parts.partition_point(|part| part.index < index))?;
        Some((line.number, lines[part.index].number))
    };
    lines.iter().enumerate().filter_map(heir).collect()
}

/// Sends a line's jumps to the heirs of the lines that are gone.
fn redirect(dialect: &Dialect, part: &mut Part, references: &[LineReference], heirs: &BTreeMap<u16, u16>) {
    for reference in references.iter().filter(|it| it.reach != Reach::OrPrevious && it.purpose != Purpose::Comparison) {
        let heir = reference.target.and_then(|target| heirs.get(&target).filter(|&&heir| heir != target));
        let Some(&heir) = heir else { continue };
        let Span { start, end } = reference.span;
        // A number with no digits stands after the spaces that follow it, which may be going.
        let is_around =
            |it: &&Change| it.span.start < start && end <= it.span.end || it.span.start <= start && end < it.span.end;
        let span = match part.changes.iter().find(is_around) {
            Some(_) if start < end => continue,
            Some(change) => Span { start: change.span.start, end: change.span.start },
            None => reference.span,
        };
        part.changes.retain(|change| change.span.end <= span.start || span.end <= change.span.start);
        let at = part.changes.partition_point(|change| change.span.start < span.start);
        part.changes.insert(at, Change { span, ..Change::retarget(dialect, reference, heir) });
    }
}

/// What decides whether two lines can be joined.
#[derive(Clone, Copy)]
struct Shape {
    digits: usize,
    keys: usize,
    bytes: usize,
    statements: usize,
    /// It runs as it reads. Any other stays alone, so that its error keeps its place and its line number.
    is_sound: bool,
    /// A statement that was added to it would be read as one, and not as part of a condition, a remark or an item.
    is_open: bool,
    ends_in_string: bool,
    /// Nothing runs after it.
    leaves: bool,
    is_data: bool,
    begins_with_items: bool,
    /// It ends in DATA to which more items could be added.
    ends_in_items: bool,
}

impl Shape {
    fn of(dialect: &Dialect, number: u16, text: Vec<u8>, saved: usize) -> Self {
        use Keyword::{Apostrophe, Data, Else, End, Goto, If, New, Rem, Resume, Return, Run, Stop};
        let (statements, pieces) = (dialect.parse_line(&text), dialect.pieces(&text));
        let keywords = || statements.iter().filter_map(|statement| statement.keyword);
        let is_quote = |at: usize| dialect.characters.ascii(text[at]) == Some(b'"');
        let quotes = pieces.iter().filter(|piece| piece.kind == PieceKind::Quoted && is_quote(piece.span.start));
        let ends_in_string = quotes.count() % 2 == 1;
        let takes_rest = pieces.iter().any(|it| matches!(it.kind, PieceKind::Keyword(If | Else | Rem | Apostrophe, _)));
        let ends_in_data = statements.last().is_some_and(|last| last.keyword == Some(Data));
        let is_item_open = ends_in_data && ends_in_string || has_stray_quote(dialect, &text, &pieces);
        let reads_on = keywords().any(|keyword| keyword == Data) && !colon_ends_data(dialect);
        Self {
            digits: number.to_string().len(),
            keys: keys_for(dialect, &text, |_, spelling| spelling.chars().count()).saturating_sub(saved),
            bytes: text.len(),
            statements: statements.len(),
            is_open: !(takes_rest || is_item_open || reads_on),
            begins_with_items: dialect.keyword_at(&text, 0).is_some_and(|(keyword, _)| keyword == Data),
            ends_in_items: dialect.behaviour.data_is_text && ends_in_data && !(takes_rest || is_item_open),
            ends_in_string,
            leaves: keywords().any(|keyword| matches!(keyword, Goto | Return | Resume | End | Stop | Run | New)),
            is_data: keywords().all(|keyword| keyword == Data),
            is_sound: statements.iter().all(|statement| statement.problem().is_none())
                && behaviour(dialect, &Line { number, text }).is_empty(),
        }
    }

    /// Whether the next line's DATA can go on with this one's, after a comma.
    fn lists_on_in(self, next: Self) -> bool {
        self.ends_in_items && next.begins_with_items
    }

    /// The two as one line, if they can be. A line that nothing leads to may be one that is run by hand, so it stays.
    fn then(self, next: Self, dialect: &Dialect, crunching: Crunching) -> Option<Self> {
        let glue = 1 + usize::from(self.ends_in_string);
        let fewest_for_data = abbreviation(dialect, Keyword::Data).map_or("DATA".len(), |short| short.len());
        let spared = if self.lists_on_in(next) { fewest_for_data } else { 0 };
        let joined = Self {
            digits: self.digits,
            keys: self.keys + glue + next.keys - spared,
            bytes: self.bytes + glue + next.bytes,
            statements: self.statements + next.statements,
            leaves: self.leaves || next.leaves,
            ..next
        };
        let fits = joined.digits + joined.keys <= crunching.limit(dialect)
            && joined.statements <= MOST_STATEMENTS
            && (joined.bytes <= LONGEST_STORED || !dialect.behaviour.zero_ends_line);
        (fits
            && self.is_sound
            && next.is_sound
            && (self.is_open || self.lists_on_in(next))
            && (!self.leaves || next.is_data))
            .then_some(joined)
    }
}
