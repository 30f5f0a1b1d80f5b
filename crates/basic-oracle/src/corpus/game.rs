//! One minute of a program with one script of keys, on both sides.

use basic_judge::{Difference, Kind, LineStart, Recording, Replay, Stop, Timing, Trace, line_texts};

use super::rom_run::{RomRun, run_on_rom};
use super::{Program, Trial, Verdict, script};
use crate::error::{Error, Result};
use crate::judging::{drop_unsettled, judge};
use crate::spec::Job;

const SECONDS: f64 = 60.0;
/// A limit on line starts that no machine reaches in that time.
const MOST_LINES: usize = 1_000_000;
/// A snapshot is compared only if both runs go on alike for this long after it. Otherwise one may have seen a key, and
/// not yet acted on it.
const IN_STEP_SECONDS: f64 = 0.5;
/// How many snapshots a run on the ROM takes while a difference is narrowed down.
const SEARCH_SNAPSHOTS: usize = 200;

/// What basic-run did, or how it crashed.
type Replayed = std::result::Result<Replay, Difference>;

pub struct Game<'a> {
    trial: &'a Trial<'a>,
    program: &'a Program<'a>,
    /// What basic-run is given with `--rom`.
    roms: &'a [Vec<u8>],
    job: Job,
    rom: RomRun,
    replay: Replayed,
    /// How many line starts are the same on both sides.
    in_step: usize,
}

impl<'a> Game<'a> {
    /// `delay` puts off every key by that many seconds.
    pub fn play(trial: &'a Trial, program: &'a Program, roms: &'a [Vec<u8>], delay: f64) -> Result<Self> {
        let (spec, disk, keys) = (trial.spec, program.disk, script::keys(trial.spec, delay));
        let job = Job { spec, disk, keys, max_lines: MOST_LINES, max_seconds: SECONDS, snapshots: Vec::new() };
        let rom = run_on_rom(trial, program, &job)?;
        let replay = replay(trial, program, roms, &rom.recording)?;
        let ours = replay.iter().flat_map(|replay| &replay.trace.0);
        let in_step = rom.trace.0.iter().zip(ours).take_while(|(rom, ours)| rom.line == ours.line).count();
        Ok(Self { trial, program, roms, job, rom, replay, in_step })
    }

    /// Whether basic-run has told the user that it needs a dump of the ROM.
    pub fn asks_for_rom(&self) -> bool {
        self.replay.as_ref().is_ok_and(|replay| replay.notes.contains("--rom"))
    }

    /// Whether the ROM was left waiting for a file that is not on its tape.
    pub fn lacks_file(&self) -> bool {
        self.rom.recording.stop == Stop::Tape
    }

    /// Judges the run as a recording, and then its memory and its time for as long as both sides keep in step.
    pub fn verdict(&self) -> Result<Verdict> {
        let replay = match &self.replay {
            Ok(replay) => replay,
            Err(crash) => return Ok(Verdict::Differs(crash.clone())),
        };
        let (mut recording, starts) = (self.rom.recording.clone(), &self.rom.trace.0[..self.in_step]);
        drop_unsettled(&mut recording, &self.job, &self.rom.trace, replay)?;
        match judge(&self.job, &recording, &self.program.image, replay) {
            Err(Difference { kind: Kind::Memory(_), .. }) if self.is_cut_off_at_work()? => {}
            Err(difference) => return Ok(Verdict::Differs(difference)),
            Ok(_) => {}
        }
        if self.lacks_file()
            && let Some(difference) = self.difference_before_missing_file(replay)?
        {
            return Ok(Verdict::Differs(difference));
        }
        let margin = (IN_STEP_SECONDS * self.job.spec.clock_hz) as u64;
        let is_early = |lines: usize| {
            starts.get(lines - 1).zip(starts.last()).is_some_and(|(it, last)| it.cycle + margin < last.cycle)
        };
        let snapshot = self.rom.snapshots.iter().rfind(|snapshot| is_early(snapshot.max_lines));
        let on_the_way = snapshot.map(|snapshot| self.difference_at(snapshot)).transpose()?.flatten();
        recording.trace = Trace(starts.to_vec());
        Ok(Verdict::Same { timing: Timing::new(&recording, &self.program.image.bytes, &replay.trace), on_the_way })
    }

    /// basic-run must end in an error after the same line start as the ROM's last, at which all memory must be the same.
    fn difference_before_missing_file(&self, replay: &Replay) -> Result<Option<Difference>> {
        let (expected, actual) = (self.rom.trace.lines(), replay.trace.lines());
        if expected.last() != actual.last() || !replay.notes.lines().any(|note| note.starts_with("error")) {
            let detail = "the ROM waits for a file, and basic-run does not stop there".into();
            return Ok(Some(Difference { kind: Kind::Order, detail }));
        }
        let job = Job { max_lines: expected.len(), snapshots: vec![expected.len()], ..self.job.clone() };
        let Some(snapshot) = run_on_rom(self.trial, self.program, &job)?.snapshots.pop() else {
            return Ok(None);
        };
        self.difference_after(&replay.trace.0, &snapshot)
    }

    /// Whether the ROM was still changing its memory when the time was up, within one line or in machine code. The last
    /// state then depends on the very instant of the stop.
    fn is_cut_off_at_work(&self) -> Result<bool> {
        if self.rom.recording.stop != Stop::Seconds {
            return Ok(false);
        }
        let job = Job { max_seconds: SECONDS - IN_STEP_SECONDS, ..self.job.clone() };
        Ok(run_on_rom(self.trial, self.program, &job)?.recording.memory != self.rom.recording.memory)
    }

    /// Finds a line that both sides began alike and ended differently, or else the last that they both began. It bisects
    /// the snapshots, and runs the ROM again for closer ones until they are one line start apart.
    pub fn origin(&self) -> Result<Option<String>> {
        let (mut alike, mut unlike) = (0, None::<(usize, Difference)>);
        let mut later: Vec<Recording>;
        let mut snapshots =
            &self.rom.snapshots[..self.rom.snapshots.partition_point(|it| it.max_lines <= self.in_step)];
        loop {
            while !snapshots.is_empty() {
                let (before, rest) = snapshots.split_at(snapshots.len() / 2);
                match self.difference_at(&rest[0])? {
                    Some(difference) => (unlike, snapshots) = (Some((rest[0].max_lines, difference)), before),
                    None => (alike, snapshots) = (rest[0].max_lines, &rest[1..]),
                }
            }
            let last = unlike.as_ref().map_or(self.in_step, |(lines, _)| lines - 1);
            if alike >= last {
                break;
            }
            let mut wanted: Vec<_> =
                (alike + 1..=last).rev().step_by((last - alike).div_ceil(SEARCH_SNAPSHOTS)).collect();
            wanted.reverse();
            let job = Job { max_lines: last, snapshots: wanted, ..self.job.clone() };
            later = run_on_rom(self.trial, self.program, &job)?.snapshots;
            snapshots = &later;
        }
        let Some(start) = alike.checked_sub(1).map(|index| self.rom.trace.0[index]) else { return Ok(None) };
        let text =
            line_texts(self.program.text().unwrap_or_default().as_bytes()).and_then(|mut it| it.remove(&start.line));
        let what = unlike.map_or(Kind::Order, |(_, difference)| difference.kind);
        let (seconds, text) = (start.cycle as f64 / self.job.spec.clock_hz, text.unwrap_or_default());
        Ok(Some(format!("first in {what}, after line start {alike}, at {seconds:.3} s: {} {text:.200}", start.line)))
    }

    /// Compares the two sides at a snapshot, which must have been taken while they were in step.
    fn difference_at(&self, snapshot: &Recording) -> Result<Option<Difference>> {
        self.difference_after(&self.rom.trace.0[..snapshot.max_lines], snapshot)
    }

    /// Compares a snapshot with basic-run at the last of these line starts, which are its own.
    fn difference_after(&self, starts: &[LineStart], snapshot: &Recording) -> Result<Option<Difference>> {
        // Given the same keys and lines, the judge compares only the memory and the paper.
        let recording = Recording { trace: Trace(starts.to_vec()), max_lines: starts.len(), ..snapshot.clone() };
        let replay = replay(self.trial, self.program, self.roms, &recording)?;
        Ok(replay.and_then(|replay| judge(&self.job, &recording, &self.program.image, &replay)).err())
    }
}

fn replay(trial: &Trial, program: &Program, roms: &[Vec<u8>], recording: &Recording) -> Result<Replayed> {
    basic_judge::replay_with_roms(trial.basic_run, recording, &program.image.bytes, roms)
        .map_err(Error::about(trial.basic_run))
}
