//! Summaries of many errors in time.

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(f64::midpoint(values[values.len().checked_sub(1)? / 2], values[values.len() / 2]))
}
