//! How a suite went.

#[derive(Default)]
pub struct Score {
    pub passed: usize,
    /// Tests of opcodes that the data sheet does not define, at which our processor stops.
    pub undefined: usize,
    pub failures: Vec<String>,
}

impl Score {
    /// Counts a test, which has passed unless it has a fault.
    pub(super) fn count(&mut self, name: &str, fault: Option<String>) {
        match fault {
            Some(fault) => self.failures.push(format!("{name}: {fault}")),
            None => self.passed += 1,
        }
    }
}

/// Tells of the first check that does not hold.
pub(super) fn first_difference(checks: &[(bool, &str)]) -> Option<String> {
    checks.iter().find(|(holds, _)| !holds).map(|(_, what)| format!("{what} differs"))
}
