"""The shortest `--where` and `--exclude` options that select some tables."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

from ecreport.model.settings import Settings
from ecreport.readers.choices import Choice
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.filters import file_forms, matches_of, matching_names, table_forms
from ecreport.readers.table import Table
from ecreport.readers.words.vocabulary import role_of

EVERYTHING: Choice = {"where": {"file": ("*",)}}
"""Says that every file and sheet holds results."""
_MOST_WANTED, _MOST_CUTS = 6, 12

Names = tuple[str, ...]
"""All the names by which a filter may mean one file or table."""


def takes_everything(context: Context) -> bool:
    return "*" in context.settings.where.get("file", ())


def taking_all(role: str) -> Choice:
    """Says that every algorithm, problem or run is one, whatever it looks like."""
    return {"where": {role: ("*",)}}


def are_picked(role: str, settings: Settings) -> bool:
    """Whether `--where` says which algorithms, problems or runs there are."""
    return role in map(role_of, settings.where)


def keeping(
    kept: Collection[Table],
    tables: Sequence[Table],
    settings: Settings,
    unread: Sequence[InputFile] = (),
) -> Choice:
    """Filters that leave just these tables, and none of the files that could not be read."""
    kept = set(kept)
    files = {table.file for table in kept}
    others = list(dict.fromkeys((*(t.file for t in tables if t.file not in files), *unread)))
    choice: dict[str, dict[str, tuple[str, ...]]] = {}
    if others:
        good, bad = ([file_forms(file, "file") for file in own] for own in (files, others))
        choice = _shortest("file", sorted(good), bad, settings)
    rest = [table for table in tables if table.file in files]
    for key in ("sheet", "title", "table"):
        names = {table: table_forms(table, key) for table in rest}
        good = sorted({names[table] for table in kept})
        shared = {name for own in good for name in own}
        if bad := [own for own in names.values() if not shared.issuperset(own)]:
            for option, pairs in _shortest(key, good, bad, settings).items():
                choice[option] = choice.get(option, {}) | pairs
            rest = [table for table in rest if shared.issuperset(names[table])]
    return choice


def globs_for(names: Sequence[str], every: Sequence[str]) -> Names:
    """The few that match just these among all the names."""
    hits = dict.fromkeys(names)
    return _globs([(n,) for n in hits], [(n,) for n in every if n not in hits], len(hits))


def _shortest(
    key: str, good: Sequence[Names], bad: Sequence[Names], settings: Settings
) -> dict[str, dict[str, Names]]:
    shared = {name for own in good for name in own}
    apart = [tuple(name for name in own if name not in shared) or own for own in bad]
    # A second --where on one field would widen the first.
    can_want = key != "table" and key not in settings.where and all(good)
    if can_want and (wanted := _globs(good, bad, min(len(bad), _MOST_WANTED))):
        # Of two that are equally short, the one that names fewer things is plainer.
        if unwanted := _globs(apart, good, len(wanted) - (len(good) < len(bad) and key != "title")):
            return {"exclude": {key: unwanted}}
        return {"where": {key: wanted}}
    return {"exclude": {key: _globs(apart, good, len(bad))}}


def _globs(hits: Sequence[Names], misses: Sequence[Names], most: int) -> Names:
    """At most so many globs that match some name of each hit and none of a miss; else none."""
    avoided = {name for own in misses for name in own}
    is_free = cache(lambda glob: next(matches_of(glob, avoided), None) is None)
    globs: list[str] = []
    while hits and len(globs) < most:
        names = {name for own in hits for name in own}
        found = {
            own: matching_names(own, names)
            for own in dict.fromkeys(_candidates(hits[0]))
            if is_free(own)
        }
        if not found and most < len(hits):
            return ()
        best = max(
            found,
            key=lambda glob: sum(not found[glob].isdisjoint(own) for own in hits),
            default=hits[0][0],
        )
        globs.append(best)
        hits = [own for own in hits[1:] if found.get(best, set()).isdisjoint(own)]
    return () if hits else tuple(globs)


def _candidates(names: Names) -> Iterator[str]:
    """The names themselves, then their starts, ends and middle words."""
    yield from names
    for name in reversed(names[:2]):
        cuts = [gap.span() for gap in re.finditer(r"[/_ .-]+", name)][:_MOST_CUTS]
        yield from (f"{name[:end]}*" for _, end in cuts)
        yield from (f"*{name[start:]}" for start, _ in cuts)
        yield from (f"*{name[start:end]}*" for (start, _), (_, end) in pairwise(cuts))
