"""Bayesian comparisons of each pair: across problems and, with folds, on each problem."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ecreport.analysis.compare.pairs import Pairs, TestSettings, batches_of, pairs_of
from ecreport.analysis.outcomes import outcome_names
from ecreport.analysis.prepare import PreparedStudy, Tables
from ecreport.analysis.rank.costs import CostTable, cost_tables
from ecreport.analysis.scores.scales import scales_of
from ecreport.model.errors import InputError
from ecreport.model.methods import BayesianTest
from ecreport.model.results.bayesian import BAYESIAN, BAYESIAN_DRAWS
from ecreport.model.results.compare import SUMMARY
from ecreport.stats import bayesian, means
from ecreport.stats.arrays import Floats, Ints

MOST_PLOTTED = 12
"""Pairs of one scope. Of more, those of the best algorithm with its closest rivals are plotted."""
_PAIRS_AT_ONCE = 200
_OUTCOMES = ("better", "equivalent", "worse")


def result_tables(prepared: PreparedStudy, earlier: Tables) -> Tables:
    samples = prepared.samples
    margins = prepared.for_samples(prepared.settings.margin)
    units = np.full(len(margins), np.nan)
    if prepared.settings.normalize:
        low, high = scales_of(prepared)
        units = np.abs(high - low)
    share_scale = ~np.isnan(margins) | ~np.isnan(units)
    # The lower end of a scale cancels in a difference, and leaving it in keeps ties exact.
    summary = earlier[SUMMARY][["median", "mean", "best", "worst"]]
    summary = summary.div(np.nan_to_num(units, nan=1.0), axis=0)
    rows, draws = [], []
    for table in cost_tables(prepared, summary, samples.scope):
        own, versus = table.pairs_that_met(prepared.control)
        if not len(own):
            continue
        pairs, margin = (own, versus), np.nan_to_num(margins[table.sample])
        if not share_scale[table.sample]:
            won, tied, lost = table.record(own, versus)
            found = bayesian.sign(won, tied, lost, prepared.settings.seed)
            rows.append(_across_problems(prepared, table, pairs, "sign", found))
            continue
        parts = _signed_rank(table, own, versus, margin, prepared.settings.seed)
        found = np.concatenate([part.probabilities for part in parts])
        rows.append(_across_problems(prepared, table, pairs, "signed-rank", found))
        if margin:
            draws.append(_draws(prepared, table, own, versus, margin))
    if prepared.design.test_fraction and prepared.blocks.pairing is not None:
        rows.append(_on_folds(prepared, np.nan_to_num(margins)))
    if not sum(map(len, rows)):
        raise InputError(
            "--bayesian compares two algorithms across problems that both ran, or on the folds of "
            "one problem, and this study has neither. If the runs are folds, add --folds K. "
            "Otherwise leave it out; --margin X alone tests for equivalence."
        )
    tables: Tables = {BAYESIAN: pd.concat(rows, ignore_index=True)}
    return tables | ({BAYESIAN_DRAWS: pd.concat(draws, ignore_index=True)} if draws else {})


def _signed_rank(
    table: CostTable, own: Ints, versus: Ints, margin: float, seed: int
) -> Iterator[bayesian.Posterior]:
    for start in range(0, len(own), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        differences = [
            column[kept]
            for mine, theirs, signs, shared in table.costs_by_function(own[part], versus[part])
            for column, kept in zip(
                bayesian.differences(theirs, mine, signs).T, shared.T, strict=True
            )
        ]
        yield bayesian.signed_rank(differences, margin, seed)


def _across_problems(
    prepared: PreparedStudy,
    table: CostTable,
    pairs: tuple[Ints, Ints],
    test: BayesianTest,
    probabilities: Floats,
) -> pd.DataFrame:
    samples = prepared.samples
    own, versus = (samples.algorithm_names(table.algorithms[side]) for side in pairs)
    problem = samples.labels["problem"].array.take(np.full(len(own), -1), allow_fill=True)
    columns = {"problem": problem, "algorithm": own, "versus": versus}
    scope = np.full(len(own), table.sample)
    return samples.table(scope, [], columns | _results(prepared, test, probabilities))


def _results(
    prepared: PreparedStudy, test: BayesianTest, probabilities: Floats
) -> dict[str, np.ndarray]:
    better, equivalent, worse = np.greater_equal(probabilities.T, 1 - prepared.settings.alpha)
    return {
        "test": np.full(len(probabilities), test),
        **{f"p_{name}": column for name, column in zip(_OUTCOMES, probabilities.T, strict=True)},
        "outcome": outcome_names(better.astype(np.int64) - worse),
        "equivalent": equivalent,
    }


def _draws(
    prepared: PreparedStudy, table: CostTable, own: Ints, versus: Ints, margin: float
) -> pd.DataFrame:
    if len(own) > MOST_PLOTTED:
        won, _, lost = table.record(own, versus)
        width = len(table.algorithms)
        net = np.bincount(own, won - lost, width) - np.bincount(versus, won - lost, width)
        place = np.argsort(np.argsort(-net, kind="stable"))
        leader, rival = np.sort([place[own], place[versus]], axis=0)
        kept = np.sort(np.lexsort((rival, leader))[: min(MOST_PLOTTED, width - 1)])
        own, versus = own[kept], versus[kept]
    chances = next(_signed_rank(table, own, versus, margin, prepared.settings.seed)).draws
    count, samples = chances.shape[2], prepared.samples
    columns = {
        "algorithm": samples.algorithm_names(table.algorithms[own].repeat(count)),
        "versus": samples.algorithm_names(table.algorithms[versus].repeat(count)),
        "draw": np.tile(np.arange(1, count + 1), len(own)),
        "better": chances[:, 0].ravel(),
        "worse": chances[:, 2].ravel(),
    }
    return samples.table(np.full(count * len(own), table.sample), [], columns)


def _on_folds(prepared: PreparedStudy, margins: Floats) -> pd.DataFrame:
    """The correlated t test of each pair on each problem; undefined where a fold has failed."""
    samples, fraction = prepared.samples, prepared.design.test_fraction or 0.0
    pairs = pairs_of(samples, prepared.control)
    is_value = np.array([measure.kind == "value" for measure in prepared.measures])
    pairs = pairs[is_value[samples.measure[pairs[:, 0]]]]
    found = np.full((len(pairs), 3), np.nan)
    settings = TestSettings(side=0, sigma=np.nan, test_fraction=fraction, seed=0)
    for rows, x, y in batches_of(prepared.blocks, pairs, paired=True):
        differences = Pairs(x, y, prepared.blocks, settings, np.empty(0)).differences
        contrast = means.paired(differences, fraction)
        advantage = contrast._replace(difference=-samples.sign[x.samples] * contrast.difference)
        found[rows] = bayesian.correlated_t(advantage, margins[x.samples])
    versus = {"versus": samples.algorithm_names(samples.algorithm[pairs[:, 1]])}
    columns = versus | _results(prepared, "correlated-t", found)
    return samples.table(pairs[:, 0], ["problem", "algorithm"], columns)
