"""The result lines that logs print together, and the lines that label them."""

import math
import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from ecreport.readers.formats.line_templates import compiled
from ecreport.readers.guess.logs.kinds import kinds_of
from ecreport.readers.guess.logs.templates import LineTemplate, is_path, lone_value, template_of
from ecreport.readers.numbers import read_cell
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, mentions_metric

Block = list[LineTemplate]
"""Lines that come about equally often."""

_MOST_KINDS, _MOST_RESULTS, _MOST_LABELS, _MOST_BLOCKS = 100, 8, 4, 3
_PROGRESS, _SUMMARY = 3, 4
_FINAL = words.word_set("final finished finale done")
_INTERIM = words.word_set("current new improved improvement initial")


class Logs:
    def __init__(self, samples: Sequence[str]) -> None:
        self.lines = [[line.strip() for line in sample.split("\n")] for sample in samples]
        self.kinds = kinds_of(self.lines)
        common = set(sorted(self.kinds, key=lambda own: -len(own.places))[:_MOST_KINDS])
        drafts = [own for kind in self.kinds if kind in common and (own := template_of(kind))]
        drafts += filter(None, (lone_value(kind, len(samples)) for kind in common))
        self.counters = list(filter(self._counts_up, drafts))
        again = (
            o if o in self.counters or not o.steps else template_of(o.kind, False) for o in drafts
        )
        self.templates = [own for own in again if own]

    def choices(self) -> list[tuple[str, ...]]:
        results = [own for own in self.templates if own.results and not self._is_setting(own)]
        results = results or [own for own in self.templates if own.results]  # As in `F = [0.5]`.
        blocks: list[Block] = []
        for own in sorted(results, key=lambda own: -own.count):
            if own.count > 1 and (own.varies or own.has_metric):
                is_near = bool(blocks) and _are_as_frequent(own, blocks[-1][0])
                blocks[-1:] = [[*blocks[-1], own]] if is_near else [*blocks[-1:], [own]]
        choices: list[tuple[str, ...]] = []
        for block in sorted(blocks, key=lambda own: (self._rank(own), *self._doubts(own)))[
            :_MOST_BLOCKS
        ]:
            block.sort(key=lambda own: not own.has_metric)
            # Beside known metrics, a number in the midst of a sentence is seldom a result.
            clear = [own for own in block if own.has_metric or re.search("[:=]", own.text)]
            kept = _distinct(clear if block[0].has_metric else block, set())[:_MOST_RESULTS]
            labels = self._labels(kept)
            has_steps = len(kept[0].results) > 1 or {*kept, *labels} & {*self.counters}
            if choices and self._improves(kept[0]) and not has_steps:
                continue
            # Where each run has a file, its name may say all that the labels and settings do.
            is_one_run = kept[0].count <= len(self.lines)
            names = [own for own in labels if not (is_one_run and own.results)]
            is_first = not choices
            choices.append(self._texts(kept + names))
            if is_one_run and labels and is_first:
                choices.append(self._texts(kept + labels * (names != labels)))
        return choices

    def _texts(self, block: Block) -> tuple[str, ...]:
        return tuple(self._tied(own) for own in self.templates if own in block)

    def _moves(self, template: LineTemplate, name: str) -> list[bool]:
        """Whether a number rises or falls, at its first changes within one log."""
        own, places = compiled(template.text), template.kind.places[:50]
        found = (own.regex.search(self.lines[n][k]) for n, k in places if n == places[0][0])
        cells = (match[own.names.index(name) + 1] for match in found if match)
        numbers = (read_cell(cell.replace(",", "."), "point")[0] for cell in cells)
        return [a < b for a, b in pairwise(filter(math.isfinite, numbers)) if a != b]

    def _counts_up(self, template: LineTemplate) -> bool:
        moves = (self._moves(template, name) for name in template.steps)
        return any(own and 4 * sum(own) >= 3 * len(own) for own in moves)

    def _improves(self, template: LineTemplate) -> bool:
        """As the best value so far does, in lines that have no label of their own."""
        name = next(filter(mentions_metric, template.results), template.results[-1])
        moves = self._moves(template, name)
        is_labelled = "run" in template.roles or any(
            own.varies and not own.results and _are_as_frequent(own, template)
            for own in self.templates
            if "algorithm" in own.roles
        )
        return not is_labelled and len(moves) > 3 and not 0.25 < sum(moves) / len(moves) < 0.75

    def _is_setting(self, template: LineTemplate) -> bool:
        """Numbers that are no known metric, and are named as settings or precede the progress."""
        if template.has_metric or template.steps:
            return False
        tests = (words.is_parameter, words.is_size, words.is_symbol)
        return all(any(test(name) for test in tests) for name in template.results) or any(
            template.start < own.start and 2 * template.count < own.count for own in self.counters
        )

    def _rank(self, block: Block) -> int:
        """0 for the results of runs under known names. The rest comes later."""
        first = next((own for own in block if own.has_metric), block[0])
        is_interim = all(_says(own, _INTERIM) for own in block if own.has_metric or own is first)
        if (
            is_interim
            or self._improves(first)
            or any(_are_as_frequent(first, own) for own in self.counters)
        ):
            return _PROGRESS
        names = [name for own in block for name in own.results]
        runs = (own for own in self.templates if "run" in own.roles)
        # Once in each run, a mean is that of its population.
        if any(map(_is_summary, names)) and not any(_are_as_frequent(first, own) for own in runs):
            return _SUMMARY if first.count > len(self.lines) or not self.counters else 2
        return 2 if all(map(is_effort, names)) else 1 - first.has_metric

    def _doubts(self, block: Block) -> tuple[bool, bool]:
        """Whether many logs lack these lines, and whether none of them is called final."""
        files = {n for own in block for n, _ in own.kind.places}
        return 5 * len(files) < 4 * len(self.lines), not any(_says(own, _FINAL) for own in block)

    def _labels(self, block: Block) -> Block:
        """The lines that come no more often than the results, and tell their blocks apart."""
        first, ranked = block[0], []
        files = {n for n, _ in first.kind.places}
        for own in self.templates:
            roles = own.roles
            is_above = own.start < first.start and not _are_as_frequent(own, first)
            is_setting = self._is_setting(own) or (is_above and not own.has_metric)
            if (
                own in block
                or (own.results and not is_setting)
                or any(map(_is_summary, own.results))
            ):
                continue
            if re.fullmatch(r"\{\w+\}", own.text) and not self._are_titles(own):
                continue
            is_named = "problem" in roles or ("algorithm" in roles and len(files) == 1)
            is_everywhere = 5 * len(files & {n for n, _ in own.kind.places}) >= 4 * len(files)
            is_rare = own.count < first.count or _are_as_frequent(own, first)
            if (own.varies or is_named) and is_everywhere and (is_rare or is_named):
                ranked.append((own not in self.counters and not any(roles), bool(own.results), own))
        ranked.sort(key=lambda item: item[:2])
        taken = {name for own in block for name in own.names}
        labels = _distinct([own for *_, own in ranked], taken)
        # `Running DE...` adds nothing to `Solver: DE`, and may miss names of other shapes.
        keyed = {
            (words.role_of(name), own.count)
            for own in labels
            for name in own.labels
            if name != words.role_of(name)
        }
        labels = [
            own
            for own in labels
            if not any(own.names == [role] and own.count < count for role, count in keyed)
        ]
        # The size of a problem that has a name tells nothing apart.
        if any("problem" in own.roles for own in labels):
            labels = [
                o for o in labels if o.labels or o.steps or not all(map(words.is_size, o.results))
            ]
        return labels[:_MOST_LABELS]

    def _are_titles(self, template: LineTemplate) -> bool:
        """Words on lines of their own are names if all are known, or none comes twice in a log."""
        distinct = {(n, self.lines[n][k]) for n, k in template.kind.places}
        is_known = all(words.is_name(own) or is_path(own) for _, own in distinct)
        return is_known or len(distinct) == template.count

    def _tied(self, template: LineTemplate) -> str:
        """With ^ or $, where it would also match lines that mean something else."""
        text, regex = template.text, compiled(template.text).regex
        others = (kind for kind in self.kinds if kind is not template.kind)
        found = [(kind, own) for kind in others if (own := regex.search(next(iter(kind.examples))))]
        if any(match.start() for _, match in found):
            tied = (f"^{own}" for own in (text, template.whole))
            lines = template.kind.examples
            text = next((own for own in tied if all(map(compiled(own).regex.search, lines))), text)
        # A result with a remark after it is a result all the same.
        progress = {own.kind for own in self.counters}
        return text + "$" * any(kind in progress and not own.start() for kind, own in found)


def _says(template: LineTemplate, known: Collection[str]) -> bool:
    return any(word in known for word in words.words_of(template.text))


def _is_summary(name: str) -> bool:
    return any(words.statistic_of(word) in ("mean", "std") for word in words.words_of(name))


def _are_as_frequent(one: LineTemplate, other: LineTemplate) -> bool:
    return 5 * min(one.count, other.count) >= 4 * max(one.count, other.count)


def _distinct(templates: Block, taken: set[str]) -> Block:
    """Those that give nothing that an earlier one gives."""
    kept = []
    for own in templates:
        if taken.isdisjoint(own.results or own.names):
            kept.append(own)
            taken |= {*own.names}
    return kept
