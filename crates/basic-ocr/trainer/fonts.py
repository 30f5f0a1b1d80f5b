"""What every made-up typeface is: glyphs of ink, drawn larger than the network sees them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from alphabet import CAPITAL, HEIGHT

Ink = NDArray[np.uint8]

FINE = 2
"""Glyphs are drawn this many times larger than the network sees them."""
TALL, CAP = HEIGHT * FINE, CAPITAL * FINE
"""The heights of a strip and of a capital, as they are drawn."""
TOP = (TALL - CAP) // 2
"""The space above a capital."""
MARGIN = 10
"""How far a glyph's ink may reach out of its cell, on each side."""
GRAPHICS = 8
"""How many graphics characters a typeface has."""

HERE = Path(__file__).parent


@dataclass
class Glyph:
    ink: Ink
    advance: float


@dataclass
class Typeface:
    glyphs: dict[str, list[Glyph]]
    """The forms of each character, of which one is chosen each time that it is printed."""
    is_proportional: bool


@cache
def font_files(kind: str) -> list[str]:
    """The paths of the fonts of one kind in `fonts.tsv`."""
    rows = (row.split("\t") for row in (HERE / "fonts.tsv").read_text().splitlines())
    return [path for own, _package, _licence, path in rows if own == kind]
