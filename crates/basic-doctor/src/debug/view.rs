//! Lines, values and stacks as the debugger shows them.

use std::ops::RangeInclusive;

use basic_media::{Style, list_line};
use basic_syntax::{Dialect, Line};
use basic_vm::{Frame, Inspect, Place, Value, Variable};

use crate::values::{element_name, extent, show};

/// The elements of an array that `variables` shows.
const GLIMPSE: usize = 10;
/// The lines that `list` shows on either side of the present one.
const NEARBY: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct View(pub &'static Dialect);

impl View {
    pub fn value(self, value: &Value) -> String {
        show(self.0, value)
    }

    /// A line, with the statement at that place underlined.
    pub fn statement(self, basic: &dyn Inspect, place: Place) -> String {
        let program = basic.program();
        let Some(line) = program.lines.iter().find(|line| line.number == place.line) else {
            return format!("line {}\n", place.line);
        };
        let listed = list_line(self.0, line, Style::Pretty);
        let statement = self.0.parse_statement(&line.text, usize::from(place.offset).min(line.text.len()));
        let mark = listed.range(statement.span);
        let (indent, width) = (listed.text[..mark.start].chars().count(), listed.text[mark].chars().count());
        format!("{}\n{:indent$}{}\n", listed.text, "", "^".repeat(width.max(1)))
    }

    /// The lines with those numbers, or the ones around the present place.
    pub fn lines(self, basic: &dyn Inspect, numbers: Option<RangeInclusive<u16>>) -> String {
        let (lines, present) = (basic.program().lines, basic.place().map(|place| place.line));
        let middle = lines.iter().position(|line| Some(line.number) == present).unwrap_or(0);
        let is_wanted = |&(index, line): &(usize, &Line)| {
            numbers.as_ref().map_or(index.abs_diff(middle) <= NEARBY, |numbers| numbers.contains(&line.number))
        };
        let row = |(_, line): (usize, &Line)| {
            format!(
                "{} {}\n",
                if Some(line.number) == present { '>' } else { ' ' },
                list_line(self.0, line, Style::Pretty).text
            )
        };
        or_else(lines.iter().enumerate().filter(is_wanted).map(row).collect(), "there is no such line")
    }

    /// Every variable, and the start of every array.
    pub fn variables(self, basic: &dyn Inspect) -> String {
        let row = |variable: Variable| {
            let bounds: Vec<String> = variable.bounds.iter().map(|(_, highest)| highest.to_string()).collect();
            let shape = if bounds.is_empty() { String::new() } else { format!("({})", bounds.join(",")) };
            let more = if variable.values.len() > GLIMPSE { ", ..." } else { "" };
            let glimpse = self.values(&variable.values[..variable.values.len().min(GLIMPSE)]);
            format!("{}{shape} = {glimpse}{more}\n", variable.name)
        };
        or_else(basic.variables().into_iter().map(row).collect(), "there are no variables")
    }

    /// The array that `A()` names.
    pub fn find_array(self, basic: &dyn Inspect, subject: &str) -> Option<Variable> {
        let name = subject.strip_suffix("()")?.trim();
        let letters = name.trim_end_matches(['$', '%']);
        let heeded = format!("{}{}", self.0.behaviour.heeded(letters), &name[letters.len()..]);
        basic.variables().into_iter().find(|it| !it.bounds.is_empty() && it.name.eq_ignore_ascii_case(&heeded))
    }

    /// All of an array: a row for each run of its last subscript.
    pub fn array(self, array: &Variable) -> String {
        let width = array.bounds.last().map_or(1, extent);
        let row = |(index, values)| format!("{}... = {}\n", element_name(array, index * width), self.values(values));
        array.values.chunks(width).enumerate().map(row).collect()
    }

    fn values(self, values: &[Value]) -> String {
        values.iter().map(|value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    /// The open loops and subroutines, innermost first.
    pub fn stack(self, basic: &dyn Inspect) -> String {
        let row = |frame| match frame {
            Frame::Gosub(place) => format!("GOSUB in line {}\n", place.line),
            Frame::For { variable, limit, step, place } => {
                let value = basic.evaluate(&variable).map_or_else(|_| "?".into(), |value| self.value(&value));
                let (limit, step) = (self.value(&limit), self.value(&step));
                format!("FOR {variable} = {value} TO {limit} STEP {step}, looping to line {}\n", place.line)
            }
        };
        or_else(basic.frames().into_iter().map(row).collect(), "no FOR or GOSUB is open")
    }
}

fn or_else(rows: String, excuse: &str) -> String {
    if rows.is_empty() { format!("{excuse}\n") } else { rows }
}
