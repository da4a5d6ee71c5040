"""The benchmarks' documents. Each maker takes a random source, a multiple and the asset folder."""

import base64
import json
import random
import subprocess

WORDS = "harbour lantern seventeen mosaic Überfahrt ёлка θάλασσα quiet orchard voltage".split()


def color(rng):
    return f"hsl({rng.randrange(360)}, 65%, 50%)"


def label(rng, words, size, **more):
    text = " ".join(rng.choices(WORDS, k=words) + [str(rng.randrange(1000))])
    return {"type": "text", "text": text, "size": size} | more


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


def stacked(width, height, times, make):
    rows = [{"y": height * row, "children": make()} for row in range(times)]
    return {"width": width, "height": height * times, "scene": {"children": rows}}


def badge(rng, times, _folder):
    return stacked(256, 256, times, lambda: [
        {"type": "rect", "x": 8, "y": 8, "width": 240, "height": 240, "radius": 40,
         "fill": color(rng)},
        {"type": "ellipse", "x": 40, "y": 40, "width": 176, "height": 176, "stroke": "white",
         "strokeWidth": 6},
        label(rng, 0, 60, x=76, y=86, fill="white")])


def card(rng, times, _folder):
    return stacked(1200, 630, times, lambda: [
        {"type": "rect", "width": 1200, "height": 630, "fill": {
            "type": "linear", "from": [0, 0], "to": [1200, 630],
            "stops": [[0, color(rng)], [1, "navy"]]}},
        {"type": "rect", "x": 50, "y": 50, "width": 1100, "height": 530, "radius": 24,
         "fill": "white", "shadow": {"blur": 30, "y": 10}},
        {"type": "image", "src": "photo.jpg", "x": 720, "y": 90, "width": 390, "height": 450,
         "fit": "cover", "radius": 16},
        label(rng, 7, 50, x=100, y=100, width=580, weight=700),
        label(rng, 10, 24, x=100, y=420, width=580)])


def dashboard(rng, times, _folder):
    draw = []
    for panel in range(24 * times):
        heights = [rng.randrange(4, 44) for _ in range(34)]
        draw += [
            {"type": "pushTransform", "x": panel % 8 * 160, "y": panel // 8 * 240},
            {"type": "pushClip", "x": 2, "y": 2, "width": 156, "height": 236},
            {"type": "rect", "width": 160, "height": 240, "fill": "white"},
            {"type": "line", "stroke": color(rng),
             "points": [n for i, h in enumerate(heights) for n in (8 + 4 * i, 4 + h)]},
            *({"type": "rect", "x": 8 + 4 * i, "y": 110 - h, "width": 3, "height": h,
               "fill": "teal"} for i, h in enumerate(heights)),
            *(label(rng, 2, 12, x=8, y=120 + 18 * row) for row in range(6)),
            {"type": "popClip"}, {"type": "popTransform"}]
    return {"width": 1280, "height": 720 * times, "background": "silver", "draw": draw}


def sprites(rng, times, _folder):
    def placed(**more):
        return {"x": rng.randrange(640), "y": rng.randrange(360)} | more

    flocks = [placed(children=[
        placed(type="image", src=f"dot{rng.randrange(4)}.png", rotation=rng.randrange(360))
        for _ in range(100)]) for _ in range(100 * times)]
    return {"width": 1280, "height": 720, "background": "black", "scene": {"children": flocks}}


def thumbnail(rng, times, folder):
    # Bytes after its end make each JPEG a new file.
    photo = (folder / f"large{times}.jpg").read_bytes() + rng.randbytes(8)
    return {"width": 400, "height": 300, "output": {"format": "jpeg"},
            "scene": {"type": "image", "src": data_uri("image/jpeg", photo), "width": 400,
                      "height": 300, "fit": "cover"}}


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


def paint(offstage, path, width, height, ratio=1):
    """Writes an image of coloured discs."""
    rng = random.Random(path.name)
    discs = [{"type": "ellipse", "x": rng.uniform(0, width), "y": rng.uniform(0, height),
              "anchor": [0.5, 0.5], "width": width / 12, "height": width / 12, "fill": color(rng)}
             for _ in range(300)]
    document = {"width": width, "height": height, "pixelRatio": ratio, "draw": discs}
    subprocess.run([offstage, "render", "-", "-o", path, "--max-frame-pixels=200000000",
                    "--max-work=100000000000"], input=json.dumps(document).encode(), check=True)


def paint_assets(offstage, folder, multiples=(1,)):
    for dot in range(4):
        paint(offstage, folder / f"dot{dot}.png", 24, 24)
    paint(offstage, folder / "photo.jpg", 900, 600)
    for times in multiples:
        paint(offstage, folder / f"large{times}.jpg", 4000, 3000, times ** 0.5)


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


WORKLOADS = (badge, card, dashboard, sprites, thumbnail)
