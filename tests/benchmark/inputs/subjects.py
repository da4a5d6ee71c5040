"""Composed pictures with one subject in a known box, for judging smart crops.

There are two sets, with no backdrop or subject in common. The crop was tuned on the first, so
only the second says how it does on what it has not seen. Keep it that way.
"""

import random

from inputs.assets import NOISE_SIDE
from inputs.documents import gradient

# The picture's size, and the crop's.
SHAPES = [((720, 400), (400, 400)), ((900, 300), (300, 300)), ((400, 600), (400, 225)),
          ((640, 480), (270, 480))]
SKINS = ["#f6d3bd", "#e8b796", "#d09a6f", "#a66e45", "#7a4b2e", "#4f3020"]


def hsl(hue, saturation, lightness):
    return f"hsl({hue % 360:.0f}, {saturation:.0f}%, {lightness:.0f}%)"


def box(x, y, width, height, fill, kind="rect", **more):
    return {"type": kind, "x": x, "y": y, "width": width, "height": height, "fill": fill} | more


def oval(x, y, width, height, fill, **more):
    return box(x - width / 2, y - height / 2, width, height, fill, "ellipse", **more)


def spots(rng, w, h, count, smallest, largest, fill):
    sides = (smallest * (largest / smallest) ** rng.random() ** 2 for _ in range(count))
    return [oval(rng.random() * w, rng.random() * h, side, side, fill()) for side in sides]


def studio(rng, w, h):
    hue, light = rng.uniform(0, 360), rng.choice([12, 55, 92])
    return [box(0, 0, w, h, gradient([w, h], hsl(hue, 15, light + 6), hsl(hue, 15, light - 8)))]


def meadow(rng, w, h):
    horizon = h * rng.uniform(0.25, 0.6)
    grass = spots(rng, w, h - horizon, 500, 3, 24,
                  lambda: hsl(rng.uniform(70, 120), 45, rng.uniform(20, 45)))
    return [box(0, 0, w, horizon, gradient([0, horizon], "#4d8fdb", "#cfe4f5")),
            box(0, horizon, w, h, "#4a6b2a"), {"y": horizon, "children": grass}]


def bokeh(rng, w, h):
    hue = rng.uniform(0, 360)
    lights = spots(rng, w, h, 80, 30, 160,
                   lambda: hsl(hue + rng.uniform(-40, 40), 45, rng.uniform(20, 70)))
    ground = box(-60, -60, w + 120, h + 120, hsl(hue, 30, 35))
    return [{"layer": {"blur": 24}, "children": [ground, *lights]}]


def pebbles(rng, w, h):
    return [box(0, 0, w, h, "#555"),
            *spots(rng, w, h, 900, 6, 50, lambda: hsl(35, rng.uniform(0, 18), rng.uniform(30, 70)))]


def bricks(rng, w, h):
    return [box(0, 0, w, h, "#b9b0a2"), *(
        box(x + y % 44, y, 41, 19, hsl(rng.uniform(8, 22), 45, rng.uniform(34, 48)))
        for y in range(0, h, 22) for x in range(-44, w, 44))]


def beach(rng, w, h):
    sea, sand = h * rng.uniform(0.2, 0.4), h * rng.uniform(0.55, 0.75)
    clouds = spots(rng, w, sea * 0.7, 14, 20, 70, lambda: "#ffffffb0")
    return [box(0, 0, w, h, gradient([0, sea], "#5aa0e6", "#bcdcf5")),
            {"layer": {"blur": 10}, "children": clouds},
            box(0, sea, w, h, gradient([0, sand - sea], "#11608f", "#47b3bd")),
            box(0, sand, w, h, "#dcc398")]


def forest(rng, w, h):
    trunks = [box(rng.random() * w, 0, rng.uniform(5, 26), h, hsl(28, 25, rng.uniform(12, 32)))
              for _ in range(w // 45)]
    leaves = spots(rng, w, h, 700, 4, 20,
                   lambda: hsl(rng.uniform(60, 140), 50, rng.uniform(15, 50)))
    return [box(0, 0, w, h, gradient([0, h], "#7f9e6a", "#26361c")), *trunks, *leaves]


def room(rng, w, h):
    hue, floor = rng.uniform(0, 360), int(h * rng.uniform(0.6, 0.8))
    planks = [box(0, y, w, 13, hsl(30, 38, rng.uniform(36, 48))) for y in range(floor, h, 14)]
    return [box(0, 0, w, h, gradient([w, 0], hsl(hue, 20, 82), hsl(hue, 20, 58))),
            box(0, floor, w, h, "#3b2a1a"), *planks]


def ball(rng):
    hue = rng.uniform(0, 360)
    return [oval(50, 50, 100, 100, gradient([100, 100], hsl(hue, 85, 65), hsl(hue, 85, 35)))]


def face(rng):
    return [oval(50, 42, 84, 84, rng.choice(["#201510", "#5a3a1a", "#c9a55a"])),
            oval(50, 56, 70, 88, rng.choice(SKINS)),
            *(oval(x, 48, side, side * 0.7, fill) for x in (36, 64)
              for side, fill in ((15, "white"), (8, "#222"))),
            oval(50, 78, 26, 8, "#a4483f")]


def sign(rng):
    return [box(0, 0, 100, 100, rng.choice(["white", "#ffd400", "#dfe6ee"]), radius=8),
            *(box(12, y, rng.uniform(40, 76), 8, "#222") for y in range(14, 86, 16))]


def bird(rng):
    return [{"type": "path", "fill": rng.choice(["#15151a", "#f4f4f0"]),
             "d": "M0 10Q40 15 50 45Q60 15 100 0Q85 55 60 68L66 100L40 96L42 68Q12 55 0 10"}]


def flower(rng):
    fill = hsl(rng.choice([0, 50, 280, 320]), 75, rng.uniform(50, 80))
    petals = [box(50, 50, 50, 22, fill, "ellipse", anchor=[0, 0.5], rotation=turn)
              for turn in range(0, 360, 40)]
    return [*petals, oval(50, 50, 24, 24, "#e0a010")]


def person(rng):
    skin, shirt = rng.choice(SKINS), hsl(rng.uniform(0, 360), rng.uniform(5, 60), 45)
    return [box(36, 60, 12, 40, "#27324a"), box(52, 60, 12, 40, "#27324a"),
            box(22, 26, 9, 38, skin, radius=4), box(69, 26, 9, 38, skin, radius=4),
            box(31, 24, 38, 40, shirt, radius=6), oval(50, 10, 22, 20, "#2a1c12"),
            oval(50, 14, 19, 20, skin)]


def cat(rng):
    fur = rng.choice(["#8b8b8f", "#c98a45", "#26242a", "#ece7de"])
    return [oval(55, 70, 90, 60, fur), oval(30, 36, 50, 46, fur),
            {"type": "path", "d": "M8 30L8 0L28 16L52 0L52 30Z", "fill": fur},
            *(box(x, 46, 4, 40, "#00000050") for x in range(54, 90, 10)),
            *(oval(x, 34, 9, 7, "#b9d14a") for x in (20, 40))]


def car(rng):
    paint = hsl(rng.uniform(0, 360), rng.choice([0, 30, 70]), rng.uniform(25, 75))
    return [box(18, 20, 60, 34, paint, radius=14), box(25, 26, 46, 20, "#1d2c38", radius=8),
            box(0, 46, 100, 26, paint, radius=8),
            *(oval(x, 72, side, side, fill) for x in (24, 76)
              for side, fill in ((24, "#111"), (11, "#bbb")))]


SETS = {"tuned": ([studio, meadow, bokeh, pebbles], [ball, face, sign, bird]),
        "unseen": ([bricks, beach, forest, room], [flower, person, cat, car])}


def compose(name, count):
    """Yields a document, the size to crop it to, and the subject's x, y and side."""
    rng = random.Random(name)
    backdrops, subjects = SETS[name]
    for number in range(count):
        backdrop, subject = backdrops[number % 4], subjects[number // 4 % 4]
        (w, h), crop = rng.choice(SHAPES)
        side = round(min(crop) * rng.uniform(0.25, 0.65))
        x, y = (round(rng.uniform(0.02, 0.98) * (length - side)) for length in (w, h))
        grain = [{"type": "image", "src": "noise.png", "width": w, "height": h, "repeat": True,
                  "opacity": 0.05},
                 {"type": "image", "src": "noise.png", "width": 20 * NOISE_SIDE, "opacity": 0.1,
                  "x": -rng.randrange(4000), "y": -rng.randrange(4000)}]
        layers = [*backdrop(rng, w, h),
                  {"x": x, "y": y, "scale": side / 100, "children": subject(rng)}, *grain]
        yield {"width": w, "height": h, "output": {"format": "jpeg", "quality": 88},
               "scene": {"children": layers}}, crop, (x, y, side)
