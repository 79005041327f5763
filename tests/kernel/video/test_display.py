"""The displays: pixels, palettes and partial frames on a VGA and on framebuffers of every kind."""

import itertools
import re

import numpy as np
import pytest

from kernel.kernel_games import STEADY_TIME, game, ground, ground_palette, memory, monitor, start
from harness import assert_same_picture, build_image

MARK = 0xA5
RAM_ABOVE_4_GB = ["-M", "max-ram-below-4g=32M", "-m", "40", "-cpu", "qemu32,+pse36,+pat"]


def last_picture(size=(320, 200)):
    """What games/picture.c ends with."""
    indices, palette = ground(size=size), ground_palette()
    indices[:33, 301:351] = ground((4, 8), size)[:33, 301:351]
    palette[16:100] = np.roll(palette[16:100], 5, axis=0)
    return palette[indices]


@pytest.mark.parametrize("machine, video, tier", [("486", "13h", "base"), ("pc", "13h", "sse2"),
                                                  ("pentium", "scroll", "base")])
def test_part_of_a_frame_and_a_palette_change(boot, machine, video, tier):
    pc = start(boot, game("picture"), f"video={video} hold=3 game.greeting=a=b", machine)
    for line in (f"display: {video} ", "ready", "read back: right", f"tier: {tier}",
                 "greeting: a=b", f"rom font: 1 {0xFC}", "hold: frame 3$"):
        pc.wait_for(line)
    assert_same_picture(last_picture(), pc.screen())


def test_auto_never_scrolls_in_a_virtual_machine_however_slow(boot):
    pc = start(boot, game("picture"), "hold=1", "486",
               ["-vga", "std,retrace=precise", "-icount", "shift=10,sleep=off"])
    pc.wait_for("retrace: real")
    pc.wait_for("display: 13h")


@pytest.mark.parametrize("shift, display", [(8, "scroll"), (7, "13h")])
def test_auto_scrolls_when_a_copy_takes_half_a_frame(boot, shift, display):
    """A 486 copies a frame in 33,000 instructions: 8 ms or 4 ms here, and the beam takes 14."""
    pc = start(boot, game("picture"), "hold=1", "486",
               ["-cpu", "486,-hypervisor", "-vga", "std,retrace=precise",
                "-icount", f"shift={shift},sleep=off"])
    pc.wait_for("retrace: real")
    assert pc.wait_for(r"display: (\w+)")[1] == display


def framebuffer_rows(indices, palette, bits, fields):
    """The 700x450 framebuffer of games/framebuffer.c, as rows of bytes."""
    pixels = np.zeros((450, 700), "<u4")
    for levels, (shift, size) in zip(palette.astype(np.uint32).T, fields):
        scaled = (levels << 6 | levels) >> (12 - size)
        pixels[25:425, 30:670] |= np.kron(scaled[indices] << shift, np.ones((2, 2), np.uint32))
    return pixels.view(np.uint8).reshape(450, 700, 4)[:, :, :(bits + 7) // 8].reshape(450, -1)


def run_framebuffer(boot, folder, frames, bits, pitch, fields):
    numbers = ",".join(map(str, [bits, pitch, *sum(fields, ())]))
    pc = start(boot, game("framebuffer", "--wrap=boot_info_read"),
               f"game.format={numbers}, hold={frames}", qemu=RAM_ABOVE_4_GB)
    pc.wait_for("hold:")
    return pc, memory(pc, 2**32 + 0x1000, pitch * 450, folder).reshape(450, pitch)


@pytest.mark.parametrize("bits, pitch, fields", [
    (15, 1400, [(10, 5), (5, 5), (0, 5)]),
    (16, 1402, [(11, 5), (5, 6), (0, 5)]),
    (24, 2101, [(16, 8), (8, 8), (0, 8)]),
    (32, 4096, [(0, 8), (8, 8), (16, 8)]),
    (32, 2804, [(22, 10), (12, 10), (2, 10)]),
])
def test_any_format_above_4_gb(boot, tmp_path, bits, pitch, fields):
    _, rows = run_framebuffer(boot, tmp_path, 1, bits, pitch, fields)
    expected = framebuffer_rows(ground(), ground_palette(), bits, fields)
    assert np.array_equal(rows[:, :expected.shape[1]], expected)
    assert not rows[:, expected.shape[1]:].any()


@pytest.mark.parametrize("frames", [2, 3], ids=["pixels", "palette"])
def test_only_changed_rows_are_written_and_with_write_combining(boot, tmp_path, frames):
    fields = [(16, 8), (8, 8), (0, 8)]
    pc, rows = run_framebuffer(boot, tmp_path, frames, 32, 2800, fields)
    indices, palette = ground(), ground_palette()
    indices[7:9, 319] = indices[199, 0] = 1
    changed = np.isin(np.arange(200), [7, 8, 199])
    if frames == 3:
        palette[1], changed = 63, (indices == 1).any(axis=1)
    assert not changed.all()
    written = np.zeros(rows.shape, bool)
    written[25:425, 30 * 4:670 * 4] = changed.repeat(2)[:, None]
    assert np.array_equal(
        rows, np.where(written, framebuffer_rows(indices, palette, 32, fields), MARK))

    assert "write-through pages have type 1" in pc.serial_lines()
    page = next(line for line in monitor(pc, "info tlb").splitlines() if "f0000000:" in line)
    assert "T" in page.split()[-1]


@pytest.mark.parametrize("cpu, mask", [("-pat", "fffe00800"), ("-pat,-pae", "ffe00800")])
def test_without_a_pat_a_range_register_combines_writes(boot, tmp_path, cpu, mask):
    """The 1.26 MB at 24 MB take a range of 2 MB, of type 1."""
    pc = start(boot, game("framebuffer", "--wrap=boot_info_read"),
               "game.format=32,2800,16,8,8,8,0,8, hold=1", qemu=["-cpu", f"pentium2,{cpu}"])
    pc.wait_for(f"last range: 1800001 {mask}$")
    pc.wait_for("hold:")
    assert int(re.search(r"CR0=(\w+)", monitor(pc, "info registers"))[1], 16) >> 29 & 3 == 0
    assert np.array_equal(
        memory(pc, 24 << 20, 2800 * 450, tmp_path).reshape(450, 2800),
        framebuffer_rows(ground(), ground_palette(), 32, [(16, 8), (8, 8), (0, 8)]))


def test_a_range_that_the_firmware_has_set_is_left_alone(boot, tmp_path):
    """SeaBIOS makes all of the PCI addresses uncached."""
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("picture"),
                          boot="size=800x600 hold=1"), qemu=["-cpu", "pentium2,-pat"])
    pc.wait_for("write-combining: left to the firmware")
    pc.wait_for("hold:")


@pytest.mark.parametrize("cpu, means", [("pentium3", "mtrr"), ("coreduo", "mtrr"),
                                        ("core2duo", "pat"), ("n270", "pat"), ("athlon", "pat")])
def test_the_pat_is_not_used_where_an_erratum_spoils_it(boot, cpu, means):
    pc = start(boot, game("framebuffer", "--wrap=boot_info_read"),
               "game.format=32,2800,16,8,8,8,0,8, hold=1", qemu=["-cpu", f"{cpu},-hypervisor"])
    assert pc.wait_for("write-combining: (.*)")[1] == means


def test_panning_goes_out_before_the_palette(boot, tmp_path):
    """A whole palette can take an ISA card all of the blanking, and panning cannot wait."""
    trace = tmp_path / "trace"
    pc = start(boot, game("picture"), "video=scroll hold=1",
               qemu=["-d", "trace:vga_std_write_io", "-D", trace])
    pc.wait_for("hold:")
    pc.command("quit")
    pc.process.wait()
    ports = [port for port, _ in itertools.groupby(re.findall(r"addr (\w+)", trace.read_text()))]
    assert ports[-4:] == ["0x3d5", "0x3c0", "0x3c8", "0x3c9"]


def test_uefi_has_a_framebuffer_a_keyboard_and_a_power_switch(boot, tmp_path):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("picture")), "uefi")
    for line in ("framebuffer: 1280x800x32", "read back: right", "rom font: 0"):
        pc.wait_for(line)
    pc.wait_for_screen(last_picture().repeat(4, axis=0).repeat(4, axis=1))
    pc.tap("esc")
    pc.wait_for_power_off()


def test_a_larger_screen(boot, tmp_path):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("picture"),
                          boot="size=800x600 hold=3"), "pentium")
    pc.wait_for("read back: right")
    pc.wait_for("hold:")
    assert_same_picture(last_picture((800, 600)), pc.screen())


def test_a_larger_screen_that_the_pc_lacks(boot):
    pc = start(boot, game("picture"), "size=800x600 hold=3")
    pc.wait_for("hold:")
    assert_same_picture(last_picture(), pc.screen())


def test_no_video_card_hangs_nothing(boot):
    start(boot, game("picture"), "video=scroll hold=5",
          qemu=["-vga", "none", *STEADY_TIME]).wait_for("hold:")
