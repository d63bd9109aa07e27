"""What every part of the report needs: the results, the settings, and what to call things."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ecreport.compose.figure_options import chosen_colours, chosen_panels
from ecreport.compose.scope import Scope, scopes_of
from ecreport.compose.text.naming import Naming, slugs
from ecreport.compose.text.numbers import DEFAULT_DIGITS, confidence, exact
from ecreport.compose.text.phrases import joined, listed, say
from ecreport.model.analysis import Analysis
from ecreport.model.grid import Series
from ecreport.model.results.classes import PROBLEM_CLASSES
from ecreport.model.results.compare import COMPARISONS
from ecreport.model.settings import Settings
from ecreport.model.study import ONLY_PROBLEM, UNNAMED_METRIC
from ecreport.model.text import Name, Text


class Subject(NamedTuple):
    """What a table, figure or section is about."""

    kind: str
    scope: Scope
    problem: str | None


class Context:
    """The results and the settings, with the display names and phrases that follow from them."""

    def __init__(self, analysis: Analysis, settings: Settings) -> None:
        self.analysis = analysis
        self.study = analysis.study
        self.design = analysis.design
        self.settings = settings
        self.alpha = settings.alpha
        self.digits = settings.digits or DEFAULT_DIGITS
        self.draws = not settings.no_figures
        self.naming = Naming(analysis, settings)
        self.scopes = list(scopes_of(analysis))
        self._derived = {s.measure.name: s.measure for s in self.derived_scopes}
        self._colours = {name: index for index, name in enumerate(self.study.algorithms)}
        self._chosen_colours = chosen_colours(self.study, settings)
        self.panels = chosen_panels(self.study, settings)
        self.subjects: dict[str, Subject] = {}
        """What each key that has been given out stands for."""
        self.findings: list[Text] = []
        """Those of the first page, once they are written; the terminal shows them too."""
        self._budget_slugs = slugs(
            {f"{scope.budget:.12g}" for scope in self.scopes if scope.budget}
        )

    @property
    def own_scopes(self) -> list[Scope]:
        """The scopes of the study's own metrics, without those that a target derives."""
        return [scope for scope in self.scopes if not scope.is_derived]

    @property
    def derived_scopes(self) -> list[Scope]:
        return [scope for scope in self.scopes if scope.is_derived]

    @cached_property
    def has_infeasible_runs(self) -> bool:
        runs = self.study.runs
        tolerance = self.settings.violation_tolerance
        ended_so = "violation" in runs and (runs["violation"] > tolerance).any()
        return bool(ended_so) or any(scope.has_infeasible_runs for scope in self.scopes)

    @cached_property
    def leading_scope(self) -> Scope:
        """The one whose rank diagram the summary shows: the first, at its largest budget."""
        first = next((scope for scope in self.own_scopes if scope.ranks), self.scopes[0])
        same = (first.measure, first.group, bool(first.ranks))
        return [s for s in self.scopes if (s.measure, s.group, bool(s.ranks)) == same][-1]

    @cached_property
    def all_compared_in_pairs(self) -> bool:
        """Every comparison has a share of pairs won. A split-plot study has some without."""
        table = self.analysis.table(COMPARISONS)
        return "pairs_won" in table and table["pairs_won"].count() == table["a12"].count()

    @cached_property
    def names_problems(self) -> bool:
        return self.study.problems != [ONLY_PROBLEM]

    @property
    def budget_unit(self) -> Name:
        return Name(self.study.budget_name or "budget")

    def algorithm(self, name: str) -> Name:
        return self.naming.name("algorithm", name)

    def algorithms(self, names: Iterable[str], most: int = 6) -> Text:
        return listed([self.algorithm(name) for name in names], most)

    def problem(self, name: str) -> Name:
        return self.naming.name("problem", name)

    def problem_in_prose(self, name: str) -> Text:
        """A problem's name in a sentence: `problem 7`, as a bare number would read as a count."""
        shown = self.problem(name)
        return ("problem ", shown) if shown.text.isdigit() else (shown,)

    def problems(self, names: Iterable[str], most: int = 6) -> Text:
        return listed([self.problem_in_prose(name) for name in names], most)

    def metric(self, name: str) -> Name:
        if name in self._derived and not self.naming.is_renamed("metric", name):
            measure = self._derived[name]
            source = self.metric(measure.source).text
            what = "success rate" if measure.kind == "success" else "time to the target"
            return Name(f"{what} in {source}" if len(self.study.metrics) > 1 else what)
        return self.naming.name("metric", name)

    def series(self, algorithm: str) -> Series:
        return Series(
            self.algorithm(algorithm).text,
            self._colours[algorithm],
            algorithm == self.design.control,
            self._chosen_colours.get(algorithm),
        )

    def group(self, name: str) -> Text:
        shown = self.naming.name("group", name)
        if self.naming.is_renamed("group", name):
            return (shown,)
        if self.study.group_parts and name in self._group_parts:
            values = map(Name, self._group_parts[name])
            pairs = zip(map(Name, self.study.group_parts), values, strict=True)
            return joined([(column, " = ", value) for column, value in pairs], ", ")
        return say("{column} = {value}", column=Name(self.study.group_name or "group"), value=shown)

    @cached_property
    def _group_parts(self) -> dict[str, tuple[str, ...]]:
        first_runs = self.study.runs["group"].drop_duplicates()
        parts = self.study.attributes.loc[first_runs.index, list(self.study.group_parts)]
        return dict(zip(first_runs, parts.itertuples(index=False, name=None), strict=True))

    def budget(self, amount: float) -> Text:
        return say("{unit} = {amount}", amount=exact(amount), unit=self.budget_unit)

    def setting_of(self, scope: Scope) -> Text:
        """The group and the budget, where there are any."""
        group = () if scope.group is None else self.group(scope.group)
        return joined([group, () if scope.budget is None else self.budget(scope.budget)], ", ")

    def title(self, scope: Scope, metric: str | None = None) -> Text:
        """A scope's name: `error`, or `error (D = 10)`."""
        name, setting = self.metric(metric or scope.measure.name), self.setting_of(scope)
        return say("{name} ({setting})", name=name, setting=setting) if setting else (name,)

    def for_metric(self, scope: Scope) -> Text:
        """` for error (D = 10)`, or nothing where that would only say `for value`."""
        title = self.title(scope)
        return () if title == (Name(UNNAMED_METRIC),) else say(" for {title}", title=title)

    def runners_up(self, scope: Scope, results: dict[str, str]) -> Text:
        """`, followed by A with 3, B with 2 and 5 more`, for algorithms in order with a result."""
        most = 3 if len(results) > 4 else 4
        named = [
            joined([self.algorithm(name), f" with {result}"])
            for place, (name, result) in enumerate(results.items())
            if place < most or name == scope.control
        ]
        return joined([", followed by ", listed(named, total=len(results))]) if results else ()

    def heading(self, scope: Scope) -> Text:
        """The title, with a capital if its first word is ours."""
        title = self.title(scope)
        if not scope.is_derived or self.naming.is_renamed("metric", scope.measure.name):
            return title
        name = self.metric(scope.measure.name).text
        return (Name(name[0].upper() + name[1:]), *title[1:])

    def on_problem(self, problem: str) -> Text:
        """` on F1`, or nothing when the study names no problem."""
        return say(" on {name}", name=self.problem_in_prose(problem)) if self.names_problems else ()

    def key(
        self,
        kind: str,
        scope: Scope,
        problem: str | None = None,
        part: str = "",
        over_groups: bool = False,
    ) -> str:
        slug = self.naming.slug
        key = self.naming.key(
            kind,
            slug("metric", scope.measure.name),
            "" if scope.group is None or over_groups else slug("group", scope.group),
            f"at-{self._budget_slugs[f'{scope.budget:.12g}']}" if scope.budget else "",
            slug("problem", problem) if problem is not None and self.names_problems else "",
            part,
        )
        self.subjects[key] = Subject(kind, scope, problem)
        return key

    @property
    def interval_kind(self) -> str:
        """`95%` or `simultaneous 95%`, to stand before `interval`."""
        level = confidence(self.alpha)
        return f"simultaneous {level}" if self.settings.simultaneous else level

    @property
    def problem_stubs(self) -> tuple[Text, ...]:
        parts = self.study.problem_parts if self._problem_parts else ()
        if not self.names_problems:
            return ((),)
        return tuple((Name(part),) for part in parts) or (("Problem",),)

    def problem_labels(self, problem: str) -> tuple[Text, ...]:
        """A problem's cells in the stubs of a table: one for each part of a composite name."""
        if not self.names_problems:
            return ((),)
        if not self._problem_parts:
            return ((self.problem(problem),),)
        return tuple((self.problem(part),) for part in self._problem_parts[problem])

    def in_bands(self, problems: Sequence[str]) -> list[tuple[str, Text]]:
        """The problems in the order of a table's rows, each with the label of its class."""
        if not self._classes:
            return [(problem, ()) for problem in problems]
        order = self.analysis.table(PROBLEM_CLASSES)["problem_class"].cat.categories
        members: dict[str, list[str]] = {name: [] for name in order}
        for problem in problems:
            members[self._classes[problem]].append(problem)
        return [(problem, (Name(name),)) for name, own in members.items() for problem in own]

    @cached_property
    def _classes(self) -> dict[str, str]:
        rows = PROBLEM_CLASSES.rows(self.analysis.table(PROBLEM_CLASSES))
        return {row.problem: row.problem_class for row in rows}

    @cached_property
    def _problem_parts(self) -> dict[str, tuple[str, ...]]:
        study = self.study
        renamed = any(self.naming.is_renamed("problem", name) for name in study.problems)
        if len(study.problem_parts) < 2 or renamed:
            return {}
        first_runs = study.runs["problem"].drop_duplicates()
        if len(first_runs) < len(study.problems):
            return {}
        parts = study.attributes.loc[first_runs.index, list(study.problem_parts)]
        return dict(zip(first_runs, parts.itertuples(index=False, name=None), strict=True))
