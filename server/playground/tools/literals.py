"""Writes text for C++ to include."""

from pathlib import Path


def string_view(text: str) -> str:
    """The suffix spares the compiler from counting the characters, which it does only so far."""
    if ')embedded"' in text:
        raise ValueError("the text would end its raw string")
    return f'R"embedded({text})embedded"sv'


def write_if_changed(path: Path, text: str) -> None:
    """A file that is left alone is not compiled again."""
    content = text.encode()
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
