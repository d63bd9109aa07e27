"""Writes single cells with XlsxWriter: text that is never a formula, and numbers that are exact."""

from typing import Any, NamedTuple

from ecreport.render.office_files import SHADES
from ecreport.render.prose import printable

FONT = {"font_name": "Times New Roman", "font_size": 11, "font_family": 1}
LINE_HEIGHT = 14.5

_FORMULA_STARTS = ("=", "+", "-", "@", "'")


class Look(NamedTuple):
    align: str = "left"
    bold: bool = False
    italic: bool = False
    shade: int = 0
    top: int = 0
    """The weight of the rule above: none, thin or thick."""
    bottom: int = 0
    wraps: bool = False


class Looks:
    """A workbook's formats, one for each look."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._formats: dict[tuple[Look, str, bool], Any] = {}

    def of(self, look: Look, number_format: str = "", quoted: bool = False) -> Any:
        key = (look, number_format, quoted)
        if key not in self._formats:
            properties = {
                "align": look.align,
                "valign": "vcenter",
                "bold": look.bold,
                "italic": look.italic,
                "bg_color": look.shade and f"#{SHADES[look.shade]}",
                "top": look.top,
                "bottom": look.bottom,
                "text_wrap": look.wraps,
                "num_format": number_format,
                "quote_prefix": quoted,
            }
            self._formats[key] = self._book.add_format({k: v for k, v in properties.items() if v})
        return self._formats[key]


class _EveryDigit(float):
    """A float that is written with the 17 digits that some need, where XlsxWriter prints 16."""

    def __format__(self, specification: str) -> str:
        return float.__repr__(self).removesuffix(".0").upper()


def write_number(sheet: Any, row: int, column: int, number: float, style: Any) -> None:
    sheet.write_number(row, column, _EveryDigit(number), style)


def write_text(sheet: Any, row: int, column: int, text: str, look: Look, looks: Looks) -> None:
    """Write a cell of text.

    Text that starts like a formula is marked as typed after an apostrophe, for later edits.
    """
    text = printable(text)
    style = looks.of(look, quoted=text.startswith(_FORMULA_STARTS))
    if not text:
        sheet.write_blank(row, column, None, style)
    else:
        sheet.write_string(row, column, text, style)
