"""A server to measure."""

import contextlib
import http.client
import json
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


class Listener:
    """A process that prints its loopback address, and then "ready". Use it in a `with`."""

    def __init__(self, command, folder, env=None):
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as errors:
            self.process = subprocess.Popen(command, stderr=errors, env=env)
        log = Path(errors.name)
        while "ready" not in log.read_text():
            if self.process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.002)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", log.read_text())[1])

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.wait()


class Server(Listener):
    """`offstage serve` on a free loopback port."""

    def __init__(self, offstage, folder, workers=1, flags=(), env=None):
        super().__init__([offstage, "serve", "--listen=127.0.0.1:0", f"--workers={workers}",
                          "--assets", folder, "--store", folder / "store", *flags], folder, env)
        self.connection = self.connect()
        self.front = self.process.pid

    @property
    def worker(self):
        return int(subprocess.check_output(["pgrep", "-P", str(self.front)]))

    def render(self, document):
        return post(self.connection, json.dumps(document).encode(),
                    422 if "mistake" in document else 200)

    def worker_megabytes(self):
        return f"{megabytes(self.worker)} ({megabytes(self.worker, 'RssAnon')})"

    def idle_megabytes(self):
        time.sleep(3)
        return self.worker_megabytes()


def answer(connection, body, status=200):
    connection.request("POST", "/v1/render", body)
    response = connection.getresponse()
    content = response.read()
    if response.status != status:
        raise SystemExit(content.decode())
    return content


def post(connection, body, status=200):
    """Returns the milliseconds."""
    start = time.perf_counter()
    answer(connection, body, status)
    return 1000 * (time.perf_counter() - start)


def drive(server, bodies, connections):
    """Returns requests a second, and each one's milliseconds."""
    def client(share):
        with contextlib.closing(server.connect()) as connection:
            return [post(connection, body) for body in bodies[share::connections]]

    start = time.perf_counter()
    with ThreadPoolExecutor(connections) as clients:
        times = [ms for share in clients.map(client, range(connections)) for ms in share]
    return len(bodies) / (time.perf_counter() - start), times


def megabytes(pid, field="VmRSS"):
    kibibytes = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]
    return f"{int(kibibytes) * 1024 / 1e6:.1f}"


def cpu_microseconds(pid):
    return sum(int(path.read_text().split()[0])
               for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1000
