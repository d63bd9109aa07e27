"""Values that their metric cannot have: codes for a failure, a turned sign, or another scale."""

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.option import EVERY_METRIC
from ecreport.model.settings import Settings
from ecreport.model.study import Study, run_name
from ecreport.readers.context import typed
from ecreport.readers.meaning.columns import NONE, is_named
from ecreport.readers.meaning.runs import input_name, numbered_by, of_metrics, with_failures
from ecreport.readers.words.metric_names import is_effort
from ecreport.readers.words.vocabulary import listed, words_of

_CODES = (-1, -99, -999, -9999)
_FAR_FROM_CODES, _FEWEST_PERCENT, _PERCENT = 10, 10, 100


def with_failure_codes(study: Study, settings: Settings, base: Study | None) -> Study:
    """Among costs or times that are all positive, -1 would be the best run."""
    values = study.runs["value"].to_numpy()
    if settings.status == NONE or not (is_code := values <= _CODES[0]).any():
        return study
    if base and base.runs["value"].isin(_CODES).any():
        return study  # The archive has them as results.
    is_code[is_code] = np.isin(values[is_code], _CODES)
    failed = np.zeros(len(values), bool)
    for name in (own.name for own in study.metrics if is_code.any()):
        rows = of_metrics(study, [name])
        if not (rows & is_code).any() or _is_among(name, "signed"):
            continue
        others, problems = rows & ~is_code & ~np.isnan(values), numbered_by(study, "problem")
        beside = values[others & np.isin(problems, problems[rows & is_code])]
        least = 0 if is_effort(name) or _is_among(name, "shares") else _FAR_FROM_CODES
        if len(beside) and beside.min() >= least and values[others].min() >= 0:
            failed |= rows & is_code
    if failed.any() and settings.failed is None:
        row = int(failed.argmax())
        raise InputError(
            f"{input_name(study)}: {run_name(study, row)} has {values[row]:g} among positive "
            f"values of '{study.runs['metric'].iloc[row]}', and may have failed. Add "
            "--failed worst to rank such runs last, --failed drop to leave them out, or --status "
            "none to keep them."
        )
    return with_failures(study, failed) if failed.any() else study


def refuse_other_scales(study: Study, settings: Settings) -> None:
    for metric in study.metrics:
        name, is_share = metric.name, _is_among(metric.name, "shares")
        if not (is_share or _is_among(name, "unsigned")) or not len(study.runs):
            continue
        runs = study.runs.loc[of_metrics(study, [name]), ["algorithm", "value"]]
        is_stated = is_named(name, [*settings.better]) or (
            EVERY_METRIC in settings.better and len(study.metrics) == 1
        )
        if metric.better == "lower" and not is_stated and runs["value"].max() < 0:
            raise InputError(
                f"{input_name(study)}: every value of '{name}' is negative. If its sign was "
                f"turned, as scikit-learn does, add --better {typed(f'{name}=higher')}, and else "
                f"--better {typed(f'{name}=lower')}."
            )
        if is_share and runs["value"].max() > 1:
            tops = runs.groupby("algorithm", observed=True)["value"].max()
            small, large = tops[tops <= 1], tops[tops > 1]
            # A random guess among many classes is below 1%, but far below.
            if len(small) and _FEWEST_PERCENT < large.min() < 2 * _PERCENT * small.max():
                raise InputError(
                    f"{input_name(study)}: '{name}' of {small.idxmax()} looks like a fraction, and "
                    f"that of {large.idxmax()} like a percentage. Write them alike."
                )


def _is_among(name: str, kind: str) -> bool:
    return not listed(kind, "metrics").isdisjoint(words_of(name))
