#!/usr/bin/env python3
"""Measures `offstage diff`, `offstage test` and determinism. Prints Markdown tables."""

import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import time

from running import ROOT, run_parts

ODIFF_VERSION = "4.5.0"


def run(command, allowed=(0,), **environment):
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode not in allowed:
        raise SystemExit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command, status):
    """Elapsed and CPU milliseconds."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    run(command, (status,))
    return 1000 * (time.perf_counter() - wall), 1000 * (cpu_seconds() - cpu)


def medians(samples):
    return "{:.0f} ({:.0f})".format(*map(statistics.median, zip(*samples)))


def cards(width, height, seed, photo_like=False):
    """A screen of 256-pixel cards, each with a shadow, a gradient, a curve and text."""
    rng = random.Random(seed)

    def color():
        return f"hsl({rng.randrange(360)}, 70%, 55%)"

    def card(x, y):
        fill = {"type": "linear", "from": [0, 0], "to": [40, 40],
                "stops": [[0, color()], [1, color()]]}
        points = [n for i in range(9) for n in (16 + 24 * i, rng.randrange(100, 200))]
        return {"type": "rect", "x": x + 16, "y": y + 16, "width": 224, "height": 224, "radius": 14,
                "fill": "#ffffff60" if photo_like else "white",
                "shadow": {"color": "#0003", "blur": 10, "y": 3}, "children": [
                    {"type": "ellipse", "x": 16, "y": 16, "width": 40, "height": 40, "fill": fill},
                    {"type": "text", "x": 68, "y": 22, "size": 20,
                     "text": f"Orders {rng.randrange(9999)}"},
                    {"type": "line", "points": points, "curve": "spline", "stroke": color(),
                     "strokeWidth": 3}]}

    corners = {"type": "corners", "colors": [color() for _ in range(4)]}
    grid = [card(x, y) for y in range(0, height, 256) for x in range(0, width, 256)]
    return {"width": width, "height": height, "background": corners if photo_like else "#f1f3f8",
            "scene": {"children": grid}}


def install_odiff():
    """Its native binary, so that Node.js's start is not counted."""
    folder = ROOT / "build" / f"odiff-{ODIFF_VERSION}"
    if not folder.exists():
        run(["npm", "install", "--ignore-scripts", "--prefix", folder,
             f"odiff-bin@{ODIFF_VERSION}"])
    return next(folder.glob("node_modules/@odiff/linux-*/odiff"))


def measure_diff(offstage, folder, runs=5):
    odiff = install_odiff()

    def picture(name, document):
        """Through libpng and zlib, as most tools write."""
        source, png = folder / f"{name}.json", folder / f"{name}.png"
        source.write_text(json.dumps(document | {"output": {"compression": "small"}}))
        run([offstage, "render", source, "-o", png])
        return png

    print(f"| 3840×2160, ms elapsed (CPU) | offstage | odiff {ODIFF_VERSION} |\n|---|---|---|")
    for kind, photo_like in ("Flat", False), ("Shaded", True):
        document = cards(3840, 2160, 1, photo_like)
        before = picture("before", document)
        document["scene"]["children"][40]["x"] += 3
        cases = [("one card moved", picture("moved", document), [])]
        cases += [("one card moved, with a picture", cases[0][1], [folder / "diff.png"])]
        cases += [("every card changed", picture("other", cards(3840, 2160, 2, photo_like)), [])]
        for change, after, output in cases:
            ours = [offstage, "diff", before, after] + (["-o"] + output if output else [])
            theirs = [odiff, before, after] + output
            samples = [(timed(ours, 1), timed(theirs, 22)) for _ in range(runs)]
            print(f"| {kind}, {change} |", " | ".join(map(medians, zip(*samples))), "|", flush=True)


def measure_suite(offstage, folder, runs=5):
    for seed in range(500):
        (folder / f"{seed}.test.json").write_text(json.dumps(cards(256, 256, seed)))
    command = [offstage, "test", folder, "--workers", "2"]
    print("| 500 tests of 256×256, two workers | ms elapsed (CPU) |\n|---|---|")
    print("| `--update`, writing every golden |", medians([timed(command + ["--update"], 0)]), "|")
    print("| All passing |", medians([timed(command, 0) for _ in range(runs)]), "|")


def measure_determinism(offstage, folder):
    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    for example in list(folder.glob("*.json")):
        document = json.loads(example.read_text())
        document.pop("background", None)
        (folder / f"clear-{example.name}").write_text(json.dumps(document))
    documents = sorted(folder.glob("*.json"))
    for golden in folder.glob("*.golden*.png"):
        golden.unlink()
    command = [offstage, "test", *documents, "--json", "--workers"]
    run(command + ["2", "--update"])

    def diffs_under(setting, *flags):
        if setting.startswith("--"):
            report = run([*command, setting.split()[1], *flags], (0, 1))
        else:
            report = run([*command, "2", *flags], (0, 1), **dict([setting.split("=")]))
        return [("/clear-" in test["name"], frame["diff"])
                for test in json.loads(report)["tests"] for frame in test["frames"]]

    print("| Setting | Pictures that differ | Largest difference | With no background |",
          "Fail `--pixelmatch 0.1` |")
    print("|---|---|---|---|---|")
    for setting in ("--workers 2", "--workers 1", "--workers 5", "LP_NUM_THREADS=1",
                    "LP_NUM_THREADS=4", "LP_NATIVE_VECTOR_WIDTH=128",
                    "GALLIUM_OVERRIDE_CPU_CAPS=avx", "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1",
                    "GALLIUM_OVERRIDE_CPU_CAPS=sse2", "GALLIUM_DRIVER=softpipe"):
        diffs = diffs_under(setting)
        largest = [max(diff["maxDelta"] for clear, diff in diffs if clear == wanted)
                   for wanted in (False, True)]
        failing = sum(not diff["match"] for _, diff in diffs_under(setting, "--pixelmatch", "0.1"))
        print(f"| `{setting}` | {sum(not diff['match'] for _, diff in diffs)} of {len(diffs)} |",
              f"{largest[0]} | {largest[1]} | {failing} |", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, diff=measure_diff, suite=measure_suite, determinism=measure_determinism)
