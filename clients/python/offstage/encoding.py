"""The paths and bodies of requests."""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

ParamValue: TypeAlias = "str | float | bool | None | Sequence[ParamValue | Mapping[str, object]]"
ParamValues: TypeAlias = Mapping[str, ParamValue]


class Body(NamedTuple):
    content: bytes
    media_type: str = "application/octet-stream"


def _plain(value: object) -> object:
    """The types allow any mapping or sequence, but json knows only dicts, lists and tuples."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview):
        return list(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def json_of(value: object) -> str:
    return json.dumps(
        value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain
    )


def json_body(value: object) -> Body:
    return Body(json_of(value).encode(), "application/json")


def form_body(part: str, value: object, files: Mapping[str, bytes]) -> Body:
    """`value` as JSON in the part `part`, and then the files."""
    boundary = secrets.token_hex(16)

    def head(name: str, more: str = "") -> bytes:
        quoted = name.replace('"', "%22").replace("\r", "%0D").replace("\n", "%0A")
        disposition = f'Content-Disposition: form-data; name="{quoted}"{more}'
        return f"--{boundary}\r\n{disposition}\r\n\r\n".encode()

    pieces = [head(part), json_of(value).encode(), b"\r\n"]
    for name, content in files.items():
        pieces += [head(name, '; filename="upload"'), content, b"\r\n"]
    pieces.append(f"--{boundary}--\r\n".encode())
    return Body(b"".join(pieces), f"multipart/form-data; boundary={boundary}")


def path_of(kind: str, name: str) -> str:
    """The server cannot check the name for us: a `?` would end it, and a proxy resolves `..`."""
    if not all(re.fullmatch(r"[\w@-][\w.@-]*", segment, re.ASCII) for segment in name.split("/")):
        raise ValueError(
            f"{name!r} is not a name: its segments are of A-Za-z0-9._@-, and none starts with a dot"
        )
    return f"/v1/{kind}/{name}"
