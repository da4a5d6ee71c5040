"""usage: python3 -B scripts/robot/make_robot.py examples/assets/robot.glb

Writes the rigged robot of the examples. It stands on y = 0 and faces +z.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from clips import CLIPS, SIDES
from glb import INDICES, VERTICES, Glb, Json
from shapes import Shape, Vec3, hose, pebble

KEYS_PER_SECOND = 24
EYE_LEVEL = 1.29

# By name: its parent, and where it is in the model.
BONES: dict[str, tuple[str, Vec3]] = {
    "Hips": ("", (0, 0.56, 0)),
    "Chest": ("Hips", (0, 0.62, 0)),
    "Head": ("Chest", (0, 1.04, 0)),
    "Antenna": ("Head", (0, 1.62, 0)),
}
for side, sign in SIDES:
    BONES |= {
        f"Arm.{side}": ("Chest", (0.27 * sign, 0.92, 0)),
        f"Forearm.{side}": (f"Arm.{side}", (0.27 * sign, 0.73, 0)),
        f"Thigh.{side}": ("Hips", (0.125 * sign, 0.53, 0)),
        f"Shin.{side}": (f"Thigh.{side}", (0.125 * sign, 0.33, 0)),
        f"Foot.{side}": (f"Shin.{side}", (0.125 * sign, 0.13, 0)),
    }

# By name: its linear colour, metalness, roughness and emission.
MATERIALS: dict[str, tuple[Vec3, float, float, Vec3]] = {
    "Shell": ((0.9, 0.86, 0.78), 0, 0.35, (0, 0, 0)),
    "Paint": ((0.95, 0.25, 0.04), 0, 0.35, (0, 0, 0)),
    "Teal": ((0.02, 0.36, 0.42), 0, 0.45, (0, 0, 0)),
    "Steel": ((0.3, 0.33, 0.4), 1, 0.4, (0, 0, 0)),
    "Visor": ((0.012, 0.018, 0.04), 0, 0.2, (0, 0, 0)),
    "Glow": ((0, 0.05, 0.06), 0, 0.5, (0.2, 0.9, 1)),
}


class Piece(NamedTuple):
    material: str
    shape: Shape
    bone: str = ""
    bends: bool = False  # Round its bone's own place, where it passes to the parent.


def body() -> Iterator[Piece]:
    yield Piece("Shell", pebble((0, 1.3, 0), (0.34, 0.25, 0.27), 0.55, 32), "Head")
    yield Piece("Visor", pebble((0, 1.29, 0.18), (0.27, 0.16, 0.115), 0.5, 24), "Head")
    yield Piece("Steel", hose(0, 1.52, 1.72, 0.013, 0), "Antenna", bends=True)
    yield Piece("Paint", pebble((0, 1.75, 0), (0.05, 0.05, 0.05)), "Antenna")
    yield Piece("Steel", hose(0, 0.98, 1.08, 0.08, 2), "Head", bends=True)
    yield Piece("Paint", pebble((0, 0.81, 0), (0.24, 0.2, 0.185), 0.6, 24), "Chest")
    yield Piece("Shell", pebble((0, 0.81, 0.16), (0.13, 0.1, 0.04), 0.5), "Chest")
    yield Piece("Glow", pebble((0, 0.81, 0.195), (0.04, 0.04, 0.015), 1, 12), "Chest")
    yield Piece("Teal", pebble((0, 0.57, 0), (0.2, 0.085, 0.14), 0.7), "Hips")
    for side, sign in SIDES:
        arm, leg = 0.27 * sign, 0.125 * sign
        yield Piece("Paint", pebble((0.335 * sign, 1.29, 0), (0.05, 0.1, 0.1), 0.8), "Head")
        yield Piece("Shell", pebble((arm, 0.92, 0), (0.075, 0.075, 0.075), 1, 12), f"Arm.{side}")
        yield Piece("Steel", hose(arm, 0.58, 0.9, 0.04, 6), f"Forearm.{side}", bends=True)
        yield Piece("Shell", pebble((arm, 0.54, 0), (0.07, 0.085, 0.075), 0.85), f"Forearm.{side}")
        yield Piece("Steel", hose(leg, 0.11, 0.55, 0.05, 7), f"Shin.{side}", bends=True)
        yield Piece("Shell", pebble((leg, 0.09, 0.035), (0.09, 0.08, 0.14), 0.7), f"Foot.{side}")
        yield Piece("Paint", pebble((leg, 0.03, 0.035), (0.098, 0.03, 0.15), 0.6), f"Foot.{side}")


def influence(piece: Piece, y: float) -> tuple[list[int], list[int]]:
    """The joints of a vertex at this height, and their weights out of 255."""
    names = list(BONES)
    if not piece.bends:
        return [names.index(piece.bone), 0, 0, 0], [255, 0, 0, 0]
    parent, place = BONES[piece.bone]
    away = 1 if place[1] > BONES[parent][1][1] else -1
    along = min(max(0.5 + away * (y - place[1]) / 0.18, 0), 1)
    share = round(255 * along * along * (3 - 2 * along))
    joints = [names.index(piece.bone) if share else 0, names.index(parent) if share < 255 else 0]
    return [*joints, 0, 0], [share, 255 - share, 0, 0]


def primitive(glb: Glb, pieces: list[Piece]) -> Json:
    """They have one material."""
    positions: list[Vec3] = []
    indices = []
    for piece in pieces:
        indices += [[len(positions) + index] for index in piece.shape.indices]
        positions += piece.shape.positions
    normals = [normal for piece in pieces for normal in piece.shape.normals]
    attributes = {
        "POSITION": glb.accessor(positions, "f", VERTICES),
        "NORMAL": glb.accessor(normals, "f", VERTICES),
    }
    if pieces[0].bone:
        bound = [influence(piece, y) for piece in pieces for _, y, _ in piece.shape.positions]
        attributes["JOINTS_0"] = glb.accessor([joints for joints, _ in bound], "B", VERTICES)
        attributes["WEIGHTS_0"] = glb.accessor([weights for _, weights in bound], "B", VERTICES)
        glb.json["accessors"][-1]["normalized"] = True
    return {
        "attributes": attributes,
        "indices": glb.accessor(indices, "H", INDICES),
        "material": list(MATERIALS).index(pieces[0].material),
    }


def add_mesh(glb: Glb, pieces: list[Piece]) -> int:
    groups = ([piece for piece in pieces if piece.material == name] for name in MATERIALS)
    return glb.add("meshes", {"primitives": [primitive(glb, group) for group in groups if group]})


def add_eyes(glb: Glb) -> int:
    """Their morph target shuts them."""
    eyes = [pebble((0.11 * sign, EYE_LEVEL, 0.29), (0.04, 0.065, 0.015), 0.8) for _, sign in SIDES]
    mesh = add_mesh(glb, [Piece("Glow", eye) for eye in eyes])
    shut = [(0, 0.88 * (EYE_LEVEL - y), 0) for eye in eyes for _, y, _ in eye.positions]
    target = {"POSITION": glb.accessor(shut, "f", VERTICES)}
    glb.json["meshes"][mesh]["primitives"][0]["targets"] = [target]
    return mesh


def add_backpack(glb: Glb) -> int:
    tanks = [pebble((0.09 * sign, 0.81, -0.25), (0.085, 0.18, 0.085), 0.75) for _, sign in SIDES]
    strap = pebble((0, 0.81, -0.245), (0.185, 0.03, 0.1), 0.5)
    return add_mesh(glb, [Piece("Shell", strap), *(Piece("Teal", tank) for tank in tanks)])


def add_nodes(glb: Glb) -> None:
    """The bones come first, so that a joint's number is its node's."""
    names = list(BONES)

    def attach(name: str, parent: str, place: Vec3, fields: Json) -> None:
        origin = BONES[parent][1] if parent else (0, 0, 0)
        translation = [round(to - start, 5) for to, start in zip(place, origin)]
        index = glb.add("nodes", {"name": name, "translation": translation} | fields)
        if parent:
            glb.json["nodes"][names.index(parent)].setdefault("children", []).append(index)

    for name, (parent, place) in BONES.items():
        attach(name, parent, place, {})
    attach("Eyes", "Head", (0, 0, 0), {"mesh": add_eyes(glb)})
    attach("Backpack", "Chest", (0, 0, 0), {"mesh": add_backpack(glb)})
    axes = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    unbinds = [[*axes, -x, -y, -z, 1] for _, (x, y, z) in BONES.values()]
    skin = {"joints": list(range(len(BONES))), "inverseBindMatrices": glb.accessor(unbinds)}
    skinned = {"name": "Body", "mesh": add_mesh(glb, list(body())), "skin": glb.add("skins", skin)}
    glb.json["scene"] = glb.add("scenes", {"nodes": [0, glb.add("nodes", skinned)]})


def add_clips(glb: Glb) -> None:
    nodes = glb.json["nodes"]
    for name, (seconds, pose_at) in CLIPS.items():
        count = round(seconds * KEYS_PER_SECOND)
        poses = [pose_at(key / count) for key in range(count + 1)]
        times = glb.accessor([[key / KEYS_PER_SECOND] for key in range(count + 1)])
        channels: list[Json] = []
        samplers: list[Json] = []
        for node_name, path in poses[0]:
            node = [entry["name"] for entry in nodes].index(node_name)
            rest = nodes[node][path] if path == "translation" else [0] * 4
            values = [[a + b for a, b in zip(pose[node_name, path], rest)] for pose in poses]
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": glb.accessor(values)})
        glb.add("animations", {"name": name, "channels": channels, "samplers": samplers})


def main() -> None:
    glb = Glb()
    for name, (color, metallic, roughness, emission) in MATERIALS.items():
        finish = {
            "baseColorFactor": [*color, 1],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        }
        material = {"name": name, "pbrMetallicRoughness": finish, "emissiveFactor": emission}
        glb.add("materials", material)
    add_nodes(glb)
    add_clips(glb)
    Path(sys.argv[1]).write_bytes(glb.to_bytes())


if __name__ == "__main__":
    main()
