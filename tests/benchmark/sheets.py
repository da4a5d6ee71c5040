#!/usr/bin/env python3
"""Measures `offstage pack` beside free-tex-packer-core. Prints a Markdown table."""

import argparse
import json
import math
import os
import random
import statistics
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from running import ROOT

PEER_VERSION = "0.3.9"


def sprite(rng, width, height):
    """A shaded, outlined shape inside transparent margins."""
    def color():
        return f"hsl({rng.randrange(360)}, 70%, {rng.randrange(30, 80)}%)"

    x, y = rng.randrange(1, 9), rng.randrange(1, 9)
    star = " ".join(f"{width * (0.5 + reach * math.cos(turn)):.1f},"
                    f"{height * (0.5 + reach * math.sin(turn)):.1f}"
                    for turn, reach in ((i * math.tau / 10, 0.5 - i % 2 / 4) for i in range(10)))
    box = {"width": width, "height": height}
    shape = rng.choice([box | {"type": "ellipse"}, box | {"type": "rect", "radius": 6},
                        {"type": "path", "d": f"M{star}Z"}])
    fill = {"type": "linear", "from": [0, 0], "to": [width, height],
            "stops": [[0, color()], [1, color()]]}
    return {"width": width + 2 * x, "height": height + 2 * y, "output": {"compression": "small"},
            "scene": shape | {"x": x, "y": y, "fill": fill, "stroke": color(), "strokeWidth": 2}}


def make_sprites(offstage, folder, count):
    """Sides from 8 to 160. About a third are in animations of 8 frames, and 3% are repeats."""
    rng = random.Random(1)
    documents = {}
    while len(documents) < count:
        number, kind = len(documents), rng.random()
        width, height = (round(8 * 20 ** rng.random()) for _ in range(2))
        if kind < 0.06:
            for frame in range(8):
                documents[f"{number}run_{frame}"] = sprite(
                    rng, width + rng.randrange(6), height + rng.randrange(6))
        elif kind < 0.1 and documents:
            documents[f"{number}copy"] = rng.choice(list(documents.values()))
        else:
            documents[f"{number}item"] = sprite(rng, width, height)
    folder.mkdir()
    names = list(documents)[:count]
    for name in names:
        (folder / f"{name}.json").write_text(json.dumps(documents[name]))
    subprocess.run([offstage, "render", *(f"{name}.json" for name in names), "-o", "png/"],
                   cwd=folder, check=True)
    return folder / "png"


def install_peer():
    folder = ROOT / "build" / f"free-tex-packer-{PEER_VERSION}"
    if not folder.exists():
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder,
                        f"free-tex-packer-core@{PEER_VERSION}"], check=True)
    return folder / "node_modules" / "free-tex-packer-core"


def describe_sheet(folder, count):
    """Pages, their area, the share that distinct frames cover, and their bytes."""
    pages = [path.read_bytes() for path in folder.glob("*.png")]
    area = sum(math.prod(struct.unpack(">II", page[16:24])) for page in pages)
    frames = [(path, *(frame["frame"][key] for key in "xywh")) for path in folder.glob("*.json")
              for frame in json.loads(path.read_text())["frames"].values()]
    if len(frames) != count:
        raise SystemExit(f"the sheet has {len(frames)} frames, not {count}")
    covered = sum(width * height for *_, width, height in set(frames))
    return f"{len(pages)} | {area:,} | {covered / area:.1%} | {sum(map(len, pages)) // 1000:,}"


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
    cost = " | ".join(f"{statistics.median(column):,.0f}" for column in zip(*samples))
    print(f"| {label} | {sheet} | {cost} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offstage", type=Path, default=ROOT / "build" / "offstage")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--optimal", action="store_true",
                        help="also run the peer's OptimalPacker once, which takes minutes")
    arguments = parser.parse_args()
    offstage, peer = arguments.offstage.resolve(), install_peer()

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
        print("| Sprites and packer | Pages | Area, px | Occupied | PNG, kB | ms | CPU ms | MiB |")
        print("|---|---|---|---|---|---|---|---|")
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
