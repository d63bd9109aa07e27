"""What has become an algorithm or a problem, and may only go with the results of the others."""

import re
from collections.abc import Sequence

import numpy as np

from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers.choices import DoubtError
from ecreport.readers.fields import PLACES, Field
from ecreport.readers.guess.selection.globs import are_picked, globs_for, taking_all
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort

_MOST_COMPARED, _MANY_VALUES = 100_000, 10
_GLUED = re.compile(r"(?<=\d)(?=[A-Z][a-z])")


def refuse_asides(study: Study, settings: Settings, roles: Sequence[tuple[Field, str]]) -> None:
    for role in ("algorithm", "problem"):
        sources = {own.source for own, its in roles if its == role and own.levels > 1}
        if not are_picked(role, settings) and settings.across != f"{role}s":
            _refuse_among(study, role, sources)


def _refuse_among(study: Study, role: str, sources: set[str]) -> None:
    names = study.algorithms if role == "algorithm" else study.problems
    odd: list[str] = []
    if role == "algorithm" and "header" in sources:
        odd += [name for name in names[2:] if words.key_of(name) in words.listed("differences")]
    elif role == "algorithm":
        # Among headings the numbers have been looked at, and OPT is also a language model.
        odd += [name for name in names if words.is_optimum(name) and name.casefold() != "opt"]
    if not sources.isdisjoint(PLACES):
        odd += _named_as_asides(names, role)
        odd += _copied_problems(study) if role == "problem" else []
    if 0 < len({*odd}) < len(names):
        raise DoubtError(
            f"'{odd[0]}' may be no {role}, but only go with the results of the others.",
            [{"exclude": {role: globs_for(odd, names)}}, taking_all(role)],
        )


def _named_as_asides(names: Sequence[str], role: str) -> list[str]:
    """`times/` may lie beside `GA/`, and `tour_eil51` beside `eil51`."""
    cut = {name: words.words_of(_GLUED.sub(" ", name)) for name in names}
    bases = {frozenset(own) for own in cut.values()}

    def is_aside(word: str) -> bool:
        is_data_set = (role, word) == ("problem", "seeds")
        return is_effort(word) or (word in words.listed("asides") and not is_data_set)

    def goes_with_another(own: tuple[str, ...]) -> bool:
        first, last = (own[0], own[-1]) if own[1:] else ("", "")
        # Unlike a problem, an algorithm may have a variant such as `DE_best` or `GA_tour`.
        if role == "problem":
            begins, ends = (is_aside(word) or word == "best" for word in (first, last))
        else:
            begins, ends = is_aside(first), is_effort(last)
        return (begins and frozenset(own[1:]) in bases) or (ends and frozenset(own[:-1]) in bases)

    return [n for n, own in cut.items() if is_aside("".join(own)) or goes_with_another(own)]


def _copied_problems(study: Study) -> list[str]:
    """Those whose many different values are all those of an earlier one."""
    runs = study.runs[:_MOST_COMPARED]
    found, seen = [], set()
    codes, values = runs["problem"].cat.codes.to_numpy(), runs["value"].to_numpy()
    parts = np.split(values[np.lexsort((values, codes))], np.bincount(codes).cumsum()[:-1])
    for name, own in zip(runs["problem"].cat.categories, parts, strict=False):
        if (key := own.tobytes()) in seen and len(np.unique(own)) >= _MANY_VALUES:
            found.append(name)
        seen.add(key)
    return found
