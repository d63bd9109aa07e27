"""Select the stacks that may hold results, and list the tables that are left out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Skipped
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.fields import Stack
from ecreport.readers.guess.selection.about import TWIN, about_the_study
from ecreport.readers.guess.selection.copies import in_other_formats, repeated_tables
from ecreport.readers.guess.selection.globs import EVERYTHING, keeping, takes_everything
from ecreport.readers.guess.selection.sides import held_by, set_apart
from ecreport.readers.guess.selection.strays import refuse_strays
from ecreport.readers.guess.stacking.stacks import stacks_of
from ecreport.readers.table import Table
from ecreport.readers.words.vocabulary import RUN_TAG

_LOG_OF_RUN = re.compile(rf"{RUN_TAG.pattern}.*\.(?:log|ya?ml)$")


@dataclass
class Selection:
    stacks: list[Stack]
    left_out: dict[Table, str] = field(default_factory=dict)
    """With the reason for each."""
    doubt: str = ""
    """Why one of the stacks may be no results."""

    def refuse_doubts(self, stacks: list[Stack], context: Context) -> None:
        """`stacks` are those that the filters have left."""
        if self.doubt:
            raise DoubtError(self.doubt, [EVERYTHING])
        if not takes_everything(context):
            refuse_strays(stacks, context)

    def refuse_lost_runs(self, context: Context) -> None:
        """Beside single values, such as means, it may be histories or logs that hold the runs."""
        if histories := [t for t, why in self.left_out.items() if why.startswith("histories")]:
            choices = ({*context.tables} - {*histories}, histories)
            raise DoubtError(
                f"{histories[0].place()} may hold the runs behind the other results.",
                [keeping(own, context.tables, context.settings) for own in choices],
            )
        summaries = tuple(dict.fromkeys(own.file.name for own in context.tables))
        logs = [own.place for own in context.skipped if _LOG_OF_RUN.search(own.place)]
        if logs[1:] and all(held_by(own) == "statistics" for own in context.tables):
            endings = tuple(dict.fromkeys(f"*.{own.rpartition('.')[2]}" for own in logs))
            raise DoubtError(
                f"{logs[0]} may hold one of the runs behind {summaries[0]}.",
                [{"exclude": {"file": own}} for own in (summaries, endings)],
            )


@dataclass
class Selector:
    """Stacks and compares each set of tables once, however many readings are tried."""

    _stacks: dict[tuple[object, ...], list[Stack]] = field(default_factory=dict)
    _repeated: dict[Stack, dict[Table, str]] = field(default_factory=dict)
    _about: dict[tuple[Stack, ...], dict[Stack, str]] = field(default_factory=dict)

    def stacks(
        self, tables: Sequence[Table], context: Context, are_results: bool = False
    ) -> list[Stack]:
        """Tables that a filter has chosen are results, and less has to agree for them to join."""
        are_results |= not context.settings.where.keys().isdisjoint(("file", "sheet"))
        key = (*tables, *context.tables, are_results)
        if tables and key not in self._stacks:
            positions = {table: n for n, table in enumerate(context.tables)}
            pattern = context.settings.pattern or ""
            self._stacks[key] = stacks_of(tables, positions, pattern, are_results)
        return self._stacks.get(key, [])

    def repeated(self, tables: Sequence[Table], context: Context) -> dict[Table, str]:
        """Copies, and the parts of a merged table unless an option gives their names a role."""
        found = in_other_formats(tables)
        for stack in self.stacks([own for own in tables if own not in found], context):
            if stack not in self._repeated:
                self._repeated[stack] = repeated_tables(stack)
            if not any(own in stack.places for own in map(stack.find, _asked(context.settings))):
                found |= self._repeated[stack]
        return found

    def select(self, context: Context) -> Selection:
        if takes_everything(context):
            return Selection(self.stacks(context.tables, context))
        apart = set_apart(context.tables)
        left_out = {table: f"{kind}, not results" for table, kind in apart.items()}
        left_out |= self.repeated([own for own in context.tables if own not in apart], context)
        rest = [table for table in context.tables if table not in left_out]
        held: dict[Stack, str | None] = dict.fromkeys(self.stacks(rest, context))
        for kind in ("statistics", "histories"):
            with suppress(InputError):
                tables = [table for table in apart if apart[table] == kind]
                held |= dict.fromkeys(self.stacks(tables, context), kind)
        about = self._about_the_study(held, context.settings)
        stacks = [own for own in held if about.get(own, TWIN) == TWIN]
        left_out |= {table: about[stack] for stack in about for table in stack.tables}
        for table in chain.from_iterable(own.tables for own in stacks):
            left_out.pop(table, None)
        # A build prints only the first reasons, and whole tables matter most.
        context.skipped[:0] = [Skipped(_place(t), why, False) for t, why in left_out.items()]
        doubts = [f"{own.place} {TWIN}." for own in stacks if own in about]
        doubts += [
            f"{own.place} is named like {held[own]}, and may hold results that the others lack."
            for own in stacks
            if held[own] and not all(map(held.get, stacks))
        ]
        return Selection(stacks, left_out, next(iter(doubts), ""))

    def _about_the_study(
        self, held: dict[Stack, str | None], settings: Settings
    ) -> dict[Stack, str]:
        """A stack stays if an option names a field that only it has."""
        if (key := tuple(held)) not in self._about:
            self._about[key] = about_the_study(held)
        found = self._about[key]
        names = (*_asked(settings), *settings.metric, *filter(None, [settings.optimum]))
        lacking = [n for n in names if not any(own.find(n) for own in held if own not in found)]
        return {s: why for s, why in found.items() if held[s] or not any(map(s.find, lacking))}


def _asked(settings: Settings) -> list[str]:
    return [*chain(*settings.column.values()), *settings.factor, *settings.group_by]


def _place(table: Table) -> str:
    return ", ".join((table.place(table.lines[0] if table.number > 1 else None), *table.titles))
