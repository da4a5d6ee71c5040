"""Races `offstage serve`, with and without reuse, against the servers in peers/."""

import contextlib
import json
import random
import shutil
import subprocess
from collections import namedtuple
from pathlib import Path
from statistics import median

from inputs import workloads
from inputs.assets import paint_assets
from inputs.models import write_models
from running import CORES, PEERS
from server import Listener, Server, answer, drive

CONNECTIONS = 2 * CORES
ROUNDS = 3
COMPARED = 3
LEAST_PSNR = 30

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
        if "failure" in result:
            return "failed"
        return f"{median(rounds):.2f} ({min(rounds):.2f} to {max(rounds):.2f})"

    ms, speedups = result["ms"], result["speedups"]
    return (result["peer"], f"{ms['offstage']:.1f} / {ms['peer']:.1f}",
            with_range(speedups["offstage"]), with_range(speedups["no-reuse"]),
            f"{result['size']:.2f}", f"{result['psnr']:.1f}")


def time_rounds(servers, new_bodies, requests):
    """Returns each server's milliseconds on one connection, and its rate in each round."""
    times, rates = ({side: [] for side in servers} for _ in range(2))
    sides = list(servers)
    for turn in range(ROUNDS):
        warm_up, alone, together = (new_bodies(count * CONNECTIONS) for count in (
            1 + requests // 4, 1 + requests // CONNECTIONS, requests))
        # Each goes first in one round, and is warmed in every round: a resting worker frees caches.
        for side in sides[turn:] + sides[:turn]:
            drive(servers[side], warm_up, CONNECTIONS)
            rates[side].append(drive(servers[side], together, CONNECTIONS)[0])
            times[side] += drive(servers[side], alone, 1)[1]
    return times, rates


def save_pictures(server, bodies, stems, side):
    paths = []
    with contextlib.closing(server.connect()) as connection:
        for body, stem in zip(bodies, stems):
            extension = json.loads(body).get("output", {}).get("format", "png")
            paths.append(Path(f"{stem}.{side}.{extension}"))
            paths[-1].write_bytes(answer(connection, body))
    return paths


def compare_pictures(servers, bodies, stem):
    """Returns each server's mean bytes, and the lowest PSNR of any picture of ours."""
    stems = [f"{stem}-{number}" for number in range(len(bodies))]
    for body, each in zip(bodies, stems):
        Path(f"{each}.json").write_bytes(body)
    files = {side: save_pictures(server, bodies, stems, side) for side, server in servers.items()}
    pairs = [path for side in ("offstage", "no-reuse")
             for pair in zip(files[side], files["peer"]) for path in pair]
    scores = json.loads(subprocess.check_output(["node", PEERS / "psnr.mjs", *pairs]))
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


def add_flags(parser):
    # At 1 the files are up to 1.6 times as large as at 2. At 6, sharp's default, a request takes up
    # to twice as long, for files that are about a sixth smaller.
    parser.add_argument("--peer-png-level", type=int, choices=range(10), default=2, metavar="N",
                        help="how hard libvips compresses Skia's pictures, 0 to 9 (default: 2)")


def run(names, flags, folder, out):
    offstage = flags.offstage.resolve()
    paint_assets(offstage, folder)
    write_models(folder)
    for asset in folder.glob("*.*"):
        shutil.copy(asset, out)
    for name in names:
        row = ROWS[name]
        setting = "0" if row.peer == "libvips" else str(flags.peer_png_level)
        # New servers for each row, so that none gains or loses by the one before.
        with contextlib.ExitStack() as stack:
            def started(server):
                return stack.enter_context(contextlib.closing(server))

            servers = {
                "offstage": started(Server(offstage, folder, CORES)),
                "no-reuse": started(Server(offstage, folder, CORES, ["--no-reuse"])),
                "peer": started(Listener(["node", PEERS / "serve.mjs", row.peer, folder, str(CORES),
                                          setting], folder))}
            result = race(servers, row, folder, out / name)
        yield name, result
