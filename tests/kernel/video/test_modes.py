"""A VGA's timings, screens of other sizes than 320x200, and changing displays on the way."""

import re
from pathlib import Path

import numpy as np
import pytest

from game.scenes import centred, write_map
from harness import ROOT, STRICT, assert_same_picture, build_game, build_image, run, shot, tileboot
from kernel.kernel_games import GAMES, game, ground, ground_palette, start

# IBM's, as every video BIOS has them: the miscellaneous output, and the CRTC's vertical registers.
VERTICAL = ("misc", 0x06, 0x07, 0x10, 0x11, 0x12, 0x15, 0x16)
MODE_13H = (0x63, 0xBF, 0x1F, 0x9C, 0x8E, 0x8F, 0x96, 0xB9)
MODE_12H = (0xE3, 0x0B, 0x3E, 0xEA, 0x8C, 0xDF, 0xE7, 0x04)


def vertical_registers(boot, kernel, options, folder):
    trace = folder / "trace"
    pc = start(boot, kernel, f"{options} hold=1",
               qemu=["-d", "trace:vga_std_write_io", "-D", trace])
    pc.wait_for("hold:")
    pc.command("quit")
    pc.process.wait()
    registers, index = {}, None
    for port, value in re.findall(r"addr 0x3(c2|d4|d5), val (\w+)", trace.read_text()):
        if port == "d4":
            index = int(value, 16)
        else:
            registers["misc" if port == "c2" else index] = int(value, 16)
    return tuple(registers[name] for name in VERTICAL)


@pytest.mark.parametrize("options, expected", [("", MODE_13H), ("size=320x240", MODE_12H)])
def test_the_timing_is_ibms(boot, tmp_path, options, expected):
    assert vertical_registers(boot, game("picture"), options, tmp_path) == expected


def test_a_game_of_60_ticks_is_in_the_middle_of_480_lines(boot, tmp_path):
    """Its 400 lines leave 40 above and 40 below, so all else comes 40 lines before mode 12h's."""
    kernel = build_game(tmp_path, (GAMES / "picture.c").read_text(),
                        ["RATE=60", f"CFLAGS={STRICT} -I'{ROOT}'"])
    assert vertical_registers(boot, kernel, "", tmp_path) == (
        0xE3, 0x0B, 0x3E, 0xEA - 40, 0x80 | (0xEC - 40) % 16, 399 % 256, 0xE7 - 40, 0x104 - 40)


@pytest.mark.parametrize("machine, width, height", [
    *((machine, 320, height) for machine in ("pc", "486", "uefi") for height in (240, 180)),
    ("486", 256, 224), ("pc", 127, 129), ("uefi", 128, 128)])
def test_a_scrolled_map_has_the_right_pixels(tmp_path, machine, width, height):
    """It stops at an odd x, to which a VGA would pan, and QEMU does not."""
    picture = write_map(tmp_path / "map.tmx", 30, 20)
    (keys := tmp_path / "keys.txt").write_text("1 down pad_3\n14 up pad_3\n")
    screen = shot(tmp_path / "map.tmx", "--replay", keys, "--machine", machine,
                  boot=f"size={width}x{height} hud=off at=4,6 hold=20")
    assert_same_picture(picture[19:19 + height, 17:17 + width], screen)


@pytest.mark.parametrize("width, height, display", [
    (320, 240, "scroll"), (256, 224, "scroll"), (128, 128, "13h")])
def test_a_vga_shows_it_in_the_middle_with_no_framebuffer(boot, tmp_path, width, height, display):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("picture"),
                          boot=f"size={width}x{height} hold=1"))
    pc.wait_for(f"display: {display} {width}x{height}")
    pc.wait_for("hold:")
    expected = centred(ground_palette()[ground(size=(width, height))], 320, height)
    assert_same_picture(expected, pc.screen())


def test_a_framebuffer_shows_it_at_the_largest_whole_scale(boot, tmp_path):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("picture"),
                          boot="size=128x128 hold=1"), "uefi")
    pc.wait_for("hold:")
    large = ground_palette()[ground(size=(128, 128))].repeat(6, axis=0).repeat(6, axis=1)
    assert_same_picture(centred(large, 1280, 800), pc.screen())


@pytest.mark.parametrize("size", ["320x240", "320x180"])
def test_the_template_plays_on_the_486_of_4_mb(monkeypatch, tmp_path, size):
    monkeypatch.chdir(tmp_path)
    tileboot("new", "mine")
    monkeypatch.chdir("mine")
    said = run("make", "floppy", "OPTIONS=--replay test-keys.txt", f"BOOT=size={size}").stdout
    assert int(re.search(r"needs (\d+) MB", said)[1]) <= 4
    floppy = Path("build/mine.img")
    on_486 = shot(floppy, "--machine", "486", boot="hold=133")
    assert on_486.shape[0] == int(size[4:]) and len(np.unique(on_486)) > 10
    assert_same_picture(shot(floppy, boot="hold=133"), on_486)


@pytest.mark.parametrize("width, height, options", [
    (320, 200, ""), (320, 200, "game.area=yes"), (300, 190, "game.area=yes")])
def test_the_quicker_display_takes_over_and_keeps_the_picture(boot, width, height, options):
    pc = start(boot, game("hurried"), f"size={width}x{height} {options}", "486",
               ["-cpu", "486,-hypervisor", "-vga", "std,retrace=precise",
                "-icount", "shift=7,sleep=off"])
    pc.wait_for("display: 13h")
    picture = ground_palette()[ground(size=(width, height))]
    pc.wait_for("video: now scroll")
    pc.wait_for_screen(centred(picture, 320, height))
    pc.tap("spc")
    pc.wait_for("video: now 13h")
    pc.tap("spc")
    picture[:height * 3 // 4] = ground_palette()[9]
    pc.wait_for_screen(centred(picture, 320, height))
