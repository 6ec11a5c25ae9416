"""Dates as Indonesian pages and spreadsheets write them. Numeric ones are year-first or day-first."""

import re
from datetime import date, datetime, timedelta, timezone

MONTHS = "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember".split()

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)} | {
    **{"may": 5, "aug": 8, "oct": 10, "dec": 12},
    **{"peb": 2, "agt": 8, "ags": 8, "nop": 11},
}
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        rf"(?<![\d:.])(?P<day>\d\d?)(?:st|nd|rd|th)?[-/. ]+(?P<month>[a-z]{{3}})[a-z]*[-/., ]+{_YEAR}",
        r"\b(?P<month>[a-z]{3})[a-z]*\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
        rf"(?<![\d:.])(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){_YEAR}",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)$",
    )
]
_LONGEST = 100
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_JAKARTA = timezone(timedelta(hours=7))


def parse_date(value: object) -> date | None:
    """The day that `value` names, or None."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = " ".join(str(value)[:_LONGEST].lower().split())
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_DAY_ZERO + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{10}(\d{3})?", text):  # Unix time; pandas writes JSON in milliseconds
        return datetime.fromtimestamp(int(text[:10]), _JAKARTA).date()
    for form in _FORMS:
        if match := form.search(text):
            year, month = int(match["year"]), match["month"]
            if year < 100:
                year += 2000 if year < 69 else 1900
            try:
                return date(year, int(month) if month.isdigit() else _MONTH_NUMBERS[month], int(match["day"]))
            except (KeyError, ValueError):
                continue
    return None
