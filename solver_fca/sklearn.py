"""Stable concepts as features for scikit-learn. It needs the extra `sklearn`."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver_fca.contexts import Context
from solver_fca.contexts.derivation import extents_of, with_objects
from solver_fca.core.axis import Axis
from solver_fca.core.sets import Sets
from solver_fca.core.thresholds import Threshold
from solver_fca.errors import InputError
from solver_fca.runtime import extras
from solver_fca.runtime.budget import Budget
from solver_fca.stability.candidates import selected
from solver_fca.stability.question import STABILITY
from solver_fca.stability.request import prepare

extras.require("sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.multiclass import type_of_target  # noqa: E402
from sklearn.utils.validation import _check_feature_names_in, check_is_fitted, validate_data  # noqa: E402

_CANDIDATES_PER_FEATURE = 5
_WORK_TO_SEARCH = 1 << 28
_WORK_PER_CONCEPT = 10_000  # bounds are enough to choose by


class _Column(NamedTuple):
    """Each cell is a number, or a word, or missing. The other array has NaN or None there."""

    numbers: NDArray[np.float64]
    words: NDArray[np.object_]

    @classmethod
    def of(cls, cells: NDArray[Any]) -> "_Column":
        words = [str(cell) if isinstance(cell, str | bool | np.bool_) else None for cell in cells]
        is_word = np.array([word is not None for word in words], np.bool_)
        return cls(
            np.where(is_word, np.nan, cells.astype(object)).astype(float), np.array(words, object)
        )


class _Test(NamedTuple):
    """One attribute of the scaled table: a column's relation to a value."""

    column: int
    relation: str  # ">=", "<" or "="
    value: Any

    def holds(self, columns: list[_Column]) -> NDArray[np.bool_]:
        numbers, words = columns[self.column]
        if self.relation == "=":
            return np.asarray(words == self.value)
        return np.asarray(numbers >= self.value if self.relation == ">=" else numbers < self.value)


class ConceptFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Scale a table, keep its most stable concepts, and say for each row which of them it is in.

    A column of numbers is cut at its quantiles, and one of text gives an attribute for each word. A
    missing value has none. With class labels, each class contributes those stable concepts of its
    own rows that best tell it from the other classes.

    Args:
        top: The most features.
        bins: Into how many parts a column of numbers is cut.

    Attributes:
        intents_: For each feature, the positions of its conditions in `tests_`.
    """

    def __init__(self, top: int = 20, bins: int = 4) -> None:
        self.top = top
        self.bins = bins

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.top < 1 or self.bins < 2:
            raise InputError("top must be at least 1, and bins at least 2")
        table = self._columns(X, reset=True)
        self.tests_ = [test for at, column in enumerate(table) for test in self._scale(at, column)]
        context = self._context(table)
        y = None if y is None else np.asarray(y)
        if y is None or type_of_target(y) not in ("binary", "multiclass"):
            intents = _most_stable(context, self.top)
        else:
            intents = self._telling(context, np.ravel(y))
        self.intents_ = intents.tolist()
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """A column of 0 and 1 for each concept."""
        check_is_fitted(self)
        table = self._columns(X, reset=False)
        extents = extents_of(self._context(table), Sets.of(self.intents_))
        return extents.to_matrix(len(table[0].words)).T.astype(float)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Such as "20 ≤ age < 38 & sex=female"."""
        check_is_fitted(self)
        columns = _check_feature_names_in(self, input_features)
        thresholds = [
            Threshold(columns[column], f"{value:.15g}", relation == ">=", rank)
            if relation != "="
            else None
            for rank, (column, relation, value) in enumerate(self.tests_)
        ]
        axis = Axis(
            one.name if one else f"{columns[test.column]}={test.value}"
            for one, test in zip(thresholds, self.tests_, strict=True)
        )
        axis.thresholds = {name: one for name, one in zip(axis, thresholds, strict=True) if one}
        return np.array([" & ".join(axis.labels(intent)) for intent in self.intents_], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _columns(self, X: Any, reset: bool) -> list[_Column]:
        if hasattr(X, "iloc") and X.ndim == 2:  # pandas, whose types numpy cannot hold together
            for name in X.select_dtypes(["datetime", "datetimetz", "timedelta"]):
                raise InputError(f"the column {name!r} holds times; make numbers of them first")
            words = dict.fromkeys(X.select_dtypes("category"), str)
            X = X.astype(words).astype(object).where(X.notna(), np.nan)
        table = validate_data(self, X, dtype=None, ensure_all_finite=False, reset=reset)
        return list(map(_Column.of, table.T))

    def _scale(self, at: int, column: _Column) -> list[_Test]:
        numbers = column.numbers[~np.isnan(column.numbers)]
        cuts = np.unique(numbers)
        if len(cuts) > self.bins:
            cuts = np.unique(
                np.quantile(numbers, np.arange(1, self.bins) / self.bins, method="higher")
            )
        cuts = cuts[cuts > numbers.min(initial=np.inf)]
        words = sorted(set(column.words) - {None})
        return [_Test(at, way, cut) for cut in cuts.tolist() for way in (">=", "<")] + [
            _Test(at, "=", word) for word in words
        ]

    def _context(self, table: list[_Column]) -> Context:
        height, width = len(table[0].words), len(self.tests_)
        crosses = np.array([test.holds(table) for test in self.tests_], np.bool_).reshape(
            width, height
        )
        return Context(Axis.numbered(height), Axis.numbered(width), Sets.of_matrix(crosses.T))

    def _telling(self, context: Context, labels: NDArray[Any]) -> Sets:
        """The classes take turns, each with its concept of the next highest leverage."""
        if len(labels) != len(context.objects):
            raise InputError(f"there are {len(labels):,} labels for {len(context.objects):,} rows")
        classes = np.unique(labels)
        turns: list[tuple[int, tuple[int, ...]]] = []
        share = _CANDIDATES_PER_FEATURE * -(-self.top // len(classes))
        for label in classes:
            is_in = labels == label
            intents = _most_stable(
                with_objects(context, np.flatnonzero(is_in).astype(np.int32)), share
            )
            extents = extents_of(context, intents)
            leverage = np.bincount(
                extents.owners, (is_in - is_in.mean())[extents.members], len(intents)
            )
            turns += enumerate(
                map(tuple, intents.take(np.argsort(-leverage, kind="stable")).tolist())
            )
        return Sets.of(list(dict.fromkeys(intent for _, intent in sorted(turns)))[: self.top])


def _most_stable(context: Context, top: int) -> Sets:
    """Where the ranking is so flat that the search would be long, only of the larger concepts."""
    for share in 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100:
        request = prepare(context, Budget(), top=top, min_support=f"{share}%", min_size=[1, 1])
        if (found := selected(request, _WORK_TO_SEARCH, Budget())) is not None:
            break
    ranking = STABILITY.answer(
        replace(request, candidates=found), "direct", Budget(work_limit=_WORK_PER_CONCEPT)
    )
    return ranking.concepts.intents
