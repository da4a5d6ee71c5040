#!/usr/bin/env python3
"""usage: client.py thumbnail PHOTO OUT | client.py card-url TITLE [TAG]..."""

import hmac
import os
import sys
import uuid
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

SERVER = os.environ.get("OFFSTAGE_URL", "http://127.0.0.1:8080")


def thumbnail(photo: bytes, size: int = 400) -> bytes:
    """Returns a JPEG that fits in a square of `size` pixels."""
    boundary = uuid.uuid4().hex
    head = f'--{boundary}\r\nContent-Disposition: form-data; name="photo"\r\n\r\n'
    request = Request(
        f"{SERVER}/v1/templates/thumbnail/render?size={size}",
        data=head.encode() + photo + f"\r\n--{boundary}--\r\n".encode(),
        headers={"Content-Type": f"multipart/form-data; boundary={boundary}"},
    )
    try:
        with urlopen(request) as response:
            return bytes(response.read())
    except HTTPError as error:
        raise RuntimeError(error.read().decode()) from None


def signed_url(template: str, params: list[tuple[str, str]], key: str) -> str:
    """Add ("exp", Unix seconds) to `params` for a URL that expires."""
    query = urlencode(sorted(params, key=lambda pair: pair[0]), quote_via=quote)
    text = f"/v1/templates/{template}/render?{query}"
    return f"{SERVER}{text}&sig={hmac.new(key.encode(), text.encode(), 'sha256').hexdigest()}"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["thumbnail", source, target]:
            Path(target).write_bytes(thumbnail(Path(source).read_bytes()))
        case ["card-url", title, *tags]:
            pairs = [("title", title)] + [("tag", tag) for tag in tags]
            print(signed_url("card", pairs, os.environ["OFFSTAGE_SIGNING_KEY"].strip()))
        case _:
            sys.exit(__doc__)
