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
    rows = {
        "p": ["size>=L", "zone=3", "seen<2024-03-01"],
        "q": ["size<L", "zone=4", "seen>=2024-03-01"],
    }
    attributes = ["size>=L", "size<L", "zone=3", "zone=4", "seen>=2024-03-01", "seen<2024-03-01"]
    assert Context.from_dataframe(frame, {"note": "drop"}) == Context.from_rows(rows, attributes)


@pytest.mark.parametrize(
    ("values", "scale", "name", "extent"),
    [
        (pd.Categorical([3, 2, 1], [3, 2, 1], ordered=True), "ordinal", "v>=2", [1, 2]),
        (
            pd.Categorical(["22:00", "06:00"], ["22:00", "06:00"], ordered=True),
            None,
            "v<06:00",
            [0],
        ),
        (pd.array([0.7, 0.5, 0.9], "float32"), "ordinal:0.7", "v>=0.7", [0, 2]),
        (pd.array([0.7, 0.5, None], "Float32"), None, "v>=0.7", [0]),
        (pd.to_datetime(["2024-01-02", "2024-03-01"], utc=True), None, "v>=2024-03-01", [1]),
    ],
)
def test_values_keep_their_order_and_their_digits(values, scale, name, extent):
    context = Context.from_dataframe(pd.DataFrame({"v": values}), {"v": scale} if scale else True)
    assert context.columns[context.attributes.index(name)].tolist() == extent
