"""Shortens the loading of libraries, which is most of the time that a small study takes.

It changes the whole process, so the Python API does without it.
"""

import os
import sys
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecreport.api.request import Request

_NEVER_PARQUET = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".ecreport")


def take_head_start(request: "Request") -> None:
    """Call it before pandas and SciPy are imported."""
    if "pandas" in sys.modules:
        return
    import chardet
    import numpy

    # On its first call chardet unpacks 20 MB of models, which the other core can do meanwhile.
    Thread(target=chardet.detect, args=(b"text",), daemon=True).start()
    # SciPy asks NumPy for every attribute, which would load these two, and uses neither.
    for name in ("f2py", "testing"):
        if (
            f"numpy.{name}" not in sys.modules
            and (spec := find_spec(f"numpy.{name}"))
            and spec.loader
        ):
            spec.loader = LazyLoader(spec.loader)
            sys.modules[spec.name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)
    if "pyarrow" not in sys.modules and not _may_read_parquet(request):
        _import_pandas_without_pyarrow()


def _may_read_parquet(request: "Request") -> bool:
    from ecreport.model.parse_settings import PATH_OPTIONS

    settings = request.settings()
    named = (getattr(settings, name) for name in PATH_OPTIONS)
    # These options also take words, and Path.exists raises on a name that is too long.
    others = [Path(n) for n in named if isinstance(n, str) and os.path.exists(n)]  # noqa: PTH110
    return not all(
        path.suffix.lower() in _NEVER_PARQUET and os.path.isfile(path)  # noqa: PTH113
        for path in (*request.paths, *others)
    )


def _import_pandas_without_pyarrow() -> None:
    """Where pyarrow is installed, it takes a third of pandas' time to load."""
    sys.modules["pyarrow"] = None  # type: ignore[assignment]
    try:
        import_module("pandas")
    finally:
        del sys.modules["pyarrow"]
