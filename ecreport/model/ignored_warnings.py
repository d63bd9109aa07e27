"""Silences a library's warnings in a way that is safe among threads."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_TURN = RLock()


@contextmanager
def ignored_warnings(category: type[Warning] = Warning) -> Iterator[None]:
    """Ignore these warnings within the block.

    Threads take turns: two that overlapped would each restore the filters of the other.
    """
    with _TURN, warnings.catch_warnings(action="ignore", category=category):
        yield
