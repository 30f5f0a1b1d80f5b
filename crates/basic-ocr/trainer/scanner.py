"""Wears a printed strip as ink, a copier and a scanner would."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from alphabet import HEIGHT
from fonts import FINE, TALL, Ink

Grey = NDArray[np.float32]

WIDTH = 320
"""The columns of a strip, as the network sees it."""
WIDE = WIDTH * FINE
"""The same as it is printed."""


class Scanner:
    def __init__(self, random: Random, seed: int) -> None:
        self.random = random
        self.grain = np.random.default_rng(seed).standard_normal((512, 2048), np.float32)

    def grains(self, height: int, width: int) -> Grey:
        """White noise, cut from one sheet of it, which is far quicker than making more."""
        y, x = self.random.randrange(512 - height), self.random.randrange(2048 - width)
        return self.grain[y : y + height, x : x + width]

    def mottle(self, size: float) -> Grey:
        """Noise that changes over about `size` pixels."""
        return np.asarray(cv2.resize(self.grains(int(TALL / size) + 2, int(WIDE / size) + 2), (WIDE, TALL)), np.float32)

    def scan(self, printed: Ink) -> Grey:
        random = self.random
        scale, slant, tilt = random.uniform(0.84, 1.12), random.gauss(0, 0.04), random.gauss(0, 0.004)
        slant -= 0.18 * (random.random() < 0.03)
        drop = TALL / 2 * (1 - scale) + random.gauss(-0.3, 2.4) - tilt * WIDE / 2
        warp = np.array([[1, slant, -slant * TALL / 2], [tilt, scale, drop]])
        ink: Grey = np.asarray(cv2.warpAffine(printed, warp, (WIDE, TALL)) / np.float32(255), np.float32)
        for _ in range(random.choice([0, 0, 0, 2, 6])):
            cv2.circle(ink, (random.randrange(WIDE), random.randrange(TALL)), random.randint(0, 1), (1,), -1)

        # Ink spreads or fades, unevenly, and a copier then makes it black or white.
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), random.uniform(0.6, 1.9)), np.float32)
        ink *= 1 + self.mottle(random.uniform(15, 90)) * random.uniform(0, 0.2)
        ink *= 1 + self.mottle(random.uniform(1.5, 5)) * random.uniform(0, 0.3)
        ink /= peak(ink)
        if random.random() < 0.6:
            ink = np.clip((ink - random.uniform(0.2, 0.58)) * random.uniform(2, 8) + 0.5, 0, 1)
            ink -= ink.min()

        # The scanner's own resolution, at its lowest six pixels to a capital.
        coarse = random.choice([1, 1, random.uniform(0.4, 1), random.uniform(0.4, 0.8)])
        small = cv2.resize(
            cv2.GaussianBlur(ink, (0, 0), random.uniform(0.5, 0.95) / coarse), None, fx=coarse / FINE, fy=coarse / FINE
        )
        if coarse > 0.6 and random.random() < 0.12:
            small = (small > random.uniform(0.3, 0.5)).astype(np.float32)
        small = small + self.grains(*small.shape) * random.choice([0.005, 0.02, 0.04, 0.07])
        strip = np.asarray(cv2.resize(small, (WIDTH, HEIGHT)), np.float32)
        if random.random() < 0.15:
            strip += np.asarray(cv2.GaussianBlur(strip[:, ::-1], (0, 0), 1.5)) * random.uniform(0, 0.25)
        strip = np.clip(strip / peak(strip) * random.uniform(0.7, 1.15) + random.uniform(-0.04, 0.1), 0, 1.2)
        return np.asarray(strip ** random.uniform(0.8, 1.25), np.float32)


def peak(ink: Grey) -> float:
    """How dark the strokes are."""
    sample = ink[::2, ::3]
    strokes = sample[sample > sample.max() / 4]
    return max(float(np.sort(strokes)[len(strokes) * 9 // 10]), 0.2) if len(strokes) else 1.0
