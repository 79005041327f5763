"""What the command prints by default, and what --verbose adds."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness import build_game, build_image, tileboot

TALKER = """#include <tileboot.h>
void game_main(void) {
    log_print("sound: boom");
    sprite_load("wall");
    if (system_game_option("greedy", NULL))
        memory_alloc(3 << 20);
    frame_present();
    log_print("usb 1: mouse: mine");
    /* As the kernel does, for a card that wakes late. */
    log_print("sound card: HD Audio 8086:2668, analogue outputs: 1");
    log_print("sound: HD Audio, 48000 Hz, 16-bit stereo");
    frame_present();
}"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """A picture of 1,000 KB, which a game opens with a mask of as many."""
    folder = tmp_path_factory.mktemp("talker")
    Image.new("RGB", (1000, 1024), "red").save(folder / "wall.png")
    Image.new("RGB", (8, 8), "blue").save(folder / "dot.png")
    return ["--kernel", build_game(folder, TALKER), folder / "dot.png", folder / "wall.png"]


@pytest.mark.parametrize("machine", ["pc", "uefi"])
def test_a_shot_prints_only_the_games_lines_and_totals(game, machine):
    said = tileboot("shot", *game, "--machine", machine, "--boot", "hold=2", "-o", "a.png").stdout
    assert re.fullmatch(r"sound: boom\nusb 1: mouse: mine\n2 assets in 200\d KB of memory\. "
                        r"Largest: the picture wall \(200\d KB\), the picture dot \(\d KB\)\n"
                        r"a\.png: 320x200, frame 2\n", said), said


def test_verbose_adds_each_asset_and_the_kernels_log(game):
    said = tileboot("shot", *game, "-v", "-o", "a.png").stdout
    assert re.search(r"^wall: picture of 1000x1024 .*; 200\d KB of memory$", said, re.M)
    assert "\ndisplay: " in said and "\nsound: boom\nready\nhold: frame 1\n" in said


def test_lost_colours_are_never_passed_over():
    noise = np.random.default_rng(1).integers(0, 256, (64, 64, 3), np.uint8)
    Image.fromarray(noise).save("noise.png")
    assert "(reduced to" in tileboot("build", "noise.png", "-o", "a.iso").stdout


@pytest.mark.parametrize("purpose", ["the game", "the asset pack"])
def test_not_enough_memory_names_the_largest(game, boot, purpose):
    extra = []
    if purpose == "the asset pack":
        Path("big.bin").write_bytes(bytes(1500 << 10))
        Path("other.bin").write_bytes(bytes(1400 << 10))
        extra = ["big.bin@data", "other.bin@data"]
    pc = boot(build_image(Path("a.iso"), *game, *extra, boot="game.greedy=on"), "486")
    pc.wait_for(f"panic: not enough memory for {purpose}")
    pc.wait_for(r"Largest: the picture wall \(200\d KB\), the ")
