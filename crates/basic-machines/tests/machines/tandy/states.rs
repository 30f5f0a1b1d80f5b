//! Saved states that have been tampered with.

use basic_machines::{Config, Model, restore};
use ciborium::Value;

use super::with_disk;
use crate::bench::Bench;
use crate::dice::Dice;
use crate::tampering::{decode, encode, tampered};

/// A state in the middle of each kind of work.
fn states() -> Vec<(Model, Value)> {
    let open = r#"OPEN "D",1,"R",9:PRINT#1,"A":OPEN "O",2,"S":PRINT#2,USING "%%";"X":"#;
    let coco = [
        ("PMODE 0:PAINT(9,9)", ""),
        ("A$=\"L1CD\":PLAY \"XA$;E\"", ""),
        ("A$=\"R1XA$;\":DRAW A$", ""),
        ("EDIT 10", "2C"),
        ("INPUT A", "12"),
        ("EXEC 44539", ""),
    ];
    let coco = coco.map(|(statement, keys)| (with_disk(), format!("10 {open}{statement}"), keys));
    let mc10 = ["SOUND 9,99", "EXEC 63589"].map(|statement| (Config::new(Model::Mc10), format!("10 {statement}"), ""));
    let state = |(config, listing, keys): (Config, String, &str)| {
        let mut bench = Bench::configured(&config, &listing);
        let bytes = bench.queue_text(keys).queue_keys("{wait 1}x{enter}").wait(1.5).machine.save();
        (config.model, decode(&bytes))
    };
    coco.into_iter().chain(mc10).map(state).collect()
}

/// Set `STATE_MUTATIONS` for a longer search.
#[test]
fn a_changed_state_is_refused_or_runs_on() {
    let (mut dice, mut refused, mut accepted) = (Dice::new(1), 0, 0);
    let rounds = std::env::var("STATE_MUTATIONS").map_or(60, |count| count.parse().unwrap());
    for (model, original) in states() {
        for _ in 0..rounds {
            let Ok(machine) = restore(model, &tampered(&original, &mut dice)) else {
                refused += 1;
                continue;
            };
            Bench::of(machine).wait(2.25).picture();
            accepted += 1;
        }
    }
    assert!(refused > rounds && accepted > rounds, "{refused} refused and {accepted} accepted");
}

#[test]
fn a_refusal_names_its_cause() {
    let (model, mut state) = states().swap_remove(0);
    let field = |value: &Value, name| value.as_map().unwrap().iter().position(|(key, _)| key.as_text() == Some(name));
    let index = field(&state, "board").unwrap();
    let board = &mut state.as_map_mut().unwrap()[index].1;
    let index = field(board, "kilobytes").unwrap();
    board.as_map_mut().unwrap()[index].1 = 0.into();
    assert!(restore(model, &encode(&state)).err().unwrap().to_string().ends_with("never had that much RAM"));
}

#[test]
fn a_restored_machine_saves_the_same_state() {
    for (model, state) in states() {
        let bytes = encode(&state);
        assert!(restore(model, &bytes).unwrap().save() == bytes);
    }
}
