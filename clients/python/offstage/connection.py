"""Sends a request, again after a 503, and raises its error."""

import json
import random
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, Request

from .encoding import Body
from .types import ErrorCode


class OffstageError(Exception):
    """An answer with an error's status."""

    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(status, body)  # So that it can be pickled, as task queues do.
        try:
            problem = json.loads(body)
        except ValueError:
            problem = None
        if not (isinstance(problem, dict) and {"code", "detail", "pointer"} <= problem.keys()):
            problem = {"detail": body[:200].decode(errors="replace")}
        self.status = status
        # None if something else answered, such as a proxy.
        self.code: ErrorCode | None = problem.get("code")
        self.detail: str = problem["detail"]
        # A JSON Pointer into the document, or empty.
        self.pointer: str = problem.get("pointer", "")
        # With fetch_failed: what the origin answered.
        self.origin_status: int | None = problem.get("originStatus")

    def __str__(self) -> str:
        place = f" at {self.pointer}" if self.pointer else ""
        return f"{self.code or f'HTTP {self.status}'}{place}: {self.detail}"


class Answer(NamedTuple):
    status: int
    headers: Message
    content: bytes


def _asked_seconds(headers: Message) -> float | None:
    """Retry-After holds seconds or a date."""
    text = headers.get("Retry-After", "").strip()
    if text.isdecimal():
        return float(text)
    date = parsedate_tz(text)
    return max(0.0, mktime_tz(date) - time.time()) if date else None


def _given(values: Mapping[str, str | None] | None) -> dict[str, str]:
    return {name: value for name, value in (values or {}).items() if value is not None}


def _new_opener() -> OpenerDirector:
    """It follows no redirect, which would turn a POST into a GET and pass the token on."""
    opener = OpenerDirector()
    opener.add_handler(HTTPHandler())
    opener.add_handler(HTTPSHandler())
    return opener


@dataclass(frozen=True)
class Connection:
    url: str
    token: str | None = field(repr=False)
    retries: int
    max_wait: float
    timeout: float
    _opener: OpenerDirector = field(default_factory=_new_opener, init=False, repr=False)

    def __post_init__(self) -> None:
        if not self.url.lower().startswith(("http://", "https://")):
            raise ValueError(f"{self.url!r} does not start with http:// or https://")

    def send(
        self,
        method: str,
        path: str,
        query: Mapping[str, str | None] | None = None,
        headers: Mapping[str, str | None] | None = None,
        body: Body | None = None,
    ) -> Answer:
        target = f"{self.url.rstrip('/')}{path}?{urlencode(_given(query))}".removesuffix("?")
        request = Request(target, body.content if body else None, _given(headers), method=method)
        if body:
            request.add_header("Content-Type", body.media_type)
        if self.token:
            request.add_header("Authorization", f"Bearer {self.token}")
        tried = 0
        while True:
            with self._opener.open(request, timeout=self.timeout) as response:
                answer = Answer(response.status, response.headers, response.read())
            if answer.status < 300:
                return answer
            wait = _asked_seconds(answer.headers)
            if wait is None:
                wait = min(2 ** min(tried, 30) / 2, self.max_wait)
            if answer.status != 503 or tried >= self.retries or wait > self.max_wait:
                raise OffstageError(answer.status, answer.content)
            # Callers that were refused together should not return together.
            time.sleep(min(wait * random.uniform(1, 1.5), self.max_wait))
            tried += 1
