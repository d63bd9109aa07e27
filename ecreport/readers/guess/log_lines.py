"""Templates for `--line`, made from the lines that logs repeat."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ecreport.readers.choices import Choice
from ecreport.readers.formats.logs import NUMBER
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric

_TOKEN = re.compile(
    rf"(?P<number>(?<![\w.]){NUMBER})(?![^\W\d]{{3}})|(?P<word>\w[\w.+/-]*(?<![.-]))|\s+|."
)
_TIME_OF_DAY = re.compile(
    r"(?<![\w:])(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?(?!\d)"
)
_LONGEST = 40
_MOST_OFFERED = 4

Line = list[tuple[str, str]]
"""The kind and the text of each token."""


def line_choices(samples: Sequence[str]) -> list[Choice]:
    """Each has one kind of line with results, and those kinds that label it."""
    kinds = [lines for lines in _kinds(samples) if len(lines) > 1]
    templates = [(own, len(lines)) for lines in kinds if (own := _template(lines))]
    results = [(own, count) for own, count in templates if own[1]]
    results.sort(key=lambda item: (item[0][1], item[1]), reverse=True)
    choices: list[Choice] = []
    for (text, _), count in results[:_MOST_OFFERED]:
        taken, labels = set(re.findall(r"\{(.*?)\}", text)), list[str]()
        for (other, worth), others in templates:
            names = set(re.findall(r"\{(.*?)\}", other))
            if not worth and others <= count and taken.isdisjoint(names) and len(labels) < 3:
                labels.append(other)
                taken |= names
        choices += [{"line": (*labels, text)}] + [{"line": (text,)}] * bool(labels)
    return choices


def _kinds(samples: Sequence[str]) -> list[list[Line]]:
    """Lines are of one kind if they differ in their numbers and in few of their words."""
    by_shape: dict[tuple[str, ...], list[Line]] = defaultdict(list)
    for text in (text.strip(" |\r\t") for sample in samples for text in sample.split("\n")):
        undated = _TIME_OF_DAY.sub("*", text[:2000])
        tokens = [(own.lastgroup or "", own[0]) for own in _TOKEN.finditer(undated)]
        line = [(kind, " " if token.isspace() else token) for kind, token in tokens][: 2 * _LONGEST]
        cut = next((n for n, (_, token) in enumerate(line) if token in "[{" and n > 2), len(line))
        if line := line[:cut]:
            by_shape[tuple(kind or token for kind, token in line)].append(line)
    kinds: list[list[Line]] = []
    for lines in by_shape.values():
        # The word before a number says what the number is, unless it names an algorithm.
        by_words: dict[tuple[str, ...], list[Line]] = defaultdict(list)
        for line in lines:
            own = [token for kind, token in line if kind == "word"]
            fixed = [
                w for w in own if words.is_heading(w) or mentions_metric(w) or words.statistic_of(w)
            ]
            by_words[tuple(fixed or own[: len(own) > 1])].append(line)
        kinds += by_words.values()
    return kinds


def _template(lines: list[Line]) -> tuple[str, int] | None:
    """The template, and how likely it is to hold results: 0 for a line of labels."""
    pieces, names, before, worth = list[str](), list[str](), list[str](), 0
    for tokens in zip(*lines, strict=True):
        kind, token = tokens[0]
        varies = len(set(tokens)) > 1
        # What follows a key may differ in lines that the sample lacks.
        is_keyed = bool(kind and before) and "".join(pieces[-2:]).rstrip()[-1:] in (":", "=")
        if not (varies or (is_keyed and any(map(len, names)) | words.is_heading(before[-1]))):
            pieces.append("*" if token in "{}" else token)
            before = (
                [*before, token] if kind == "word" else [] if kind or token in ",;|" else before
            )
            continue
        worth_before = worth
        is_heading = bool(before) and words.is_heading(before[-1])
        if kind == "word" or is_heading:
            name = before[-1] if is_heading or (before and pieces[-2:][0] in ":=") else "name"
        else:
            phrases = (" ".join(before[n:]) for n in range(max(len(before) - 3, 0), len(before)))
            name = next(filter(is_metric, phrases), before[-1] if before else "value")
            is_summary = any(words.statistic_of(word) in ("mean", "std") for word in before)
            is_result = mentions_metric(" ".join(before)) and not is_effort(name)
            worth = max(worth, 1 if is_summary else 2 + is_result)
        worth = worth if varies else worth_before
        names.append(name + str(len(names) + 1) * (name in names))
        pieces.append(f"{{{names[-1]}}}")
        before = [] if not is_heading else before[:-1]
    is_constant = all(line == lines[0] for line in lines)
    return None if is_constant or not names else ("".join(pieces).strip(), worth)
