"""Names as short lines of text, and how wide text is."""

import textwrap
import unicodedata
from collections.abc import Sequence

_LINE_LENGTH = 18
_LONGEST_NAME = 60
_LONGEST_LINE = 24
_MOST_LINES = 4
ELLIPSIS = "…"

# In ems, rounded up from DejaVu Sans. A viewer chooses the font, so nothing can be measured.
_WIDTHS = {
    **dict.fromkeys(" ,.:;'ijlIJ|/\\", 0.34),
    **dict.fromkeys("ftr()[]-!", 0.42),
    **dict.fromkeys("csz", 0.55),
    **dict.fromkeys("#&+<=>^~w", 0.84),
    **dict.fromkeys("mMW@%…", 1.0),
}


def text_width(text: str, size: float) -> float:
    return size * sum(_WIDTHS.get(char) or _usual_width(char) for char in text)


def _usual_width(char: str) -> float:
    if char.isascii():
        return 0.78 if char.isupper() else 0.64
    if unicodedata.combining(char):
        return 0
    return 0.75 if char.islower() else 1.05


def label(names: Sequence[str]) -> list[str]:
    """A few lines that list the names, and say how many they leave out.

    >>> label(["flies", "a, b", "lays eggs"])
    ["flies, 'a, b',", 'lays eggs']
    >>> label([f"a long name, no. {n}" for n in range(9)])[-1]
    '… +6 more'
    """
    lines: list[list[str]] = []
    for name in map(spelled, names):
        if lines and len(", ".join([*lines[-1], name])) <= _LINE_LENGTH:
            lines[-1].append(name)
        elif len(lines) < _MOST_LINES:
            lines.append([name])
        else:
            lines[-1] = [f"{ELLIPSIS} +{len(names) - sum(map(len, lines[:-1])):,} more"]
            break
    whole = ",\n".join(map(", ".join, lines)).splitlines()
    return [part for line in whole for part in textwrap.wrap(line, _LONGEST_LINE)]


def spelled(name: str) -> str:
    """Quoted where it could pass for two names or none, or holds what XML cannot."""
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + ELLIPSIS
    return short if short.isprintable() and short.strip() and "," not in short else repr(short)


def wrapped(paragraph: str, width: float, size: float) -> list[str]:
    lines: list[str] = []
    for word in paragraph.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
