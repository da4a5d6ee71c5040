"""usage: headers.py COMPILE_COMMANDS COMPILER

Checks that each header under the current folder compiles alone. Library headers take most of the
time, so common sets of them are precompiled. A header gets only a set that it includes anyway,
and so a missing include still shows.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sources import includes, is_ours, sources

# The C++ standard library, and others that can be included in any order.
PRECOMPILABLE = r"\w+$|fmt/|glm/|gtest/|gmock/"
# Precompiling a set does not pay for fewer headers than this.
SMALLEST_GROUP = 4
# Macros by which the build tells tests where things are.
BUILD_PATHS = ("OFFSTAGE_SOURCE_DIR", "MOCK_DRIVER")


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
def libraries_of(header: Path) -> frozenset[str]:
    """The precompilable headers that `header` includes, itself or through others of ours."""
    names = [name for _, name in includes(header)]
    inner = [libraries_of(Path(name)) for name in names if is_ours(name)]
    return frozenset(name for name in names if re.match(PRECOMPILABLE, name)).union(*inner)


def group(headers: list[Path]) -> dict[frozenset[str], list[Path]]:
    """Groups headers by a set of libraries that they share, the greatest saving first."""
    groups: dict[frozenset[str], list[Path]] = {}
    while True:
        sets = dict.fromkeys(map(libraries_of, headers))
        users = {each: [path for path in headers if each <= libraries_of(path)] for each in sets}
        common = [each for each in sets if each and len(users[each]) >= SMALLEST_GROUP]
        if not common:
            return groups | {frozenset(): headers}
        best = max(common, key=lambda each: len(each) ** 2 * len(users[each]))
        groups[best] = users[best]
        headers = [path for path in headers if path not in users[best]]


def check_group(compiler: list[str], libraries: frozenset[str], headers: list[Path]) -> bool:
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        prefix, precompiled = Path(folder, "libraries.hpp"), f"{folder}/libraries.pch"
        prefix.write_text("".join(f"#include <{name}>\n" for name in sorted(libraries)))
        precompile = [*compiler, "-fpch-instantiate-templates", str(prefix), "-o", precompiled]
        subprocess.run(precompile, check=True)
        check = [*compiler, "-fsyntax-only", "-include-pch", precompiled]
        return not any(list(pool.map(lambda path: subprocess.call([*check, path]), headers)))


def main(database: str, compiler: str) -> int:
    command = [compiler, "-std=c++20", "-w", "-x", "c++-header", *include_flags(Path(database))]
    command += [f'-D{name}=""' for name in BUILD_PATHS]
    passed = [check_group(command, *each) for each in group(sources("*.hpp")).items()]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
