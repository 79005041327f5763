"""Scene `sprites`, which the benchmarks time: it must really do the work that it stands for."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from harness import ROOT, assert_same_picture, shot

BELOW_THE_TEXT = 20


def count_ghosts(screen):
    """Those that nothing covers."""
    with Image.open(ROOT / "game/assets/sprites/ghosts.png") as image:
        poses = np.hsplit(np.asarray(image.convert("RGBA")), 2)
    windows = sliding_window_view(screen, (16, 16, 3))[:, :, 0]
    return sum((windows[:, :, pose[..., 3] > 0] == pose[pose[..., 3] > 0][:, :3] >> 2)
               .all(axis=(2, 3)).sum() for pose in poses)


def test_the_map_scrolls_diagonally_as_one_plane():
    first, later = (shot(boot=f"scene=sprites game.sprites=0 hold={frame}") for frame in (1, 41))
    assert_same_picture(first[40 + BELOW_THE_TEXT:, 40:], later[BELOW_THE_TEXT:-40, :-40])
    assert not np.array_equal(first, later)


@pytest.mark.parametrize("option, fewest, most", [("", 20, 30), ("game.sprites=3", 3, 3)])
def test_the_ghosts_stay_on_the_screen(option, fewest, most):
    assert fewest <= count_ghosts(shot(boot=f"scene=sprites {option} hold=420")) <= most
