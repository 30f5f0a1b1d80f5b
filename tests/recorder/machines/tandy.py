"""What the Color Computer and the MC-10 share: byte order, tape format, video chip, line editor."""
from machine import Fields, numbered_lines, six_bit_character


def word(memory: bytes, address: int) -> int:
    return int.from_bytes(memory[address:address + 2], "big")


def typed(listing: bytes) -> Fields:
    return {"typed": "".join(line + "\r" for line in [*numbered_lines(listing), "CLS:RUN"]).encode("latin-1")}


def tokenised(image: bytes) -> Fields:
    return {"image": image, **typed(b"")}


def tape(data: bytes) -> Fields:
    """The first file on a tape. A block is 55 3C, kind (0 name, 1 data, 255 end), length, bytes, checksum."""
    blocks, at = [], 0
    while (at := data.find(b"\x55\x3c", at)) >= 0 and data[at + 2] != 0xFF:
        blocks.append(data[at + 4:at + 4 + data[at + 3]])
        at += 5 + data[at + 3]
    if not blocks or blocks[0][8:9] != b"\0":
        raise SystemExit("record: the tape does not begin with a BASIC program")
    is_text = blocks[0][9] == 0xFF
    return (typed if is_text else tokenised)(b"".join(blocks[1:]))


def vdg_text(screen: bytes) -> list[str]:
    """Inverse letters read as lower case, block graphics as a shade."""
    def glyph(code: int) -> str:
        if code >= 128:
            return "▒"
        char = six_bit_character(code)
        return char if code & 64 else char.lower()
    return ["".join(map(glyph, screen[at:at + 32])) for at in range(0, 512, 32)]
