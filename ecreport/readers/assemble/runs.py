"""Runs on their way to a Study: from a batch of tables or from an archive, and joined."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.study import ONLY_PROBLEM
from ecreport.readers.context import Context, find_name, quoted
from ecreport.readers.labels import Labels, column_of, constant, groups_of, joined, taken, used
from ecreport.readers.reading import NAMES
from ecreport.readers.words.vocabulary import role_of, unit_of_budget

STORED_NUMBERS = ("value", "spent", "optimum", "violation")
FROM_ARCHIVE = -1


@dataclass(eq=False)
class Runs:
    """A row for each run and metric, or for each published sample.

    `names` holds the labels of NAMES, "" where the input has none so far. `numbers` holds `value`
    and its `state`, the `table` and `line` that it came from, and where they apply `spent`,
    `optimum`, and the `std` and `n` of a published mean.
    """

    names: dict[str, Labels]
    numbers: dict[str, np.ndarray]
    attributes: dict[str, Labels] = field(default_factory=dict)
    traces: pd.DataFrame | None = None
    problem_column: str = "problem"
    parts: tuple[str, ...] = ()
    """Attributes that join the problem's name whether they vary or not."""
    resampling: tuple[str, ...] = ()
    budget_name: str | None = None

    def __len__(self) -> int:
        return len(self.numbers["table"])

    @property
    def is_published(self) -> np.ndarray:
        return ~np.isnan(self.numbers["n"]) if "n" in self.numbers else np.zeros(len(self), bool)

    def place(self, row: int, context: Context) -> str:
        table = int(self.numbers["table"][row])
        if table == FROM_ARCHIVE:
            return "the archive"
        return context.tables[table].place(self.numbers["line"][row])

    def sample(self, row: int) -> str:
        problem = str(self.names["problem"][row])
        return str(self.names["algorithm"][row]) + f" on {problem}" * (problem != ONLY_PROBLEM)

    def or_omit(self, row: int, context: Context) -> str:
        table = int(self.numbers["table"][row])
        return "" if table == FROM_ARCHIVE else context.tables[table].or_omit

    def alike_in_labels(self) -> np.ndarray:
        """Number the rows so that those of one table with the same labels are equal."""
        labels = (*self.names.values(), *self.attributes.values())
        return groups_of([self.numbers["table"], *labels], len(self))

    def stand_among_others(self) -> np.ndarray:
        """Whether each row's table has more than one value of its metric."""
        own = groups_of([self.numbers["table"], self.names["metric"]], len(self))
        return np.asarray(np.bincount(own)[own] > 1)

    def only(self, kept: np.ndarray) -> "Runs":
        if kept.all():
            return self
        rows, traces = np.flatnonzero(kept), self.traces
        if traces is not None:
            traces = traces[kept[traces["row"].to_numpy()]].reset_index(drop=True)
            traces["row"] = (kept.cumsum() - 1)[traces["row"].to_numpy()]
        return self.at(rows, None if traces is None or traces.empty else traces)

    def at(self, rows: np.ndarray, traces: pd.DataFrame | None) -> "Runs":
        return replace(
            self,
            names={name: used(taken(labels, rows)) for name, labels in self.names.items()},
            numbers={name: values[rows] for name, values in self.numbers.items()},
            attributes={name: used(taken(own, rows)) for name, own in self.attributes.items()},
            traces=traces,
        )


def labels_in(frame: pd.DataFrame, names: Sequence[str]) -> dict[str, Labels]:
    return {name: column_of(frame, name) for name in names}


def concatenated(pieces: Sequence[Runs]) -> Runs:
    if len(pieces) == 1:
        return pieces[0]
    spellings: dict[str, str] = {}
    attributes = [_respelled(piece, spellings) for piece in pieces]
    starts = np.cumsum([0, *map(len, pieces)])
    traces = [
        piece.traces.assign(row=piece.traces["row"] + start)
        for piece, start in zip(pieces, starts, strict=False)
        if piece.traces is not None
    ]
    sizes = list(map(len, pieces))
    return Runs(
        {name: joined([piece.names[name] for piece in pieces]) for name in NAMES},
        {
            name: np.concatenate([p.numbers.get(name, np.full(len(p), np.nan)) for p in pieces])
            for name in dict.fromkeys(name for piece in pieces for name in piece.numbers)
        },
        {
            name: joined(
                [own.get(name, constant("", n)) for own, n in zip(attributes, sizes, strict=True)]
            )
            for name in dict.fromkeys(spellings.values())
        },
        pd.concat(traces, ignore_index=True) if traces else None,
        pieces[0].problem_column,
        tuple(dict.fromkeys(spellings[name] for piece in pieces for name in piece.parts)),
        tuple(dict.fromkeys(spellings[name] for piece in pieces for name in piece.resampling)),
        _budget_name(pieces),
    )


def _budget_name(pieces: Sequence[Runs]) -> str | None:
    names = [
        piece.budget_name for piece in pieces if piece.budget_name and piece.traces is not None
    ]
    if len(set(map(unit_of_budget, names))) > 1:
        raise InputError(
            f"The traces count different things: {quoted(dict.fromkeys(names))}. Give the columns "
            "one name if they count the same, or build a report for each."
        )
    return names[0] if names else None


def _respelled(piece: Runs, spellings: dict[str, str]) -> dict[str, Labels]:
    """`dim` in one file and `D` in another are one column, under the name met first."""
    earlier = [name for name in spellings.values() if name not in piece.attributes]
    for name in piece.attributes:
        role = role_of(name)
        alike = (e for e in earlier if role in ("dimension", "objectives") and role_of(e) == role)
        spellings.setdefault(name, find_name(name, earlier) or next(alike, name))
    return {spellings[name]: labels for name, labels in piece.attributes.items()}
