"""Typefaces made at random: dot matrices from skeletons and bitmap fonts, and type from outline fonts."""

import gzip
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, PcfFontFile

from alphabet import CAPITAL, CHARACTERS, GRAPHIC, HEIGHT

Ink = NDArray[np.uint8]
Dots = list[tuple[float, float]]
"""Each dot's place, from 0 to 1 across a capital and down it."""

FINE = 2
"""Glyphs are drawn this many times larger than the network sees them."""
TALL, CAP = HEIGHT * FINE, CAPITAL * FINE
TOP = (TALL - CAP) // 2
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
    is_proportional: bool


@cache
def font_files(kind: str) -> list[str]:
    rows = (row.split("\t") for row in (HERE / "fonts.tsv").read_text().splitlines())
    return [path for own, _package, _licence, path in rows if own == kind]


@cache
def skeletons() -> dict[str, list[str]]:
    rows = (row.split() for row in (HERE / "strokes.txt").read_text().splitlines() if not row.startswith("//"))
    return {character: forms for character, *forms in rows}


def dots_of_skeleton(form: str, columns: int, rows: int, has_half_dots: bool, random: Random, whim: float) -> Dots:
    grid = np.zeros((rows * 2, columns), np.uint8)
    for stroke in form.split("/"):
        points = [(int(x), int(y)) for x, y in zip(stroke[::2], stroke[1::2])]
        moved = {
            it: (min(8, max(0, it[0] + random.choice([-1, 1]) * (random.random() < whim))), it[1]) for it in points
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


def skeleton_font(random: Random) -> tuple[dict[str, Dots], int, int]:
    columns, rows = random.choices([(5, 7), (9, 7), (7, 7), (6, 6), (9, 9), (6, 7), (5, 6)], [8, 10, 2, 2, 1, 1, 1])[0]
    whim = random.choice([0, 0, 0.04, 0.1])
    font = {
        character: dots_of_skeleton(random.choice(forms), columns, rows, columns == 9, random, whim)
        for character, forms in skeletons().items()
    }
    return font, 5 if columns == 9 else columns, rows


@cache
def bitmap_font(path: str) -> tuple[dict[str, Dots], int, int]:
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(Path(path).read_bytes())))
    pixels = {
        chr(code): np.argwhere(np.array(glyph[3]))[:, ::-1] + glyph[1][:2]
        for code, glyph in enumerate(font.glyph)
        if glyph and chr(code) in CHARACTERS
    }
    corner = pixels["H"].min(0)
    size = pixels["H"].max(0) - corner
    dots = {character: [(x, y) for x, y in (own - corner) / size] for character, own in pixels.items()}
    return dots, size[0] + 1, size[1] + 1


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


def dot_matrix(random: Random) -> Typeface:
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


@cache
def outline_font(path: str) -> dict[str, Glyph]:
    font = ImageFont.truetype(path, 200)
    font = ImageFont.truetype(path, 200 * CAP / -font.getbbox("H", anchor="ls")[1])

    def draw(character: str) -> Glyph:
        advance = font.getlength(character)
        image = Image.new("L", (int(advance) + 2 * MARGIN, TALL))
        ImageDraw.Draw(image).text((MARGIN, TOP + CAP), character, 255, font, anchor="ls")
        return Glyph(np.array(image), advance)

    return {character: draw(character) for character in CHARACTERS[:-2] + "“”’"}


def margin_symbol(random: Random) -> Glyph:
    """A star, a disc, a triangle or a square, as books put beside the lines that differ by machine."""
    radius, corners = random.uniform(0.45, 0.65) * CAP, random.choice([3, 4, 10, 12, 24])
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + (
        np.pi / 4 if corners == 4 else random.choice([0, np.pi])
    )
    radii = radius * np.resize([1, 0.45 if corners in (10, 12) else 1], corners) * (1.2 if corners < 24 else 0.95)
    points = np.stack([MARGIN + radius + radii * np.sin(angles), TALL / 2 + radii * np.cos(angles)], 1)
    ink = np.zeros((TALL, int(2 * radius) + 2 * MARGIN), np.uint8)
    is_hollow = corners != 24 and random.random() < 0.3
    cv2.drawContours(ink, [points.astype(np.int32)], 0, (255,), 3 if is_hollow else -1)
    return Glyph(ink, 2 * radius + 2)


def type_face(random: Random, is_proportional: bool) -> Typeface:
    files = font_files("proportional" if is_proportional else "typewriter")
    font, other = outline_font(random.choice(files)), outline_font(random.choice(files))
    pitch = random.uniform(10, 18) * FINE
    stretch = random.uniform(0.8, 1.2) if is_proportional else pitch / font["H"].advance
    looseness = random.uniform(0.92, 1.1)
    is_slashed, star_drop = random.random() < 0.25, random.choice([0, 3, 6])

    def draw(character: str) -> Glyph:
        source = other if not is_proportional and random.random() < 0.15 else font
        ink, own = source[character].ink, source[character].advance
        advance = own * stretch * looseness if is_proportional else pitch
        scale = advance / own / looseness
        ink_rows = np.flatnonzero(ink.any(1))
        drop = star_drop if character == "*" and ink_rows.mean() < TALL / 2 - 4 else random.gauss(0, 0.4)
        shift = MARGIN + advance / 2 - (MARGIN + own / 2) * scale + random.gauss(0, 0.5)
        moved = cv2.warpAffine(ink, np.array([[scale, 0, shift], [0, 1, drop]]), (int(advance) + 2 * MARGIN, TALL))
        if character == "0" and is_slashed:
            cv2.line(moved, (MARGIN + int(advance * 0.8), TOP), (MARGIN + int(advance * 0.2), TOP + CAP), (255,), 3)
        return Glyph(np.asarray(moved, np.uint8), advance)

    glyphs = {character: [draw(character)] for character in font}
    curly = {'"': glyphs.pop("“") + glyphs.pop("”"), "'": glyphs.pop("’")}
    glyphs |= curly if is_proportional and random.random() < 0.5 else {}
    glyphs[GRAPHIC] = [margin_symbol(random) for _ in range(GRAPHICS)]
    return Typeface(glyphs, is_proportional)


def typeface(random: Random) -> Typeface:
    kind = random.random()
    return dot_matrix(random) if kind < 0.62 else type_face(random, is_proportional=kind > 0.89)
