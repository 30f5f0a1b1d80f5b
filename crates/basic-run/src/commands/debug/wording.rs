//! The debugger's replies as text.

use basic_doctor::debug::{
    Breakpoint, Event, Halt, NamedValue, NumberedBreakpoint, ProgramLine, Reply, StackFrame, Statement,
};
use basic_syntax::Dialect;

use crate::front_ends::UNATTENDED_SECONDS;

const BYTES_IN_A_ROW: usize = 8;

/// The rows that show a reply.
pub fn reply(reply: &Reply, dialect: &Dialect) -> String {
    match reply {
        Reply::Run | Reply::Queued => String::new(),
        Reply::WentBack(stop) => halt(stop),
        Reply::Added { added, no_value: None } => numbered(added),
        Reply::Added { added, no_value: Some(cause) } => {
            format!("{}(as yet it has no value: {cause})\n", numbered(added))
        }
        Reply::Breakpoints(all) => rows(all, numbered, "there are no breakpoints"),
        Reply::Deleted(deleted) => deleted.iter().map(|it| format!("deleted {}", numbered(it))).collect(),
        Reply::Found { event, statement, steps_back } => {
            let what_happened = what_happened(event, statement.as_ref().map(|statement| statement.line));
            format!(
                "{what_happened} (back {steps_back} goes there)\n{}",
                statement.as_ref().map(underlined).unwrap_or_default()
            )
        }
        Reply::NotFound(wanted) => format!("no statement has made {}\n", breakpoint(wanted)),
        Reply::Values(values) => values.iter().map(whole_value).collect(),
        Reply::Variables(variables) => rows(variables, variable, "there are no variables"),
        Reply::Stack(frames) => rows(frames, frame, "no FOR or GOSUB is open"),
        Reply::Lines(lines) => rows(lines, line, "there is no such line"),
        Reply::Memory { start, bytes } => memory(*start, bytes, dialect),
        Reply::Screen(text) => text.clone(),
    }
}

/// Which breakpoint stopped the machine, and where it stands.
pub fn halt(Halt { hit, is_overdue, statement }: &Halt) -> String {
    let reason = match hit {
        Some(hit) => {
            format!("breakpoint {}: {}\n", hit.number, what_happened(&hit.event, hit.cause.map(|place| place.line)))
        }
        None if *is_overdue => format!("still running after {UNATTENDED_SECONDS} emulated seconds\n"),
        None => String::new(),
    };
    reason + &statement.as_ref().map(underlined).unwrap_or_default()
}

fn rows<T>(items: &[T], row: fn(&T) -> String, if_none: &str) -> String {
    if items.is_empty() { format!("{if_none}\n") } else { items.iter().map(row).collect() }
}

fn numbered(numbered: &NumberedBreakpoint) -> String {
    format!("breakpoint {}: {}\n", numbered.number, breakpoint(&numbered.breakpoint))
}

fn breakpoint(breakpoint: &Breakpoint) -> String {
    match breakpoint {
        Breakpoint::Line(line, condition) => line_if(*line, condition.as_deref()),
        Breakpoint::Condition(condition) => format!("when {condition}"),
        Breakpoint::Change(expression) => format!("a change of {expression}"),
        Breakpoint::Poke(addresses) if addresses.start() == addresses.end() => {
            format!("a POKE to {}", addresses.start())
        }
        Breakpoint::Poke(addresses) => format!("a POKE to {}-{}", addresses.start(), addresses.end()),
    }
}

fn line_if(line: u16, condition: Option<&str>) -> String {
    condition.map_or_else(|| format!("line {line}"), |condition| format!("line {line} if {condition}"))
}

/// What happened, and in which line.
fn what_happened(event: &Event, line: Option<u16>) -> String {
    let what = match event {
        Event::Reached(line, condition) => line_if(*line, condition.as_deref()),
        Event::CameTrue(condition) => format!("{condition} came true"),
        Event::Poked(address, byte) => format!("POKE {address},{byte}"),
        Event::Created(name, value) => format!("{name} was set to {value}"),
        Event::Dimensioned(name) => format!("{name} was dimensioned"),
        Event::Cleared(name) => format!("{name} was cleared"),
        Event::Changed { name, old, new } => format!("{name} changed from {old} to {new}"),
    };
    what + &line.map(|line| format!(" in line {line}")).unwrap_or_default()
}

fn underlined(Statement { line, text, columns, .. }: &Statement) -> String {
    match text {
        Some(text) => format!("{text}\n{}{}\n", " ".repeat(columns.start), "^".repeat(columns.len().max(1))),
        None => format!("line {line}\n"),
    }
}

fn line(line: &ProgramLine) -> String {
    format!("{} {}\n", if line.is_present { '>' } else { ' ' }, line.text)
}

/// One row, with only the start of an array.
fn variable(NamedValue { name, bounds, values, is_cut_short }: &NamedValue) -> String {
    let bounds: Vec<String> = bounds.iter().map(|(_, highest)| highest.to_string()).collect();
    let shape = if bounds.is_empty() { String::new() } else { format!("({})", bounds.join(",")) };
    format!("{name}{shape} = {}{}\n", values.join(", "), if *is_cut_short { ", ..." } else { "" })
}

fn whole_value(value: &NamedValue) -> String {
    if value.bounds.is_empty() {
        return variable(value);
    }
    value.rows().map(|(first, values)| format!("{first}... = {}\n", values.join(", "))).collect()
}

fn frame(frame: &StackFrame) -> String {
    match frame {
        StackFrame::Gosub(place) => format!("GOSUB in line {}\n", place.line),
        StackFrame::For { variable, value, limit, step, body } => {
            let value = value.as_deref().unwrap_or("?");
            format!("FOR {variable} = {value} TO {limit} STEP {step}, looping to line {}\n", body.line)
        }
    }
}

/// In decimal, as PEEK gives them, and then as the machine's characters.
fn memory(start: u16, bytes: &[u8], dialect: &Dialect) -> String {
    let row = |(address, bytes): (usize, &[u8])| {
        let numbers: String = bytes.iter().map(|byte| format!("{byte:4}")).collect();
        let character = |&code: &u8| dialect.characters.character(code).filter(|it| !it.is_control()).unwrap_or('.');
        let text: String = bytes.iter().map(character).collect();
        format!("{address:5}:{numbers:width$}  {text}\n", width = 4 * BYTES_IN_A_ROW)
    };
    (usize::from(start)..).step_by(BYTES_IN_A_ROW).zip(bytes.chunks(BYTES_IN_A_ROW)).map(row).collect()
}
