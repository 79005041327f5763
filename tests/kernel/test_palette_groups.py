"""What loading an asset, and the end of a scene, do to the palette."""

from PIL import Image

from harness import build_image
from kernel.kernel_games import game


def test_a_picture_in_two_groups_loading_in_a_fade_and_scenes(boot, tmp_path):
    for name, colour in ("hero", (160, 80, 240)), ("day", (250, 250, 9)), ("night", (9, 9, 40)):
        Image.new("RGB", (2, 2), colour).save(tmp_path / f"{name}.png")
    hero, day, night = (tmp_path / f"{name}.png" for name in ("hero", "day", "night"))
    pc = boot(build_image(tmp_path / "a.iso", "--kernel", game("groups"), day, hero, "+", hero,
                          night))
    for line in ("pictures: day hero night 0", "first group: 40 20 60", "in shadow: 20 10 30",
                 "second group: 40 20 60", "indices differ: 1",
                 "in a fade: 20 10 30", "faded: 0 0 0",
                 "loaded in the dark: 40 20 60", "left to the game: 10 5 15",
                 "another group: 40 20 60",
                 "after a menu: 30 15 45", "the same group: 1",
                 "between two fades: 0 0 0", "fading in: 20 10 30", "waiting to fade in: 0 0 0",
                 "after the fades: 40 20 60", "loading sets the palette again: 40 20 60"):
        pc.wait_for(line)
