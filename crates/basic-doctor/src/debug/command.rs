//! What can be typed at the debugger's prompt.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::breakpoint::Breakpoint;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Break(Breakpoint),
    BreakOnError,
    Breakpoints,
    Delete(Option<usize>),
    /// With a limit in seconds.
    Continue(Option<f64>),
    Step(u64),
    Next,
    Finish,
    Back(u64),
    Reverse,
    Who(Breakpoint),
    Print(String),
    Set(String, String),
    Variables,
    Stack,
    List(Option<RangeInclusive<u16>>),
    Screen,
    Type(String),
    Keys(String),
    Help,
    Quit,
}

/// A command's names, what follows them, what it does, and how to read what follows.
struct Form(&'static [&'static str], &'static str, &'static str, fn(&str) -> Option<Command>);

const FORMS: [Form; 20] = [
    Form(
        &["break", "b"],
        "LINE | [LINE] if CONDITION | poke [FROM[-TO]]",
        "stop there; an error always stops",
        breakpoint,
    ),
    Form(&["watch", "w"], "EXPRESSION | ARRAY()", "stop when it changes", |rest| change(rest).map(Command::Break)),
    Form(&["breakpoints", "info"], "", "list the breakpoints", |_| Some(Command::Breakpoints)),
    Form(&["delete", "d"], "[NUMBER]", "remove that breakpoint, or all", |rest| optional(rest).map(Command::Delete)),
    Form(&["continue", "c", "cont", "run"], "[SECONDS]", "run on, for no longer than that", |rest| {
        optional(rest).filter(|seconds| seconds.is_none_or(|seconds: f64| seconds > 0.0)).map(Command::Continue)
    }),
    Form(&["step", "s"], "[COUNT]", "run a statement", |rest| count(rest).map(Command::Step)),
    Form(&["next", "n"], "", "run a statement, and all of a GOSUB", |rest| rest.is_empty().then_some(Command::Next)),
    Form(&["finish"], "", "run until this subroutine returns", |rest| rest.is_empty().then_some(Command::Finish)),
    Form(&["back"], "[COUNT]", "undo a statement", |rest| count(rest).map(Command::Back)),
    Form(&["reverse", "rc"], "", "run backwards to a breakpoint", |rest| rest.is_empty().then_some(Command::Reverse)),
    Form(&["who", "last"], "EXPRESSION | ARRAY() | poke [FROM[-TO]]", "find the line that last changed it", |rest| {
        after(rest, "poke").map_or_else(|| change(rest), poke).map(Command::Who)
    }),
    Form(&["print", "p", "?"], "EXPRESSION | ARRAY(), ...", "show values", |rest| {
        (!rest.is_empty()).then(|| Command::Print(rest.into()))
    }),
    Form(&["set", "let"], "VARIABLE = EXPRESSION", "change a variable", |rest| {
        let (target, value) = rest.split_at(outside_brackets(rest, '=').next()?);
        Some(Command::Set(target.trim().into(), value[1..].trim().into()))
    }),
    Form(&["variables", "vars"], "", "show every variable", |_| Some(Command::Variables)),
    Form(&["stack", "bt", "where"], "", "show the open FOR loops and GOSUBs", |_| Some(Command::Stack)),
    Form(&["list", "l"], "[FROM[-TO]]", "show those lines, or the ones nearby", |rest| {
        if rest.is_empty() { Some(Command::List(None)) } else { range(rest).map(Some).map(Command::List) }
    }),
    Form(&["screen"], "", "show the screen as text", |_| Some(Command::Screen)),
    Form(&["type"], "[TEXT]", "give the program a line of input", |rest| Some(Command::Type(rest.into()))),
    Form(&["keys"], "SCRIPT", "press keys, as --keys does", |rest| Some(Command::Keys(rest.into()))),
    Form(&["quit", "q", "exit"], "", "leave", |_| Some(Command::Quit)),
];

const FORM_WIDTH: usize = 36;

/// A row for each command.
pub(super) fn help() -> String {
    let row = |Form(names, usage, meaning, _): &Form| {
        let short = names.get(1).filter(|name| name.len() <= 2).map_or(String::new(), |name| format!(" ({name})"));
        match format!("{}{short} {usage}", names[0]) {
            form if form.len() > FORM_WIDTH => format!("{form}\n{:FORM_WIDTH$}  {meaning}\n", ""),
            form => format!("{form:FORM_WIDTH$}  {meaning}\n"),
        }
    };
    FORMS.iter().map(row).collect()
}

impl FromStr for Command {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let line = line.trim();
        let length = if line.starts_with('?') { 1 } else { line.find(char::is_whitespace).unwrap_or(line.len()) };
        let (word, rest) = (line[..length].to_ascii_lowercase(), line[length..].trim());
        match FORMS.iter().find(|form| form.0.contains(&word.as_str())) {
            Some(Form(names, usage, _, read)) => read(rest).ok_or_else(|| format!("the form is: {} {usage}", names[0])),
            None if word == "help" || word == "h" => Ok(Self::Help),
            None => Err(format!("there is no command {word:?}; help lists them")),
        }
    }
}

/// The offsets at which `mark` stands outside brackets and quotes.
pub(super) fn outside_brackets(text: &str, mark: char) -> impl Iterator<Item = usize> {
    let (mut depth, mut is_quoted) = (0, false);
    text.char_indices().filter_map(move |(offset, symbol)| {
        is_quoted ^= symbol == '"';
        depth += if is_quoted { 0 } else { i32::from(symbol == '(') - i32::from(symbol == ')') };
        (symbol == mark && depth == 0 && !is_quoted).then_some(offset)
    })
}

fn breakpoint(text: &str) -> Option<Command> {
    if text.eq_ignore_ascii_case("error") {
        return Some(Command::BreakOnError);
    }
    if let Some(addresses) = after(text, "poke") {
        return poke(addresses).map(Command::Break);
    }
    let (number, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(text.len()));
    let condition =
        if rest.is_empty() { None } else { Some(after(rest, "if").filter(|it| !it.is_empty())?.to_owned()) };
    Some(Command::Break(match optional(number)? {
        Some(line) => Breakpoint::Line(line, condition),
        None => Breakpoint::Condition(condition?),
    }))
}

fn change(text: &str) -> Option<Breakpoint> {
    (!text.is_empty()).then(|| Breakpoint::Change(text.into()))
}

fn poke(addresses: &str) -> Option<Breakpoint> {
    range(if addresses.is_empty() { "-" } else { addresses }).map(Breakpoint::Poke)
}

/// What follows `word`, if the text begins with it.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim())
}

fn range(text: &str) -> Option<RangeInclusive<u16>> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let range = optional(from.trim())?.unwrap_or(0)..=optional(to.trim())?.unwrap_or(u16::MAX);
    (!range.is_empty()).then_some(range)
}

fn count(text: &str) -> Option<u64> {
    Some(optional(text)?.unwrap_or(1)).filter(|&count| count > 0)
}

/// `None` if it cannot be read, and `Some(None)` if it is left out.
fn optional<T: FromStr>(text: &str) -> Option<Option<T>> {
    if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breakpoints_have_four_forms() {
        let read = ["b 10", "BREAK 10 IF A>1", "break if A$=\"\"", "break poke 1024-1535"].map(str::parse);
        let expected = [
            Breakpoint::Line(10, None),
            Breakpoint::Line(10, Some("A>1".into())),
            Breakpoint::Condition("A$=\"\"".into()),
            Breakpoint::Poke(1024..=1535),
        ];
        assert_eq!(read, expected.map(|breakpoint| Ok(Command::Break(breakpoint))));
    }

    #[test]
    fn an_assignment_is_split_outside_its_subscripts() {
        assert_eq!("set A(I=1) = B=2".parse(), Ok(Command::Set("A(I=1)".into(), "B=2".into())));
    }

    #[test]
    fn a_range_that_runs_backwards_is_refused() {
        assert!(["break poke 5-1", "who poke 5-1", "list 30-10"].iter().all(|it| it.parse::<Command>().is_err()));
    }

    #[test]
    fn a_mistake_gets_the_form_of_the_command() {
        assert_eq!("step x".parse::<Command>(), Err("the form is: step [COUNT]".into()));
        assert!(
            ["break", "break 70000", "break 10 when A", "c -1", "é"].iter().all(|it| it.parse::<Command>().is_err())
        );
    }
}
