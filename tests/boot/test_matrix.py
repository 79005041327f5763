"""One image on every machine and from every medium: the right pixels, and scrolling by key."""

import re
import types

import numpy as np
import pytest

from harness import (BUILD, Pc, assert_same_picture, build_image, crop, shot, wait_until,
                     write_sample_map)
from harness.dosbox import Dosbox
from harness.pictures import on_display
from kernel.kernel_games import monitor

UEFI_DISPLAY = (800, 1280)

MATRIX = {
    "486-cd": ("486", "cd", []),
    "486-floppy": ("486", "floppy", []),
    "486-cirrus-floppy": ("486", "floppy", ["-vga", "cirrus"]),
    "pentium-std-cd": ("pentium", "cd", ["-vga", "std"]),
    "pentium-std-disk": ("pentium", "disk", ["-vga", "std"]),
    "pentium-cirrus-cd": ("pentium", "cd", ["-vga", "cirrus"]),
    "pentium-cirrus-disk": ("pentium", "disk", ["-vga", "cirrus"]),
    "q35-ehci": ("q35", "ehci", []),
    "q35-xhci": ("q35", "xhci", []),
    "uefi-cd": ("uefi", "cd", []),
    "uefi-usb": ("uefi", "xhci", []),
    "uefi32-cd": ("uefi32", "cd", []),
    "no-pit": ("pc", "cd", ["-M", "pit=off"]),
    "no-acpi": ("pc", "cd", ["-M", "acpi=off"]),
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matrix")
    picture = write_sample_map(folder / "map.tmx")
    images = {kind: build_image(folder / f"map.{kind}", folder / "map.tmx", boot="hud=off")
              for kind in ("iso", "img")}
    return types.SimpleNamespace(picture=picture, start=crop(picture, 0, 0),
                                 end=picture[-200:, -320:], **images)


def check_scrolling(pc, sample, shape=(200, 320), key="kp_3"):
    pc.wait_for_screen(on_display(sample.start, shape))
    pc.press(key)
    pc.wait_for_screen(on_display(sample.end, shape))
    pc.release(key)


def redrawn(pc):
    """QEMU 10 notices changes in only the top 52 rows of a Cirrus card's mode 13h. It draws all
    of them after the screen has been off."""
    pc.command("stop")
    for attribute_index in 0x00, 0x20:  # bit 5 turns the screen on
        monitor(pc, "i /b 0x3DA")
        monitor(pc, f"o /b 0x3C0 {attribute_index}")
        picture = Pc.screen(pc)
    pc.command("cont")
    return picture


@pytest.mark.parametrize("machine, medium, qemu", MATRIX.values(), ids=MATRIX)
def test_boots_and_scrolls(sample, boot, machine, medium, qemu):
    pc = boot(sample.img if medium == "floppy" else sample.iso, machine, medium, qemu)
    pc.wait_for("ready")
    if "cirrus" in qemu:
        pc.screen = lambda: redrawn(pc)
    is_uefi = machine.startswith("uefi")
    check_scrolling(pc, sample, UEFI_DISPLAY if is_uefi else (200, 320))
    if is_uefi:
        assert not [line for line in pc.serial_lines() if "error" in line.lower()]
        pc.tap("esc")
        pc.wait_for_power_off()


def test_no_serial_port(sample, boot):
    check_scrolling(boot(sample.iso, serial=False), sample)


def test_dosbox(sample):
    with Dosbox(sample.img) as pc:
        check_scrolling(pc, sample, key="KP_Next")


def test_no_keyboard_controller(sample, boot):
    """With nothing to steer it, the map tours by itself."""
    pc = boot(sample.iso, "q35", qemu=["-M", "i8042=off"])
    pc.wait_for("ready")
    rows, columns = np.subtract(sample.picture.shape[:2], (200, 320)) + 1
    cameras = {crop(sample.picture, x, y, height=100).tobytes(): (x, y)
               for x in range(columns) for y in range(rows)}
    seen = set()

    def has_moved():
        seen.add(cameras.get(pc.screen()[:100].tobytes()))
        return len(seen - {None}) >= 3

    wait_until(has_moved, "three views of the map")


def test_bios_boot_shows_no_menu_or_error(sample, boot):
    pc = boot(sample.iso, qemu=["-M", "graphics=off"])  # the BIOS copies its screen to the log
    pc.wait_for(".*ready")
    text = "\n".join(pc.serial_lines())
    assert "GRUB" in text
    assert "error" not in text.lower() and "Usual display" not in text


def open_shift_menu(boot, image):
    pc = boot(image, qemu=["-M", "graphics=off", "-boot", "menu=on,splash-time=60000"])
    pc.wait_for(".*Press ESC")  # the BIOS is now listening to the keyboard
    pc.press("shift")
    pc.tap("spc")
    pc.wait_for(".*Framebuffer")
    pc.release("shift")
    return pc


@pytest.mark.parametrize("row, choice", [(2, "on"), (3, "off")])
def test_shift_offers_each_usb_choice(sample, boot, tmp_path, row, choice):
    pc = open_shift_menu(boot, sample.img)
    for key in ["down"] * row + ["ret"]:
        pc.tap(key)
    pc.wait_for("ready")
    pc.command("pmemsave", val=0, size=4 << 20, filename=str(tmp_path / "memory"))
    command_lines = re.findall(rb"memory=\d+ usb=(\w+)\0", (tmp_path / "memory").read_bytes())
    assert set(command_lines) == {choice.encode()}


@pytest.mark.parametrize("card", ["bochs-display", "ramfb"])
def test_bios_with_no_vga_uses_the_framebuffer(sample, boot, card):
    pc = boot(sample.iso, qemu=["-vga", "none", "-device", card])
    width, height = map(int, pc.wait_for(r"framebuffer: (\d+)x(\d+)").groups())
    expected = on_display(sample.start, (height, width))
    # These cards have one size. Their BIOS offers a smaller mode as the top left corner of it.
    wait_until(lambda: np.array_equal(pc.screen()[:height, :width], expected), "the picture")


@pytest.mark.parametrize("kind", ["iso", "img"])
def test_shift_offers_a_framebuffer(sample, boot, kind):
    pc = open_shift_menu(boot, getattr(sample, kind))
    pc.tap("ret")
    width, height = map(int, pc.wait_for(r"framebuffer: (\d+)x(\d+)").groups())
    pc.wait_for_screen(on_display(sample.start, (height, width)))


@pytest.mark.parametrize("machine, width, height",
                         [("pc", 800, 600), ("uefi", 800, 600), ("pc", 500, 300)])
def test_larger_screen(tmp_path, machine, width, height):
    picture = write_sample_map(tmp_path / "map.tmx", 60, 40)
    screen = shot(tmp_path / "map.tmx", "--machine", machine,
                  boot=f"hud=off size={width}x{height} at=7,9")
    assert_same_picture(crop(picture, 7, 9, width, height), screen)


def test_demo_iso_is_small():
    assert (BUILD / "tileboot.iso").stat().st_size <= 2_500_000


def test_whole_demo_runs_from_a_floppy_in_4_mb(demo_floppy, boot):
    pc = boot(demo_floppy, "486")
    scenes = [pc.wait_for(r"scene: (\w+)")[1]]
    pc.wait_for("ready")
    while scenes.count("world") < 2:
        pc.tap("tab")
        scenes.append(pc.wait_for(r"scene: (\w+)")[1])
    assert {"world", "classic", "effects", "invaders", "platformer"} <= set(scenes)
