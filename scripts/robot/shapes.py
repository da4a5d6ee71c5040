"""The smooth shapes that the robot is made of."""

import math
from typing import NamedTuple

Vec3 = tuple[float, float, float]


class Shape(NamedTuple):
    positions: list[Vec3]
    normals: list[Vec3]
    indices: list[int]


def unit(x: float, y: float, z: float) -> Vec3:
    length = math.hypot(x, y, z)
    return (x / length, y / length, z / length)


def from_rings(rings: list[list[tuple[Vec3, Vec3]]]) -> Shape:
    """Joins rings of positions and normals, which go from the bottom up."""
    count = len(rings[0])
    indices = []
    for ring in range(len(rings) - 1):
        for step in range(count):
            here = ring * count + step
            beside = ring * count + (step + 1) % count
            indices += [here, beside, beside + count, here, beside + count, here + count]
    vertices = [vertex for ring in rings for vertex in ring]
    return Shape([vertex[0] for vertex in vertices], [vertex[1] for vertex in vertices], indices)


def pebble(center: Vec3, radii: Vec3, roundness: float = 1, steps: int = 16) -> Shape:
    """A superellipsoid: an ellipsoid at a roundness of 1, and nearly a box near 0."""

    def point(latitude: float, longitude: float, power: float) -> list[float]:
        level = math.cos(latitude)
        on_sphere = (level * math.sin(longitude), math.sin(latitude), level * math.cos(longitude))
        return [math.copysign(abs(round(part, 9)) ** power, part) for part in on_sphere]

    def vertex(latitude: float, longitude: float) -> tuple[Vec3, Vec3]:
        out = point(latitude, longitude, roundness)
        x, y, z = (center[i] + radii[i] * out[i] for i in range(3))
        normal = point(latitude, longitude, 2 - roundness)
        return (x, y, z), unit(*(normal[i] / radii[i] for i in range(3)))

    turn = math.tau / steps
    return from_rings(
        [
            [vertex(ring * turn - math.pi / 2, step * turn) for step in range(steps)]
            for ring in range(steps // 2 + 1)
        ]
    )


def hose(x: float, bottom: float, top: float, radius: float, ribs: int) -> Shape:
    """An upright tube with open ends. Its ribs are in the normals too."""
    rings = []
    count = 4 * max(ribs, 2)
    for ring in range(count + 1):
        phase = math.tau * ribs * ring / count
        y = bottom + (top - bottom) * ring / count
        width = radius * (1 + 0.07 * math.cos(phase))
        sides = [(math.sin(math.tau * i / 10), math.cos(math.tau * i / 10)) for i in range(10)]
        slope = 0.55 * math.sin(phase)
        rings.append([((x + width * s, y, width * c), unit(s, slope, c)) for s, c in sides])
    return from_rings(rings)
