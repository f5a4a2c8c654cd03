"""The placements of a problem as numpy arrays, from which the compiled searches are set up."""

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.assemblies.placements import AXIS_SHIFTS, BYTE, Placements
from burrwood.engine.interlock.assemblies.symmetry import NO_IMAGE, Symmetries
from burrwood.engine.interlock.orientations import AXIS_SOURCES, combined

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]


class PlacementTables:
    """The same placements as `placements`, with the same numbers."""

    def __init__(self, placements: Placements) -> None:
        self.placements = placements
        self.form = np.array(placements.form, np.int64)  # [placement]
        self.entry = np.array(placements.entry, np.int64)  # [placement]
        self._anchor = np.array(placements.anchor, np.int64)
        self._box = np.array(placements.box)
        self._strides = np.array(placements.strides)
        self.corner = (self._anchor[:, None] // self._strides) % self._box  # [placement, axis]
        self.form_sizes = np.array([form.size for form in placements.forms])  # [form, axis]
        self.form_voxels = [  # [form][voxel, axis]
            (np.array(form.codes, np.int64)[:, None] >> np.array(AXIS_SHIFTS)) & BYTE
            for form in placements.forms
        ]

    def covers(self) -> Flags:
        """Return a table [voxel of the result, placement] of which placements lie on which voxels."""
        result_cells = self.placements.result_cells
        voxel_at = np.zeros(self.placements.box_volume, np.int64)
        voxel_at[result_cells] = np.arange(len(result_cells))
        table = np.zeros((len(result_cells), len(self.form)), np.bool_)
        starts = np.searchsorted(self.form, range(len(self.form_voxels) + 1))
        for voxels, start, end in zip(self.form_voxels, starts, starts[1:], strict=False):
            covered = voxel_at[(voxels @ self._strides)[:, None] + self._anchor[start:end]]
            table[covered, np.arange(start, end)] = True
        return table

    def images(self, symmetries: Symmetries) -> Numbers:
        """Return a table [symmetry, placement] that holds `Symmetries.images` for every placement."""
        placements = self.placements
        keys = self.form * placements.box_volume + self._anchor  # ascending, so they can be searched
        from_far_side = self._box - self.form_sizes[self.form] - self.corner
        images = []
        for turn in symmetries.turns:
            turned = [
                placements.form_number(form.entry, combined(form.turn, turn)) for form in placements.forms
            ]
            form = np.array([NO_IMAGE if number is None else number for number in turned])[self.form]
            axes, reverse = (list(values) for values in zip(*AXIS_SOURCES[turn], strict=True))
            corner = np.where(reverse, from_far_side[:, axes], self.corner[:, axes])
            found = np.searchsorted(keys, form * placements.box_volume + corner @ self._strides)
            images.append(np.where(form == NO_IMAGE, NO_IMAGE, found))
        return np.array(images)
