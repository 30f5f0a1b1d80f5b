import re
import sys
from itertools import pairwise

from machine import Fields, Machine, Span, numbered_lines, word
from machines.sinclair import BLOCK, QUADRANTS, neutral_glyph, quadrants, tokenise

VARS, PROG, E_LINE, UDG, FONT = 23627, 23635, 23641, 23675, 0x3D00
KEYWORDS = {name: code for code, name in enumerate(
    "RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,"
    "PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,STEP,DEF FN,CAT,FORMAT,MOVE,ERASE,OPEN #,CLOSE #,"
    "MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,BRIGHT,INVERSE,OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,RESTORE,NEW,"
    "BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE,"
    "IF,CLS,DRAW,CLEAR,RETURN,COPY".split(","), 165)}
KEYWORDS |= {"GOTO": KEYWORDS["GO TO"], "GOSUB": KEYWORDS["GO SUB"]}
CHARACTER = BLOCK + r"|\\\{\d+\}|\\[a-u*\\]|."


def mirrored(block: int) -> int:
    """The Spectrum numbers a block's quadrants from the right."""
    return (block & 5) << 1 | (block & 10) >> 1


def encode(char: str) -> int:
    if len(char) == 1:
        return ord(char)
    if re.fullmatch(BLOCK, char):
        return 128 + mirrored(quadrants(char))
    return int(char[2:-1]) if char[1] == "{" else {"*": 127, "\\": 92}.get(char[1], 144 + ord(char[1]) - ord("a"))


def first_program(tape: bytes) -> Fields:
    blocks, at = [], 0
    while at < len(tape):
        blocks.append(tape[at + 2:at + 2 + word(tape, at)])
        at += 2 + word(tape, at)
    for header, body in pairwise(blocks):
        if len(header) == 19 and header[:2] == b"\0\0":
            start = word(header, 14)
            return {"image": body[1:1 + word(header, 12)], "program_size": word(header, 16),
                    "auto_start": start if start < 0x4000 else None, "lines": []}
    sys.exit("record: the tape holds no BASIC program")


def prepare(data: bytes, suffix: str) -> Fields:
    if suffix == ".tap":
        return first_program(data)
    return {"lines": [tokenise(line, KEYWORDS, CHARACTER, encode) for line in numbered_lines(data)]}


def spans(memory: bytes) -> dict[str, Span]:
    return {"program": (word(memory, PROG), word(memory, VARS)), "screen": (0x4000, 0x5800),
            "attributes": (0x5800, 0x5B00), "variables": (word(memory, VARS), word(memory, E_LINE))}


def argument_slots(memory: bytes) -> list[int]:
    """The five bytes after each DEF FN parameter are scratch: leftovers at first, then the latest argument."""
    slots: list[int] = []
    start = word(memory, PROG)
    program = memory[start:word(memory, VARS)]
    for heading in re.finditer(rb"(?s)\xce *[A-Za-z][ $]*\(((?: *[A-Za-z][ $]*\x0e.{5} *,?)+)\)", program):
        for slot in re.finditer(rb"(?s)\x0e.{5}", heading[1]):
            at = start + heading.start(1) + slot.start() + 1
            slots += range(at, at + 5)
    return slots


def text(memory: bytes) -> list[str]:
    """Inverse reads as plain, a redefined UDG as a circled letter, anything unknown as a shade."""
    def glyph(at: int) -> bytes:
        return memory[at:at + 8]
    known = {glyph(word(memory, UDG) + 8 * n): chr(ord("ⓐ") + n) for n in range(21)}
    known |= {glyph(FONT + 8 * n): {64: "£", 95: "©"}.get(n, chr(32 + n)) for n in range(96)}
    known = {bytes(255 - row for row in rows): char for rows, char in known.items()} | known
    halves = (0, 0xF0, 0x0F, 0xFF)
    known |= {bytes([halves[n & 3]] * 4 + [halves[n >> 2]] * 4): QUADRANTS[n] for n in range(16)}
    rows = (0x4000 + (row & 24) * 256 + (row & 7) * 32 for row in range(24))
    return ["".join(known.get(memory[at:at + 2048:256], "▒") for at in range(row, row + 32)) for row in rows]


def neutral_font() -> bytes:
    """The bytes of spectrum-neutral.font."""
    return bytes(8) + b"".join(map(neutral_glyph, range(33, 128)))


MACHINE = Machine(
    name="spectrum", mame=["spectrum", "-exp", "", "-ram", "48K"], clock_hz=3_500_000,
    roms={"spectrum.rom": (16384, "5ea7c2b824672e914525d1d5c419d71b84a426a2")},
    prepare=prepare, spans=spans, text=text, cursor=argument_slots, charset="machines/spectrum-neutral.font")
