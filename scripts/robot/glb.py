"""Writes a binary glTF file."""

import json
import struct
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES = 34962
INDICES = 34963


class Glb:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0", "generator": "offstage scripts/robot"}}
        self.binary = b""

    def add(self, section: str, entry: Json) -> int:
        """Returns the entry's index."""
        entries: list[Json] = self.json.setdefault(section, [])
        entries.append(entry)
        return len(entries) - 1

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f", target: int = 0) -> int:
        """`code` is that of `struct`."""
        layout = f"<{len(rows[0])}{code}"
        # Rounded, so that the bytes do not depend on the last bit of a sine.
        packed = [struct.pack(layout, *(round(number, 5) + 0 for number in row)) for row in rows]
        data = b"".join(packed)
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        columns = list(zip(*(struct.unpack(layout, row) for row in packed)))
        entry = {
            "bufferView": self.add("bufferViews", view | ({"target": target} if target else {})),
            "componentType": COMPONENT_TYPES[code],
            "type": TYPES[len(columns)],
            "count": len(rows),
        }
        if len(columns) <= 3:
            entry |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
        return self.add("accessors", entry)

    def to_bytes(self) -> bytes:
        whole = self.json | {"buffers": [{"byteLength": len(self.binary)}]}
        text = json.dumps(whole, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        head = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.binary))
        chunks = [(b"JSON", text), (b"BIN\0", self.binary)]
        return head + b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
