//! From the window's keys to the machine's, by the symbol that each types in the user's own layout.

use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, Sender, channel};

use basic_machines::Key;
use minifb::{InputCallback, Key as PcKey};

use crate::front_ends::live::paste;
use basic_session::{Action, Hotkey};

/// macOS reports keys such as the arrows as these symbols too.
const FUNCTION_CODES: RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

/// A key that types something is reported twice: as a key, and straight afterwards as a symbol.
#[derive(Clone, Copy)]
enum Event {
    Down(PcKey),
    Up(PcKey),
    Symbol(char),
}

/// Takes minifb's key callbacks, since polling the keys would miss a short tap.
struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(symbol) =
            char::from_u32(code).filter(|symbol| !symbol.is_control() && !FUNCTION_CODES.contains(symbol))
        {
            let _ = self.0.send(Event::Symbol(symbol));
        }
    }

    fn set_key_state(&mut self, key: PcKey, is_down: bool) {
        let _ = self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) });
    }
}

/// The keys of a window.
pub struct Keys {
    events: Receiver<Event>,
    /// The keys that are down, and what each meant when it went down.
    held: Vec<(PcKey, Key)>,
    /// Whether Cmd, or the Windows key, is down.
    is_commanding: bool,
    /// The modifier that is held when the layout's third symbol of a key is typed.
    composer: Option<Key>,
    pastes_on_control_v: bool,
    /// For the events that minifb leaves out.
    sender: Sender<Event>,
}

impl Keys {
    pub fn listen(window: &mut minifb::Window, composer: Option<Key>, pastes_on_control_v: bool) -> Self {
        let keys = Self::new(composer, pastes_on_control_v);
        window.set_input_callback(Box::new(Listener(keys.sender.clone())));
        keys
    }

    fn new(composer: Option<Key>, pastes_on_control_v: bool) -> Self {
        let (sender, events) = channel();
        Self { events, held: Vec::new(), is_commanding: false, composer, pastes_on_control_v, sender }
    }

    /// Takes the state of Alt from elsewhere.
    pub fn report_alt(&mut self, is_down: bool) {
        Listener(self.sender.clone()).set_key_state(PcKey::LeftAlt, is_down);
    }

    /// What has been done since the last call.
    pub fn actions(&mut self) -> Vec<Action> {
        let mut events = self.events.try_iter().collect::<Vec<_>>().into_iter().peekable();
        let mut actions = Vec::new();
        while let Some(event) = events.next() {
            match event {
                Event::Down(PcKey::LeftSuper | PcKey::RightSuper) => self.is_commanding = true,
                Event::Up(PcKey::LeftSuper | PcKey::RightSuper) => self.is_commanding = false,
                Event::Down(key) => {
                    let symbol = if let Some(&Event::Symbol(symbol)) = events.peek() { Some(symbol) } else { None };
                    events.next_if(|_| symbol.is_some());
                    actions.extend(self.press(key, symbol));
                }
                Event::Up(key) => {
                    actions.extend(self.held.extract_if(.., |held| held.0 == key).map(|held| Action::Release(held.1)));
                }
                Event::Symbol(symbol) => {
                    actions.extend([Key::Shift].into_iter().chain(self.composer).map(Action::Release));
                    actions.push(Action::Tap(Key::Symbol(symbol)));
                }
            }
        }
        actions
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) -> Vec<Action> {
        self.is_commanding = false;
        self.held.drain(..).map(|(_, key)| Action::Release(key)).collect()
    }

    fn press(&mut self, pc_key: PcKey, symbol: Option<char>) -> Vec<Action> {
        let is_held = |modifier| self.held.iter().any(|&(_, key)| key == modifier);
        let is_shifted = is_held(Key::Shift);
        if let Some(hotkey) = function_key(pc_key).and_then(|number| Hotkey::on_function_key(number, is_shifted)) {
            return vec![Action::Hotkey(hotkey)];
        }
        let pastes = is_held(Key::Control) && (is_shifted || self.pastes_on_control_v) || self.is_commanding;
        if is_shifted && pc_key == PcKey::Insert || pastes && pc_key == PcKey::V {
            return [Action::Release(Key::Shift), Action::Release(Key::Control)].into_iter().chain(paste()).collect();
        }
        // macOS never says when a key that went down with Cmd comes up.
        if self.is_commanding {
            return Vec::from_iter((pc_key == PcKey::Q).then_some(Action::Hotkey(Hotkey::Quit)));
        }
        let composer = self.composer.filter(|&modifier| is_held(modifier));
        // Option with a letter types a symbol that no machine has, so there the letter is meant.
        let symbol = symbol.filter(|symbol| composer != Some(Key::Alt) || symbol.is_ascii());
        let composer =
            composer.filter(|_| symbol.is_some_and(|symbol| !symbol.is_ascii_alphanumeric() && symbol != ' '));
        // Caps Lock is ignored, since on most of the machines a shifted letter is not a letter.
        let cased = |symbol: char| if is_shifted { symbol.to_ascii_uppercase() } else { symbol.to_ascii_lowercase() };
        let key = named_key(pc_key).or(symbol.or(plain_symbol(pc_key)).map(cased).map(Key::Symbol));
        let Some(key) = key.filter(|_| self.held.iter().all(|held| held.0 != pc_key)) else { return Vec::new() };
        self.held.push((pc_key, key));
        let shift = match key {
            _ if !is_shifted => None,
            // The machine knows best whether the symbol needs shift.
            Key::Symbol(_) => Some(Action::Release(Key::Shift)),
            _ => Some(Action::Press(Key::Shift)),
        };
        composer.map(Action::Release).into_iter().chain(shift).chain([Action::Press(key)]).collect()
    }
}

fn function_key(key: PcKey) -> Option<u8> {
    (PcKey::F1..=PcKey::F12).contains(&key).then(|| key as u8 - PcKey::F1 as u8 + 1)
}

/// The digit or letter on a key, for when Ctrl keeps it from typing one.
fn plain_symbol(key: PcKey) -> Option<char> {
    char::from_digit(key as u32, 36)
}

fn named_key(key: PcKey) -> Option<Key> {
    Some(match key {
        PcKey::Enter | PcKey::NumPadEnter => Key::Enter,
        PcKey::Space => Key::Symbol(' '),
        PcKey::Up => Key::Up,
        PcKey::Down => Key::Down,
        PcKey::Left => Key::Left,
        PcKey::Right => Key::Right,
        PcKey::Backspace => Key::Backspace,
        PcKey::Delete => Key::Delete,
        PcKey::Insert => Key::Insert,
        PcKey::Home => Key::Home,
        PcKey::End => Key::End,
        PcKey::PageUp => Key::PageUp,
        PcKey::PageDown => Key::PageDown,
        PcKey::Tab => Key::Tab,
        PcKey::Escape | PcKey::Pause => Key::Break,
        PcKey::LeftShift | PcKey::RightShift => Key::Shift,
        PcKey::LeftCtrl | PcKey::RightCtrl => Key::Control,
        PcKey::LeftAlt | PcKey::RightAlt => Key::Alt,
        _ => Key::Function(function_key(key)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions(events: &[Event]) -> Vec<Action> {
        composed(None, events)
    }

    fn composed(composer: Option<Key>, events: &[Event]) -> Vec<Action> {
        let mut keys = Keys::new(composer, false);
        events.iter().for_each(|&event| keys.sender.send(event).unwrap());
        keys.actions()
    }

    #[test]
    fn a_symbol_typed_with_altgr_or_option_comes_alone() {
        for (pc_key, modifier) in [(PcKey::LeftCtrl, Key::Control), (PcKey::LeftAlt, Key::Alt)] {
            let seen = composed(Some(modifier), &[Event::Down(pc_key), Event::Down(PcKey::Key3), Event::Symbol('#')]);
            assert_eq!(seen, [Action::Press(modifier), Action::Release(modifier), Action::Press(Key::Symbol('#'))]);
        }
    }

    #[test]
    fn option_with_a_letter_is_the_machines_own_chord() {
        let seen = composed(Some(Key::Alt), &[Event::Down(PcKey::LeftAlt), Event::Down(PcKey::A), Event::Symbol('å')]);
        assert_eq!(seen, [Action::Press(Key::Alt), Action::Press(Key::Symbol('a'))]);
    }

    #[test]
    fn a_symbol_is_released_even_if_shift_came_up_first() {
        let (shift, key, colon) = (PcKey::LeftShift, PcKey::Semicolon, Key::Symbol(':'));
        let seen =
            actions(&[Event::Down(shift), Event::Down(key), Event::Symbol(':'), Event::Up(shift), Event::Up(key)]);
        let shift_up = || Action::Release(Key::Shift);
        assert_eq!(
            seen,
            [Action::Press(Key::Shift), shift_up(), Action::Press(colon), shift_up(), Action::Release(colon)]
        );
    }

    #[test]
    fn caps_lock_and_repeats_are_ignored() {
        let seen = actions(&[Event::Down(PcKey::A), Event::Symbol('A')].repeat(3));
        assert_eq!(seen, [Action::Press(Key::Symbol('a'))]);
    }
}
