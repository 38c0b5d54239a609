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


class _Test(NamedTuple):
    """One attribute of the scaled table: a column's relation to a value."""

    column: int
    relation: str  # ">=", "<" or "="
    value: Any

    def holds(self, table: NDArray[Any]) -> NDArray[np.bool_]:
        cells = table[:, self.column]
        if self.relation == "=":
            return np.array(
                [isinstance(cell, str) and cell == self.value for cell in cells], np.bool_
            )
        numbers = cells.astype(float)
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
        table = validate_data(self, X, dtype=None, ensure_all_finite=False)
        self.tests_ = [test for at in range(table.shape[1]) for test in self._scale(table, at)]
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
        table = validate_data(self, X, dtype=None, ensure_all_finite=False, reset=False)
        extents = extents_of(self._context(table), Sets.of(self.intents_))
        return extents.to_matrix(len(table)).T.astype(float)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Such as "20 ≤ age < 38 & sex=female"."""
        check_is_fitted(self)
        columns = _check_feature_names_in(self, input_features)
        thresholds = [
            Threshold(columns[column], f"{value:.6g}", relation == ">=", rank)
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

    def _scale(self, table: NDArray[Any], column: int) -> list[_Test]:
        cells = table[:, column]
        if words := sorted({cell for cell in cells.tolist() if isinstance(cell, str)}):
            return [_Test(column, "=", word) for word in words]
        numbers = cells.astype(float)
        if not len(numbers := numbers[~np.isnan(numbers)]):
            return []
        cuts = np.unique(numbers)
        if len(cuts) > self.bins:
            cuts = np.unique(
                np.quantile(numbers, np.arange(1, self.bins) / self.bins, method="higher")
            )
        return [
            _Test(column, way, cut)
            for cut in cuts[cuts > numbers.min()].tolist()
            for way in (">=", "<")
        ]

    def _context(self, table: NDArray[Any]) -> Context:
        crosses = np.array([test.holds(table) for test in self.tests_], np.bool_)
        rows = Sets.of_matrix(crosses.reshape(len(self.tests_), len(table)).T)
        return Context(Axis.numbered(len(table)), Axis.numbered(len(self.tests_)), rows)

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
