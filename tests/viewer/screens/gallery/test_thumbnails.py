"""The store of the cards' pictures."""

from dataclasses import replace

from PIL import Image

from burrwood.models import load
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.screens.thumbnails import SIZE, Thumbnails


def test_a_picture_is_wanted_once_asks_for_a_frame_and_is_stored_only_if_asked():
    puzzle = replace(load("interlock-3"), id="mine.toml")
    thumbnails = Thumbnails(DataDir())
    assert not thumbnails.request("kept", puzzle)
    assert not thumbnails.request("passing", puzzle, store=False)
    for key in list(thumbnails.wanted):
        thumbnails.supply(key, Image.new("RGB", SIZE))
    assert thumbnails.is_behind
    assert thumbnails.request("passing", puzzle)
    later = Thumbnails(DataDir())
    assert later.request("kept", puzzle)
    assert not later.request("passing", puzzle)


def test_the_first_frame_shows_every_picture_and_a_later_page_arrives_over_several():
    thumbnails = Thumbnails(DataDir())
    assert all(thumbnails.admits(key) for key in "abcdefg")
    counts = []
    for _ in range(3):
        thumbnails.begin_frame()
        counts.append(sum(thumbnails.admits(key) for key in "vwxyz"))
    assert counts == [2, 4, 5]
    assert not thumbnails.is_behind
