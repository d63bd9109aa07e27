"""A template for `--line` from a kind of line, with its fields named by the words around them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from ecreport.readers.formats.line_templates import MOST_CAPTURES
from ecreport.readers.guess.logs.kinds import KEY_MARKS, LEVELS, Kind, Line
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import is_effort, is_metric, is_qualifier, mentions_metric

_FILLERS = words.word_set("the a an is was of with in at after and for on to has took es de el la")
_SECONDS = words.word_set("s sec secs seconds ms milliseconds segundos sekunden secondes")
_OUTPUT_FOLDER = re.compile(r"(?i)(?:out|output|save|log|results?)_?(?:dir|folder|path)")
_OPENINGS = ("#", "[", "(", "'", '"', "$")
_SKIPPED = "\0"
_LONGEST_KEY = 5


@dataclass(eq=False)
class LineTemplate:
    kind: Kind
    text: str = ""
    whole: str = ""
    """With the start of the line, which is seldom needed."""
    labels: list[str] = field(default_factory=list)
    """The fields with names, or with the numbers of runs and problems."""
    steps: list[str] = field(default_factory=list)
    """Those with counts of iterations and the like."""
    results: list[str] = field(default_factory=list)
    """Those with any other numbers."""
    varies: bool = False

    @property
    def count(self) -> int:
        return len(self.kind.places)

    @property
    def start(self) -> tuple[int, int]:
        return self.kind.places[0]

    @property
    def names(self) -> list[str]:
        return [*self.labels, *self.steps, *self.results]

    @property
    def roles(self) -> set[str | None]:
        return set(map(words.role_of, self.labels))

    @property
    def has_metric(self) -> bool:
        return any(mentions_metric(own) and not words.is_parameter(own) for own in self.results)


def template_of(kind: Kind, has_steps: bool = True) -> LineTemplate | None:
    """None if the lines hold nothing, or are the rows of a table."""
    columns = list(zip(*kind.examples.values(), strict=True))
    texts = [{token.text for token in tokens} for tokens in columns]
    line = [
        tokens[0]._replace(sort="name") if tokens[0].sort == "word" and len(own) > 1 else tokens[0]
        for tokens, own in zip(columns, texts, strict=True)
    ]
    for n, (own, mark) in enumerate(pairwise(line)):
        is_key = own.sort == "name" and len(texts[n]) == 1 and mark.text in KEY_MARKS
        if is_key and (mentions_metric(own.text) or not words.is_name(own.text)):
            line[n] = own._replace(sort="word")  # As in `c1: 2` or `R2 = 0.9`.
    template, pieces = LineTemplate(kind), []
    for n, (sort, text, _) in enumerate(line):
        pieces.append(" " * all(token.gap for token in columns[n]))
        name = _name(line, n, texts[n]) if sort in ("number", "name") else ""
        is_step = sort == "number" and words.role_of(name) == "budget"
        if is_step and not has_steps:
            name, is_step = f"number of {name}" * is_effort(name), False
        if _is_wanted(name, len(texts[n]) > 1) and name not in template.names:
            is_label = sort == "name" or words.is_heading(name)
            fields = (
                template.steps if is_step else template.labels if is_label else template.results
            )
            fields.append(name)
            template.varies |= len(texts[n]) > 1
            pieces.append(f"{{{name}}}")
        else:
            is_literal = sort not in ("number", "skipped") and len(texts[n]) == 1
            pieces.append(text if is_literal and text not in ("{", "}", "*") else _SKIPPED)
    whole = re.sub(r"\0(?:[ /]?\0)+", _SKIPPED, "".join(pieces)).strip()
    template.text, template.whole = _trimmed(whole), whole.replace(_SKIPPED, "*")
    is_worded = any(
        b.text in KEY_MARKS or (a.sort == b.sort == "word" and b.gap == " ")
        for a, b in pairwise(line)
    )
    has_key = template.has_metric and any(own.sort == "word" and own.text[1:] for own in line)
    is_title = not template.results and (len(line) > 1 or line[0].sort == "name")
    is_pair = [own.sort for own in line] == ["word", "number"]
    fits = 0 < len(template.names) <= MOST_CAPTURES - pieces.count(_SKIPPED)
    return template if fits and (is_worded or is_title or has_key or is_pair) else None


def lone_value(kind: Kind, logs: int) -> LineTemplate | None:
    """A number on a line of its own, once in each log, is the result beside a solution."""
    first, *others = kind.examples.values()
    is_once = [n for n, _ in kind.places] == list(range(logs))
    if others and is_once and [token.sort for token in first] == ["number"]:
        return LineTemplate(kind, "{value}", results=["value"], varies=True)
    return None


def is_path(text: str) -> bool:
    return re.search(r"\w[/\\]\w\w|\w\.[a-z]{2,4}$", text) is not None


def _is_wanted(name: str, varies: bool) -> bool:
    if words.is_heading(name) or name.casefold() == "status":
        return True
    if not name or (words.is_bookkeeping(name) and not mentions_metric(name)):
        return False
    return varies or (mentions_metric(name) and not (words.is_parameter(name) or is_effort(name)))


def _trimmed(text: str) -> str:
    """Without the rules, times and lists around its words."""
    if re.search(r"[^\W\d]", re.sub(r"\{.*?\}", "", text)):
        text = re.sub(r"^[^{]*\0[^\w{'\"]*(?=['\"]?\w)|^[-=*#>| ]+(?=\w)", "", text)
        text = re.sub(r"(?<=[^}]) ?\0$| [-=*#| ]{2,}$", "", text)
    return text.replace(_SKIPPED, "*").strip()


def _key(line: Line, position: int) -> tuple[list[str], bool]:
    """The words before a value, and whether a mark such as a colon joins them to it."""
    before = line[:position]
    while before and (before[-1].text in _OPENINGS or before[-1].sort == "opening"):
        before.pop()
    is_keyed = bool(before) and before[-1].text in KEY_MARKS
    while before and before[-1].text in (*KEY_MARKS, "'", '"', "."):
        before.pop()
    if len(before) > 3 and before[-1].text in ")]" and before[-3].text in "([":
        del before[-3:]  # A unit.
    key: list[str] = []
    for n, (sort, text, gap) in reversed(list(enumerate(before))):
        is_unit = n > 0 and before[n - 1].sort == "number" and (not gap or text in _SECONDS)
        is_shortened = text == "." and len(before[n - 1].text) < 5  # As in `Avg. time`.
        if is_unit or text in LEVELS or not (sort == "word" or is_shortened):
            break
        key[:0] = [text] * (sort == "word")
        if gap not in ("", " "):
            break
    key = key[-_LONGEST_KEY:]
    for end in (0, -1):
        while key[1:] or (key and not is_keyed):
            if key[end].casefold() not in _FILLERS:
                break
            del key[end]
    return key, is_keyed


def _name(line: Line, position: int, texts: set[str]) -> str:
    """What the words around a number or a name call it; nothing if they do not."""
    key, is_keyed = _key(line, position)
    phrase = " ".join(key)
    # `Starting run 3` and `Function number 3` number something; `Total runs: 3` counts.
    is_whole = is_keyed and (len(key) > 2 or any(map(is_qualifier, key[:-1])))
    is_measure = mentions_metric(phrase) or words.is_size(phrase)
    ends = [] if is_whole else key[-1:] + key[-2:-1] * (not is_measure)
    heading = next(filter(words.is_heading, [phrase, *ends]), "")
    if line[position].sort == "name":
        if _OUTPUT_FOLDER.match("".join(own.text for own in line[:position])):
            return ""
        is_place = (position > 1 and line[position - 1].text == "on") or all(map(is_path, texts))
        known = ["algorithm"] * words.mostly(words.is_algorithm, texts)
        known += ["problem"] * (is_place or words.mostly(words.is_instance, texts))
        if words.role_of(heading) in ("algorithm", "problem", "run") and (is_keyed or not known):
            return heading
        return known[0] if known else phrase if is_keyed and phrase else "name"
    unit = next((own.text for own in line[position + 1 : position + 2] if own.sort == "word"), "")
    if not is_keyed and unit.casefold() in _SECONDS:
        return "time"
    if heading and not any("." in text for text in texts):
        return heading
    if not is_keyed and is_effort(unit) and line[position - 1].text in _FILLERS:
        return unit
    if is_keyed and not phrase and position > 2 and line[position - 2].sort == "number":
        # As in `Best cost run 3: 5`.
        phrase = " ".join(_key(line, position - 2)[0][:-1])
        phrase *= mentions_metric(phrase)
    if not (phrase or is_keyed) and len(texts) > 1:
        # As in `The cost of run 3 is 5` and `5 is the best cost`.
        named = [o.text for o in line if o.sort == "word" and is_metric(o.text)]
        return " ".join(own for own in named if not is_effort(own))
    return phrase or "result" * is_keyed
