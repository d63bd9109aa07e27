"""The `comparisons` and `wins` tables: each pair of samples tested, corrected and judged."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ecreport.analysis.compare.pair_tests import PAIR_TESTS
from ecreport.analysis.compare.pairs import Pairs, TestSettings, batches_of
from ecreport.analysis.compare.wins import wins_table
from ecreport.analysis.families import corrected, family_of, family_sizes
from ecreport.analysis.grouping import interval_alphas
from ecreport.analysis.outcomes import above_zero, outcome_names, snapped, verdicts
from ecreport.analysis.prepare.blocks import Blocks
from ecreport.model.analysis import Design, Measure
from ecreport.model.methods import PAIR_METHODS, pair_test_for
from ecreport.model.option import for_metric
from ecreport.model.settings import Settings
from ecreport.stats import effects
from ecreport.stats.arrays import Bools, Floats, Ints, Side
from ecreport.stats.batches import batches
from ecreport.stats.brunner_munzel import DRAWS, brunner_munzel
from ecreport.stats.means import effective_size
from ecreport.stats.proportions import wilson
from ecreport.stats.ranks import FAILED_KEY, INFINITE_KEY

Columns = dict[str, NDArray[Any]]

_DIFFERENCE = ("difference", "difference_low", "difference_high")
_NUMBERS = ("statistic", "p", "favour", "df", "a12", "cohens_d", "glass_delta", "p_equivalence")
_WHERE_THEY_APPLY = ("pairs_won", "p_studentised")
_FULLY_DRAWN_SHAPES = 8
"""Pairs of sample sizes. Each needs its own permutations, so more of them share the draws."""
_WORSE_SIDE = {"two-sided": 0, "control-better": 1, "control-worse": -1}


class Compared(NamedTuple):
    """The tables `comparisons` and `wins`, and which samples another has beaten."""

    comparisons: pd.DataFrame
    wins: pd.DataFrame
    beaten: Bools
    """For each sample, whether another is significantly better."""


def compare(
    blocks: Blocks,
    pairs: Ints,
    measures: tuple[Measure, ...],
    settings: Settings,
    design: Design,
    test_fraction: float,
    progress: Callable[[float], None],
) -> Compared:
    """Test the pairs. The intervals of the effect sizes allow for `test_fraction`."""
    samples = blocks.samples
    own, versus = pairs.T
    alpha = interval_alphas(samples.labels.take(own), settings)
    found = _test_all(blocks, pairs, alpha, measures, settings, design, progress)
    families = family_of(samples.labels, settings.family)[own]
    counted = {"reported": families, "problem": family_of(samples.labels, "problem")[own]}

    def in_family(name: str, raw: Floats, covered: Bools, for_difference: bool = True) -> Floats:
        p, all_pairs = above_zero(raw), for_difference and design.control is None
        if name != "none":
            p = corrected(
                p, counted[name], samples.block[own], covered, settings.correction, all_pairs
            )
        return snapped(p, settings.alpha)

    def in_each_family(
        raw: Floats, covered: Bools, for_difference: bool = True
    ) -> dict[str, Floats]:
        return {name: in_family(name, raw, covered, for_difference) for name in (*counted, "none")}

    adjusted = in_each_family(found["p"], found["covered"])
    p = adjusted["none"]
    verdict = {k: verdicts(v, found["favour"], settings.alpha) for k, v in adjusted.items()}
    n, n_versus = (effective_size(found[name], test_fraction) for name in ("n", "n_versus"))
    _, a12_low, a12_high = effects.a12_interval(found["a12"], n, n_versus, alpha)
    paired = ~np.isnan(found["pairs_won"])
    columns = {
        "versus": samples.algorithm_names(samples.algorithm[versus]),
        **{name: found[name] for name in ("test", "method", "statistic")},
        "p": p,
        "p_adjusted": adjusted["reported"],
        "family_size": family_sizes(p, families),
        "outcome": outcome_names(verdict["reported"]),
        "a12": found["a12"],
        "a12_low": a12_low,
        "a12_high": a12_high,
        "magnitude": effects.magnitude(np.where(paired, found["pairs_won"], found["a12"])),
        **{name: found.pop(name) + 0.0 for name in (*_DIFFERENCE, "cohens_d", "glass_delta", "df")},
        **{name: np.nan_to_num(found[name]).astype(np.int64) for name in ("n", "n_versus")},
    }
    nowhere = np.zeros(len(p), dtype=bool)
    equivalent = dict.fromkeys(verdict, nowhere)
    if settings.margin:
        p_margin = in_each_family(found["p_equivalence"], nowhere, for_difference=False)
        equivalent = {name: values <= settings.alpha for name, values in p_margin.items()}
        columns["p_equivalence"] = p_margin["none"]
        columns["p_equivalence_adjusted"] = p_margin["reported"]
        columns["equivalent"] = equivalent["reported"]
    if paired.any():
        won = wilson(found["pairs_won"], n, alpha)
        columns |= dict(zip(("pairs_won", "pairs_won_low", "pairs_won_high"), won, strict=True))
    if not np.isnan(found["p_studentised"]).all():
        # Other tests of the family keep their own p-values, so that it keeps its size.
        checked = ~np.isnan(found["p_studentised"])
        raw = np.where(checked, found["p_studentised"], found["p"])
        studentised = np.where(checked, in_family("reported", raw, found["covered"]), np.nan)
        columns["p_studentised"] = studentised
        columns["unconfirmed"] = (verdict["reported"] != 0) & (studentised > settings.alpha)
    beaten = np.zeros(len(samples.sign), dtype=bool)
    beaten[own[verdict["reported"] < 0]] = beaten[versus[verdict["reported"] > 0]] = True
    del found, adjusted, n, n_versus  # With millions of pairs they take a gigabyte.
    wins = wins_table(samples, pairs, verdict, equivalent)
    return Compared(samples.table(own, ["problem", "algorithm"], columns, copy=False), wins, beaten)


def _test_all(
    blocks: Blocks,
    pairs: Ints,
    alpha: Floats,
    measures: tuple[Measure, ...],
    settings: Settings,
    design: Design,
    progress: Callable[[float], None],
) -> Columns:
    """What each pair gives by itself, before any correction."""
    count, done = len(pairs), 0
    found: Columns = {
        name: np.full(count, np.nan) for name in (*_NUMBERS, *_DIFFERENCE, *_WHERE_THEY_APPLY)
    }
    found |= {name: np.zeros(count) for name in ("n", "n_versus")}
    found |= {name: _shared(np.array(["undefined"])).repeat(count) for name in ("test", "method")}
    found["covered"] = np.zeros(count, dtype=bool)
    draws = _draws_for_each_shape(blocks.samples.values.sizes[pairs])
    for rows, measure, test in _by_test(blocks, pairs, measures, settings):
        found["test"][rows], found["covered"][rows] = test, PAIR_METHODS[test].covers_problem
        sign = 1 if measure.better == "lower" else -1
        test_settings = TestSettings(
            side=cast(Side, _WORSE_SIDE[settings.alternative] * sign),
            sigma=for_metric(settings.sigma, measure.name) or np.nan,
            test_fraction=design.test_fraction or 0.0,
            seed=settings.seed,
        )
        margin = for_metric(settings.margin, measure.name) if measure.kind == "value" else None
        for part, x, y in batches_of(blocks, pairs[rows], PAIR_METHODS[test].paired):
            batch = Pairs(x, y, blocks, test_settings, alpha[rows[part]])
            for name, values in _test_batch(batch, test, sign, margin).items():
                found[name][rows[part]] = values
            if PAIR_METHODS[test].assumes_equal_spread:
                found["p_studentised"][rows[part]] = brunner_munzel(
                    batch.overlap, test_settings.side, settings.seed, draws, given_ties=False
                ).p
            progress((done := done + len(part)) / count)
    return found


def _shared(words: NDArray[Any]) -> NDArray[np.object_]:
    """The words with one object for each distinct one, as millions would fill the memory."""
    codes, distinct = pd.factorize(words)
    return np.asarray(distinct, dtype=object)[codes]


def _draws_for_each_shape(sizes: Ints) -> int:
    shapes = len(pd.unique(sizes[:, 0] * (sizes.max(initial=0) + 1) + sizes[:, 1]))
    return max(DRAWS * _FULLY_DRAWN_SHAPES // max(shapes, _FULLY_DRAWN_SHAPES), DRAWS // 20)


def _by_test(
    blocks: Blocks, pairs: Ints, measures: tuple[Measure, ...], settings: Settings
) -> Iterator[tuple[Ints, Measure, str]]:
    """The rows of `pairs` that share a measure and a test, with both.

    In a split-plot design, treatments with different subjects meet as independent samples.
    """
    measure_of = blocks.samples.measure[pairs[:, 0]]
    apart = np.zeros(len(pairs), dtype=bool)
    if blocks.pairing is not None:
        apart = np.ptp(blocks.pairing.cohort[pairs], axis=1) > 0
    for rows in batches(measure_of, apart):
        measure = measures[measure_of[rows[0]]]
        test = measure.test
        if apart[rows[0]]:
            options = PAIR_METHODS[test].options
            option = settings.test if settings.test in options else options[0]
            test = cast(str, pair_test_for(option or "", paired=False))
        yield rows, measure, test


def _test_batch(pairs: Pairs, name: str, sign: int, margin: float | None) -> dict[str, Any]:
    """The columns that one test gives for a batch of pairs, before any correction."""
    test, method = PAIR_TESTS[name], PAIR_METHODS[name]
    x, y, samples = pairs.x, pairs.y, pairs.blocks.samples
    tested = test.run(pairs)
    if method.paired and not method.covers_problem:
        identical = pairs.tied.all(axis=1)
    else:
        identical = samples.constant[x.samples] == samples.constant[y.samples]
    p = np.where(identical, 1.0, tested.p)
    estimate, low, high = test.difference(pairs)
    difference = np.array([np.where(identical, 0.0, estimate), low, high])
    difference[_rests_on_failed_runs(difference, pairs)] = np.nan
    # A one-sided test cannot conclude the opposite, however its null distribution leans.
    lean = np.where(tested.lean * pairs.settings.side < 0, 0.0, tested.lean)
    columns = {
        "statistic": np.where(identical & np.isnan(tested.statistic), 0.0, tested.statistic),
        "p": p,
        "favour": -sign * lean,
        "method": _shared(
            np.select([identical, np.isnan(p)], ["identical", "undefined"], tested.method)
        ),
        "df": np.where(np.isnan(tested.p), np.nan, tested.df),
        "cohens_d": effects.cohens_d(x.moments, y.moments),
        "glass_delta": effects.glass_delta(x.moments, y.moments),
        "n": x.moments.n,
        "n_versus": y.moments.n,
        **dict(zip(_DIFFERENCE, difference, strict=True)),
    }
    if count := x.keys.shape[1] * y.keys.shape[1]:
        columns["a12"] = (count / 2 - sign * pairs.overlap.excess) / count
    if method.paired and count:
        columns["pairs_won"] = (1 - sign * np.sign(x.keys - y.keys).mean(axis=1)) / 2
    if margin is not None:
        run = PAIR_TESTS[method.equivalence_by or name].run
        columns["p_equivalence"] = np.maximum(
            run(pairs.shifted(margin, 1)).p, run(pairs.shifted(-margin, -1)).p
        )
    return columns


def _rests_on_failed_runs(difference: Floats, pairs: Pairs) -> Bools:
    """Which differences depend on a failed or infeasible run, which has a rank but no size."""
    keys = np.abs(pairs.x.keys), np.abs(pairs.y.keys)
    x, y = (np.count_nonzero(own > INFINITE_KEY, axis=1) for own in keys)
    if not (has_failed := x + y > 0).any():
        return np.zeros(difference.shape, dtype=bool)
    both_unbounded = np.isinf(pairs.x.values).any(axis=1) & np.isinf(pairs.y.values).any(axis=1)
    no_real_zero = both_unbounded & (pairs.overlap.tied == x * y)
    # Two such runs would count as a difference of 0, though their violations differ.
    infeasible = ((np.hstack(keys) > INFINITE_KEY) & (np.hstack(keys) < FAILED_KEY)).any(axis=1)
    unsized = np.isinf(difference) | (no_real_zero & (difference == 0))
    return np.asarray(has_failed & (unsized | (both_unbounded & infeasible)))
