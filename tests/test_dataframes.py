import pytest

from solver_fca import Context, InputError, example

pd = pytest.importorskip("pandas")


@pytest.mark.parametrize(
    "context", [example("karate"), Context.from_rows({}, ["a"]), Context.from_rows({"NA": []})]
)
def test_round_trip(context):
    frame = context.to_dataframe()
    assert (frame.to_numpy() == context.to_array()).all()
    assert Context.from_dataframe(frame) == context


def test_crosses_of_any_type():
    columns = {"a": ["X", None], "b": [0.0, 1.0], "c": pd.array([pd.NA, True], "boolean")}
    context = Context.from_dataframe(pd.DataFrame(columns, index=["p", "q"]))
    assert context == Context.from_rows({"p": ["a"], "q": ["b", "c"]})


def test_other_values_need_a_scale():
    with pytest.raises(InputError, match=r"row 2: '0\.3' in column 'a'.*scale=True"):
        Context.from_dataframe(pd.DataFrame({"a": [1, 0.3]}))


def test_types_choose_scales():
    frame = pd.DataFrame(
        {
            "name": ["p", "q"],
            "size": pd.Categorical(["L", "S"], ["S", "L"], ordered=True),
            "zone": pd.Categorical([3, 4]),
            "mass": [1.234, float("nan")],
            "seen": pd.to_datetime(["2024-01-02", "2024-03-01"]),
            "note": ["a", "a"],
        }
    )
    rows = {"p": ["size>=L", "zone=3", "mass>=1.234"], "q": ["zone=4", "seen>=2024-03-01"]}
    attributes = ["size>=L", "zone=3", "zone=4", "mass>=1.234", "seen>=2024-03-01"]
    assert Context.from_dataframe(frame, {"note": "drop"}) == Context.from_rows(rows, attributes)
