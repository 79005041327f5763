"""Screens of a VGA's other sizes, in the page."""

import pytest

from game.scenes import shows, write_map
from harness import build_image, crop, wait_until
from kernel.kernel_games import game


@pytest.mark.parametrize("width, height", [(320, 240), (320, 180), (128, 128)])
def test_a_map_has_the_right_pixels(browser, tmp_path, width, height):
    picture = write_map(tmp_path / "map.tmx", 30, 20)
    page = build_image(tmp_path / "map.html", tmp_path / "map.tmx",
                       boot=f"size={width}x{height} hud=off at=17,19")
    browser.open(page, (3 * width, 3 * height))
    browser.play()
    browser.wait_for_screen(crop(picture, 17, 19, width, height).repeat(3, 0).repeat(3, 1))


def test_a_panic_is_readable_on_a_tiny_screen(browser, tmp_path):
    page = build_image(tmp_path / "game.html", "--kernel", game("trials"),
                       boot="size=128x128 scene=long_message")
    browser.open(page, (250, 400))  # too narrow to enlarge it
    browser.play()
    wait_until(lambda: shows(browser.screen(), "syllable"), "the message")
    wait_until(lambda: shows(browser.screen(), "stopped.", (63, 21, 21)), "its heading")
