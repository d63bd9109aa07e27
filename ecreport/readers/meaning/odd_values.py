"""Values that their metric cannot have: codes for a failure, a turned sign, or another scale."""

import numpy as np

from ecreport.model.errors import InputError
from ecreport.model.option import EVERY_METRIC
from ecreport.model.settings import Settings
from ecreport.model.study import Study, run_name
from ecreport.readers.context import typed
from ecreport.readers.meaning.columns import NONE, is_named
from ecreport.readers.meaning.runs import input_name, numbered_by, of_metrics, with_failures
from ecreport.readers.words.metric_names import direction_of, is_effort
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
    # What has failed in an archive stays so, whatever the new runs are like.
    stored = base.runs if base and "discarded" in base.runs else None
    known = set() if stored is None else {*stored["metric"][stored["discarded"].isin(_CODES)]}
    for name in (own.name for own in study.metrics if is_code.any()):
        rows = of_metrics(study, [name])
        if name in known or _has_codes(study, name, rows & is_code, rows & ~is_code):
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


def _has_codes(study: Study, metric: str, codes: np.ndarray, others: np.ndarray) -> bool:
    values = study.runs["value"].to_numpy()
    others = others & ~np.isnan(values)
    if not codes.any() or _is_among(metric, "signed") or (values[others] < 0).any():
        return False
    problems = numbered_by(study, "problem")
    beside = values[others & np.isin(problems, problems[codes])]
    is_sure = is_effort(metric) or _is_share(metric) or values[codes].max() < _CODES[0]
    return bool(len(beside)) and bool(is_sure or beside.min() >= _FAR_FROM_CODES)


def refuse_other_scales(study: Study, settings: Settings) -> None:
    """A direction that is given with the metric's name says that its values are as meant."""
    for metric in (own for own in study.metrics if not is_named(own.name, [*settings.better])):
        name = metric.name
        is_unsigned = _is_among(name, "unsigned") and not _is_among(name, "signed")
        if not (is_unsigned or _is_share(name)):
            continue
        runs = study.runs.loc[of_metrics(study, [name]), ["algorithm", "value"]]
        higher, lower = (typed(f"{name}={own}") for own in ("higher", "lower"))
        is_stated = EVERY_METRIC in settings.better and len(study.metrics) == 1
        if is_unsigned and metric.better == "lower" and not is_stated and runs["value"].max() < 0:
            raise InputError(
                f"{input_name(study)}: every value of '{name}' is negative. If its sign was "
                f"turned, as scikit-learn does, add --better {higher}, and else --better {lower}."
            )
        if not is_unsigned and runs["value"].max() > 1:
            tops = runs.groupby("algorithm", observed=True)["value"].max()
            small, large = tops[tops <= 1], tops[tops > 1]
            if len(small) and _FEWEST_PERCENT < large.min() < 2 * _PERCENT * small.max():
                raise InputError(
                    f"{input_name(study)}: '{name}' of {small.idxmax()} looks like a fraction, and "
                    f"that of {large.idxmax()} like a percentage. Write them alike or, if they are "
                    f"as meant, add --better {higher}."
                )


def _is_share(name: str) -> bool:
    return _is_among(name, "shares") and direction_of(name) == "higher"


def _is_among(name: str, kind: str) -> bool:
    return not listed(kind, "metrics").isdisjoint(words_of(name))
