"""Rewrites the flags in a message as Python keywords: `--better lower` as `better="lower"`.

Messages are written once, for the command line. The declarations of the options say which word
after a flag is its value, and how Python spells that value.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_type_hints

import pandas as pd

from ecreport.model.errors import InputError, OutputError
from ecreport.model.option import Form, choices_of, flag_of, types_in
from ecreport.model.parse_settings import OPTIONS
from ecreport.model.settings import Settings
from ecreport.model.study import Study

_FLAG = re.compile(r"(?<![^\s(`])(--[a-z][a-z0-9-]*|-o)(?![\w/=-]|\.\w)")
_VALUE = re.compile(r""" ("[^"]*"|'[^']*'|[^\s`]*[^\s`.,;:?)])""")
_MENTION = r"(?:(\w+) )?(--[a-z][a-z0-9-]*|-o\b)(?:[ =](\w+))?"
_PLACEHOLDER = re.compile(r"[A-Z]+")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_AFTER_A_VALUE = re.compile(r"[.,;:?)`]|$| (for|if|to|or|and|--\S+)\b")
_NEVER_A_VALUE = ("and", "or", "is", "are", "too", "alone", "instead", "again", "needs", "cannot")


class _Keyword(NamedTuple):
    name: str
    form: Form = "one"
    choices: tuple[str, ...] = ()
    is_number: bool = False


class _Mention(NamedTuple):
    """A flag, with the words beside it."""

    before: str
    flag: str
    after: str


@cache
def _keywords() -> dict[str, _Keyword]:
    types = get_type_hints(Settings)
    declared = [
        _Keyword(name, option.form, choices_of(types[name]), _is_number(types[name]))
        for name, option in OPTIONS.items()
    ]
    of_plan = ("a12", "cohens_d", "runs", "power", "comparisons")
    others = [*(_Keyword(name, is_number=True) for name in of_plan), _Keyword("config")]
    keywords = {flag_of(keyword.name): keyword for keyword in (*others, *declared)}
    return keywords | {"-o": _Keyword("output"), "--no-verify": _Keyword("verify=False")}


def _is_number(annotation: object) -> bool:
    return bool({int, float} & {*types_in(annotation)})


@contextmanager
def errors_in_keywords(*given: object) -> Iterator[list[object]]:
    """Reword the errors that are raised within. More of what was given may be added to the list."""
    known = list(given)
    try:
        yield known
    except (InputError, OutputError) as error:
        error.args = (in_keywords(str(error), known),)
        raise


def names_in(study: Study) -> list[object]:
    """The user's own text in a study."""
    names = [*study.algorithms, *study.problems, *study.groups, *study.attributes.columns]
    return [*names, *(metric.name for metric in study.metrics), *(s.place for s in study.skipped)]


def in_keywords(message: str, given: object = ()) -> str:
    """The message with keywords for flags, except in text that comes from what was `given`.

    An algorithm may well be called `solver --seed 1`. `given` holds the caller's paths, tables
    and values, in any nesting.
    """
    if not _FLAG.search(message):
        return message
    theirs = {_Mention(*words) for text in _texts(given) for words in re.findall(_MENTION, text)}
    parts, end = [], 0
    for start, stop, typed in _adjacent_flags(message, theirs):
        in_code = message[:start].count("`") % 2 == 1
        spelled = (_spelled(keyword, values, in_code) for keyword, values in typed.items())
        parts += [message[end:start], ", ".join(spelled)]
        end = stop
    return "".join(parts) + message[end:]


def _adjacent_flags(
    message: str, theirs: set[_Mention]
) -> list[tuple[int, int, dict[_Keyword, list[str]]]]:
    """Where each run of flags starts and stops, and the values that it gives each keyword."""
    found: list[tuple[int, int, dict[_Keyword, list[str]]]] = []
    for flag in _FLAG.finditer(message):
        keyword, is_within_value = _keywords().get(flag[0]), found and flag.start() < found[-1][1]
        if keyword is None or is_within_value or _is_theirs(flag, theirs):
            continue
        value = _VALUE.match(message, flag.end())
        if value and not _is_value(keyword, value[1], message[value.end() :]):
            value = None
        start, typed = flag.start(), dict[_Keyword, list[str]]()
        if found and message[found[-1][1] : start] == " ":
            start, _, typed = found.pop()
        typed.setdefault(keyword, []).extend([value[1].strip("'\"")] if value else [])
        found.append((start, (value or flag).end(), typed))
    return found


def _is_theirs(flag: re.Match[str], theirs: set[_Mention]) -> bool:
    before, after = flag.string[: flag.start()], flag.string[flag.end() :]
    return any(
        mention.flag == flag[0]
        and before.rstrip().endswith(mention.before)
        and after.lstrip(" =").startswith(mention.after)
        for mention in theirs
    )


def _texts(given: object) -> Iterator[str]:
    """The texts that may hold a flag, from values, tables, and the names and lines of files."""
    if isinstance(given, str):
        yield given
    elif isinstance(given, Path):
        for file in (given, *given.rglob("*")) if os.path.isdir(given) else (given,):  # noqa: PTH112
            yield str(file)
            yield from _lines_with_flags(file)
    elif isinstance(given, pd.DataFrame):
        yield from _texts([*given.columns, *given.index.unique()[:10_000]])
        for _, column in given.select_dtypes(exclude="number").items():
            yield from _texts(column.astype(str).unique())
    elif isinstance(given, dict):
        yield from _texts([*given, *given.values()])
    elif isinstance(given, Iterable) and not isinstance(given, Iterator | bytes):
        for each in given:
            yield from _texts(each)


def _lines_with_flags(file: Path) -> Iterator[str]:
    if not os.path.isfile(file):  # noqa: PTH113, as Path.is_file raises on a name that is too long
        return
    with suppress(OSError), file.open("rb") as lines:
        yield from (line.decode(errors="replace") for line in lines if b"--" in line)


def _is_value(keyword: _Keyword, word: str, rest: str) -> bool:
    """Whether the word after a flag is its value, and not the next word of the sentence."""
    if keyword.form == "flag" or "=" in keyword.name or word.startswith("--"):
        return False
    if word in keyword.choices or not (word.isalpha() and word.islower()):
        return True
    is_free = not (keyword.choices or keyword.is_number or keyword.form.startswith("pair"))
    return rest.startswith(":") or (
        is_free and word not in _NEVER_A_VALUE and bool(_AFTER_A_VALUE.match(rest))
    )


def _spelled(keyword: _Keyword, values: Sequence[str], in_code: bool) -> str:
    if keyword.form == "flag":
        return f"{keyword.name}=True"
    if not values:
        return keyword.name if in_code or "=" in keyword.name else f"`{keyword.name}`"
    is_keyed = keyword.form in ("per-metric", "pairs", "pair-lists")
    if not (is_keyed and all("=" in value for value in values)):
        return f"{keyword.name}={_literal(keyword, values)}"
    by_key: dict[str, list[str]] = {}
    for value in values:
        key, _, item = (
            value.rpartition("=") if keyword.form == "per-metric" else value.partition("=")
        )
        by_key.setdefault(key, []).append(item)
    entries = (f"{_quoted(key)}: {_literal(keyword, items)}" for key, items in by_key.items())
    return f"{keyword.name}={{{', '.join(entries)}}}"


def _literal(keyword: _Keyword, values: Sequence[str]) -> str:
    """One value as Python writes it, or a list of several."""
    if keyword.form in ("commas", "pair-lists"):
        values = [part for value in values for part in value.split(",")]
    words = [
        value
        if value == "…"
        or (keyword.is_number and (_NUMBER.fullmatch(value) or _PLACEHOLDER.fullmatch(value)))
        else _quoted(value)
        for value in values
    ]
    return words[0] if len(words) == 1 else f"[{', '.join(words)}]"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
