"""Scene `benchmark`, in emulated time that follows the instructions alone."""

import re

import pytest

from game.scenes import shows
from harness import build_image

SCENES = ["world", "classic", "effects", "invaders", "platformer", "sprites"]
TICK = 1000 / 70


def report(pc):
    pc.wait_for("benchmark: done")
    return [line.removeprefix("benchmark: ") for line in pc.serial_lines()
            if line.startswith("benchmark: ")][:-1]


def test_the_screen_and_the_log_say_the_same(boot, tmp_path):
    pc = boot(build_image(tmp_path / "demo.iso", boot="scene=benchmark"), "pentium",
              qemu=["-icount", "shift=5,sleep=off"])
    lines = report(pc)
    logged = [int(line.split()[1]) for line in pc.serial_lines() if line.startswith("bus:")]
    for scene, line in zip(SCENES, lines[1:]):
        name, rate, mean, worst, even = line.split()
        assert (name, float(rate), even) == (scene, pytest.approx(70, abs=0.2), "-")
        assert 0 < float(mean) <= float(worst) < TICK
    assert logged == [pytest.approx(4e6 / 2**5, rel=0.02)], "a dword for each instruction"
    for fact in ["cpu: GenuineIntel family 5", "clock: acpi", "display: 13h", "bus: ",
                 "keyboard: found", "mouse: found", "sound: "]:
        assert any(line.startswith(fact) for line in lines), fact

    screen = pc.screen()
    assert all(shows(screen, line.rstrip()) for line in lines[1:1 + len(SCENES)])
    assert all(shows(screen, line.strip(), (21, 63, 63)) for line in lines[1 + len(SCENES):])
    assert re.findall(r"scene: (\w+)", "\n".join(pc.serial_lines())) == SCENES
    pc.tap("esc")
    pc.wait_for_power_off()
