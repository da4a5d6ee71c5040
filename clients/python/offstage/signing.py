import hmac
import math
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import quote

from .encoding import ParamValues, json_of, path_of


def sign_url(
    template: str,
    params: ParamValues,
    *,
    key: str,
    url: str = "",
    expires: datetime | float | None = None,
) -> str:
    """The URL of a template's picture, at the `url` where browsers reach the server.

    `expires` is a date, or Unix seconds. A URL cannot hold an empty list, so that gives the
    default, as None does.
    """
    if not key:
        raise ValueError("The signing key is empty")
    if "sig" in params or "exp" in params:
        raise ValueError("sig and exp are not params")
    values = {name: value for name, value in params.items() if value is not None}
    if expires is not None:
        seconds = expires.timestamp() if isinstance(expires, datetime) else expires
        values["exp"] = math.floor(seconds)
    pairs = []
    for name in sorted(values):
        value = values[name]
        items = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
        for item in items:
            text = item if isinstance(item, str) else json_of(item)
            pairs.append(f"{quote(name, safe='')}={quote(text, safe='')}")
    path = path_of("templates", template) + "/render"
    sig = hmac.new(key.encode(), f"{path}?{'&'.join(pairs)}".encode(), "sha256").hexdigest()
    return f"{url.rstrip('/')}{path}?{'&'.join([*pairs, 'sig=' + sig])}"
