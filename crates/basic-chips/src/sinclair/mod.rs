//! The ULAs of the ZX81 and the Spectrum.
