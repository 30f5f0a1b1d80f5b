//! The keys that every public program is given, knowing nothing of it.

use crate::spec::Spec;

/// What is typed at each INPUT. Digits come first, since a letter at a numeric INPUT ends a Sinclair program.
const ANSWERS: [&str; 20] =
    ["1", "2", "", "3", "1", "5", "Y", "2", "N", "4", "10", "Y", "1", "N", "7", "3", "Y", "2", "6", "1"];
/// The moves that action games look for. There is no space, which breaks into a ZX81's program.
const MOVES: [&str; 4] = ["{left}", "{joy fire}", "{up}", "{joy right}"];
const TELETYPE_ROUNDS: usize = 3;

/// The key script. It ends some seconds before a minute is up, so that a program that is left waiting can be compared to the last byte.
/// `delay` puts off every key by that many seconds.
pub fn keys(spec: &Spec, delay: f64) -> String {
    if spec.keyboard.is_none() {
        let spelt = |answer| match answer {
            "Y" => "YES",
            "N" => "NO",
            other => other,
        };
        return ANSWERS.map(|answer| format!("{}{{enter}}", spelt(answer))).concat().repeat(TELETYPE_ROUNDS);
    }
    let turns = ANSWERS.chunks(2).zip(MOVES.iter().cycle()).map(|(answers, movement)| {
        answers.iter().map(|answer| format!("{answer}{{enter}}{{wait 1.7}}")).collect::<String>() + movement
    });
    format!("{{wait {}}}{}", 3.0 + delay, turns.collect::<String>())
}
