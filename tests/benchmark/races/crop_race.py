"""Counts how often `"focus": "auto"` and sharp's strategies keep a picture's subject."""

import json
import subprocess

from inputs.assets import write_noise
from inputs.subjects import compose
from races.racing import node

PICTURES = 320
KEPT_SHARE = 0.9
ROWS = {"crop-tuned": "tuned", "crop-unseen": "unseen"}
SIDES = ("offstage", "attention", "entropy", "centre")
HEADINGS = ("Pictures", "Subjects kept: ours", "sharp's `attention`", "`entropy`", "The centre")


def cells(result):
    return [f"{result['kept'][side]} of {result['pictures']}" for side in SIDES]


def render(offstage, documents, folder, out):
    for name, document in documents.items():
        (folder / f"{name}.json").write_text(json.dumps(document))
    done = subprocess.run([offstage, "render", *(folder / f"{name}.json" for name in documents),
                           "-o", f"{out}/", "--assets", out], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)


def is_kept(subject, crop, corner):
    x, y, side = subject
    across, down = (max(0, min(start + side, low + length) - max(start, low))
                    for start, low, length in zip((x, y), corner, crop))
    return across * down >= KEPT_SHARE * side * side


def race(offstage, name, folder, out):
    cases = {f"{name}-{number}": case for number, case in enumerate(compose(name, PICTURES))}
    render(offstage, {stem: case[0] for stem, case in cases.items()}, folder, out)
    crops = {f"{stem}.crop": {"width": width, "height": height, "draw": [
        {"type": "image", "src": f"{stem}.jpg", "width": width, "height": height, "fit": "cover",
         "focus": "auto"}]} for stem, (_, (width, height), _) in cases.items()}
    render(offstage, crops, folder, out)
    pairs = [out / f"{stem}{ending}" for stem in cases for ending in (".jpg", ".crop.png")]
    corners = node("crops.mjs", *pairs)
    kept = {side: sum(is_kept(subject, crop, found[side])
                      for (_, crop, subject), found in zip(cases.values(), corners))
            for side in SIDES}
    result = {"pictures": PICTURES, "kept": kept}
    if kept["offstage"] < kept["attention"]:
        result["failure"] = "sharp keeps more subjects; --out DIR keeps the pictures"
    return result


def run(names, flags, folder, out):
    write_noise(out / "noise.png")
    for name in names:
        yield name, race(flags.offstage.resolve(), ROWS[name], folder, out)
