"""Which columns of different tables are the same, though they are headed differently."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ecreport.readers.guess.stacking.measures import is_plain, stretches
from ecreport.readers.guess.stacking.names import span_within
from ecreport.readers.numbers import is_failure, is_number, text_of
from ecreport.readers.table import Heading, Table
from ecreport.readers.words.metric_names import is_qualifier, mentions_metric
from ecreport.readers.words.vocabulary import held_by, is_name, role_of, words_of

Header = tuple[Heading, ...]

_MOST_COMPARED = 20_000
"""Of more different headings than this, none is searched for a table's own name."""


@dataclass(eq=False)
class Matched:
    """A header, as it is compared with others."""

    given: Header
    reduced: Header
    """Without the table's own name."""
    own_name: str = ""
    """What the headings call the table, as `DE` in `DE_time` and `DE_cost`."""
    ids: tuple[str, ...] = ()
    """Equal for the columns of two tables that hold the same."""


def matched_headers(tables: Sequence[Table], by_role: bool) -> dict[Table, Matched]:
    """With `by_role`, headings such as `instance` and `Problem` are the same too."""
    firsts: dict[Header, Table] = {}
    for table in tables:
        if table.header:
            firsts.setdefault(table.header, table)
    is_sought = len(firsts) > 1 and sum(map(len, firsts)) <= _MOST_COMPARED
    forms = {
        header: [Matched(header, header), *(_reduced(header, table) if is_sought else ())]
        for header, table in firsts.items()
    }
    spelled = {h: _spelling(h) for own in forms.values() for form in own for h in form.reduced}
    for header in firsts:  # A table may have both `Time` and `time`.
        counts = Counter(spelled[heading] for heading in {*header})
        spelled |= {heading: repr(heading) for heading in header if counts[spelled[heading]] > 1}
    counts = Counter(
        id_ for own in forms.values() for id_ in {spelled[h] for f in own for h in f.reduced}
    )
    found = {
        header: max(own, key=lambda form: sum(counts[spelled[h]] for h in form.reduced))
        for header, own in forms.items()
    }
    for form in found.values():
        ids = [spelled[heading] for heading in form.reduced]
        roles = [role_of(" ".join(heading)) for heading in form.reduced] if by_role else []
        for role in ("algorithm", "problem", "run"):
            if roles.count(role) == 1 and len(form.reduced[roles.index(role)][-1]) > 1:
                ids[roles.index(role)] = role
        form.ids = tuple(ids)
    _match_corners(found, firsts)
    headers = {t: t.header for t in tables if t.header} | _borrowed_headers(tables, firsts)
    return {table: found[header] for table, header in headers.items()}


def common_headings(forms: Sequence[Matched]) -> dict[str, Heading]:
    """One heading for each id among the headers of a stack."""
    found: dict[str, list[tuple[Heading, Heading]]] = defaultdict(list)
    for form in forms:
        for id_, *both in zip(form.ids, form.given, form.reduced, strict=True):
            found[id_].append((both[0], both[1]))
    common = {}
    for id_, pairs in found.items():
        given, reduced = zip(*pairs, strict=True)
        alike = (own[0] for own in (given, reduced) if len({*map(_spelling, own)}) == 1)
        with_role = (heading for heading in given if role_of(" ".join(heading)))
        common[id_] = next(alike, None) or next(with_role, ("",) * len(given[0]))
    return common


def is_text(text: str) -> bool:
    return bool(text) and not is_number(text) and not is_failure(text)


def _spelling(heading: Heading) -> str:
    text = re.sub(r"[\s_]+", "", "/".join(heading)).strip("/")
    return text.casefold() if len(text) > 1 else text  # F is a parameter, and f a result.


def _place(table: Table) -> str:
    return " ".join((*table.file.folders, table.file.stem, table.sheet, *table.titles))


def _reduced(header: Header, table: Table) -> Iterator[Matched]:
    """The header without each name that may be the table's own."""
    rests: dict[str, dict[Heading, str]] = defaultdict(dict)
    plain = [own for own in header if len(own) == 1 and not table.tool]
    for heading in plain:
        for name, rest in stretches(heading[0]):
            rests[name][heading] = rest
    rests = {name: own for name, own in rests.items() if is_plain(name) and not is_number(name)}
    names_by_rest = defaultdict(list)
    for name, own in rests.items():
        for rest in own.values():
            names_by_rest[rest].append(name)
    others = [own for own in plain if own[0] and (own != header[0] or len(header) == 1)]
    others = [own for own in others if not (mentions_metric(own[0]) or role_of(own[0]))]
    for name, own in sorted(rests.items(), key=lambda item: len(item[0])):
        is_placed = bool(span_within(_place(table), name))
        rivals = (other for rest in own.values() for other in names_by_rest[rest])
        if not all(own.values()):  # As the column DE in DE.csv.
            is_own = bool(span_within(table.file.stem, name)) and others == [(name,)]
        elif any(name not in other and other not in name for other in rivals):
            is_own = False  # DE_cost stands beside GA_cost.
        else:
            is_like = (len(own) > 1 or is_name(name)) and not any(map(is_qualifier, words_of(name)))
            is_own = is_like + is_placed + any(map(mentions_metric, own.values())) > 1
        if is_own and not role_of(name):
            reduced = tuple((own[h] or "value",) if h in own else h for h in header)
            yield from [Matched(header, reduced, name)] * (len({*reduced}) == len({*header}))


def _match_corners(found: dict[Header, Matched], firsts: dict[Header, Table]) -> None:
    """First columns that begin with the same label are one, whatever stands above them."""
    corners: dict[str, list[tuple[Matched, int, str]]] = defaultdict(list)
    for header, table in firsts.items() if len(firsts) > 1 else ():
        cells = ((n, text) for n, own in enumerate(table.columns) if (text := text_of(own[0])))
        at, first = next(cells, (0, ""))
        name = " ".join(filter(None, header[at]))
        is_free = not name or role_of(name) or span_within(_place(table), name)
        if not table.tool and (is_text(first) or (first in ("0", "1") and is_free)):
            corners[first].append((found[header], at, name))
    for members in corners.values():
        with_role = {role_of(name): form.ids[at] for form, at, name in members[::-1]}
        with_role.pop(None, None)
        if len(with_role) < 2 and len({form.ids[at] for form, at, _ in members}) > 1:
            id_ = next(iter(with_role.values()), members[0][0].ids[members[0][1]])
            for form, at, name in members:
                if id_ not in form.ids or not id_:
                    form.ids = (*form.ids[:at], id_, *form.ids[at + 1 :])
                form.own_name = form.own_name or name * (not role_of(name))


def _borrowed_headers(tables: Sequence[Table], firsts: dict[Header, Table]) -> dict[Table, Header]:
    """A file that was saved without a header takes that of its like in the same folder."""

    def build(table: Table) -> object:
        texts = ([*map(text_of, cells[:5])] for cells in table.columns)
        kinds = [(is_text(own[0]), all(map(str.isdecimal, own))) for own in texts]
        return table.file.folders, table.file.suffix, bool(table.sheet), *kinds

    bare = [table for table in tables if not (table.header or table.titles or table.tool)]
    lenders = defaultdict(list)
    for table in firsts.values() if bare else ():
        if len(table.columns) > 2 and not (table.tool or held_by(table.file.stem)):
            lenders[build(table)].append(table)
    widths = {len(own[0].columns) for own in lenders.values()}
    found = {table: lenders.get(build(table), []) for table in bare if len(table.columns) in widths}
    return {
        table: own[0].header
        for table, own in found.items()
        if len(own) == 1 and own[0].header and own[0].file is not table.file
        if 0.5 <= len(table.lines) / len(own[0].lines) <= 2 and not held_by(table.file.stem)
    }
