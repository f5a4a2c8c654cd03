"""The line that says which objects of a model's file a puzzle does not use."""

from collections.abc import Sequence

from burrwood.models.i18n import _, _n
from burrwood.models.text import listed

_MOST_NAMED = 3


def left_out_notice(left_out: Sequence[str]) -> str:
    """Return the sentence for these descriptions of objects. There must be at least one."""
    named = list(left_out[:_MOST_NAMED])
    if len(left_out) > _MOST_NAMED:
        named.append(_("{count} more", count=len(left_out) - _MOST_NAMED))
    return _n(
        "The file holds {total} separate objects. Left out: object {objects}.",
        "The file holds {total} separate objects. Left out: objects {objects}.",
        len(left_out),
        total=len(left_out) + 1,
        objects=listed(named),
    )
