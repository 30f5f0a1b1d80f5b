//! A Sinclair program's saved variables, as BASin writes them.
//!
//! The top three bits of a variable's first byte give its kind, and the other five the first letter of its name.
//!
//! ```text
//! 010  length:2  characters                               Var n$: Str = "Owl"
//! 011  number                                             Var n: Num = 12
//! 100  length:2  rank  size:2 ...  number ...             Var n: NumArray(2) = 1, 2
//! 101  letters, the last with bit 7 set  number           Var best: Num = 12
//! 110  length:2  rank  size:2 ...  characters             Var n$: StrArray(2, 1) = "ab"
//! 111  value  limit  step  line:2  [statement]            Var n: NumFOR = 1, 9, 1, 20, 2
//! ```

use basic_number::sinclair::Number;
use nom::bytes::complete::{take, take_till};
use nom::multi::{length_count, length_data};
use nom::number::complete::{le_u16, u8 as byte};
use nom::{IResult, Parser};

use super::{Spelling, entering};
use crate::escapes;

const TEXT: u8 = 0b010;
const NUMBER: u8 = 0b011;
const NUMBER_ARRAY: u8 = 0b100;
const LONG_NAME: u8 = 0b101;
const TEXT_ARRAY: u8 = 0b110;
const COUNTER: u8 = 0b111;
const LETTER: u8 = 0x1F;
const LAST: u8 = 0x80;
const NUMBER_BYTES: usize = 5;

pub(super) fn is_variable(row: &str) -> bool {
    let kind = row.strip_prefix("Var ").and_then(|rest| rest.split_once(": "));
    kind.is_some_and(|(_, kind)| kind.starts_with("Num") || kind.starts_with("Str"))
}

/// The bytes of the variable that a row describes.
pub(super) fn read(row: &str, spelling: &Spelling) -> Option<Vec<u8>> {
    let (name, rest) = row.strip_prefix("Var ")?.split_once(": ")?;
    let (kind, value) = rest.split_once(" = ")?;
    let (kind, sizes) = kind.trim_end_matches(')').split_once('(').unwrap_or((kind, ""));
    let name = spelling.dialect.characters.encode(&name.trim_end_matches('$').to_ascii_lowercase()).ok()?;
    let (letter, others) = name.split_first()?;
    let values = || value.split(',').map(str::trim);
    let number = |text: &str| parse_number(text, spelling).map(Number::to_bytes);
    let numbers = |count| values().take(count).map(number).collect::<Option<Vec<_>>>().map(Vec::into_flattened);
    let text = || entering::characters(value.strip_prefix('"')?.strip_suffix('"')?, spelling).ok();
    let (kind, body) = match (kind, others.split_last()) {
        ("Num", Some((last, middle))) => (LONG_NAME, [middle, &[last | LAST], &number(value)?].concat()),
        (_, Some(_)) => return None,
        ("Num", _) => (NUMBER, number(value)?.to_vec()),
        ("Str", _) => (TEXT, counted(&text()?)?),
        ("NumArray", _) => (NUMBER_ARRAY, array(sizes, &numbers(usize::MAX)?, NUMBER_BYTES)?),
        ("StrArray", _) => (TEXT_ARRAY, array(sizes, &text()?, 1)?),
        ("NumFOR", _) => {
            let line: u16 = values().nth(3)?.parse().ok()?;
            let statement = if has_statements(spelling) { vec![values().nth(4)?.parse().ok()?] } else { vec![] };
            (COUNTER, [numbers(3)?, line.to_le_bytes().to_vec(), statement].concat())
        }
        _ => return None,
    };
    Some([&[kind << 5 | letter & LETTER], &body[..]].concat())
}

fn has_statements(spelling: &Spelling) -> bool {
    spelling.profile().saved_state.is_some_and(|state| state.counts_statements)
}

fn counted(bytes: &[u8]) -> Option<Vec<u8>> {
    Some([&u16::try_from(bytes.len()).ok()?.to_le_bytes(), bytes].concat())
}

fn array(sizes: &str, elements: &[u8], element_size: usize) -> Option<Vec<u8>> {
    let sizes: Vec<u16> = sizes.split(',').map(|size| size.trim().parse().ok()).collect::<Option<_>>()?;
    let length = sizes.iter().try_fold(element_size, |length, &size| length.checked_mul(size.into()))?;
    let mut body = vec![u8::try_from(sizes.len()).ok()?];
    body.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
    counted(&[&body, elements].concat()).filter(|_| length == elements.len())
}

/// Digits alone take the Spectrum's form for small integers; with a point they are a float.
fn parse_number(text: &str, spelling: &Spelling) -> Option<Number> {
    let value: f64 = text.parse().ok().filter(|value: &f64| value.is_finite())?;
    if value == 0.0 {
        return Some(Number::ZERO);
    }
    if let Ok(magnitude) = text.trim_start_matches('-').parse()
        && spelling.profile().saved_state.is_some_and(|state| state.small_integers)
    {
        return Some(Number::small_integer(magnitude, value < 0.0));
    }
    // A double has 52 bits after its leading one, and a Sinclair float 31.
    let rounded = (value.abs().to_bits() + (1 << 20)) >> 21;
    let exponent = u8::try_from((rounded >> 31).checked_sub(1023 - 129)?).ok()?;
    Some(Number::float(exponent, rounded as u32 & 0x7FFF_FFFF | u32::from(value < 0.0) << 31))
}

/// The fewest digits that read back as the same number.
fn show_number(bytes: &[u8], spelling: &Spelling) -> String {
    let number = Number::from_bytes(bytes.try_into().unwrap_or_default());
    let rounded = (0..11).filter_map(|places| format!("{:.places$e}", number.to_f64()).parse::<f64>().ok());
    let mut spellings = rounded.flat_map(|value| [format!("{value}"), format!("{value:?}")]);
    spellings.find(|text| text.len() < 20 && parse_number(text, spelling) == Some(number)).unwrap_or_default()
}

/// A row for each variable, unless they would not read back as the same bytes.
pub(super) fn list(mut area: &[u8], spelling: &Spelling) -> Option<Vec<String>> {
    let mut rows = Vec::new();
    while !area.is_empty() {
        let (rest, row) = variable(area, spelling).ok()?;
        rows.push(Some(row).filter(|row| {
            row.is_ascii() && read(row, spelling).as_deref() == Some(&area[..area.len() - rest.len()])
        })?);
        area = rest;
    }
    Some(rows)
}

fn variable<'a>(input: &'a [u8], spelling: &Spelling) -> IResult<&'a [u8], String> {
    let characters = &spelling.dialect.characters;
    let (mut input, first) = byte(input)?;
    let letters = characters.encode("a").unwrap_or_default().first().map_or(0, |code| code & !LETTER);
    let mut name = vec![letters | first & LETTER];
    if first >> 5 == LONG_NAME {
        let (rest, (middle, last)) = (take_till(|code| code & LAST != 0), byte).parse(input)?;
        name.extend([middle, &[last & !LAST]].concat());
        input = rest;
    }
    let numbers = |bytes: &[u8]| join(bytes.chunks(NUMBER_BYTES).map(|number| show_number(number, spelling)));
    let text = |codes: &[u8]| -> String {
        let spell = |&code| match characters.ascii(code) {
            Some(b'"') => escapes::numbered(code),
            _ => spelling.profile().notation.spell(code),
        };
        codes.iter().map(spell).collect()
    };
    let (input, description) = match first >> 5 {
        TEXT => length_data(le_u16).map(|codes| format!("$: Str = \"{}\"", text(codes))).parse(input)?,
        kind @ (NUMBER_ARRAY | TEXT_ARRAY) => {
            let (input, body) = length_data(le_u16).parse(input)?;
            let (elements, sizes) = length_count(byte, le_u16).parse(body)?;
            let sizes = join(sizes.iter());
            match kind {
                NUMBER_ARRAY => (input, format!(": NumArray({sizes}) = {}", numbers(elements))),
                _ => (input, format!("$: StrArray({sizes}) = \"{}\"", text(elements))),
            }
        }
        COUNTER => {
            let statement = take(usize::from(has_statements(spelling)));
            let (input, (values, line, statement)) = (take(3 * NUMBER_BYTES), le_u16, statement).parse(input)?;
            let place = join([line].into_iter().chain(statement.iter().map(|&number| number.into())));
            (input, format!(": NumFOR = {}, {place}", numbers(values)))
        }
        _ => take(NUMBER_BYTES).map(|value| format!(": Num = {}", numbers(value))).parse(input)?,
    };
    Ok((input, format!("Var {}{description}", characters.decode(&name))))
}

fn join(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
