"""usage: write_playground.py BUILD_FOLDER NODE_MODULES

Joins the examples with the folder's page.js, page.css and schema.json, into its playground.inc.
"""

import json
import sys
from pathlib import Path
from string import Template

from literals import string_view, write_if_changed

FOLDER = Path(__file__).resolve().parent.parent
ROOT = FOLDER.parent.parent

# None of them reads a file, because the server may have no asset folder.
EXAMPLES = {
    "Hello": ROOT / "examples/hello.json",
    "Social card": ROOT / "examples/social-card.json",
    "Batching": FOLDER / "examples/batching.json",
    "Draw list": FOLDER / "examples/draw-list.json",
    "Template": FOLDER / "examples/template.json",
    "Animation": FOLDER / "examples/spinner.json",
    "Shapes": ROOT / "examples/shapes.json",
    "Gradients": ROOT / "examples/gradients.json",
    "Text effects": ROOT / "examples/text-effects.json",
    "Languages": ROOT / "examples/languages.json",
    "Clips": ROOT / "examples/clips.json",
    "Layers": ROOT / "examples/layers.json",
    "Backdrop blur": ROOT / "examples/backdrop-blur.json",
    "Cameras": ROOT / "examples/cameras.json",
    "3D planes": ROOT / "examples/planes.json",
    "3D mesh": ROOT / "examples/inline-mesh.json",
}


def main(built: Path, modules: Path) -> None:
    data = {
        "schema": json.loads((built / "schema.json").read_text("utf-8")),
        "examples": {name: path.read_text("utf-8") for name, path in EXAMPLES.items()},
    }
    # CodeMirror starts with its copyright notice, which minifying would drop.
    notice = (modules / "codemirror/lib/codemirror.js").read_text("utf-8").partition("\n\n")[0]
    page = Template((FOLDER / "page/page.html").read_text("utf-8")).substitute(
        style=(built / "page.css").read_text("utf-8"),
        script=notice + "\n" + (built / "page.js").read_text("utf-8"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    write_if_changed(built / "playground.inc", string_view(page) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
