"""The demo with a gamepad alone, and with a keyboard that comes and goes."""

import re

import pytest

from game.scenes import YELLOW, shows
from harness import assert_same_picture, build_image, wait_until

PLAY = "2 tap {0}; 5 down {1}; 30 down {0}; 50 up {1}; 60 up {0}"


@pytest.mark.parametrize("scene, key", [("world", "left_shift"), ("effects", "space"),
                                        ("invaders", "space"), ("platformer", "space")])
def test_a_gamepad_plays_a_scene_as_the_keyboard_does(play, scene, key):
    keyboard, gamepad = (play(f"scene={scene} hud=off", PLAY.format(*keys), hold=40).screen()
                         for keys in [(key, "right"), ("gamepad_a", "gamepad_right")])
    assert_same_picture(keyboard, gamepad)


def test_the_shoulders_change_the_scene_and_select_shows_the_help(play):
    pc = play("", "1 tap gamepad_right_shoulder; 40 tap gamepad_left_shoulder; "
              "80 tap gamepad_right_shoulder; 120 tap gamepad_y; 121 tap gamepad_x; "
              "125 tap gamepad_select", hold=130)
    assert re.findall(r"^scene: (\w+)", "\n".join(pc.serial_lines()), re.M) == [
        "world", "classic"] * 2
    assert shows(pc.screen(), "Select+Start", YELLOW)


def test_a_gamepads_help_outlives_the_level_in_which_it_was_first_shown(play):
    pc = play("scene=platformer", "20 tap gamepad_select; 30 tap gamepad_y; 40 tap down; "
              "60 tap gamepad_select", hold=70)
    assert shows(pc.screen(), "Select+Start", YELLOW)


def test_select_with_start_quits(boot, tmp_path):
    recording = tmp_path / "keys.txt"
    recording.write_text("1 down gamepad_select\n9 tap gamepad_start\n")
    boot(build_image(tmp_path / "demo.iso", "--replay", recording)).wait_for_power_off()


def test_the_hint_follows_a_keyboard_that_comes_late_and_goes(boot, tmp_path):
    pc = boot(build_image(tmp_path / "demo.iso", boot="scene=classic"), "q35",
              qemu=["-M", "i8042=off", "-device", "qemu-xhci"])
    pc.wait_for("usb: ready")
    wait_until(lambda: shows(pc.screen(), "No keyboard found"), "the hint")
    pc.command("device_add", driver="usb-kbd", id="keyboard")
    wait_until(lambda: not shows(pc.screen(), "No keyboard found"), "the hint to go")
    pc.command("device_del", id="keyboard")
    wait_until(lambda: shows(pc.screen(), "No keyboard found"), "the hint again")
