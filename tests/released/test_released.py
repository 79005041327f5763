"""What users made with a release still works. Each folder here is that release's `tileboot new`
game, with its tutorial's programs and recording, and the pictures that the release itself gave.
Nothing in those folders may be edited."""

import re
import shutil
from pathlib import Path

import pytest

from harness import assert_same_picture, load_picture, run, shot

TUTORIAL_STEPS = {"0.1.0": ["draw", "walk", "rounds"], "0.2.0": ["draw", "walk", "rounds", "save"]}


@pytest.fixture(autouse=True)
def game(release, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / release, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("release, source, keys, picture", [
    *((release, "game.c", "test-keys.txt", "test-screen.png") for release in TUTORIAL_STEPS),
    *((release, f"tutorial-{step}.c", "tutorial-keys.txt", f"tutorial-{step}.png")
      for release, steps in TUTORIAL_STEPS.items() for step in steps),
])
def test_program_and_recording_give_the_same_picture(source, keys, picture):
    result = run("make", "test", f"SOURCES={source}", f"TEST_KEYS={keys}",
                 f"TEST_PICTURE={picture}")
    assert "The screen matches" in result.stdout
    assert "warning" not in result.stderr


@pytest.mark.parametrize("release, kernel", [("0.1.0", b""), ("0.2.0", b"kernel=0\n")])
def test_image_with_a_releases_settings_is_taken(kernel):
    """A whole image of that release would put GRUB's binaries in this tree, so this is a new one
    with the old settings, which are all that the command reads of it."""
    run("make", "SOURCES=game.c", "OPTIONS=--replay test-keys.txt")
    image = Path("build/mygame.iso")
    old = b"# Tileboot\nmemory=4096\nsize=320x200\nhold=0\n%bvideo=\noverrides=\n" % kernel
    data, count = re.subn(rb"# Tileboot\nmemory=\d+\n[^#]*",
                          lambda new: old.ljust(len(new[0]), b"#"), image.read_bytes())
    assert count == 1
    image.write_bytes(data)
    assert_same_picture(load_picture(Path("test-screen.png")), shot(image, boot="hold=133"))
