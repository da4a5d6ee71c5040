"""Screens such as a suite of golden tests has."""

import random

from inputs.documents import gradient


def cards(width, height, seed, photo_like=False):
    """A screen of 256-pixel cards, each with a shadow, a gradient, a curve and text."""
    rng = random.Random(seed)

    def color():
        return f"hsl({rng.randrange(360)}, 70%, 55%)"

    def card(x, y):
        fill = gradient([40, 40], color(), color())
        points = [n for i in range(9) for n in (16 + 24 * i, rng.randrange(100, 200))]
        return {"type": "rect", "x": x + 16, "y": y + 16, "width": 224, "height": 224, "radius": 14,
                "fill": "#ffffff60" if photo_like else "white",
                "shadow": {"color": "#0003", "blur": 10, "y": 3}, "children": [
                    {"type": "ellipse", "x": 16, "y": 16, "width": 40, "height": 40, "fill": fill},
                    {"type": "text", "x": 68, "y": 22, "size": 20,
                     "text": f"Orders {rng.randrange(9999)}"},
                    {"type": "line", "points": points, "curve": "spline", "stroke": color(),
                     "strokeWidth": 3}]}

    corners = {"type": "corners", "colors": [color() for _ in range(4)]}
    grid = [card(x, y) for y in range(0, height, 256) for x in range(0, width, 256)]
    return {"width": width, "height": height, "background": corners if photo_like else "#f1f3f8",
            "scene": {"children": grid}}
