"""How an input is read, or could be: its fields and its readings."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from ecreport.model.errors import InputError

if TYPE_CHECKING:
    from ecreport.model.study import Study


@dataclass(frozen=True)
class FieldSummary:
    """Something that locates numbers, such as a column of labels or a part of the files' names."""

    name: str
    values: int
    """How many different labels it has."""
    examples: tuple[str, ...]
    role: str | None
    """In the best reading."""


@dataclass(frozen=True)
class Offer:
    """A complete reading, which has been tried."""

    options: tuple[str, ...]
    """The words to add to the command line."""
    keywords: Mapping[str, Any]
    """The same for Python and ecreport.toml."""
    algorithms: int
    problems: int
    metrics: tuple[str, ...]
    description: str
    reason: str

    @property
    def command(self) -> str:
        """The options in the quotes that every shell accepts, where there are such."""
        quoted = (
            word
            if shlex.quote(word) == word
            else shlex.quote(word)
            if {*word} & {*'"$`\\!'}
            else f'"{word}"'
            for word in self.options
        )
        return " ".join(quoted)


class SeveralReadingsError(InputError):
    """The input is ambiguous. `readings` has the complete ways to read it, the likeliest first."""

    def __init__(self, cause: str, readings: tuple[Offer, ...] = ()) -> None:
        ways = ("one way", "two ways", "three ways", "four ways", "five ways")[len(readings) - 1]
        lines = [
            f"  {n}. {own.description}\n     {own.command}" for n, own in enumerate(readings, 1)
        ]
        advice = "Add its options" if len(readings) == 1 else "Add the options of one"
        offer = [
            f"These files can be read in {ways}:",
            *lines,
            f"{advice}; `ecreport inspect` lists the fields.",
        ]
        super().__init__("\n".join([cause, *offer * bool(readings)]))
        self.cause, self.readings = cause, readings


@dataclass(frozen=True, repr=False)
class Inspection:
    """How an input is read. Print it to see it all."""

    fields: tuple[FieldSummary, ...]
    readings: tuple[Offer, ...]
    """The best first. There is one, which needs no options, if the input is clear."""
    study: "Study | None"
    """None if reading stops."""
    error: Exception | None
    """Why reading stops."""
    account: tuple[str, ...] = ()
    """What was read and what was skipped, in words."""

    def as_dict(self) -> dict[str, Any]:
        """What `inspect --json` prints."""
        readings = [
            {k: v for k, v in asdict(own).items() if k != "keywords"} for own in self.readings
        ]
        error = None if self.error is None else str(self.error)
        return {"fields": list(map(asdict, self.fields)), "readings": readings, "error": error}

    def field_lines(self) -> list[str]:
        width = max((len(own.name) for own in self.fields), default=0)
        lines = [
            f"  {own.name:{width}}  {own.role or '-':9}  {own.values:>5,}  "
            + ", ".join(text[:30] for text in own.examples[:3])
            + ", …" * (own.values > 3)
            for own in self.fields
        ]
        return ["Fields, with the role and the number of values of each:"] * bool(lines) + lines

    def __str__(self) -> str:
        return "\n".join(
            [*self.account, *self.field_lines(), *[str(self.error)] * bool(self.error)]
        )

    __repr__ = __str__
