"""Races `offstage test --expected --actual` against reg-cli, on folders of screenshots."""

import argparse
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from inputs.png import deflated_again
from inputs.screens import cards
from races.racing import ROUNDS, median_and_range
from running import CORES, PEERS

Result = dict[str, Any]

REG_CLI = PEERS / "node_modules" / "reg-cli" / "dist" / "cli.js"
SCREENS = 20
# How many pairs have the same bytes, have only the same pixels, and differ.
ROWS = {"pairs": (800, 100, 100), "pairs-same": (1000, 0, 0), "pairs-changed": (0, 0, 100)}
HEADINGS = ("1280×720", "Same bytes / same pixels / changed", "s, ours / reg-cli's", "Speedup")


def cells(result: Result) -> tuple[str, ...]:
    return (" / ".join(map(str, result["pairs"])), "{:.2f} / {:.2f}".format(*result["seconds"]),
            median_and_range(result["speedups"], 1))


def paint_screens(offstage: Path, folder: Path) -> list[tuple[bytes, bytes, bytes]]:
    """Each screen, the same in other bytes, and the same with one card moved."""
    def paint(document: Result) -> bytes:
        source = folder / "screen.json"
        source.write_text(json.dumps(document | {"output": {"compression": "small"}}))
        return subprocess.check_output([offstage, "render", source, "-o", "-"])

    screens = []
    for seed in range(SCREENS):
        document = cards(1280, 720, seed, photo_like=seed % 4 == 0)
        before = paint(document)
        document["scene"]["children"][seed % 10]["x"] += 3
        screens.append((deflated_again(before, 6), deflated_again(before, 4),
                        deflated_again(paint(document), 6)))
    return screens


def write_pairs(screens: list[tuple[bytes, bytes, bytes]], counts: tuple[int, ...],
                folder: Path) -> set[str]:
    """Returns the names of those that differ."""
    kinds = [kind for kind, count in enumerate(counts) for _ in range(count)]
    names = [f"page-{index % 25}/{index}.png" for index in range(len(kinds))]
    for index, (name, kind) in enumerate(zip(names, kinds)):
        screen = screens[index % SCREENS]
        for side, png in ("expected", screen[0]), ("actual", screen[kind]):
            (folder / side / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / side / name).write_bytes(png)
    return {name for name, kind in zip(names, kinds) if kind == 2}


def timed(command: list[Any], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=False)
    return time.perf_counter() - start


def race(offstage: Path, folder: Path, changed: set[str]) -> Result:
    ours = [offstage, "test", "--expected", "expected", "--actual", "actual", "--report", "ours"]
    theirs = ["node", REG_CLI, "actual", "expected", "diff", "--report", "reg.html",
              "--json", "reg.json", "--concurrency", str(CORES)]
    rounds = [(timed(ours, folder), timed(theirs, folder)) for _ in range(ROUNDS)]
    result: Result = {"speedups": [peer / own for own, peer in rounds],
                      "seconds": [median(side) for side in zip(*rounds)]}
    tests = json.loads((folder / "ours" / "report.json").read_text())["tests"]
    failed = {"offstage": {test["name"] for test in tests if test["status"] != "passed"},
              "reg-cli": set(json.loads((folder / "reg.json").read_text())["failedItems"])}
    for program, names in failed.items():
        if names != changed:
            result["failure"] = f"{program} judged {len(names ^ changed)} pairs wrongly"
    return result


def run(names: list[str], flags: argparse.Namespace, folder: Path,
        _out: Path) -> Iterator[tuple[str, Result]]:
    offstage = flags.offstage.resolve()
    screens = paint_screens(offstage, folder)
    for name in names:
        changed = write_pairs(screens, ROWS[name], folder / name)
        yield name, {"pairs": ROWS[name]} | race(offstage, folder / name, changed)
        shutil.rmtree(folder / name)
