import numpy as np

from burrwood.viewer.gl import icons


def test_every_icon_is_visible_and_differs_from_the_others():
    masks = {name: icons.icon_mask(name, 20) for name in icons._ICONS}
    assert all(mask.getextrema()[1] > 200 for mask in masks.values())
    assert len({mask.tobytes() for mask in masks.values()}) == len(masks)


def test_an_icon_turns_clockwise():
    rightward = np.asarray(icons.icon_mask("arrow", 40))
    downward = np.asarray(icons.icon_mask("arrow@90", 40))
    assert rightward[:, 20:].sum() > rightward[:, :20].sum()
    assert downward[20:].sum() > downward[:20].sum()
