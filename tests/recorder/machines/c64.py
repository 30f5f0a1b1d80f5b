import re

from machine import Fields, Machine, Span, numbered_lines, six_bit_character, word

TXTTAB, VARTAB, STREND, BLNSW, PNT, PNTR, COLOUR = 0x2B, 0x2D, 0x31, 0xCC, 0xD1, 0xD3, 0xD800
ESCAPES = {
    "wht": 5, "swlc": 14, "down": 17, "rvon": 18, "home": 19, "del": 20, "red": 28, "rght": 29, "grn": 30,
    "blu": 31, "orng": 129, "swuc": 142, "blk": 144, "up": 145, "rvof": 146, "clr": 147, "inst": 148,
    "brn": 149, "lred": 150, "gry1": 151, "gry2": 152, "lgrn": 153, "lblu": 154, "gry3": 155, "pur": 156,
    "left": 157, "yel": 158, "cyn": 159}


def petscii(line: str) -> bytes:
    """Letters of either case are unshifted; the screen editor drops trailing spaces."""
    def escape(match: re.Match[str]) -> str:
        name = match[1].lower()
        return chr(int(name[1:], 16) if name[0] == "$" else ESCAPES[name])
    codes = re.sub(r"\{([^}]+)\}", escape, line.rstrip(" ").upper()).encode("latin-1")
    if len(codes) > 88:
        raise SystemExit(f"record: too long for the input buffer: {line}")
    return codes


def prepare(data: bytes, suffix: str) -> Fields:
    if suffix == ".prg":
        return {"lines": [], "program": data[2:]}
    return {"lines": [petscii(line) for line in numbered_lines(data)]}


def video_bank(memory: bytes) -> int:
    return (~memory[0xDD00] & 3) << 14


def screen_at(memory: bytes) -> int:
    return video_bank(memory) + (memory[0xD018] >> 4 << 10)


def spans(memory: bytes) -> dict[str, Span]:
    screen, bank, glyphs = screen_at(memory), video_bank(memory), (memory[0xD018] & 14) << 10
    found = {"program": (word(memory, TXTTAB), word(memory, VARTAB)), "screen": (screen, screen + 1000),
             "colour": (COLOUR, COLOUR + 1000), "variables": (word(memory, VARTAB), word(memory, STREND))}
    if memory[0xD011] & 32:
        found["bitmap"] = (bank + (glyphs & 0x2000), bank + (glyphs & 0x2000) + 8000)
    elif (bank + glyphs) & 0x7000 != 0x1000:  # there the video chip sees the character ROM
        found["characters"] = (bank + glyphs, bank + glyphs + 2048)
    return found


def text(memory: bytes) -> list[str]:
    """Reversed letters read as lower case, graphics and reversed spaces as shades."""
    def glyph(code: int) -> str:
        if code & 64 or code == 160:
            return "█" if code == 160 else "▒"
        char = six_bit_character(code)
        return char.lower() if code & 128 else char
    screen = screen_at(memory)
    return ["".join(map(glyph, memory[at:at + 40])) for at in range(screen, screen + 1000, 40)]


def cursor(memory: bytes) -> list[int]:
    at = word(memory, PNT) + memory[PNTR]
    return [] if memory[BLNSW] else [at, COLOUR + (at & 1023)]


def pla() -> bytes:
    """The address decoder's published equations, less those for cartridges, as an 82S100 fuse map."""
    inputs = "cas loram hiram charen va14 a15 a14 a13 a12 ba aec read exrom game va13 va12".split()
    outputs = "casram basic kernal charom grw io roml romh".split()  # all but casram are inverted
    page_d = "a15 a14 !a13 a12 !aec"
    terms = [("loram hiram a15 !a14 a13 !aec read", "casram basic"), ("hiram a15 a14 a13 !aec read", "casram kernal"),
             ("va14 !va13 va12 aec", "casram charom"), (f"!cas {page_d} !read", "grw"), ("cas", "casram")]
    for ram in ("hiram", "loram"):
        terms += [(f"{ram} !charen {page_d} read", "casram charom"),
                  (f"{ram} charen {page_d} ba read", "casram io"), (f"{ram} charen {page_d} !read", "casram io")]
    fuses = []
    for needs, drives in terms + [("", "")] * (48 - len(terms)):
        fuses += [literal not in needs.split() for name in inputs for literal in ("!" + name, name)]
        fuses += [name not in drives.split() for name in outputs]
    fuses += [name != "casram" for name in outputs]
    return len(fuses).to_bytes(4, "big") + sum(fuse << n for n, fuse in enumerate(fuses)).to_bytes(241, "little")


MACHINE = Machine(
    name="c64", mame=["c64p", "-iec8", "", "-tape", ""], clock_hz=985248,
    roms={"901226-01.u3": (8192, "79015323128650c742a3694c9429aa91f355905e"),
          "901227-03.u4": (8192, "1d503e56df85a62fee696e7618dc5b4e781df1bb"),
          "901225-01.u5": (4096, "adc7c31e18c7c7413d54802ef2f4193da14711aa")},
    generated={"906114-01.u17": pla()}, charset="machines/c64.font",
    prepare=prepare, spans=spans, text=text, cursor=cursor)
