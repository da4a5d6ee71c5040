"""The robot's clips. Each gives its pose at a phase from 0 to 1."""

import math
from collections.abc import Callable

# By node and glTF's path. A translation is added to the node's own.
Pose = dict[tuple[str, str], tuple[float, ...]]

SIDES = (("L", 1), ("R", -1))
HALF_LEG = 0.2


def turn(x: float = 0, y: float = 0, z: float = 0) -> tuple[float, ...]:
    """The quaternion that turns by these radians about x, then y, then z."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(a / 2), math.cos(a / 2)) for a in (x, y, z))
    return (
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )


def sway(phase: float, times: int = 1) -> float:
    return math.sin(math.tau * times * phase)


def leg(side: str, ahead: float, raised: float, tilt: float = 0) -> Pose:
    """Bends a leg so that its ankle is this far from where it would hang."""
    down = 2 * HALF_LEG - raised
    bend = math.acos(min(1, math.hypot(ahead, down) / (2 * HALF_LEG)))
    thigh = -math.atan2(ahead, down) - bend
    return {
        (f"Thigh.{side}", "rotation"): turn(thigh),
        (f"Shin.{side}", "rotation"): turn(2 * bend),
        (f"Foot.{side}", "rotation"): turn(tilt - thigh - 2 * bend),
    }


def arm(side: str, swing: float, out: float, elbow: float) -> Pose:
    return {
        (f"Arm.{side}", "rotation"): turn(swing, 0, out),
        (f"Forearm.{side}", "rotation"): turn(-elbow),
    }


def walk(phase: float) -> Pose:
    """On the spot. A foot is on the ground for half of the time, and moves evenly there."""
    stride = 0.19
    drop = 0.035 + 0.022 * math.cos(2 * math.tau * phase)
    pose: Pose = {
        ("Hips", "translation"): (0, -drop, 0),
        ("Chest", "rotation"): turn(0.07, 0.13 * sway(phase + 0.25), -0.04 * sway(phase)),
        ("Head", "rotation"): turn(
            0.03 * sway(phase, 2) - 0.07, -0.09 * sway(phase + 0.25), 0.06 * sway(phase - 0.08)
        ),
        ("Antenna", "rotation"): turn(0.3 * sway(phase - 0.1, 2) - 0.1, 0, 0.2 * sway(phase - 0.2)),
    }
    for side, sign in SIDES:
        own = (phase + (0 if sign > 0 else 0.5)) % 1
        if own < 0.5:
            pose |= leg(side, stride * (1 - 4 * own), drop)
        else:
            swing = 2 * own - 1
            lift = 0.11 * math.sin(math.pi * swing)
            pose |= leg(side, -stride * math.cos(math.pi * swing), drop + lift, 0.4 * sway(swing))
        back = sway(own + 0.25)
        pose |= arm(side, 0.7 * back, 0.22 * sign, 0.6 - 0.35 * back)
    return pose


def idle(phase: float) -> Pose:
    drop = 0.015 + 0.01 * sway(phase, 2)
    pose: Pose = {
        ("Hips", "translation"): (0, -drop, 0),
        ("Head", "rotation"): turn(0, 0.35 * sway(phase)),
        ("Antenna", "rotation"): turn(0, 0, 0.12 * sway(phase - 0.1, 2)),
        ("Eyes", "weights"): (max(0, 1 - abs(phase - 0.5) * 24),),
    }
    for side, sign in SIDES:
        pose |= leg(side, 0, drop) | arm(side, 0, sign * (0.2 + 0.03 * sway(phase, 2)), 0.25)
    return pose


def wave(phase: float) -> Pose:
    return arm("L", 0, 0.3, 0.3) | {
        ("Chest", "rotation"): turn(0, 0, -0.07),
        ("Head", "rotation"): turn(0, 0, -0.1 + 0.04 * sway(phase)),
        ("Antenna", "rotation"): turn(0, 0, 0.25 * sway(phase - 0.15, 2)),
        ("Arm.R", "rotation"): turn(-0.3, 0, -1.7 - 0.1 * sway(phase, 2)),
        ("Forearm.R", "rotation"): turn(0, 0, -0.65 - 0.45 * sway(phase - 0.05, 2)),
        ("Eyes", "weights"): (0.45,),
    }


# By name: the seconds that it lasts, and its poses.
CLIPS: dict[str, tuple[float, Callable[[float], Pose]]] = {
    "Walk": (1, walk),
    "Wave": (1, wave),
    "Idle": (3, idle),
}
