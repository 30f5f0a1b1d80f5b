from machine import Fields, Machine, numbered_lines


def prepare(data: bytes, suffix: str) -> Fields:
    return {"lines": [line.encode("latin-1") for line in numbered_lines(data)]}


MACHINE = Machine(
    name="generic", mame=["al8800bt", "-rs232", ""], clock_hz=2_000_000,
    roms={"8kbas.bin": (8192, "2fa0495dc2effaeef0f5148aad7f62b9ef8d4112")},
    generated={"turnmon.bin": bytes(256), "88dskrom.bin": bytes(256)},
    prepare=prepare, spans=lambda memory: {}, text=lambda memory: [])
