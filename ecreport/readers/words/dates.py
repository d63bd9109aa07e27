"""Dates and time stamps, as they stand in names and cells."""

import re

_DAY, _MONTH, _YEAR = r"(?:[0-2]\d|3[01])", r"(?:0\d|1[0-2])", r"(?:19|20)\d\d"
_MONTH_NAME = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_TIME = r"[012]\d[-_.:h]?[0-5]\d(?:[-_.:m]?[0-5]\d(?:[-_.]?\d{6}|[._]\d{3})?)?[smZ]?(?:[ _]?[AP]M)?"
_FORMS = (
    rf"{_YEAR}[-_.]?{_MONTH}[-_.]?{_DAY}(?:[T _-]*{_TIME})?",
    rf"(?:{_YEAR}(?:[-_.]\d\d?){{2}}|(?:{_DAY}[-_.]?){{2}}{_YEAR})(?:[T _-]+{_TIME})?",
    rf"(?:\d\d-\d\d-\d\d|\d\d\.\d\d\.\d\d|\d\d{_MONTH}{_DAY})[T _-]+{_TIME}",
    rf"(?:{_YEAR}[ _-]?|(?:mon|tue|wed|thu|fri|sat|sun)[ _-])?"
    rf"(?:\d\d?[ _-]?{_MONTH_NAME}|{_MONTH_NAME}[ _-]*\d\d?)"
    rf"(?:[ _-]?{_YEAR}(?:[ _-]+{_TIME})?|[ _-]+{_TIME}(?:[ _-]{_YEAR})?)",
    r"1[3-9]\d{8}(?:\d{3}|\.\d+)?",
)

STAMP = "|".join(_FORMS)
"""The pattern of a whole date, with its time of day if it has one, or of seconds since 1970."""
MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]")
"""The start of a date and time as programs write it into a cell."""
_LIKE_DATE = re.compile(rf"\d\d[-_.:]\d\d[-_.:]\d\d|20\d\d{_MONTH}{_DAY}")


def may_hold_date(name: str) -> bool:
    """Whether a name has digits in the form of a date or a time of day, such as `21-03-15`."""
    return _LIKE_DATE.search(name) is not None
