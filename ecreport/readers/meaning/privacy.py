"""A bundle goes to double-blind review, so a Study holds only the names that it needs."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.context import typed
from ecreport.readers.labels import column_of, names_in, used
from ecreport.readers.meaning.columns import is_design, is_named
from ecreport.readers.words.vocabulary import role_of

_NUMBERING = ("dimension", "objectives", "run", "fold", "problem")


def with_used_columns(study: Study, settings: Settings, base: Study | None) -> Study:
    """Keep the labels in use, those of `--keep-column`, and numbered seeds and sizes."""
    names = list(map(str, study.attributes))
    asked_for = dict.fromkeys(settings.keep_column, "--keep-column")
    if isinstance(settings.classes, str):
        asked_for[settings.classes] = "--classes"
    for wanted, option in asked_for.items():
        if not any(is_named(name, [wanted]) for name in names):
            raise no_such_label(option, wanted, names, is_stored=base is not None)
    in_use = {
        *study.problem_parts,
        *study.factors,
        *study.pairing,
        *study.resampling,
        *study.group_parts,
        study.group_name,
    }

    def is_numbering(name: str) -> bool:
        values = filter(None, names_in(column_of(study.attributes, name)))
        return role_of(name) in _NUMBERING and all(value.isdecimal() for value in values)

    attributes = pd.DataFrame({}, study.attributes.index)
    for name in names:
        is_wanted = name in in_use or is_design(name, settings) or is_named(name, [*asked_for])
        if is_wanted or is_numbering(name):
            attributes[name] = used(column_of(study.attributes, name))
    return replace(study, attributes=attributes)


def no_such_label(option: str, name: str, known: Iterable[str], is_stored: bool) -> InputError:
    """`is_stored` says that the runs come from an archive."""
    message = f"{option} {name}: there is no such column of labels. {did_you_mean(name, known)}"
    if is_stored:
        message = (
            f"{message.strip()} An archive holds only the columns that its study used. Build from "
            f"the result files, and to store it for later add --keep-column {typed(name)}."
        )
    return InputError(message)


def without_outer_folders(study: Study, inputs: list[tuple[str, ...]]) -> Study:
    """Drop the folders above the inputs from the names of files.

    `inputs` holds the parts of each input's name. A folder stays if the study is named after it,
    as when each algorithm has its own. Otherwise the names no longer repeat the study.
    """
    labels = [study.runs[role] for role in ("algorithm", "problem", "group") if role in study.runs]
    names = {name for column in labels for name in column.cat.categories}
    outer = {"/".join(parts[:-1]) + "/" for parts in inputs if set(parts[:-1]) - names}
    if not outer:
        return study
    depth = max(folder.count("/") for folder in outer)

    def inner(name: str) -> str:
        parts = name.split("/")
        starts = ("/".join(parts[:count]) + "/" for count in range(depth, 0, -1))
        return name.removeprefix(next((start for start in starts if start in outer), ""))

    return replace(
        study,
        sources=tuple(replace(source, name=inner(source.name)) for source in study.sources),
        inputs=(),
        skipped=tuple(replace(s, place=inner(s.place)) if s.public else s for s in study.skipped),
    )
