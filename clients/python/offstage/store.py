import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from .connection import Connection
from .encoding import Body, path_of
from .types import StoreEntry

Content = TypeVar("Content")


@dataclass(frozen=True)
class Tagged(Generic[Content]):
    content: Content
    etag: str


@dataclass(frozen=True)
class Store(Generic[Content]):
    """The stored assets, or the stored templates.

    `if_match` is the ETag that the stored file must still have, and `if_none_match` is "*" if the
    name must be new. One that does not hold is a precondition_failed error.
    """

    _connection: Connection
    _kind: str
    _write: Callable[[Content], Body]
    _read: Callable[[bytes], Content]

    def put(
        self,
        name: str,
        content: Content,
        *,
        if_match: str | None = None,
        if_none_match: str | None = None,
    ) -> str:
        """Returns its ETag."""
        headers = {"If-Match": if_match, "If-None-Match": if_none_match}
        path = path_of(self._kind, name)
        answer = self._connection.send("PUT", path, headers=headers, body=self._write(content))
        return answer.headers.get("ETag", "")

    def get(self, name: str) -> Tagged[Content]:
        answer = self._connection.send("GET", path_of(self._kind, name))
        return Tagged(self._read(answer.content), answer.headers.get("ETag", ""))

    def delete(self, name: str, *, if_match: str | None = None) -> None:
        self._connection.send("DELETE", path_of(self._kind, name), headers={"If-Match": if_match})

    def list(self, prefix: str | None = None) -> list[StoreEntry]:
        """In order of name."""
        answer = self._connection.send("GET", f"/v1/{self._kind}", {"prefix": prefix})
        entries: list[StoreEntry] = json.loads(answer.content)[self._kind]
        return entries
