#!/usr/bin/env python3
"""Measures a server's memory over many requests, and its growth with the work. Prints Markdown."""

import contextlib
import random
import statistics
from pathlib import Path

from inputs.assets import paint_assets
from inputs.documents import small_document, upload
from running import run_parts
from server import Server, cpu_microseconds, megabytes
from inputs.workloads import WORKLOADS


def measure_memory(offstage, folder, requests=50_000):
    paint_assets(offstage, folder)
    print("| After | Worker, MB (its own) | Front process, MB |\n|---|---|---|")
    rng = random.Random(1)
    with contextlib.closing(Server(offstage, folder)) as server:
        print(f"| Starting | {server.idle_megabytes()} | {megabytes(server.front)} |")
        first_worker = server.worker
        for done in range(1, requests + 1):
            server.render(small_document(rng))
            if done % (requests // 5) == 0:
                print(f"| {done:,} requests | {server.worker_megabytes()} |",
                      f"{megabytes(server.front)} |", flush=True)
        if server.worker != first_worker:
            raise SystemExit("the worker was replaced, so this says nothing of its growth")
        print(f"| 3 s of rest | {server.idle_megabytes()} | {megabytes(server.front)} |")
        cost = cpu_microseconds(server.front) / requests
        print(f"\nThe front process used {cost:.0f} µs of CPU a request, log and metrics included.")


def measure_caches(offstage, folder, requests=4_000):
    paint_assets(offstage, folder)
    fonts = sorted(Path("/usr/share/fonts/truetype/noto").glob("*.ttf"))
    rng = random.Random(1)
    print("| After | Worker, MB (its own) | Peak, MB |\n|---|---|---|")
    # A pause on a busy machine must not replace the worker.
    flags = ["--max-idle-memory", "4000000000"]
    with contextlib.closing(Server(offstage, folder, flags=flags)) as server:
        first_worker = server.worker
        for done in range(1, requests + 1):
            server.render(upload(rng, rng.choice(fonts), folder))
            if done % (requests // 4) == 0:
                print(f"| {done:,} requests | {server.worker_megabytes()} |",
                      f"{megabytes(server.worker, 'VmHWM')} |", flush=True)
        if server.worker != first_worker:
            raise SystemExit("the worker was replaced, so this says nothing of its growth")


def measure_growth(offstage, folder):
    paint_assets(offstage, folder, (1, 10))
    print("| Document | ms at 1× | ms at 10× | Peak MB at 1× | Peak MB at 10× |",
          "Idle MB after 10× (its own) |\n|---|---|---|---|---|---|")
    for make in WORKLOADS:
        medians, peaks = [], []
        for times in (1, 10):
            with contextlib.closing(Server(offstage, folder)) as server:
                runs = [server.render(make(random.Random(n), times, folder)) for n in range(6)]
                medians.append(f"{statistics.median(runs[1:]):.1f}")
                peaks.append(megabytes(server.worker, "VmHWM"))
                idle = server.idle_megabytes() if times == 10 else None
        print("|", " | ".join([make.__name__, *medians, *peaks, idle]), "|", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, memory=measure_memory, caches=measure_caches, growth=measure_growth)
