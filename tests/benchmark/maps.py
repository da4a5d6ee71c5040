#!/usr/bin/env python3
"""Times a map of 4000x4000 tiles, through a window and whole, against a small one."""

import base64
import random
import shutil
import statistics
import zlib

from running import ROOT, header, row, run_parts
from server import Server, cpu_microseconds

RUNS = 5


def write_map(path, side):
    """One layer of the example's ground tiles, with a byte of each cell's four chosen at random."""
    cells = bytearray(4 * side * side)
    gids = bytes(1 + value % 6 for value in range(256))
    cells[::4] = random.Random(1).randbytes(side * side).translate(gids)
    data = base64.b64encode(zlib.compress(cells, 1)).decode()
    path.write_text(
        f'<map orientation="staggered" width="{side}" height="{side}" tilewidth="32" '
        'tileheight="16"><tileset firstgid="1" source="island.tsx"/><layer>'
        f'<data encoding="base64" compression="zlib">{data}</data></layer></map>')


def cpu_ms(server, **fields):
    before = cpu_microseconds(server.worker)
    server.render({"width": 800, "height": 600, "scene": {"type": "tilemap", **fields}})
    return (cpu_microseconds(server.worker) - before) / 1000


def median_ms(server, fields_at):
    return f"{statistics.median(cpu_ms(server, **fields_at(run)) for run in range(RUNS)):.0f}"


def maps(offstage, folder):
    for name in ("island.tsx", "island.png"):
        shutil.copy(ROOT / "examples" / "assets" / name, folder)
    header("Tiles", "First request, ms of CPU", "A new 800×600 window", "The whole map, 800 wide",
           "Worker MB (private)")
    for side in (400, 4000):
        src = f"{side}.tmx"
        write_map(folder / src, side)
        with Server(offstage, folder) as server:
            row(f"{side}×{side}", f"{cpu_ms(server, src=src):.0f}",
                median_ms(server, lambda run: {"src": src, "x": -1200 * (run + 1), "y": -1000}),
                median_ms(server, lambda run: {"src": src, "width": 800 - run, "height": 200}),
                server.worker_megabytes())


if __name__ == "__main__":
    run_parts(__doc__, maps=maps)
