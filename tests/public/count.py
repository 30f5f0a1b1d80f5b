#!/usr/bin/env python3
"""Repeats the manual's figures for other people's files. The README beside this script says what it needs."""
import argparse
import csv
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

OUTCOMES = ("right", "wrong, and doubted", "wrong, and not doubted", "lost")
FALSE_ALARM = "right, but doubted"
# These findings say nothing about how a line was read.
BESIDE_THE_POINT = {"disk-memory", "long-line", "name-collision", "rom-call", "unreachable"}
# One page of a longer listing has these whatever was read.
OF_A_FRAGMENT = {"missing-line", "missing-partner", "never-read", "never-set"}
STRING_OR_REMARK = re.compile(r'''(?P<string>"[^"]*"?)|(?P<remark>(?:^\d+|:|THEN)(?:REM|')).*''')

Row = dict[str, str]


class File(NamedTuple):
    """A file in a public repository. `GAMES.zip!/A.bas` is one in an archive."""

    machine: str
    repo: str
    commit: str
    path: str

    def read(self) -> bytes:
        archive, is_member, member = self.path.partition(".zip!/")
        if is_member:
            return zipfile.ZipFile(io.BytesIO(self._replace(path=archive + ".zip").read())).read(member)
        clone = Path(os.environ.get("BASIC_REPOS") or sys.exit("set BASIC_REPOS"), self.repo.replace("/", "+"))
        if (clone / "repo").is_dir():
            clone /= "repo"
        return run(["git", "-C", clone, "cat-file", "--end-of-options", "blob", f"{self.commit}:{self.path}"], {0})

    def copy_to(self, folder: Path) -> Path:
        """The copy keeps its name, since an extension is a clue to the format."""
        folder.mkdir(parents=True, exist_ok=True)
        copy = folder / Path(self.path).name
        copy.write_bytes(self.read())
        return copy


def file_of(row: Row) -> File:
    return File(*(row[column] for column in File._fields))


def rows_of(tables: Iterable[Path]) -> list[Row]:
    texts = (table.read_text(encoding="utf-8").splitlines() for table in tables)
    return [row for text in texts for row in csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE)]


def run(command: list[str | Path], statuses: set[int], given: str = "") -> bytes:
    done = subprocess.run(command, input=given.encode(), capture_output=True)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))}: {done.stderr.decode(errors='replace')}")
    return done.stdout


def digest(line: str, with_strings: bool) -> str:
    """What stands for a true line in the tables. Spaces, letter case and the text of a remark do not count."""
    def kept(found: re.Match[str]) -> str:
        return found["remark"] or (found["string"] if with_strings else re.sub(r'[^"]', "", found["string"]))

    packed = STRING_OR_REMARK.sub(kept, "".join(line.split()).upper())
    return hashlib.sha256(packed.lstrip("0").encode()).hexdigest()[:12]


def rescue(basic_run: Path, scan: File, ignored: set[str]) -> tuple[dict[int, str], set[int]]:
    """The lines that `fix` gives, and the numbers of those that it, or `check` after it, doubts."""
    def ask(command: str, file: Path, given: str = "") -> list[Any]:
        # A scan that is refused with status 2 has lost all its lines.
        answer = run([basic_run, command, file, "--machine", scan.machine, "--format", "json"], {0, 1, 2}, given)
        return [json.loads(row) for row in answer.splitlines()]

    with tempfile.TemporaryDirectory() as folder:
        fixed = ask("fix", scan.copy_to(Path(folder)))
    lines = {row["line"]: row["text"] for row in fixed if row.get("text")}
    doubts = [(row["line"], finding["code"]) for row in fixed for finding in row["findings"]]
    doubts += [(row["line"], row["code"]) for row in ask("check", Path("-"), "\n".join(lines.values()) + "\n")]
    return lines, {line for line, code in doubts if code not in ignored}


def count_scans(options: argparse.Namespace) -> None:
    """Print how many lines of real scans `fix` gets right."""
    tallies: dict[str, Counter[str]] = {}
    for scan, true_lines in groupby(rows_of(options.tables), file_of):
        is_picture = not scan.path.lower().endswith(".txt")
        lines, doubted = rescue(options.basic_run, scan, BESIDE_THE_POINT | (OF_A_FRAGMENT if is_picture else set()))
        for truth in true_lines:
            number, tally = int(truth["line"]), tallies.setdefault(truth["kind"], Counter())
            if number in lines and digest(lines[number], with_strings=is_picture) == truth["digest"]:
                tally["right"] += 1
                tally[FALSE_ALARM] += number in doubted
                continue
            outcome = "lost" if number not in lines else f"wrong, and {'' if number in doubted else 'not '}doubted"
            tally[outcome] += 1
            if options.show:
                print(f"{scan.path}: {outcome}: {lines.get(number, number)}", file=sys.stderr)
    print("| kind | lines |", " | ".join((*OUTCOMES, FALSE_ALARM)), "|\n| --- |" + " ---: |" * 6)
    for kind, tally in tallies.items():
        total = sum(tally[outcome] for outcome in OUTCOMES)
        shares = (f"{tally[column] / total:.1%}" for column in (*OUTCOMES, FALSE_ALARM))
        print(f"| {kind} | {total} |", " | ".join(shares), "|")


def copy_programs(options: argparse.Namespace) -> None:
    """Copy the programs out of their clones, and print each one's path and machine, as `survey` takes them."""
    for number, program in enumerate(map(file_of, rows_of(options.tables)), start=1):
        print(program.copy_to(options.to / str(number)), program.machine, sep="\t")


def name_repositories(options: argparse.Namespace) -> None:
    """Print the repositories that these tables and recordings need."""
    places = rows_of(path for path in options.files if path.suffix == ".tsv")
    places += [json.loads(path.read_bytes())["listing"] for path in options.files if path.suffix == ".json"]
    print(*sorted({place["repo"] for place in places}), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    scans = commands.add_parser("scans", help=count_scans.__doc__)
    scans.add_argument("tables", nargs="+", type=Path)
    scans.add_argument("--basic-run", type=Path, default=Path("target/release/basic-run"), metavar="PATH")
    scans.add_argument("--show", action="store_true", help="name each line that is not right")
    scans.set_defaults(action=count_scans)

    programs = commands.add_parser("programs", help=copy_programs.__doc__)
    programs.add_argument("tables", nargs="+", type=Path)
    programs.add_argument("--to", type=Path, required=True, metavar="FOLDER")
    programs.set_defaults(action=copy_programs)

    repositories = commands.add_parser("repositories", help=name_repositories.__doc__)
    repositories.add_argument("files", nargs="+", type=Path)
    repositories.set_defaults(action=name_repositories)

    options = parser.parse_args()
    options.action(options)


if __name__ == "__main__":
    main()
