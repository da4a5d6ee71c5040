"""Checks the rules between the layers of the project in the current folder."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from sources import LAYERS, includes, is_ours, lines, sources


class IncludeRule(NamedTuple):
    """The patterns match from the start of a path."""

    text: str
    files: str
    forbidden: str


INCLUDE_RULES = [
    IncludeRule("protocol includes nothing else of ours", "protocol/", "renderer/|server/|tests/"),
    IncludeRule("renderer does not include server", "renderer/", "server/|tests/"),
    IncludeRule("server does not include tests", "server/", "tests/"),
    IncludeRule("includes are written from the root", "", r"\.\./"),
    IncludeRule("only renderer/gl touches GL", "(?!renderer/gl/|tests/)", "EGL/|GL/|KHR/|glad/"),
    IncludeRule(
        "Beast and the JSON libraries stay out of our headers",
        r"(?!tests/).*\.hpp",
        "boost/beast|nlohmann/|simdjson",
    ),
    IncludeRule(
        "the renderer sees the typed model; only the engine and asset readers see JSON",
        r"renderer/(?!engine\.|atlas/|tilemap/file/|mesh/)",
        "protocol/(json|read|animation)/",
    ),
]

STRING_OR_COMMENT = r"""'(?:[^'\\]|\\.)'|"(?:[^"\\]|\\.)*"|//.*"""


def forbidden_includes(path: Path) -> Iterator[str]:
    for number, name in includes(path):
        for rule in INCLUDE_RULES:
            if re.match(rule.files, str(path)) and re.match(rule.forbidden, name):
                yield f"{path}:{number}: {name}: {rule.text}"


def wrong_namespaces(path: Path) -> Iterator[str]:
    layer = path.parts[0]
    if layer not in LAYERS:
        return
    own = "offstage" if path.is_relative_to("protocol/base") else f"offstage::{layer}"
    allowed = {own}
    # protocol may define what base declares, where that takes more than base has.
    if layer == "protocol" and Path("protocol/base", path.stem + ".hpp").exists():
        allowed.add("offstage")
    text = path.read_text(encoding="utf-8")
    # Another layer's namespace may be opened for forward declarations.
    text = re.sub(r"namespace [\w:]+ \{\s*((class|struct) \w+;\s*)+\}", "", text)
    opened = set(re.findall(r"^namespace (offstage(?:::\w+)?)[\w:]* \{", text, re.MULTILINE))
    has_code = re.search(r"^(?!#|//)\S", text, re.MULTILINE)
    if opened - allowed or (has_code and not opened and path != Path("server/main.cpp")):
        yield f"{path}: its code belongs in namespace {own}"
    for number, line in lines(path):
        if re.search(r"\busing namespace\b", re.sub(STRING_OR_COMMENT, "", line)):
            yield f"{path}:{number}: `using namespace` is for tests"


def named_flags(path: Path) -> Iterator[str]:
    if path.parts[0] not in ("protocol", "renderer"):
        return
    for number, line in lines(path):
        words = " ".join(re.findall(STRING_OR_COMMENT, line))
        # A colon after it makes it a CSS property.
        if flag := re.search(r"(?<![\w-])--[a-z][a-z-]+(?![a-z:-])", words):
            yield f"{path}:{number}: {flag[0]}: only server names command-line flags"


def folder_cycle(paths: list[Path]) -> Iterator[str]:
    """Yields one cycle of includes between folders, if there is any."""
    uses: dict[Path, dict[Path, str]] = {}
    for path in paths:
        for number, name in includes(path):
            used = Path(name).parent
            if is_ours(name) and used != path.parent:
                uses.setdefault(path.parent, {}).setdefault(used, f"{path}:{number}: {name}")
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        cycle = error.args[1]
        steps = [uses[user][used] for used, user in zip(cycle, cycle[1:])]
        yield "\n  ".join(["includes run one way between folders, but these form a cycle:", *steps])


def main() -> int:
    paths = sources()
    checks = (forbidden_includes, wrong_namespaces, named_flags)
    faults = [fault for check in checks for path in paths for fault in check(path)]
    faults += folder_cycle([path for path in paths if path.parts[0] in LAYERS])
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
