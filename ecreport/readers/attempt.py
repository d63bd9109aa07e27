"""One attempt to read the input under some settings. It gives a study, or says what is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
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
from ecreport.readers.extract import UNKNOWN_ENDING, Extraction, new_context, side_columns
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
from ecreport.readers.guess.selection.asides import refuse_asides
from ecreport.readers.guess.selection.crashes import refuse_crashed_runs
from ecreport.readers.guess.selection.globs import takes_everything
from ecreport.readers.guess.selection.joining import (
    refuse_strangers,
    refuse_unlike_namings,
    refuse_unlike_roles,
)
from ecreport.readers.guess.selection.odd_names import refuse_odd_names
from ecreport.readers.guess.selection.odd_runs import refuse_odd_runs
from ecreport.readers.guess.selection.results import Selector
from ecreport.readers.meaning import interpreted
from ecreport.readers.meaning.privacy import without_outer_folders
from ecreport.readers.pattern import matching
from ecreport.readers.reading import Reading


@dataclass
class Input:
    """Files, folders and data in memory, and the study of an archive that they add to."""

    given: Sequence[object]
    base: Study | None = None
    selector: Selector = field(default_factory=Selector)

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

    def stacks(self, context: Context, are_results: bool = False) -> list[Stack]:
        """All that the tables make, each without the tables that only repeat its rows."""
        repeated = self.selector.repeated(context.tables, context)
        tables = [own for own in context.tables if own not in repeated]
        return self.selector.stacks(tables, context, are_results)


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
        self.selection = source.selector.select(context)
        source.extraction.refuse_untidy(self.selection.stacks, context)
        refuse_crashed_runs(
            source.files, files, source.extraction.blank, self.selection.stacks, context
        )
        note_literals(self.selection.stacks, context)
        self.stacks = [own for s in self.selection.stacks if (own := kept_rows(s, context))]
        try:
            pieces = stored_runs(base) if base else []
            if source.given:
                pieces.append(self._new_runs())
            sources = _sources([*files, *context.companions.values()], context, base)
            known = (optima.name, side_columns(optima, self.settings)) if optima else None
            study, self.runs = study_of(concatenated(pieces), known, context, base)
        except InputError as error:
            is_one = len(self.stacks) < 2 or takes_everything(context)
            if is_one or isinstance(error, DoubtError):
                raise
            # Among tables of several shapes, any fault may mean that only some hold results.
            raise DoubtError(str(error), ()) from None
        if len(study.runs["run"].cat.categories) < 2:
            self.selection.refuse_lost_runs(context)
        if base is None:
            roles = [pair for reading in self.readings.values() for pair in reading.roles]
            refuse_asides(study, self.settings, roles)
            refuse_odd_names(study, self.settings)
            refuse_odd_runs(study, self.settings, roles)
        return replace(study, sources=sources)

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
        self.selection.refuse_doubts(self.stacks, context)
        for guess in sorted(self.guesses.values(), key=lambda own: -len(own.stack)):
            refuse_unstated_fronts(guess)
            decide(guess, self.readings)
        refuse_unlike_roles(self.readings)
        pieces = [own for s in self.stacks if (own := runs_of(s, self.readings[s], context))]
        if not pieces:
            raise _nothing_read(context, self.source.base)
        if not takes_everything(context):
            refuse_unlike_namings(self.readings)
            refuse_strangers(self.stacks, [own.names for own in pieces])
        return concatenated(pieces)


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
    has_endings = any(entry.reason == UNKNOWN_ENDING for entry in context.skipped)
    fix = " Files with other endings are read if you name them, or match them with --pattern."
    return InputError(f"The input holds no results. {account}{LAYOUTS}{fix * has_endings}")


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
