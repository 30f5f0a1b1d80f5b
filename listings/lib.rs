//! The listings that come with basic-run.
