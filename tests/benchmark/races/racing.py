"""What the races share: their rounds, and the running of the scripts in peers/."""

import contextlib
import json
import subprocess
from pathlib import Path
from statistics import median

from running import CORES, PEERS
from server import Listener, answer, drive

CONNECTIONS = 2 * CORES
ROUNDS = 3
LEAST_PSNR = 30


def node(script, *arguments):
    """Returns the JSON that the script prints, if it prints any."""
    printed = subprocess.check_output(["node", PEERS / script, *map(str, arguments)])
    return json.loads(printed) if printed else None


def peer_server(name, folder, setting):
    """peers/serve.mjs says what the setting means to each."""
    return Listener(["node", PEERS / "serve.mjs", name, folder, str(CORES), str(setting)], folder)


def median_and_range(values, digits=2):
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def time_rounds(servers, new_bodies, requests):
    """Returns each server's milliseconds on one connection, and its rate in each round."""
    times, rates = ({side: [] for side in servers} for _ in range(2))
    sides = list(servers)
    for turn in range(ROUNDS):
        warm_up, alone, together = (new_bodies(count * CONNECTIONS) for count in (
            1 + requests // 4, 1 + requests // CONNECTIONS, requests))
        # Each goes first in one round, and is warmed in every round: a resting worker frees caches.
        for side in sides[turn:] + sides[:turn]:
            drive(servers[side], warm_up, CONNECTIONS)
            rates[side].append(drive(servers[side], together, CONNECTIONS)[0])
            times[side] += drive(servers[side], alone, 1)[1]
    return times, rates


def save_pictures(server, bodies, stems, side):
    paths = []
    with contextlib.closing(server.connect()) as connection:
        for body, stem in zip(bodies, stems):
            extension = json.loads(body).get("output", {}).get("format", "png")
            paths.append(Path(f"{stem}.{side}.{extension}"))
            paths[-1].write_bytes(answer(connection, body))
    return paths
