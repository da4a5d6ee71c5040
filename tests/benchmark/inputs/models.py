"""The model and the panorama that the `model` workload names. Both are generated.

The model is a knotted tube of 50,000 triangles. It has three maps of 1024 x 1024 texels, which
tile it with plates of paint and of metal: base colour, normals, and occlusion with roughness and
metalness.
"""

import json
import math
import random
import struct

from inputs.png import png_of

RINGS, SIDES = 500, 50
MAP_SIDE = 1024
PLATE = 128  # Texels a side.
PAINTS = ((200, 40, 35, 0), (235, 230, 220, 0), (25, 90, 160, 0), (250, 200, 110, 255),
          (225, 225, 230, 255), (240, 160, 130, 255))  # Red, green, blue and metalness.


def unit(vector):
    length = math.hypot(*vector)
    return [each / length for each in vector]


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def knot(turn):
    angle = 2 * math.pi * turn
    radius = 2 + math.cos(3 * angle)
    return [radius * math.cos(2 * angle), radius * math.sin(2 * angle), math.sin(3 * angle)]


def tube():
    """Returns flat lists of positions, normals, texture coordinates and indices."""
    positions, normals, uvs = [], [], []
    for ring in range(RINGS + 1):
        middle = knot(ring / RINGS)
        along = unit([b - a for a, b in zip(middle, knot(ring / RINGS + 1e-5))])
        first = unit(cross(along, (0, 0, 1)))
        second = cross(along, first)
        for side in range(SIDES + 1):
            angle = 2 * math.pi * side / SIDES
            normal = [math.cos(angle) * a + math.sin(angle) * b for a, b in zip(first, second)]
            positions += [at + 0.7 * out for at, out in zip(middle, normal)]
            normals += normal
            uvs += [7 * ring / RINGS, side / SIDES]
    indices = [ring * (SIDES + 1) + side + step for ring in range(RINGS) for side in range(SIDES)
               for step in (0, 1, SIDES + 1, 1, SIDES + 2, SIDES + 1)]
    return positions, normals, uvs, indices


def maps():
    rng = random.Random(1)
    across = MAP_SIDE // PLATE
    plates = [[(rng.choice(PAINTS), rng.randrange(40, 150)) for _ in range(across)]
              for _ in range(across)]

    def bevel(at):
        return -50 if at < PLATE / 8 else 50 if at >= PLATE * 7 / 8 else 0

    def plain(texel):
        return [b"".join(bytes(texel(*plate)) * PLATE for plate in plates[y // PLATE])
                for y in range(MAP_SIDE)]

    relief = [b"".join(bytes((128 + bevel(x), 128 - bevel(y), 240)) for x in range(PLATE)) * across
              for y in range(PLATE)] * across
    return (plain(lambda paint, _: paint[:3]), relief,
            plain(lambda paint, roughness: (255, roughness, paint[3])))


def knot_glb():
    positions, normals, uvs, indices = tube()
    parts = [struct.pack(f"<{len(each)}f", *each) for each in (positions, normals, uvs)]
    parts += [struct.pack(f"<{len(indices)}H", *indices)]
    parts += [png_of(MAP_SIDE, rows) for rows in maps()]
    views, binary = [], b""
    for part in parts:
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(part)})
        binary += part + bytes(-len(part) % 4)
    accessors = [{"bufferView": view, "componentType": 5126, "count": len(uvs) // 2, "type": kind}
                 for view, kind in enumerate(("VEC3", "VEC3", "VEC2"))]
    accessors[0] |= {"min": [min(positions[axis::3]) for axis in range(3)],
                     "max": [max(positions[axis::3]) for axis in range(3)]}
    accessors += [{"bufferView": 3, "componentType": 5123, "count": len(indices), "type": "SCALAR"}]
    text = json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2},
                                    "indices": 3, "material": 0}]}],
        "materials": [{"normalTexture": {"index": 1}, "occlusionTexture": {"index": 2},
                       "pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
                                                "metallicRoughnessTexture": {"index": 2}}}],
        "textures": [{"source": image} for image in range(3)],
        "images": [{"bufferView": 4 + image, "mimeType": "image/png"} for image in range(3)],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(binary)}],
    }).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
            + text + struct.pack("<I4s", len(binary), b"BIN") + binary)


def room_hdr(width=1024, height=512):
    """A dim room with six windows, as a Radiance file."""
    def row(y):
        wall = bytes((150, 160, 180, 127) if y < height / 2 else (170, 150, 130, 127))
        window = bytes((200, 195, 185, 131)) if 0.2 < y / height < 0.42 else wall
        return b"".join(window if x * 18 // width % 3 == 0 else wall for x in range(width))

    head = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n"
    return head.encode() + b"".join(map(row, range(height)))


def write_models(folder):
    (folder / "knot.glb").write_bytes(knot_glb())
    (folder / "room.hdr").write_bytes(room_hdr())
