"""Writes PNG files with zlib, as most tools do."""

import struct
import zlib

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def joined(header, data):
    """A file, from the content of its IHDR chunk and of its IDAT chunk."""
    def chunk(named):
        return struct.pack(">I", len(named) - 4) + named + struct.pack(">I", zlib.crc32(named))

    return SIGNATURE + b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + data, b"IEND"]))


def png_of(width, rows):
    """Each row has a byte for each grey pixel, or three for each in colour."""
    color_type = 0 if len(rows[0]) == width else 2
    return joined(struct.pack(">2I5B", width, len(rows), 8, color_type, 0, 0, 0),
                  zlib.compress(b"".join(b"\0" + row for row in rows)))


def deflated_again(png: bytes, level: int) -> bytes:
    """The same pixels, as zlib compresses them at this level."""
    chunks, at = [], len(SIGNATURE)
    while at < len(png):
        (size,) = struct.unpack_from(">I", png, at)
        chunks.append(png[at + 4:at + 8 + size])
        at += size + 12
    rows = zlib.decompress(b"".join(chunk[4:] for chunk in chunks if chunk.startswith(b"IDAT")))
    return joined(chunks[0][4:], zlib.compress(rows, level))
