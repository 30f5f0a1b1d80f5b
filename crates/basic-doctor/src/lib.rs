//! Checks, repairs, compares, explores and debugs BASIC listings.
