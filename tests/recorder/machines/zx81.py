import re
import sys

from machine import Fields, Machine, Span, numbered_lines, word
from machines.sinclair import BLOCK, QUADRANTS, neutral_glyph, quadrants, tokenise

D_FILE, VARS, E_LINE, PROGRAM = 16396, 16400, 16404, 16509
GLYPHS = QUADRANTS[:8] + '▒░░"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'
KEYWORDS = {"RND": 64, "INKEY$": 65, "PI": 66} | {name: code for code, name in enumerate(
    "AT,TAB,?,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,USR,STR$,CHR$,NOT,**,OR,AND,<=,>=,<>,"
    "THEN,TO,STEP,LPRINT,LLIST,STOP,SLOW,FAST,NEW,SCROLL,CONT,DIM,REM,FOR,GOTO,GOSUB,INPUT,LOAD,LIST,LET,PAUSE,"
    "NEXT,POKE,PRINT,PLOT,RUN,SAVE,RAND,IF,CLS,UNPLOT,CLEAR,RETURN,COPY".split(","), 193) if name != "?"}
SPECIAL = {"\\##": 8, "\\,,": 9, "\\~~": 10, "\\@@": 136, "\\;;": 137, "\\!!": 138, '""': 192, "#": 12}
CHARACTER = "|".join([BLOCK, *map(re.escape, SPECIAL), "%.", "."])


def encode(char: str) -> int:
    if char in SPECIAL:
        return SPECIAL[char]
    if re.fullmatch(BLOCK, char):
        block = quadrants(char)
        return block if block < 8 else 128 + 15 - block
    if len(char) == 2:
        return 128 + encode(char[1])
    if char.upper() not in GLYPHS:
        sys.exit(f"record: the ZX81 has no {char!r}")
    return GLYPHS.index(char.upper())


def prepare(data: bytes, suffix: str) -> Fields:
    if suffix in (".p", ".81"):
        return {"image": data[:word(data, E_LINE - 16393) - 16393], "lines": []}
    return {"lines": [tokenise(line, KEYWORDS, CHARACTER, encode) for line in numbered_lines(data)]}


def spans(memory: bytes) -> dict[str, Span]:
    screen, variables = word(memory, D_FILE), word(memory, VARS)
    return {"D_FILE": (D_FILE, D_FILE + 2), "VARS": (VARS, VARS + 2), "program": (PROGRAM, screen),
            "screen": (screen, variables), "variables": (variables, word(memory, E_LINE))}


def text(memory: bytes) -> list[str]:
    """Inverse letters read as lower case, other inverse signs as plain."""
    def glyph(code: int) -> str:
        if 128 <= code < 136:
            return QUADRANTS[15 - (code - 128)]
        return GLYPHS[code & 63].lower() if code & 128 else GLYPHS[code & 63]
    rows = memory[word(memory, D_FILE) + 1:word(memory, VARS) - 1].split(b"\x76")
    return ["".join(map(glyph, row)) for row in rows]


def neutral_font() -> bytes:
    """The bytes of zx81-neutral.font."""
    halves, grey = (0, 0xF0, 0x0F, 0xFF), [0xAA, 0x55] * 2
    blocks = [[halves[n & 3]] * 4 + [halves[n >> 2]] * 4 for n in range(8)]
    shades = [grey + grey, [0] * 4 + grey, grey + [0] * 4]
    return b"".join([*map(bytes, blocks + shades), *map(neutral_glyph, range(11, 64))])


MACHINE = Machine(
    name="zx81", mame=["zx81", "-bios", "2nd", "-ram", "16K"], clock_hz=3_250_000,  # MAME's "2nd" is edition 3
    roms={"zx81a.rom": (8192, "7b143ee964e9ada89d1f9e88f0bd48d919184cfc")},
    prepare=prepare, spans=spans, text=text, charset="machines/zx81-neutral.font")
