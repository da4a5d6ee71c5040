"""The kinds of picture that are timed. A maker takes a random source, a multiple and the assets.

The servers in peers/ draw these too, and know only the fields that are used here.
"""

import math

from inputs.documents import WORDS, color, data_uri, gradient, label

PROSE = ("a an and as at be by for from in is it of on or that the was with harbour lantern tide "
         "ferry morning keeper northern weather crossing signal anchor island evening").split()


def text(rng, words, size, **more):
    return label(rng, words, size, lineHeight=round(1.25 * size), **more)


def stacked(width, height, times, make):
    rows = [{"y": height * row, "children": make()} for row in range(times)]
    return {"width": width, "height": height * times, "scene": {"children": rows}}


def cover(src, x, y, width, height, radius):
    return {"type": "image", "src": src, "x": x, "y": y, "width": width, "height": height,
            "fit": "cover", "radius": radius}


def badge(rng, times, _folder):
    return stacked(256, 256, times, lambda: [
        {"type": "rect", "x": 8, "y": 8, "width": 240, "height": 240, "radius": 40,
         "fill": color(rng)},
        {"type": "ellipse", "x": 40, "y": 40, "width": 176, "height": 176, "stroke": "white",
         "strokeWidth": 6},
        text(rng, 0, 60, x=76, y=90, fill="white")])


def card_nodes(rng, backdrop="teal", paper="white", x=50, y=50, photo=(390, 450)):
    return [
        {"type": "rect", "width": 1200, "height": 630,
         "fill": gradient([1200, 630], backdrop, "navy")},
        {"type": "rect", "x": x, "y": y, "width": 1100, "height": 530, "radius": 24, "fill": paper,
         "shadow": {"color": "#00000080", "blur": 30, "x": 0, "y": 10}},
        cover("photo.jpg", x + 40, y + 40, *photo, 16),
        text(rng, 6, 50, x=x + 480, y=y + 40, width=580, weight=700, fill="#1b2430"),
        text(rng, 7, 24, x=x + 480, y=y + 310, width=580, fill="#556070"),
        cover("portrait.jpg", x + 480, y + 418, 72, 72, 36),
        text(rng, 2, 24, x=x + 570, y=y + 439, fill="teal")]


def card(rng, times, _folder):
    """One template, in which all three texts change."""
    return stacked(1200, 630, times, lambda: card_nodes(rng))


def unique(rng, times, _folder):
    """The card with new colours, places and crop too, which leaves nothing to reuse."""
    return stacked(1200, 630, times, lambda: card_nodes(
        rng, color(rng), f"hsl({rng.randrange(360)}, 70%, {rng.randrange(90, 97)}%)",
        rng.randrange(30, 70), rng.randrange(30, 70),
        (rng.randrange(360, 420), rng.randrange(410, 460))))


def dashboard(rng, times, _folder):
    draw = []
    for panel in range(24 * times):
        heights = [rng.randrange(4, 54) for _ in range(30)]
        draw += [
            {"type": "pushTransform", "x": panel % 8 * 160, "y": panel // 8 * 240},
            {"type": "rect", "x": 3, "y": 3, "width": 154, "height": 234, "radius": 6,
             "fill": "white"},
            {"type": "pushClip", "x": 6, "y": 6, "width": 148, "height": 228},
            {"type": "line", "stroke": color(rng), "strokeWidth": 1.5, "join": "round",
             "points": [n for i, h in enumerate(heights) for n in (7 + 5 * i, 40 - h / 2)]},
            *({"type": "rect", "x": 6 + 5 * i, "y": 110 - h, "width": 3, "height": h,
               "fill": "teal"} for i, h in enumerate(heights))]
        for row in range(5):
            draw += [{"type": "image", "src": f"dot{row % 4}.png", "x": 8, "y": 122 + 22 * row,
                      "width": 16, "height": 16},
                     text(rng, 2, 12, x=28, y=122 + 22 * row, fill="#334155")]
        draw += [{"type": "popClip"}, {"type": "popTransform"}]
    return {"width": 1280, "height": 720 * times, "background": "silver", "draw": draw}


def page(rng, times, _folder):
    """A4 at 150 dpi, with 60 lines."""
    def line(row):
        words = rng.choices(PROSE, k=16) + [rng.choice(WORDS)]
        return {"type": "text", "text": " ".join(words).capitalize() + ".", "x": 110,
                "y": 97 + 26 * row, "size": 20, "lineHeight": 26, "fill": "#202020"}

    return stacked(1240, 1754, times, lambda: [line(row) for row in range(60)]) | {
        "background": "white"}


def hero(rng, times, _folder):
    """A blurred photo, which moves each time, behind a scrim and a title."""
    return stacked(1200, 630, times, lambda: [
        {"type": "image", "src": "photo.jpg", "x": -rng.randrange(50, 250),
         "y": -rng.randrange(50, 320), "width": 1500, "height": 1000, "layer": {"blur": 28}},
        {"type": "rect", "width": 1200, "height": 630,
         "fill": gradient([1200, 0], "#080c20e0", "#080c2030")},
        text(rng, 6, 58, x=70, y=160, width=660, weight=700, fill="white"),
        cover("portrait.jpg", 790, 145, 340, 340, 170)]) | {
            "output": {"format": "jpeg", "quality": 85}}


def street_map(rng, times, _folder):
    """600 curved regions and 1,200 roads."""
    def region():
        x, y = rng.uniform(0, 1024), rng.uniform(0, 1024)
        radius = min(10 + rng.expovariate(1 / 38), 170)

        def point(step):
            reach, angle = radius * rng.uniform(0.7, 1.25), step * math.tau / 18
            return f"{x + reach * math.cos(angle):.1f},{y + reach * math.sin(angle):.1f}"

        points = [point(step) for step in range(18)]
        curves = (f"C{points[i + 1]} {points[i + 2]} {points[(i + 3) % 18]}"
                  for i in range(0, 18, 3))
        return {"type": "path", "d": f"M{points[0]}{''.join(curves)}Z",
                "fill": rng.choice(["#5a9e4b50", "#3c82c850", "#c8a04650", "#96788c50"])}

    def road(ink, width):
        x, y, heading = rng.uniform(0, 1024), rng.uniform(0, 1024), rng.uniform(0, math.tau)
        points = []
        for _ in range(10):
            points.append(f"{x:.1f},{y:.1f}")
            heading += rng.gauss(0, 0.6)
            length = rng.uniform(10, 42)
            x, y = x + length * math.cos(heading), y + length * math.sin(heading)
        return {"type": "path", "d": "M" + "L".join(points), "stroke": ink, "strokeWidth": width,
                "join": "round"}

    return stacked(1024, 1024, times, lambda: [
        *(region() for _ in range(600)), *(road("#fffdf5", 1.8) for _ in range(1080)),
        *(road("#d9623b", 4.5) for _ in range(120))]) | {"background": "#ece6d8"}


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
    return {"width": 400, "height": 300, "output": {"format": "jpeg", "quality": 80},
            "scene": {"type": "image", "src": data_uri("image/jpeg", photo), "width": 400,
                      "height": 300, "fit": "cover"}}


def model(rng, _times, _folder):
    azimuth, elevation = rng.uniform(-0.7, 0.7), rng.uniform(-0.3, 0.6)
    way = (math.sin(azimuth) * math.cos(elevation), math.sin(elevation),
           math.cos(azimuth) * math.cos(elevation))
    return {"width": 512, "height": 512, "environment": {"src": "room.hdr"},
            "camera": {"position": [13 * each for each in way], "fov": 35},
            "scene": {"type": "mesh", "src": "knot.glb"}}


# Those that `speed` and `load` time. `peers` races every one.
WORKLOADS = (badge, card, dashboard, sprites, thumbnail)
