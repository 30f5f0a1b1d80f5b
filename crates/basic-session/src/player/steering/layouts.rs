//! The sets of keys that games steer with, by which the keys that a program heeds are given directions.

use basic_machines::Key;

use super::Arrows;

/// Up, down, left and right, the commonest first.
const LAYOUTS: [&str; 22] = [
    "7658", "qaop", "wsad", "wzas", "imjk", "ikjl", "8246", "9867", "udlr", "nswe", "aznm", "az,.", "wxad", "imjl",
    "i,jl", "exsd", "qzip", "qanm", "plzx", "kmzx", "azop", "@/:;",
];
/// Left and right, for games that use no whole layout.
const ACROSS: [&str; 11] = ["58", "op", "ad", "as", "zx", "nm", ",.", "jk", "jl", "46", "lr"];
/// Up and down, likewise.
const ALONG: [&str; 13] = ["76", "qa", "az", "ws", "wz", "im", "ik", "82", "98", "ud", "pl", "km", "nm"];
/// Any other pair of keys points the way that it lies on the keyboard.
const KEY_ROWS: [&str; 4] = ["1234567890:-", "qwertyuiop@", "asdfghjkl;", "zxcvbnm,./"];
const FIRE: [Key; 6] =
    [Key::Symbol(' '), Key::Symbol('0'), Key::Symbol('f'), Key::Symbol('m'), Key::Enter, Key::Symbol('5')];
/// A program that heeds more letters than this is reading a word, and they are not its controls.
const MOST_LETTERS: usize = 14;

fn keys<const N: usize>(symbols: &str) -> [Key; N] {
    std::array::from_fn(|index| Key::Symbol(symbols.as_bytes()[index].into()))
}

/// The layout that explains most of these keys, if any explains two that are opposites.
pub fn recognise(heeded: &[Key]) -> Option<Arrows> {
    let mut heeded = heeded.to_vec();
    heeded.sort_by_key(Key::to_string);
    heeded.dedup();
    let is = |key: &Key, class: fn(&char) -> bool| matches!(key, Key::Symbol(symbol) if class(symbol));
    // A player who is still steering when a game asks "again?" must not answer it.
    if heeded.contains(&Key::Symbol('y')) {
        heeded.retain(|key| !keys::<2>("yn").contains(key));
    }
    if keys::<3>("123").iter().all(|digit| heeded.contains(digit)) {
        heeded.retain(|key| !is(key, char::is_ascii_digit));
    }
    if heeded.iter().filter(|key| is(key, char::is_ascii_alphabetic)).count() > MOST_LETTERS {
        heeded.retain(|key| !is(key, char::is_ascii_alphabetic));
    }
    let [up, down, left, right] = whole_layout(&heeded).or_else(|| pairs(&heeded)).or_else(|| by_position(&heeded))?;
    heeded.retain(|&key| ![up, down, left, right].contains(&Some(key)));
    let only_other = if let [key] = heeded[..] { Some(key) } else { None };
    let fire = FIRE.into_iter().find(|key| heeded.contains(key)).or(only_other);
    Some(Arrows::Keys([up, down, left, right, fire]))
}

/// Whether the keys are all of one of the commonest layouts, which no menu would choose by chance.
pub fn is_classic(arrows: &Arrows) -> bool {
    let Arrows::Keys(found) = arrows else { return false };
    let fits = |layout: [Key; 4]| found.iter().zip(layout).all(|(key, usual)| key.is_none_or(|key| key == usual));
    LAYOUTS[..4].iter().copied().map(keys::<4>).any(fits)
}

/// The layout of which at least three keys are heeded. A wall, or the way that a snake already goes, can silence
/// the fourth.
fn whole_layout(heeded: &[Key]) -> Option<[Option<Key>; 4]> {
    let count = |layout: &[Key; 4]| layout.iter().filter(|key| heeded.contains(key)).count();
    let best = LAYOUTS.into_iter().rev().map(keys::<4>).max_by_key(count)?;
    (count(&best) >= 3).then(|| best.map(Some))
}

fn pairs(heeded: &[Key]) -> Option<[Option<Key>; 4]> {
    let find = |pairs: &[&str], taken: Option<[Key; 2]>| {
        let is_free = |key: &Key| heeded.contains(key) && taken.is_none_or(|taken| !taken.contains(key));
        pairs.iter().copied().map(keys::<2>).find(|pair| pair.iter().all(is_free))
    };
    let across = find(&ACROSS, None);
    let along = find(&ALONG, across);
    let side = |pair: Option<[Key; 2]>, index: usize| pair.map(|pair| pair[index]);
    across.or(along).map(|_| [side(along, 0), side(along, 1), side(across, 0), side(across, 1)])
}

/// Of two or three keys, the two that lie nearest each other steer; a third fires.
fn by_position(heeded: &[Key]) -> Option<[Option<Key>; 4]> {
    let mut placed = Vec::new();
    for (row, symbols) in KEY_ROWS.into_iter().enumerate() {
        let keys = symbols.chars().map(Key::Symbol).enumerate();
        placed.extend(keys.filter(|(_, key)| heeded.contains(key)).map(|(column, key)| (column, row, key)));
    }
    placed.sort_by_key(|&(column, row, _)| (column, row));
    let apart = |pair: &[(usize, usize, Key)]| (pair[1].0 - pair[0].0, pair[1].1.abs_diff(pair[0].1));
    let pair = placed.windows(2).filter(|_| placed.len() <= 3).min_by_key(|pair| apart(pair).0 + apart(pair).1)?;
    let (first, second) = (Some(pair[0].2), Some(pair[1].2));
    Some(match apart(pair) {
        (across, down) if across > down => [None, None, first, second],
        _ if pair[0].1 < pair[1].1 => [first, second, None, None],
        _ => [second, first, None, None],
    })
}

/// What a new survey found, with the keys from the last that it missed, as long as the two agree.
pub fn merge(known: Arrows, found: Arrows) -> Arrows {
    let (Arrows::Keys(known), Arrows::Keys(mut found)) = (known, found) else { return found };
    if (0..4).all(|control| known[control].is_none() || found[control].is_none_or(|key| Some(key) == known[control])) {
        let is_free = |key: &Key, found: &[Option<Key>]| !found.contains(&Some(*key));
        for control in 0..found.len() {
            found[control] = found[control].or(known[control].filter(|key| is_free(key, &found)));
        }
    }
    Arrows::Keys(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recognised(symbols: &str) -> Option<String> {
        recognise(&symbols.chars().map(Key::Symbol).collect::<Vec<_>>()).map(|arrows| arrows.to_string())
    }

    #[test]
    fn keys_get_their_usual_directions() {
        assert_eq!(recognised("5680").unwrap(), "arrows press 7 6 5 8, Tab presses 0");
        assert_eq!(recognised("aswz").unwrap(), "arrows press W Z A S");
        assert_eq!(recognised("zx ").unwrap(), "arrows press Z X, Tab presses Space");
        assert_eq!(recognised("zcm").unwrap(), "arrows press Z C, Tab presses M");
        assert_eq!(recognised("1-").unwrap(), "arrows press 1 -");
    }

    #[test]
    fn a_menu_is_no_layout() {
        assert_eq!(["123456789", "1234", "yns"].map(recognised), [None, None, None]);
    }
}
