"""Shortens the loading of libraries, which is most of the time that a small study takes.

It changes the whole process, so the Python API does without it.
"""

import sys
from functools import cache
from importlib.util import LazyLoader, find_spec, module_from_spec
from threading import Thread


@cache
def take_head_start() -> None:
    """Call it before pandas and SciPy are imported."""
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
