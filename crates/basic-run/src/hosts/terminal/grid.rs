//! The terminal's cells, and the codes that bring them up to date.

use basic_machines::{Cell, TextScreen};

use crate::picture::channels;

const BLANK: Cell = Cell { symbol: ' ', ink: 0xD0_D0_D0, paper: 0, is_text: true };
const LABEL_PAPER: u32 = 0x30_30_30;

/// All of the terminal.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<Cell>>,
}

impl Grid {
    /// A black one.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { rows: vec![vec![BLANK; columns]; rows] }
    }

    /// Puts cells in the middle of the top `room` rows.
    pub fn place(&mut self, cells: &[Vec<Cell>], room: usize) {
        for (row, cells) in self.rows[room.saturating_sub(cells.len()) / 2..room].iter_mut().zip(cells) {
            let left = row.len().saturating_sub(cells.len()) / 2;
            row[left..].iter_mut().zip(cells).for_each(|(place, cell)| *place = *cell);
        }
    }

    /// Writes our own words, as far as they fit.
    pub fn write(&mut self, left: usize, top: usize, text: &str) {
        let places = self.rows.get_mut(top).into_iter().flatten().skip(left);
        places.zip(text.chars()).for_each(|(place, symbol)| *place = Cell { symbol, paper: LABEL_PAPER, ..BLANK });
    }

    /// What to send to a terminal that shows `old`.
    pub fn changes_from(&self, old: &Self) -> String {
        let has_true_colour = std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let (mut codes, mut cursor, mut colours) = (String::new(), None, None);
        for (y, row) in self.rows.iter().enumerate() {
            let is_changed = |&(x, cell): &(usize, &Cell)| old.rows.get(y).and_then(|row| row.get(x)) != Some(cell);
            for (x, cell) in row.iter().enumerate().filter(is_changed) {
                if cursor.replace((x + 1, y)) != Some((x, y)) {
                    codes += &format!("\x1b[{};{}H", y + 1, x + 1);
                }
                if colours.replace((cell.ink, cell.paper)) != Some((cell.ink, cell.paper)) {
                    let [ink, paper] = [cell.ink, cell.paper].map(|colour| colour_code(colour, has_true_colour));
                    codes += &format!("\x1b[38;{ink};48;{paper}m");
                }
                codes.push(if cell.symbol.is_control() { ' ' } else { cell.symbol });
            }
        }
        codes
    }
}

/// A text screen with as much of a border as there is room for. If rows must go, empty ones at the foot go first.
pub fn framed(screen: TextScreen, columns: usize, room: usize) -> Vec<Vec<Cell>> {
    let mut rows = screen.rows;
    while rows.len() > room {
        let is_last_empty = rows.last().is_some_and(|row| row.iter().all(|cell| *cell == row[0]));
        rows.remove(if is_last_empty { rows.len() - 1 } else { 0 });
    }
    let (border, width) = (Cell { paper: screen.border, ..BLANK }, rows.first().map_or(0, Vec::len));
    let side = vec![border; (columns.saturating_sub(width) / 2).min(4)];
    let edge = vec![vec![border; width + 2 * side.len()]; ((room - rows.len()) / 2).min(2)];
    let middle = rows.iter().map(|row| [&side[..], row, &side].concat()).collect();
    [edge.clone(), middle, edge].concat()
}

/// A colour as it is, or the nearest of xterm's cube and greys.
fn colour_code(colour: u32, has_true_colour: bool) -> String {
    let [red, green, blue] = channels(colour);
    if has_true_colour {
        return format!("2;{red};{green};{blue}");
    }
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let step = |value: u8| (0..6).min_by_key(|&step| level(step).abs_diff(value)).unwrap_or(0);
    let grey = (green.saturating_sub(3) / 10).min(23);
    let candidates = [
        (16 + 36 * step(red) + 6 * step(green) + step(blue), [red, green, blue].map(|value| level(step(value)))),
        (232 + grey, [8 + 10 * grey; 3]),
    ];
    let nearest = candidates.into_iter().min_by_key(|(_, shade)| super::mosaic::distance(*shade, [red, green, blue]));
    format!("5;{}", nearest.map_or(16, |(index, _)| index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_changed_is_sent() {
        let mut grid = Grid::new(10, 3);
        assert_eq!(grid.changes_from(&Grid::new(10, 3)), "");
        grid.write(8, 1, "ABCD");
        let codes = grid.changes_from(&Grid::new(10, 3));
        assert!(codes.starts_with("\x1b[2;9H") && codes.ends_with("mAB"), "{codes:?}");
    }

    #[test]
    fn colours_find_their_nearest_of_256() {
        assert_eq!([0xFF_00_00, 0x80_80_80, 0].map(|colour| colour_code(colour, false)), ["5;196", "5;244", "5;16"]);
    }
}
