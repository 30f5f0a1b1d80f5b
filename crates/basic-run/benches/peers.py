#!/usr/bin/env python3
"""Time the programs in programs/ on basic-run and on whichever peers are on PATH. See docs/speed.md."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]

# Loops, arrays and strings. The others are shown, but time the host's sines or its standard output.
IN_MEAN = ["bm1", "bm2", "bm3", "bm4", "bm5", "bm6", "bm7", "sieve", "strings"]
OTHERS = ["bm8", "screen"]

FOX_AND_GEESE = "Fox and Geese, thinking (CoCo)"


def seconds(command: list[str], rounds: int, last_words: str) -> float:
    """The least wall time of some runs, each of which must print `last_words`."""
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryFile() as output:
            # No timeout is given: Python would wait for one by polling, in steps of 50 ms.
            start = time.perf_counter()
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, check=False)
            times.append(time.perf_counter() - start)
            output.seek(max(0, output.seek(0, os.SEEK_END) - 4000))
            printed = output.read().decode(errors="replace")
        if last_words not in printed:
            sys.exit(f"{' '.join(command)} did not finish:\n{printed}")
    return min(times)


def row(title: str, times: list[float]) -> str:
    peers = [f"{peer * 1000:.0f} ms ({peer / times[0]:.2f}x)" for peer in times[1:]]
    return "| " + " | ".join([title, f"{times[0] * 1000:.0f} ms", *peers]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--basic-run", default=str(ROOT / "target/release/basic-run"))
    parser.add_argument("--rounds", type=int, default=5, help="runs of each program, of which the quickest counts")
    options = parser.parse_args()
    if not shutil.which(options.basic_run):
        sys.exit(f"there is no {options.basic_run}: run `cargo build --release` first, or give --basic-run")

    ours = [options.basic_run, "--headless", "--speed", "max", "--seed", "power-on"]
    interpreters = {"basic-run (C64)": [*ours, "--machine", "c64"]}
    peers = {"Matrix Brandy": ["sbrandy", "-quit"], "cbmbasic": ["cbmbasic"]}
    for name, command in peers.items():
        if shutil.which(command[0]):
            interpreters[name] = command
        else:
            print(f"{command[0]} is not on PATH, so {name} is left out", file=sys.stderr)

    print("| program | " + " | ".join(interpreters) + " |")
    print("| --- " * (1 + len(interpreters)) + "|")
    table = {}
    for program in IN_MEAN + OTHERS:
        listing = str(HERE / "programs" / f"{program}.bas")
        table[program] = [seconds([*command, listing], options.rounds, "DONE") for command in interpreters.values()]
        print(row(program, table[program]), flush=True)
        if program == IN_MEAN[-1]:
            print(row("**geometric mean**", [statistics.geometric_mean(times) for times in zip(*table.values())]))

    # The peers have no graphics. The machine plays a whole game against itself.
    game = [*ours, "--machine", "coco", "--max-seconds", "3600", "--keys", "{wait 5}33N"]
    print(row(FOX_AND_GEESE, [seconds([*game, str(ROOT / "listings/fox-and-geese.bas")], options.rounds, "AGAIN")]))


if __name__ == "__main__":
    main()
