#!/usr/bin/env python3
"""Measures `offstage pack` beside free-tex-packer-core. Prints a Markdown table."""

import argparse
import json
import math
import os
import statistics
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from inputs.sprites import make_sprites
from running import ROOT, header, install_from_npm, row

PEER_VERSION = "0.3.9"


def describe_sheet(folder, count):
    """Pages, their area, the share that distinct frames cover, and their bytes."""
    pages = [path.read_bytes() for path in folder.glob("*.png")]
    area = sum(math.prod(struct.unpack(">II", page[16:24])) for page in pages)
    frames = [(path, *(frame["frame"][key] for key in "xywh")) for path in folder.glob("*.json")
              for frame in json.loads(path.read_text())["frames"].values()]
    if len(frames) != count:
        raise SystemExit(f"the sheet has {len(frames)} frames, not {count}")
    covered = sum(width * height for *_, width, height in set(frames))
    return len(pages), f"{area:,}", f"{covered / area:.1%}", f"{sum(map(len, pages)) // 1000:,}"


def measure(label, command_for, count, runs, times_itself=False):
    samples = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as output:
            start = time.perf_counter()
            with subprocess.Popen(command_for(output), stdout=subprocess.PIPE) as process:
                printed = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
            elapsed = 1000 * (time.perf_counter() - start)
            if status != 0:
                raise SystemExit(f"{label} failed")
            samples.append((float(printed) if times_itself else elapsed,
                            1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024))
            sheet = describe_sheet(Path(output), count)
    row(label, *sheet, *(f"{statistics.median(column):,.0f}" for column in zip(*samples)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offstage", type=Path, default=ROOT / "build" / "offstage")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--optimal", action="store_true",
                        help="also run the peer's OptimalPacker once, which takes minutes")
    arguments = parser.parse_args()
    offstage = arguments.offstage.resolve()
    peer = install_from_npm("free-tex-packer-core", PEER_VERSION) / "free-tex-packer-core"

    def ours(label, sprites, count, *flags):
        command = [offstage, "pack", sprites, *flags, "-o"]
        measure(f"{label}: offstage", lambda to: command + [f"{to}/"], count, arguments.runs)

    def theirs(label, sprites, runs=arguments.runs, **options):
        script = Path(__file__).with_name("sheets_peer.mjs")
        measure(label, lambda to: ["node", script, peer, sprites, to, json.dumps(options)],
                1000, runs, times_itself=True)

    with tempfile.TemporaryDirectory() as scratch:
        few = make_sprites(offstage, Path(scratch) / "few", 1000)
        many = make_sprites(offstage, Path(scratch) / "many", 10_000)
        header("Sprites and packer", "Pages", "Area, px", "Occupied", "PNG, kB", "ms", "CPU ms",
               "MiB")
        tight = "--rotate", "--padding", "0"
        ours("1,000, rotated, no padding", few, 1000, *tight)
        ours("The same, `--compression small`", few, 1000, *tight, "--compression", "small")
        theirs(f"The same: free-tex-packer-core {PEER_VERSION}", few)
        if arguments.optimal:
            theirs("The same: its `OptimalPacker`", few, runs=1, packer="OptimalPacker")
        ours("1,000, upright, 2 px apart", few, 1000)
        theirs("The same: free-tex-packer-core", few, allowRotation=False, padding=1)
        ours("10,000, rotated, no padding", many, 10_000, *tight)


if __name__ == "__main__":
    main()
