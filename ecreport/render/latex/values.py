"""The numbers of values.tex, under keys that TeX reads back unchanged."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from ecreport.render.latex.escaping import escape

# What TeX would drop, merge or act on while it reads a key.
_UNTYPABLE = re.compile(r"[\\%#{}]|(?<=\^)\^|(?<= ) ")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffd-\uffff]")
_SAFE_NUMBERS = re.compile(r"[\d.eE−+]*")


class ValueGroup(NamedTuple):
    """The samples that have the same statistics. TeX has room for far more rows than names."""

    statistics: str
    rows: list[str]


class Values(NamedTuple):
    groups: list[ValueGroup]
    spellings: list[tuple[str, str]]
    """Other ways to type a name, each with its key."""
    digest: str


def key_of(name: str) -> str:
    """A name as it is typed in \\ecvalue. Different names have different keys."""
    key = _UNTYPABLE.sub(r"\\\g<0>", name)
    return _UNPRINTABLE.sub(lambda match: f"\\?{ord(match[0]):04X}", key)


def _spellings(name: str) -> Iterator[str]:
    """The key, which is listed so that TeX never expands it, and how else one might type it."""
    key = key_of(name)
    if not re.fullmatch(r"[A-Za-z0-9 ._/*@=,()+-]*", key) or "_" in key:
        yield key
        yield re.sub(r"[_&$]", r"\\\g<0>", key)
    if "\\" not in name and "#" in name:
        yield key.replace("\\#", "#")
    if "\\" not in name and re.fullmatch(r"[^{}]*(\{[^{}]*\}[^{}]*)+", name):
        yield key.replace("\\{", "{").replace("\\}", "}")


def _numbers(texts: Collection[str]) -> str:
    """Each in braces. Most need no escaping, which one search of them all shows."""
    if _SAFE_NUMBERS.fullmatch("".join(texts)):
        return "{" + _with_signs("}{".join(texts)) + "}"
    return "".join(f"{{{_number(text)}}}" for text in texts)


def _number(text: str) -> str:
    if _SAFE_NUMBERS.fullmatch(text):
        return _with_signs(text)
    return r"\ecminus ".join(map(escape, text.split("−")))


def _with_signs(text: str) -> str:
    return text.replace("−", r"\ecminus ").replace("+", r"\ecplus ")


def arrange(values: Mapping[tuple[str, str, str, str], str], name: str | None) -> Values:
    """The named values grouped as values.tex lists them, under the study's `--name`."""
    prefix = f"{name}:" if name else ""
    samples: dict[tuple[str, str, str], dict[str, str]] = {}
    for (metric, problem, algorithm, statistic), text in values.items():
        samples.setdefault((prefix + metric, problem, algorithm), {})[statistic] = text
    braced = cache(lambda text: f"{{{key_of(text)}}}")
    groups: dict[tuple[str, ...], list[str]] = {}
    for sample, numbers in samples.items():
        row = "".join(map(braced, sample)) + "{" + _numbers(numbers.values()) + "}"
        groups.setdefault(tuple(numbers), []).append(row)
    names = dict.fromkeys(text for key in (*samples, *groups) for text in key)
    spellings = {typed: key_of(text) for text in names for typed in _spellings(text)}
    arranged = [ValueGroup("".join(map(braced, key)), rows) for key, rows in groups.items()]
    digest = hashlib.sha256(ascii(arranged).encode()).hexdigest()[:16]
    return Values(arranged, list(spellings.items()), digest)
