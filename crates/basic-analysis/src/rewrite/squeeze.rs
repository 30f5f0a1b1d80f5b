//! What can be dropped from one line: its remark, spare colons, and the spaces that its machine does not need.

use basic_syntax::{Dialect, Keyword, Line, PartKind, Piece, PieceKind, Span, Statement};
use basic_vm::microsoft::colon_ends_data;

use super::Change;
use crate::outline::Clause;
use crate::words::behaviour;

/// The bytes of the longest clause whose spaces are tried one by one. Each trial tokenises all of it.
const LONGEST_TRIED: usize = 512;

/// The spans to drop from a line, in order. They cover all of one that does nothing.
pub(super) fn squeeze(dialect: &Dialect, clauses: &[Clause]) -> Vec<Span> {
    let line = clauses[0].line;
    let pieces = dialect.pieces(&line.text);
    // The operand of a Spectrum's colour control can look like a space or a colon.
    let is_control = |piece: &Piece| {
        piece.kind == PieceKind::Code && dialect.characters.character(line.text[piece.span.start]).is_none()
    };
    if pieces.iter().any(is_control) {
        return Vec::new();
    }
    let is_data = |clause: &&Clause| clause.statements.iter().any(|it| it.keyword == Some(Keyword::Data));
    // Some ROMs' READ takes all that follows DATA on its line for items.
    let data = clauses.iter().find(is_data).filter(|_| !colon_ends_data(dialect));
    let end = if data.is_some() { line.text.len() } else { end_of_code(dialect, clauses, &pieces) };
    let rest = Span { start: end, end: line.text.len() };
    let (mut spans, mut has_statement) = (Vec::new(), false);
    for clause in clauses.iter().filter(|clause| clause.start < data.map_or(end, |data| data.start + 1)) {
        let text = &clause.text[..clause.text.len().min(end - clause.start)];
        let is_empty = text.iter().all(|&code| dialect.characters.ascii(code) == Some(b' '));
        if clause.start > 0 && (is_empty || !has_statement) {
            spans.push(Span { start: clause.start - 1, end: clause.start });
        }
        has_statement |= !is_empty;
        let spaces = if clause.parses() { spare_spaces(dialect, text) } else { Vec::new() };
        spans.extend(spaces.into_iter().map(|at| clause.in_line(Span { start: at, end: at + 1 })));
    }
    spans.extend((!rest.range().is_empty()).then_some(rest));
    // On some ROMs a space or a colon decides whether a comparison is an error, or whether READ finds a DATA.
    let behaves_alike = |spans: &Vec<Span>| {
        let text = without(&line.text, spans);
        text == line.text || behaviour(dialect, &Line { text, ..*line }) == behaviour(dialect, line)
    };
    [spans, vec![rest]].into_iter().find(behaves_alike).unwrap_or_default()
}

/// READ takes a quote within an item of DATA for a letter, and then its strings are not those of the pieces.
pub(super) fn has_stray_quote(dialect: &Dialect, text: &[u8], pieces: &[Piece]) -> bool {
    let ascii = |piece: &Piece| dialect.characters.ascii(text[piece.span.start]);
    let solid: Vec<&Piece> = pieces.iter().filter(|it| it.kind != PieceKind::Data || ascii(it) != Some(b' ')).collect();
    solid
        .windows(2)
        .any(|pair| pair[0].kind == PieceKind::Data && ascii(pair[0]) != Some(b',') && ascii(pair[1]) == Some(b'"'))
}

fn without(text: &[u8], spans: &[Span]) -> Vec<u8> {
    Change::apply(&spans.iter().copied().map(Change::removal).collect::<Vec<_>>(), text)
}

/// Where a line ends without its remark, and without the colons and spaces before that.
fn end_of_code(dialect: &Dialect, clauses: &[Clause], pieces: &[Piece]) -> usize {
    use Keyword::{Apostrophe, Else, Rem, Then};
    let (last, text) = (&clauses[clauses.len() - 1], &clauses[0].line.text);
    let remark = pieces.iter().position(|piece| matches!(piece.kind, PieceKind::Keyword(Rem | Apostrophe, _)));
    if remark.is_some_and(|at| !is_idle(dialect, last, pieces[at].span)) {
        return text.len();
    }
    let is_filler = |piece: &&Piece| {
        piece.kind == PieceKind::Code && matches!(dialect.characters.ascii(text[piece.span.start]), Some(b' ' | b':'))
    };
    match pieces[..remark.unwrap_or(pieces.len())].iter().rfind(|piece| !is_filler(piece)) {
        // THEN keeps something to do.
        Some(Piece { kind: PieceKind::Keyword(Then | Else, _), .. }) => {
            remark.map_or(text.len(), |at| pieces[at].span.end)
        }
        other => other.map_or(0, |piece| piece.span.end),
    }
}

/// Whether the remark whose keyword stands at this span of the line is never looked into.
fn is_idle(dialect: &Dialect, clause: &Clause, keyword: Span) -> bool {
    use Keyword::{Apostrophe, Data, DefFn, Else, Gosub, Goto, If, Next, Rem, Then};
    let remark = &clause.line.text[keyword.end..];
    let is_colon = |code: &u8| dialect.characters.ascii(*code) == Some(b':');
    let is_one_of =
        |code: u8, keywords: &[Keyword]| dialect.keyword_at(&[code], 0).is_some_and(|it| keywords.contains(&it.0));
    // The searches of READ, FN, FOR and IF know nothing of remarks, and take a token behind a colon for a statement.
    let mut after_colon = remark.iter().skip_while(|code| !is_colon(code) && !is_one_of(**code, &[Then]));
    let is_statement = |statement: &Statement| {
        let start = clause.in_line(statement.span).start;
        matches!(statement.keyword, Some(Rem | Apostrophe)) && keyword.range().contains(&start)
    };
    // A jump never reads what follows its number, but RETURN goes on at the next colon.
    let follows_jump = |statement: &Statement| {
        let is_unread =
            |part: &basic_syntax::Part| part.kind == PartKind::Raw && clause.in_line(part.span).start == keyword.start;
        matches!(statement.keyword, Some(Goto | Gosub | If | Else)) && statement.parts.last().is_some_and(is_unread)
    };
    !after_colon.any(|&code| is_one_of(code, &[Data, DefFn, Next, Else]))
        && clause.statements.iter().any(|it| is_statement(it) || follows_jump(it) && !remark.iter().any(is_colon))
}

/// The offsets of the spaces without which a clause would be typed in as the same tokens.
fn spare_spaces(dialect: &Dialect, text: &[u8]) -> Vec<usize> {
    let is_typable = |dropped: &[usize]| {
        let shorter = without(text, &dropped.iter().map(|&at| Span { start: at, end: at + 1 }).collect::<Vec<_>>());
        dialect.tokenise(&dialect.list(&shorter)) == shorter
    };
    let unread = unread_spaces(dialect, text);
    if unread.is_empty() || is_typable(&unread) {
        return unread;
    }
    let mut dropped = Vec::new();
    for at in unread.into_iter().filter(|_| text.len() <= LONGEST_TRIED) {
        dropped.push(at);
        if !is_typable(&dropped) {
            dropped.pop();
        }
    }
    dropped
}

/// The spaces that a run passes over. One stays within a name or a number, where some ROMs do not.
fn unread_spaces(dialect: &Dialect, text: &[u8]) -> Vec<usize> {
    let pieces = dialect.pieces(text);
    let ascii = |piece: &Piece| dialect.characters.ascii(text[piece.span.start]).unwrap_or(0);
    let is_space = |piece: &Piece| matches!(piece.kind, PieceKind::Code | PieceKind::Data) && ascii(piece) == b' ';
    let is_in_word = |piece: &Piece| piece.kind == PieceKind::Code && ascii(piece).is_ascii_alphanumeric();
    let is_before_item = |piece: &Piece| match piece.kind {
        PieceKind::Data => ascii(piece) == b',',
        kind => matches!(kind, PieceKind::Keyword(Keyword::Data, _)),
    };
    let has_stray_quote = has_stray_quote(dialect, text, &pieces);
    let (mut spaces, mut start) = (Vec::new(), 0_usize);
    for run in pieces.chunk_by(|one, next| is_space(one) && is_space(next)) {
        let (before, after) = (start.checked_sub(1).map(|index| &pieces[index]), pieces.get(start + run.len()));
        start += run.len();
        let kept = match run[0].kind {
            _ if !is_space(&run[0]) => run.len(),
            PieceKind::Data if has_stray_quote || !before.is_some_and(is_before_item) => run.len(),
            _ => usize::from(before.is_some_and(is_in_word) && after.is_some_and(is_in_word)),
        };
        spaces.extend(run[kept..].iter().map(|piece| piece.span.start));
    }
    spaces
}
