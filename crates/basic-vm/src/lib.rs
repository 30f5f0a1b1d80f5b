//! Compiles and runs Microsoft and Sinclair BASIC in emulated memory.
