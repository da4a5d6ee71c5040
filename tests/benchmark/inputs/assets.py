"""The images that the benchmarks' documents name. They are generated, so the photos are not real.

A photo follows the "dead leaves" model of natural images: discs of every size hide each other.
Noise at several scales adds shading and grain, which is what makes a photo costly to compress.
"""

import json
import random
import subprocess

from inputs.documents import color, gradient
from inputs.png import png_of

NOISE_SIDE = 256
# The size of a speck in pixels, and its opacity.
NOISE_LAYERS = ((81, 0.22), (27, 0.14), (9, 0.09), (3, 0.06), (1, 0.035))


def write_noise(path):
    rng = random.Random(1)
    path.write_bytes(png_of(NOISE_SIDE, [rng.randbytes(NOISE_SIDE) for _ in range(NOISE_SIDE)]))


def photo(width, height, quality):
    rng = random.Random(width)

    def leaf():
        # Each octave of sizes covers the same area.
        side = min(width / 120 / (1 - rng.random()) ** 0.5, width / 3)
        x, y = rng.random(), rng.random()
        hue = 20 + 190 * (1 - y) ** 2 + rng.uniform(-25, 25)
        return {"type": "ellipse", "x": x * width, "y": y * height, "anchor": [0.5, 0.5],
                "width": side, "height": side,
                "fill": f"hsl({hue:.0f}, {rng.randrange(25, 75)}%, {rng.randrange(10, 85)}%)"}

    draw = [leaf() for _ in range(3000)]
    for speck, opacity in NOISE_LAYERS:
        side = speck * NOISE_SIDE
        draw += [{"type": "image", "src": "noise.png", "x": x, "y": y, "width": side,
                  "height": side, "opacity": opacity}
                 for y in range(0, height, side) for x in range(0, width, side)]
    return {"width": width, "height": height, "background": "#554433", "draw": draw,
            "output": {"quality": quality}}


def dot(number):
    """A shaded token with a soft edge and transparent corners."""
    fill = gradient([26, 26], "white", color(random.Random(number)))
    return {"width": 32, "height": 32, "draw": [
        {"type": "rect", "x": 3, "y": 3, "width": 26, "height": 26, "radius": 4 + 3 * number,
         "fill": fill, "stroke": "#223344", "strokeWidth": 2}]}


def paint_assets(offstage, folder, multiples=(1,)):
    """`largeN.jpg` has N times 12 megapixels."""
    documents = {f"dot{number}.png": dot(number) for number in range(4)}
    documents |= {"photo.jpg": photo(900, 600, 85), "portrait.jpg": photo(480, 480, 85)}
    for times in multiples:
        documents[f"large{times}.jpg"] = photo(4000, 3000, 85) | {"pixelRatio": times ** 0.5}
    write_noise(folder / "noise.png")
    for name, document in documents.items():
        # The noise is enlarged on purpose, so the warnings about that are not shown.
        done = subprocess.run([offstage, "render", "-", "-o", folder / name, "--assets", folder,
                               "--max-frame-pixels=200000000", "--max-work=100000000000"],
                              input=json.dumps(document), capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(f"{name} could not be made: {done.stderr}")
