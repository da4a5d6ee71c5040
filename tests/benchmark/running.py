"""What the benchmarks share: their command line, their tables and their folders."""

import argparse
import os
import platform
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = Path(__file__).with_name("peers")
CORES = len(os.sched_getaffinity(0))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    row(*cells)
    print("|---" * len(cells) + "|")


def machine():
    return f"{CORES} cores of {platform.machine()}, load {os.getloadavg()[0]:.1f}"


def install_from_npm(package, version):
    """Returns the node_modules folder that holds it."""
    folder = ROOT / "build" / f"{package}-{version}"
    if not folder.exists():
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder,
                        f"{package}@{version}"], check=True)
    return folder / "node_modules"


def run_parts(description, **parts):
    """Each part takes the binary and an empty folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--offstage", type=Path, default=ROOT / "build" / "offstage")
    parser.add_argument("--only", action="append", choices=parts)
    flags = parser.parse_args()
    print(machine())
    for name in flags.only or parts:
        print()
        with tempfile.TemporaryDirectory() as folder:
            parts[name](flags.offstage.resolve(), Path(folder))
