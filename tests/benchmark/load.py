#!/usr/bin/env python3
"""Measures a server's memory over many requests, and its growth with the work. Prints Markdown."""

import random
import statistics
from pathlib import Path

from inputs.assets import paint_assets
from inputs.documents import small_document, upload
from inputs.workloads import WORKLOADS
from running import header, row, run_parts
from server import Server, cpu_microseconds, megabytes


def rounds_of_requests(server, make_document, requests, rounds):
    """Yields a row's label after each round. One worker has to last through all of them."""
    first_worker = server.worker
    for done in range(1, requests + 1):
        server.render(make_document())
        if done % (requests // rounds) == 0:
            yield f"{done:,} requests"
    if server.worker != first_worker:
        raise SystemExit("the worker was replaced, so this says nothing of its growth")


def measure_memory(offstage, folder, requests=50_000):
    paint_assets(offstage, folder)
    header("After", "Worker, MB (its own)", "Front process, MB")
    rng = random.Random(1)
    with Server(offstage, folder) as server:
        row("Starting", server.idle_megabytes(), megabytes(server.front))
        for label in rounds_of_requests(server, lambda: small_document(rng), requests, 5):
            row(label, server.worker_megabytes(), megabytes(server.front))
        row("3 s of rest", server.idle_megabytes(), megabytes(server.front))
        cost = cpu_microseconds(server.front) / requests
        print(f"\nThe front process used {cost:.0f} µs of CPU a request, log and metrics included.")


def measure_caches(offstage, folder, requests=4_000):
    paint_assets(offstage, folder)
    fonts = sorted(Path("/usr/share/fonts/truetype/noto").glob("*.ttf"))
    rng = random.Random(1)
    header("After", "Worker, MB (its own)", "Peak, MB")
    # A pause on a busy machine must not replace the worker.
    with Server(offstage, folder, flags=["--max-idle-memory", "4000000000"]) as server:
        for label in rounds_of_requests(server, lambda: upload(rng, rng.choice(fonts), folder),
                                        requests, 4):
            row(label, server.worker_megabytes(), megabytes(server.worker, "VmHWM"))


def measure_growth(offstage, folder):
    paint_assets(offstage, folder, (1, 10))
    header("Document", "ms at 1×", "ms at 10×", "Peak MB at 1×", "Peak MB at 10×",
           "Idle MB after 10× (its own)")
    for make in WORKLOADS:
        medians, peaks = [], []
        for times in (1, 10):
            with Server(offstage, folder) as server:
                runs = [server.render(make(random.Random(n), times, folder)) for n in range(6)]
                medians.append(f"{statistics.median(runs[1:]):.1f}")
                peaks.append(megabytes(server.worker, "VmHWM"))
                idle = server.idle_megabytes() if times == 10 else None
        row(make.__name__, *medians, *peaks, idle)


if __name__ == "__main__":
    run_parts(__doc__, memory=measure_memory, caches=measure_caches, growth=measure_growth)
