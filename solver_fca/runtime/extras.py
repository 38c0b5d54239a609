"""Optional dependencies."""

from importlib.util import find_spec

from solver_fca.errors import MissingExtraError

EXTRAS = {
    "pyeda": "solvers",
    "pyganak": "solvers",
    "distributed": "dask",
    "matplotlib": "plots",
    "pandas": "tables",
    "openpyxl": "tables",
    "defusedxml": "tables",
}


def require(package: str) -> None:
    """Say how to install `package` if it is missing, without the cost of importing it."""
    if find_spec(package) is None:
        raise MissingExtraError(package, EXTRAS[package])
