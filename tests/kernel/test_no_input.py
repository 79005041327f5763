"""A game that cannot be controlled says so."""

import numpy as np
import pytest

from game.scenes import centred, shows
from harness import build_image, wait_until
from kernel.kernel_games import game, start

NO_PS2 = ["-M", "i8042=off"]
BLUE = (0, 0, 42)

# Emulated time passes no faster than real time, and stands still while the host is busy.
UNHURRIED = ["-icount", "shift=2,sleep=on"]


@pytest.mark.parametrize("width, height, words", [(320, 200, "No keyboard or gamepad found"),
                                                  (128, 128, "gamepad found")])
def test_the_notice_comes_and_goes_and_leaves_the_back_buffer_alone(boot, width, height, words):
    pc = start(boot, game("still"), f"size={width}x{height}", "q35", NO_PS2 + UNHURRIED)
    wait_until(lambda: shows(pc.screen(), words), "the notice")
    pc.wait_for(r"ticks: 3\d\d")
    assert (pc.screen() == centred(np.full((height, width, 3), BLUE), 320, height)).all()


@pytest.mark.parametrize("options, qemu, line", [
    ("", [], "ready"),
    ("hold=30", NO_PS2, "hold:"),
    ("", [*NO_PS2, "-device", "qemu-xhci", "-device", "usb-kbd"], "ready"),
], ids=["ps2", "hold", "usb-search"])
def test_there_is_no_notice(boot, options, qemu, line):
    pc = start(boot, game("still"), options, "q35", qemu + UNHURRIED)
    pc.wait_for(line)
    assert (pc.screen() == BLUE).all()


def test_a_replay_has_no_notice(boot, tmp_path):
    recording = tmp_path / "keys.txt"
    recording.write_text("")
    pc = boot(build_image(tmp_path / "still.iso", "--kernel", game("still"), "--replay", recording),
              qemu=NO_PS2)
    pc.wait_for("ticks:")
    assert (pc.screen() == BLUE).all()
