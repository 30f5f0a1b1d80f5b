"""What the trainer and the reader must agree on. `src/network.rs` and `src/scale.rs` hold the same figures."""

GRAPHIC = "▒"
"""Stands for any graphics or inverse character, and for a symbol in the margin."""

CHARACTERS = "".join(map(chr, range(32, 127))) + "£π" + GRAPHIC
"""The network's classes. Class 0 is CTC's blank, and these follow it."""

HEIGHT = 32
"""Pixels in a column of a strip."""

CAPITAL = 16
"""The height of a capital in a strip, in the middle of which it stands."""

STRIDE = 4
"""Columns of a strip for each frame that the network gives."""
