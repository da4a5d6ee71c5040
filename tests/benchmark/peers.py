#!/usr/bin/env python3
"""Races offstage against other programs, on the same input. Prints Markdown tables."""

import argparse
import json
import tempfile
from pathlib import Path

from races import codec_race, crop_race, inspect_race, render_race, screenshot_race
from running import ROOT, header, machine, row

# Each has ROWS, HEADINGS, cells(result), and run(names, flags, folder, out), which yields each
# name with its result. A result with a "failure" fails the command.
RACES = {"render": render_race, "codecs": codec_race, "crop": crop_race, "inspect": inspect_race,
         "screenshots": screenshot_race}
NAMES = [name for race in RACES.values() for name in race.ROWS]


def known_names(text):
    names = text.split(",")
    for name in names:
        if name not in NAMES:
            raise argparse.ArgumentTypeError(
                f"no row is called {name}; allowed: {', '.join(NAMES)}")
    return names


def run_race(race, names, flags):
    if not flags.json:
        print()
        header(*race.HEADINGS)
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        out = flags.out or folder / "out"
        out.mkdir(parents=True, exist_ok=True)
        for name, result in race.run(names, flags, folder, out):
            results[name] = result
            if not flags.json:
                row(name, *race.cells(result))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offstage", type=Path, default=ROOT / "build" / "offstage",
                        metavar="BINARY", help="race this binary, and build nothing")
    parser.add_argument("--only", type=known_names, action="extend", metavar="NAME,...",
                        help=", ".join(NAMES))
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="keep the documents and pictures that were compared, and the assets")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the tables")
    # At 1 the files are up to 1.6 times as large as at 2. At 6, sharp's default, a request takes up
    # to twice as long, for files that are about a sixth smaller.
    parser.add_argument("--peer-png-level", type=int, choices=range(10), default=2, metavar="N",
                        help="how hard libvips compresses Skia's pictures, 0 to 9 (default: 2)")
    flags = parser.parse_args()
    if not flags.offstage.is_file():
        parser.error(f"no binary is at {flags.offstage}")

    report = {"machine": machine()}
    if not flags.json:
        print(report["machine"])
    failures = []
    for title, race in RACES.items():
        if names := [name for name in race.ROWS if name in (flags.only or NAMES)]:
            report[title] = run_race(race, names, flags)
            failures += [f"{name}: {result['failure']}" for name, result in report[title].items()
                         if "failure" in result]
    if flags.json:
        print(json.dumps(report, indent=2))
    if failures:
        raise SystemExit("\n".join(failures))


if __name__ == "__main__":
    main()
