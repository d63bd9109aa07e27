"""A reading: the role of each field, and what is left out."""

from dataclasses import dataclass

from ecreport.readers.fields import Field
from ecreport.readers.labels import Labels, labels_of

NAMES = ("metric", "problem", "algorithm", "run")
SAMPLE_ROLES = ("algorithm", "problem", "metric", "size", "statistic", "factor", "group")
"""The runs of one sample agree in the fields of these roles. A size joins the problem's name."""
RUN_ROLES = ("run", "fold", "pair")


@dataclass(frozen=True)
class Reading:
    """How the tables of one stack become runs."""

    roles: tuple[tuple[Field, str], ...]
    """A field that is not here has no role, and tells no values apart."""
    values: tuple[Field, ...]
    """The columns of results."""
    left_out: tuple[tuple[Field, str], ...] = ()
    """The other columns of numbers, each with the reason."""
    doubtful: tuple[Field, ...] = ()
    """The columns that stand among algorithms, and may be none."""
    reason: str = ""
    needs_consent: bool = False
    """It pools or joins what the input keeps apart, so it is only offered."""
    unfounded: tuple[Field, ...] = ()
    """The fields whose role lacks evidence. Only an option that states their role settles it."""

    def of(self, *roles: str) -> list[Field]:
        return [field for wanted in roles for field, role in self.roles if role == wanted]

    def role_of(self, field: Field) -> str | None:
        return next((role for own, role in self.roles if own is field), None)

    @property
    def across(self) -> str | None:
        """What the columns of results are, unless they are metrics."""
        roles = (role for own, role in self.roles if own.source == "header" and own.name)
        return next((role for role in roles if role != "metric"), None)

    def label_over(self, field: Field, column: Field) -> str:
        """What a field of the header says of one column."""
        if column in field.by_column:
            return field.by_column[column]
        is_constant = field.levels == 1 and self.across not in (None, self.role_of(field))
        return field.text_at(0) if is_constant else column.name

    def labels_over(self, field: Field) -> Labels:
        return labels_of([self.label_over(field, column) for column in self.values])
