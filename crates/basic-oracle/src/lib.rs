//! Development tool that runs a user's original ROMs, to measure basic-run against.
