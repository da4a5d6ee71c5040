"""Folders of sprites to pack."""

import json
import math
import random
import subprocess

from inputs.documents import gradient


def sprite(rng, width, height):
    """A shaded, outlined shape inside transparent margins."""
    def color():
        return f"hsl({rng.randrange(360)}, 70%, {rng.randrange(30, 80)}%)"

    x, y = rng.randrange(1, 9), rng.randrange(1, 9)
    star = " ".join(f"{width * (0.5 + reach * math.cos(turn)):.1f},"
                    f"{height * (0.5 + reach * math.sin(turn)):.1f}"
                    for turn, reach in ((i * math.tau / 10, 0.5 - i % 2 / 4) for i in range(10)))
    box = {"width": width, "height": height}
    shape = rng.choice([box | {"type": "ellipse"}, box | {"type": "rect", "radius": 6},
                        {"type": "path", "d": f"M{star}Z"}])
    fill = gradient([width, height], color(), color())
    return {"width": width + 2 * x, "height": height + 2 * y, "output": {"compression": "small"},
            "scene": shape | {"x": x, "y": y, "fill": fill, "stroke": color(), "strokeWidth": 2}}


def make_sprites(offstage, folder, count):
    """Sides from 8 to 160. About a third are in animations of 8 frames, and 3% are repeats."""
    rng = random.Random(1)
    documents = {}
    while len(documents) < count:
        number, kind = len(documents), rng.random()
        width, height = (round(8 * 20 ** rng.random()) for _ in range(2))
        if kind < 0.06:
            for frame in range(8):
                documents[f"{number}run_{frame}"] = sprite(
                    rng, width + rng.randrange(6), height + rng.randrange(6))
        elif kind < 0.1 and documents:
            documents[f"{number}copy"] = rng.choice(list(documents.values()))
        else:
            documents[f"{number}item"] = sprite(rng, width, height)
    folder.mkdir()
    names = list(documents)[:count]
    for name in names:
        (folder / f"{name}.json").write_text(json.dumps(documents[name]))
    subprocess.run([offstage, "render", *(f"{name}.json" for name in names), "-o", "png/"],
                   cwd=folder, check=True)
    return folder / "png"
