"""Documents that fill caches or have many nodes, and the parts that the workloads also use."""

import base64

WORDS = "harbour lantern seventeen mosaic Überfahrt ёлка θάλασσα quiet orchard voltage".split()


def color(rng):
    return f"hsl({rng.randrange(360)}, 65%, 50%)"


def label(rng, words, size, **more):
    text = " ".join(rng.choices(WORDS, k=words) + [str(rng.randrange(1000))])
    return {"type": "text", "text": text, "size": size} | more


def gradient(to, first, last):
    return {"type": "linear", "from": [0, 0], "to": to, "stops": [[0, first], [1, last]]}


def data_uri(media_type, content):
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def small_document(rng):
    """New to every cache: its glyph sizes, paths, shadows and images are all random."""
    def length():
        return round(rng.uniform(8, 60), 2)

    def drawing():
        svg = ('<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">'
               f'<circle cx="32" cy="32" r="{length()}" fill="{color(rng)}"/></svg>')
        return {"type": "image", "src": data_uri("image/svg+xml", svg.encode())}

    makers = [
        lambda: label(rng, 1, length(), weight=rng.choice([400, 700])),
        lambda: {"type": "line", "points": [length() for _ in range(8)], "stroke": color(rng)},
        lambda: {"type": "rect", "width": length(), "height": length(), "radius": 6,
                 "fill": color(rng), "shadow": {"blur": length() / 4}},
        lambda: {"type": "image", "src": "dot0.png", "width": length(), "height": length()},
        lambda: {"layer": {"blur": 2}, "children": [label(rng, 1, 14)]},
        drawing,
    ]
    document = {"width": rng.randrange(32, 128), "height": rng.randrange(32, 128),
                "output": {"format": rng.choices(["png", "jpeg", "webp"], [8, 3, 1])[0]},
                "scene": {"children": [make() for make in rng.sample(makers, 2)]}}
    return document | ({"mistake": 1} if rng.random() < 0.02 else {})


def upload(rng, font, folder):
    """A photo with a caption. Bytes after their ends make the photo and the font new files."""
    photo = (folder / "photo.jpg").read_bytes() + rng.randbytes(8)
    padded_font = font.read_bytes() + rng.randbytes(rng.randrange(8, 1 << 20))
    width = rng.randrange(300, 900)
    return {"width": width, "height": 400,
            "fonts": [{"family": "Brand", "src": data_uri("font/ttf", padded_font)}],
            "draw": [{"type": "image", "src": data_uri("image/jpeg", photo), "width": width,
                      "height": 400, "fit": "cover"},
                     label(rng, 4, rng.randrange(16, 90), font="Brand")]}


def mixed_nodes(rng, count):
    """Small boxes, discs, sprites and labels in groups of 100, on a frame of one size."""
    def leaf():
        size = {"width": rng.randrange(4, 16), "height": rng.randrange(4, 16)}
        kind = rng.choice([
            size | {"type": "rect", "fill": color(rng)},
            size | {"type": "ellipse", "width": size["height"], "fill": color(rng)},
            {"type": "image", "src": "dot0.png", "rotation": rng.randrange(360), "scale": 0.5},
            label(rng, 0, 10)])
        return kind | {"x": rng.randrange(160), "y": rng.randrange(160), "z": rng.randrange(3)}

    groups = [{"x": rng.randrange(1120), "y": rng.randrange(560),
               "children": [leaf() for _ in range(99)]} for _ in range(count // 100)]
    return {"width": 1280, "height": 720, "background": "white", "scene": {"children": groups}}
