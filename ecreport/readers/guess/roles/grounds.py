"""Whether each role of a reading rests on evidence of its own, and not on the lack of a rival.

A reading that lacks such grounds may still be the best. It is then offered, and never taken.
"""

import re

import numpy as np

from ecreport.readers.fields import Field, find_field
from ecreport.readers.guess.roles.cut_names import (
    has_parts,
    hold_metrics,
    hold_variants,
    may_be_joined,
    may_name_variants,
)
from ecreport.readers.guess.roles.effects import MOST_COLUMNS, effect_in
from ecreport.readers.guess.roles.evidence import (
    HINTED,
    KNOWN,
    NAMED,
    are_amounts,
    numbers_in,
    share_a_name,
)
from ecreport.readers.guess.roles.named import is_operator, named_role
from ecreport.readers.guess.roles.odd_columns import is_near, stands_apart
from ecreport.readers.guess.roles.odd_labels import are_no_rivals, may_be_no_metrics
from ecreport.readers.guess.roles.order import order_across, order_down
from ecreport.readers.guess.roles.rivals import is_step_function
from ecreport.readers.guess.roles.scoring import Guess
from ecreport.readers.labels import (
    count_distinct,
    count_of,
    groups_of,
    renamed,
    starts_of,
    varies_in,
)
from ecreport.readers.numbers import counts_up
from ecreport.readers.reading import RUN_ROLES, SAMPLE_ROLES, Reading
from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.dates import may_hold_date
from ecreport.readers.words.metric_names import is_effort, is_metric, mentions_metric

_SLIGHT, _DECISIVE = 0.35, 0.8
"""Shares of the variance of ranks."""
_FEW_STEPS, _SOME_STEPS, _MANY_STEPS = 5, 10, 50
_MOST_MEASURES = 3
"""So few numbers that fall in every run may be a cost and a time."""
_USUAL_RUNS, _MOST_TRIALS = 31, 1000
_ENDS_IN_SIZE = re.compile(r"(?<![^\W_])\d+$|\dx\d+$")
_STAGES = words.word_set("round rounds cycle cycles stage milestone tick update updates")


def unfounded(guess: Guess, reading: Reading) -> list[Field]:
    """The fields whose role, or lack of one, is a question."""
    if guess.stack.tool:
        return []
    tests = {
        "budget": _is_budget,
        "run": _is_run,
        "problem": _is_problem,
        "algorithm": _is_algorithm,
        "metric": _is_metric,
    }
    found = [
        own
        for own, role in reading.roles
        if own in guess.scores and own not in guess.stated
        if own is not guess.row and own.levels > 1
        if (role in tests and not tests[role](own, guess, reading))
        or (role in ("algorithm", "problem", "size") and _are_bare_numbers(own, guess, reading))
    ]
    found += may_name_variants(guess, reading)
    runs = [own for own in reading.of("run") if own not in guess.stated]
    found += [
        f for f in runs if _may_be_steps(f, guess, reading) or _may_be_suite(f, guess, reading)
    ]
    rows = None if guess.row in guess.stated else reading.role_of(guess.row)
    if rows == "run":
        found += [own for own in reading.values if _is_pooled_setting(own, guess, reading)]
    if rows == "budget" and guess.positions.max() <= _MOST_MEASURES:
        found.append(guess.row)
    if reading.across == "budget" and len(reading.values) <= _MOST_MEASURES:
        is_named = any(words.role_of(own.word) for own in reading.of("budget"))
        is_named = is_named or all(own.word.isdecimal() for own in reading.values)
        found += [guess.whole] * (not is_named and guess.whole not in guess.stated)
    if rows == "problem" and guess.positions.max() < _FEW_STEPS and not reading.of("metric"):
        found.append(guess.row)  # A few unlike rows may as well be metrics.
    found += [own for own in guess.columns.labels if _is_dropped(own, guess, reading)]
    return [*dict.fromkeys(found)]


def _are_bare_numbers(one: Field, guess: Guess, reading: Reading) -> bool:
    """Numbers under a name that says nothing could be sizes, settings, runs or steps."""
    role = reading.role_of(one)
    if one.source == "header":
        return guess.scores[one][role] < 0 and not guess.is_bare and not guess.settings.rows
    if one.source != "column" or not (one.word and one.is_numeric) or one in guess.axes:
        return False
    tests = (words.role_of, words.hinted_role, words.is_size, words.is_parameter, words.is_symbol)
    score = guess.scores[one][role]
    if role == "size" and score == KNOWN:  # It stands before what may be columns of algorithms.
        problems = [own.labels for own in _down(reading, "problem")]
        is_idle = not varies_in(groups_of(problems, len(guess.stack)), one.labels.codes).any()
        is_placed = reading.across == "algorithm" and not counts_up(one.examples)
        # A deterministic algorithm gives one result on each problem, and one like the others'.
        is_like = reading.across == "algorithm" and is_near(one, reading.values)
        return not (((is_idle or is_placed) and not is_like) or words.is_size(one.word))
    return not (score >= HINTED or len(one.word) == 1 or any(test(one.word) for test in tests))


def _down(reading: Reading, *roles: str) -> list[Field]:
    return [own for own in reading.of(*roles) if own.source not in ("header", "row")]


def _samples(guess: Guess, reading: Reading) -> np.ndarray:
    """The number of each row's sample."""
    return groups_of([own.labels for own in _down(reading, *SAMPLE_ROLES)], len(guess.stack))


def _may_be_steps(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether positions without a name have a trend, as a noisy learning curve has."""
    is_heading = one.source == "header" and len(guess.header) == 1
    if one.word or reading.of("budget"):
        return False
    columns = [own.numbers.values for own in reading.values]
    if one in (guess.row, guess.columns.counter):
        labels = [f.labels for f in _down(reading, *SAMPLE_ROLES, *RUN_ROLES) if f is not one]
        groups = groups_of(labels, len(guess.stack))
        orders = [order_down(columns, groups)]
        if not reading.across and len(columns) > 1:
            # One metric may make progress beside others that do not. Times fall as caches fill.
            results = [c for c in reading.values[:MOST_COLUMNS] if not _is_time(c.word)]
            orders += [order_down([own.numbers.values], groups) for own in results]
    elif is_heading and guess.whole not in guess.stated and len(columns) > 1:
        orders = [order_across(columns)]
    else:
        return False
    is_numbered = is_heading and not guess.is_bare
    return any(
        (own.drifts and not is_numbered) or (own.leans and own.length >= _SOME_STEPS)
        for own in orders
    )


def _is_time(name: str) -> bool:
    return is_effort(name) and words.role_of(name) != "budget"


def _may_be_suite(one: Field, guess: Guess, reading: Reading) -> bool:
    """Where nothing names a problem, numbers in names or headings may be those of problems."""
    is_heading = one.source == "header"
    if one.word or one.source in ("column", "row") or (is_heading and guess.is_bare):
        return False
    if guess.has_problems or reading.of("problem") or (is_heading and guess.whole in guess.stated):
        return False
    if not (all(map(str.isdecimal, one.examples)) and _has("algorithm", guess, reading)):
        return False
    return 1 < one.levels < _SOME_STEPS or effect_in(one, guess, reading) > _SLIGHT


def _is_pooled_setting(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether rows that are taken for runs differ in what is named like a parameter."""
    is_asked = any(find_field(name, [one]) for name in guess.settings.metric)
    if reading.across or is_asked or one in guess.stated or not one.repeats:
        return False
    tests = (words.is_parameter, words.is_symbol, lambda n: words.hinted_role(n) == "algorithm")
    is_named = is_operator(one) or any(test(one.word) for test in tests)
    is_named = is_named and not mentions_metric(one.word)
    return (
        is_named
        and len(reading.values) > 1
        and varies_in(guess.groups, one.labels.codes).any().item()
    )


def _has(role: str, guess: Guess, reading: Reading) -> bool:
    return any(own is guess.row or own.levels > 1 for own in reading.of(role))


def _is_dropped(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether a field lacks a role, though it is of the design or named for one that is open."""
    is_free = not (reading.role_of(one) or one in guess.stated)
    if is_free and one.word in guess.stack.tables[0].design:
        return bool(varies_in(_samples(guess, reading), one.labels.codes).any())
    role = named_role(one)
    if role not in ("algorithm", "problem") or one.levels == 1 or reading.role_of(one):
        return False
    return one not in guess.stated and not _has(role, guess, reading)


def _is_budget(one: Field, guess: Guess, reading: Reading) -> bool:
    """Results also follow a size or a setting, and each limit may be an experiment of its own."""
    if one.source != "column" or not one.word or one in guess.axes or guess.settings.rows:
        return True
    is_named = guess.scores[one]["budget"] >= NAMED
    if all(is_effort(own.word) for own in reading.values) and not reading.of(*RUN_ROLES):
        return False
    may_count_runs = not reading.of(*RUN_ROLES) and _FEW_STEPS <= one.levels <= _USUAL_RUNS
    if (
        may_count_runs
        or words.role_of(one.word) == "clock"
        or "episode" in words.words_of(one.word)
    ):
        # Without any progress, these may be runs, their times, or the episodes of an evaluation.
        results = [c for c in reading.values[:MOST_COLUMNS] if not is_effort(c.word)]
        orders = [order_down([own.numbers.values], guess.groups) for own in results]
        if orders and not any(own.one_way or own.drifts or own.leans for own in orders):
            return False
    if is_named:
        is_counted = one.distinct >= _SOME_STEPS or one.numbers.values.min() <= 1
        return bool(is_counted or reading.of(*RUN_ROLES))
    columns = [own.numbers.values for own in reading.values]
    order = order_down(columns, guess.groups)
    is_long = order.drifts and order.length >= _MANY_STEPS
    if not _STAGES.isdisjoint(words.words_of(one.word)):
        return order.is_curve or is_long
    # Results also rise or fall with a size, but then they never stay the same for long.
    is_best_so_far = order.is_curve and order.rests
    return (is_best_so_far or is_long) if reading.of(*RUN_ROLES) else is_best_so_far and order.falls


def _is_run(one: Field, guess: Guess, reading: Reading) -> bool:
    """The number of a run says nothing about its value."""
    if one.source == "header" and guess.is_bare and not guess.settings.across:
        return not stands_apart(reading.values[-1], reading.values[:-1])
    if one.source == "header" or one in guess.axes:
        return True
    if one.source == "column" and not one.word:  # An index may also count problems.
        is_placed = not one.repeats or _has("problem", guess, reading)
        return is_placed or not effect_in(one, guess, reading) > _DECISIVE
    score, key = guess.scores[one]["run"], words.key_of(one.word)
    beside = [f for f in reading.of("run") if f is not one and f.word and f.levels > 1]
    if one.whole and _may_number_instances(one, guess, reading):
        return False
    if beside and key in ("date", "trial") and (key == "trial" or words.role_of(beside[0].word)):
        return False  # A run may have been made again, or have tried several settings.
    if one.source != "column" and all(map(words.is_experiment, one.examples)):
        return _has("algorithm", guess, reading)
    if key.startswith("trial"):  # Also a step of a bandit, or of a search for parameters.
        samples = _samples(guess, reading)
        # Parallel runs are written as they finish, so only the order of their numbers counts.
        order = np.argsort(one.numbers.values, kind="stable")
        columns = [own.numbers.values[order] for own in reading.values]
        is_trace = not reading.of("budget") and order_down(columns, samples[order]).leans
        # Repetitions differ in nothing but their results.
        is_search = not (reading.across or reading.of("budget")) and any(
            _is_tried(own) and varies_in(samples, own.labels.codes).any()
            for own in guess.stack.columns
        )
        return one.levels <= _MOST_TRIALS and not (is_trace or is_search)
    if score >= HINTED - 0.5 and not key.startswith("exp"):
        return True
    if {*one.examples} == {"0", "1"} or (
        one.source == "column" and not one.is_numeric and score < 1
    ):
        return False  # It may be a switch, or numbered variants such as `labels0`.
    is_symbol = len(key) == 1 and key not in "rijs"
    # Under an unknown name, a few numbers may be a setting and many the members of a population.
    is_unusual = one.source == "column" and not _FEW_STEPS <= one.levels <= _USUAL_RUNS
    is_setting = score < -1.5 or is_symbol or (is_unusual and not words.role_of(key))
    return not (is_setting or effect_in(one, guess, reading) > _SLIGHT)


def _may_number_instances(one: Field, guess: Guess, reading: Reading) -> bool:
    """The end of `20_5_1` or `tsp50_seed1` may, behind sizes or beside numbered runs."""
    problems = [own for own in reading.of("problem") if own.whole is one.whole]
    numbered = [own for own in reading.of("run") if own.word and own is not one]
    if one.word:
        is_open = bool(problems) and any(own.whole is not one.whole for own in numbered)
    elif numbered:
        return True
    else:
        is_open = bool(problems) and all(map(_ENDS_IN_SIZE.search, problems[-1].examples))
    # All algorithms agree on which instance is hard, but not on which run is lucky.
    return is_open and not effect_in(one, guess, reading, within=problems) < _SLIGHT


def _is_tried(column: Field) -> bool:
    name = column.word
    is_named = any(map(words.is_parameter, (name, *words.words_of(name)[-1:])))
    return (is_named or "threshold" in name.casefold()) and not named_role(column)


def _is_problem(one: Field, guess: Guess, reading: Reading) -> bool:
    """Names that differ only in a number may be batches of runs, unless their results differ."""
    scores = guess.scores[one]
    is_placed = named_role(one) or _has("algorithm", guess, reading) or reading.of("factor")
    are_whole = all(map(words.pattern("problem").fullmatch, one.examples))
    if not (is_placed or are_whole) and may_be_joined(one.examples):
        return False  # As in `berlin52_fast` and `eil51_slow`.
    if one.source == "header":  # A count beside columns of problems may be a size, or a metric.
        counts = [c for c in reading.values if c.is_whole and not words.is_problem(c.word)]
        counts = [own for own in counts if not is_step_function(own, reading.values)]
        others = [own for own in reading.values if own not in counts]
        are_known = others[1:] and all(words.is_problem(own.word) for own in others)
        if counts and others and (are_known or scores["problem"] < 1):
            return False
    if scores["problem"] >= 1:
        return True
    if reading.of("problem") == [one] and any(map(_is_no_problem, one.examples)):
        return False
    if one.whole and words.mostly(words.tells_of_method, one.examples):
        return False  # As in `ppo_default` and `ppo_tuned`.
    if _are_only_settings(reading.of("algorithm"), guess) and "algorithm" in scores:
        return False  # It may be a further setting, or the algorithms that were run with those.
    is_text = one.source == "column" and not one.is_numeric
    if is_text and (words.is_symbol(one.word) or _is_scattered(one)):
        return False
    headings = [own.word for own in reading.values]
    are_many = len(headings) >= (3 if one.levels > 3 else 2)
    if not reading.across and are_many and not any(map(mentions_metric, headings)):
        return False  # The columns may be the problems, and these names what is measured.
    if scores.get("run", -9) < -1:
        # Where nothing says what is measured, a few unknown names may.
        is_measured = reading.of("metric") or guess.settings.control or guess.settings.column
        return one.levels > 3 or bool(is_measured) or reading.across != "algorithm"
    return not effect_in(one, guess, reading) < _SLIGHT


def _is_no_problem(name: str) -> bool:
    return words.is_split(name) or words.key_of(name) in ("result", "results")


def _are_only_settings(fields: list[Field], guess: Guess) -> bool:
    """Whether only settings, and no names, tell the algorithms apart."""
    varying = [own for own in fields if own.levels > 1]
    weak = [f for f in varying if guess.scores[f]["algorithm"] < 1 and (f.word or f.is_numeric)]
    settings = {*weak, *filter(is_operator, varying)} - {*guess.stated}
    return 0 < len(varying) == len(settings)


def _is_scattered(column: Field) -> bool:
    """Whether its labels come neither in blocks nor equally often, as what runs find does."""
    codes = column.labels.codes
    counts = np.bincount(codes)
    return bool(counts.max() > 1.5 * counts.min() and 2 * starts_of(codes).sum() > len(codes))


def _is_metric(one: Field, guess: Guess, reading: Reading) -> bool:
    """Programs may have their own names for one result, so algorithms must share a metric."""
    if one.source != "header" and (algorithms := _down(reading, "algorithm")):
        groups = groups_of([own.labels for own in algorithms], len(guess.stack))
        if count_of(groups) > 1 and not varies_in(groups, one.labels.codes).any():
            return False
    if guess.whole in reading.of("metric") and may_be_no_metrics(one, guess):
        return False
    if one is guess.whole and (hold_variants(one) or _may_be_names(one, guess, reading)):
        return False
    if guess.scores[one]["metric"] >= 1:
        # Where the problems are lacking, `coverage_range_1.5` may be one.
        is_series = not one.word and bool(words.shared_stem(one.examples))
        is_series = is_series and not is_metric(words.shared_stem(one.examples))
        return not is_series or _has("problem", guess, reading)
    # Unknown headings may be the algorithms, unless another field surely is.
    claims = [guess.scores[f]["algorithm"] for f in reading.of("algorithm") if f.levels > 1]
    may_compete = one is guess.whole and max(claims, default=HINTED) < 1
    return not (may_compete or numbers_in(one.examples))


def _may_be_names(header: Field, guess: Guess, reading: Reading) -> bool:
    """A program under test may be called `Time`, and a technique beside `Random` `Coverage`."""
    known = list(filter(mentions_metric, header.examples))
    others = [name for name in header.examples if name not in known]
    if not _has("algorithm", guess, reading) and any(map(words.is_algorithm, others)):
        return True
    is_lone = len(known) == 1 and is_effort(known[0]) and len(others) >= _MOST_MEASURES
    return is_lone and not _has("problem", guess, reading)


def _may_be_tried_on(one: Field, guess: Guess, reading: Reading, has_problems: bool) -> bool:
    """Of two crossed fields, one may be what the other was tried on, as a classifier is."""
    others = [own for own in _down(reading, "algorithm") if own.levels > 1 and own is not one]
    is_beside_named = any(map(named_role, others))
    if one.source != "column":
        return one.source == "header" and is_beside_named
    is_rival = is_beside_named and (named_role(one) == "algorithm" or words.is_learner(one.word))
    is_grid = sum(map(is_operator, (one, *others))) > 1
    if is_grid or (has_problems and not is_rival):
        return False
    return any(
        count_distinct([own.labels, one.labels], len(guess.stack)) == own.levels * one.levels
        for own in others
    )


def _may_be_swapped(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether names such as `acs_income` only begin like algorithms, and differ as problems do."""
    problems = [own for own in reading.of("problem") if own.levels > 1]
    if not problems or any(guess.scores[own]["problem"] >= 1 for own in problems):
        return False
    if named_role(one) or words.hinted_role(one.word) == "algorithm" or guess.settings.control:
        return False
    starts = {re.split(r"[\W\d_]", name)[0] for name in filter(words.is_algorithm, one.examples)}
    is_known = len(starts) > 1 or any(map(words.is_algorithm, map(words.key_of, one.examples)))
    return not is_known and effect_in(one, guess, reading, alone=True) > 0.5


def _is_algorithm(one: Field, guess: Guess, reading: Reading) -> bool:
    has_problems = _has("problem", guess, reading) or _has("size", guess, reading)
    if _may_be_tried_on(one, guess, reading, has_problems) or _may_be_swapped(one, guess, reading):
        return False
    if one.levels > 2 and not has_problems and words.mostly(words.is_problem, one.examples):
        return words.mostly(words.is_algorithm, one.examples)
    if not has_problems and _may_hold_problems(one.examples, guess):
        return False
    if (guess.scores[one]["algorithm"] < NAMED and are_no_rivals(one)) or _is_tried_out(one, guess):
        return False
    if guess.scores[one]["algorithm"] <= 0 and not guess.settings.column:
        # Nothing but the lack of other algorithms speaks for it.
        is_prose = all(name.isalpha() and name.islower() and len(name) > 4 for name in one.examples)
        is_prose = is_prose or are_amounts(one.examples)
        # A size may as well be a setting, as the number of features is.
        is_placed = any(
            named_role(own)
            or (not words.is_size(own.word) and (own is guess.row or own.levels > 1))
            for own in reading.of("problem", "size")
        )
        if is_prose if one.source == "header" else one.word and not is_placed:
            return False
    if one.source == "column":
        # Its labels may also name a run, or the problem that the reading lacks.
        is_open = not (has_problems or named_role(one))
        if (is_open and has_parts(one)) or any(part.word in RUN_ROLES for part in one.parts):
            return False
        return not (_is_renamed_midway(one, guess, reading) or _is_tuned(one, guess, reading))
    names = one.examples
    if not one.word and hold_metrics(one, reading):
        return False
    if one.word or len(names) < 4:
        return True
    if words.mostly(may_hold_date, names):
        return False
    # A name that could not be cut into parts may still hold a problem, or the number of a run.
    has_numbers = words.mostly(lambda name: name[-1].isdigit(), names)
    is_complete = has_problems and (bool(reading.of(*RUN_ROLES)) or not has_numbers)
    return is_complete or not may_be_joined(names)


def _is_tried_out(one: Field, guess: Guess) -> bool:
    """Beside a single `algorithm`, an `optimizer` that keeps changing is what that one tries."""
    others = (own for own in guess.stack.columns if named_role(own) == "algorithm")
    is_beside = one.source == "column" and any(own.levels == 1 for own in others)
    return is_beside and bool(np.ptp(np.bincount(one.labels.codes))) and _is_scattered(one)


def _may_hold_problems(names: list[str], guess: Guess) -> bool:
    """Whether they are names such as `DE Sphere` and `GA Ackley`, or `GA_north` and `GA_lake`."""
    known = [frozenset(filter(words.is_problem, words.words_of(name)[1:])) for name in names]
    if 2 * sum(map(bool, known)) > len(names) and len({*known}) > 1:
        return True
    return not guess.has_problems and share_a_name(names, words.is_algorithm)


def _is_tuned(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether names such as `ARIMA(1, 0, 2)` hold what one algorithm chose for each problem."""
    plain = renamed(one.labels, lambda name: name.partition("(")[0])
    if len(plain.categories) == one.levels or not (problems := _down(reading, "problem", "size")):
        return False
    cells = groups_of([plain, *(own.labels for own in problems)], len(guess.stack))
    return not varies_in(cells, one.labels.codes).any()


def _is_renamed_midway(one: Field, guess: Guess, reading: Reading) -> bool:
    """Whether nearly every table is of one algorithm, and another shares its problems out."""
    stack = guess.stack
    if len(stack.tables) < _SOME_STEPS or not (problems := _down(reading, "problem")):
        return False
    tables = groups_of([stack.table], len(stack))
    mixed = varies_in(tables, one.labels.codes)
    if not 0 < _SOME_STEPS * mixed.sum() <= len(mixed):
        return False
    cells = groups_of([tables, *(own.labels for own in problems)], len(stack))
    return not varies_in(cells, one.labels.codes).any()
