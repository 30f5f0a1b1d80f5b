//! The places at which a program depends on its own line numbers or bytes in a way that no rewriting can follow.

use basic_syntax::{Dialect, Keyword, Line, PartKind, PieceKind, Program, Span};

use super::room::crowding_growth;
use crate::outline::{Action, LineReference, MemoryUse, Outline, Purpose, constant, memory_uses, values};
use crate::reference::{self, Role};

/// A reason why a renumbered or crunched program may not do what it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    /// The number of the line that it is in.
    pub line: u16,
    /// Where it is in the line's tokenised text.
    pub span: Span,
    /// What the line does, in plain words.
    pub message: String,
}

impl Hazard {
    pub(crate) fn new(line: &Line, span: Span, message: impl Into<String>) -> Self {
        Self { line: line.number, span, message: message.into() }
    }
}

impl std::fmt::Display for Hazard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// `new` is what the program would become.
pub(super) fn of_renumbering(outline: &Outline, references: &[LineReference], new: &Program) -> Vec<Hazard> {
    let crowding = crowding_growth(outline, new).zip(outline.program.lines.first()).map(|(growth, first)| {
        let message =
            format!("the program nearly fills its memory, and longer numbers add {growth} bytes; try a smaller step");
        Hazard::new(first, Span::default(), message)
    });
    let (old, uses) = (Layout::of(outline, outline.program), memory_uses(outline));
    let new = Layout::of(outline, new);
    // Machine code in a remark, or after the last line, is safe as long as it stays where it is.
    let stays = |address| {
        old.holder(address)
            .is_some_and(|index| old.starts[..=index] == new.starts[..=index] && old.is_payload(index, address))
    };
    let moved = uses.iter().filter(|it| (old.covers(it.address) || new.covers(it.address)) && !stays(it.address));
    let mut hazards = common(outline, &uses);
    hazards.extend(computed(references).chain(moved.map(within_program)).chain(crowding));
    in_order(hazards)
}

/// Also gives the number of lines at the start that must stay as they are, since the program uses their bytes.
pub(super) fn of_crunching(outline: &Outline, references: &[LineReference], joins: bool) -> (Vec<Hazard>, usize) {
    use Keyword::{Del, Edit, List, Llist};
    let (layout, uses) = (Layout::of(outline, outline.program), memory_uses(outline));
    let within = || uses.iter().filter(|it| layout.covers(it.address));
    let mut hazards = common(outline, &uses);
    let compared = references.iter().filter(|it| it.purpose == Purpose::Comparison && joins);
    hazards
        .extend(compared.map(|it| Hazard::new(it.line, it.span, "ERL would give the line that another was joined to")));
    hazards.extend(computed(references).filter(|_| joins).chain(within().map(within_program)));
    hazards.extend(statements(
        outline,
        &[List, Llist, Del, Edit],
        "works on the program's own lines, which would change",
    ));
    let holders =
        within().filter_map(|it| layout.holder(it.address).filter(|&index| layout.is_payload(index, it.address)));
    let pinned = holders.filter(|&index| index < outline.program.lines.len()).max().map_or(0, |index| index + 1);
    (in_order(hazards), pinned)
}

fn in_order(mut hazards: Vec<Hazard>) -> Vec<Hazard> {
    hazards.sort_by_key(|hazard| (hazard.line, hazard.span.start));
    hazards.dedup_by_key(|hazard| hazard.line);
    hazards
}

fn common(outline: &Outline, uses: &[MemoryUse]) -> Vec<Hazard> {
    let disorder = outline.program.lines.windows(2).filter(|pair| pair[0].number >= pair[1].number).map(|pair| {
        let message =
            format!("it comes after line {}, so which line a jump finds depends on the numbers", pair[0].number);
        Hazard::new(&pair[1], Span::default(), message)
    });
    let table = reference::addresses(outline.dialect);
    let of_system = |it: &MemoryUse| {
        let row = table.iter().find(|row| row.role.is_some() && row.range.contains(&it.address))?;
        let consequence = match (row.role?, it.action) {
            (Role::Bounds, Action::Read | Action::Wait) => "by which it finds its own text",
            (Role::Place, _) => "which has to do with the program's lines",
            (Role::Keys, Action::Write) => "by which it may type lines or jumps to itself",
            _ => return None,
        };
        Some(Hazard::new(it.line, it.span, format!("it uses address {}, {consequence}", it.address)))
    };
    let merges = statements(outline, &[Keyword::Merge, Keyword::Renum], "depends on the numbers that the lines have");
    let chains = outline.statements_of(&[Keyword::ChainProgram]).filter_map(|(clause, statement)| {
        let merge = statement.parts.iter().find(|part| part.kind == PartKind::Word(Keyword::Merge))?;
        Some(Hazard::new(clause.line, clause.in_line(merge.span), "MERGE depends on the numbers that the lines have"))
    });
    disorder.chain(chains).chain(uses.iter().filter_map(of_system)).chain(merges).collect()
}

fn computed(references: &[LineReference]) -> impl Iterator<Item = Hazard> {
    let computed = references.iter().filter(|reference| reference.target.is_none());
    computed.map(|it| Hazard::new(it.line, it.span, "this line number is computed, so it could be any line's"))
}

fn statements(outline: &Outline, keywords: &[Keyword], what: &str) -> Vec<Hazard> {
    let hazard = |(clause, statement): (&crate::outline::Clause, &basic_syntax::Statement)| {
        let word = outline.dialect.spelling(statement.keyword?)?;
        Some(Hazard::new(clause.line, clause.in_line(statement.span), format!("{word} {what}")))
    };
    outline.statements_of(keywords).filter_map(hazard).collect()
}

fn within_program(it: &MemoryUse) -> Hazard {
    Hazard::new(it.line, it.span, format!("address {} lies in the program itself, whose bytes would move", it.address))
}

/// Where a program's lines lie in memory.
struct Layout<'a> {
    dialect: &'static Dialect,
    program: &'a Program,
    /// The address of each line, and then of what follows them.
    starts: Vec<usize>,
    /// The end of all that moves when the lines grow.
    end: usize,
}

impl<'a> Layout<'a> {
    /// The bytes before a line's text: its number, and its link or length.
    const HEADER: usize = 4;

    fn of(outline: &Outline, program: &'a Program) -> Self {
        let dialect = outline.dialect;
        let area = reference::addresses(dialect).into_iter().find(|row| row.role == Some(Role::Program));
        let (first, last) = area.map_or((u16::MAX, u16::MAX), |row| row.range.into_inner());
        let mut starts = vec![usize::from(first).saturating_add_signed(moved_by_graphics(outline))];
        for line in &program.lines {
            starts.push(starts[starts.len() - 1] + Self::HEADER + line.text.len() + 1);
        }
        let end = starts[program.lines.len()] + program.code.len() + program.tail.len() + usize::from(last - first);
        Self { dialect, program, starts, end }
    }

    fn covers(&self, address: u16) -> bool {
        (self.starts[0]..=self.end).contains(&address.into())
    }

    /// The index of the line that holds an address; the number of lines, if it lies after them.
    fn holder(&self, address: u16) -> Option<usize> {
        self.starts.partition_point(|&start| start <= address.into()).checked_sub(1)
    }

    /// Whether an address lies in a line that is all remark, or after the last line.
    fn is_payload(&self, index: usize, address: u16) -> bool {
        self.program.lines.get(index).is_none_or(|line| {
            let first = self.dialect.pieces(&line.text).into_iter().find(|piece| piece.kind != PieceKind::Code);
            first.is_some_and(|it| matches!(it.kind, PieceKind::Keyword(Keyword::Rem | Keyword::Apostrophe, _)))
                && usize::from(address) > self.starts[index] + Self::HEADER
        })
    }
}

/// How far a drive's buffers and the program's own PCLEAR move it from its usual place.
fn moved_by_graphics(outline: &Outline) -> isize {
    let dialect = outline.dialect;
    let Some(memory) = basic_machines::spec(dialect.model).disk_memory else { return 0 };
    let mut statements = outline.statements_of(&[Keyword::Pclear]);
    let pages = statements.find_map(|(clause, it)| constant(dialect, clause.text, values(it).next()?));
    let added = pages.map_or(0, |pages| isize::from(pages as u8) - memory.pages as isize);
    added * memory.page_size as isize + if dialect.needs_disk { memory.taken as isize } else { 0 }
}
