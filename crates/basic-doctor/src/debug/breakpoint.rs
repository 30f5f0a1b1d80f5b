//! The things that stop a run, going forwards or backwards.

use std::fmt;
use std::ops::RangeInclusive;

use basic_machines::{Machine, Stop};
use basic_vm::{Inspect, Place, Value};

use super::view::View;
use crate::values::element_name;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Breakpoint {
    /// A line is about to start, and the condition holds if there is one.
    Line(u16, Option<String>),
    /// A condition has come true.
    Condition(String),
    /// An expression, or any element of `A()`, has changed.
    Change(String),
    /// A statement has poked one of these addresses.
    Poke(RangeInclusive<u16>),
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line, None) => write!(f, "line {line}"),
            Self::Line(line, Some(condition)) => write!(f, "line {line} if {condition}"),
            Self::Condition(condition) => write!(f, "when {condition}"),
            Self::Change(subject) => write!(f, "a change of {subject}"),
            Self::Poke(addresses) if addresses.start() == addresses.end() => {
                write!(f, "a POKE to {}", addresses.start())
            }
            Self::Poke(addresses) => write!(f, "a POKE to {}-{}", addresses.start(), addresses.end()),
        }
    }
}

impl Breakpoint {
    /// The values whose change it looks for. There are none while the variable does not exist.
    fn values(&self, basic: &dyn Inspect, view: View) -> Vec<Value> {
        match self {
            Self::Change(subject) if subject.ends_with("()") => {
                view.find_array(basic, subject).map_or(Vec::new(), |it| it.values)
            }
            Self::Change(expression) | Self::Condition(expression) => basic.evaluate(expression).into_iter().collect(),
            Self::Line(..) | Self::Poke(_) => Vec::new(),
        }
    }
}

/// A breakpoint that has been met.
pub(super) struct Hit {
    pub number: usize,
    pub what: String,
    /// The statement that did it, unless it is the one that is about to run.
    pub culprit: Option<Place>,
}

/// Compares each statement's state with the one before.
pub(super) struct Lookout {
    view: View,
    posts: Vec<(usize, Breakpoint, Vec<Value>)>,
    previous: Option<Place>,
}

impl Lookout {
    pub fn new(breakpoints: &[(usize, Breakpoint)], machine: &dyn Machine, view: View) -> Self {
        let basic = machine.basic();
        let posts = breakpoints.iter().map(|(number, it)| (*number, it.clone(), it.values(basic, view))).collect();
        Self { view, posts, previous: basic.place() }
    }

    /// The first breakpoint that is met at this step.
    pub fn check(&mut self, machine: &dyn Machine, stop: &Stop) -> Option<Hit> {
        let basic = machine.basic();
        let (culprit, mut first) = (std::mem::replace(&mut self.previous, basic.place()), None);
        for (number, breakpoint, values) in &mut self.posts {
            let old = std::mem::replace(values, breakpoint.values(basic, self.view));
            let holds = |condition: &String| is_true(basic.evaluate(condition).ok().as_ref());
            let met = match &*breakpoint {
                Breakpoint::Line(line, condition) => {
                    (*stop == Stop::Line(*line) && condition.iter().all(holds)).then(|| (breakpoint.to_string(), None))
                }
                Breakpoint::Condition(condition) => (is_true(values.first()) && !is_true(old.first()))
                    .then(|| (format!("{condition} came true"), culprit)),
                Breakpoint::Change(subject) => {
                    change(subject, &old, values, basic, self.view).map(|what| (what, culprit))
                }
                Breakpoint::Poke(addresses) => basic
                    .last_poke()
                    .filter(|(address, _)| addresses.contains(address))
                    .map(|(address, byte)| (format!("POKE {address},{byte}"), culprit)),
            };
            first = first.or(met.map(|(what, culprit)| Hit { number: *number, what, culprit }));
        }
        first
    }
}

fn is_true(value: Option<&Value>) -> bool {
    matches!(value, Some(Value::Number(number, _)) if *number != 0.0)
}

fn change(subject: &str, old: &[Value], new: &[Value], basic: &dyn Inspect, view: View) -> Option<String> {
    if old.len() != new.len() {
        return Some(match new {
            [] => format!("{subject} was cleared"),
            [value] => format!("{subject} was set to {}", view.value(value)),
            _ => format!("{subject} was dimensioned"),
        });
    }
    let index = old.iter().zip(new).position(|(old, new)| old != new)?;
    let name = view.find_array(basic, subject).map_or_else(|| subject.to_owned(), |array| element_name(&array, index));
    Some(format!("{name} changed from {} to {}", view.value(&old[index]), view.value(&new[index])))
}
