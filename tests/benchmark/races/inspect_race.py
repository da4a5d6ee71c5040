"""Times the ways to inspect a 48-megapixel JPEG."""

import json
import subprocess
import time
from statistics import median

from inputs.assets import paint_assets
from server import Server

RUNS = 31
ROWS = {"inspect": None}
HEADINGS = ("48-megapixel JPEG", "MB", "ms: `?src=`", "As the body", "The command",
            "`?src=` with colours")


def cells(result):
    return [f"{result['bytes'] / 1e6:.1f}", *(f"{ms:.1f}" for ms in result["ms"].values())]


def median_ms(inspect):
    def once():
        start = time.perf_counter()
        facts = json.loads(inspect())
        if (facts.get("width"), facts.get("height")) != (8000, 6000):
            raise SystemExit(f"the answer is wrong: {facts}")
        return 1000 * (time.perf_counter() - start)

    return median(once() for _ in range(RUNS))


def run(_names, flags, folder, _out):
    offstage = flags.offstage.resolve()
    paint_assets(offstage, folder, multiples=(4,))
    path = folder / "large4.jpg"
    photo = path.read_bytes()
    with Server(offstage, folder) as server:
        def post(query, body=None):
            server.connection.request("POST", f"/v1/inspect{query}", body)
            return server.connection.getresponse().read()

        ways = {"src": lambda: post(f"?src={path.name}"),
                "body": lambda: post("", photo),
                "command": lambda: subprocess.check_output([offstage, "inspect", path]),
                "colors": lambda: post(f"?src={path.name}&colors=true")}
        result = {"bytes": len(photo), "ms": {way: median_ms(ask) for way, ask in ways.items()}}
    yield "inspect", result
