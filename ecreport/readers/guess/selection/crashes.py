"""What a run leaves behind when it crashes: a file, or a folder, without results."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.files import InputFile
from ecreport.readers.guess.selection.globs import keeping


def refuse_crashed_runs(
    files: Sequence[InputFile], opened: Collection[InputFile], stacks: list[Stack], context: Context
) -> None:
    """To pass over such a run in silence would favour the algorithms that crash."""
    read = {table.file for table in context.tables}
    kept = {table.file for stack in stacks if not stack.tool for table in stack.tables}
    rest = [file for file in files if file not in kept and file.path not in context.companions]
    if not rest or len(kept) < 2:
        return
    blank = _named_alike([file for file in rest if file in opened and file not in read], kept)
    if lost := blank or _in_folders_alike(rest, kept):
        place = lost[0].name if blank else lost[0].name.rpartition("/")[0]
        raise DoubtError(
            f"{place} has no results, unlike others of its kind. If its run failed, write NaN "
            "for the result.",
            [keeping(context.tables, context.tables, context.settings, lost)]
            if blank
            else [{"exclude": {"folder": _folders_of(lost)}}],
        )


def _folders_of(files: list[InputFile]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(file.name.rpartition("/")[0] for file in files))


def _form(name: str) -> str:
    return re.sub(r"\d+", "0", name)


def _named_alike(files: list[InputFile], kept: set[InputFile]) -> list[InputFile]:
    """Those such as `GA_F2_run3.csv`: results have each of its words in the same place."""

    def marks(file: InputFile) -> set[tuple[object, ...]]:
        parts = re.split(r"[\W_]+", _form(file.stem))
        return {(*part, len(parts), file.suffix, len(file.folders)) for part in enumerate(parts)}

    usual = {mark for file in kept for mark in marks(file)} if files else set()
    return [file for file in files if marks(file) <= usual]


def _in_folders_alike(files: list[InputFile], kept: set[InputFile]) -> list[InputFile]:
    """Those in a folder such as `seed3`, which has only what stands beside the others' results."""
    full = {file.folders for file in kept}

    def forms(file: InputFile) -> tuple[object, ...]:
        return _form(file.folders[-1]), _form(file.stem), file.suffix, len(file.folders)

    numbered = [file for file in files if file.folders[1:] and re.search(r"\d", file.folders[-1])]
    usual = Counter(forms(file) for file in numbered if file.folders in full)
    return [file for file in numbered if file.folders not in full and usual[forms(file)] > 1]
