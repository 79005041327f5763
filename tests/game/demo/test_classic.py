"""Scene `classic` against the data and formulas of Aaron Severn's article."""

import numpy as np
import pytest

from game.scenes import shows
from harness import assert_same_picture, build_image, crop, shot

TILES = """
    1111111111 1222222221 1233333321 1234444321 1234554321
    1234554321 1234444321 1233333321 1222222221 1111111111
    1111111111 1111221111 1112332111 1123443211 1234554321
    1234554321 1123443211 1112332111 1111221111 1111111111"""
MAP = """
    00000000000000001000 00000000100001010000 00000001100010001000 00000100000000000000
    01010000000100010000 00001010000000001000 00000000001000000100 00001010001000100100
    00010000000110000001 00000010000010011000 00101100010010010000 00100100110010000000
    00000100000001000000 00010000000000001000 00000010000100011000 00010010001010110010
    00100001100000000001 00000010010010001010 01000110100100011000 00000000000011100000"""
VGA = np.array([(0, 0, 0), (0, 0, 42), (0, 42, 0), (0, 42, 42), (42, 0, 0), (42, 0, 42)], np.uint8)
LIMITS = (100, 120)
PAD = {"kp_3": (1, 1), "kp_6": (1, 0), "kp_2": (0, 1), "kp_9": (1, -1),
       "kp_1": (-1, 1), "kp_8": (0, -1), "kp_4": (-1, 0), "kp_7": (-1, -1)}


def digits(text):
    return np.array([int(digit) for digit in "".join(text.split())])


def article(h_scroll, v_scroll):
    y, x = np.mgrid[v_scroll:v_scroll + 80, h_scroll:h_scroll + 100]
    tile = digits(MAP)[y // 10 * 20 + x // 10]
    screen = np.zeros((200, 320, 3), np.uint8)
    screen[60:140, 110:210] = VGA[digits(TILES)[tile * 100 + y % 10 * 10 + x % 10]]
    return screen


def test_each_key_and_each_limit(boot, tmp_path):
    """With `hold` every frame is one tick. Otherwise a tap in a late frame would move further."""
    pc = boot(build_image(tmp_path / "classic.iso", boot="scene=classic hud=off hold=100000"))
    pc.wait_for("ready")
    pc.wait_for_screen(article(0, 0))
    scroll = np.array((0, 0))
    for key, step in PAD.items():
        pc.tap(key)
        scroll += step
        pc.wait_for_screen(article(*scroll))

    for key, corner in ("right", (100, 0)), ("down", LIMITS), ("left", (0, 120)), ("up", (0, 0)):
        pc.press("shift", key)
        pc.wait_for_screen(article(*corner))
        pc.release("shift", key)


@pytest.mark.parametrize("start, key, limit",
                         [("2,2", "pad_7", (0, 0)), ("98,118", "pad_3", LIMITS)])
def test_a_held_key_goes_no_further_than_the_limits(play, start, key, limit):
    pc = play(f"scene=classic hud=off at={start}", f"1 down {key}", hold=20)
    assert_same_picture(article(*limit), pc.screen())


def test_the_hint_is_two_lines_above_the_window():
    picture = shot(boot="scene=classic at=37,45")
    assert_same_picture(article(37, 45)[60:], picture[60:])
    above = crop(picture, 0, 0, height=60)
    assert shows(above, "Scroll with the pad or arrows.")
    assert shows(above, "Esc quits", (42, 42, 42))
