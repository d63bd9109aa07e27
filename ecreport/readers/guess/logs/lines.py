"""The choices of `--line` that logs are offered."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ecreport.model.errors import InputError
from ecreport.readers.choices import Choice
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import BY_SUFFIX
from ecreport.readers.formats.console import as_log
from ecreport.readers.formats.logs import states_results

_SAMPLED_FILES, _END = 12, 400_000
_COST_OVER_TOUR = re.compile(r"-?[\d.]++ *\r?\n[^\w\n]*+\d++[ ,]++\d++[ ,]")


def line_choices(logs: Sequence[InputFile], context: Context) -> list[Choice]:
    """Final results come first, then lines of progress and summaries."""
    return _choices(tuple(_samples(logs, context)))


def choices_as_logs(files: Sequence[InputFile], context: Context) -> list[Choice]:
    """For texts that give no clear study as tables, if most have lines such as `Best cost: 5`."""
    texts = [file for file in files if BY_SUFFIX.get(file.suffix, "delimited") == "delimited"]
    samples = _samples([own for own in texts if 0 < own.size < 5 * _END], context)
    logs = [own for own in samples if states_results(own, context) or _COST_OVER_TOUR.match(own)]
    return _choices(tuple(logs))[:2] if 2 * len(logs) >= len(samples) else []


def _samples(files: Sequence[InputFile], context: Context) -> list[str]:
    """The start and the end of some of the files; nothing if the user has given templates."""
    samples = []
    for file in () if context.settings.line else files[:: 1 + len(files) // _SAMPLED_FILES]:
        with suppress(InputError):
            text = file.read_text(context.settings.encoding)
            if len(text) > 2 * _END:
                text = text[:_END].rpartition("\n")[0] + "\n" + text[-_END:].partition("\n")[2]
            samples.append(as_log(text))
    return samples


@lru_cache(maxsize=1)
def _choices(samples: tuple[str, ...]) -> list[Choice]:
    from ecreport.readers.guess.logs.blocks import Logs

    return [{"line": own} for own in Logs(samples).choices()] if samples else []
