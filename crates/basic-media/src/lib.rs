//! BASIC listings, tapes and disks: reading, writing and telling their machine.
