"""What a run leaves behind when it crashes: a file, or a folder, without results."""

import re
from collections import Counter
from collections.abc import Sequence

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.files import InputFile
from ecreport.readers.guess.selection.globs import keeping
from ecreport.readers.words.vocabulary import is_algorithm


def refuse_crashed_runs(
    everything: Sequence[InputFile],
    files: Sequence[InputFile],
    blank: Sequence[InputFile],
    stacks: list[Stack],
    context: Context,
) -> None:
    """`files` are those that the filters have left, and `blank` those of them without a table."""
    kept = {table.file for stack in stacks if not stack.tool for table in stack.tables}
    if not 1 < len(kept) < len(files):
        return
    cause = (
        "has no results, unlike others of its kind. If its run failed, write NaN for the result."
    )
    if lost := _named_alike(blank, kept):
        choice = keeping(context.tables, context.tables, context.settings, lost)
        raise DoubtError(f"{lost[0].name} {cause}", [choice])
    # A filter may have taken the results of a folder.
    filtered = {file.folders for file in {*everything} - {*files}}
    rest = [file for file in files if file not in kept and file.folders not in filtered]
    if lost := _of_other_algorithms(rest, kept):
        cause = f"has only {lost[0].suffix} files, which are not read. Save them as the others."
    if lost := lost or _in_folders_alike(rest, kept):
        folders = tuple(dict.fromkeys(file.name.rpartition("/")[0] for file in lost))
        raise DoubtError(f"{folders[0]} {cause}", [{"exclude": {"folder": folders}}])


def _form(name: str) -> str:
    return re.sub(r"\d+", "0", name)


def _named_alike(files: Sequence[InputFile], kept: set[InputFile]) -> list[InputFile]:
    """Those such as `GA_F2_run3.csv`: results have each of its words in the same place."""

    def marks(file: InputFile) -> set[tuple[object, ...]]:
        parts = re.split(r"[\W_]+", _form(file.stem))
        return {(*part, len(parts), file.suffix, len(file.folders)) for part in enumerate(parts)}

    usual = {mark for file in kept for mark in marks(file)} if files else set()
    return [file for file in files if marks(file) <= usual]


def _of_other_algorithms(files: list[InputFile], kept: set[InputFile]) -> list[InputFile]:
    """Those such as `SVM/iris.pkl` beside `RF/iris.csv`, in a format that is not read."""
    stems, suffixes = {own.stem for own in kept}, {own.suffix for own in kept}
    paths = {own.folders for own in kept}
    levels = {(n, len(own)) for own in paths for n, name in enumerate(own) if is_algorithm(name)}
    known = {name for own in paths for name in own}
    return [
        file
        for file in files
        if file.stem in stems and file.suffix not in suffixes and not file.is_about
        if any(
            name not in known and (n, len(file.folders)) in levels and is_algorithm(name)
            for n, name in enumerate(file.folders)
        )
    ]


def _in_folders_alike(files: list[InputFile], kept: set[InputFile]) -> list[InputFile]:
    """Those in a folder such as `seed3`, which has only what stands beside the others' results."""
    full = {file.folders for file in kept}

    def forms(file: InputFile) -> tuple[object, ...]:
        return _form(file.folders[-1]), _form(file.stem), file.suffix, len(file.folders)

    numbered = [file for file in files if file.folders[1:] and re.search(r"\d", file.folders[-1])]
    usual = Counter(forms(file) for file in numbered if file.folders in full)
    return [file for file in numbered if file.folders not in full and usual[forms(file)] > 1]
