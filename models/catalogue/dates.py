"""Dates as the player's language writes them."""

from datetime import date

from burrwood.models.i18n import language_in_use

# Each style is a skeleton of the Unicode CLDR: it names the fields, and the language orders and spells them.
FULL_DATE = "yMMMMd"
MONTH_AND_YEAR = "yMMMM"
SHORT_DATE = "MMMd"
SHORT_WEEKDAY = "E"


def format_date(day: date, style: str = FULL_DATE) -> str:
    """Return `day` in one of the styles above, such as "January 4, 2027" or "4 de janeiro de 2027"."""
    from babel import dates  # It is slow to load, and most commands write no date.

    if style == FULL_DATE:  # Not every language has a skeleton for this.
        return str(dates.format_date(day, "long", _locale()))
    return str(dates.format_skeleton(style, day, locale=_locale()))


def _locale() -> str:
    return language_in_use().replace("-", "_")
