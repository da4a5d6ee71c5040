"""usage: write_manual.py OUTPUT

Turns each file of docs/ into a page that needs no other file, as a row of a C++ array.
"""

import base64
import html
import mimetypes
import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from literals import string_view, write_if_changed

FOLDER = Path(__file__).resolve().parent.parent
DOCS = FOLDER.parent.parent / "docs"

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - offstage</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main>{content}</main>
<nav aria-label="Pages"><a href="../">Back to the playground</a><br>{links}</nav>
</html>
"""


def plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def with_anchor(heading: re.Match[str]) -> str:
    """Names the heading as GitHub does."""
    anchor = re.sub(r"[^\w -]", "", plain(heading[2]).lower()).replace(" ", "-")
    return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'


def with_picture(source: re.Match[str]) -> str:
    if not (DOCS / source[1]).exists():
        return source[0]  # The build must go on, as its binary is what draws a new picture.
    content = base64.b64encode((DOCS / source[1]).read_bytes()).decode()
    return f'<img src="data:{mimetypes.guess_type(source[1])[0]};base64,{content}"'


def as_served(link: re.Match[str]) -> str:
    """A link to another file of the source becomes text, because the server lacks that file."""
    target, words = link[1], link[2]
    if target.startswith("../"):
        return f'<span title="{target.removeprefix("../")}">{words}</span>'
    page = re.sub(r"^([\w-]+)\.md", r"\1", target)
    return f'<a href="{page}">{words}</a>'


def content_of(path: Path) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    content: str = markdown.render(path.read_text("utf-8"))
    content = re.sub(r' style="text-align:\w+"', "", content)  # The page's policy forbids these.
    content = re.sub(r"<h(\d)>(.*?)</h\1>", with_anchor, content)
    content = re.sub(r'<a href="([^"]*)">(.*?)</a>', as_served, content, flags=re.S)
    return re.sub(r'<img src="([^"]*)"', with_picture, content)


def main(output: str) -> None:
    contents = {path.stem: content_of(path) for path in sorted(DOCS.glob("*.md"))}
    titles = {name: html.escape(plain(text.partition("\n")[0])) for name, text in contents.items()}
    sheets = [FOLDER / "page/style" / name for name in ("colours.css", "manual.css")]
    style = "".join(sheet.read_text("utf-8") for sheet in sheets)
    rows = []
    for name, content in contents.items():
        links = "".join(
            f'<a href="{other}"{" aria-current=page" if other == name else ""}>{title}</a>'
            for other, title in sorted(titles.items(), key=lambda item: item[1].lower())
        )
        page = PAGE.format(title=titles[name], style=style, content=content, links=links)
        rows.append(f"ManualPage{{{string_view(name)}, {string_view(page)}}},\n")
    write_if_changed(Path(output), "".join(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
