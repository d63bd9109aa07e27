"""The choices of `--line` that logs are offered."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ecreport.readers.choices import Choice


def line_choices(samples: Sequence[Callable[[], str]]) -> list[Choice]:
    """Final results come first, then lines of progress and summaries."""
    texts = tuple(sample() for sample in samples)
    return [{"line": own} for own in _choices(texts)] if texts else []


@lru_cache(maxsize=1)
def _choices(samples: tuple[str, ...]) -> list[tuple[str, ...]]:
    from ecreport.readers.guess.logs.blocks import Logs

    return Logs(samples).choices()
