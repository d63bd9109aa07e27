"""Which tables are of one shape, though people head and save them differently."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ecreport.readers.guess.stacking.measures import is_plain, stretches
from ecreport.readers.guess.stacking.names import span_within
from ecreport.readers.numbers import is_failure, is_number, text_of
from ecreport.readers.table import Heading, Table
from ecreport.readers.words.dates import MOMENT
from ecreport.readers.words.metric_names import mentions_metric
from ecreport.readers.words.vocabulary import held_by, is_algorithm, is_name, pattern, role_of

Header = tuple[Heading, ...]
Key = tuple[Heading, int]
"""A column's heading, and how many columns before it have the same."""

_NOTE = re.compile(rf"\[.{{9}}|{MOMENT.pattern}")
"""A solution or a time of day, which some tables may have and others lack."""
_SHARED = 0.6
"""Headers are alike if they share this much of the longer one."""
_MOST_COMPARED = 5000
"""Of more different headings than this, none is searched for a table's own name."""


class Shapes:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        firsts = {table.header: table for table in reversed(tables) if table.header}
        firsts = {header: firsts[header] for header in reversed(firsts) if not firsts[header].tool}
        self._common = _common_headers(firsts) if len(firsts) > 1 else {}
        self._labels_by_table: dict[Table, set[Key]] = {}
        self._borrowed = _borrowed_headers(tables, firsts)

    def header(self, table: Table) -> Header | None:
        """As the other tables of its shape have it."""
        own = table.header or self._borrowed.get(table)
        return self._common[own][0] if own in self._common else own

    def own_name(self, table: Table) -> str:
        """What its headings call the table, as `DE` in `DE_time` and `DE_cost`."""
        return self._common[table.header][1] if table.header in self._common else ""

    def keys(self, table: Table) -> list[Key]:
        seen, keys = Counter[Heading](), []
        for heading in self.header(table) or [("",)] * len(table.columns):
            keys.append((heading, seen[heading]))
            seen[heading] += 1
        return keys

    def groups(self) -> list[list[Table]]:
        same: dict[tuple[object, object], list[Table]] = {}
        suffixes = Counter(own[:2] for own in {(*_path(t), t.file.suffix) for t in self.tables})
        twins = {t.file.suffix for t in self.tables if suffixes[_path(t)] > 1}
        for table in self.tables:
            header, file = self.header(table), table.file
            kind = table.tool, table.marks, *table.labels, *file.fields, bool(table.sheet)
            # Of `a.sol` and `a.trace`, each holds something else.
            bare = None if header else file.suffix * (file.suffix in twins)
            depth = len(file.folders), len(table.titles) * (table.nesting == "key")
            shape = header or len(table.columns)
            same.setdefault(((*kind, bare), (table.tool or depth, shape)), []).append(table)
        alike: dict[object, list[list[Table]]] = {}
        for (sort, _), members in same.items():
            found = alike.setdefault(sort, [])
            if match := next((own for own in found if self._are_alike(own, members)), None):
                match.extend(members)
            else:
                found.append(members)
        return [own for found in alike.values() for own in found]

    def _are_alike(self, tables: list[Table], others: list[Table]) -> bool:
        one, other = tables[0], others[0]
        if one.tool or not _are_level(tables, others):
            return False
        labels, other_labels = self._labels(one), self._labels(other)
        keys, other_keys = {*self.keys(one)} - labels, {*self.keys(other)} - other_labels
        labels, other_labels = labels - self._notes(one), other_labels - self._notes(other)
        if labels != other_labels:
            return _differ_in_settings(labels, other_labels, keys, other_keys) and not any(
                held_by(table.sheet or table.file.stem) for table in (one, other)
            )
        if self.header(one) is None:
            return keys == other_keys or min(len(keys), len(other_keys)) > 2
        if len(keys) == len(other_keys) == 1:  # Each may be headed by the name of what it is of.
            return keys == other_keys or not _metrics(keys | other_keys)
        # Records under the names of one file leave out what they have no value for.
        size = min if one.file is other.file and one.nesting == "key" else max
        return len(keys & other_keys) >= _SHARED * max(size(len(keys), len(other_keys)), 2)

    def _notes(self, table: Table) -> set[Key]:
        pairs = zip(self.keys(table), table.columns, strict=True)
        return {key for key, cells in pairs if key[0][-1] and _NOTE.match(text_of(cells[0]))}

    def _labels(self, table: Table) -> set[Key]:
        """The columns that are plainly no results."""
        if table not in self._labels_by_table:
            self._labels_by_table[table] = {
                key
                for n, (key, cells) in enumerate(zip(self.keys(table), table.columns, strict=True))
                if _role(key) not in (None, "clock", "budget")
                or (_role(key) == "budget" and n < 2)
                or _is_text(text_of(cells[0]))
            }
        return self._labels_by_table[table]


def _path(table: Table) -> tuple[tuple[str, ...], str]:
    return table.file.folders, table.file.stem


def _role(key: Key) -> str | None:
    return role_of(" ".join(key[0]))


def _metrics(keys: set[Key]) -> set[Key]:
    return {key for key in keys if mentions_metric(" ".join(key[0]))}


def _is_text(text: str) -> bool:
    return bool(text) and not is_number(text) and not is_failure(text)


def _differ_in_settings(labels: set[Key], others: set[Key], *results: set[Key]) -> bool:
    """Whether each algorithm has a table of the same results, with columns for its own settings."""
    roles = {*map(_role, labels & others)}
    is_named = all(key[0][-1] and not _role(key) for key in labels ^ others)
    one, other = map(_metrics, results)
    is_same = bool(one) and one == other
    return is_named and is_same and bool(roles & {"problem", "run"}) and "algorithm" not in roles


def _are_level(tables: list[Table], others: list[Table]) -> bool:
    """Whether tables lie equally deep, or have the same names in a variant's subfolder."""
    one, other = tables[0], others[0]
    if "key" in (one.nesting, other.nesting) and (
        len(one.titles) * (one.nesting == "key") != len(other.titles) * (other.nesting == "key")
    ):
        return False
    if len(one.file.folders) == len(other.file.folders):
        return True
    stems, other_stems = ({table.file.stem for table in own} for own in (tables, others))
    folders = {*one.file.folders[1:]} ^ {*other.file.folders[1:]}
    if any(held_by(name) or pattern("copy").search(f"a {name}") for name in folders):
        return False
    # Algorithms that recur in a subfolder are as likely an earlier attempt.
    shared = stems & other_stems
    has_folders = bool(one.file.folders and other.file.folders)
    return has_folders and len(shared) > 1 and not any(map(is_algorithm, shared))


def _common_headers(firsts: dict[Header, Table]) -> dict[Header, tuple[Header, str]]:
    """For headers that differ only in spelling or in a name of their own: one header, and that."""
    sizes = Counter(len({*header} - {("",)}) for header in firsts)
    firsts = {own: table for own, table in firsts.items() if sizes[len({*own} - {("",)})] > 1}
    found: dict[object, dict[Header, tuple[Header, str]]] = defaultdict(dict)
    for header, table in firsts.items() if sum(map(len, firsts)) <= _MOST_COMPARED else ():
        for mark, reduced, name in (("", header, ""), *_without_own_name(header, table)):
            spelled = [_spelling(heading) for heading in reduced if any(heading)]
            if len({*spelled}) == len(spelled):
                found[mark, *spelled].setdefault(header, (reduced, name))
    common: dict[Header, tuple[Header, str]] = {}
    for members in sorted(found.values(), key=len, reverse=True):
        members = {header: own for header, own in members.items() if header not in common}
        corners = [(name,) for _, name in members.values() if role_of(name)]
        if len(members) > 1 and len({role_of(name) for (name,) in corners}) < 2:
            first = {
                _spelling(h): h for own, _ in reversed(members.values()) for h in own if any(h)
            }
            for header, (reduced, name) in members.items():
                own = [first.get(_spelling(heading), heading) for heading in reduced]
                own = [h or next(iter(corners), ("",) * len(header[0])) for h in own]
                common[header] = tuple(own), name * (not role_of(name))
    return common


def _spelling(heading: Heading) -> str:
    return re.sub(r"[\s_]+", "", "/".join(heading).casefold())


def _without_own_name(header: Header, table: Table) -> Iterator[tuple[str, Header, str]]:
    """What else must agree, the header without a name that may be the table's own, and the name."""
    place = " ".join((*table.file.folders, table.file.stem, table.sheet, *table.titles))
    # The corner above the labels of the rows.
    at, first = next(((n, t) for n, c in enumerate(table.columns) if (t := text_of(c[0]))), (0, ""))
    name = " ".join(filter(None, header[at]))
    is_free = not name or role_of(name) or span_within(place, name)
    if len(header) > at + 2 and (_is_text(first) or (first in ("0", "1") and is_free)):
        yield first, (*header[:at], (), *header[at + 1 :]), name
    last = header[-1][0]
    if len(header) == 2 and is_plain(last) and span_within(table.file.stem, last):
        yield "", (header[0], ("value",)), last
    rests: dict[str, dict[Heading, str]] = defaultdict(dict)
    for heading in (own for own in header if len(own) == 1):
        for name, rest in stretches(heading[0]):
            rests[name][heading] = rest
    for name, own in sorted(rests.items(), key=lambda item: len(item[0])):
        is_own = len(own) > 1 or is_name(name) or span_within(place, name)
        has_measures = all(own.values()) and any(map(mentions_metric, own.values()))
        if is_own and has_measures and is_plain(name) and not role_of(name):
            yield "", tuple((own[h],) if h in own else h for h in header), name


def _borrowed_headers(tables: Sequence[Table], firsts: dict[Header, Table]) -> dict[Table, Header]:
    """A file that was saved without a header takes that of its like in the same folder."""

    def build(table: Table) -> object:
        texts = ([*map(text_of, cells[:5])] for cells in table.columns)
        kinds = [(_is_text(own[0]), all(map(str.isdecimal, own))) for own in texts]
        return table.file.folders, table.file.suffix, bool(table.sheet), *kinds

    bare = [table for table in tables if not (table.header or table.titles or table.tool)]
    lenders = defaultdict(list)
    for table in firsts.values() if bare else ():
        if len(table.columns) > 2 and not held_by(table.file.stem):
            lenders[build(table)].append(table)
    widths = {len(own[0].columns) for own in lenders.values()}
    found = {table: lenders.get(build(table), []) for table in bare if len(table.columns) in widths}
    return {
        table: own[0].header
        for table, own in found.items()
        if len(own) == 1 and own[0].header and own[0].file is not table.file
        if 0.5 <= len(table.lines) / len(own[0].lines) <= 2 and not held_by(table.file.stem)
    }
