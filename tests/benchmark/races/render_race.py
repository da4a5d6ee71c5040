"""Races `offstage serve`, with and without reuse, against the servers in peers/."""

import json
import random
import shutil
from collections import namedtuple
from pathlib import Path
from statistics import median

from inputs import workloads
from inputs.assets import paint_assets
from inputs.models import write_models
from races.racing import LEAST_PSNR, median_and_range, node, peer_server, save_pictures, time_rounds
from running import CORES
from server import Server

COMPARED = 3

# `requests` is for one connection in one round, and takes the peer about a second.
Row = namedtuple("Row", "make peer requests")
ROWS = {
    "badge": Row(workloads.badge, "skia", 150),
    "card": Row(workloads.card, "takumi", 20),
    "unique": Row(workloads.unique, "takumi", 20),
    "dashboard": Row(workloads.dashboard, "skia", 12),
    "page": Row(workloads.page, "skia", 6),
    "hero": Row(workloads.hero, "skia", 8),
    "map": Row(workloads.street_map, "skia", 3),
    "sprites": Row(workloads.sprites, "skia", 3),
    "thumbnail": Row(workloads.thumbnail, "libvips", 10),
    "model": Row(workloads.model, "three", 3),
}
PEER_NAMES = {"skia": "Skia and libvips", "takumi": "Takumi", "libvips": "libvips",
              "three": "three.js in Chromium"}
HEADINGS = ("Workload", "Peer", "ms, ours / peer's", "Speedup", "With `--no-reuse`", "Size",
            "PSNR, dB")


def cells(result):
    def with_range(rounds):
        return "failed" if "failure" in result else median_and_range(rounds)

    ms, speedups = result["ms"], result["speedups"]
    return (result["peer"], f"{ms['offstage']:.1f} / {ms['peer']:.1f}",
            with_range(speedups["offstage"]), with_range(speedups["no-reuse"]),
            f"{result['size']:.2f}", f"{result['psnr']:.1f}")


def compare_pictures(servers, bodies, stem):
    """Returns each server's mean bytes, and the lowest PSNR of any picture of ours."""
    stems = [f"{stem}-{number}" for number in range(len(bodies))]
    for body, each in zip(bodies, stems):
        Path(f"{each}.json").write_bytes(body)
    files = {side: save_pictures(server, bodies, stems, side) for side, server in servers.items()}
    pairs = [path for side in ("offstage", "no-reuse")
             for pair in zip(files[side], files["peer"]) for path in pair]
    scores = node("psnr.mjs", *pairs)
    return {side: sum(path.stat().st_size for path in paths) // len(paths)
            for side, paths in files.items()}, min(scores)


def race(servers, row, folder, stem):
    rng = random.Random(1)

    def new_bodies(count):
        return [json.dumps(row.make(rng, 1, folder), separators=(",", ":")).encode()
                for _ in range(count)]

    # Made first, to be the same on any number of cores. Drawn last, when the caches are full.
    compared = new_bodies(COMPARED)
    times, rates = time_rounds(servers, new_bodies, row.requests)
    sizes, psnr = compare_pictures(servers, compared, stem)
    result = {
        "peer": PEER_NAMES[row.peer], "ms": {side: median(times[side]) for side in servers},
        "requestsPerSecond": {side: median(rates[side]) for side in servers},
        "speedups": {side: [ours / theirs for ours, theirs in zip(rates[side], rates["peer"])]
                     for side in ("offstage", "no-reuse")},
        "bytes": sizes, "size": sizes["offstage"] / sizes["peer"], "psnr": psnr}
    if psnr < LEAST_PSNR:
        result["failure"] = (f"the pictures disagree: PSNR is {psnr:.1f} dB, under {LEAST_PSNR}; "
                             "--out DIR keeps them")
    return result


def run(names, flags, folder, out):
    offstage = flags.offstage.resolve()
    paint_assets(offstage, folder)
    write_models(folder)
    for asset in folder.glob("*.*"):
        shutil.copy(asset, out)
    for name in names:
        row = ROWS[name]
        setting = 0 if row.peer == "libvips" else flags.peer_png_level
        # New servers for each row, so that none gains or loses by the one before.
        with (Server(offstage, folder, CORES) as ours,
              Server(offstage, folder, CORES, ["--no-reuse"]) as without_reuse,
              peer_server(row.peer, folder, setting) as peer):
            servers = {"offstage": ours, "no-reuse": without_reuse, "peer": peer}
            result = race(servers, row, folder, out / name)
        yield name, result
