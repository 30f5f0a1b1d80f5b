//! Finds the prices that explain a set of timings: weighted least squares, with no price below zero.

/// Keeps the equations solvable when some kind of work never occurs, or only together with another.
const RIDGE: f64 = 1e-9;

/// The normal equations: each row has a coefficient for every unknown, then the right-hand sides. The same counts
/// explain `TIMINGS` kinds of timing.
pub struct Equations<const TIMINGS: usize> {
    rows: Vec<Vec<f64>>,
}

impl<const TIMINGS: usize> Equations<TIMINGS> {
    pub fn new(unknowns: usize) -> Self {
        Self { rows: vec![vec![0.0; unknowns + TIMINGS]; unknowns] }
    }

    pub fn add(&mut self, counts: &[f64], timings: [f64; TIMINGS], weight: f64) {
        for (row, &count) in self.rows.iter_mut().zip(counts).filter(|&(_, &count)| count != 0.0) {
            for (sum, value) in row.iter_mut().zip(counts.iter().chain(&timings)) {
                *sum += weight * count * value;
            }
        }
    }

    pub fn solve(&self) -> [Vec<u32>; TIMINGS] {
        std::array::from_fn(|timing| {
            let mut pinned = vec![false; self.rows.len()];
            loop {
                let prices = self.eliminate(timing, &pinned);
                match (0..prices.len()).filter(|&n| prices[n] < -0.5).min_by(|&a, &b| prices[a].total_cmp(&prices[b])) {
                    Some(lowest) => pinned[lowest] = true,
                    None => return prices.into_iter().map(|price| price.round() as u32).collect(),
                }
            }
        })
    }

    /// Gauss-Jordan, with the `pinned` unknowns held at zero. The matrix is positive definite, so needs no pivoting.
    fn eliminate(&self, timing: usize, pinned: &[bool]) -> Vec<f64> {
        let size = self.rows.len();
        let mut rows = self.rows.clone();
        for n in (0..size).filter(|&n| !pinned[n]) {
            rows[n][n] += RIDGE;
            let pivot: Vec<f64> = rows[n].iter().map(|value| value / rows[n][n]).collect();
            for row in &mut rows {
                let factor = row[n];
                row.iter_mut().zip(&pivot).for_each(|(value, part)| *value -= factor * part);
            }
            rows[n] = pivot;
        }
        (0..size).map(|n| if pinned[n] { 0.0 } else { rows[n][size + timing] }).collect()
    }
}
