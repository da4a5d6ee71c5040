#!/usr/bin/env python3
"""Measures `offstage diff`, `offstage test` and determinism. Prints Markdown tables."""

import json
import os
import resource
import shutil
import statistics
import subprocess
import time

from inputs.screens import cards
from running import ROOT, header, install_from_npm, row, run_parts

ODIFF_VERSION = "4.5.0"
RUNS = 5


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


def measure_diff(offstage, folder):
    # Its native binary, so that Node.js's start is not counted.
    odiff = next(install_from_npm("odiff-bin", ODIFF_VERSION).glob("@odiff/linux-*/odiff"))

    def picture(name, document):
        """Through libpng and zlib, as most tools write."""
        source, png = folder / f"{name}.json", folder / f"{name}.png"
        source.write_text(json.dumps(document | {"output": {"compression": "small"}}))
        run([offstage, "render", source, "-o", png])
        return png

    header("3840×2160, ms elapsed (CPU)", "offstage", f"odiff {ODIFF_VERSION}")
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
            samples = [(timed(ours, 1), timed(theirs, 22)) for _ in range(RUNS)]
            row(f"{kind}, {change}", *map(medians, zip(*samples)))


def measure_suite(offstage, folder):
    for seed in range(500):
        (folder / f"{seed}.test.json").write_text(json.dumps(cards(256, 256, seed)))
    command = [offstage, "test", folder, "--workers", "2"]
    header("500 tests of 256×256, two workers", "ms elapsed (CPU)")
    row("`--update`, writing every golden", medians([timed(command + ["--update"], 0)]))
    row("All passing", medians([timed(command, 0) for _ in range(RUNS)]))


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

    header("Setting", "Pictures that differ", "Largest difference", "With no background",
           "Fail `--pixelmatch 0.1`")
    for setting in ("--workers 2", "--workers 1", "--workers 5", "LP_NUM_THREADS=1",
                    "LP_NUM_THREADS=4", "LP_NATIVE_VECTOR_WIDTH=128",
                    "GALLIUM_OVERRIDE_CPU_CAPS=avx", "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1",
                    "GALLIUM_OVERRIDE_CPU_CAPS=sse2", "GALLIUM_DRIVER=softpipe"):
        diffs = diffs_under(setting)
        largest = [max(diff["maxDelta"] for clear, diff in diffs if clear == wanted)
                   for wanted in (False, True)]
        failing = sum(not diff["match"] for _, diff in diffs_under(setting, "--pixelmatch", "0.1"))
        differing = sum(not diff["match"] for _, diff in diffs)
        row(f"`{setting}`", f"{differing} of {len(diffs)}", *largest, failing)


if __name__ == "__main__":
    run_parts(__doc__, diff=measure_diff, suite=measure_suite, determinism=measure_determinism)
