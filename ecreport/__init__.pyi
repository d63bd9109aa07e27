# Written by `python -m tests.interface.make_stub` from the declarations. Do not edit.
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from ecreport.analysis.planning import Plan as Plan
from ecreport.api.writing import Bundle as Bundle
from ecreport.model.errors import InputError as InputError, OutputError as OutputError
from ecreport.model.inspection import Inspection as Inspection
from matplotlib.axes import Axes
import matplotlib.figure
import numpy as np
import os
import pandas as pd

__version__: str
__all__ = ['Analysis', 'Bundle', 'InputError', 'Inspection', 'OutputError', 'Plan', '__version__', 'analyze', 'build', 'diff', 'inspect', 'load', 'plan', 'verify']

PathLike = str | os.PathLike[str]
Source = PathLike | pd.DataFrame | Analysis | Mapping[Any, Any] | np.ndarray
Data = Source | Iterable[Source]

class Analysis:
    """The results of a study, as `analyze` and `load` return them.

    Each table of data/ is an attribute, such as `summary`, `comparisons` or `ranks`, and is a
    DataFrame that is yours to change. A notebook shows the findings, the notices and the main
    table.
    """

    attainment: pd.DataFrame
    """A corner of the region that at least half of an algorithm's runs attain.

    Columns: group, problem, algorithm, point, f1, f2.
    """

    attainment_differences: pd.DataFrame
    """A rectangle, and the share of `algorithm`'s runs that attain it less that of `versus`.

    Columns: group, problem, algorithm, versus, rectangle, f1_low, f1_high, f2_low, f2_high, difference.
    """

    bayesian: pd.DataFrame
    """`algorithm` against `versus` on one problem or, where that is empty, across problems.

    Columns: group, budget, metric, problem, algorithm, versus, test, p_better, p_equivalent, p_worse, outcome, equivalent.
    """

    bayesian_draws: pd.DataFrame
    """One draw of the chances of the three outcomes across problems, for the simplex.

    Columns: group, budget, metric, algorithm, versus, draw, better, worse.
    """

    cactus: pd.DataFrame
    """A step of the cactus plot: the instances that are solved in at most `time` each.

    Columns: group, budget, metric, algorithm, time, solved.
    """

    cec_scores: pd.DataFrame
    """An algorithm's score.

    Until 2021 the score is the sum of two parts of up to 50 points each.

    Columns: budget, metric, algorithm, score, error_score, rank_score.
    """

    checks: pd.DataFrame
    """The outcome of one check.

    `passed` means that the check could have failed on this study, and did not.

    Columns: check, status.
    """

    classes: pd.DataFrame
    """An algorithm on the `problems` of a class that it ran, against the control or all others.

    Columns: group, budget, metric, problem_class, algorithm, problems, better, worse, inconclusive, mean_rank, mean_a12, mean_pairs_won.
    """

    clusters: pd.DataFrame
    """The Scott-Knott cluster of an algorithm on a problem; 1 is best.

    Columns: group, budget, metric, problem, algorithm, cluster.
    """

    comparisons: pd.DataFrame
    """The test and the effect sizes of two algorithms on one problem, said of `algorithm`.

    Columns: group, budget, metric, problem, algorithm, versus, test, method, statistic, p, p_adjusted, family_size, outcome, a12, a12_low, a12_high, magnitude, difference, difference_low, difference_high, cohens_d, glass_delta, df, n, n_versus, p_equivalence, p_equivalence_adjusted, equivalent, pairs_won, pairs_won_low, pairs_won_high, p_studentised, unconfirmed.
    """

    convergence: pd.DataFrame
    """The quartiles and the mean of a sample's runs at one budget.

    Columns: group, metric, problem, algorithm, budget, n, median, q1, q3, mean.
    """

    convergence_ranks: pd.DataFrame
    """An algorithm's mean rank over so many `problems` at one budget.

    Columns: group, metric, algorithm, budget, mean_rank, problems.
    """

    factor_levels: pd.DataFrame
    """The runs at one level of a factor, and where `by` names a second factor, at a level of it.

    Columns: group, budget, metric, problem, factor, level, by, by_level, n, mean, mean_low, mean_high, median, median_low, median_high, median_place.
    """

    factorial: pd.DataFrame
    """One test of a main effect or interaction. If it is undefined, `reason` and `cell` say why.

    Columns: group, budget, metric, problem, term, test, statistic, df1, df2, p, p_adjusted, partial_eta_squared, reason, cell.
    """

    feasibility: pd.DataFrame
    """One algorithm on one problem. Each `feasible_…` statistic is of its feasible runs alone.

    Columns: group, budget, metric, problem, algorithm, n, feasible, feasible_share, mean_violation, feasible_mean, feasible_std, feasible_mean_low, feasible_mean_high, feasible_median, feasible_median_low, feasible_median_high, feasible_q1, feasible_q3, feasible_best, feasible_worst, feasible_iqr.
    """

    findings: pd.DataFrame
    """One case that a check flagged. A name that does not concern it is NaN.

    Columns: group, budget, metric, check, problem, algorithm, versus, value.
    """

    front_problems: pd.DataFrame
    """How the fronts of one problem were measured.

    Columns: group, problem, objectives, reference_points, hypervolume.
    """

    front_sizes: pd.DataFrame
    """The points of a run's last front. Repeats of a point count as dominated.

    Columns: group, problem, algorithm, run, points, infeasible, dominated.
    """

    head_to_head: pd.DataFrame
    """The record of `algorithm` against `versus` on every function that both ran.

    Columns: group, budget, metric, algorithm, versus, won, tied, lost, r_plus, r_minus, p, sign_p, improvement, improvement_low, improvement_high.
    """

    level_ranks: pd.DataFrame
    """The average of the mean ranks over problems of the `settings` that have this level.

    Columns: group, budget, metric, factor, level, mean_rank, settings.
    """

    median_fronts: pd.DataFrame
    """A point of the run whose first indicator is the median, or the worse of the middle two.

    Columns: group, problem, algorithm, run, point, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29, f30, f31.
    """

    normality: pd.DataFrame
    """One test of whether a sample is normal.

    Columns: group, budget, metric, problem, algorithm, test, statistic, p.
    """

    objectives: pd.DataFrame
    """An objective on a problem, in the input's units.

    Columns: group, problem, objective, better, ideal, nadir, reference_point, best.
    """

    omnibus: pd.DataFrame
    """The test of whether any of the algorithms on one problem differ.

    Columns: group, budget, metric, problem, test, statistic, df1, df2, p.
    """

    overall: pd.DataFrame
    """An algorithm's mean rank on the `problems` that every algorithm ran; 1 is best.

    Columns: budget, metric, algorithm, mean_rank, problems, functions, mean_quade_rank, mean_aligned_rank.
    """

    overall_head_to_head: pd.DataFrame
    """The record of `algorithm` against `versus` on every function that both ran.

    Columns: budget, metric, algorithm, versus, won, tied, lost, r_plus, r_minus, p, sign_p, improvement, improvement_low, improvement_high.
    """

    overall_tests: pd.DataFrame
    """A test of all algorithms, which names no pair, or the post-hoc test of one pair.

    Columns: budget, metric, test, algorithm, versus, statistic, p, p_adjusted, critical_difference, df1, df2, outcome, p_equivalence, p_equivalence_adjusted, equivalent.
    """

    performance_profiles: pd.DataFrame
    """The share of all instances that are solved in at most `ratio` times the best time.

    Columns: group, budget, metric, algorithm, ratio, share.
    """

    problem_classes: pd.DataFrame
    """ProblemClass(problem, problem_class)

    Columns: problem, problem_class.
    """

    ranking_tests: pd.DataFrame
    """A test of all algorithms, which names no pair, or the post-hoc test of one pair.

    Columns: group, budget, metric, test, algorithm, versus, statistic, p, p_adjusted, critical_difference, df1, df2, outcome, p_equivalence, p_equivalence_adjusted, equivalent.
    """

    ranks: pd.DataFrame
    """An algorithm's mean rank on the `problems` that every algorithm ran; 1 is best.

    Columns: group, budget, metric, algorithm, mean_rank, problems, functions, mean_quade_rank, mean_aligned_rank.
    """

    reference_fronts: pd.DataFrame
    """A point of a problem's reference front.

    Columns: group, problem, point, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, f22, f23, f24, f25, f26, f27, f28, f29, f30, f31.
    """

    runs: pd.DataFrame
    """One run's value after `--optimum`, `--floor` and `--resolution`; NaN if the run failed.

    Columns: group, budget, metric, problem, algorithm, run, value, violation.
    """

    scales: pd.DataFrame
    """The analysed values that score 0 (`low`) and 1 (`high`) on a problem.

    Columns: group, metric, problem, low, high.
    """

    score_curves: pd.DataFrame
    """The interquartile mean of an algorithm's scores at one budget.

    Columns: group, metric, algorithm, budget, iqm, low, high.
    """

    score_profiles: pd.DataFrame
    """The share of an algorithm's runs that score better than the threshold.

    Columns: group, budget, metric, algorithm, threshold, share, low, high.
    """

    scores: pd.DataFrame
    """One statistic of an algorithm's scores on the problems that every algorithm ran.

    Columns: group, budget, metric, algorithm, statistic, value, low, high.
    """

    solvers: pd.DataFrame
    """The instances that a solver solved, and its penalised average times.

    An instance with several runs counts by the share that solved it, and by their mean time.

    Columns: group, budget, metric, algorithm, solved, par2, par10.
    """

    summary: pd.DataFrame
    """The runs of one algorithm on one problem. A `…_place` is 1 for the best on the problem.

    Columns: group, budget, metric, problem, algorithm, n, failed, mean, std, mean_low, mean_high, median, median_low, median_high, q1, q3, best, worst, iqr, median_coverage, median_place, mean_place, best_place, worst_place, unbeaten, published.
    """

    target_distribution: pd.DataFrame
    """The share of its targets that an algorithm has reached within one budget, on `problems`.

    Columns: group, metric, algorithm, budget, share, problems.
    """

    targets: pd.DataFrame
    """A sample's successes and, if it has traces, its expected running time `ert`.

    Columns: group, budget, metric, problem, algorithm, target, n, successes, ert, ert_low, ert_high.
    """

    wins: pd.DataFrame
    """The outcomes of `algorithm` against `versus`, counted over problems.

    Columns: group, budget, metric, family, algorithm, versus, better, inconclusive, worse, equivalent.
    """

    @property
    def notices(
        self,
    ) -> tuple[str, ...]:
        """What the checklist flagged, and what was skipped in the input.
        """

    def to_latex(
        self, metric: str | None=None, *, table: str='results',
        venue: Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float | None = None,
        style: Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"] | None = None,
        marks: Literal["algorithm", "control"] | None = None,
        hide_inconclusive: bool | None = None,
        notation: Literal["fixed", "scientific"] | None = None,
        digits: int | None = None,
        flat: bool | None = None,
        panels: str | Iterable[str] | None = None,
        panels_width: Literal["column", "page"] | None = None,
        each_problem: bool | None = None,
        scale: Literal["auto", "linear", "log"] | None = None,
        curves: Literal["median", "mean"] | None = None,
        bands: Literal["auto", "all", "control", "none"] | None = None,
        colour: Mapping[str, object] | Iterable[str] | None = None,
        paper: Literal["a4", "letter"] | None = None,
        title: str | None = None,
        name: str | None = None,
        names: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
        captions: Mapping[str, Any] | None = None,
        notes: Mapping[str, Any] | None = None,
    ) -> str:
        """Give one kind of table as LaTeX.

        Parameters
        ----------
        metric : str, optional
            The metric to show; all unless given.
        table : str, default "results"
            The start of a table's key, such as "results", "p-values", "wins" or "ranking", or a
            whole key.

        Returns
        -------
        str
            The tables, one for each metric, group and budget.

        Other Parameters
        ----------------
        venue : Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float, default 'article'
            The document class that tables and figures must fit, or a text width such as 430pt.
        style : Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"]
            What a cell of the main table shows.
        marks : Literal["algorithm", "control"], default 'algorithm'
            Whose win a + marks and the counts count: each algorithm's or the control's.
        hide_inconclusive : bool
            Print no ≈ in the cells of tables.
        notation : Literal["fixed", "scientific"]
            Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table.
        digits : int
            Significant digits.
        flat : bool
            Put all LaTeX files and figures directly in latex/, to copy beside a paper.
        panels : str | Iterable[str]
            The problems of a grid of plots for the main text.
        panels_width : Literal["column", "page"]
            Whether that grid takes one column or spans the page.
        each_problem : bool
            Give every problem its own figures and table, however many there are.
        scale : Literal["auto", "linear", "log"], default 'auto'
            The value axis of curves and box plots.
        curves : Literal["median", "mean"], default 'median'
            What a convergence curve follows.
        bands : Literal["auto", "all", "control", "none"], default 'auto'
            Which convergence curves have a band between their quartiles.
        colour : Mapping[str, object] | Iterable[str]
            An algorithm's colour, such as DE=red or DE=#0072b2.
        paper : Literal["a4", "letter"], default 'a4'
            The page size of the PDF.
        title : str
            The report's title.
        name : str
            A prefix for LaTeX labels and value keys, for several studies in one paper.
        names : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
            Display names of algorithms, problems, metrics or groups.
        captions : Mapping[str, Any]
            Captions, by a table's or figure's key.
        notes : Mapping[str, Any]
            Notes under tables, by the table's key.

        Examples
        --------
        >>> import ecreport
        >>> analysis = ecreport.analyze("sample_data/benchmark.csv", control="DE")
        >>> latex = analysis.to_latex("error", style="mean-std", venue="acm")
        """

    def plot(
        self, kind: str, metric: str | None=None, *, problem: str | int | Iterable[str | int] | None=None, group: str | int | None=None, budget: float | None=None, ax: 'Axes | Iterable[Axes] | None'=None,
        venue: Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float | None = None,
        style: Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"] | None = None,
        marks: Literal["algorithm", "control"] | None = None,
        hide_inconclusive: bool | None = None,
        notation: Literal["fixed", "scientific"] | None = None,
        digits: int | None = None,
        flat: bool | None = None,
        panels: str | Iterable[str] | None = None,
        panels_width: Literal["column", "page"] | None = None,
        each_problem: bool | None = None,
        scale: Literal["auto", "linear", "log"] | None = None,
        curves: Literal["median", "mean"] | None = None,
        bands: Literal["auto", "all", "control", "none"] | None = None,
        colour: Mapping[str, object] | Iterable[str] | None = None,
        paper: Literal["a4", "letter"] | None = None,
        title: str | None = None,
        name: str | None = None,
        names: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
        captions: Mapping[str, Any] | None = None,
        notes: Mapping[str, Any] | None = None,
    ) -> Any:
        """Draw one of the report's plots with ordinary Matplotlib artists, under your `rcParams`.

        Parameters
        ----------
        kind : str
            The start of a figure's key, such as "boxes", "runs", "convergence", "ranks" or "a12",
            or a whole key. The error for an unknown kind lists those of this study.
        metric : str, optional
            The metric to draw, if the study has several.
        problem : str or list of str, optional
            The problems to draw, each in a panel; all unless given.
        group : str, optional
            The group to draw, with `group_by`.
        budget : float, optional
            The budget to draw, with several in `at`.
        ax : matplotlib.axes.Axes or list of them, optional
            Where to draw, with an Axes for each panel; a new pyplot figure unless given.

        Returns
        -------
        matplotlib.axes.Axes or numpy.ndarray
            The Axes, or for several panels a flat array of them.

        Other Parameters
        ----------------
        venue : Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float, default 'article'
            The document class that tables and figures must fit, or a text width such as 430pt.
        style : Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"]
            What a cell of the main table shows.
        marks : Literal["algorithm", "control"], default 'algorithm'
            Whose win a + marks and the counts count: each algorithm's or the control's.
        hide_inconclusive : bool
            Print no ≈ in the cells of tables.
        notation : Literal["fixed", "scientific"]
            Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table.
        digits : int
            Significant digits.
        flat : bool
            Put all LaTeX files and figures directly in latex/, to copy beside a paper.
        panels : str | Iterable[str]
            The problems of a grid of plots for the main text.
        panels_width : Literal["column", "page"]
            Whether that grid takes one column or spans the page.
        each_problem : bool
            Give every problem its own figures and table, however many there are.
        scale : Literal["auto", "linear", "log"], default 'auto'
            The value axis of curves and box plots.
        curves : Literal["median", "mean"], default 'median'
            What a convergence curve follows.
        bands : Literal["auto", "all", "control", "none"], default 'auto'
            Which convergence curves have a band between their quartiles.
        colour : Mapping[str, object] | Iterable[str]
            An algorithm's colour, such as DE=red or DE=#0072b2.
        paper : Literal["a4", "letter"], default 'a4'
            The page size of the PDF.
        title : str
            The report's title.
        name : str
            A prefix for LaTeX labels and value keys, for several studies in one paper.
        names : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
            Display names of algorithms, problems, metrics or groups.
        captions : Mapping[str, Any]
            Captions, by a table's or figure's key.
        notes : Mapping[str, Any]
            Notes under tables, by the table's key.

        Examples
        --------
        >>> import ecreport
        >>> analysis = ecreport.analyze("sample_data/convergence.csv")
        >>> ax = analysis.plot("convergence", problem="Rastrigin", curves="mean")
        >>> ax.set_yscale("log")
        """

    @property
    def figures(
        self,
    ) -> 'Mapping[str, matplotlib.figure.Figure]':
        """Each figure of the report and of single problems by its key, as the report draws it.
        """

def analyze(
    data: Data=(), *, config: PathLike | None=None,
    better: Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]] | None = None,
    metric: str | Iterable[str] | None = None,
    column: Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str] | None = None,
    pattern: str | None = None,
    line: str | Iterable[str] | None = None,
    rows: Literal["algorithms", "problems", "runs", "steps"] | None = None,
    across: Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"] | None = None,
    group_by: str | Iterable[str] | None = None,
    where: Mapping[str, object] | Iterable[str] | None = None,
    exclude: Mapping[str, object] | Iterable[str] | None = None,
    failed: Literal["worst", "drop"] | None = None,
    status: str | Iterable[str] | None = None,
    success: str | Iterable[str] | None = None,
    cut_short: Literal["failed", "by-design"] | None = None,
    violation: str | Iterable[str] | None = None,
    violation_tolerance: float | None = None,
    objectives: str | Iterable[str] | None = None,
    indicator: Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]] | None = None,
    reference_front: str | Any | Any | PathLike | None = None,
    optimum: str | PathLike | None = None,
    floor: float | Mapping[str, float] | None = None,
    resolution: float | Mapping[str, float] | None = None,
    keep_column: str | Iterable[str] | None = None,
    published_runs: int | None = None,
    number_repeats: bool | None = None,
    restarted: Literal["longest", "last", "mean"] | None = None,
    letter_case: Literal["keep", "ignore"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    encoding: str | None = None,
    order: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    control: str | None = None,
    alpha: float | None = None,
    test: Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"] | None = None,
    paired_by: str | Iterable[str] | None = None,
    folds: int | None = None,
    test_fraction: float | None = None,
    alternative: Literal["two-sided", "control-better", "control-worse"] | None = None,
    sigma: float | Mapping[str, float] | None = None,
    correction: Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"] | None = None,
    family: Literal["table", "problem", "study"] | None = None,
    simultaneous: bool | None = None,
    target: float | Mapping[str, float] | None = None,
    problem_targets: Mapping[str, Any] | None = None,
    margin: float | Mapping[str, float] | None = None,
    factor: str | Iterable[str] | None = None,
    rank_by: Literal["median", "mean"] | None = None,
    ranking_test: Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"] | None = None,
    count_dimensions: bool | None = None,
    classes: str | Any | None = None,
    normalize: str | PathLike | None = None,
    bayesian: bool | None = None,
    cutoff: float | Mapping[str, float] | None = None,
    cec_score: Literal["2017", "2021", "2022"] | None = None,
    reference_point: float | Mapping[str, float] | None = None,
    scaling: Literal["front", "none", "platemo"] | None = None,
    scott_knott: bool | None = None,
    at: float | Iterable[float] | None = None,
    trace: Literal["best", "logged", "mean"] | None = None,
    last: int | None = None,
    seed: int | None = None,
    venue: Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float | None = None,
    style: Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"] | None = None,
    marks: Literal["algorithm", "control"] | None = None,
    hide_inconclusive: bool | None = None,
    notation: Literal["fixed", "scientific"] | None = None,
    digits: int | None = None,
    flat: bool | None = None,
    panels: str | Iterable[str] | None = None,
    panels_width: Literal["column", "page"] | None = None,
    each_problem: bool | None = None,
    scale: Literal["auto", "linear", "log"] | None = None,
    curves: Literal["median", "mean"] | None = None,
    bands: Literal["auto", "all", "control", "none"] | None = None,
    colour: Mapping[str, object] | Iterable[str] | None = None,
    paper: Literal["a4", "letter"] | None = None,
    title: str | None = None,
    name: str | None = None,
    names: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    captions: Mapping[str, Any] | None = None,
    notes: Mapping[str, Any] | None = None,
    format: Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]] | None = None,
    no_figures: bool | None = None,
    templates: str | PathLike | None = None,
    force: bool | None = None,
) -> Analysis:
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

    Other Parameters
    ----------------
    better : Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]]
        Whether lower or higher values are better. Well-known metrics need none.
    metric : str | Iterable[str]
        Analyse only this metric; a list gives several.
    column : Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str]
        Give one field, or several, the role of algorithm, problem, run, fold, metric, value,
        budget, statistic or ignore. `inspect` lists the fields.
    pattern : str
        Take columns from file and folder names, as in '{algorithm}_{problem}.txt'.
    line : str | Iterable[str]
        Take results from the lines of logs, as in 'Best cost run {run}: {value}'; a list gives
        several.
    rows : Literal["algorithms", "problems", "runs", "steps"]
        What the rows are, in a table that does not say.
    across : Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"]
        What the columns of numbers are, in a table that does not say.
    group_by : str | Iterable[str]
        Make a set of tables for each value of this column, or each combination of several.
    where : Mapping[str, object] | Iterable[str]
        Keep only these rows; `*` matches anything; a list gives several.
    exclude : Mapping[str, object] | Iterable[str]
        Leave out these rows; `*` matches anything; a list gives several.
    failed : Literal["worst", "drop"]
        Rank a failed run behind all others, or leave it out.
    status : str | Iterable[str]
        The column that tells how each run ended, or none. Usual names need no option.
    success : str | Iterable[str]
        The statuses of runs that did not fail.
    cut_short : Literal["failed", "by-design"]
        What it means that a run's trace ends far before the others.
    violation : str | Iterable[str]
        The column of each run's constraint violation or feasibility, or none. Usual names need
        no option.
    violation_tolerance : float
        A run is feasible if its violation is at most X.
    objectives : str | Iterable[str]
        Each run is a front of points with these objectives: columns, or names for them.
    indicator : Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]]
        Compute this from each run's front, in place of saved metrics; a list gives several.
        Fronts get hv and igd+ unless given.
    reference_front : str | Any | Any | PathLike
        The front that indicators are measured against, or that of all runs together.
    optimum : str | PathLike
        Each problem's best possible value, to subtract.
    floor : float | Mapping[str, float]
        Count magnitudes below X as 0. COCO and CEC errors have a floor of 1e-8, which 0
        removes.
    resolution : float | Mapping[str, float]
        Round values to multiples of X.
    keep_column : str | Iterable[str]
        Store these label columns in the archive, though the study does not use them.
    published_runs : int
        The number of runs behind published means, where the table does not give it.
    number_repeats : bool
        Take rows that repeat a problem's name as different problems.
    restarted : Literal["longest", "last", "mean"]
        Which copy to keep of runs or steps that are saved twice, or the mean of each step.
    letter_case : Literal["keep", "ignore"]
        Keep names apart that are spelled almost alike, as F01 and f1 are, or take them as one.
    decimal : Literal["point", "comma"]
        The decimal mark, where the numbers do not show it.
    encoding : str
        The encoding of text files, in place of the detected one.
    order : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        The order of algorithms, problems, metrics or groups; others follow.
    control : str
        Compare every algorithm with this one, instead of all pairs.
    alpha : float, default 0.05
        The significance level.
    test : Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"]
        The test on each problem; wilcoxon unless given.
    paired_by : str | Iterable[str]
        Pair the runs that agree in these columns.
    folds : int
        The runs are folds of K-fold cross-validation.
    test_fraction : float
        The runs are resamples that hold out this share of the data.
    alternative : Literal["two-sided", "control-better", "control-worse"], default 'two-sided'
        Test in one direction only; needs a control.
    sigma : float | Mapping[str, float]
        The known standard deviation, for the z test.
    correction : Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"], default 'holm'
        The correction for many comparisons.
    family : Literal["table", "problem", "study"], default 'table'
        Which comparisons are corrected together.
    simultaneous : bool
        Widen the intervals of a table so that all hold at once.
    target : float | Mapping[str, float]
        A run succeeds when its value is as good as X or better.
    problem_targets : Mapping[str, Any]
        Targets for single problems: metric, then problem, then value.
    margin : float | Mapping[str, float]
        Test for equivalence within ±X.
    factor : str | Iterable[str]
        Analyse this column as a parameter; a list gives several.
    rank_by : Literal["median", "mean"]
        What stands for an algorithm on a problem when ranking across problems.
    ranking_test : Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"]
        The post-hoc test across problems; sign unless given.
    count_dimensions : bool
        Count each dimension of a function as a problem of its own in the ranking.
    classes : str | Any
        Put the problems into classes by this column; in the settings file also by lists.
    normalize : str | PathLike
        Add scores over the suite. Each problem is scaled by two algorithms that score 0 and 1,
        by the ends in a file, by its worst and best run, or not at all.
    bayesian : bool
        Add the probabilities of better, equivalent within `margin`, and worse.
    cutoff : float | Mapping[str, float]
        A time of X or more, or a failed run, is unsolved. Adds solved counts and PAR scores.
    cec_score : Literal["2017", "2021", "2022"]
        Add the score of this year's CEC competition on bound-constrained problems.
    reference_point : float | Mapping[str, float]
        The bound of the hypervolume in the scaled objectives; 1.1 unless given.
    scaling : Literal["front", "none", "platemo"], default 'front'
        Scale objectives to the reference front, not at all, or as PlatEMO does.
    scott_knott : bool
        Add ranked clusters for each problem.
    at : float | Iterable[float]
        Compare traces at this budget; a list gives several.
    trace : Literal["best", "logged", "mean"]
        Read a trace as its best value so far, the value last logged, or the mean of its `last`
        records.
    last : int
        The number of records that trace="mean" averages.
    seed : int
        The seed of the bootstrap and other random draws.
    venue : Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float, default 'article'
        The document class that tables and figures must fit, or a text width such as 430pt.
    style : Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"]
        What a cell of the main table shows.
    marks : Literal["algorithm", "control"], default 'algorithm'
        Whose win a + marks and the counts count: each algorithm's or the control's.
    hide_inconclusive : bool
        Print no ≈ in the cells of tables.
    notation : Literal["fixed", "scientific"]
        Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table.
    digits : int
        Significant digits.
    flat : bool
        Put all LaTeX files and figures directly in latex/, to copy beside a paper.
    panels : str | Iterable[str]
        The problems of a grid of plots for the main text.
    panels_width : Literal["column", "page"]
        Whether that grid takes one column or spans the page.
    each_problem : bool
        Give every problem its own figures and table, however many there are.
    scale : Literal["auto", "linear", "log"], default 'auto'
        The value axis of curves and box plots.
    curves : Literal["median", "mean"], default 'median'
        What a convergence curve follows.
    bands : Literal["auto", "all", "control", "none"], default 'auto'
        Which convergence curves have a band between their quartiles.
    colour : Mapping[str, object] | Iterable[str]
        An algorithm's colour, such as DE=red or DE=#0072b2.
    paper : Literal["a4", "letter"], default 'a4'
        The page size of the PDF.
    title : str
        The report's title.
    name : str
        A prefix for LaTeX labels and value keys, for several studies in one paper.
    names : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        Display names of algorithms, problems, metrics or groups.
    captions : Mapping[str, Any]
        Captions, by a table's or figure's key.
    notes : Mapping[str, Any]
        Notes under tables, by the table's key.
    format : Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]], default ('html', 'latex', 'pdf', 'csv')
        The formats to write, of html, latex, pdf, csv, docx, xlsx, markdown, png, svg; the
        first four unless given.
    no_figures : bool
        Draw no figures.
    templates : str | PathLike
        A folder of templates that replace the built-in ones.
    force : bool
        Replace files that were edited or are not ours.

    Examples
    --------
    >>> import ecreport
    >>> analysis = ecreport.analyze("sample_data/benchmark.csv", control="DE")
    >>> won = analysis.comparisons.query("outcome == 'better'")
    >>> latex = analysis.to_latex("error", venue="ieee")
    """

def build(
    data: Data=(), output: PathLike | None=None, *, config: PathLike | None=None,
    better: Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]] | None = None,
    metric: str | Iterable[str] | None = None,
    column: Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str] | None = None,
    pattern: str | None = None,
    line: str | Iterable[str] | None = None,
    rows: Literal["algorithms", "problems", "runs", "steps"] | None = None,
    across: Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"] | None = None,
    group_by: str | Iterable[str] | None = None,
    where: Mapping[str, object] | Iterable[str] | None = None,
    exclude: Mapping[str, object] | Iterable[str] | None = None,
    failed: Literal["worst", "drop"] | None = None,
    status: str | Iterable[str] | None = None,
    success: str | Iterable[str] | None = None,
    cut_short: Literal["failed", "by-design"] | None = None,
    violation: str | Iterable[str] | None = None,
    violation_tolerance: float | None = None,
    objectives: str | Iterable[str] | None = None,
    indicator: Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]] | None = None,
    reference_front: str | Any | Any | PathLike | None = None,
    optimum: str | PathLike | None = None,
    floor: float | Mapping[str, float] | None = None,
    resolution: float | Mapping[str, float] | None = None,
    keep_column: str | Iterable[str] | None = None,
    published_runs: int | None = None,
    number_repeats: bool | None = None,
    restarted: Literal["longest", "last", "mean"] | None = None,
    letter_case: Literal["keep", "ignore"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    encoding: str | None = None,
    order: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    control: str | None = None,
    alpha: float | None = None,
    test: Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"] | None = None,
    paired_by: str | Iterable[str] | None = None,
    folds: int | None = None,
    test_fraction: float | None = None,
    alternative: Literal["two-sided", "control-better", "control-worse"] | None = None,
    sigma: float | Mapping[str, float] | None = None,
    correction: Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"] | None = None,
    family: Literal["table", "problem", "study"] | None = None,
    simultaneous: bool | None = None,
    target: float | Mapping[str, float] | None = None,
    problem_targets: Mapping[str, Any] | None = None,
    margin: float | Mapping[str, float] | None = None,
    factor: str | Iterable[str] | None = None,
    rank_by: Literal["median", "mean"] | None = None,
    ranking_test: Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"] | None = None,
    count_dimensions: bool | None = None,
    classes: str | Any | None = None,
    normalize: str | PathLike | None = None,
    bayesian: bool | None = None,
    cutoff: float | Mapping[str, float] | None = None,
    cec_score: Literal["2017", "2021", "2022"] | None = None,
    reference_point: float | Mapping[str, float] | None = None,
    scaling: Literal["front", "none", "platemo"] | None = None,
    scott_knott: bool | None = None,
    at: float | Iterable[float] | None = None,
    trace: Literal["best", "logged", "mean"] | None = None,
    last: int | None = None,
    seed: int | None = None,
    venue: Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float | None = None,
    style: Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"] | None = None,
    marks: Literal["algorithm", "control"] | None = None,
    hide_inconclusive: bool | None = None,
    notation: Literal["fixed", "scientific"] | None = None,
    digits: int | None = None,
    flat: bool | None = None,
    panels: str | Iterable[str] | None = None,
    panels_width: Literal["column", "page"] | None = None,
    each_problem: bool | None = None,
    scale: Literal["auto", "linear", "log"] | None = None,
    curves: Literal["median", "mean"] | None = None,
    bands: Literal["auto", "all", "control", "none"] | None = None,
    colour: Mapping[str, object] | Iterable[str] | None = None,
    paper: Literal["a4", "letter"] | None = None,
    title: str | None = None,
    name: str | None = None,
    names: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    captions: Mapping[str, Any] | None = None,
    notes: Mapping[str, Any] | None = None,
    format: Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]] | None = None,
    no_figures: bool | None = None,
    templates: str | PathLike | None = None,
    force: bool | None = None,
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

    Other Parameters
    ----------------
    better : Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]]
        Whether lower or higher values are better. Well-known metrics need none.
    metric : str | Iterable[str]
        Analyse only this metric; a list gives several.
    column : Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str]
        Give one field, or several, the role of algorithm, problem, run, fold, metric, value,
        budget, statistic or ignore. `inspect` lists the fields.
    pattern : str
        Take columns from file and folder names, as in '{algorithm}_{problem}.txt'.
    line : str | Iterable[str]
        Take results from the lines of logs, as in 'Best cost run {run}: {value}'; a list gives
        several.
    rows : Literal["algorithms", "problems", "runs", "steps"]
        What the rows are, in a table that does not say.
    across : Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"]
        What the columns of numbers are, in a table that does not say.
    group_by : str | Iterable[str]
        Make a set of tables for each value of this column, or each combination of several.
    where : Mapping[str, object] | Iterable[str]
        Keep only these rows; `*` matches anything; a list gives several.
    exclude : Mapping[str, object] | Iterable[str]
        Leave out these rows; `*` matches anything; a list gives several.
    failed : Literal["worst", "drop"]
        Rank a failed run behind all others, or leave it out.
    status : str | Iterable[str]
        The column that tells how each run ended, or none. Usual names need no option.
    success : str | Iterable[str]
        The statuses of runs that did not fail.
    cut_short : Literal["failed", "by-design"]
        What it means that a run's trace ends far before the others.
    violation : str | Iterable[str]
        The column of each run's constraint violation or feasibility, or none. Usual names need
        no option.
    violation_tolerance : float
        A run is feasible if its violation is at most X.
    objectives : str | Iterable[str]
        Each run is a front of points with these objectives: columns, or names for them.
    indicator : Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]]
        Compute this from each run's front, in place of saved metrics; a list gives several.
        Fronts get hv and igd+ unless given.
    reference_front : str | Any | Any | PathLike
        The front that indicators are measured against, or that of all runs together.
    optimum : str | PathLike
        Each problem's best possible value, to subtract.
    floor : float | Mapping[str, float]
        Count magnitudes below X as 0. COCO and CEC errors have a floor of 1e-8, which 0
        removes.
    resolution : float | Mapping[str, float]
        Round values to multiples of X.
    keep_column : str | Iterable[str]
        Store these label columns in the archive, though the study does not use them.
    published_runs : int
        The number of runs behind published means, where the table does not give it.
    number_repeats : bool
        Take rows that repeat a problem's name as different problems.
    restarted : Literal["longest", "last", "mean"]
        Which copy to keep of runs or steps that are saved twice, or the mean of each step.
    letter_case : Literal["keep", "ignore"]
        Keep names apart that are spelled almost alike, as F01 and f1 are, or take them as one.
    decimal : Literal["point", "comma"]
        The decimal mark, where the numbers do not show it.
    encoding : str
        The encoding of text files, in place of the detected one.
    order : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        The order of algorithms, problems, metrics or groups; others follow.
    control : str
        Compare every algorithm with this one, instead of all pairs.
    alpha : float, default 0.05
        The significance level.
    test : Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"]
        The test on each problem; wilcoxon unless given.
    paired_by : str | Iterable[str]
        Pair the runs that agree in these columns.
    folds : int
        The runs are folds of K-fold cross-validation.
    test_fraction : float
        The runs are resamples that hold out this share of the data.
    alternative : Literal["two-sided", "control-better", "control-worse"], default 'two-sided'
        Test in one direction only; needs a control.
    sigma : float | Mapping[str, float]
        The known standard deviation, for the z test.
    correction : Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"], default 'holm'
        The correction for many comparisons.
    family : Literal["table", "problem", "study"], default 'table'
        Which comparisons are corrected together.
    simultaneous : bool
        Widen the intervals of a table so that all hold at once.
    target : float | Mapping[str, float]
        A run succeeds when its value is as good as X or better.
    problem_targets : Mapping[str, Any]
        Targets for single problems: metric, then problem, then value.
    margin : float | Mapping[str, float]
        Test for equivalence within ±X.
    factor : str | Iterable[str]
        Analyse this column as a parameter; a list gives several.
    rank_by : Literal["median", "mean"]
        What stands for an algorithm on a problem when ranking across problems.
    ranking_test : Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"]
        The post-hoc test across problems; sign unless given.
    count_dimensions : bool
        Count each dimension of a function as a problem of its own in the ranking.
    classes : str | Any
        Put the problems into classes by this column; in the settings file also by lists.
    normalize : str | PathLike
        Add scores over the suite. Each problem is scaled by two algorithms that score 0 and 1,
        by the ends in a file, by its worst and best run, or not at all.
    bayesian : bool
        Add the probabilities of better, equivalent within `margin`, and worse.
    cutoff : float | Mapping[str, float]
        A time of X or more, or a failed run, is unsolved. Adds solved counts and PAR scores.
    cec_score : Literal["2017", "2021", "2022"]
        Add the score of this year's CEC competition on bound-constrained problems.
    reference_point : float | Mapping[str, float]
        The bound of the hypervolume in the scaled objectives; 1.1 unless given.
    scaling : Literal["front", "none", "platemo"], default 'front'
        Scale objectives to the reference front, not at all, or as PlatEMO does.
    scott_knott : bool
        Add ranked clusters for each problem.
    at : float | Iterable[float]
        Compare traces at this budget; a list gives several.
    trace : Literal["best", "logged", "mean"]
        Read a trace as its best value so far, the value last logged, or the mean of its `last`
        records.
    last : int
        The number of records that trace="mean" averages.
    seed : int
        The seed of the bootstrap and other random draws.
    venue : Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float, default 'article'
        The document class that tables and figures must fit, or a text width such as 430pt.
    style : Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"]
        What a cell of the main table shows.
    marks : Literal["algorithm", "control"], default 'algorithm'
        Whose win a + marks and the counts count: each algorithm's or the control's.
    hide_inconclusive : bool
        Print no ≈ in the cells of tables.
    notation : Literal["fixed", "scientific"]
        Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table.
    digits : int
        Significant digits.
    flat : bool
        Put all LaTeX files and figures directly in latex/, to copy beside a paper.
    panels : str | Iterable[str]
        The problems of a grid of plots for the main text.
    panels_width : Literal["column", "page"]
        Whether that grid takes one column or spans the page.
    each_problem : bool
        Give every problem its own figures and table, however many there are.
    scale : Literal["auto", "linear", "log"], default 'auto'
        The value axis of curves and box plots.
    curves : Literal["median", "mean"], default 'median'
        What a convergence curve follows.
    bands : Literal["auto", "all", "control", "none"], default 'auto'
        Which convergence curves have a band between their quartiles.
    colour : Mapping[str, object] | Iterable[str]
        An algorithm's colour, such as DE=red or DE=#0072b2.
    paper : Literal["a4", "letter"], default 'a4'
        The page size of the PDF.
    title : str
        The report's title.
    name : str
        A prefix for LaTeX labels and value keys, for several studies in one paper.
    names : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        Display names of algorithms, problems, metrics or groups.
    captions : Mapping[str, Any]
        Captions, by a table's or figure's key.
    notes : Mapping[str, Any]
        Notes under tables, by the table's key.
    format : Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]], default ('html', 'latex', 'pdf', 'csv')
        The formats to write, of html, latex, pdf, csv, docx, xlsx, markdown, png, svg; the
        first four unless given.
    no_figures : bool
        Draw no figures.
    templates : str | PathLike
        A folder of templates that replace the built-in ones.
    force : bool
        Replace files that were edited or are not ours.

    Examples
    --------
    >>> import ecreport
    >>> bundle = ecreport.build("sample_data/benchmark.csv", "report", control="DE", format="csv")
    >>> "data/comparisons.csv" in bundle.files
    True
    """

def inspect(
    data: Data=(), *, config: PathLike | None=None,
    better: Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]] | None = None,
    metric: str | Iterable[str] | None = None,
    column: Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str] | None = None,
    pattern: str | None = None,
    line: str | Iterable[str] | None = None,
    rows: Literal["algorithms", "problems", "runs", "steps"] | None = None,
    across: Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"] | None = None,
    group_by: str | Iterable[str] | None = None,
    where: Mapping[str, object] | Iterable[str] | None = None,
    exclude: Mapping[str, object] | Iterable[str] | None = None,
    failed: Literal["worst", "drop"] | None = None,
    status: str | Iterable[str] | None = None,
    success: str | Iterable[str] | None = None,
    cut_short: Literal["failed", "by-design"] | None = None,
    violation: str | Iterable[str] | None = None,
    violation_tolerance: float | None = None,
    objectives: str | Iterable[str] | None = None,
    indicator: Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]] | None = None,
    reference_front: str | Any | Any | PathLike | None = None,
    optimum: str | PathLike | None = None,
    floor: float | Mapping[str, float] | None = None,
    resolution: float | Mapping[str, float] | None = None,
    keep_column: str | Iterable[str] | None = None,
    published_runs: int | None = None,
    number_repeats: bool | None = None,
    restarted: Literal["longest", "last", "mean"] | None = None,
    letter_case: Literal["keep", "ignore"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    encoding: str | None = None,
    order: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    control: str | None = None,
    alpha: float | None = None,
    test: Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"] | None = None,
    paired_by: str | Iterable[str] | None = None,
    folds: int | None = None,
    test_fraction: float | None = None,
    alternative: Literal["two-sided", "control-better", "control-worse"] | None = None,
    sigma: float | Mapping[str, float] | None = None,
    correction: Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"] | None = None,
    family: Literal["table", "problem", "study"] | None = None,
    simultaneous: bool | None = None,
    target: float | Mapping[str, float] | None = None,
    problem_targets: Mapping[str, Any] | None = None,
    margin: float | Mapping[str, float] | None = None,
    factor: str | Iterable[str] | None = None,
    rank_by: Literal["median", "mean"] | None = None,
    ranking_test: Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"] | None = None,
    count_dimensions: bool | None = None,
    classes: str | Any | None = None,
    normalize: str | PathLike | None = None,
    bayesian: bool | None = None,
    cutoff: float | Mapping[str, float] | None = None,
    cec_score: Literal["2017", "2021", "2022"] | None = None,
    reference_point: float | Mapping[str, float] | None = None,
    scaling: Literal["front", "none", "platemo"] | None = None,
    scott_knott: bool | None = None,
    at: float | Iterable[float] | None = None,
    trace: Literal["best", "logged", "mean"] | None = None,
    last: int | None = None,
    seed: int | None = None,
    venue: Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float | None = None,
    style: Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"] | None = None,
    marks: Literal["algorithm", "control"] | None = None,
    hide_inconclusive: bool | None = None,
    notation: Literal["fixed", "scientific"] | None = None,
    digits: int | None = None,
    flat: bool | None = None,
    panels: str | Iterable[str] | None = None,
    panels_width: Literal["column", "page"] | None = None,
    each_problem: bool | None = None,
    scale: Literal["auto", "linear", "log"] | None = None,
    curves: Literal["median", "mean"] | None = None,
    bands: Literal["auto", "all", "control", "none"] | None = None,
    colour: Mapping[str, object] | Iterable[str] | None = None,
    paper: Literal["a4", "letter"] | None = None,
    title: str | None = None,
    name: str | None = None,
    names: Mapping[Literal["algorithm", "problem", "metric", "group"], Any] | None = None,
    captions: Mapping[str, Any] | None = None,
    notes: Mapping[str, Any] | None = None,
    format: Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]] | None = None,
    no_figures: bool | None = None,
    templates: str | PathLike | None = None,
    force: bool | None = None,
) -> Inspection:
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

    Other Parameters
    ----------------
    better : Literal["lower", "higher"] | Mapping[str, Literal["lower", "higher"]]
        Whether lower or higher values are better. Well-known metrics need none.
    metric : str | Iterable[str]
        Analyse only this metric; a list gives several.
    column : Mapping[Literal["algorithm", "problem", "run", "metric", "value", "budget", "fold", "statistic", "ignore"], object] | Iterable[str]
        Give one field, or several, the role of algorithm, problem, run, fold, metric, value,
        budget, statistic or ignore. `inspect` lists the fields.
    pattern : str
        Take columns from file and folder names, as in '{algorithm}_{problem}.txt'.
    line : str | Iterable[str]
        Take results from the lines of logs, as in 'Best cost run {run}: {value}'; a list gives
        several.
    rows : Literal["algorithms", "problems", "runs", "steps"]
        What the rows are, in a table that does not say.
    across : Literal["algorithms", "problems", "runs", "metrics", "steps", "objectives"]
        What the columns of numbers are, in a table that does not say.
    group_by : str | Iterable[str]
        Make a set of tables for each value of this column, or each combination of several.
    where : Mapping[str, object] | Iterable[str]
        Keep only these rows; `*` matches anything; a list gives several.
    exclude : Mapping[str, object] | Iterable[str]
        Leave out these rows; `*` matches anything; a list gives several.
    failed : Literal["worst", "drop"]
        Rank a failed run behind all others, or leave it out.
    status : str | Iterable[str]
        The column that tells how each run ended, or none. Usual names need no option.
    success : str | Iterable[str]
        The statuses of runs that did not fail.
    cut_short : Literal["failed", "by-design"]
        What it means that a run's trace ends far before the others.
    violation : str | Iterable[str]
        The column of each run's constraint violation or feasibility, or none. Usual names need
        no option.
    violation_tolerance : float
        A run is feasible if its violation is at most X.
    objectives : str | Iterable[str]
        Each run is a front of points with these objectives: columns, or names for them.
    indicator : Literal["hv", "igd", "igd+", "epsilon"] | Iterable[Literal["hv", "igd", "igd+", "epsilon"]]
        Compute this from each run's front, in place of saved metrics; a list gives several.
        Fronts get hv and igd+ unless given.
    reference_front : str | Any | Any | PathLike
        The front that indicators are measured against, or that of all runs together.
    optimum : str | PathLike
        Each problem's best possible value, to subtract.
    floor : float | Mapping[str, float]
        Count magnitudes below X as 0. COCO and CEC errors have a floor of 1e-8, which 0
        removes.
    resolution : float | Mapping[str, float]
        Round values to multiples of X.
    keep_column : str | Iterable[str]
        Store these label columns in the archive, though the study does not use them.
    published_runs : int
        The number of runs behind published means, where the table does not give it.
    number_repeats : bool
        Take rows that repeat a problem's name as different problems.
    restarted : Literal["longest", "last", "mean"]
        Which copy to keep of runs or steps that are saved twice, or the mean of each step.
    letter_case : Literal["keep", "ignore"]
        Keep names apart that are spelled almost alike, as F01 and f1 are, or take them as one.
    decimal : Literal["point", "comma"]
        The decimal mark, where the numbers do not show it.
    encoding : str
        The encoding of text files, in place of the detected one.
    order : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        The order of algorithms, problems, metrics or groups; others follow.
    control : str
        Compare every algorithm with this one, instead of all pairs.
    alpha : float, default 0.05
        The significance level.
    test : Literal["wilcoxon", "brunner-munzel", "t", "student", "corrected-t", "ranked-t", "z", "tukey", "scheffe", "dunn", "nemenyi"]
        The test on each problem; wilcoxon unless given.
    paired_by : str | Iterable[str]
        Pair the runs that agree in these columns.
    folds : int
        The runs are folds of K-fold cross-validation.
    test_fraction : float
        The runs are resamples that hold out this share of the data.
    alternative : Literal["two-sided", "control-better", "control-worse"], default 'two-sided'
        Test in one direction only; needs a control.
    sigma : float | Mapping[str, float]
        The known standard deviation, for the z test.
    correction : Literal["holm", "bonferroni", "sidak", "hochberg", "shaffer", "finner", "bh", "none"], default 'holm'
        The correction for many comparisons.
    family : Literal["table", "problem", "study"], default 'table'
        Which comparisons are corrected together.
    simultaneous : bool
        Widen the intervals of a table so that all hold at once.
    target : float | Mapping[str, float]
        A run succeeds when its value is as good as X or better.
    problem_targets : Mapping[str, Any]
        Targets for single problems: metric, then problem, then value.
    margin : float | Mapping[str, float]
        Test for equivalence within ±X.
    factor : str | Iterable[str]
        Analyse this column as a parameter; a list gives several.
    rank_by : Literal["median", "mean"]
        What stands for an algorithm on a problem when ranking across problems.
    ranking_test : Literal["sign", "wilcoxon", "nemenyi", "mean-ranks", "quade", "aligned-ranks"]
        The post-hoc test across problems; sign unless given.
    count_dimensions : bool
        Count each dimension of a function as a problem of its own in the ranking.
    classes : str | Any
        Put the problems into classes by this column; in the settings file also by lists.
    normalize : str | PathLike
        Add scores over the suite. Each problem is scaled by two algorithms that score 0 and 1,
        by the ends in a file, by its worst and best run, or not at all.
    bayesian : bool
        Add the probabilities of better, equivalent within `margin`, and worse.
    cutoff : float | Mapping[str, float]
        A time of X or more, or a failed run, is unsolved. Adds solved counts and PAR scores.
    cec_score : Literal["2017", "2021", "2022"]
        Add the score of this year's CEC competition on bound-constrained problems.
    reference_point : float | Mapping[str, float]
        The bound of the hypervolume in the scaled objectives; 1.1 unless given.
    scaling : Literal["front", "none", "platemo"], default 'front'
        Scale objectives to the reference front, not at all, or as PlatEMO does.
    scott_knott : bool
        Add ranked clusters for each problem.
    at : float | Iterable[float]
        Compare traces at this budget; a list gives several.
    trace : Literal["best", "logged", "mean"]
        Read a trace as its best value so far, the value last logged, or the mean of its `last`
        records.
    last : int
        The number of records that trace="mean" averages.
    seed : int
        The seed of the bootstrap and other random draws.
    venue : Literal["article", "ieee", "acm", "acm-small", "lncs", "elsevier", "elsevier-5p", "neurips"] | float, default 'article'
        The document class that tables and figures must fit, or a text width such as 430pt.
    style : Literal["median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal", "cec"]
        What a cell of the main table shows.
    marks : Literal["algorithm", "control"], default 'algorithm'
        Whose win a + marks and the counts count: each algorithm's or the control's.
    hide_inconclusive : bool
        Print no ≈ in the cells of tables.
    notation : Literal["fixed", "scientific"]
        Print 56.9 or 5.69E+01; unless given, fixed where that suits a whole table.
    digits : int
        Significant digits.
    flat : bool
        Put all LaTeX files and figures directly in latex/, to copy beside a paper.
    panels : str | Iterable[str]
        The problems of a grid of plots for the main text.
    panels_width : Literal["column", "page"]
        Whether that grid takes one column or spans the page.
    each_problem : bool
        Give every problem its own figures and table, however many there are.
    scale : Literal["auto", "linear", "log"], default 'auto'
        The value axis of curves and box plots.
    curves : Literal["median", "mean"], default 'median'
        What a convergence curve follows.
    bands : Literal["auto", "all", "control", "none"], default 'auto'
        Which convergence curves have a band between their quartiles.
    colour : Mapping[str, object] | Iterable[str]
        An algorithm's colour, such as DE=red or DE=#0072b2.
    paper : Literal["a4", "letter"], default 'a4'
        The page size of the PDF.
    title : str
        The report's title.
    name : str
        A prefix for LaTeX labels and value keys, for several studies in one paper.
    names : Mapping[Literal["algorithm", "problem", "metric", "group"], Any]
        Display names of algorithms, problems, metrics or groups.
    captions : Mapping[str, Any]
        Captions, by a table's or figure's key.
    notes : Mapping[str, Any]
        Notes under tables, by the table's key.
    format : Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"] | Iterable[Literal["html", "latex", "pdf", "csv", "docx", "xlsx", "markdown", "png", "svg"]], default ('html', 'latex', 'pdf', 'csv')
        The formats to write, of html, latex, pdf, csv, docx, xlsx, markdown, png, svg; the
        first four unless given.
    no_figures : bool
        Draw no figures.
    templates : str | PathLike
        A folder of templates that replace the built-in ones.
    force : bool
        Replace files that were edited or are not ours.

    Examples
    --------
    >>> import ecreport
    >>> data = {"Ant": {"maze": [3, 1], "pond": [7, 9]}, "Bee": {"maze": [2, 4], "pond": [8, 6]}}
    >>> best = ecreport.inspect(data).readings[0]
    >>> analysis = ecreport.analyze(data, better="lower", **best.keywords)
    """

def load(
    archive: PathLike, *, verify: bool=True,
) -> Analysis:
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

def verify(
    archive: PathLike,
) -> list[str]:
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

def diff(
    old: PathLike, new: PathLike,
) -> list[str]:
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

def plan(
    *, a12: float | None=None, cohens_d: float | None=None, runs: int | None=None, power: float=0.8, alpha: float=0.05, comparisons: int=1,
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
