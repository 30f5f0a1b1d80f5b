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


def seconds(command: list[str], last_words: str) -> float:
    """The wall time of a run, which must print `last_words`."""
    with tempfile.TemporaryFile() as output:
        # No timeout is given: Python would wait for one by polling, in steps of 50 ms.
        start = time.perf_counter()
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, check=False)
        elapsed = time.perf_counter() - start
        output.seek(max(0, output.seek(0, os.SEEK_END) - 4000))
        printed = output.read().decode(errors="replace")
    if last_words not in printed:
        sys.exit(f"{' '.join(command)} did not finish:\n{printed}")
    return elapsed


def least_times(commands: list[list[str]], rounds: int, last_words: str = "DONE") -> list[float]:
    """The least time of each command. They take turns, so that a slow spell of the host falls on all alike."""
    turns = [[seconds(command, last_words) for command in commands] for _ in range(rounds)]
    return [min(times) for times in zip(*turns)]


def row(title: str, times: list[float]) -> str:
    peers = [f"{peer * 1000:.0f} ms ({peer / times[0]:.2f}x)" for peer in times[1:]]
    return "| " + " | ".join([title, f"{times[0] * 1000:.0f} ms", *peers]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--basic-run", default=str(ROOT / "target/release/basic-run"))
    parser.add_argument("--earlier", help="another build of basic-run, to time beside this one")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each program, of which the quickest counts")
    options = parser.parse_args()
    if not shutil.which(options.basic_run):
        sys.exit(f"there is no {options.basic_run}: run `cargo build --release` first, or give --basic-run")

    builds = {"basic-run": options.basic_run} | ({"earlier": options.earlier} if options.earlier else {})
    ours = {name: [path, "--headless", "--speed", "max", "--seed", "power-on"] for name, path in builds.items()}
    interpreters = {name: [*command, "--machine", "c64"] for name, command in ours.items()}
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
        table[program] = least_times([[*command, listing] for command in interpreters.values()], options.rounds)
        print(row(program, table[program]), flush=True)
        if program == IN_MEAN[-1]:
            print(row("**geometric mean**", [statistics.geometric_mean(times) for times in zip(*table.values())]))

    for machine in ["zx81", "spectrum"]:
        words = ["--machine", machine, str(HERE / "sinclair" / f"{machine}.bas")]
        print(row(f"bm7 ({machine})", least_times([[*command, *words] for command in ours.values()], options.rounds)))

    # The peers have no graphics. The machine plays a whole game against itself.
    game = str(ROOT / "listings/fox-and-geese.bas")
    words = ["--machine", "coco", "--max-seconds", "3600", "--keys", "{wait 5}33N", game]
    print(row(FOX_AND_GEESE, least_times([[*command, *words] for command in ours.values()], options.rounds, "AGAIN")))


if __name__ == "__main__":
    main()
