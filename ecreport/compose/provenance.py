"""Where the numbers came from, and the command that gives them again."""

import shlex
from collections.abc import Iterator
from typing import Any

from ecreport.compose.context import Context
from ecreport.compose.text.phrases import listed, say
from ecreport.model.analysis_options import AnalysisOptions
from ecreport.model.document import Block, Facts, Paragraph
from ecreport.model.option import EVERY_METRIC, Form, flag_of
from ecreport.model.parse_settings import OPTIONS, changed_options, without_folders
from ecreport.model.plurals import counted
from ecreport.model.presentation_options import PresentationOptions
from ecreport.model.reading_options import ReadingOptions
from ecreport.model.text import Name, Styled, Text

_MOST_LISTED = 12


def provenance_blocks(context: Context) -> Iterator[Block]:
    study = context.study
    entries: list[tuple[Text, Text]] = [
        ((Name(source.name),), ("SHA-256 ", Styled(source.sha256, "code")))
        for source in study.sources[:_MOST_LISTED]
    ]
    if (unlisted := len(study.sources) - _MOST_LISTED) > 0:
        entries.append(((counted(unlisted, "more file"),), ("listed in the archive",)))
    if study.disclosed:
        skipped = [(Name(each.place), " (", Name(each.reason), ")") for each in study.disclosed]
        entries.append((("Left out",), listed(skipped, _MOST_LISTED, separator="; ")))
    changed = changed_options(
        without_folders(context.settings), ReadingOptions, AnalysisOptions, PresentationOptions
    )
    if in_file := [name for name in changed if OPTIONS[name].form == "file"]:
        entries.append((("From the settings file",), listed([Styled(n, "code") for n in in_file])))
    versions = [f"{name} {version}" for name, version in context.analysis.versions.items()]
    entries.append((("Software",), (", ".join(versions),)))
    yield Facts(tuple(entries))
    yield Paragraph(
        say(
            "`study.ecreport` holds every run, setting and result, and `ecreport verify` checks "
            "it. Beside the input, and with any entries from the settings file, this command "
            "repeats the study; every other option is at its default."
        )
    )
    words = [word for name, value in changed.items() for word in _typed(name, value)]
    inputs = [f"./{name}" if name.startswith("-") else name for name in study.inputs]
    command = ["ecreport", "build", *(inputs or ["study.ecreport"]), *words]
    yield Paragraph((Styled(shlex.join(command), "code"),), "command")


def _typed(name: str, value: Any) -> Iterator[str]:
    """An option as it is typed on the command line."""
    form = OPTIONS[name].form
    if form == "flag":
        yield flag_of(name)
    elif form != "file":
        for argument in _arguments(form, value):
            yield from (flag_of(name), argument)


def _arguments(form: Form, value: Any) -> list[str]:
    match form:
        case "repeated":
            return [_word(item) for item in value]
        case "commas":
            return [",".join(value)]
        case "per-metric":
            return [
                _word(item) if key == EVERY_METRIC else f"{key}={_word(item)}"
                for key, item in value.items()
            ]
        case "pairs":
            return [f"{key}={item}" for key, items in value.items() for item in items]
        case "pair-lists":
            return [f"{key}={','.join(items)}" for key, items in value.items()]
    return [_word(value)]


def _word(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
