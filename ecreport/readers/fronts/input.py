"""An input of fronts: which of its files hold what, and the study that it finally gives."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.fronts import FROM_THE_RUNS, FRONT
from ecreport.model.option import EVERY_METRIC
from ecreport.model.settings import Settings
from ecreport.model.study import Source, Study
from ecreport.readers import formats
from ecreport.readers.attempt import Input
from ecreport.readers.extract import new_context
from ecreport.readers.files import InputFile, files_of
from ecreport.readers.fronts import jmetal, options, platemo, references
from ecreport.readers.fronts.extract import FrontExtraction
from ecreport.readers.fronts.names import is_about_results
from ecreport.readers.fronts.references import Library, Problem
from ecreport.readers.fronts.store import Store
from ecreport.readers.fronts.study import UsedFronts, numbered
from ecreport.readers.meaning.columns import NONE
from ecreport.readers.tools.jmetal import is_front


def front_input(source: Input, settings: Settings, is_stated: bool, has_options: bool) -> Input:
    """`is_stated` says that it holds fronts. `has_options` that some options need them."""
    if not options.chosen_indicators(settings):
        if source.base is None or source.base.fronts is None:
            return source
        raise InputError(
            "The stored runs are fronts, and the options leave no indicator to compute. Name one, "
            "as in --indicator hv."
        )
    if is_stated:
        return FrontInput(source, settings)
    location = references.reference_path(settings)
    files = [file for file in source.files if not _lies_in(file, location)]
    has_tools = any(is_front(file) or platemo.is_run(file) for file in files)
    saved = _saved_results(files) if has_tools else None
    if saved and has_options:
        raise InputError(
            f"{saved.name} holds saved results, which the options for fronts cannot change. To "
            "compute the indicators from the fronts, add --indicator hv --indicator igd+."
        )
    return FrontInput(source, settings) if has_options or (has_tools and not saved) else source


def _saved_results(files: list[InputFile]) -> InputFile | None:
    """A file beside a program's fronts that may hold indicators."""
    for file in files:
        if platemo.is_run(file):
            if platemo.has_saved_indicators(file):
                return file
        elif not (is_front(file) or jmetal.is_beside_fronts(file)):
            is_table = file.suffix in formats.BY_SUFFIX and file.suffix != ".mat"
            if file.given or (is_table and not is_about_results(file.stem)):
                return file
    return None


def _lies_in(file: InputFile, location: Path | None) -> bool:
    return location is not None and f"{os.path.abspath(file.path)}{os.sep}".startswith(  # noqa: PTH100
        f"{os.path.abspath(location)}{os.sep}"  # noqa: PTH100, as Path is ten times slower
    )


class FrontInput(Input):
    def __init__(self, source: Input, settings: Settings) -> None:
        self.stored, self.settings, self.store = source.base, settings, Store(settings)
        if self.stored is not None and self.stored.fronts is None:
            raise InputError(
                "The archive holds each run's values and no fronts, so no indicator can be "
                "computed. Build from the files of the fronts."
            )
        options.refuse_unfit_options(settings, [jmetal.TIME, platemo.RUNTIME, *settings.metric])
        vars(self).update(vars(source))
        self.base = self.stored and numbered(self.stored, self.store)
        self.location = references.reference_path(settings)
        if settings.reference_front is None and self.stored is None:
            self.location = jmetal.reference_folder([f for f in self.files if is_front(f)])
        self.files = [file for file in self.files if not _lies_in(file, self.location)]
        self.others = list(options.other_metrics(settings))
        if not (settings.metric or settings.indicator):
            self.others = self._usual_others()
        self.extraction = FrontExtraction(
            source.extraction.data, self.files, self.store, self.others
        )

    def _usual_others(self) -> list[str]:
        """The metrics that stand beside the indicators unless options choose: the runs' times."""
        if self.base is not None:
            names = [metric.name for metric in self.base.metrics if metric.name != FRONT]
        else:
            names = [jmetal.TIME] * any(map(jmetal.is_time, self.files))
            names += [platemo.RUNTIME] * any(map(platemo.is_run, self.files))
        return options.let_through(names, self.settings)

    def settings_for(self, settings: Settings) -> Settings:
        return options.for_numbers(settings, self.others)

    def metrics_in(self, draft: Study) -> tuple[str, ...]:
        others = (name for name in super().metrics_in(draft) if name != FRONT)
        return (*(each.metric for each in options.chosen_indicators(self.settings)), *others)

    def completed(self, study: Study) -> Study:
        settings, used = self.settings, UsedFronts(study, self.store)
        if self.stored is None:
            options.refuse_absent_objectives(self.store.fronts, settings)
        problems = dict(used.problems())
        width = max(problem.objectives for problem in problems)
        if not width:
            raise InputError("No run has a point, so there is no front to measure.")
        is_constrained = any(front.violation is not None for front in used.fronts)
        if settings.violation not in ((), NONE) and not is_constrained:
            raise InputError(
                f"--violation {','.join(settings.violation)}: the fronts have no such column."
            )
        given, name, sources = self._references(problems)
        width = max([width, *(points.shape[1] for points in given.values())])
        objectives = options.objectives_of(used.fronts, width, settings, study, self.stored)
        return replace(
            used.with_indicators(options.chosen_indicators(settings), width, settings),
            objectives=objectives,
            reference_fronts=_reference_table(given, width, study) if given else None,
            reference_from=name,
            sources=tuple(dict.fromkeys((*study.sources, *sources))),
        )

    def _references(
        self, problems: Mapping[Problem, np.ndarray | None]
    ) -> tuple[dict[Problem, np.ndarray], str, list[Source]]:
        """Each problem's reference front, what they came from, and the files that were read."""
        given, stored = self.settings.reference_front, self.stored
        if given == FROM_THE_RUNS:
            return {}, "", []
        if given is None and self.location is None:
            if stored is None or stored.reference_fronts is None:
                return {}, "", []
            if lacking := [problem for problem, own in problems.items() if own is None]:
                raise references.missing_in_archive(lacking[0])
            kept = {problem: own for problem, own in problems.items() if own is not None}
            return kept, stored.reference_from, []
        name = "" if self.location is None else self.location.absolute().name
        library = Library(name or "--reference-front", new_context(self.settings), self.settings)
        if self.location is None:
            library.add_arrays(given if isinstance(given, dict) else {EVERY_METRIC: given})  # type: ignore[dict-item]
        elif self.location.is_dir():
            files = files_of([self.location])
            library.add_folder([replace(file, name=f"{name}/{file.name}") for file in files])
        elif self.location.exists():
            library.add_file(files_of([self.location])[0], list(problems))
        else:
            raise InputError(f"--reference-front: there is no file or folder {self.location}.")
        found = {problem: library.of(problem) for problem in problems}
        return found, name, [Source(f.name, f.sha256, "a reference front") for f in library.used]


def _reference_table(given: dict[Problem, np.ndarray], width: int, study: Study) -> pd.DataFrame:
    sizes = [len(points) for points in given.values()]
    names = {"group": [each.group for each in given], "problem": [each.name for each in given]}
    labels = {
        key: pd.Categorical(own, study.runs[key].cat.categories).repeat(sizes)
        for key, own in names.items()
        if key in study.runs
    }
    return pd.DataFrame(labels | references.points_table(list(given.values()), width), copy=False)
