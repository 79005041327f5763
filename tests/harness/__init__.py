"""What the tests share: the command, an emulated PC, and pictures.

    def test_right_arrow(tmp_path, boot):
        pc = boot(build_image(tmp_path / "map.iso", "map.tmx", boot="hud=off"))
        pc.wait_for("ready")
        pc.tap("right")
        pc.wait_for_screen(crop(load_picture("map.png"), 1, 0))

A picture is a numpy array of rows of (red, green, blue), each from 0 to 63 as in the VGA's DAC.
"""

from .command import BUILD, ROOT, TILEBOOT, build_game, build_image, shot, tileboot
from .pc import Pc
from .pictures import assert_same_picture, crop, fail_with_pictures, load_picture, save_picture
from .waiting import wait_until

__all__ = [
    "BUILD", "ROOT", "TILEBOOT", "Pc", "assert_same_picture", "build_game", "build_image", "crop",
    "fail_with_pictures", "load_picture", "save_picture", "shot", "tileboot", "wait_until",
]
