from machine import Fields, Machine, Span
from machines.tandy import tape, tokenised, typed, vdg_text, word

TXTTAB, VARTAB, ARYEND, CURPOS = 0x19, 0x1B, 0x1F, 0x88
SCREEN, FIRST_PAGE, PAGES_END = 0x400, 0x600, 0x3600


def prepare(data: bytes, suffix: str) -> Fields:
    if suffix == ".cas":
        return tape(data)
    if data.startswith(b"\xff"):  # as Disk BASIC saves it: FF, length, program
        return tokenised(data[3:3 + word(data, 1)])
    return typed(data)


def spans(memory: bytes) -> dict[str, Span]:
    found = {"program": (word(memory, TXTTAB), word(memory, VARTAB)), "screen": (SCREEN, FIRST_PAGE)}
    reserved_end = min(word(memory, TXTTAB) - 1, PAGES_END)
    if any(memory[FIRST_PAGE:reserved_end]):  # all the pages that PCLEAR has reserved, once one is drawn on
        found["graphics"] = (FIRST_PAGE, reserved_end)
    return found | {"variables": (word(memory, VARTAB), word(memory, ARYEND))}


MACHINE = Machine(
    name="coco", mame=["coco2", "-ext", "", "-ram", "32K"], clock_hz=894886,
    roms={"bas12.rom": (8192, "0f14dc46c647510eb0b7bd3f53e33da07907d04f"),
          "extbas11.rom": (8192, "ad927fb4f30746d820cb8b860ebb585e7f095dea")},
    prepare=prepare, spans=spans, text=lambda memory: vdg_text(memory[SCREEN:FIRST_PAGE]),
    cursor=lambda memory: [word(memory, CURPOS)])
