"""What the tests share: the command, an emulated PC, and pictures.

    def test_right_arrow(tmp_path, boot):
        picture = write_sample_map(tmp_path / "map.tmx")
        pc = boot(build_image(tmp_path / "map.iso", tmp_path / "map.tmx", boot="hud=off"))
        pc.wait_for("ready")
        pc.press("right")
        pc.wait_for_screen(picture[:200, -320:])

A picture is a numpy array of rows of (red, green, blue), each from 0 to 63 as in the VGA's DAC.
"""

from .command import (BUILD, ROOT, STRICT, TILEBOOT, build_game, build_image, run, shot, tileboot,
                      user_environment)
from .pc import Pc
from .pictures import assert_same_picture, crop, fail_with_pictures, load_picture, save_picture
from .sample_map import write_sample_map
from .waiting import wait_until

__all__ = [
    "BUILD", "ROOT", "STRICT", "TILEBOOT", "Pc", "assert_same_picture", "build_game", "build_image",
    "crop", "fail_with_pictures", "load_picture", "run", "save_picture", "shot", "tileboot",
    "user_environment", "wait_until", "write_sample_map",
]
