//! Key scripts such as `Y{enter}{wait 2}{left}`: what a person would press, and when.

use std::str::FromStr;

use basic_syntax::Dialect;

use crate::input::{Input, Joystick, Key};
use crate::spec::Spec;

const NAMED_KEYS: [(&str, Key); 18] = [
    ("enter", Key::Enter),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("space", Key::Symbol(' ')),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("tab", Key::Tab),
    ("break", Key::Break),
    ("shift", Key::Shift),
    ("ctrl", Key::Control),
    ("alt", Key::Alt),
];

/// Keys to press one after another.
///
/// A letter is its key without shift, and punctuation is whatever chord types it. Braces hold a named key (`{enter}`,
/// `{f1}`), a chord (`{shift+a}`), a push of the joystick (`{joy up+fire}`) or a pause in seconds (`{wait 2.5}`).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyScript(Vec<Action>);

#[derive(Clone, Debug, PartialEq)]
enum Action {
    Chord(Vec<Key>),
    /// A letter's key without shift, and the letter as it was written.
    Letter(char),
    Push(Joystick),
    Wait(f64),
}

/// A key script that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptError {
    /// A brace is left open.
    #[error("a '{{' has no '}}' after it")]
    OpenBrace,
    /// No key has that name.
    #[error("no key is called {0:?}; the names are {names} and f1 to f8", names = NAMED_KEYS.map(|(name, _)| name).join(", "))]
    UnknownKey(String),
    /// A joystick does not move that way.
    #[error("a joystick has up, down, left, right and fire, but no {0:?}")]
    UnknownDirection(String),
    /// A pause is not a number of seconds.
    #[error("{{wait}} takes a number of seconds, as in {{wait 2.5}}, not {0:?}")]
    BadWait(String),
}

impl KeyScript {
    /// Seconds from the start to the first key.
    pub const FIRST_KEY: f64 = 1.0;
    /// Seconds for which each key is held.
    pub const HELD: f64 = 0.12;
    /// Seconds from one key to the next.
    pub const PERIOD: f64 = 0.3;

    /// The inputs and their times, for a run that starts at cycle `start`.
    ///
    /// A machine that [queues keys](Spec::queues_keys) gets all the text at once, in capitals unless it keeps
    /// the case.
    pub fn inputs(&self, spec: &Spec, start: u64) -> Vec<(u64, Input)> {
        if spec.queues_keys {
            return vec![(start, Input::Type(self.text(Dialect::of(spec.model).behaviour.keeps_typed_case)))];
        }
        let cycle = |seconds: f64| start.saturating_add((seconds * spec.clock_hz) as u64);
        let (mut inputs, mut seconds) = (Vec::new(), Self::FIRST_KEY);
        for action in &self.0 {
            let (down, up) = (cycle(seconds), cycle(seconds + Self::HELD));
            seconds += match action {
                Action::Chord(keys) => {
                    inputs.extend(keys.iter().map(|&key| (down, Input::Press(key))));
                    inputs.extend(keys.iter().rev().map(|&key| (up, Input::Release(key))));
                    Self::PERIOD
                }
                Action::Letter(letter) => {
                    let key = Key::Symbol(letter.to_ascii_lowercase());
                    inputs.extend([(down, Input::Press(key)), (up, Input::Release(key))]);
                    Self::PERIOD
                }
                Action::Push(stick) => {
                    inputs.extend([(down, Input::Joystick(0, *stick)), (up, Input::Joystick(0, Joystick::default()))]);
                    Self::PERIOD
                }
                Action::Wait(pause) => *pause,
            };
        }
        inputs
    }

    /// The first character of the script that is neither on a PC's keyboard nor in the machine's character set.
    pub fn foreign_character(&self, spec: &Spec) -> Option<char> {
        let is_foreign = |symbol: char| !symbol.is_ascii() && Dialect::of(spec.model).characters.code(symbol).is_none();
        self.0.iter().find_map(|action| match action {
            Action::Chord(keys) => match keys[..] {
                [Key::Symbol(symbol)] if is_foreign(symbol) => Some(symbol),
                _ => None,
            },
            Action::Letter(_) | Action::Push(_) | Action::Wait(_) => None,
        })
    }

    fn text(&self, keeps_case: bool) -> String {
        let typed = |action: &Action| match action {
            Action::Letter(letter) => Some(if keeps_case { *letter } else { letter.to_ascii_uppercase() }),
            Action::Chord(keys) => match keys.last()? {
                Key::Symbol(symbol) => Some(symbol.to_ascii_uppercase()),
                Key::Enter => Some('\n'),
                _ => None,
            },
            Action::Push(_) | Action::Wait(_) => None,
        };
        self.0.iter().filter_map(typed).collect()
    }
}

impl FromStr for KeyScript {
    type Err = ScriptError;

    fn from_str(script: &str) -> Result<Self, ScriptError> {
        let (mut actions, mut rest) = (Vec::new(), script.chars());
        while let Some(symbol) = rest.next() {
            actions.push(match symbol {
                '{' => {
                    let (inside, after) = rest.as_str().split_once('}').ok_or(ScriptError::OpenBrace)?;
                    rest = after.chars();
                    braced(&inside.trim().to_ascii_lowercase())?
                }
                '\n' => Action::Chord(vec![Key::Enter]),
                _ if symbol.is_ascii_alphabetic() => Action::Letter(symbol),
                _ => Action::Chord(vec![Key::Symbol(symbol)]),
            });
        }
        Ok(Self(actions))
    }
}

fn braced(inside: &str) -> Result<Action, ScriptError> {
    if let Some(seconds) = inside.strip_prefix("wait").map(str::trim) {
        let pause = seconds.parse().ok().filter(|pause: &f64| pause.is_finite() && *pause >= 0.0);
        return pause.map(Action::Wait).ok_or_else(|| ScriptError::BadWait(seconds.to_owned()));
    }
    if let Some(directions) = inside.strip_prefix("joy ") {
        return push(directions).map(Action::Push);
    }
    match inside.split('+').map(key).collect::<Result<Vec<_>, _>>()?[..] {
        [Key::Shift, Key::Symbol(letter)] if letter.is_ascii_lowercase() => {
            Ok(Action::Chord(vec![Key::Symbol(letter.to_ascii_uppercase())]))
        }
        ref keys => Ok(Action::Chord(keys.to_vec())),
    }
}

fn key(name: &str) -> Result<Key, ScriptError> {
    match name.as_bytes() {
        [symbol] => Ok(Key::Symbol(char::from(*symbol))),
        [b'f', digit @ b'1'..=b'8'] => Ok(Key::Function(digit - b'0')),
        _ => NAMED_KEYS
            .iter()
            .find_map(|&(known, key)| (known == name).then_some(key))
            .ok_or_else(|| ScriptError::UnknownKey(name.to_owned())),
    }
}

fn push(directions: &str) -> Result<Joystick, ScriptError> {
    let mut stick = Joystick::default();
    for direction in directions.split('+').map(str::trim) {
        match direction {
            "up" => stick.up = true,
            "down" => stick.down = true,
            "left" => stick.left = true,
            "right" => stick.right = true,
            "fire" => stick.fire = true,
            _ => return Err(ScriptError::UnknownDirection(direction.to_owned())),
        }
    }
    Ok(stick)
}
