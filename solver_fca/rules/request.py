"""Which rules or keys are wanted."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from solver_fca.contexts import AnyContext, Context, dyadic
from solver_fca.contexts.support import Support, support_threshold
from solver_fca.core.sets import Indices
from solver_fca.errors import InputError
from solver_fca.runtime.budget import Budget

KINDS = "proper", "min-max", "luxenburger", "all"
KEYS = "keys"
Share = float | str

_THRESHOLD = re.compile(r"(.+?)([<>])=?[^<>]+")  # as a scale names one: "age>=18"


class Request(NamedTuple):
    """`premises` and `conclusions` are the positions of the attributes that each side may use.

    Attributes:
        chains: For each attribute, a number that it shares with the other thresholds of its
            column and direction; or -1. Rules that only follow a chain are left out.
    """

    context: Context
    kind: str
    min_support: int
    min_confidence: Fraction
    min_lift: Fraction
    premises: Indices
    conclusions: Indices
    max_premise: int
    chains: Indices


def plain(context: Context, kind: str, min_support: int, min_confidence: Fraction) -> Request:
    """A request with no other restriction."""
    everything = np.arange(len(context.attributes), dtype=np.int32)
    sides = everything, everything, len(everything), np.full_like(everything, -1)
    return Request(context, kind, min_support, min_confidence, Fraction(0), *sides)


def prepare_keys(context: AnyContext, _budget: Budget, min_support: Support = 1) -> Request:
    context = dyadic(context, "a question about keys")
    return plain(context, KEYS, positive_support(min_support, context), Fraction(0))


def positive_support(min_support: Support, context: Context) -> int:
    if str(min_support).strip() == "0":
        raise InputError("rules and keys need a minimum support of at least 1")
    return max(support_threshold(min_support, len(context.objects)), 1)


def fraction(value: Share, what: str) -> Fraction:
    """Exactly the digits that were written: 0.8, "0,8" or "80%".

    >>> fraction(0.8, "confidence") == fraction("80 %", "confidence") == Fraction(4, 5)
    True
    """
    text = str(value).strip().replace(",", ".")
    if not re.fullmatch(r"(\d{1,9}\.?\d{0,20}|\.\d{1,20})(e-\d\d?)?\s*%?", text):
        raise InputError(f"a minimum {what} is a number or a percentage, not {text!r}")
    return Fraction(text.rstrip("% ")) / (100 if text.endswith("%") else 1)


def positions(context: Context, names: Iterable[object] | None) -> Indices:
    """Those of the named attributes, or of all."""
    if names is None:
        return np.arange(len(context.attributes), dtype=np.int32)
    return np.array(context.attributes.positions(names, "attribute"), np.int32)


def chains_of(context: Context) -> Indices:
    """By their names, so that a scaled context keeps them when it is saved."""
    known: dict[tuple[str, ...], int] = {}
    matches = map(_THRESHOLD.fullmatch, context.attributes)
    return np.array(
        [known.setdefault(m.groups(), len(known)) if m else -1 for m in matches], np.int32
    )
