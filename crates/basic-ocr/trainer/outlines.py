"""Typewriters' and printers' type, made at random from outline fonts."""

from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from alphabet import CHARACTERS, GRAPHIC
from fonts import CAP, FINE, GRAPHICS, MARGIN, TALL, TOP, Glyph, Typeface, font_files


@cache
def outline_font(path: str) -> dict[str, Glyph]:
    font = ImageFont.truetype(path, 200)
    font = ImageFont.truetype(path, 200 * CAP / -font.getbbox("H", anchor="ls")[1])

    def draw(character: str) -> Glyph:
        advance = font.getlength(character)
        image = Image.new("L", (int(advance) + 2 * MARGIN, TALL))
        ImageDraw.Draw(image).text((MARGIN, TOP + CAP), character, 255, font, anchor="ls")
        return Glyph(np.array(image), advance)

    # Every class but pi and the graphic, and the curly quotes that may stand for straight ones.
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


def outline_typeface(random: Random, is_proportional: bool) -> Typeface:
    """One font, stretched and out of line. A typewriter takes some of its characters from a second."""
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
