//! Quantiles, which a few outliers do not move, and the place of a maximum.

/// The value below which a share of the values lie.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let index = ((values.len().checked_sub(1)? as f32) * share).round() as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// The index of the greatest value; 0 if there is none.
pub fn argmax(values: impl IntoIterator<Item = f32>) -> usize {
    values.into_iter().enumerate().max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |it| it.0)
}
