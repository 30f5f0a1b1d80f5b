use super::*;

const LISTING: &[u8] = b"10 A=1\n20 SOUND 1,1\n30 END\n";
const JSON: &str = r#"{
 "machine": "coco",
 "listing": "probe.bas",
 "keys": "",
 "max_lines": 9,
 "max_seconds": 60.0,
 "charset": null,
 "stop": "end",
 "ignore": [
  1025
 ],
 "memory": {
  "screen": {
   "at": 1024,
   "size": 2,
   "bytes": "0000"
  },
  "program": {
   "at": 7681,
   "size": 1,
   "bytes": "sha256:6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d"
  }
 },
 "trace": "10@0 20@100000 30@300000"
}
"#;

/// Judges a faithful replay after a change to it or to its recording.
fn verdict(change: impl Fn(&mut Recording, &mut Replay)) -> Result<Timing, Kind> {
    let mut recording = Recording::from_json(JSON.as_bytes()).unwrap();
    let mut replay = Replay {
        trace: recording.trace.clone(),
        memory: Box::new([0; 0x1_0000]),
        paper: Vec::new(),
        notes: String::new(),
    };
    change(&mut recording, &mut replay);
    judge(&recording, LISTING, &replay).map_err(|difference| difference.kind)
}

fn trace(text: &str) -> Trace {
    text.parse().unwrap()
}

#[test]
fn a_recording_is_written_as_it_was_read() {
    assert_eq!(Recording::from_json(JSON.as_bytes()).unwrap().to_json(), JSON.as_bytes());
}

#[test]
fn only_the_spans_are_compared_less_what_is_ignored() {
    let after_poke = |address: usize| verdict(|_, replay| replay.memory[address] = 1).err();
    let span = |name: &str| Some(Kind::Memory(name.into()));
    assert_eq!([1023, 1024, 1025, 7681].map(after_poke), [None, span("screen"), None, span("program")]);
}

#[test]
fn a_finished_run_must_start_the_very_same_lines() {
    assert_eq!(verdict(|_, replay| replay.trace.0.truncate(2)).err(), Some(Kind::Order));
    assert_eq!(verdict(|_, replay| replay.trace = trace("10@0 20@1 30@2 10@3")).err(), Some(Kind::Order));
}

#[test]
fn a_run_cut_off_by_the_clock_must_match_as_far_as_it_got() {
    let cut_off =
        |text| verdict(|recording, replay| (recording.stop, replay.trace) = (Stop::Seconds, trace(text))).err();
    assert_eq!(["10@0 20@1", "10@0 30@1", "10@0"].map(cut_off), [None, Some(Kind::Order), Some(Kind::Order)]);
}

#[test]
fn after_a_key_only_first_visits_count() {
    let with_keys = |text| {
        let verdict = verdict(|recording, replay| {
            (recording.keys, recording.visited) = ("Y".into(), Some("10 20 30 40 50".into()));
            replay.trace = trace(text);
        });
        verdict.err()
    };
    assert_eq!(with_keys("10@0 20@1 30@2 30@3 40@4 30@5 50@6"), None);
    assert_eq!(with_keys("10@0 20@1 30@2 50@3 40@4"), Some(Kind::Order));
}

#[test]
fn the_paper_must_match_to_its_last_row() {
    let printed = |text: &str| {
        let paper = Some(Paper::Rows(vec!["HI".into(), String::new()]));
        verdict(|recording, replay| (recording.paper, replay.paper) = (paper.clone(), text.into())).err()
    };
    assert_eq!(["HI\n", "HI", "HI\n\n"].map(printed), [None, Some(Kind::Paper), Some(Kind::Paper)]);
}

#[test]
fn errors_in_long_lines_cannot_cancel() {
    let timing = verdict(|_, replay| replay.trace = trace("10@0 20@103500 30@300000")).unwrap();
    assert_eq!((timing.drift(), timing.worst().unwrap().per_cent), (Some(0.0), 2.0));
    assert_eq!(timing.difference(1.0).unwrap().detail, "line 10: expected 100000 cycles, got 103500 (+3.50%)");
    assert_eq!(timing.difference(2.0), None);
}

#[test]
fn a_line_that_may_wait_is_forgiven_a_frame_and_one_that_used_a_drive_is_not_timed() {
    let worst = |end: u64, untimed: &[u16]| {
        let verdict = verdict(|recording, replay| (replay.trace.0[2].cycle, recording.untimed) = (end, untimed.into()));
        verdict.unwrap().worst().unwrap().per_cent
    };
    assert_eq!([worst(314_934, &[]), worst(316_934, &[]), worst(900_000, &[20])], [0.0, 1.0, 0.0]);
}
