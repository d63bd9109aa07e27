"""Statistics, LaTeX tables and reports for comparisons of stochastic algorithms.

Start with `analyze`, which gives the results as DataFrames, or `build`, which writes the report.
"""

from importlib import import_module

from ecreport.model.errors import InputError, OutputError
from ecreport.model.version import VERSION as __version__

__all__ = [
    "Analysis",
    "Bundle",
    "InputError",
    "Inspection",
    "OutputError",
    "Plan",
    "__version__",
    "analyze",
    "build",
    "diff",
    "inspect",
    "load",
    "plan",
    "verify",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `ecreport --help` does not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module 'ecreport' has no attribute '{name}'")
    return getattr(import_module("ecreport.api.functions"), name)


def __dir__() -> list[str]:
    return __all__
