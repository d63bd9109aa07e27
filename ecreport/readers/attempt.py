"""One attempt to read the input under some settings. It gives a study, or says what is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, permutations
from pathlib import Path

from ecreport.model.errors import InputError, did_you_mean, some_of
from ecreport.model.fronts import FRONT
from ecreport.model.settings import Settings
from ecreport.model.study import Source, Study
from ecreport.readers.assemble.checks import refuse_failures
from ecreport.readers.assemble.metrics import no_such_metric
from ecreport.readers.assemble.optimum import optimum_file
from ecreport.readers.assemble.records import runs_of
from ecreport.readers.assemble.runs import Runs, concatenated
from ecreport.readers.assemble.stored import stored_runs
from ecreport.readers.assemble.study import study_of
from ecreport.readers.choices import DoubtError
from ecreport.readers.context import Context
from ecreport.readers.extract import Extraction, new_context, side_columns
from ecreport.readers.fields import Stack
from ecreport.readers.files import InputFile, files_of, shortest_names
from ecreport.readers.filters import (
    account_for_filters,
    kept_files,
    kept_rows,
    note_literals,
    nothing_left,
)
from ecreport.readers.formats.grid import LAYOUTS
from ecreport.readers.guess.roles.decision import decide
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.guess.roles.trade_offs import refuse_unstated_fronts
from ecreport.readers.guess.selection import sides, strays
from ecreport.readers.guess.selection.derived import TWIN, derived_among
from ecreport.readers.guess.stacking.stacks import stacks_of
from ecreport.readers.labels import names_in
from ecreport.readers.meaning import interpreted
from ecreport.readers.meaning.privacy import without_outer_folders
from ecreport.readers.pattern import matching
from ecreport.readers.reading import Reading
from ecreport.readers.table import Table

_MOST_COMPARED = 20


@dataclass
class Input:
    """Files, folders and data in memory, and the study of an archive that they add to."""

    given: Sequence[object]
    base: Study | None = None
    _stacks: dict[tuple[Table, ...], list[Stack]] = field(default_factory=dict)
    _derived: dict[tuple[Stack, ...], dict[Stack, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.given and self.base is None:
            raise InputError("There is no input. Name a file or a folder of results.")
        self.paths = [path for path in self.given if isinstance(path, Path)]
        self.files = files_of(self.paths)
        self.extraction = Extraction([own for own in self.given if not isinstance(own, Path)])

    def settings_for(self, settings: Settings) -> Settings:
        """What the tables are read by. This and the next two differ for an input of fronts."""
        return settings

    def metrics_in(self, draft: Study) -> tuple[str, ...]:
        return tuple(metric.name for metric in draft.metrics)

    def completed(self, study: Study) -> Study:
        return study

    def derived(self, stacks: list[Stack]) -> dict[Stack, str]:
        if (key := tuple(stacks)) not in self._derived:
            self._derived[key] = derived_among(stacks)
        return self._derived[key]

    def stacks(self, tables: list[Table], context: Context) -> list[Stack]:
        key = (*tables, *context.tables)
        if key not in self._stacks:
            positions = {table: n for n, table in enumerate(context.tables)}
            self._stacks[key] = stacks_of(tables, positions, context.settings.pattern or "")
        return self._stacks[key]


class Attempt:
    def __init__(self, source: Input, settings: Settings) -> None:
        self.source, self.given, self.settings = source, settings, source.settings_for(settings)
        self.context = new_context(self.settings)
        self.guesses: dict[Stack, Guess] = {}
        self.readings: dict[Stack, Reading] = {}
        self.stacks: list[Stack] = []

    @property
    def size(self) -> int:
        """A measure of the work done: tables and headings count as rows, and a log's lines more."""
        tables = self.context.tables
        rows = sum(len(t.lines) * (1 + len(t.columns) // 10) + 20 for t in tables)
        widest = max((len(t.columns) for t in tables), default=0)
        return rows * (4 if self.settings.line else 1) + 150 * widest

    def draft(self) -> Study:
        """The study before any of the user's own choices, such as what a failure means."""
        source, context, base = self.source, self.context, self.source.base
        optima = optimum_file(context)
        files = [file for file in kept_files(source.files, context) if not _is(file, optima)]
        if self.settings.pattern and files:
            files = matching(files, self.settings.pattern, context)
        context.tables = source.extraction.tables(files, context)
        self.stacks = self._results()
        try:
            pieces = stored_runs(base) if base else []
            if source.given:
                pieces.append(self._new_runs())
            sources = _sources([*files, *context.companions.values()], context, base)
            known = (optima.name, side_columns(optima, self.settings)) if optima else None
            study, self.runs = study_of(concatenated(pieces), known, context, base)
        except InputError as error:
            is_one = len(self.stacks) < 2 or sides.takes_everything(context)
            if is_one or isinstance(error, DoubtError):
                raise
            # Among tables of several shapes, any fault may mean that only some hold results.
            raise DoubtError(str(error), ()) from None
        self._refuse_lost_runs(study)
        if base is None:
            strays.refuse_total_as_problem(study, self.settings)
        return replace(study, sources=sources)

    def _refuse_lost_runs(self, study: Study) -> None:
        """Beside single values, such as means, it may be the histories that hold the runs."""
        if self.histories and study.runs["run"].nunique() < 2:
            tables = self.context.tables
            raise DoubtError(
                f"{self.histories[0].place()} may hold the runs behind the other results.",
                [
                    sides.keeping(own, tables, self.settings)
                    for own in ({*tables} - {*self.histories}, self.histories)
                ],
            )

    def finished(self, draft: Study) -> Study:
        base, context = self.source.base, self.context
        study = interpreted(draft, self.settings, base)
        refuse_failures(self.runs, [metric.name for metric in study.metrics], context)
        names = shortest_names(self.source.paths)
        study = replace(
            study,
            inputs=(*(base.inputs if base else ()), *("/".join(parts) or "." for parts in names)),
            skipped=tuple(dict.fromkeys((*(base.skipped if base else ()), *context.skipped))),
        )
        return without_outer_folders(self.source.completed(study), names)

    def _results(self) -> list[Stack]:
        """The stacks that may hold results, with the rows that the filters leave."""
        source, context = self.source, self.context
        apart = {} if sides.takes_everything(context) else sides.set_apart(context.tables)
        mains = source.stacks([table for table in context.tables if table not in apart], context)
        derived = [table for table, kind in apart.items() if kind in ("statistics", "histories")]
        try:
            others = source.stacks(derived, context) if derived else []
        except InputError:
            others = []
        doubtful = [stack for stack in others if not sides.adds_nothing(stack, mains)]
        extra = self._derived([*mains, *doubtful])
        mains, doubtful = ([s for s in own if s not in extra] for own in (mains, doubtful))
        self.has_doubtful = bool(doubtful)
        self.histories = [table for table in derived if apart[table] == "histories"]
        kept = {table for stack in (*doubtful, *extra) for table in stack.tables}
        for table in (table for table in apart if table not in kept):
            place = table.place(table.lines[0] if table.number > 1 else None)
            context.skip(", ".join((place, *table.titles)), f"{apart[table]}, not results")
        note_literals([*mains, *doubtful], context)
        return [own for stack in (*mains, *doubtful) if (own := kept_rows(stack, context))]

    def _derived(self, stacks: list[Stack]) -> list[Stack]:
        """Leave out what adds nothing to the other stacks, unless an option names its fields."""
        found = {} if sides.takes_everything(self.context) else self.source.derived(stacks)
        self.twins = [stack for stack, reason in found.items() if reason == TWIN]
        names = [name for own in self.settings.column.values() for name in own]
        rest = [stack for stack in stacks if stack not in found]
        own = [n for n in (*names, *self.settings.metric) if not any(s.find(n) for s in rest)]
        extra = [s for s in found if s not in self.twins and not any(map(s.find, own))]
        for stack in extra:
            for table in stack.tables:
                self.context.skip(table.place(), found[stack])
        return extra

    def _new_runs(self) -> Runs:
        context, settings = self.context, self.settings
        for stack in self.stacks:
            others = (t.file for own in self.stacks if own is not stack for t in own.tables[:50])
            elsewhere = frozenset(chain.from_iterable((f.stem, *f.folders) for f in others))
            self.guesses[stack] = Guess(stack, settings, elsewhere)
            fields = self.guesses[stack].fields
            context.columns |= dict.fromkeys(own.name for own in fields if own.name != FRONT)
        for role, names in settings.column.items() if self.stacks else ():
            for name in names:
                if not any(guess.find(name) for guess in self.guesses.values()):
                    hint = did_you_mean(name, context.columns)
                    raise InputError(f"--column {role}={name}: there is no such field. {hint}")
        if not sides.takes_everything(context):
            if self.has_doubtful:
                raise DoubtError(
                    "Some files are named like summaries, and have other algorithms.",
                    [sides.EVERYTHING],
                )
            if self.twins:
                raise DoubtError(f"{self.twins[0].place} {TWIN}.", [sides.EVERYTHING])
            strays.refuse_copies(self.stacks, context)
            strays.refuse_tests(self.stacks)
            for stack in self.stacks:
                sides.refuse_odd_tables(stack, context)
        for guess in sorted(self.guesses.values(), key=lambda own: -len(own.stack)):
            refuse_unstated_fronts(guess)
            decide(guess, self.readings)
        self._refuse_unlike_roles()
        pieces = [own for s in self.stacks if (own := runs_of(s, self.readings[s], context))]
        if not pieces:
            raise _nothing_read(context, self.source.base)
        self._refuse_strangers(pieces)
        return concatenated(pieces)

    def _refuse_unlike_roles(self) -> None:
        """A column that names algorithms or problems in one table must do so in the others."""
        for stack, other in permutations(self.stacks[:_MOST_COMPARED], 2):
            for role in ("algorithm", "problem"):
                names = [f.name for f in self.readings[stack].of(role) if f in stack.columns]
                twins = (own for own in other.columns if own.word in names and not own.is_empty)
                if odd := [own for own in twins if not self.readings[other].role_of(own)]:
                    raise DoubtError(
                        f"'{odd[0].name}' names the {role}s in {stack.place}, and not in "
                        f"{other.place}.",
                        [{"column": {role: tuple(names)}}],
                    )

    def _refuse_strangers(self, pieces: list[Runs]) -> None:
        """Tables of different shapes are one study if they agree in two of the three roles."""
        files = {table.file for stack in self.stacks for table in stack.tables}
        are_given = len(files) >= len(self.stacks) and all(file.given for file in files)
        if len(pieces) == 1 or are_given or sides.takes_everything(self.context):
            return
        if all(stack.tool for stack in self.stacks):
            return
        names = [
            [
                {name.casefold() for name in names_in(own.names[role])}
                for role in ("algorithm", "problem", "metric")
            ]
            for own in pieces
        ]
        joined, rest = names[:1], names[1:]
        for own in joined:
            near = [other for other in rest if _are_related(own, other)]
            joined += near
            rest = [other for other in rest if other not in near]
        # A lone row beside several problems would leave an algorithm or a metric with one value.
        has_holes = any(len(s) == 1 for s in self.stacks) and any(len(own[1]) > 2 for own in names)
        if rest or has_holes:
            raise DoubtError(
                "The input has tables of different shapes, which have little in common.",
                [sides.EVERYTHING],
            )


def _are_related(one: list[set[str]], other: list[set[str]]) -> bool:
    shared = [bool(a & b) for a, b in zip(one, other, strict=True)]
    if not shared[0] and len(one[0]) > 1 and _cores(one[0]) == _cores(other[0]):
        return False  # Such as the curves DE_all and GA_all beside DE_final and GA_final.
    return shared[0] + shared[1] + (shared[2] or "" in one[2] | other[2]) >= 2


def _cores(names: set[str]) -> set[frozenset[str]]:
    """The words of each name that not all have."""
    cut = [frozenset(re.findall(r"[^\W_]+", name)) for name in names]
    common = frozenset.intersection(*cut) if cut else frozenset()
    return {own - common for own in cut}


def _is(file: InputFile, other: InputFile | None) -> bool:
    return bool(other and file.path.name == other.name and file.path.samefile(other.path))


def _nothing_read(context: Context, base: Study | None) -> InputError:
    if any(counts.total() for counts in context.removed.values()):
        account_for_filters(context, base.skipped if base else ())
        return nothing_left(context, base.skipped if base else ())
    if context.unchosen and context.settings.metric:
        return no_such_metric(context.settings.metric[0], context.unchosen)
    skipped = some_of((f"{entry.place} ({entry.reason})" for entry in context.skipped), 3)
    account = f"Skipped: {skipped}. " if skipped else ""
    return InputError(f"The input holds no results. {account}{LAYOUTS}")


def _sources(files: list[InputFile], context: Context, base: Study | None) -> tuple[Source, ...]:
    earlier = base.sources if base else ()
    sources = dict.fromkeys(earlier)
    for file in files:
        if file.sha256 and file.name in context.layouts:
            source = Source(file.name, file.sha256, context.layouts[file.name])
            if source in sources and source in earlier and file.path not in context.companions:
                raise InputError(f"{file.name} is in the archive already. Leave it out.")
            sources[source] = None
    return tuple(sources)
