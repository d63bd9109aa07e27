"""Which runs are partners: those that agree in the pairing columns, never in their position."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ecreport.analysis.prepare.samples import Samples
from ecreport.model.errors import InputError
from ecreport.model.methods import pair_methods_of
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.stats.arrays import Ints
from ecreport.stats.batches import Ragged, batches


@dataclass(frozen=True, eq=False)
class Pairing:
    """Which runs of different samples are partners."""

    cohort: Ints
    """Samples of one cohort have the same subjects. Only a split-plot design has two in a block."""
    aligned: Ragged
    """Each sample's positions in `Samples.values`, by subject; −1 for a dropped run."""

    def matched(self, members: Ints) -> Iterator[tuple[Ints, Ints]]:
        """For rows of samples from one cohort, the subjects that have a value in all of them.

        Yields some rows, and positions in `Samples.values` of shape (rows, samples, subjects).
        """
        sizes = self.aligned.sizes[members[:, 0]]
        width = members.shape[1]
        for rows in batches(sizes, cost=sizes * width):
            positions = self.aligned.take(members[rows])
            complete = np.asarray((positions >= 0).all(axis=1, keepdims=True))
            counts = complete.sum(axis=(1, 2))
            for part in batches(counts):
                if counts[part[0]]:
                    kept = positions[part][complete[part].repeat(width, axis=1)]
                    yield rows[part], kept.reshape(len(part), width, -1)


def subject_labels(study: Study, paired_by: tuple[str, ...]) -> pd.DataFrame:
    """The columns in which partners agree, row for row beside the study's runs."""
    attributes = study.attributes
    return pd.DataFrame(
        {name: attributes[name] if name in attributes else study.runs["run"] for name in paired_by}
    )


def pairing_of(
    samples: Samples, subjects: Ints, labels: pd.DataFrame, settings: Settings, split_plot: bool
) -> Pairing:
    """Refuse a run with no partner, or with several."""
    recorded = samples.recorded
    subject, owner = subjects[recorded.values], recorded.owners
    repeats = np.flatnonzero((subject[1:] == subject[:-1]) & (owner[1:] == owner[:-1]))
    if len(repeats):
        raise InputError(
            f"'{samples.labels['algorithm'].iloc[owner[repeats[0]]]}' has several runs "
            f"{_place(samples, labels, repeats[0])}, so their partners are unclear. Add the "
            f"column that tells them apart: --paired-by {','.join(labels.columns)},COLUMN."
        )
    cohort = samples.block
    if split_plot:
        by_first = combined(samples.block, subject[recorded.starts])
        if np.bincount(by_first).max() > 1:
            cohort = by_first
    expected = np.bincount(cohort)[cohort[owner]]
    for within in (cohort, samples.block):
        partners = combined(within[owner], subject)
        if len(lonely := np.flatnonzero(np.bincount(partners)[partners] != expected)):
            partnered = owner[partners == partners[lonely[0]]]
            _refuse_lonely_run(samples, labels, settings, lonely[0], partnered)
    positions = np.where(samples.analysed, np.cumsum(samples.analysed) - 1, -1)
    if any(method.needs_complete_subjects for method in pair_methods_of(settings.test)):
        dropped = np.bincount(partners, ~samples.analysed & samples.present[owner])
        positions[(dropped[partners] > 0) & ~samples.binary[owner]] = -1
    return Pairing(cohort, Ragged(positions, recorded.sizes))


def combined(first: Ints, second: Ints) -> Ints:
    """A number for each distinct pair of numbers."""
    return np.asarray(pd.factorize(first * (second.max() + 1) + second)[0])


def _place(samples: Samples, labels: pd.DataFrame, run: int) -> str:
    sample = samples.labels.iloc[samples.recorded.owners[run]]
    values = labels.iloc[samples.recorded.values[run]]
    subject = ", ".join(f"{name}={value}" for name, value in values.items())
    group = f" in group '{sample['group']}'" if "group" in sample else ""
    return f"with {subject} on '{sample['problem']}'{group}"


def _refuse_lonely_run(
    samples: Samples, labels: pd.DataFrame, settings: Settings, run: int, partnered: Ints
) -> None:
    names = samples.labels["algorithm"]
    sample = samples.recorded.owners[run]
    lacking = np.setdiff1d(np.flatnonzero(samples.block == samples.block[sample]), partnered)
    if len(lacking):
        cause = f"has no partner: '{names.iloc[lacking[0]]}' has no such run"
    else:
        cause = "has partners, but the algorithms do not share all their runs"
    unpair = " If the runs are independent, leave out --paired-by." if settings.paired_by else ""
    raise InputError(
        f"The run of '{names.iloc[sample]}' {_place(samples, labels, run)} {cause}. Add the "
        f"missing runs, or use --exclude to leave out their problem or algorithm.{unpair}"
    )
