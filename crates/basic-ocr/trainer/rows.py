"""Strips of made-up pages, with their neighbours, rules and drawings, and the label of each character."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from alphabet import CHARACTERS, GRAPHIC, STRIDE
from dot_matrix import dot_matrix_typeface
from fonts import CAP, FINE, MARGIN, TALL, TOP, Glyph, Ink, Typeface
from outlines import margin_symbol, outline_typeface
from scanner import WIDE, WIDTH, Grey, Scanner
from text import Writer

FRAMES = WIDTH // STRIDE
TYPEFACES = 150
SPACE = CHARACTERS.index(" ") + 1
"""The class of a space."""


@dataclass
class Label:
    index: int
    """The character's class."""
    frame: int
    """The frame in which its middle lies."""
    is_proportional: bool


class Row:
    """A strip as it is being printed."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.ink: Ink = np.zeros((TALL, WIDE + 2 * MARGIN), np.uint8)
        self.labels: list[Label] = []
        self.x = random.uniform(0, 40)
        self.unevenness = random.choice([0, 0, 0, 0.8])

    def put(self, character: str, glyph: Glyph, is_proportional: bool) -> None:
        left, middle = round(self.x + self.random.gauss(0, 0.4) + 2), self.x + 2 + glyph.advance / 2
        self.x += glyph.advance
        cell = self.ink[:, max(left, 0) : left + glyph.ink.shape[1]]
        if cell.shape != glyph.ink.shape:
            self.x = WIDE
            return
        np.maximum(cell, np.roll(glyph.ink, round(self.random.gauss(0, self.unevenness)), 0), out=cell)
        index = CHARACTERS.index(character) + 1
        self.labels.append(Label(index, int(middle) // (FINE * STRIDE), is_proportional))

    def print(self, text: str, face: Typeface) -> None:
        for character in text:
            if self.x < WIDE and character in face.glyphs:
                self.put(character, self.random.choice(face.glyphs[character]), face.is_proportional)

    def rule(self) -> None:
        """A bracket or a leader, such as joins a line to a note about it."""
        random, thickness = self.random, self.random.randint(2, 7)
        start = int(self.x) + MARGIN + random.randint(3, 40)
        y = random.randint(TOP, TOP + CAP)
        if random.random() < 0.6:
            top, bottom = random.choice([(-9, 99), (-9, 99), (y - 12, 99), (-9, y + 12)])
            start += 20
            corners = np.array([(start - 20, top), (start, top), (start, bottom), (start - 20, bottom)], np.int32)
            cv2.polylines(self.ink, [corners], False, (255,), thickness)
        self.x = start + random.choice([0, random.randint(110, 300)])
        cv2.line(self.ink, (start, y), (int(self.x), y), (255,), thickness)
        self.x += random.randint(0, 30)

    def scribble(self) -> None:
        """A piece of a drawing."""
        random, start = self.random, int(self.x) + 60
        for _ in range(random.randint(2, 12)):
            centre, axes = (start + random.randint(60, 160), random.randint(0, TALL)), random.choices(range(4, 60), k=2)
            arc = random.randint(0, 360), 0, random.randint(90, 360)
            cv2.ellipse(self.ink, centre, axes, *arc, (random.randint(80, 255),), random.choice([-1, 2, 3, 4, 6]))
        self.x = start + 240


def any_typeface(random: Random) -> Typeface:
    kind = random.random()
    return dot_matrix_typeface(random) if kind < 0.62 else outline_typeface(random, is_proportional=kind > 0.89)


class Press:
    """Prints rows in a stock of typefaces, of which it replaces one now and then."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.faces = [any_typeface(self.random) for _ in range(TYPEFACES)]
        self.prose_faces = [outline_typeface(self.random, is_proportional=True) for _ in range(40)]
        self.scanner = Scanner(self.random, seed)
        self.last = np.zeros((TALL, WIDE), np.uint8)

    def renew(self) -> None:
        self.faces[self.random.randrange(TYPEFACES)] = any_typeface(self.random)

    def row(self) -> tuple[Grey, list[Label]]:
        random, row, writer = self.random, Row(self.random), Writer(self.random)
        face = random.choice(self.faces)
        text = writer.prose() if face.is_proportional and writer.chance(0.3) else writer.line()
        while len(text) < 45 and writer.chance(0.7):
            text += ":" + writer.statement()
        if writer.chance(0.6):
            text = text[random.randrange(max(1, len(text) - 8)) :]
        elif writer.chance(0.2):
            for _ in range(random.randint(1, 4)):
                row.put(GRAPHIC, margin_symbol(random), face.is_proportional)
        elif writer.chance(0.12):
            row.x = -20
            row.rule()
        row.print(text[: random.choice([99, 99, 99, random.randint(1, 20)])], face)
        if row.x < WIDE - 60:
            if ornament := random.choice([row.rule, row.rule, row.scribble, None]):
                ornament()
            row.x += random.uniform(0, 70)
            row.print(" " + writer.prose() * writer.chance(0.5), random.choice(self.prose_faces))
        return self.scanner.scan(self.among_neighbours(row.ink[:, MARGIN:-MARGIN])), without_wide_spaces(row.labels)

    def among_neighbours(self, ink: Ink) -> Ink:
        """Adds the rows above and below, or an underline."""
        random, page = self.random, ink.copy()
        distance = int(CAP * random.uniform(1.1, 1.9))
        neighbour = np.roll(random.choice([ink, self.last]), random.randint(20, 300), 1)
        if random.random() < 0.8:
            np.maximum(page[distance:], neighbour[:-distance], out=page[distance:])
        if random.random() < 0.8:
            np.maximum(page[:-distance], neighbour[distance:], out=page[:-distance])
        if random.random() < 0.06:
            y, start = TALL // 2 + random.choice([1, 1, -1]) * random.randint(20, 30), random.randint(-WIDE, WIDE - 99)
            cv2.line(page, (start, y), (max(start, 0) + random.randint(99, WIDE), y), (255,), random.randint(2, 4))
        self.last = ink
        return page


def without_wide_spaces(labels: list[Label]) -> list[Label]:
    """Only a space between two near characters is to be read. Longer runs are counted by the pitch."""
    is_space = [True, *(label.index == SPACE for label in labels), True]
    return [
        label
        for at, label in enumerate(labels)
        if label.index != SPACE
        or not is_space[at]
        and not is_space[at + 2]
        and labels[at + 1].frame - labels[at - 1].frame < 11
    ]
