//! `basic-run profile FILE`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use basic_doctor::{LineProfile, OVERHEADS, Profiler};
use basic_machines::{Machine, Step, Stop};
use basic_media::list_line;
use basic_session::{Session, Watcher};
use clap::Args;
use clap::builder::styling::Style;
use serde_json::{Value, json};

use crate::error::Result;
use crate::front_ends::{self, Console, DisplayOptions, UNATTENDED_SECONDS};
use crate::output::{self, Colours, Format};
use crate::run::{Run, RunOptions};

/// The least share of the time for which an overhead is named with its remedy.
const NOTABLE: f64 = 0.05;

#[derive(Args)]
#[command(after_help = "The run is headless. To play it by hand, give --display window or --display terminal.")]
pub struct Options {
    /// A listing, tape or disk
    #[arg(required_unless_present_any = ["load_state", "replay"])]
    file: Option<PathBuf>,
    /// How to print the profile
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    display: DisplayOptions,
}

struct TimeLimitedProfiler {
    profiler: Profiler,
    last_cycle: u64,
}

impl Watcher for TimeLimitedProfiler {
    fn step(&self) -> Step {
        Step::Statement
    }

    fn halts(&mut self, machine: &dyn Machine, stop: &Stop) -> bool {
        self.profiler.observe(machine, stop);
        machine.now() >= self.last_cycle
    }
}

impl Options {
    pub fn run(mut self) -> Result<ExitCode> {
        let mut run = Run::new(self.run.listing(self.file.as_deref())?, &self.run)?;
        let is_endless =
            self.display.hide_unless_asked() && !run.session.has_time_limit() && self.run.course.max_lines.is_none();
        let last_cycle =
            if is_endless { run.session.machine().now() + run.session.cycles(UNATTENDED_SECONDS) } else { u64::MAX };
        let mut watcher = TimeLimitedProfiler { profiler: Profiler::new(run.session.dialect()), last_cycle };
        let mut front_end = front_ends::open(&mut run, &self.display, Console::Free)?;
        let outcome = front_ends::play(&mut *front_end, &mut run, &mut watcher);
        drop(front_end);
        if run.session.machine().now() >= last_cycle {
            output::note(format_args!(
                "stopped after {UNATTENDED_SECONDS} emulated seconds; --max-seconds sets another limit"
            ));
        }
        let report = Report::new(watcher.profiler.lines(run.session.machine()), &run.session);
        let printed = match self.format {
            Format::Text => output::print(report.summary() + "\n" + &report.table()),
            Format::Json => output::print_json(report.rows.iter().map(|row| report.json(row))),
        };
        run.finish(outcome.and(printed))
    }
}

/// Every line with its text, hottest first.
struct Report {
    rows: Vec<(LineProfile, String)>,
    total: LineProfile,
    clock_hz: f64,
}

impl Report {
    fn new(lines: Vec<LineProfile>, session: &Session) -> Self {
        let mut total = LineProfile::default();
        for line in &lines {
            (total.cycles, total.waiting) = (total.cycles + line.cycles, total.waiting + line.waiting);
            total.overheads = std::array::from_fn(|overhead| total.overheads[overhead] + line.overheads[overhead]);
        }
        let program = session.machine().basic().program();
        let mut texts: BTreeMap<u16, String> = program
            .lines
            .iter()
            .map(|line| (line.number, list_line(session.dialect(), line, basic_media::Style::Pretty).text))
            .collect();
        let with_text = |line: LineProfile| {
            let text = texts.remove(&line.line).unwrap_or_else(|| line.line.to_string());
            (line, text)
        };
        let mut rows: Vec<_> = lines.into_iter().map(with_text).collect();
        rows.extend(texts.into_iter().map(|(line, text)| (LineProfile::new(line), text)));
        Self { rows, total, clock_hz: session.spec().clock_hz }
    }

    fn seconds(&self, cycles: u64) -> f64 {
        cycles as f64 / self.clock_hz
    }

    fn summary(&self) -> String {
        let mut text = format!("{:.2} s of the original's time", self.seconds(self.total.cycles));
        if self.total.waiting > 0 {
            text += &format!(", besides {:.2} s of waiting for keys", self.seconds(self.total.waiting));
        }
        text.push('\n');
        for (overhead, cycles) in OVERHEADS.iter().zip(self.total.overheads).filter(|(_, cycles)| *cycles > 0) {
            let share = share(cycles, self.total.cycles);
            let remedy = if share >= NOTABLE { format!(": {}", overhead.remedy) } else { String::new() };
            text += &format!("{:5.1}%  {}{remedy}\n", 100.0 * share, overhead.name);
        }
        text
    }

    fn table(&self) -> String {
        let heading = format!("{:>6} {:>9} {:>9}  {:24}  line", "share", "seconds", "count", "of which");
        let row = |(line, text): &(LineProfile, String)| {
            let overhead = main_overhead(line)
                .map(|(overhead, share)| format!("{:3.0}% {}", 100.0 * share, OVERHEADS[overhead].name));
            let (percent, seconds) = (100.0 * share(line.cycles, self.total.cycles), self.seconds(line.cycles));
            format!(
                "{percent:5.1}% {seconds:9.3} {:9}  {:24}  {}\n",
                line.count,
                overhead.unwrap_or_default(),
                output::escape(text)
            )
        };
        Colours::stdout().paint(Style::new().bold(), heading) + "\n" + &self.rows.iter().map(row).collect::<String>()
    }

    fn json(&self, (line, text): &(LineProfile, String)) -> Value {
        let mut row = json!({
            "line": line.line,
            "text": text,
            "count": line.count,
            "share": share(line.cycles, self.total.cycles),
            "seconds": self.seconds(line.cycles),
            "cycles": line.cycles,
            "waiting": line.waiting,
            "remedy": main_overhead(line).map(|(overhead, _)| OVERHEADS[overhead].remedy),
        });
        OVERHEADS
            .iter()
            .zip(line.overheads)
            .for_each(|(overhead, cycles)| row[overhead.name.replace(' ', "_")] = cycles.into());
        row
    }
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The overhead that takes most of a line's time, and its share, if that is notable.
fn main_overhead(line: &LineProfile) -> Option<(usize, f64)> {
    let (overhead, &cycles) = line.overheads.iter().enumerate().max_by_key(|(_, cycles)| **cycles)?;
    Some((overhead, share(cycles, line.cycles))).filter(|(_, share)| *share >= NOTABLE)
}
