//! Stands between the user's fingers and the machine's keys.
//!
//! A machine looks at its keyboard once a frame at best, and many understand only one key at a time. So every press is
//! made to last, and while the machine reads a line, keys that overlap are taken in turn.

use std::collections::VecDeque;

use basic_machines::{Input, Key};

/// The least seconds for which a key is down.
const HOLD: f64 = 0.065;
/// The seconds for which a tap is down. A terminal repeats a held key more often than this.
const TAP: f64 = 0.12;
/// The most seconds for which a tap of BREAK is down. It is looked for only between statements, and some take long.
const BREAK_TAP: f64 = 10.0;
/// The least seconds between two keys of a line.
const GAP: f64 = 0.045;
/// The least seconds before the first key of a line. The ZX81 is deaf for four frames.
const LINE_GAP: f64 = 0.095;
/// The least seconds before the same key again. The Spectrum forgets a key after five frames.
const REPEAT_GAP: f64 = 0.125;
/// The taps of one editing key that may wait.
const MOST_REPEATS: usize = 8;
/// The seconds for which keys wait behind pasted text while a program is too busy to take it.
const TEXT_TIMEOUT: f64 = 5.0;

/// Something for the typist to do.
#[derive(Debug, PartialEq)]
pub enum Stroke {
    Press(Key),
    Release(Key),
    /// A press that ends by itself.
    Tap(Key),
    /// Pasted text, which keeps its place among the keys.
    Text(String),
}

struct Held {
    key: Key,
    since: f64,
    until: f64,
}

impl Held {
    fn is_tapped_break(&self) -> bool {
        self.key == Key::Break && self.until.is_finite()
    }
}

/// The strokes that wait, and the keys that are down.
#[derive(Default)]
pub struct Typist {
    waiting: VecDeque<Stroke>,
    held: Vec<Held>,
    last_release: Option<(Key, f64)>,
    /// When the line that is being read takes its first key. `None` while a program is busy.
    line_ready: Option<f64>,
    /// When the machine was last given text or read a line.
    text_flowed: f64,
}

impl Typist {
    /// Adds a stroke.
    pub fn push(&mut self, stroke: Stroke) {
        // A held key repeats faster than a line takes it, and must not go on long after it is let go.
        let repeats = self.waiting.iter().rev().take_while(|waiting| **waiting == stroke).count();
        if repeats < MOST_REPEATS || !matches!(stroke, Stroke::Tap(key) if is_editing_key(key)) {
            self.waiting.push_back(stroke);
        }
    }

    /// Whether a key or text waits for its turn.
    pub fn is_behind(&self) -> bool {
        let is_typing = |stroke: &Stroke| match stroke {
            Stroke::Press(key) => !is_modifier(*key),
            Stroke::Release(_) => false,
            Stroke::Tap(_) | Stroke::Text(_) => true,
        };
        self.waiting.iter().any(is_typing)
    }

    /// Whether a key that is pressed now would have to wait for another.
    pub fn is_busy(&self) -> bool {
        self.is_behind() || self.held.iter().any(|held| !is_modifier(held.key) && held.key != Key::Break)
    }

    /// The inputs that are due at that many seconds of the machine's time. While the machine `is_typing` text that it
    /// was given, only BREAK may overtake that.
    pub fn inputs(&mut self, now: f64, is_reading_line: bool, is_typing: bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        if is_reading_line {
            self.text_flowed = now;
        }
        let is_break = |stroke: &Stroke| matches!(stroke, Stroke::Press(Key::Break) | Stroke::Tap(Key::Break));
        let is_blocked = is_typing && now < self.text_flowed + TEXT_TIMEOUT && !self.waiting.iter().any(is_break);
        self.line_ready = is_reading_line.then(|| self.line_ready.unwrap_or(now + LINE_GAP));
        self.release(now, &mut inputs, |held| held.until <= now || is_reading_line && held.is_tapped_break());
        while let Some(stroke) = self.waiting.pop_front() {
            let is_done = match stroke {
                Stroke::Press(_) | Stroke::Tap(_) if is_blocked => false,
                Stroke::Press(key) if self.held.iter().any(|held| held.key == key && held.until.is_infinite()) => true,
                Stroke::Press(key) => self.press(key, (now, f64::INFINITY), is_reading_line, &mut inputs),
                Stroke::Tap(Key::Break) => self.press(Key::Break, (now, now + BREAK_TAP), is_reading_line, &mut inputs),
                Stroke::Tap(key) => self.press(key, (now, now + TAP), is_reading_line, &mut inputs),
                Stroke::Release(key) => self.release(now, &mut inputs, |held| held.key == key),
                // Text must not overtake a key that the machine has still to see.
                Stroke::Text(_) if !self.release(now, &mut inputs, |_| true) => false,
                Stroke::Text(text) => {
                    inputs.push(Input::Type(text));
                    self.text_flowed = now;
                    break;
                }
            };
            if !is_done {
                self.waiting.push_front(stroke);
                break;
            }
        }
        inputs
    }

    /// Presses a key from one time to another, unless it is too soon.
    fn press(&mut self, key: Key, (now, until): (f64, f64), is_reading_line: bool, inputs: &mut Vec<Input>) -> bool {
        if let Some(held) = self.held.iter_mut().find(|held| held.key == key && !is_reading_line) {
            held.until = until;
            return true;
        }
        if self.line_ready.is_some_and(|ready| now < ready) {
            return false;
        }
        // The C64's RESTORE means something only together with BREAK.
        let goes_with_it = |held: &Held| is_modifier(held.key) || (held.key, key) == (Key::Break, Key::PageUp);
        let is_in_the_way = |held: &Held| !goes_with_it(held) && (is_reading_line || held.until.is_finite());
        if !self.release(now, inputs, is_in_the_way) {
            return false;
        }
        let is_too_soon = |(last, at): (Key, f64)| now < at + if last == key { REPEAT_GAP } else { GAP };
        if !is_modifier(key)
            && self.last_release.is_some_and(|last| (is_reading_line || last.0 == key) && is_too_soon(last))
        {
            return false;
        }
        self.held.push(Held { key, since: now, until });
        inputs.push(Input::Press(key));
        true
    }

    /// Releases those of the chosen keys that have been down long enough, and says whether that was all of them.
    fn release(&mut self, now: f64, inputs: &mut Vec<Input>, is_chosen: impl Fn(&Held) -> bool) -> bool {
        // A modifier stays down until the key that it goes with has been seen.
        let is_new = |held: &Held| !is_modifier(held.key) && now < held.since + HOLD;
        let any_is_new = self.held.iter().any(is_new);
        let is_ripe = |held: &mut Held| is_chosen(held) && !is_new(held) && !(is_modifier(held.key) && any_is_new);
        for held in self.held.extract_if(.., is_ripe) {
            inputs.push(Input::Release(held.key));
            if !is_modifier(held.key) {
                self.last_release = Some((held.key, now));
            }
        }
        !self.held.iter().any(is_chosen)
    }
}

/// Whether a key moves the cursor or rubs out, and so is often held.
pub fn is_editing_key(key: Key) -> bool {
    matches!(key, Key::Backspace | Key::Delete | Key::Up | Key::Down | Key::Left | Key::Right)
}

/// Whether a key only changes the meaning of others.
pub fn is_modifier(key: Key) -> bool {
    matches!(key, Key::Shift | Key::Control | Key::Alt)
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Key = Key::Symbol('a');
    const B: Key = Key::Symbol('b');

    /// The inputs, with the frames of 1/50 s in which they happen.
    fn typed(strokes: Vec<Stroke>, is_reading_line: bool) -> Vec<(u8, Input)> {
        let mut typist = Typist::default();
        strokes.into_iter().for_each(|stroke| typist.push(stroke));
        let frame = |frame: u8| {
            typist.inputs(f64::from(frame) / 50.0, is_reading_line, false).into_iter().map(move |it| (frame, it))
        };
        (0..50).flat_map(frame).collect()
    }

    #[test]
    fn keys_of_a_line_are_taken_in_turn() {
        let rolled = vec![Stroke::Press(A), Stroke::Press(B), Stroke::Release(A), Stroke::Release(B)];
        let expected = [(5, Input::Press(A)), (9, Input::Release(A)), (12, Input::Press(B)), (16, Input::Release(B))];
        assert_eq!(typed(rolled, true), expected);
    }

    #[test]
    fn a_tap_of_break_lasts_until_the_program_has_stopped() {
        let events = |is_reading_line| typed(vec![Stroke::Tap(Key::Break)], is_reading_line).len();
        assert_eq!((events(false), events(true)), (1, 2));
    }

    #[test]
    fn a_chord_stays_whole_until_it_has_been_seen() {
        for (first, second) in [(Key::Control, A), (Key::Break, Key::PageUp)] {
            let events = typed(vec![Stroke::Press(first), Stroke::Press(second), Stroke::Release(first)], true);
            assert_eq!(events, [(5, Input::Press(first)), (5, Input::Press(second)), (9, Input::Release(first))]);
        }
    }

    #[test]
    fn a_game_sees_two_keys_at_once() {
        assert_eq!(
            typed(vec![Stroke::Press(A), Stroke::Press(B)], false),
            [(0, Input::Press(A)), (0, Input::Press(B))]
        );
    }

    #[test]
    fn repeated_taps_are_one_press_in_a_game_and_two_in_a_line() {
        let presses = |is_reading_line| typed(vec![Stroke::Tap(A), Stroke::Tap(A)], is_reading_line).len() / 2;
        assert_eq!((presses(false), presses(true)), (1, 2));
    }
}
