"""How much each clue speaks for each role, as the logarithm of a ratio of odds."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

Clues = dict[str, float]
"""By name, how far each holds: mostly from 0 to 1."""

WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(
    Path(__file__).with_name("weights.toml").read_text("utf-8")
)


def weighed(clues: Mapping[str, float], role: str) -> float:
    weights = WEIGHTS[role]
    return sum(weights[name] * value for name, value in clues.items() if name in weights)


def costs_of(scores: np.ndarray) -> np.ndarray:
    """The negative logarithm of each alternative's chance."""
    return np.asarray(np.logaddexp.reduce(scores) - scores)
