"""Dates in each language."""

from datetime import date

import pytest

from burrwood.models.catalogue import dates
from burrwood.models.i18n import use_language


@pytest.mark.parametrize(
    ("language", "style", "text"),
    [
        ("en", dates.FULL_DATE, "January 4, 2027"),
        ("en", dates.SHORT_DATE, "Jan 4"),
        ("pt-BR", dates.FULL_DATE, "4 de janeiro de 2027"),
        ("pt-BR", dates.MONTH_AND_YEAR, "janeiro de 2027"),
        ("pt-BR", dates.SHORT_WEEKDAY, "seg."),
    ],
)
def test_a_date_is_written_as_its_language_does(language, style, text):
    use_language(language)
    assert dates.format_date(date(2027, 1, 4), style) == text
