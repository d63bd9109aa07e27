"""Settings that make a process of our own faster. The Python API leaves its caller's alone."""

import gc
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
"""The parameters of glibc's `mallopt`."""
_MOST_REUSED = 64 * 1024**2


def tune_memory() -> None:
    """Spend less time on giving memory back, since the process is about to end anyway."""
    # Imports and page layout make millions of objects that all stay alive.
    gc.set_threshold(5_000_000)
    if sys.platform == "linux":
        from ctypes import CDLL

        # glibc would return each large array to the system, and the next would get fresh pages.
        if mallopt := getattr(CDLL(None), "mallopt", None):
            mallopt(_MMAP_THRESHOLD, _MOST_REUSED)
            mallopt(_TRIM_THRESHOLD, 4 * _MOST_REUSED)
