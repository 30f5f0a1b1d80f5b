"""What the recorder needs to know about one machine. Each lives in machines/NAME.py."""
import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field

NAMES = ("generic", "mbasic", "c64", "coco", "dragon", "mc10", "zx81", "spectrum")
Span = tuple[int, int]  # start, end (exclusive)
Fields = dict[str, object]  # becomes a Lua table


@dataclass
class Machine:
    name: str
    mame: list[str]                             # driver, then its options
    roms: dict[str, tuple[int, str]]            # MAME's file name -> (size, SHA-1)
    clock_hz: float
    prepare: Callable[[bytes, str], Fields]     # (file, suffix) -> fields for machines/NAME.lua
    spans: Callable[[bytes], dict[str, Span]]   # 64K of memory -> the parts worth comparing
    text: Callable[[bytes], list[str]]          # 64K of memory -> the screen, for people to read
    cursor: Callable[[bytes], list[int]] = lambda memory: []  # addresses that blink
    generated: dict[str, bytes] = field(default_factory=dict)  # further files for the ROM folder
    charset: str | None = None                  # neutral font put in place of the ROM's


def load(name: str) -> Machine:
    machine: Machine = importlib.import_module(f"machines.{name}").MACHINE
    return machine


def numbered_lines(data: bytes) -> list[str]:
    """The lines of a text listing that begin with a number, whatever ends them."""
    lines = re.split(r"\r\n|\r|\n", data.decode("latin-1").split("\x1a")[0])
    return [line.lstrip() for line in lines if re.match(r"\s*\d", line)]


def word(memory: bytes, address: int) -> int:
    """Low byte first."""
    return int.from_bytes(memory[address:address + 2], "little")


def six_bit_character(code: int) -> str:
    """For the low six bits of a screen code, on machines whose codes 0 to 31 are @, the letters and so on."""
    return chr(code & 63 if code & 32 else code & 31 | 64)
