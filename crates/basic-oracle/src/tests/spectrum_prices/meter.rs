//! Runs a Spectrum at other prices. With a price on only one kind of work, a run counts that kind.
//!
//! This is `basic_machines::meter` in the copy of the workspace that `mod.rs` makes.

use std::cell::Cell;

use basic_chips::sinclair::ula::FRAME;
use basic_number::sinclair::{Arithmetic, Cost};
use basic_syntax::{Model, Program};
use basic_vm::{Place, Step, sinclair};

use super::costs;
use super::machine::Spectrum;
use super::work::Work;
use crate::{Awaiting, Config, Input, Key, Machine, Recorder, Stop};

thread_local! {
    /// The devices' prices, in place of those of the table.
    pub(super) static PRICES: Cell<Option<&'static [Cost]>> = const { Cell::new(None) };
    /// The work that the board has turned into time.
    pub(super) static WORKED: Cell<Cost> = const { Cell::new(Cost::ZERO) };
}

/// The name and the usual T-states of each kind of work: the interpreter's, and then the devices'.
pub fn kinds() -> [Vec<(String, u32)>; 2] {
    let basic = sinclair::Basic::new(sinclair::Version::Spectrum);
    let device = |&work| (format!("{work:?}"), costs::price(work, sinclair::Reach::System).cycles());
    let interpreter = |&work| (format!("{work:?}"), basic.price(work).cycles());
    [sinclair::Work::ALL.iter().map(interpreter).collect(), Work::ALL.iter().map(device).collect()]
}

/// A Spectrum that is about to run a program, and its price list.
#[derive(Clone)]
pub struct Meter(Spectrum);

impl Meter {
    /// `None` if the program does not fit.
    pub fn new(program: &Program, font: &[u8]) -> Option<Self> {
        let mut machine = Spectrum::new(&Config { charset: Some(font.into()), ..Config::new(Model::Spectrum) });
        machine.load(program).ok().map(|()| Self(machine))
    }

    /// All of memory.
    pub fn memory(&self) -> Vec<u8> {
        self.0.memory()
    }

    /// Each statement that is finished, up to `most`, and its cost. `price` is given a place among the [`kinds`].
    /// Whatever waits for keys gets `keys`, round and round.
    pub fn run(
        &self,
        price: impl Fn(usize) -> Cost,
        arithmetic: &'static Arithmetic,
        keys: &[Key],
        most: usize,
    ) -> Vec<(Place, Cost)> {
        let (mut machine, mut keys, mut starts) = (self.0.clone(), keys.iter().copied().cycle(), Vec::new());
        machine.basic.reprice(&price, arithmetic);
        PRICES.set(Some(Vec::from_iter((0..Work::COUNT).map(|work| price(sinclair::Work::ALL.len() + work))).leak()));
        WORKED.set(Cost::ZERO);
        while starts.len() <= most {
            match machine.run(machine.now() + 10 * FRAME.0, Step::Statement, &mut Recorder::default()) {
                Stop::Line(_) | Stop::Statement => {
                    starts.push((machine.basic().place().unwrap_or_default(), WORKED.get() + machine.basic.spent));
                }
                Stop::Time if machine.awaiting() == Awaiting::Nothing => {}
                Stop::Time => {
                    let Some(key) = keys.next() else { break };
                    let inputs = match machine.awaiting() {
                        Awaiting::Answer => vec![Input::Press(key), Input::Release(key)],
                        _ => vec![Input::Type("y".into())],
                    };
                    inputs.into_iter().for_each(|input| machine.input(0, input));
                }
                Stop::Ready(_) | Stop::Starved => break,
            }
        }
        PRICES.set(None);
        starts.windows(2).map(|pair| (pair[0].0, pair[1].1 - pair[0].1)).collect()
    }
}
