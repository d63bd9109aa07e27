"""The conclusions that differ between two analyses."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ecreport.archive.matching import Matched, match
from ecreport.archive.wording import RowValues, context, place, rows_of, shown
from ecreport.model.analysis import Analysis
from ecreport.model.results import result_tables
from ecreport.model.results.declaration import MIRRORED, SCOPE, Conclusion, ResultTable

_PAIR = ["algorithm", "versus"]


def changed_conclusions(old: Analysis, new: Analysis) -> Iterator[str]:
    """A line for each change in what the result tables declare as their conclusions."""
    known = result_tables()
    tables = [known[name] for name in new.tables if name in old.tables and name in known]
    declared = [(table, conclusion) for table in tables for conclusion in table.conclusions]
    for table, conclusion in sorted(declared, key=lambda entry: entry[1].kind != "pairs"):
        if conclusion.kind == "pairs":
            yield from _changed_pairs(_pair_outcomes(old, new, table), conclusion.title)
            continue
        before, after = (_verdicts(analysis, table, conclusion) for analysis in (old, new))
        matched = match(before, after, table.identity)
        for was, now in _changed_verdicts(matched):
            yield f"{conclusion.title}{context(was, matched.keys)}: {_verdict_change(was, now)}"


def _changed_pairs(pairs: Matched, title: str) -> Iterator[str]:
    on_problems = "problem" in pairs.keys
    for before, after in _changed_verdicts(pairs):
        subject = place(before, ("algorithm", "problem") if on_problems else _PAIR)
        against = [f"against {shown(before['versus'])}"] if on_problems else []
        details = context(before, SCOPE, *against, *_p(before, after))
        yield f"{subject} {title}".rstrip() + f": {_verdict_change(before, after)}{details}"
    if on_problems:
        yield from _tallies(f"New {title}".rstrip(), pairs.added)
        yield from _tallies(f"No longer made {title}".rstrip(), pairs.removed)


def _changed_verdicts(matched: Matched) -> Iterator[tuple[RowValues, RowValues]]:
    turned = matched.differing()["verdict"]
    return zip(rows_of(matched.old[turned]), rows_of(matched.new[turned]), strict=True)


def _verdict_change(before: RowValues, after: RowValues) -> str:
    return f"{shown(before['verdict'])} → {shown(after['verdict'])}"


def _p(before: RowValues, after: RowValues) -> Sequence[str]:
    values = before.get("p_adjusted", np.nan), after.get("p_adjusted", np.nan)
    return [] if np.isnan(values).any() else ["adjusted p {:.3g} → {:.3g}".format(*values)]


def _pair_outcomes(old: Analysis, new: Analysis, table: ResultTable[Any]) -> Matched:
    before, after = _outcomes(old.table(table)), _outcomes(new.table(table))
    # Another control or another order names the same pair the other way round.
    known = pd.MultiIndex.from_frame(before[_PAIR])
    reversed_pairs = pd.MultiIndex.from_frame(after[_PAIR[::-1]]).isin(known)
    flipped = after[reversed_pairs].rename(columns=dict(zip(_PAIR, _PAIR[::-1], strict=True)))
    flipped["verdict"] = flipped["verdict"].replace(MIRRORED)
    after.loc[reversed_pairs, [*_PAIR, "verdict"]] = flipped[[*_PAIR, "verdict"]]
    return match(before, after, table.identity)


def _outcomes(table: pd.DataFrame) -> pd.DataFrame:
    rows = table[_has_pair(table)]
    kept = [name for name in (*SCOPE, "problem", *_PAIR, "p_adjusted") if name in rows]
    verdict = rows["outcome"].astype(object)
    if "equivalent" in rows:
        verdict = verdict.mask(rows["equivalent"] & (verdict == "inconclusive"), "equivalent")
    return rows[kept].astype(dict.fromkeys(_PAIR, object)).assign(verdict=verdict)


def _has_pair(table: pd.DataFrame) -> pd.Series:
    return table["outcome"].notna() & (table["outcome"] != "")


def _tallies(title: str, rows: pd.DataFrame) -> Iterator[str]:
    keys = [key for key in (*SCOPE, *_PAIR) if key in rows]
    for names, own in rows.groupby(keys, observed=True, sort=False):
        across, verdicts = own["problem"].isna(), own["verdict"]
        parts = [f"{word} across problems" for word in verdicts[across]]
        parts += [f"{word} on {count}" for word, count in verdicts[~across].value_counts().items()]
        counts = ", ".join(parts)
        yield f"{title}: {place(dict(zip(keys, names, strict=True)), keys)}: {counts}"


def _verdicts(
    analysis: Analysis, declared: ResultTable[Any], conclusion: Conclusion
) -> pd.DataFrame:
    """The table's keys, and in `verdict` what the conclusion says of each."""
    table = analysis.table(declared)
    if conclusion.kind == "value":
        return table.rename(columns={conclusion.column: "verdict"})
    if conclusion.kind == "significance":
        return _significance(table, analysis.settings.alpha)
    keys = [key for key in declared.identity if key in table and key != "algorithm"]
    sign = 1 if conclusion.kind == "order" else -1
    orders = []
    for names, rows in table.groupby(keys, observed=True):
        places = rows["algorithm"].groupby(rows[conclusion.column] * sign)
        orders.append([*names, ", ".join(" = ".join(sorted(tied)) for _, tied in places)])
    return pd.DataFrame(orders, columns=[*keys, "verdict"])


def _significance(table: pd.DataFrame, alpha: float) -> pd.DataFrame:
    if "outcome" in table:
        table = table[~_has_pair(table)]
    p = table["p_adjusted"].fillna(table["p"]) if "p_adjusted" in table else table["p"]
    words = np.select([p <= alpha, p > alpha], ["significant", "inconclusive"], "undefined")
    return table.assign(verdict=words)
