"""Optional dependencies."""

from importlib.util import find_spec

from solver_fca.errors import MissingExtraError

EXTRAS = {
    "pyeda": "solvers",
    "pyganak": "solvers",
    "distributed": "dask",
    "matplotlib": "plots",
    "sklearn": "sklearn",
    "pandas": "tables",
    "openpyxl": "tables",
    "defusedxml": "tables",
}


def is_installed(package: str) -> bool:
    return find_spec(package) is not None


def require(package: str) -> None:
    """Say how to install `package` if it is missing, without the cost of importing it."""
    if not is_installed(package):
        raise MissingExtraError(package, EXTRAS[package])
