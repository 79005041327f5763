"""The scrolling display: its traffic under QEMU, and its pixels under DOSBox."""

import statistics

import pytest

from game.scenes import centred
from kernel.kernel_games import game, ground, ground_palette
from harness import build_image
from harness.dosbox import Dosbox
from harness.traffic import video_bytes_per_frame

# As in games/tour.c: the four panning phases, then far in every direction.
STOPS = [(0, 0), (1, 0), (2, 1), (3, 1), (1501, 1), (1502, 1000), (3, 1000), (-400, -700),
         (700, 400)]


@pytest.mark.parametrize("direction", ["", "game.back=yes"], ids=["down", "up"])
def test_diagonal_scrolling_writes_little_more_than_the_edges(direction):
    """On the worst of pictures: one in which nearly every new byte differs from the old."""
    options = f"scene=diagonal video=scroll profile=on pace=off hold=902 {direction}"
    frames = video_bytes_per_frame(["-kernel", game("picture"), "-append", options])
    after_first_fill = frames[2:]
    assert len(after_first_fill) == 900
    assert 1000 < statistics.mean(after_first_fill) <= 1600
    assert max(after_first_fill) <= 14000


def tour_picture(x, y, width, height):
    indices = ground((x, y), (320, 240))
    for i in range(5):
        top = (x * i + y) % 128
        indices[top:top + 21, max(0, i * 75 - 5):i * 75 + 25] = 200 + i
    indices[184:200] = 9
    indices[184:200, 33:289] = ground(size=(256, 16))
    return centred(ground_palette()[indices[:height, :width]], 320, height)


@pytest.mark.parametrize("video, width, height", [
    ("scroll", 320, 200), ("13h", 320, 200), ("auto", 320, 240), ("auto", 256, 224)])
def test_both_displays_show_the_same_under_dosbox(tmp_path, video, width, height):
    floppy = build_image(tmp_path / "tour.img", "--kernel", game("tour"),
                         boot=f"video={video} size={width}x{height}")
    with Dosbox(floppy) as pc:
        for stop in STOPS:
            pc.wait_for_screen(tour_picture(*stop, width, height))
            pc.tap("space")
