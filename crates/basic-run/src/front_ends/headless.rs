//! A machine with a screen that nobody sees until the end.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};

use basic_machines::{Awaiting, Cell, Input, TextScreen};
use basic_session::{Lookahead, Pause, Speed, Watcher};
use clap::builder::styling::Style;

use super::standard_input::StandardInput;
use super::stopwatch::WallPace;
use super::{DisplayOptions, FrontEnd};
use crate::error::Result;
use crate::output::{self, Colours};
use crate::run::Run;

/// Emulated seconds between looks at the signals and at what the machine waits for.
const SLICE: f64 = 0.25;
/// The most that a slice grows to at full speed, where the shortest would spend a tenth of the time on those looks.
const LONGEST_SLICE: f64 = 16.0;
/// Between those, a slice is this share of the time so far.
const SLICE_SHARE: f64 = 1.0 / 64.0;

/// Runs a machine unseen.
pub struct Headless {
    pace: WallPace,
    input: StandardInput,
    lookahead: Lookahead,
    longest_slice: f64,
    is_hidden: bool,
}

impl Headless {
    pub fn new(run: &Run, options: &DisplayOptions) -> Self {
        let speed = options.speed.unwrap_or(Speed::MAX);
        Self {
            pace: WallPace::new(&run.session, speed),
            input: StandardInput::default(),
            lookahead: Lookahead::default(),
            longest_slice: if speed == Speed::MAX { LONGEST_SLICE } else { SLICE },
            is_hidden: options.is_hidden,
        }
    }
}

impl FrontEnd for Headless {
    fn play(&mut self, run: &mut Run, watcher: &mut dyn Watcher) -> Result<Pause> {
        let mut target = run.session.machine().now();
        self.pace.restart(target);
        loop {
            let seconds = target as f64 / run.session.spec().clock_hz;
            target += self.pace.slice((seconds * SLICE_SHARE).clamp(SLICE, self.longest_slice));
            let pause = run.advance(target, watcher)?;
            self.pace.wait_for(target.min(run.session.machine().now()));
            if let Some(pause) = pause.or_else(|| self.lookahead.is_stuck(&run.session).then_some(Pause::Waiting)) {
                return Ok(pause);
            }
        }
    }

    fn feed(&mut self, run: &mut Run) -> Result<bool> {
        let line = if io::stdin().is_terminal() { None } else { self.input.line(|| run.is_saved()) };
        let Some(line) = line else {
            if run.session.machine().awaiting() != Awaiting::Command && !run.is_saved() {
                output::note("stopped, as the program waits for a key; --keys or standard input can give it some");
            }
            return Ok(false);
        };
        run.session.input(Input::Type(line));
        Ok(true)
    }

    fn conclude(&mut self, run: &mut Run) -> Result<()> {
        let (screen, colours) = (run.session.machine().text(), Colours::stdout());
        match (self.is_hidden, colours.enabled) {
            (true, _) => Ok(()),
            (false, true) => output::print(with_inverse(&screen, colours)),
            (false, false) => output::print(screen),
        }
    }
}

/// The screen's text, with each character that does not stand on the usual paper in inverse.
fn with_inverse(screen: &TextScreen, colours: Colours) -> String {
    let mut areas: BTreeMap<u32, usize> = BTreeMap::new();
    screen.rows.iter().flatten().for_each(|cell| *areas.entry(cell.paper).or_default() += 1);
    let usual_paper = areas.into_iter().max_by_key(|&(_, area)| area).map(|(paper, _)| paper);
    let is_inverse = |cell: &Cell| cell.symbol.is_ascii() && Some(cell.paper) != usual_paper;
    let paint = |run: &[Cell]| {
        let text: String = run.iter().map(|cell| cell.symbol).collect();
        if is_inverse(&run[0]) { colours.paint(Style::new().invert(), text) } else { text }
    };
    let row = |cells: &Vec<Cell>| {
        let text: String = cells.chunk_by(|one, other| is_inverse(one) == is_inverse(other)).map(paint).collect();
        format!("{}\n", text.trim_end())
    };
    screen.rows.iter().map(row).collect()
}
