"""The memory that a build asks for, against what GRUB and the kernel really use."""

import random
import re

import numpy as np
import pytest
from PIL import Image

from harness import ROOT, build_game, build_image

QEMU_STEP_KB = 8
ACPI_KB = 128  # which the 486 does not lose


def needed_kb(image):
    """From the image's settings, rounded up to a size that QEMU can have."""
    exact = int(re.search(rb"\nmemory=(\d+)\n", image.read_bytes())[1])
    return -(-exact // QEMU_STEP_KB) * QEMU_STEP_KB


@pytest.mark.parametrize("kind", ["img", "iso"])
def test_the_demo_runs_in_the_memory_that_it_asks_for(boot, tmp_path, kind):
    """With the display that takes the most, the help open in each scene, and ACPI's tables."""
    keys = tmp_path / "keys.txt"
    keys.write_text("+30 tap f1\n+2 tap tab\n" * 6 + "+30 tap escape\n")
    image = build_image(tmp_path / f"demo.{kind}", "--replay", keys, boot="video=scroll pace=off")
    assert needed_kb(image) <= 4096
    pc = boot(image, "pc", qemu=["-cpu", "486", "-m", f"{needed_kb(image)}K"])
    pc.wait_for("save: 0 bytes loaded")
    pc.wait_for("clock: acpi")
    for scene in "world", "classic", "effects", "invaders", "platformer", "viewer", "world":
        pc.wait_for(f"scene: {scene}")
    boot(image, "pc", qemu=["-m", f"{needed_kb(image) - 256}K"]).wait_for("panic: not enough")


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    source = (ROOT / "tests/kernel/games/counter.c").read_text()
    return build_game(tmp_path_factory.mktemp("counter"), source)


@pytest.mark.parametrize("kind, medium", [("img", "open floppy"), ("iso", "open disk")])
@pytest.mark.parametrize("data_kb", [1, 380, 700, 1000])
def test_grub_loads_the_saves_and_any_pack_at_once(boot, counter, tmp_path, kind, medium, data_kb):
    """Noise cannot be compressed, so it fills GRUB's cache the most. GRUB's errors are in the log,
    where the BIOS copies its screen."""
    (tmp_path / "noise").write_bytes(random.Random(data_kb).randbytes(data_kb * 1024))
    image = build_image(tmp_path / f"game.{kind}", "--kernel", counter, f"{tmp_path}/noise@data",
                        "--small-saves")
    pc = boot(image, "pc", medium, ["-M", "graphics=off", "-m", f"{needed_kb(image)}K"])
    pc.wait_for("kept 1")
    assert "error" not in "".join(pc.serial_lines())


@pytest.mark.parametrize("planes, tiles", [(24, 128), (2, 2048)], ids=["small", "large"])
def test_a_map_whose_blocks_outweigh_grub_opens_in_what_it_asks_for(boot, tmp_path, planes, tiles):
    """Planes of noise with holes, whose masks and pieces fill both parts of the heap."""
    pixels = np.random.default_rng(1).integers(0, 2, (256, tiles, 4), np.uint8) * 255
    Image.fromarray(pixels).save(tmp_path / "tiles.png")
    gids = ",".join(str(gid + 1) for gid in range(tiles))
    size = f'width="{tiles // 16}" height="16"'
    layers = "".join(f'<layer {size} parallaxx="{1 + n / 8}"><data encoding="csv">{gids}</data>'
                     "</layer>" for n in range(planes + 1))
    (tmp_path / "map.tmx").write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'
        f"{layers}</map>")
    image = build_image(tmp_path / "map.iso", tmp_path / "map.tmx", boot="video=scroll hold=2")
    boot(image, "486", qemu=["-m", f"{needed_kb(image) - ACPI_KB}K"]).wait_for("hold:")
    boot(image, "486", qemu=["-m", f"{needed_kb(image) - 1024}K"]).wait_for("panic: .* the game")
