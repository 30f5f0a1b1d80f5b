//! Six home computers that run BASIC without their ROMs.
