"""The functions of the Python API."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ecreport.analysis import analyse, planning
from ecreport.analysis.planning import Plan
from ecreport.api.analysis import Analysis, python_notices
from ecreport.api.keywords import errors_in_keywords, in_keywords, names_in
from ecreport.api.request import Request, make_request
from ecreport.api.settings_file import user_path
from ecreport.api.signatures import takes_options
from ecreport.api.stages import diff_archives, inspection_of, load_archive, read, verify_archive
from ecreport.api.writing import Bundle, bundle_writer
from ecreport.archive import refuse_oversized_study
from ecreport.model import analysis as model
from ecreport.model.errors import InputError
from ecreport.model.inspection import Inspection
from ecreport.model.settings import Settings

PathLike = str | os.PathLike[str]
Source = PathLike | pd.DataFrame | Analysis | Mapping[Any, Any] | np.ndarray
Data = Source | Iterable[Source]
_NO_LISTS = (bytes, io.IOBase)


@takes_options(Settings)
def analyze(data: Data = (), *, config: PathLike | None = None, **options: Any) -> Analysis:
    """Read the runs of a study, and compare its algorithms.

    Parameters
    ----------
    data : path, DataFrame, dict, array, Analysis, or a list of them
        Result files, folders or tables of runs; a list of records; or values under nested names,
        such as ``{"DE": scores, "PSO": scores}``, where a matrix is runs by problems. An archive
        or an earlier Analysis is analysed anew, starting from its settings.
    config : path, optional
        A settings file. None is read unless it is named here, and keywords win over it.

    Returns
    -------
    Analysis
        Each result table as a DataFrame, with the LaTeX tables and the figures. Its `notices`
        hold what the checklist flagged and what was skipped.

    Raises
    ------
    InputError
        If the input or an option is wrong or ambiguous. The message gives the fix.

    Examples
    --------
    >>> import ecreport
    >>> analysis = ecreport.analyze("sample_data/benchmark.csv", control="DE")
    >>> won = analysis.comparisons.query("outcome == 'better'")
    >>> latex = analysis.to_latex("error", venue="ieee")
    """
    with errors_in_keywords(options) as given:
        request = _request(data, options, config)
        return Analysis(_results(request, given), request.protected_paths)


@takes_options(Settings)
def build(
    data: Data = (),
    output: PathLike | None = None,
    *,
    config: PathLike | None = None,
    **options: Any,
) -> Bundle:
    """Write the report, the LaTeX tables, the figures, the result tables and the archive.

    Parameters
    ----------
    data : path, DataFrame, dict, array, Analysis, or a list of them
        As for `analyze`. An Analysis keeps its results unless an option changes them.
    output : path, default "report"
        The folder to write.
    config : path, optional
        A settings file. None is read unless it is named here, and keywords win over it.

    Returns
    -------
    Bundle
        The `folder`, its `files`, and the `notices`.

    Raises
    ------
    InputError
        If the input or an option is wrong, or the folder holds another study.
    OutputError
        If a file cannot be written, or was edited since the last build.

    Examples
    --------
    >>> import ecreport
    >>> bundle = ecreport.build("sample_data/benchmark.csv", "report", control="DE", format="csv")
    >>> "data/comparisons.csv" in bundle.files
    True
    """
    with errors_in_keywords(options) as given:
        request = _request(data, options, config, output)
        given.append(str(request.output))
        with bundle_writer(request) as writer:
            results = _results(request, given, to_archive=True)
            bundle = writer.write(results)
        if bundle.failure is not None:
            raise bundle.failure
    remarks = (in_keywords(notice, given) for notice in bundle.notices)
    return replace(bundle, notices=(*python_notices(results, bundle.digest.flagged), *remarks))


@takes_options(Settings)
def inspect(data: Data = (), *, config: PathLike | None = None, **options: Any) -> Inspection:
    """Show how an input is read, or how it could be. Bad input raises nothing here.

    Parameters
    ----------
    data : path, DataFrame, dict, array, Analysis, or a list of them
        As for `analyze`.
    config : path, optional
        A settings file. None is read unless it is named here, and keywords win over it.

    Returns
    -------
    Inspection
        Its `fields`, each with a `role`, and its `readings`, the best first. Add the `keywords`
        of one to `analyze` to get that study. `error` is what `analyze` would raise.

    Examples
    --------
    >>> import ecreport
    >>> data = {"Ant": {"maze": [3, 1], "pond": [7, 9]}, "Bee": {"maze": [2, 4], "pond": [8, 6]}}
    >>> best = ecreport.inspect(data).readings[0]
    >>> analysis = ecreport.analyze(data, better="lower", **best.keywords)
    """
    with errors_in_keywords(options):
        request = _request(data, options, config)
    found = inspection_of(request)
    if found.error is not None:
        found.error.args = (in_keywords(str(found.error), [options, *request.inputs]),)
    return found


def load(archive: PathLike, *, verify: bool = True) -> Analysis:
    """Open an archive with the results that it stores.

    Parameters
    ----------
    archive : path
        The `study.ecreport` of a build.
    verify : bool, default True
        Check the results of a format 1 archive by computing them again. Later formats have a
        seal on their results, which is always checked.

    Returns
    -------
    Analysis

    Raises
    ------
    InputError
        If the archive is damaged, or was edited.

    Examples
    --------
    >>> import ecreport
    >>> bundle = ecreport.build("sample_data/paired.csv", "paper", format="csv")
    >>> ranks = ecreport.load("paper/study.ecreport").ranks
    """
    with errors_in_keywords(str(archive)):
        return Analysis(load_archive(_path(archive), verify), [_path(archive)])


def verify(archive: PathLike) -> list[str]:
    """Check that an archive is intact, and that its runs give its results.

    Parameters
    ----------
    archive : path
        The `study.ecreport` of a build.

    Returns
    -------
    list of str
        A line for each difference; empty if all is well.

    Examples
    --------
    >>> import ecreport
    >>> bundle = ecreport.build("sample_data/paired.csv", "paper", format="csv")
    >>> ecreport.verify("paper/study.ecreport")
    []
    """
    with errors_in_keywords(str(archive)):
        return verify_archive(_path(archive))


def diff(old: PathLike, new: PathLike) -> list[str]:
    """List the conclusions, runs and settings that differ between two archives.

    Parameters
    ----------
    old, new : path
        The `study.ecreport` of two builds.

    Returns
    -------
    list of str
        Lines to print; empty if the two are the same.

    Examples
    --------
    >>> import ecreport
    >>> first = ecreport.build("sample_data/paired.csv", "paper", format="csv")
    >>> second = ecreport.build("sample_data/paired.csv", "revised", alpha=0.01, format="csv")
    >>> ecreport.diff("paper/study.ecreport", "revised/study.ecreport")[-1]
    '  alpha: 0.05 → 0.01'
    """
    with errors_in_keywords(str(old), str(new)):
        return diff_archives(_path(old), _path(new))


def plan(
    *,
    a12: float | None = None,
    cohens_d: float | None = None,
    runs: int | None = None,
    power: float = 0.8,
    alpha: float = 0.05,
    comparisons: int = 1,
) -> Plan:
    """Find the runs that an effect needs, or the smallest effect that some runs can detect.

    Give one of `a12`, `cohens_d` and `runs`. The tests are two-sided, on independent runs.

    Parameters
    ----------
    a12 : float, optional
        The chance that a run of one algorithm beats a run of the other, for the Mann-Whitney test.
    cohens_d : float, optional
        The difference of the means in standard deviations, for the t test.
    runs : int, optional
        The runs of each algorithm on each problem.
    power : float, default 0.8
        The chance to detect the effect.
    alpha : float, default 0.05
        The significance level.
    comparisons : int, default 1
        The number of comparisons that are corrected together.

    Returns
    -------
    Plan
        The `runs`, `a12` and `cohens_d`, with the other parameters.

    Examples
    --------
    >>> import ecreport
    >>> ecreport.plan(cohens_d=0.5).runs
    64
    """
    with errors_in_keywords():
        return planning.plan(
            a12=a12, cohens_d=cohens_d, runs=runs, power=power, alpha=alpha, comparisons=comparisons
        )


def _results(request: Request, given: list[object], to_archive: bool = False) -> model.Analysis:
    """Compute the results, unless the request has them. `given` gains the user's own text."""
    given += [*request.inputs, request.from_file]
    if request.earlier is not None:
        given.append(names_in(request.earlier.study))
        if not (request.inputs or request.changed_methods()):
            return request.presented()
    study, settings = read(request)
    given.append(names_in(study))
    if to_archive:
        refuse_oversized_study(study, settings)
    return analyse(study, settings)


def _request(
    data: Data, options: Mapping[str, Any], config: PathLike | None, output: PathLike | None = None
) -> Request:
    sources = list(_sources(data))
    inputs = [source for source in sources if not isinstance(source, Analysis)]
    paths = (None if path is None else _path(path) for path in (config, output))
    request = make_request(inputs, options, *paths)
    match [source for source in sources if isinstance(source, Analysis)]:
        case []:
            return request
        case [one]:
            return replace(request, inputs=inputs, earlier=one.results, earlier_paths=one.inputs)
    raise InputError(
        "Each analysis has its own settings. Give one, and the others as their `runs`."
    )


def _sources(data: object) -> Iterator[object]:
    """Paths, analyses, and data in memory. A list of records is one source."""
    if isinstance(data, pd.DataFrame | pd.Series | np.ndarray | Mapping | Analysis):
        yield data
    elif isinstance(data, str | os.PathLike):
        yield _path(data)
    elif isinstance(data, Iterable) and not isinstance(data, _NO_LISTS):
        items = list(data)
        if items and all(isinstance(item, Mapping) for item in items):
            yield items
        else:
            for each in items:
                yield from _sources(each)
    else:
        raise InputError(
            f"Cannot read data of type {type(data).__name__}. Give a path, a pandas DataFrame, a "
            "dict or an array, or a list of them."
        )


def _path(path: object) -> Path:
    # An empty one would be the whole working folder.
    if not isinstance(path, str | os.PathLike) or path == "":
        found = "an empty text" if isinstance(path, str) else type(path).__name__
        raise InputError(f"A path is needed here, not {found}.")
    return user_path(path)
