"""The C++ files under the current folder, and what they include."""

import re
from collections.abc import Iterator
from pathlib import Path

LAYERS = ("protocol", "renderer", "server")
FOLDERS = (*LAYERS, "tests")


def sources(pattern: str = "*.[ch]pp") -> list[Path]:
    found = (path for folder in FOLDERS for path in Path(folder).rglob(pattern))
    return sorted(path for path in found if "node_modules" not in path.parts)


def lines(path: Path) -> Iterator[tuple[int, str]]:
    return enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)


def includes(path: Path) -> Iterator[tuple[int, str]]:
    """Yields the line number and the name of each file that `path` includes."""
    for number, line in lines(path):
        if match := re.match(r'\s*#\s*include\s*[<"]([^>"]+)', line):
            yield number, match[1]


def is_ours(name: str) -> bool:
    return name.partition("/")[0] in FOLDERS
