"""The choices of `--line` that logs are offered."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from ecreport.model.errors import InputError
from ecreport.readers.choices import Choice
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import BY_SUFFIX
from ecreport.readers.formats.logs import ends_of, states_results

_SAMPLED_FILES, _LARGEST = 12, 2_000_000
_OVER_LIST = re.compile(r"-?[\d.]++ *\r?\n[^\w\n]*+\d++[ ,]++\d++[ ,]")
"""A cost above its tour."""


def line_choices(samples: Sequence[Callable[[], str]]) -> list[Choice]:
    """Final results come first, then lines of progress and summaries."""
    texts = tuple(sample() for sample in samples)
    return [{"line": own} for own in _choices(texts)] if texts else []


def choices_as_logs(files: Sequence[InputFile], context: Context) -> list[Choice]:
    """For texts that give no clear study as tables, if most have lines such as `Best cost: 5`."""
    texts = [file for file in files if BY_SUFFIX.get(file.suffix, "delimited") == "delimited"]
    texts = texts[:: 1 + len(texts) // _SAMPLED_FILES]
    samples = []
    for file in texts:
        with suppress(InputError, OSError):
            if file.path.stat().st_size < _LARGEST:
                samples.append(ends_of(file, context.settings.encoding))
    logs = tuple(own for own in samples if states_results(own, context) or _OVER_LIST.match(own))
    return [{"line": own} for own in _choices(logs)[:2]] if 2 * len(logs) >= len(texts) > 0 else []


@lru_cache(maxsize=1)
def _choices(samples: tuple[str, ...]) -> list[tuple[str, ...]]:
    from ecreport.readers.guess.logs.blocks import Logs

    return Logs(samples).choices()
