"""The demo and the viewer play the right file, from its start."""

import pytest

from game.scenes import write_map
from harness import ROOT, audio, build_image
from kernel.sound.hearing import HERTZ, find, recorded_on, recording, stop_at_end

ASSETS = ROOT / "game/assets"


def likeness(boot, folder, song, *arguments, options=""):
    """How like `song` the first two seconds are."""
    (folder / "keys.txt").write_text("150 tap escape\n")
    image = build_image(folder / "a.iso", *arguments, "--replay", folder / "keys.txt", boot=options)
    stop_at_end(boot(image, qemu=recorded_on("AC'97", folder / "heard.wav")))
    heard = recording(folder / "heard.wav")
    start = (abs(heard[:, 0] - heard[HERTZ // 100, 0]) > 100)[HERTZ // 100:].argmax()
    return find(heard[max(start - HERTZ // 10, 0):][:2 * HERTZ],
                audio.render_module(song, 1.5))[1]


@pytest.mark.parametrize("scene, song", [
    ("world", "world/harbour.xm"), ("effects", "effects/raster.xm"),
    ("platformer", "platformer/title.xm")])
def test_the_demos_scenes_have_music(boot, tmp_path, scene, song):
    assert likeness(boot, tmp_path, ASSETS / song, options=f"scene={scene}") > 0.95


@pytest.mark.parametrize("with_map", [False, True])
def test_the_viewer_plays_a_module_alone_or_behind_a_map(boot, tmp_path, with_map):
    song = ASSETS / "platformer/meadow.xm"
    write_map(tmp_path / "map.tmx", 8, 8)
    assert likeness(boot, tmp_path, song, *[tmp_path / "map.tmx"] * with_map, song) > 0.95
