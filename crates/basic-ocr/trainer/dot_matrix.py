"""Dot-matrix typefaces, made at random from the skeletons in `strokes.txt` and from bitmap fonts."""

import gzip
import io
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import PcfFontFile

from alphabet import CHARACTERS, GRAPHIC
from fonts import CAP, FINE, GRAPHICS, HERE, MARGIN, TALL, TOP, Glyph, Typeface, font_files

Dots = list[tuple[float, float]]
"""Each dot's place, from 0 to 1 across a capital and down it."""


class DotFont(NamedTuple):
    """Each character's dots, and the size of a capital in dots."""

    characters: dict[str, Dots]
    columns: int
    rows: int


@cache
def skeletons() -> dict[str, list[str]]:
    rows = (row.split() for row in (HERE / "strokes.txt").read_text().splitlines() if not row.startswith("//"))
    return {character: forms for character, *forms in rows}


def dots_of_skeleton(form: str, columns: int, rows: int, has_half_dots: bool, random: Random, jitter: float) -> Dots:
    """Draws a form's strokes on a grid. `jitter` is the chance that a point is moved one step sideways."""
    grid = np.zeros((rows * 2, columns), np.uint8)
    for stroke in form.split("/"):
        points = [(int(x), int(y)) for x, y in zip(stroke[::2], stroke[1::2])]
        moved = {
            it: (min(8, max(0, it[0] + random.choice([-1, 1]) * (random.random() < jitter))), it[1]) for it in points
        }
        # Halves are rounded outwards, so that a symmetrical letter stays so.
        places = [
            (round((x + (x - 4) / 50) * (columns - 1) / 8), round(y * (rows - 1) / 6))
            for x, y in map(moved.__getitem__, points)
        ]
        for (x0, y0), (x1, y1) in zip(places, places[1:] or places):
            steps = max(abs(y1 - y0), -(-abs(x1 - x0) // (1 + has_half_dots)), 1)
            for step in range(steps + 1):
                grid[round(y0 + (y1 - y0) * step / steps), round(x0 + (x1 - x0) * step / steps)] = 1
    return [(x / (columns - 1), y / (rows - 1)) for y, x in np.argwhere(grid)]


def skeleton_font(random: Random) -> DotFont:
    columns, rows = random.choices([(5, 7), (9, 7), (7, 7), (6, 6), (9, 9), (6, 7), (5, 6)], [8, 10, 2, 2, 1, 1, 1])[0]
    jitter = random.choice([0, 0, 0.04, 0.1])
    font = {
        character: dots_of_skeleton(random.choice(forms), columns, rows, columns == 9, random, jitter)
        for character, forms in skeletons().items()
    }
    # Nine columns are five, and the half steps between them.
    return DotFont(font, 5 if columns == 9 else columns, rows)


@cache
def bitmap_font(path: str) -> DotFont:
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(Path(path).read_bytes())))
    pixels = {
        chr(code): np.argwhere(np.array(glyph[3]))[:, ::-1] + glyph[1][:2]
        for code, glyph in enumerate(font.glyph)
        if glyph and chr(code) in CHARACTERS
    }
    corner = pixels["H"].min(0)
    size = pixels["H"].max(0) - corner
    dots = {character: [(x, y) for x, y in (own - corner) / size] for character, own in pixels.items()}
    return DotFont(dots, size[0] + 1, size[1] + 1)


def graphic(font: dict[str, Dots], columns: int, rows: int, random: Random) -> Dots:
    """An inverse character, or a pattern of blocks or lines that fills its cell."""
    cell = [(x, y) for x in range(columns + 1) for y in range(rows + random.randint(0, 1))]
    holes = {(round(x * (columns - 1)), round(y * (rows - 1))) for x, y in random.choice(list(font.values()))}
    quarters, line = random.randint(1, 15), random.choice([0, columns // 2, columns])
    kept = random.choices(
        [
            [it for it in cell if it not in holes],
            [(x, y) for x, y in cell if quarters >> (2 * x > columns) + 2 * (2 * y >= rows) & 1],
            [(x, y) for x, y in cell if (x + y) % 2],
            [(x, y) for x, y in cell if x == line or y in (0, rows - 1) and line != columns // 2],
            [(x, y) for x, y in cell if abs(x - columns / 2 + 0.5) + abs(y - rows / 2 + 0.5) < columns * 0.65],
        ],
        [12, 4, 1, 1, 2],
    )[0]
    return [(x / (columns - 1), y / (rows - 1)) for x, y in kept]


def dot_matrix_typeface(random: Random) -> Typeface:
    """One printer: its font, its pitch, and the size, shape and wear of its pins."""
    font, columns, rows = skeleton_font(random)
    if random.random() < 0.35:
        bitmaps, columns, rows = bitmap_font(random.choice(font_files("bitmap")))
        font |= {character: dots for character, dots in bitmaps.items() if random.random() < 0.85}
    pitch = random.uniform(10, 19) * FINE
    radius = CAP / rows * random.uniform(0.38, 0.76)
    across = radius * random.uniform(0.75, 1.35) * min(1, pitch / CAP * 1.25)
    width, height = pitch * random.uniform(0.66, 0.92) - 2 * across, CAP - 2 * radius
    left = MARGIN + (pitch - width) / 2
    is_square, second_strike = random.random() < 0.2, random.choice([0, 0, 0, width / columns / 2])
    # Each pin of a print head strikes with its own force, and a little out of line.
    pins = [(random.uniform(random.choice([120, 255, 255]), 255), random.gauss(0, 0.3)) for _ in range(16)]
    damage = random.choice([0, 0, 0.01, 0.04])

    def draw(dots: Dots) -> Glyph:
        ink = np.zeros((TALL, int(pitch) + 2 * MARGIN), np.uint8)
        for x, y in dots:
            force, offset = pins[round(y * (rows - 1))]
            for shift in {0, second_strike} if random.random() >= damage else ():
                # OpenCV is given eighths of a pixel.
                centre = np.array([left + x * width + offset + shift, TOP + radius + y * height]) * 8 - 4
                size = np.array([across, radius]) * 8 - 4
                if is_square:
                    corners = [(centre + sign * size).astype(int).tolist() for sign in (-1, 1)]
                    cv2.rectangle(ink, corners[0], corners[1], (force,), -1, cv2.LINE_8, 3)
                else:
                    middle, axes = centre.astype(int).tolist(), size.astype(int).tolist()
                    cv2.ellipse(ink, middle, axes, 0, 0, 360, (force,), -1, cv2.LINE_8, 3)
        return Glyph(ink, pitch)

    glyphs = {character: [draw(dots)] for character, dots in (font | {" ": []}).items()}
    glyphs[GRAPHIC] = [draw(graphic(font, columns, rows, random)) for _ in range(GRAPHICS)]
    return Typeface(glyphs, is_proportional=False)
