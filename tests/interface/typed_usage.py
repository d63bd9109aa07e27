"""What mypy must accept and refuse in a user's program. It reports any ignore that is unused."""

from pathlib import Path
from typing import assert_type

import pandas as pd

import ecreport


def accepted() -> None:
    analysis = ecreport.analyze("runs.csv", better={"HV": "higher"}, where={"dim": [10]}, at=100)
    assert_type(analysis.comparisons, pd.DataFrame)
    assert_type(analysis.to_latex("HV", style="mean-std", venue="ieee"), str)
    analysis.plot("boxes", problem="F1", venue="acm")
    analysis.figures["ranks-HV"].savefig("ranks.png")
    bundle = ecreport.build([analysis, Path("more.csv")], "out", format=["html", "csv"], force=True)
    assert_type(bundle.notices, tuple[str, ...])
    assert_type(ecreport.plan(a12=0.7).runs, int)


def refused(analysis: ecreport.Analysis) -> object:
    ecreport.analyze("runs.csv", contrl="DE")  # type: ignore[call-arg]
    ecreport.analyze("runs.csv", better="smaller")  # type: ignore[arg-type]
    ecreport.build(analysis, alpha="0.05")  # type: ignore[arg-type]
    ecreport.build(analysis, format="htm")  # type: ignore[arg-type]
    analysis.to_latex(alpha=0.1)  # type: ignore[call-arg]
    return analysis.comparison  # type: ignore[attr-defined]
