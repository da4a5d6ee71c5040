#!/usr/bin/env python3
"""Measures the stages, the server, scaling and start-up. Prints Markdown tables."""

import itertools
import json
import os
import random
import statistics
import subprocess
import time

from inputs.assets import paint_assets
from inputs.documents import mixed_nodes
from inputs.workloads import WORKLOADS
from running import CORES, ROOT, header, row, run_parts
from server import Server, drive, megabytes

DEVICES = "cpu", "simd"
REQUESTS = {"badge": 4000, "card": 400, "dashboard": 400, "sprites": 100, "thumbnail": 200}


def measure_stages(offstage, folder):
    paint_assets(offstage, folder)
    stages = "parse", "visit", "sort", "batch", "draw_and_read", "encode"
    header("Stage, ms", *(stage.replace("_", " ") for stage in stages))
    for make in WORKLOADS:
        path = folder / f"{make.__name__}.json"
        path.write_text(json.dumps(make(random.Random(1), 1, folder)))
        report = json.loads(subprocess.check_output(
            [offstage.parent / "bin" / "stage_benchmark", "--benchmark_format=json", path]))
        microseconds = {run["name"]: run["real_time"] for run in report["benchmarks"]}
        row(path.stem, *(f"{microseconds[f'{path.stem}/{stage}'] / 1000:.3f}" for stage in stages))


def percentiles(times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return f"{cuts[49]:.1f} / {cuts[98]:.1f}"


def measure_server(offstage, folder):
    paint_assets(offstage, folder)
    header("Document", "One connection, p50 / p99 ms", f"{2 * CORES} connections, p50 / p99 ms",
           "Requests a second")
    with Server(offstage, folder, CORES) as server:
        for make in WORKLOADS:
            rng = random.Random(1)
            warm_up, alone, together = (
                [json.dumps(make(rng, 1, folder)).encode() for _ in range(count)]
                for count in (4 * CORES, REQUESTS[make.__name__], REQUESTS[make.__name__]))
            drive(server, warm_up, 2 * CORES)
            _, single = drive(server, alone, 1)
            rate, loaded = drive(server, together, 2 * CORES)
            row(make.__name__, percentiles(single), percentiles(loaded), f"{rate:,.0f}")


def measure_scaling(offstage, folder):
    paint_assets(offstage, folder)
    header("Nodes", "ms", "µs a node", "Peak MB")
    for count in (1000, 10_000, 100_000):
        documents = [mixed_nodes(random.Random(seed), count) for seed in range(6)]
        with Server(offstage, folder) as server:
            ms = statistics.median([server.render(document) for document in documents][1:])
            row(f"{count:,}", f"{ms:.1f}", f"{1000 * ms / count:.1f}",
                megabytes(server.worker, "VmHWM"))


def measure_particles(offstage, folder):
    emitter = {"type": "particles", "x": 640, "y": 360, "maxParticles": 10_000,
               "particleLifespan": 2, "particleLifespanVariance": 0.5, "angleVariance": 180,
               "speed": 120, "speedVariance": 60, "startParticleSize": 8, "finishParticleSize": 4,
               "startColor": "orange", "blendFuncSource": 770, "blendFuncDestination": 1}
    times = 2, 10, 1_000_000
    header("10,000 particles, ms", *(f"At {seconds:,} s" for seconds in times))
    with Server(offstage, folder) as server:
        def median_ms(seconds, fields):
            documents = [{"width": 1280, "height": 720, "background": "black", "time": seconds,
                          "scene": emitter | fields | {"seed": seed}} for seed in range(8)]
            return statistics.median([server.render(document) for document in documents][3:])

        for name, fields in (("Gravity", {"gravityy": -50}),
                             ("Tangential acceleration", {"tangentialAcceleration": 50})):
            row(name, *(f"{median_ms(seconds, fields):.0f}" for seconds in times))


def measure_commands(offstage, folder):
    header("`offstage render`", "Device", "Empty shader cache, ms", "Warm, ms", "Peak MB")
    for name, device in itertools.product(("hello", "social-card"), DEVICES):
        command = [offstage, "render", ROOT / "examples" / f"{name}.json", "--device", device,
                   "-o", folder / "picture.png"]
        env = os.environ | {"XDG_CACHE_HOME": str(folder / f"{name}-{device}")}
        times = []
        for _ in range(22):
            start = time.perf_counter()
            subprocess.run(command, check=True, env=env)
            times.append(1000 * (time.perf_counter() - start))
        # The peak of a child of ours would count our own memory, from before its exec.
        kibibytes = subprocess.run(["/usr/bin/time", "--format=%M", *command], check=True, env=env,
                                   capture_output=True).stderr
        row(f"`{name}.json`", f"`{device}`", f"{times[0]:.0f}",
            f"{statistics.median(times[1:]):.0f}", f"{int(kibibytes) * 1024 / 1e6:.0f}")


def measure_start(offstage, folder):
    measure_commands(offstage, folder)
    print()
    card = json.loads((ROOT / "examples" / "social-card.json").read_text())
    env = os.environ | {"XDG_CACHE_HOME": str(folder / "server-cache")}
    header("`offstage serve`", "Shader cache", "Until ready, ms", "Worker MB (private)",
           "Then `social-card.json`, ms")
    for device, cache in (("cpu", "Empty"), ("cpu", "Warm"), ("simd", "None")):
        flags = ["--device", device]
        start = time.perf_counter()
        with Server(offstage, folder, flags=flags, env=env) as server:
            ready = 1000 * (time.perf_counter() - start)
            row(f"`{device}`", cache, f"{ready:,.0f}", server.worker_megabytes(),
                f"{server.render(card):.0f}")
            time.sleep(2)  # Mesa writes its cache when the processor is idle.


if __name__ == "__main__":
    run_parts(__doc__, stages=measure_stages, server=measure_server, scaling=measure_scaling,
              particles=measure_particles, start=measure_start)
