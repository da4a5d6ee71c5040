"""Races the codecs of a photo pipeline against sharp, and HEIC against heif-convert."""

import argparse
import base64
import json
import random
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from inputs import workloads
from inputs.assets import paint_assets
from races.racing import (LEAST_PSNR, ROUNDS, median_and_range, node, peer_server, save_pictures,
                          time_rounds)
from running import CORES
from server import Server

Result = dict[str, Any]

# Each is the source, how sharp saves it first, the format written, and the requests of a round.
SHARP_ROWS: dict[str, tuple[str, Result, str, int]] = {
    "progressive": ("large1.jpg", {"format": "jpeg", "quality": 85, "progressive": True},
                    "jpeg", 2),
    "screenshot": ("screen.png", {"format": "png"}, "jpeg", 4),
    "from-avif": ("large1.jpg", {"format": "avif", "effort": 1}, "jpeg", 1),
    "to-webp": ("photo.jpg", {"format": "jpeg", "quality": 95}, "webp", 5),
    "to-avif": ("portrait.jpg", {"format": "jpeg", "quality": 95}, "avif", 1),
}
# The last two are the sources' own, so that both sides encode the same pixels.
SIZES = {"jpeg": (400, 300), "webp": (900, 600), "avif": (480, 480)}
ROWS = [*SHARP_ROWS, "from-heic"]
HEADINGS = ("Codec", "Peer", "ms, ours / peer's", "Speedup", "Size", "Agreement")


def cells(result: Result) -> tuple[str, ...]:
    ms = result["ms"]
    return (result["peer"], f"{ms['offstage']:.0f} / {ms['peer']:.0f}",
            "failed" if "failure" in result else median_and_range(result["speedups"]),
            f"{result['size']:.2f}" if "size" in result else "", result["agreement"])


def resizing(src: str, written: str) -> Result:
    width, height = SIZES[written]
    return {"width": width, "height": height, "output": {"format": written, "quality": 80},
            "scene": {"type": "image", "src": src, "width": width, "height": height,
                      "fit": "cover"}}


def agreement(ours: Path, theirs: Path) -> Result:
    [psnr] = node("psnr.mjs", ours, theirs)
    failure = {"failure": f"the pictures disagree: PSNR is {psnr:.1f} dB"}
    return {"agreement": f"{psnr:.1f} dB"} | (failure if psnr < LEAST_PSNR else {})


def race_sharp(name: str, offstage: Path, folder: Path, out: Path) -> Result:
    original, saving, written, requests = SHARP_ROWS[name]
    source = out / f"{name}.source.{saving['format']}"
    node("photos.mjs", "convert", folder / original, source, json.dumps(saving))
    rng = random.Random(1)

    def new_bodies(count: int) -> list[bytes]:
        # An empty box after its end makes each a new file, in any of these formats.
        files = (source.read_bytes() + b"\0\0\0\x10free" + rng.randbytes(8) for _ in range(count))
        return [json.dumps(resizing("data:;base64," + base64.b64encode(file).decode(), written))
                .encode() for file in files]

    with Server(offstage, folder, CORES) as server:
        [ours] = save_pictures(server, new_bodies(1), [out / name], "offstage")
        match = None if written == "jpeg" else node("photos.mjs", "match", source, ours, written)
        with peer_server("libvips", folder, match["quality"] if match else 0) as peer:
            [theirs] = save_pictures(peer, new_bodies(1), [out / name], "peer")
            times, rates = time_rounds({"offstage": server, "peer": peer}, new_bodies, requests)
    result = {"peer": "libvips", "ms": {side: median(each) for side, each in times.items()},
              "speedups": [a / b for a, b in zip(rates["offstage"], rates["peer"])],
              "size": ours.stat().st_size / theirs.stat().st_size} | agreement(ours, theirs)
    if match:
        result["agreement"] = (f"SSIM {match['ours']:.4f} / {match['peer']:.4f}, "
                               f"the peer at quality {match['quality']}")
    return result


def race_heif_convert(offstage: Path, folder: Path, out: Path) -> Result:
    if not shutil.which("heif-enc"):
        raise SystemExit("from-heic needs the package libheif-examples, with an HEVC encoder")
    source, ours, whole = (out / f"from-heic.{end}" for end in ("heic", "offstage.jpg", "peer.jpg"))
    subprocess.run(["heif-enc", "-p", "preset=veryfast", folder / "large1.jpg", "-o", source],
                   check=True, capture_output=True)
    document = out / "from-heic.json"
    document.write_text(json.dumps(resizing(source.name, "jpeg")))
    commands: dict[str, list[Any]] = {
        "offstage": [offstage, "render", document, "-o", ours, "--assets", out],
        "peer": ["heif-convert", source, whole]}
    times: dict[str, list[float]] = {side: [] for side in commands}
    for _ in range(ROUNDS):
        for side, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times[side].append(1000 * (time.perf_counter() - start))
    document.write_text(json.dumps(resizing(whole.name, "jpeg")))
    shrunk = out / "from-heic.peer.small.jpg"
    subprocess.run([offstage, "render", document, "-o", shrunk, "--assets", out], check=True,
                   capture_output=True)
    return {"peer": "heif-convert", "ms": {side: median(each) for side, each in times.items()},
            "speedups": [b / a for a, b in zip(times["offstage"], times["peer"])]
            } | agreement(ours, shrunk)


def paint_screen(offstage: Path, folder: Path) -> None:
    """A dashboard with a photo on it, at 3840x2160."""
    screen = workloads.dashboard(random.Random(1), 1, folder)
    screen["height"] = screen["width"] * 9 // 16
    screen["pixelRatio"] = 3840 / screen["width"]
    screen.setdefault("draw", []).append(
        {"type": "image", "src": "large1.jpg", "x": 40, "y": 200, "width": screen["width"] / 4})
    subprocess.run([offstage, "render", "-", "-o", folder / "screen.png", "--assets", folder],
                   input=json.dumps(screen).encode(), check=True, capture_output=True)


def run(names: list[str], flags: argparse.Namespace, folder: Path,
        out: Path) -> Iterator[tuple[str, Result]]:
    offstage = flags.offstage.resolve()
    paint_assets(offstage, folder)
    paint_screen(offstage, folder)
    for name in names:
        yield name, (race_sharp(name, offstage, folder, out) if name in SHARP_ROWS
                     else race_heif_convert(offstage, folder, out))
