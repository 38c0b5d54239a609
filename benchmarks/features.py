"""The accuracy of a model on concept features, beside a decision tree."""

from collections.abc import Iterator

from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import row
from solver_fca.sklearn import ConceptFeatures


def report() -> Iterator[str]:
    yield row("Data", "Concept features", "Decision tree")
    yield "|---|--:|--:|"
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    models = (
        make_pipeline(ConceptFeatures(), LogisticRegression()),
        DecisionTreeClassifier(random_state=0),
    )
    for name in "iris", "wine", "breast_cancer":
        data = getattr(datasets, f"load_{name}")(return_X_y=True)
        scores = (cross_val_score(model, *data, cv=folds).mean() for model in models)
        yield row(name.replace("_", " "), *(f"{score:.1%}" for score in scores))
