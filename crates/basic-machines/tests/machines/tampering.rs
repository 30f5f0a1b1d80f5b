//! Saved states as trees of values, to be changed at random.

use ciborium::Value;

use crate::dice::Dice;

pub fn decode(state: &[u8]) -> Value {
    ciborium::from_reader(state).unwrap()
}

pub fn encode(state: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(state, &mut bytes).unwrap();
    bytes
}

/// The state with one of its values changed.
pub fn tampered(state: &Value, dice: &mut Dice) -> Vec<u8> {
    let mut state = state.clone();
    let place = dice.below(count_values(&state));
    change(value_at(&mut state, place), dice);
    encode(&state)
}

/// Only the first items of an array are counted, so that a long one does not draw all the changes.
fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().take(4).map(count_values).sum(),
        Value::Map(fields) => fields.iter().map(|field| count_values(&field.1)).sum(),
        _ => 0,
    }
}

/// The value that comes `place` values after this one, as [`count_values`] counts.
fn value_at(value: &mut Value, place: usize) -> &mut Value {
    let Some(mut place) = place.checked_sub(1) else { return value };
    let children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Map(fields) => fields.iter_mut().map(|field| &mut field.1).collect(),
        _ => Vec::new(),
    };
    for child in children {
        match place.checked_sub(count_values(child)) {
            Some(rest) => place = rest,
            None => return value_at(child, place),
        }
    }
    panic!("the place lies beyond the last value");
}

fn change(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Array(items) => {
            let length = dice.pick(&[0, items.len().saturating_sub(1), items.len() + 1, items.len() * 50]);
            *items = items.iter().cycle().take(length).cloned().collect();
        }
        Value::Bytes(bytes) => {
            let shorter = dice.below(bytes.len() + 1);
            bytes.resize(dice.pick(&[shorter, 0, 1, 255, 300]), b'A');
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Text(variant) => {
            *variant = dice.pick(&["Before", "Within", "Fast", "Waiting", "Key", "Function"]).into()
        }
        _ => {
            let (byte, ones) = (dice.below(256) as u64, u64::MAX >> dice.below(64));
            *value = dice.pick(&[0, 1, 3, byte, 255, 65535, ones, ones / 2 + 1, u64::MAX]).into();
        }
    }
}
