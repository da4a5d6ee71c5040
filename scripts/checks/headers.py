"""usage: headers.py COMPILE_COMMANDS COMPILER

Checks that each header under the current folder compiles alone. Parsing what headers include takes
most of the time, so includes that several share are precompiled, in sets that build on each other.
A header is given only sets that it includes anyway, and so a missing include still shows.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sources import includes, is_ours, sources

# The C++ standard library, and other libraries that can be included in any order.
PRECOMPILABLE = r"\w+$|fmt/|glm/|gtest/|gmock/|nlohmann/|boost/asio/"
# Precompiling a set must spare the compiler this many includes, or it costs more than it saves.
LEAST_SAVING = 8
# Macros by which the build tells tests where things are.
BUILD_PATHS = ("OFFSTAGE_SOURCE_DIR", "MOCK_DRIVER")


@dataclass(eq=False)
class Step:
    """One run of the compiler, which checks `header` or else precompiles `names`."""

    after: "Step | None"
    names: frozenset[str] = frozenset()
    header: Path | None = None

    def depth(self) -> int:
        return self.after.depth() + 1 if self.after else 0


def include_flags(database: Path) -> list[str]:
    """Every include folder that the build uses."""
    folders: dict[str, str] = {}
    for entry in json.loads(database.read_text()):
        words = shlex.split(entry["command"])
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                folders[following] = word
            elif word.startswith("-I"):
                folders[word[2:]] = "-I"
    return [flag + folder for folder, flag in folders.items()]


@cache
def included_by(header: Path) -> frozenset[str]:
    """The precompilable headers that `header` includes, itself or through others of ours."""
    names = {name for _, name in includes(header) if is_ours(name) or re.match(PRECOMPILABLE, name)}
    return frozenset(names).union(*(included_by(Path(name)) for name in names if is_ours(name)))


def best_group(headers: list[Path], given: frozenset[str]) -> tuple[list[Path], frozenset[str]]:
    """The headers that gain most from one more set on top of `given`, and that set."""
    users: dict[str, list[Path]] = {}
    for header in headers:
        for name in sorted(included_by(header) - given):
            users.setdefault(name, []).append(header)
    groups = [(group, frozenset.intersection(*map(included_by, group)) - given)
              for group in users.values()]
    return max(groups, key=lambda each: saving(*each), default=([], frozenset()))


def saving(group: list[Path], shared: frozenset[str]) -> int:
    return (len(group) - 1) * len(shared)


def plan(headers: list[Path], after: Step | None, given: frozenset[str]) -> Iterator[Step]:
    """The steps that check `headers`, where `after` and those before it precompile `given`."""
    while True:
        group, shared = best_group(headers, given)
        if saving(group, shared) < LEAST_SAVING:
            break
        step = Step(after, names=shared)
        yield step
        yield from plan(group, step, given | shared)
        headers = [header for header in headers if header not in group]
    yield from (Step(after, header=header) for header in headers)


def succeeds(command: list[str]) -> bool:
    """Prints its messages in one piece, as compilers that share a stream mix their lines."""
    result = subprocess.run(command, stderr=subprocess.PIPE, check=False)
    sys.stderr.buffer.write(result.stderr)
    return result.returncode == 0


def run(compiler: list[str], steps: list[Step], folder: Path) -> bool:
    passed: dict[Step, Future[bool]] = {}
    outputs = {step: folder / f"{number}.pch" for number, step in enumerate(steps)}

    def run_step(step: Step) -> bool:
        if step.after and not passed[step.after].result():
            return False
        command = compiler + (["-include-pch", str(outputs[step.after])] if step.after else [])
        if step.header:
            return succeeds([*command, "-fsyntax-only", str(step.header)])
        source = outputs[step].with_suffix(".hpp")
        source.write_text("".join(f"#include <{name}>\n" for name in sorted(step.names)))
        command += ["-fpch-instantiate-templates", str(source), "-o", str(outputs[step])]
        return succeeds(command)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # In this order, a step seldom has to wait for the one before it.
        for step in sorted(steps, key=Step.depth):
            passed[step] = pool.submit(run_step, step)
    return all(result.result() for result in passed.values())


def main(database: str, compiler: str) -> int:
    command = [compiler, "-std=c++20", "-w", "-x", "c++-header", *include_flags(Path(database))]
    command += [f'-D{name}=""' for name in BUILD_PATHS]
    steps = list(plan(sources("*.hpp"), None, frozenset()))
    with TemporaryDirectory() as folder:
        return 0 if run(command, steps, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
