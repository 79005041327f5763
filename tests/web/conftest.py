"""A browser for each file of tests, and a page that several of them open."""

from pathlib import Path

import pytest

from harness import STRICT, build_game, build_image
from harness.browser import Browser


@pytest.fixture(scope="module")
def browser():
    with Browser() as chromium:
        yield chromium
        chromium.log()


@pytest.fixture(scope="session")
def player_kernel(tmp_path_factory):
    source = Path(__file__).with_name("player.c").read_text()
    return build_game(tmp_path_factory.mktemp("player"), source, [f"CFLAGS={STRICT}"])


@pytest.fixture(scope="session")
def player(player_kernel):
    return build_image(player_kernel.with_name("game.html"), "--kernel", player_kernel)
