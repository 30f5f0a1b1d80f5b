"""What the ZX81 and the Spectrum have in common."""
import re
from collections.abc import Callable

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # bit 0 top left, 1 top right, 2 bottom left, 3 bottom right
BLOCK = r"\\[ '.:]{2}"          # left half, right half: ' is the top, . the bottom, : both


def quadrants(block: str) -> int:
    half = {" ": 0, "'": 1, ".": 4, ":": 5}
    return half[block[1]] | half[block[2]] << 1


def tokenise(line: str, keywords: dict[str, int], character: str, encode: Callable[[str], int]) -> bytes:
    """The edit line as its keys would leave it. `character` is the pattern of one character or escape.

    Outside quotes and REM, keywords become tokens unless a letter touches them, and spaces are dropped.
    """
    spelled = (("(?<![A-Za-z])" if name[0].isalpha() else "") + re.escape(name)
               + ("(?![A-Za-z])" if name[-1].isalpha() else "") for name in sorted(keywords, key=len, reverse=True))
    pieces = rf'(?<![A-Za-z])(REM)(?![A-Za-z]) ?(.*)|"((?:""|\\.|[^"])*)"|({"|".join(spelled)})| |({character})'
    out = []
    for match in re.finditer(pieces, line):
        rem, remark, quoted, keyword, other = match.groups()
        if rem:
            out += [keywords[rem], *map(encode, re.findall(character, remark))]
        elif quoted is not None:
            out += map(encode, ['"', *re.findall(character, quoted), '"'])
        elif keyword or other:
            out.append(keywords[keyword] if keyword else encode(other))
    return bytes(out)


def neutral_glyph(code: int) -> bytes:
    """An arbitrary pattern, never the inverse of another. The .font files are made of these."""
    return bytes([code, *((code * 37 + row * 73) * (code + row * 2 + 1) % 251 for row in range(1, 8))])
