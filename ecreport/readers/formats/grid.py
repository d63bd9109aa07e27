"""Rows of cells to tables, each with its header and its titles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise, zip_longest

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.files import InputFile
from ecreport.readers.formats.blocks import (
    COMMENT,
    DECORATION,
    Block,
    Row,
    assigned_labels,
    blocks_of,
    columns_of,
    filled,
    filled_rows,
    latest,
    pivot_header,
    side_by_side,
    stated_label,
)
from ecreport.readers.numbers import counts_up, is_number, marks_of
from ecreport.readers.table import UNNAMED, Heading, Table, header_of, place_of

LAYOUTS = (
    "ecreport reads tables with a row for each run, or a column for each algorithm, problem or "
    "run, and plain lists of numbers. --line reads logs."
)
Header = tuple[Heading, ...]
_MOST_TITLES = 3
_DOTS = {"..", "...", "…", "⋮"}


@dataclass(frozen=True)
class Grid:
    file: InputFile
    context: Context
    sheet: str = ""
    unit: str = "line"
    row_names: bool = False
    """The header may lack a cell for a first column of names, as R writes it."""

    def place(self, row: Row) -> str:
        return place_of(self.file.name, self.sheet, f"{self.unit} {row.line}")

    def tables(self, lines: Sequence[int], cells: Sequence[Sequence[str]]) -> list[Table]:
        """No tables when there are no numbers."""
        return self.tables_of([(lines, cells)])

    def tables_of(
        self, parts: Sequence[tuple[Sequence[int], Sequence[Sequence[str]]]]
    ) -> list[Table]:
        """Of stretches of rows that are known to be apart."""
        tables: list[Table] = []
        for lines, cells in parts:
            above = tables[-1:]
            for own in side_by_side(cells, self.context.is_heading):
                rows = filled_rows(lines, own, self.context)
                tables += self._stacked(rows, *above)
        _name_by_corners(tables, self.context)
        for number, table in enumerate(tables, 1):
            table.number = number
            if len(tables) == 1:
                table.titles = ()  # A lone title tells nothing apart.
        return tables

    def _stacked(self, rows: list[Row], last: Table | None = None) -> Iterator[Table]:
        if cut := next(
            (row for row in rows if row.cells[0] in _DOTS and {*row.cells[1:]} & _DOTS), None
        ):
            raise InputError(
                f"{self.place(cut)}: dots stand for rows that were not printed. Save the whole "
                f"table{self.file.or_omit}."
            )
        if len(rows) > 2 and rows[0].cells == ["", "0"] and rows[1].cells[0]:
            self._skip([rows.pop(0)], "the header 0 that pandas writes, not a run")
        if len(rows) > 2 and rows[0].has_headings and rows[1].cells[-1][:1].isalpha():
            widest = max(len(row.cells) for row in rows[1:])
            if len(rows[0].cells) > 10 * widest + 100:  # As R prints the state of its generator.
                self._skip([rows.pop(0)], "a long list above the table, not results")
        top = next((n for n, row in enumerate(rows) if not row.cells[0].startswith("# ")), 0)
        if pivot := pivot_header(rows[top:]):
            titles = tuple(row.cells[0].strip(DECORATION) for row in rows[:top])
            yield replace(self._pivot(rows[top:], *pivot), titles=titles)
            return
        last = last or Table(self.file, None, [], [])
        for block in blocks_of(rows, self.context):
            if not block.records:
                self._skip(block.above, "a note under the table")
                last.notes += tuple(" ".join(filter(None, row.cells)) for row in block.above)
                continue
            header, others = header_above(block, self.context)
            if not header and len(last.names) >= len(block.records[0].cells) > len(last.names) // 2:
                header = last.header
            table = self._table(block, header)
            texts = [" ".join(filter(None, row.cells)).strip(DECORATION) for row in others]
            table.stated = last.stated | dict(filter(None, map(stated_label, texts)))
            table.stated |= assigned_labels(" ".join(texts), self.context)
            own = [text for text in texts if not stated_label(text)][-_MOST_TITLES:]
            # A title stays in force until another takes its place, counted from the table upwards.
            table.titles = (*last.titles[: max(len(last.titles) - len(own), 0)], *own)
            if not last.lines:
                self._skip(
                    others[:-1] if len(block.records) < len(rows) - len(block.above) else others,
                    "a title or a note",
                )
            yield (last := table)

    def _pivot(self, rows: list[Row], index: list[str], levels: list[list[str]]) -> Table:
        records, labels = rows[len(levels) + 1 :], {}
        if not levels[0][0] and len(set(levels[0][1:])) == 1 and levels[-1][0]:
            labels["metric"] = levels.pop(0)[1]
        header = (*header_of(*index), *zip(*(own[1:] for own in levels), strict=True))
        table = self._table(Block([], records), header)
        return replace(table, labels=labels, levels=tuple(own[0] for own in levels))

    def _skip(self, rows: Sequence[Row], reason: str) -> None:
        for row in rows:
            self.context.skip(self.place(row), reason)

    def _table(self, block: Block, header: Header | None) -> Table:
        records = block.records
        columns: list[Sequence[str]] = list(columns_of(records))
        if header is None:
            columns = [cells for cells in columns if any(cells)]
        else:
            header = self._fitted(header, records, columns, block.above)
            columns += [("",) * len(records)] * (len(header) - len(columns))
        marks = self.context.settings.decimal or marks_of(chain.from_iterable(columns))
        lines = [row.line for row in records]
        return Table(self.file, header, columns, lines, self.sheet, marks=marks, unit=self.unit)

    def _fitted(
        self, header: Header, records: list[Row], columns: list[Sequence[str]], above: list[Row]
    ) -> Header:
        extra = len(columns) - len(header)
        if extra <= 0:
            return header
        if self.unit == "row" or (above and above[-1].width >= max(r.width for r in records)):
            return header + (("",),) * extra
        if (
            extra == 1
            and self.row_names
            and len(set(columns[0])) == len(records)
            and columns[-1][0]
        ):
            return (("",), *header)
        at = next((n for n, own in enumerate(columns) if "=" in own[0]), 0)
        if all("=" in cell for own in columns[at : at + extra + 1] for cell in own):
            # One name, such as `F=0.5,CR=0.9`, that lacks its quotes.
            parts = zip(*columns[at : at + extra + 1], strict=True)
            columns[at : at + extra + 1] = [list(map(",".join, parts))]
            return header
        # Decimal commas or names with spaces also give more cells, but split a value in two.
        is_in_place = all(is_number(own[0]) for own in columns[len(header) - 1 :]) and all(
            is_number(b[0]) or not is_number(a[0]) for a, b in pairwise(columns)
        )
        has_solution = extra == 1 and all(cell.startswith("[") for cell in columns[-1])
        if (
            (is_in_place or has_solution)
            and all(columns[-1])
            and len(records) > 2
            and any("." in cell for cell in chain(*columns))
        ):
            return header + header_of(
                *(f"{UNNAMED}{n + 1}" for n in range(len(header), len(columns)))
            )
        row = next(row for row in records if len(row.cells) > len(header))
        raise InputError(
            f"{self.place(row)} has {len(row.cells)} cells under a header of {len(header)}. Name "
            f"every column, and quote any cell that holds the separator{self.file.or_omit}. "
            + LAYOUTS
        )


def _name_by_corners(tables: list[Table], context: Context) -> None:
    """Tables may be told apart by the first cells of their headers."""
    headers = [table.header for table in tables if table.header]
    if len({header[0] for header in headers}) == len(tables) > 1 == len({h[1:] for h in headers}):
        firsts = [list(table.columns[0]) for table in tables]
        is_named = any(context.is_heading(table.names[0]) for table in tables)
        if not is_named and all(
            counts_up(own[:3]) or not any(map(is_number, own)) for own in firsts
        ):
            for table, header in zip(tables, headers, strict=True):
                table.titles, table.header = (*table.titles, *header[0]), (("",), *header[1:])


def header_above(block: Block, context: Context) -> tuple[Header | None, list[Row]]:
    """The header among the rows above the records, and the other rows."""
    above = block.above
    width = max(map(filled, block.records[:50]))
    wide = [row for row in above if filled(row) > 1 and 2 * len(row.cells) >= width]
    name = above[-1].cells[-1] if above else ""
    if (
        width == 1
        and name
        and not (name.startswith((*COMMENT, "==", "**", "--")) or stated_label(name))
    ):
        return header_of(*above[-1].cells), above[:-1]
    if width == 2 and not wide and above and above[-1].cells[0] == "":
        wide = above[-1:]
    if not wide:
        return None, above
    lower = wide[-1]
    header, own = header_of(*lower.cells), [lower]
    for upper in reversed(above[: above.index(lower)]):
        if own[-1].after_gap or filled(upper) < 2:
            break
        if len(own) == 1 and _are_units(lower, upper, context):
            header, own = header_of(*upper.cells), [upper]
            break
        names = [heading for heading in header if any(heading)]
        pairs = list(zip_longest(upper.cells, header))
        has_gaps = any(own[-1:] in names for own in names if len(own) > 1)
        if len(set(names)) == len(names) and not has_gaps:
            # The upper row only names the columns that the lower leaves blank.
            header = tuple(h if h and any(h) else (top or "",) for top, h in pairs)
            own += [upper] * any(top and not (h and any(h)) for top, h in pairs)
            break
        header, own = _under(upper.cells, header, context), [*own, upper]
    return header, [row for row in above if row not in own]


def _are_units(lower: Row, upper: Row, context: Context) -> bool:
    names = [name for name in lower.cells if name]
    is_complete = len(set(upper.cells) - {""}) == len(upper.cells) >= len(lower.cells)
    is_short = all(re.fullmatch(r"[(\[].*|\w{1,3}|[-%]", name) for name in names)
    is_named = upper.has_headings and not lower.has_headings
    return is_complete and is_short and is_named and not any(map(context.is_name, names))


def _under(tops: list[str], header: Header, context: Context) -> Header:
    """Each heading with the one above it, which may be merged, or centred over its columns."""
    pairs = [(top or "", heading or ("",)) for top, heading in zip_longest(tops, header)]
    has_top = [
        any(heading)
        and (header.count(heading) > 1 or len(heading) > 1 or not context.is_heading(heading[-1]))
        for _, heading in pairs
    ]
    # A new group of columns starts where a heading comes again.
    first = next((n for n, (_, h) in enumerate(pairs) if has_top[n] and header.count(h) > 1), 0)
    groups: list[dict[Heading, int]] = [{}]
    for n, (_, heading) in enumerate(pairs):
        if has_top[n] and n >= first:
            groups += [{}] * (heading in groups[-1])
            groups[-1][heading] = n
    names = [top for top in tops[first:] if top]
    names = names if len(names) == len(groups) else [top for top in tops if top]
    merged = accumulate((top for top, _ in pairs), latest)
    spread = {n: top for n, top in enumerate(merged) if has_top[n] and top}
    # Names that start their groups are merged, and the groups may then differ in their headings.
    starts = [n for n, top in enumerate(tops) if top][-len(groups) :]
    is_merged = starts[:1] <= [first] and all(has_top[n] for n in starts)
    is_merged &= len({(top, pairs[n][1]) for n, top in spread.items()}) == len(spread)
    if len(names) == len(groups) and not is_merged:
        spread = {n: name for name, own in zip(names, groups, strict=True) for n in own.values()}
    depth = max(map(len, header))
    lasts = {heading[-1] for heading in header if len(heading) == depth > 1}
    for n, top in enumerate(accumulate((top for top, _ in pairs), latest)):
        # A group without subgroups has a gap in the rows between.
        if top and len(pairs[n][1]) < depth and pairs[n][1][-1] in lasts:
            spread.setdefault(n, top)
            pairs[n] = top, ("",) * (depth - len(pairs[n][1])) + pairs[n][1]
    return tuple(
        (spread[n], *heading) if n in spread else heading if any(heading) else (top,)
        for n, (top, heading) in enumerate(pairs)
    )
