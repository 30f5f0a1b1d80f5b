//! Compiled code. It is thrown away whole when the text or the tables that it was made from change.

use std::collections::BTreeMap;
use std::ops::Range;

use basic_time::Cycles;

use super::compile::{CodeBuffer, Instrumentation, compile};
use super::op::{Site, Unit};
use super::rules::Rules;
use super::tables::{LINE_HEADER, Tables};
use crate::Ram;

/// How a statement is reached from the colon or line end before it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub instruction: u32,
    /// The cycles up to the statement's start, in a narrow type so that the table stays small.
    lead: u32,
}

impl Entry {
    /// A statement that has not been compiled seems to start beyond every alarm, so that one test finds both.
    const NONE: Self = Self { instruction: 0, lead: u32::MAX };
    /// How far ahead the fast path's alarm may lie, for that to hold.
    pub const FURTHEST_ALARM: Cycles = Cycles(1 << 31);

    #[inline(always)]
    pub fn lead(self) -> Cycles {
        Cycles(self.lead.into())
    }
}

#[derive(Default)]
pub(super) struct Cache {
    pub output: CodeBuffer,
    /// By the address of the colon or line end.
    entries: Vec<Entry>,
    units: BTreeMap<Unit, Range<usize>>,
    pub instrumentation: Instrumentation,
    /// The most stack that any statement without guards needs. With less room, all are compiled again with guards.
    pub stack: u16,
}

/// A copy of the cache is empty, which makes a fork of the machine cheap.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Cache {
    #[inline]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The first instruction of a unit that has been compiled.
    pub fn start_of(&self, unit: Unit) -> Option<usize> {
        self.units.get(&unit).map(|code| code.start)
    }

    pub fn empty(&mut self, instrumentation: Instrumentation) {
        for unit in std::mem::take(&mut self.units).into_keys() {
            if let Some(entry) = self.entries.get_mut(usize::from(unit.address())) {
                *entry = Entry::NONE;
            }
        }
        self.output.code.clear();
        self.output.sites.clear();
        self.output.errors.clear();
        self.output.names.clear();
        (self.instrumentation, self.stack) = (instrumentation, 0);
    }

    /// The instruction at a site, whose unit is compiled if need be. `None` if the text has changed and has no such.
    pub fn reach(&mut self, site: Site, ram: &mut Ram, rules: &'static Rules) -> Option<usize> {
        let mut code = self.units.get(&site.unit).cloned().unwrap_or_else(|| self.add(site, ram, rules));
        code.find(|&instruction| self.output.sites[instruction].waits == site.waits)
    }

    fn add(&mut self, Site { unit, line, .. }: Site, ram: &mut Ram, rules: &'static Rules) -> Range<usize> {
        let first = self.output.code.len();
        let mut instrumentation = self.instrumentation;
        if let Unit::Statement(separator) = unit {
            let starts_line = rules.is_line_end(ram, separator);
            let lead = rules.costs.poll + rules.lead(starts_line);
            self.add_entry(separator, Entry { instruction: first as u32, lead: lead.0 as u32 });
            if starts_line {
                ram.watch(separator, LINE_HEADER.into());
            }
        } else {
            // The stack that such a unit starts with depends on its caller, so it always checks.
            instrumentation.guards = true;
        }
        let compiled = compile(Tables { ram, rules }, instrumentation, unit, line, &mut self.output);
        let pointers = &rules.pointers;
        let tables = [pointers.program, pointers.variables, pointers.arrays, pointers.arrays_end].map(|at| (at, 2));
        compiled.sources.into_iter().chain(tables).for_each(|(address, length)| ram.watch(address, length));
        self.stack = self.stack.max(compiled.stack);
        self.units.insert(unit, first..self.output.code.len());
        first..self.output.code.len()
    }

    fn add_entry(&mut self, separator: u16, entry: Entry) {
        let index = usize::from(separator);
        if self.entries.len() <= index {
            self.entries.resize(index + 1, Entry::NONE);
        }
        self.entries[index] = entry;
    }
}
