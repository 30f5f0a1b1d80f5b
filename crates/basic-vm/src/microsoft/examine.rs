//! What a line's text alone tells about how it will run, found by compiling it as a run would.

use basic_number::microsoft::Accumulator;
use basic_syntax::{Dialect, Expected, Keyword, Span, Statement};

use super::basic::Basic;
use super::compile::{CodeBuffer, Instrumentation, compile};
use super::error::{Code, Error};
use super::op::{Op, Operands, Site, SlowOp, Unit};
use super::quirk::QuirkKind;
use super::rules::Version;
use super::scanner::LONGEST_TEXT;
use super::typed::Reach;

/// Where the line's text is put: clear of every version's own variables, and after a header of zeros.
const TEXT: u16 = 0x8000;

/// What [`examine`] has found, in the order of the text.
///
/// Two lines with the same tree behave alike if they have the same codes of errors and the same kinds of quirks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The errors that are raised when their place is reached, whatever the variables hold.
    pub errors: Vec<TextError>,
    /// The places where the ROM takes the text for something other than what the tree says.
    pub quirks: Vec<Quirk>,
}

/// An error that the text alone decides. One in the body of a `DEF FN` is raised when the function is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    /// Which error it is.
    pub code: Code,
    /// What the machine prints, without the line: `?SN ERROR`.
    pub message: String,
    /// The cause in plain words.
    pub cause: String,
    /// The bytes at fault.
    pub span: Span,
}

/// A place that runs without an error, but not as it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quirk {
    /// What happens there.
    pub kind: QuirkKind,
    /// The bytes concerned.
    pub span: Span,
}

/// Examines a line's tokenised text. `None` unless the dialect is one of Microsoft's.
///
/// Every statement is examined, even one that follows a `GOTO` or an error. Jumps to missing lines are not reported,
/// nor is the range of a value that a machine's own statement takes.
///
/// ```
/// use basic_syntax::COCO;
/// use basic_vm::microsoft::{Code, examine};
///
/// let errors = |line: &[u8]| examine(&COCO, &COCO.tokenise(line)).unwrap().errors;
/// assert_eq!(errors(b"IF -A > B THEN 20")[0].code, Code::Syntax);
/// assert!(errors(b"IF -A >B THEN 20").is_empty());
/// ```
pub fn examine(dialect: &Dialect, text: &[u8]) -> Option<Findings> {
    let version = Version::ALL.into_iter().find(|version| version.dialect() == dialect)?;
    let text = &text[..text.len().min(LONGEST_TEXT)];
    let mut examiner = Examiner { basic: Basic::new(version), text, findings: Findings::default() };
    examiner.basic.ram.write_all(TEXT, text);
    examiner.line(&dialect.parse_line(text));
    let mut findings = examiner.findings;
    findings.errors.sort_by_key(|error| error.span.start);
    findings.errors.dedup();
    findings.quirks.sort_by_key(|quirk| quirk.span.start);
    findings.quirks.dedup();
    Some(findings)
}

/// Whether a colon ends `DATA`. Where it does not, `READ` takes the rest of the line for more items.
pub fn colon_ends_data(dialect: &Dialect) -> bool {
    let version = Version::ALL.into_iter().find(|version| version.dialect() == dialect);
    version.is_none_or(|version| version.rules().colon_ends_data)
}

struct Examiner<'a> {
    /// An interpreter with no variables and no program, in whose memory the text lies.
    basic: Basic,
    text: &'a [u8],
    findings: Findings,
}

impl Examiner<'_> {
    fn line(&mut self, statements: &[Statement]) {
        let is_remark = |statement: &&Statement| matches!(statement.keyword, Some(Keyword::Rem | Keyword::Apostrophe));
        let end = statements.iter().find(is_remark).map_or(self.text.len(), |remark| remark.span.start);
        let mut data: Vec<Span> =
            statements.iter().filter(|each| each.keyword == Some(Keyword::Data)).map(|each| each.span).collect();
        // A colon before the text stands for the line's header.
        let mut separator = TEXT - 1;
        self.basic.ram[separator] = b':';
        while self.basic.ram[separator] == b':' && usize::from(separator + 1 - TEXT) <= end {
            self.unit(Unit::Statement(separator), statements);
            let mut scanner = self.basic.scanner(separator + 1);
            if self.basic.rules.is_typed || scanner.finds_data() {
                data.retain(|span| !self.basic.rules.is_typed && span.start != usize::from(scanner.at - TEXT));
            }
            if self.basic.rules.is_typed {
                scanner.pass_over(Reach::Statement);
            } else {
                scanner.skip_statement();
            }
            separator = scanner.at;
        }
        self.findings.quirks.extend(data.into_iter().map(|span| Quirk { kind: QuirkKind::DataNotFound, span }));
    }

    fn unit(&mut self, unit: Unit, statements: &[Statement]) {
        let mut output = CodeBuffer::default();
        let compiled = compile(self.basic.tables(), Instrumentation::default(), unit, 0, &mut output);
        for (kind, address, length) in compiled.quirks {
            self.findings.quirks.push(Quirk { kind, span: self.span(address, length) });
        }
        let mut constant = None;
        for (instruction, site) in output.code.iter().zip(&output.sites) {
            match instruction.op {
                Op::Slow(SlowOp::Fail(index)) => self.report(&output.errors[index as usize], site),
                Op::Slow(SlowOp::Define(body)) => self.unit(Unit::Body(body), statements),
                Op::Slow(SlowOp::DeviceCommand(_, _, end)) => self.text_after_command(end, statements),
                op => self.try_constant(op, constant).unwrap_or_else(|error| self.report(&error, site)),
            }
            constant = if let Op::Constant(value) = instruction.op { Some(value) } else { None };
        }
    }

    /// Carries an operation out if it can fail for its one operand, and that is a constant.
    fn try_constant(&mut self, op: Op, constant: Option<Accumulator>) -> Result<(), Error> {
        let mut core = self.basic.core();
        match (op, constant) {
            (Op::Divide(Operands::AndConstant(divisor)), _) | (Op::Divide(Operands::Stacked), Some(divisor))
                if divisor.is_zero() =>
            {
                Err(Code::DivisionByZero.into())
            }
            (Op::Byte, Some(value)) => core.byte(value).map(drop),
            (Op::Word, Some(value)) => core.address(value).map(drop),
            (Op::Subscript | Op::Element(_) | Op::LoadElement(_) | Op::Slow(SlowOp::Dim(_)), Some(value)) => {
                *core.number = value;
                core.subscript().map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The ROM carries a machine's own statement out, and only then finds that more follows it.
    fn text_after_command(&mut self, end: u16, statements: &[Statement]) {
        let at = self.span(end, 0).start;
        let mut problems = statements.iter().filter_map(Statement::problem);
        if let Some(problem) = problems.find(|each| each.expected == Expected::EndOfStatement && each.span.start == at)
        {
            self.add(&Error::because(Code::Syntax, format!("expected {}", problem.expected)), problem.span);
        }
    }

    fn report(&mut self, error: &Error, site: &Site) {
        self.add(error, self.span(site.address, site.length));
    }

    fn add(&mut self, error: &Error, span: Span) {
        // Another line may have given a name without a suffix its type.
        let is_undecided = |code| self.basic.rules.is_typed && code == Code::TypeMismatch;
        if let Some(code) = error.code().filter(|&code| code != Code::UndefinedLine && !is_undecided(code)) {
            let (message, cause) = (error.message(self.basic.rules), error.0.cause.clone());
            self.findings.errors.push(TextError { code, message, cause, span });
        }
    }

    fn span(&self, address: u16, length: u16) -> Span {
        let start = usize::from(address.saturating_sub(TEXT)).min(self.text.len());
        Span { start, end: (start + usize::from(length)).min(self.text.len()) }
    }
}
