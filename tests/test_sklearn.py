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


def test_pandas_own_types_and_a_stray_word():
    columns = {
        "c": pd.Categorical([1, 1, 2]),
        "b": [True, True, False],
        "n": pd.array([5, None, 7]),
        "day": [20240101, 20240102, "?"],
    }
    features = ConceptFeatures().fit(pd.DataFrame(columns))
    conditions = set(" & ".join(features.get_feature_names_out()).split(" & "))
    assert conditions >= {"c=1", "b=True", "n < 7", "day ≥ 20240102", "day=?"}
    with pytest.raises(ValueError, match="'t' holds times"):
        features.fit(pd.DataFrame({"t": pd.to_datetime(["2024-01-01"])}))
