from machine import Fields, Machine, Span
from machines.tandy import tape, typed, vdg_text, word

TXTTAB, VARTAB, ARYEND, CURPOS = 0x93, 0x95, 0x99, 0x4280
SCREEN, SCREEN_END = 0x4000, 0x4200


def prepare(data: bytes, suffix: str) -> Fields:
    return tape(data) if suffix in (".c10", ".cas") else typed(data)


def spans(memory: bytes) -> dict[str, Span]:
    return {"program": (word(memory, TXTTAB), word(memory, VARTAB)), "screen": (SCREEN, SCREEN_END),
            "variables": (word(memory, VARTAB), word(memory, ARYEND))}


MACHINE = Machine(
    name="mc10", mame=["mc10", "-ram", "20K"], clock_hz=894886,
    roms={"mc10.rom": (8192, "4afff2b4c120334481aab7b02c3552bf76f1bc43")},
    prepare=prepare, spans=spans, text=lambda memory: vdg_text(memory[SCREEN:SCREEN_END]),
    cursor=lambda memory: [word(memory, CURPOS)])
