"""usage: write_manual.py OUTPUT

Turns each file of docs/ into a page that needs no other file, as a row of a C++ array.
A page is served by its name alone, whichever folder it is in.
"""

import base64
import html
import mimetypes
import os
import re
import sys
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt

from literals import string_view, write_if_changed

FOLDER = Path(__file__).resolve().parent.parent
ROOT = FOLDER.parent.parent
DOCS = ROOT / "docs"
FIRST_PAGE = DOCS / "getting-started.md"
SECTIONS = {"Guides": DOCS / "guides", "Reference": DOCS / "reference", "The project": DOCS}

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} - offstage</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main>{content}</main>
<nav aria-label="Pages"><a href="../">Back to the playground</a>{links}</nav>
</html>
"""


def plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def with_anchor(heading: re.Match[str]) -> str:
    """Names the heading as GitHub does."""
    anchor = re.sub(r"[^\w -]", "", plain(heading[2]).lower()).replace(" ", "-")
    return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'


def with_picture(source: re.Match[str], folder: Path) -> str:
    picture = folder / source[1]
    if not picture.exists():
        return source[0]  # The build must go on, as its binary is what draws a new picture.
    content = base64.b64encode(picture.read_bytes()).decode()
    return f'<img src="data:{mimetypes.guess_type(picture)[0]};base64,{content}"'


def as_served(link: re.Match[str], folder: Path) -> str:
    """A link to a file that is not a page becomes text, because the server lacks that file."""
    target, words = link[1], link[2]
    if target.startswith(("#", "http:", "https:")):
        return link[0]
    path, mark, anchor = target.partition("#")
    file = (folder / path).resolve()
    if file.suffix == ".md" and file.is_relative_to(DOCS):
        return f'<a href="{file.stem}{mark}{anchor}">{words}</a>'
    return f'<span title="{os.path.relpath(file, ROOT)}">{words}</span>'


def content_of(page: Path) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    content: str = markdown.render(page.read_text("utf-8"))
    content = re.sub(r' style="text-align:\w+"', "", content)  # The page's policy forbids these.
    content = re.sub(r"<h(\d)>(.*?)</h\1>", with_anchor, content)
    link = r'<a href="([^"]*)">(.*?)</a>'
    content = re.sub(link, partial(as_served, folder=page.parent), content, flags=re.S)
    return re.sub(r'<img src="([^"]*)"', partial(with_picture, folder=page.parent), content)


def navigation(titles: dict[Path, str], current: Path) -> str:
    def link(page: Path) -> str:
        mark = " aria-current=page" if page == current else ""
        return f'<a href="{page.stem}"{mark}>{titles[page]}</a>'

    others = sorted(titles.keys() - {FIRST_PAGE}, key=lambda page: titles[page].lower())
    return link(FIRST_PAGE) + "".join(
        f"<b>{heading}</b>" + "".join(link(page) for page in others if page.parent == folder)
        for heading, folder in SECTIONS.items()
    )


def main(output: str) -> None:
    pages = sorted(DOCS.rglob("*.md"), key=lambda page: page.stem)
    contents = {page: content_of(page) for page in pages}
    titles = {page: html.escape(plain(text.partition("\n")[0])) for page, text in contents.items()}
    sheets = [FOLDER / "page/style" / name for name in ("colours.css", "manual.css")]
    style = "".join(sheet.read_text("utf-8") for sheet in sheets)
    rows = []
    for page, content in contents.items():
        links = navigation(titles, page)
        whole = PAGE.format(title=titles[page], style=style, content=content, links=links)
        rows.append(f"ManualPage{{{string_view(page.stem)}, {string_view(whole)}}},\n")
    write_if_changed(Path(output), "".join(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
