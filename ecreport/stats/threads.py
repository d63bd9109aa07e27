"""Uses the other cores for work that is done in compiled code, which frees the interpreter."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8


def threaded_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `map`, with several calls at a time. Their results must not depend on one another."""
    waiting = list(items)
    threads = min(os.cpu_count() or 1, _MOST_THREADS, len(waiting))
    if threads < 2:
        yield from map(function, waiting)
        return
    # The context holds NumPy's settings for warnings, and a new thread starts without it.
    context = copy_context()
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(lambda item: context.copy().run(function, item), waiting)
