"""The transformer keeps scikit-learn's conventions, and its features mean what their names say."""

import numpy as np
import pytest

pd = pytest.importorskip("pandas")
pytest.importorskip("sklearn")

from sklearn.utils.estimator_checks import parametrize_with_checks  # noqa: E402

from solver_fca.sklearn import ConceptFeatures  # noqa: E402


@parametrize_with_checks([ConceptFeatures(top=4)])
def test_conventions(estimator, check):
    check(estimator)


def test_new_rows_get_the_features_that_their_names_describe():
    people = pd.DataFrame({"age": [10] * 6 + [50] * 6, "sex": ["f"] * 6 + ["m"] * 5 + [None]})
    features = ConceptFeatures(top=2).set_output(transform="pandas").fit(people, [0] * 6 + [1] * 6)
    new = features.transform(pd.DataFrame({"age": [20, 70, np.nan], "sex": ["f", "x", "f"]}))
    assert new.to_dict("list") == {"age < 50 & sex=f": [1, 0, 0], "age ≥ 50": [0, 1, 0]}
