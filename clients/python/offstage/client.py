import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from .connection import Answer, Connection
from .encoding import Body, ParamValues, form_body, json_body, path_of
from .store import Store
from .types import Document, Inspection, RenderWarning, Stats

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Picture:
    """The size and stats of an animation are its first frame's."""

    content: bytes = field(repr=False)
    width: int
    height: int
    stats: Stats
    media_type: str
    warning_count: int  # render_frames and render_template_frames list them.


@dataclass(frozen=True)
class Frame:
    content: bytes = field(repr=False)
    width: int
    height: int
    stats: Stats
    time: float


@dataclass(frozen=True)
class Rendering:
    media_type: str
    frames: list[Frame]  # A file for each frame, or for each of output.widths.
    warnings: list[RenderWarning]


def _picture(answer: Answer) -> Picture:
    headers = answer.headers
    width, height = map(int, headers["Offstage-Size"].split("x"))
    stats, warnings = json.loads(headers["Offstage-Stats"]), int(headers["Offstage-Warnings"])
    return Picture(answer.content, width, height, stats, headers["Content-Type"], warnings)


def _rendering(answer: Answer) -> Rendering:
    result = json.loads(answer.content)
    frames = [
        Frame(
            base64.b64decode(frame["image"]),
            frame.get("width", result["width"]),
            frame.get("height", result["height"]),
            frame["stats"],
            frame["time"],
        )
        for frame in result["frames"]
    ]
    return Rendering(result["mediaType"], frames, result["warnings"])


class Offstage:
    """Threads may share one.

    After a 503, a request is sent up to `retries` more times, unless Retry-After asks for more
    than `max_wait` seconds. `timeout` bounds each wait for the server, in seconds.

    In a render, `files` are uploads, by the name that a src or an asset param has. `accept` is a
    browser's Accept header, which chooses from an array in output.format.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8080",
        *,
        token: str | None = None,
        retries: int = 3,
        max_wait: float = 10,
        timeout: float = 120,
    ) -> None:
        self._connection = Connection(url, token, retries, max_wait, timeout)
        self.assets: Store[bytes] = Store(self._connection, "assets", Body, bytes)
        # Not a Document, because no Python type can tell "{{size}}" from another string.
        self.templates: Store[Mapping[str, object]] = Store(
            self._connection, "templates", json_body, json.loads
        )

    def render(
        self, document: Document, *, files: Files | None = None, accept: str | None = None
    ) -> Picture:
        return _picture(self._post("/v1/render", "image", "document", document, files, accept))

    def render_frames(
        self, document: Document, *, files: Files | None = None, accept: str | None = None
    ) -> Rendering:
        return _rendering(self._post("/v1/render", "json", "document", document, files, accept))

    def render_template(
        self,
        name: str,
        params: ParamValues | None = None,
        *,
        files: Files | None = None,
        accept: str | None = None,
    ) -> Picture:
        path = path_of("templates", name) + "/render"
        return _picture(self._post(path, "image", "params", params or {}, files, accept))

    def render_template_frames(
        self,
        name: str,
        params: ParamValues | None = None,
        *,
        files: Files | None = None,
        accept: str | None = None,
    ) -> Rendering:
        path = path_of("templates", name) + "/render"
        return _rendering(self._post(path, "json", "params", params or {}, files, accept))

    def inspect(self, image: bytes | str, *, colors: bool = False) -> Inspection:
        """Of a file's bytes, or of a document's src. `colors` adds color and blurhash."""
        src, body = (image, None) if isinstance(image, str) else (None, Body(image))
        query = {"src": src, "colors": "true" if colors else None}
        answer = self._connection.send("POST", "/v1/inspect", query, body=body)
        inspection: Inspection = json.loads(answer.content)
        return inspection

    def _post(
        self,
        path: str,
        response: str,
        part: str,
        value: object,
        files: Files | None,
        accept: str | None,
    ) -> Answer:
        body = form_body(part, value, files) if files else json_body(value)
        return self._connection.send("POST", path, {"response": response}, {"Accept": accept}, body)
