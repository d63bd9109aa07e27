"""What fits the structure of a study and may still be no part of it. Each is a question."""

import re

from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.guess.selection.copies import named_copies, repeating_tables
from ecreport.readers.guess.selection.globs import EVERYTHING, keeping
from ecreport.readers.table import Table
from ecreport.readers.words import vocabulary as words


def refuse_strays(stacks: list[Stack], context: Context) -> None:
    """Stop on a table that is built like the results, and may be a copy or a summary of them."""
    tables = [table for stack in stacks for table in stack.tables]
    copies = {*named_copies({table.file for table in tables})}

    def refuse(odd: list[Table], cause: str) -> None:
        if odd:
            rest = keeping({*context.tables} - {*odd}, context.tables, context.settings)
            raise DoubtError(f"{odd[0].place()} {cause}.", [rest, EVERYTHING])

    refuse([own for own in tables if own.file in copies], "is named like a copy of another file")
    refuse(_companions(tables), "is named as what goes with another file's results")
    for stack in (own for own in stacks if not own.tool):
        refuse(_among_numbered(stack), "stands among numbered runs, and may repeat or sum them up")
        refuse(repeating_tables(stack), "repeats rows of other tables")
        refuse(_odd_tables(stack), "differs from the other files in its name and its length")
        refuse(_named_as_totals(stack), "is built like the results, and named like their summary")
    if len(stacks) > 1 and any(map(_has_runs, stacks)):
        for stack in filter(_is_summary, stacks):
            refuse(stack.tables, "is named like a summary, and has no runs as the others have")
    _refuse_tests(stacks)


def _has_runs(stack: Stack) -> bool:
    """Whether a column numbers runs. One with fractions has been averaged with the results."""
    named = (own for own in stack.columns if words.role_of(own.word) in ("run", "fold"))
    return any(not own.is_numeric or not (own.numbers.values % 1 > 0).any() for own in named)


def _is_summary(stack: Stack) -> bool:
    """Whether its values would pass for single runs. Means with deviations say what they are."""
    is_named = all(
        words.held_by(own.file.stem) == "statistics" and not own.file.given for own in stack.tables
    )
    is_wide = any(words.is_run(own.word) for own in stack.columns)
    return is_named and not (stack.tool or is_wide or _has_runs(stack) or _has_means(stack))


def _has_means(stack: Stack) -> bool:
    texts = (text for own in stack.columns for text in (own.word, *own.first_cells[:5]))
    said = {words.statistic_of(word) for text in texts for word in (text, *words.words_of(text))}
    return "mean" in said or any(own.numbers.spreads is not None for own in stack.columns)


def _named_as_totals(stack: Stack) -> list[Table]:
    names = {table: table.sheet or table.file.stem for table in stack.tables}
    odd = [
        table
        for table, name in names.items()
        if name.isalpha() and (table.sheet or not table.file.given)
        if words.statistic_of(name) in ("mean", "std") or words.key_of(name) in ("summary", "all")
    ]
    return odd if 2 * len(odd) < len(names) else []


def _companions(tables: list[Table]) -> list[Table]:
    """Such as `DE_solution.txt` or `DE_mean.txt` beside `DE.txt`."""
    names = {(table.file.folders, table.file.stem) for table in tables}
    kinds = words.listed("solutions") | words.listed("histories") | {"seeds"}

    def is_aside(ending: str) -> bool:
        return words.key_of(ending) in kinds or words.statistic_of(ending) in ("mean", "std")

    stems = {stem for _, stem in names if not stem[-1:].isdigit()}
    rests = {stem: cut[0] for stem in stems if (cut := words.split_ends(stem, is_aside))}
    if len({*rests.values()}) == 1:  # A lone `PSO_avg` beside `PSO` may be a variant.
        rests = {
            s: rest for s, rest in rests.items() if not words.statistic_of(s.replace(rest, ""))
        }
    files = ((table, table.file) for table in tables if not (table.tool or table.file.given))
    return [table for table, file in files if (file.folders, rests.get(file.stem)) in names]


def _among_numbered(stack: Stack) -> list[Table]:
    """Those under a name such as `avg` or `latest`, where the others have numbers or dates."""
    paths = [("", *table.file.folders, table.file.stem) for table in stack.tables]
    for level in (-1, -2):
        names = {path[level] for path in paths} - {""}
        plain = {name for name in names if not re.search(r"\d", name)}
        if plain and 2 * len(plain) < len(names) and not words.mostly(words.is_name, names):
            odd = {
                own
                for own in plain
                if words.statistic_of(own) in ("mean", "std")
                or own.casefold() in words.listed("links")
            }
            tables = zip(stack.tables, paths, strict=True)
            if odd:
                return [table for table, path in tables if path[level] in odd]
    return []


def _odd_tables(stack: Stack) -> list[Table]:
    """Those such as `final.txt` among `F1.txt`, `F2.txt` and more, which all have one length."""
    stems = {table.file.stem for table in stack.tables}
    usual = {stem for stem in stems if words.is_name(stem) or re.search(r"\d", stem)}
    if not 4 * len(stems) > 4 * len(usual) >= 3 * len(stems):
        return []
    lengths = {len(table.lines) for table in stack.tables if table.file.stem in usual}
    odd = [own for own in stack.tables if own.file.stem not in usual and not own.file.given]
    return [own for own in odd if len(lengths) == 1 and len(own.lines) not in lengths]


def _refuse_tests(stacks: list[Stack]) -> None:
    """The statistics and p-values of someone's tests would become metrics."""
    for stack in stacks:
        keys = {words.key_of(column.word) for column in stack.columns}
        if keys.isdisjoint(words.listed("p_values")):
            continue
        is_beside = len(stacks) > 1 and not stack.tables[0].file.given
        # As `algorithm_a` and `algorithm_b`.
        sides = [key[:-1] for key in keys if words.role_of(key[:-1]) == "algorithm"]
        is_test = is_beside or len({*sides}) < len(sides)
        if is_test and not _has_runs(stack):
            raise DoubtError(f"{stack.place} has p-values, and may hold no results.", [EVERYTHING])
