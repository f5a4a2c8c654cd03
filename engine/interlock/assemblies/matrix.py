"""From placements to the smallest exact cover that counts each class of assemblies once."""

import numpy as np

from burrwood.engine.interlock.assemblies.exact_cover import CoverState, Matrix, keep_clear
from burrwood.engine.interlock.assemblies.orientations import ROTATIONS
from burrwood.engine.interlock.assemblies.placements import Flags, Numbers, Placements
from burrwood.engine.interlock.assemblies.problem import Assembly, Problem, TooLarge
from burrwood.engine.jit import Array, compiled, index
from burrwood.engine.search import Budget

_MOST_LISTED = 50_000_000  # rows, over all the levels of one search
_MOST_WINNOWED = 30_000  # placements: it takes their number squared
_WINNOWED_AT_ONCE = 500


class Cover:
    """Row `n` of `matrix` is placement `placement[n]`."""

    def __init__(self, placements: Placements, budget: Budget) -> None:
        problem, entries = placements.problem, placements.problem.entries
        self.placements, self.most_pieces = placements, _most_pieces(problem)
        if self.most_pieces * len(placements) > _MOST_LISTED:
            raise TooLarge
        cells = placements.covers()
        owners = np.arange(len(entries))[:, None] == placements.entry
        single = np.array([entry.least == entry.most == 1 for entry in entries])
        kept = _viable(placements, cells, owners, budget)

        images = placements.images() if kept.any() else {0: np.arange(len(placements))}
        spans = [(entry.least, entry.most) for entry in entries]
        mirrors_hold = all(
            n >= 0 and spans[n] == span for n, span in zip(placements.partners, spans, strict=True)
        )
        if any(n < 0 < least for n, (least, _) in zip(placements.partners, spans, strict=True)):
            images = {turn: image for turn, image in images.items() if turn < ROTATIONS}
        table = np.array(list(images.values()))
        sure = sum(mirrors_hold or turn < ROTATIONS for turn in images)
        leading = _leading(table[:sure], owners[single] & kept, cells[placements.required] & kept)

        self.placement = np.concatenate([[-1], np.flatnonzero(leading), np.flatnonzero(kept & ~leading)])
        rows = self.placement[1:]
        row_of = np.full(len(placements) + 1, -1, np.int32)  # the last stands for no placement
        row_of[rows] = np.arange(1, len(rows) + 1)
        table = np.pad(row_of[table[:, rows]], ((0, 0), (1, 0)))
        earliest = table[:sure].min(0)
        numbers = np.arange(len(earliest))
        self._rows = numbers[(earliest == numbers) | (numbers > leading.sum())]

        cells, required, weights = _merged(cells[:, rows], placements.required)
        sizes = np.array([len(entry.cells) for entry in entries])
        least, most = np.array(spans).T
        facts = np.column_stack([np.arange(len(entries)), sizes, least, most])[placements.entry[rows]]
        weights = np.concatenate([np.zeros(len(entries), np.int64), weights])
        digits = np.arange(int(weights.max()).bit_length())
        self.matrix = Matrix(
            masks=_masks(np.pad(np.vstack([owners[:, rows], cells]), ((0, 0), (1, 0)))),
            needed=_words(np.concatenate([least > 0, required])),
            weights=_words(weights >> digits[:, None] & 1 > 0),
            facts=np.vstack([[-1, 0, 0, 0], facts]),
            images=np.ascontiguousarray(table),
            sure=sure,
            earliest=earliest,
            leading=int(leading.sum()) + 1,
            least_volume=problem.least_volume,
            most_volume=min(int(sizes @ most), len(problem.result)),
            owed=int(sizes @ least),
            entries_owed=int((least > 0).sum()),
        )

    def search(self) -> CoverState:
        search = CoverState(self.matrix, self.most_pieces)
        search.begin(self._rows)
        return search

    def assembly(self, found: Array) -> Assembly:
        """From a line that a search wrote, with the pieces in the order of their entries."""
        return [self.placements.placed(n) for n in sorted(self.placement[found[1 : found[0] + 1]])]


def _most_pieces(problem: Problem) -> int:
    count, room = 0, len(problem.result)
    for entry in sorted(problem.entries, key=lambda entry: len(entry.cells)):
        copies = entry.most and min(entry.most, room // len(entry.cells))
        count, room = count + copies, room - copies * len(entry.cells)
    return count


def _viable(placements: Placements, cells: Flags, owners: Flags, budget: Budget) -> Flags:
    """Leaves out each placement that shuts out every way to fill some cell or to place some piece."""
    count, entries = len(placements), placements.problem.entries
    if count > _MOST_WINNOWED:
        return np.ones(count, np.bool_)
    cells, required, _ = _merged(cells, placements.required)
    exclusive = np.vstack([cells, owners[[entry.most == 1 for entry in entries]]])
    needed = np.vstack([cells[required], owners[[entry.least > 0 for entry in entries]]])
    tables = _masks(exclusive), _masks(needed), _words(np.ones(len(needed), np.bool_))
    lists, before = np.arange(2 * count, dtype=np.uint32), -1
    while count != before:  # to the very end, where what is left has the symmetries of the result
        before = count
        for top in range(count, 0, -_WINNOWED_AT_ONCE):
            budget.spend(0)
            count = _winnow(*tables, lists, count, top, max(0, top - _WINNOWED_AT_ONCE))
    return np.bincount(lists[:count], minlength=len(placements)) > 0


@compiled
def _winnow(
    masks: Array, fills: Array, wanted: Array, lists: Array, count: int, top: int, bottom: int
) -> int:
    """Tries the rows from `top` down to `bottom`, among the first `count` of `lists`. Gives the new count."""
    for tried in range(top - 1, bottom - 1, -1):
        row, first, last = lists[tried], 0, count
        for word in range(len(masks)):
            if masks[word, row]:
                first, last = count, keep_clear(masks, word, masks[word, row], lists, first, last, count)
        for word in range(len(fills)):
            bare, at = wanted[word] & ~fills[word, row], first
            while bare and at < last:
                bare &= ~fills[index(word), lists[index(at)]]
                at += 1
            if bare:
                count -= 1
                lists[tried] = lists[count]
                break
    return count


def _leading(images: Numbers, entries: Flags, cells: Flags) -> Flags:
    """The rows of the column, among those filled just once, that symmetry would thin out most."""
    best, most = np.zeros(images.shape[1], np.bool_), (1.0, 0)
    alike = len(images) / (images == images[0]).sum(0)  # how many rows each is an image of
    for number, column in enumerate([*entries, *cells] if len(images) > 1 else ()):
        rows = np.flatnonzero(column)
        if len(rows):
            within = images[:, rows]
            classes = int((np.where(column[within], within, rows).min(0) == rows).sum())
            # An assembly has one row of an entry, but rows on several images of a cell.
            gain = len(rows) / classes if number < len(entries) else alike[rows].mean() / 2
            if gain > 1 and (round(gain), -classes) > most:
                best, most = column, (round(gain), -classes)
    return best


def _merged(cells: Flags, required: Flags) -> tuple[Flags, Flags, Numbers]:
    """Cells under the same rows make one column: its rows, whether it is required, and how many they are."""
    alike: dict[bytes, list[int]] = {}
    packed = np.packbits(cells, axis=1)
    for cell in np.argsort(~required, kind="stable").tolist():
        alike.setdefault(packed[cell].tobytes(), []).append(cell)
    first = [group[0] for group in alike.values()]
    return cells[first], required[first], np.array([len(group) for group in alike.values()])


def _masks(columns: Flags) -> Array:
    return _words(columns.T).T.copy()


def _words(bits: Flags) -> Array:
    """The last axis of `bits` as 64-bit words."""
    octets = np.packbits(bits, axis=-1, bitorder="little")
    padded = np.zeros((*octets.shape[:-1], (octets.shape[-1] + 7) // 8 * 8), np.uint8)
    padded[..., : octets.shape[-1]] = octets
    return padded.view(np.int64)
