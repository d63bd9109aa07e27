"""Tells whether an archive holds an earlier state of a study, or another study altogether."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from ecreport.archive.container import open_archive
from ecreport.archive.contents import CONTENTS_PATH, SAMPLE_KEYS
from ecreport.archive.read import read_recorded_runs
from ecreport.archive.stored_settings import plain_settings
from ecreport.model.errors import InputError
from ecreport.model.reading_options import ReadingOptions
from ecreport.model.settings import Settings
from ecreport.model.study import Study

_FIRST_RUNS = 5
_FEWEST_DISTINCT = 3
_AGREEING_SHARE = 0.9


def shares_runs(path: Path, study: Study, settings: Settings) -> bool:
    """Whether the archive has some of this study's runs. One that cannot be read has none.

    Equal labels prove nothing, as most studies have a run 1 of DE on F1. Nor does one equal
    value, as many runs reach the optimum.
    """
    try:
        if _has_same_input(path, study, settings):
            return True
        stored = read_recorded_runs(path)
    except InputError:
        return False
    return _share_a_sample(stored, study.runs) or _share_an_algorithm(stored, study.runs)


def _has_same_input(path: Path, study: Study, settings: Settings) -> bool:
    """The same rows of the same files, however they were read and whichever metric was chosen."""
    with open_archive(path) as archive, archive.reading(CONTENTS_PATH):
        stored = json.loads(archive.read(CONTENTS_PATH))
    options = json.loads(json.dumps(plain_settings(settings, ReadingOptions)))
    match stored:
        case {"study": {"sources": [_, *_] as sources}, "settings": dict(earlier)}:
            hashes = {str(each.get("sha256")) for each in sources if isinstance(each, dict)}
            same_rows = all(earlier.get(name) == options[name] for name in ("where", "exclude"))
            return same_rows and hashes == {source.sha256 for source in study.sources}
    return False


def _share_a_sample(old: pd.DataFrame, new: pd.DataFrame) -> bool:
    """Some sample begins with the same varied values in both, under whatever names."""
    return bool(np.intersect1d(_sample_hashes(old), _sample_hashes(new)).size)


def _sample_hashes(runs: pd.DataFrame) -> pd.Series:
    keys = [key for key in SAMPLE_KEYS if key in runs]
    first = runs.groupby(keys, observed=True).head(_FIRST_RUNS)
    first = first.assign(value=pd.util.hash_array(first["value"].to_numpy()))
    values = first.groupby(keys, observed=True)["value"]
    return values.sum()[values.nunique() >= _FEWEST_DISTINCT]


def _share_an_algorithm(old: pd.DataFrame, new: pd.DataFrame) -> bool:
    """Nearly all of some algorithm's runs that both have, by their labels, have the same value."""
    keys = [key for key in (*SAMPLE_KEYS, "run") if key in old and key in new]
    before, after = (side[[*keys, "value"]].drop_duplicates(keys).dropna() for side in (old, new))
    both = before.merge(after, on=keys)
    agrees = both["value_x"] == both["value_y"]
    if agrees.all():
        return not both.empty
    by_algorithm = both.assign(agrees=agrees).groupby("algorithm", observed=True)
    varies = by_algorithm["value_x"].nunique() > 1
    return bool((varies & (by_algorithm["agrees"].mean() >= _AGREEING_SHARE)).any())
