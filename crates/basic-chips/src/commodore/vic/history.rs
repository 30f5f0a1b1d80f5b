//! The recent changes to the registers, from which split screens and colour bars are drawn.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::registers::{COUNT, Registers};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Change {
    time: u64,
    register: u8,
    old: u8,
    new: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History(VecDeque<Change>);

impl History {
    /// Notes a change, and forgets those before `horizon`.
    pub fn record(&mut self, time: u64, register: usize, (old, new): (u8, u8), horizon: u64) {
        while self.0.front().is_some_and(|change| change.time < horizon) {
            self.0.pop_front();
        }
        self.0.push_back(Change { time, register: register as u8, old, new });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Winds `present` back to `start`. A register that has changed only once since then is not part of a raster
    /// effect, and keeps its present value so that the picture is up to date.
    pub fn replay(&self, present: &Registers, start: u64) -> Replay {
        let recent = || self.0.iter().filter(|change| change.time >= start && usize::from(change.register) < COUNT);
        let mut counts = [0_usize; COUNT];
        recent().for_each(|change| counts[usize::from(change.register)] += 1);
        let to_come: Vec<Change> =
            recent().rev().filter(|change| counts[usize::from(change.register)] > 1).copied().collect();
        let mut registers = present.clone();
        to_come.iter().for_each(|change| registers.0[usize::from(change.register)] = change.old);
        Replay { registers, to_come }
    }
}

pub struct Replay {
    registers: Registers,
    /// Latest first.
    to_come: Vec<Change>,
}

impl Replay {
    pub fn advance_to(&mut self, time: u64) -> &Registers {
        while let Some(change) = self.to_come.pop_if(|change| change.time <= time) {
            self.registers.0[usize::from(change.register)] = change.new;
        }
        &self.registers
    }
}
