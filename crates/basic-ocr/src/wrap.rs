//! Where a printer has cut lines at a fixed width, and how many spaces that hides.

use crate::row::PrintedRow;
use crate::statistics::quantile;

/// For each row that was cut, the spaces between its last character and the next row's first.
pub fn lost_spaces(rows: &[&PrintedRow]) -> Vec<Option<usize>> {
    let start = |row: &PrintedRow| (row.glyphs[0].x - row.edge) / row.pitch;
    let end = |row: &PrintedRow| (row.glyphs[row.glyphs.len() - 1].x - row.edge) / row.pitch;
    let wrapped = || rows.windows(2).filter(|pair| pair[1].number.is_none() && !pair[0].is_proportional);
    let width = quantile(wrapped().map(|pair| end(pair[0])), 0.7).unwrap_or(0.0);
    let indent = quantile(wrapped().map(|pair| start(pair[1])), 0.2).unwrap_or(0.0);
    let numbers = quantile(rows.iter().filter(|row| row.number.is_some()).map(|row| start(row)), 0.5).unwrap_or(0.0);

    // An editor who breaks lines by hand leaves them ragged, and indents the rest.
    let full = wrapped().filter(|pair| (end(pair[0]) - width).abs() < 0.6).count();
    let longer = rows.iter().filter(|row| end(row) > width + 1.6).count();
    let is_cut = full * 2 >= wrapped().count() && longer * 3 < full && (full > 3 || indent < numbers + 1.6);
    let lost = |(at, row): (usize, &&PrintedRow)| {
        let next = rows.get(at + 1).filter(|next| next.number.is_none());
        let (after, before) = (width - end(row), next.map_or(0.0, |next| start(next) - indent));
        let cells = |spaces: f32| (spaces - 0.1).round().max(0.0) as usize;
        (is_cut && (next.is_some() || cells(after) == 0)).then(|| cells(after) + cells(before))
    };
    rows.iter().enumerate().map(lost).collect()
}
