"""The kinds of line that logs repeat: lines that differ only in their numbers and names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ecreport.readers.formats.line_templates import NUMBER
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_qualifier, mentions_metric

_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"
"""Chinese and Japanese put no spaces around their numbers."""
_LETTER = rf"[^\W{_UNSPACED}]"
_TOKEN = re.compile(
    rf"""(?P<gap>\s*)(?:
    (?P<skipped>(?:\d{{2,4}}[-/.]\d\d[-/.]\d{{2,4}}[ T])?\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?(?!\d)
      |\d{{4}}-\d\d-\d\d|\[[=>.\ #-]{{5,}}\]|\|[█▉▊▋▌▍▎▏\#\ ]{{5,}}\||\d+(?:st|nd|rd|th)\b
      |\d+%\|[^|]*\|\ *\d+/\d+\ \[[^],]*,[^],]*
      |[\w-]*(?i:thread|worker|process)-\d+|\[…\]
      |[\[({{](?!\d+[-:/]\d+[-:/])\s*[-\[({{"']*\d[-+\d.eE]*["']?[,;:\ ]\s*(?!\[…)[-\[(\d].*
      |\(\(.*|(?:[-\d.]+[,\ >-]+){{4}}[-\d.,\ >]*)
    |(?P<number>(?<!{_LETTER})(?<!\.)(?:{NUMBER}))
      (?=(?:[mnµu]?s|sec|min|[kKMG]i?B)?(?!\.?{_LETTER}))
    |(?P<opening>(?:np\.float\d+|tensor|array)\()
    |(?P<word>[{_UNSPACED}]+|(?:\.*/(?!\d))?{_LETTER}++(?:[.+/\\'-]{{1,2}}{_LETTER}++)*+\+*)
    |(?P<mark>-+>|=+>|={{2,}}|\*+|\S))""",
    re.VERBOSE,
)
_LIST = re.compile(r"\[ *-?\d[-+\d.eE]*+[, ][-+\d.eE, ]++\]")
_END_OF_NAME = re.compile(r"(?: [^\W\d][\w-]*){0,3}(?:$|[,;|\t)\]]| [-=*#]{2}| [|( ])")
_OF_NUMBERS = b"0123456789.+- "
KEY_MARKS = (":", "=", "->", "=>", "\uff1a")
LEVELS = words.word_set("INFO DEBUG WARN WARNING TRACE FINE")
_LONGEST, _MOST_LINES, _EXAMPLES = 400, 3_000, 12


class Token(NamedTuple):
    sort: str
    """A `number`, a `word`, a `name` that may differ from line to line, a `mark`, the `opening`
    of a printed object such as `tensor(`, or `skipped`."""
    text: str
    gap: str
    """The spaces before it."""


Line = list[Token]


@dataclass(eq=False)
class Kind:
    examples: dict[str, Line] = field(default_factory=dict)
    places: list[tuple[int, int]] = field(default_factory=list)
    """The sample and the line of each, in order."""


def kinds_of(samples: Sequence[list[str]]) -> list[Kind]:
    """In the order in which they first come."""
    alike: dict[bytes, list[tuple[int, int]]] = defaultdict(list)
    for n, lines in enumerate(samples):
        for k, text in enumerate(lines):
            if text:
                alike[_short(text).encode().translate(None, _OF_NUMBERS)].append((n, k))
    keys = sorted(alike, key=lambda key: len(key) / len(alike[key]))[:_MOST_LINES]
    count = max(min(_EXAMPLES, _MOST_LINES // max(len(keys), 1)), 2)
    by_shape: dict[tuple[str, ...], Kind] = defaultdict(Kind)
    for places in map(alike.__getitem__, keys):
        texts = list(dict.fromkeys(_short(samples[n][k]) for n, k in places))
        texts = [*texts[:: 1 + len(texts) // count], *texts[1:2], texts[-1]]
        kinds = []
        for text in dict.fromkeys(texts):
            line = _tokens(text)
            shape = tuple(own.text if own.sort in ("word", "mark") else own.sort for own in line)
            kinds.append(by_shape[shape])
            kinds[-1].examples[text] = line
        max(kinds, key=kinds.count).places += places
    merged = _merged(by_shape)
    for kind in merged:
        kind.places.sort()
    return sorted((own for own in merged if own.places), key=lambda own: own.places[0])


def _short(line: str) -> str:
    return (_LIST.sub("[…]", line) if "[" in line else line)[:_LONGEST]


@lru_cache(maxsize=4096)
def _is_known(word: str) -> bool:
    """Whether a word says what a number or a name is, and so is no name itself."""
    tests = (words.is_heading, mentions_metric, words.statistic_of, is_qualifier)
    return word in LEVELS or any(test(word) for test in tests)


@lru_cache(maxsize=4096)
def _is_name(word: str) -> bool:
    is_coded = re.search(r"\d|\w\.[a-z]{2}", word) and "/s" not in word
    is_particle = len(word) < 3 and word.islower()  # Such as the Spanish `de`.
    return not (_is_known(word) or (is_particle and word.isalpha())) and bool(
        is_coded or words.is_name(word)
    )


def _tokens(text: str) -> Line:
    line: Line = []
    for match in _TOKEN.finditer(text):
        sort = match.lastgroup or ""
        token = Token(sort, match[sort], match["gap"])
        if token.text in LEVELS and line and not any(own.text in LEVELS for own in line):
            line = [Token("skipped", "", "")]  # The time, the process and the like.
        if (
            sort == "word"
            and token.text.count(".") > 1
            and any(o.text in LEVELS for o in line[-3:])
        ):
            sort, token = "skipped", token._replace(sort="skipped")  # A logger's name.
        last = line[-1] if line else Token("", "", "")
        if sort == "word" and token.gap == " " and last.sort in ("word", "name"):
            both = f"{last.text} {token.text}"
            # Names of several words: a known one, or all that follows a key to the next mark.
            is_value = (
                last.sort == "name" and _follows_key(line[:-1]) and _is_end(text, match.end())
            )
            if is_value or words.pattern("algorithm").fullmatch(words.key_of(both)):
                line[-1] = Token("name", both, last.gap)
                continue
        if sort == "word" and token.gap + last.sort != "number":
            is_key = re.match(r" ?[:=] *[-\d]", text[match.end() :]) and len(line) > 1
            is_value = _follows_key(line) and _is_end(text, match.end())
            if is_value or (_is_name(token.text) and not (is_key and token.text[0].islower())):
                token = token._replace(sort="name")
        line.append(token)
    return line


def _follows_key(line: Line) -> bool:
    return len(line) > 1 and line[-1].text in (":", "=", "\uff1a") and line[-2].text not in LEVELS


def _is_end(text: str, position: int) -> bool:
    """Whether a few words at most follow, and no number or key."""
    return bool(_END_OF_NAME.match(text, position))


def _merged(by_shape: dict[tuple[str, ...], Kind]) -> list[Kind]:
    """Join the kinds that differ in one word, where that word may be a name."""
    for position in range(max(map(len, by_shape), default=0)):
        siblings: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for shape, kind in by_shape.items():
            line = next(iter(kind.examples.values()))
            if position < len(line) and _may_be_name(line, position):
                siblings[(*shape[:position], "name", *shape[position + 1 :])].append(shape)
        for general, shapes in siblings.items():
            line = next(iter(by_shape[shapes[0]].examples.values()))
            if len(shapes) > 1 and (general in shapes or _stands_as_name(line, position)):
                parts = [by_shape.pop(shape) for shape in shapes]
                by_shape[general] = Kind(
                    {text: own for part in parts for text, own in part.examples.items()},
                    [place for part in parts for place in part.places],
                )
    return list(by_shape.values())


def _may_be_name(line: Line, position: int) -> bool:
    sort, text, _ = line[position]
    return sort == "name" or (sort == "word" and not _is_known(text))


def _stands_as_name(line: Line, position: int) -> bool:
    """An unknown word is no name if it opens a sentence, or is part of the key of a value."""
    before, after = line[:position], line[position + 1 :]
    if before and words.role_of(before[-1].text) in ("algorithm", "problem"):
        return not after or after[-1].sort != "name" or after[0].text not in (":", "=")
    count = next((n for n, own in enumerate(after) if own.sort != "word"), len(after))
    key, rest = after[:count], after[count:]
    if any(own.sort == "word" and mentions_metric(own.text) for own in rest):
        return True  # As in `mine: best cost 5`.
    is_unit = [own.text for own in rest[:3:2]] == ["(", ")"]
    is_key = bool(rest) and (
        rest[0].sort == "number" or is_unit or rest[0].text in (*KEY_MARKS, "#")
    )
    opens = bool(key) and not any(own.sort == "word" for own in before)
    is_label = not key and [own.sort for own in rest[:2]] == ["mark", "word"] and not is_unit
    return is_label or not (is_key or opens)
