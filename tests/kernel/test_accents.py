"""A panic's text is UTF-8, in VGA's text mode and on a framebuffer."""

import pytest

from kernel.kernel_games import game, read_screen
from harness import build_image


@pytest.mark.parametrize("options, dot, row_height", [("", (2, 1), 16),
                                                      ("size=800x600", (1, 1), 12)])
def test_a_panic_shows_latin_1(boot, tmp_path, options, dot, row_height):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("accents"), boot=options))
    pc.wait_for("panic: Héros")
    pc.wait_for("backtrace: ")
    assert read_screen(pc, tmp_path, dot, row_height).startswith(
        "Tileboot has stopped. Héros déjà élevé à côté ¿señor? Grüße, Ångström, ÆØÞ ½ « où » "
        "éééééééééé àààààààààà üüüüüüüüüü \ufffd To see")
