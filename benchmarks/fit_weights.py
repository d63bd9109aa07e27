"""Fit the weights that order a question's readings to labelled sets, and write weights.toml.

The present weights are the prior. See reading_rate.py for a set's form.
"""

import argparse
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from unittest import mock

import numpy as np
from reading_rate import metrics_of, shares, true_runs
from scipy import optimize, sparse

import ecreport
from ecreport.model.errors import InputError
from ecreport.readers import search
from ecreport.readers.alternatives import weights
from ecreport.readers.alternatives.assignments import ROLES
from ecreport.readers.alternatives.designs import Designs
from ecreport.readers.alternatives.splits import Splits
from ecreport.readers.alternatives.statements import Proposal, proposals
from ecreport.readers.attempt import Attempt, Input
from ecreport.readers.choices import with_choice
from ecreport.readers.guess.roles.scoring import Guess

Weights = dict[tuple[str, str], float]
"""By role and clue."""

_MOST_GUESSES, _MOST_TRIED, _MOST_RIVALS = 4, 12, 150


@dataclass
class Case:
    """The clues of a stack's likeliest designs, and which of those give the true study."""

    folder: Path
    designs: list[Weights]
    are_right: list[bool]


def clues_of(designs: Designs, across: int, row: int) -> Weights:
    found: Counter[tuple[str, str]] = Counter()
    every = list(designs.acrosses[across].clues)
    for n, (split, role) in enumerate(zip(designs.found, designs.roles[row], strict=True)):
        if designs.points[n, role] or not designs.is_result[n]:
            every.append((ROLES[role], split.members[split.best(ROLES[role])[1]]))
    structure = designs.structures[across].items()
    every.append(("design", {name: np.ravel(own)[row % np.size(own)] for name, own in structure}))
    for role, clues in every:
        found.update({(role, name): float(value) for name, value in clues.items() if value})
    return dict(found)


def case_of(folder: Path, guess: Guess, source: Input) -> Case | None:
    truth, designs = true_runs(folder), Designs(Splits(guess))
    true, sizes = shares(truth), tuple(truth[["algorithm", "problem"]].nunique())

    def has_sizes(across: int, row: int) -> bool:
        counts = designs.acrosses[across].counts
        algorithms, problems = designs.algorithms[row], designs.problems[row]
        return (algorithms * counts["algorithm"], problems * counts["problem"]) == sizes

    def is_right(across: int, row: int) -> bool:
        proposal = Proposal(guess, designs.design(across, row, 0))
        for choice in (proposal.briefly, proposal.in_full):
            try:
                study = Attempt(source, with_choice(guess.settings, choice())).draft()
            except InputError:
                continue
            return any(shares(own) == true for own in metrics_of(study))
        return False

    ranked = [own[:2] for own in islice(designs.in_order(), 20 * _MOST_RIVALS)]
    tried = islice((own for own in ranked if has_sizes(*own)), _MOST_TRIED)
    if not (right := [own for own in tried if is_right(*own)]):
        return None
    kept = list(dict.fromkeys((*ranked[:_MOST_RIVALS], *right)))
    return Case(folder, [clues_of(designs, *own) for own in kept], [own in right for own in kept])


def first_case(folder: Path) -> Case | None:
    """Of the stacks whose designs the search ranks, the first that can give the true study."""
    (path,) = (folder / "files").iterdir()
    with mock.patch.object(search, "proposals", wraps=proposals) as spy:
        ecreport.inspect(path)
    guesses, source = [call.args[0] for call in spy.call_args_list], Input([path])
    return next(filter(None, (case_of(folder, g, source) for g in guesses[:_MOST_GUESSES])), None)


def fitted(cases: list[Case], shares: list[float], prior: Weights, penalty: float) -> Weights:
    """Softmax regression, with a penalty on the squared distance from the prior."""
    rows = [own for case in cases for own in case.designs]
    places = {key: n for n, key in enumerate({**prior, **{k: 0 for own in rows for k in own}})}
    cells = [(v, n, places[key]) for n, own in enumerate(rows) for key, v in own.items()]
    values, *where = zip(*cells, strict=True)
    table = sparse.csr_array((values, where), (len(rows), len(places)))
    start = np.array([prior.get(key, 0.0) for key in places])
    sizes = [len(case.designs) for case in cases]
    firsts, are_right = np.cumsum([0, *sizes[:-1]]), np.concatenate([c.are_right for c in cases])

    def loss(own: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ own
        both = scores, np.where(are_right, scores, -np.inf)
        totals = [np.logaddexp.reduceat(each, firsts) for each in both]
        every, right = (np.exp(s - t.repeat(sizes)) for s, t in zip(both, totals, strict=True))
        slope = table.T @ ((every - right) * np.repeat(shares, sizes))
        away = own - start
        return (totals[0] - totals[1]) @ shares + penalty * away @ away / 2, slope + penalty * away

    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    return {key: round(float(own), 1) for key, own in zip(places, best, strict=True)}


def write(found: Weights) -> None:
    path = Path(weights.__file__).with_suffix(".toml")
    text = path.read_text("utf-8").partition("\n[")[0]
    for role in weights.WEIGHTS:
        own = {name: weight for (its, name), weight in found.items() if its == role}
        # A slight weight of a further clue is noise.
        kept = [n for n in own if abs(own[n]) > 0.25 or n in weights.WEIGHTS[role]]
        lines = (f"{name} = {own[name] + 0}\n" for name in sorted(kept, key=lambda n: -own[n]))
        text += f"\n[{role}]\n{''.join(lines)}"
    path.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--penalty", type=float, default=2)
    parser.add_argument("--dump")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        cases = list(filter(None, pool.map(first_case, options.sets)))
    if options.dump:
        Path(options.dump).write_bytes(pickle.dumps([vars(c) for c in cases]))
        return
    prior = {(role, n): w for role, own in weights.WEIGHTS.items() for n, w in own.items()}
    write(fitted(cases, [1.0] * len(cases), prior, options.penalty))


if __name__ == "__main__":
    main()
