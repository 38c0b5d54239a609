"""What the text in a table's cell means: a cross, a blank, a number, a date or a name."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

CROSS, BLANK, OTHER = 1, 0, -1

_MARKS = dict.fromkeys(["x", "×", "✓", "✔", "true", "yes", "y"], CROSS) | dict.fromkeys(
    ["", ".", "-", "–", "—", "false", "no", "n"], BLANK
)
_BIT = re.compile(r"[01](?:[.,]0{1,2}|\.0+)?")
_MISSING = frozenset(["", "?", "-", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null"])
_NOTHING = frozenset(["None", "nan", "NaN", "NaT", "<NA>", "--"])  # as Python's libraries print it
ITEM_MARK = "\x1f"  # before each item of a cell that was a Python list
_SAMPLE = 1000
_NAME_LABEL = re.compile(
    r"(?i:|#|nr\.?|tid|(?:.*[ _.])?(?:object|name|id)s?|index|unnamed: 0)|.*[a-z]I[Dd]"
)
_UNIT = re.compile(r"^[$€£¥] ?| ?[%$€£¥]$")
_ISO_DATE = re.compile(
    r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?:\d\d[\d:.]*) ?(Z|UTC|[-+][\d:]+)?)?"
)
_LOCAL_DATE = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})(?: (\d\d?:\d\d[\d:.]*))?")
_WORDED_DATE = re.compile(
    r"(?P<before>\d\d?)?[ .-]*(?P<month>[A-Za-z]{3,9})[ .-]*"
    r"(?P<after>\d\d?\b)?[ ,-]+(?P<year>\d{4})"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def marks(texts: Sequence[str]) -> list[int]:
    """Whether each text is a cross, a blank or something else.

    >>> marks(["X", "1.0", "No", "", "2"])
    [1, 1, 0, 0, -1]
    """
    lowered = [text.lower() for text in texts]
    # Beside an x, a y is a letter and not a yes.
    known = _MARKS | {"y": OTHER} if "x" in lowered else _MARKS
    return [int(text[0]) if _BIT.fullmatch(text) else known.get(text, OTHER) for text in lowered]


def missing(texts: Collection[str]) -> set[str]:
    """Those of a column's distinct texts that stand for no value.

    >>> missing(["NA", "red"]), missing(["NA", "US", "DE"]), missing(["-", "+"])
    ({'NA'}, set(), set())
    """
    found = {text for text in texts if len(text) < 5 and text.lower() in _MISSING}
    if "NA" in found and len(texts) > len(found):
        others = (text for text in texts if text not in found)
        if all(len(text) == 2 and text.isalpha() and text.isupper() for text in others):
            found.remove("NA")  # Namibia, or North America
    return found - {"-", "–"} if found and "+" in texts else found


def folded(text: str) -> str:
    """Case is an accident in "Male", but tells short codes such as "mW" and "MW" apart."""
    return text.casefold() if len(text) > 2 else text


def text_of(value: object) -> str:
    """A Python value as a file would spell it: empty if it is missing, and 2.0 as 2."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | set | frozenset) or (
        isinstance(value, np.ndarray) and value.ndim
    ):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return "".join(ITEM_MARK + text_of(item) for item in items)
    text = str(value)
    if text in _NOTHING:
        return ""
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


def items_in(texts: Sequence[str]) -> list[list[str]]:
    """The items that each cell lists, by the first separator that any of them uses.

    >>> items_in(["tea, jam", "['rye', 'oil']", "egg"])
    [['tea', 'jam'], ['rye', 'oil'], ['egg']]
    """
    joined = "".join(texts)
    otherwise = "," if joined[:1] in tuple("[{(") else " "
    separator = next((mark for mark in (ITEM_MARK, *";|,\n") if mark in joined), otherwise)
    lists = []
    for text in texts:
        is_bracketed = text[:1] + text[-1:] in ("[]", "{}", "()")
        pieces = (text[1:-1] if is_bracketed else text).split(separator)
        lists.append([*filter(None, (p.strip(" \t'\"" if is_bracketed else None) for p in pieces))])
    return lists


def are_lists(texts: Sequence[str]) -> bool:
    """Whether cells list items. The parts of "Doe, Jane" keep their places, and items do not."""
    sample = texts[:_SAMPLE]
    joined = "".join(sample)
    if ITEM_MARK in joined or not any(mark in joined for mark in ";|,"):
        return ITEM_MARK in joined
    lists = items_in(sample)
    leading = {items[0] for items in lists if items}
    wandering = leading.intersection(item for items in lists for item in items[1:])
    uses = [item in wandering for items in lists for item in items]
    return 4 * sum(uses) >= len(uses) > 0


def labels_names(heading: str) -> bool:
    """Whether a heading, such as `name`, `PassengerId` or none at all, announces names."""
    return _NAME_LABEL.fullmatch(heading) is not None


def _number(point: str, group: str) -> Callable[[str], Decimal | None]:
    # A leading zero, as in 007, makes a code.
    pattern = re.compile(
        rf"[-+]?(?=[{point}]?[0-9])(?:0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)?"
        rf"(?:[{point}][0-9]*)?(?:[eE][-+]?[0-9]{{1,3}})?|[-+]?inf"
    )
    plain = str.maketrans(point, ".", f"{group} '’")

    def parse(text: str) -> Decimal | None:
        text = _UNIT.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-")
        return Decimal(text.translate(plain)) if pattern.fullmatch(text) else None

    return parse


def _date(text: str, day_first: bool) -> str | None:
    """In ISO's notation, which sorts as text. A time with a zone is given in UTC."""
    time = zone = ""
    if match := _ISO_DATE.fullmatch(text):
        year, month, day, time, zone = match.groups("")
    elif match := _LOCAL_DATE.fullmatch(text):
        month, day, year, time = match.groups("")
        month, day = (day, month) if day_first else (month, day)
    elif (match := _WORDED_DATE.fullmatch(text)) and match["month"][:3].lower() in _MONTHS:
        month = str(_MONTHS.index(match["month"][:3].lower()) + 1)
        year, day = match["year"], match["before"] or match["after"] or "0"
    else:
        return None
    clock = f"{'0' * (time[1:2] == ':')}{time or '00:00'}{zone.replace('UTC', 'Z')}"
    try:
        moment = datetime.fromisoformat(f"{year}-{int(month):02}-{int(day):02} {clock}")
        moment = moment.astimezone(UTC).replace(tzinfo=None) if zone else moment
    except (ValueError, OverflowError):
        return None
    return str(moment).removesuffix(" 00:00:00")


POINT = "a decimal point"
NUMBERS = {POINT: _number(".", ","), "a decimal comma": _number(",", ".")}
NOTATIONS: dict[str, Callable[[str], Any]] = {
    **NUMBERS,
    "the day first": partial(_date, day_first=True),
    "the month first": partial(_date, day_first=False),
}


def is_quantity(text: str) -> bool:
    return any(parse(text) is not None for parse in NOTATIONS.values())


def readings(texts: Iterable[str]) -> dict[str, list[Any]]:
    """The texts as quantities that can be ordered, in each notation that fits them all.

    >>> list(readings(["1,5", "2"])), len(readings(["1,234", "2"]))
    (['a decimal comma'], 2)
    """
    texts = list(texts)
    found: dict[str, list[Any]] = {}
    for notation, parse in NOTATIONS.items():
        quantities = []
        for text in texts:
            if (quantity := parse(text)) is None:
                break
            quantities.append(quantity)
        else:
            found[notation] = quantities
    units = {unit.strip() for text in texts for unit in _UNIT.findall(text)} if found else set()
    return found if len(units) < 2 else {}


def spelled(quantity: Decimal | str) -> str:
    """One spelling for equal quantities, so that names do not depend on how a file was saved."""
    if isinstance(quantity, str) or abs(quantity.adjusted()) > 20:
        return str(quantity)
    text = f"{quantity:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
