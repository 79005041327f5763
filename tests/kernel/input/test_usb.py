"""Real key and mouse events through QEMU's xHCI. tests/drivers/usb has what QEMU cannot show."""

import re

import numpy as np
import pytest

from harness.pictures import on_display
from harness import BUILD, build_image, run, wait_until, write_sample_map
from kernel.input.usb_timing import SHIFT, poll_figures, start_polls
from kernel.kernel_games import STEADY_TIME, game, memory, start

NO_PS2 = ["-M", "i8042=off"]


def devices(*names):
    return [word for name in names for word in ("-device", name)]


TWO_CONTROLLERS = devices("qemu-xhci,id=first", "nec-usb-xhci,id=second",
                          "usb-hub,bus=first.0,port=2", "usb-hub,bus=first.0,port=2.3")


def plug(pc, kind, name, bus, port, **more):
    pc.command("device_add", driver=f"usb-{kind}", id=name, bus=bus, port=port, **more)
    return pc.wait_for(r"usb (\S+): (keyboard|pointer) 0627:0001 at (\w+) speed")


def unplug(pc, name):
    pc.command("device_del", id=name)
    pc.wait_for(r"usb \S+: unplugged")


def start_keys(boot, qemu, options=""):
    pc = start(boot, game("keys"), options, "q35", qemu)
    pc.wait_for("usb: ready")
    return pc


def complaints(pc):
    return [line for line in pc.serial_lines() if re.match("usb.*(ignored|again|failed)", line)]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("usb")
    picture = write_sample_map(folder / "map.tmx")
    return picture, build_image(folder / "map.iso", folder / "map.tmx", boot="hud=off")


def check_scrolling(pc, picture):
    """By key to the map's far corner, and back with the mouse at the screen's edge."""
    def wait_for_view(view):
        def is_shown():
            screen = pc.screen()
            rows = slice(len(screen) // 5, len(screen) * 2 // 5)  # clear of the pointer
            return np.array_equal(screen[rows], on_display(view, screen.shape)[rows])

        wait_until(is_shown, "the view", 30)

    pc.press("kp_3")
    wait_for_view(picture[-200:, -320:])
    pc.release("kp_3")
    pc.move_mouse(-400, -400)
    wait_for_view(picture[:200, :320])
    pc.move_mouse(160, 100)


every_firmware = pytest.mark.parametrize("machine", ["uefi", "uefi32", "q35"])


@every_firmware
def test_keys_and_mouse_scroll_a_map_with_no_ps2(sample, boot, machine):
    picture, image = sample
    pc = boot(image, machine, "cd", NO_PS2 + TWO_CONTROLLERS + devices(
        "usb-kbd,id=keys,bus=first.0,port=1", "usb-mouse,id=mouse,bus=first.0,port=3"))
    pc.wait_for("usb: ready")
    check_scrolling(pc, picture)
    for bus, ports, name in [("first.0", "2.3.", r"1-\d\.3\.2"), ("second.0", "", r"2-\d")]:
        unplug(pc, "keys")
        unplug(pc, "mouse")
        assert re.fullmatch(name, plug(pc, "kbd", "keys", bus, ports + "2")[1])
        plug(pc, "mouse", "mouse", bus, ports + "4")
        check_scrolling(pc, picture)
    assert complaints(pc) == []


@every_firmware
def test_100_replugs_lose_no_memory(sample, boot, tmp_path, machine):
    picture, image = sample
    kernel = BUILD / "viewer/viewer.elf"
    pc = boot(image, machine, "cd", NO_PS2 + TWO_CONTROLLERS + ["-icount", "shift=7,sleep=off"])
    pc.wait_for("usb: ready")
    address, size = (int(word, 16) for word in re.search(
        r"^(\w+) (\w+) b regions$", run("nm", "-S", kernel).stdout, re.MULTILINE).groups())

    def free_bytes():
        starts, ends = memory(pc, address, size, tmp_path).view("<u4").reshape(-1, 2).T
        return int((ends - starts).sum())

    def plug_both(port):
        plug(pc, "kbd", "keys", "first.0", port)
        plug(pc, "mouse", "mouse", "second.0", "1")

    with_none = free_bytes()
    plug_both("1")
    with_both = free_bytes()
    for round_number in range(50):
        unplug(pc, "keys")
        unplug(pc, "mouse")
        plug_both("2.3.1" if round_number % 2 else "1")
    assert free_bytes() == with_both < with_none
    check_scrolling(pc, picture)
    assert complaints(pc) == []


def test_several_devices_beside_ps2(boot):
    """QEMU gives keys to the keyboard that came last."""
    pc = start_keys(boot, devices("qemu-xhci,id=first"), "usb=on")
    pc.press("a")
    pc.wait_for("pressed a ")
    assert plug(pc, "kbd", "one", "first.0", "1", usb_version=1)[3] == "full"
    pc.press("shift", "b")
    pc.wait_for("pressed b ")
    assert plug(pc, "kbd", "two", "first.0", "2")[3] == "high"
    pc.press("b", "c")
    pc.wait_for("pressed c ")
    for name, expected in ("two", ["c"]), ("one", ["b", "c", "left_shift"]):
        pc.command("device_del", id=name)
        pc.wait_for(f"released {'c' if name == 'two' else 'b'} ")
        assert sorted(line.split()[1] for line in pc.serial_lines()
                      if line.startswith("released")) == expected

    plug(pc, "tablet", "tablet", "first.0", "1")
    pc.command("input-send-event", events=[
        {"type": "abs", "data": {"axis": axis, "value": value}}
        for axis, value in (("x", 0x7FFF), ("y", 0x2020))])
    pc.wait_for("mouse at 319,50 ")
    pc.mouse_button("right", True)
    pc.wait_for("pressed mouse_right ")
    pc.command("device_del", id="tablet")
    pc.wait_for("released mouse_right ")


def test_every_key_is_the_same_as_on_ps2(boot):
    pc = start_keys(boot, devices("qemu-xhci,id=first"), "usb=on")
    names = [*"abcdefghijklmnopqrstuvwxyz0123456789", *(f"f{n}" for n in range(1, 13)),
             *(f"kp_{n}" for n in [*range(10), "divide", "multiply", "subtract", "add", "enter",
                                   "decimal"]),
             *"""ret backspace tab spc minus equal bracket_left bracket_right backslash semicolon
                 apostrophe grave_accent comma dot slash caps_lock scroll_lock num_lock insert home
                 pgup delete end pgdn right left down up less ctrl shift alt ctrl_r shift_r
                 alt_r""".split()]
    names.remove("f9")  # the game has a use for it

    def seen(name):
        pc.tap(name)
        return pc.wait_for(r"pressed (\w+)")[1]

    on_ps2 = [seen(name) for name in names]
    plug(pc, "kbd", "keys", "first.0", "1")
    assert [seen(name) for name in names] == on_ps2
    pc.press("a")
    pc.wait_for("pressed a ")
    pc.command("device_del", id="keys")
    pc.wait_for("released a ")  # so it was the USB keyboard that had the keys


@pytest.mark.parametrize("options, ps2", [("", []), ("usb=off", NO_PS2)])
def test_the_bios_keeps_its_controller(boot, options, ps2):
    pc = start(boot, game("keys"), f"{options} hold=40", "q35",
               ps2 + STEADY_TIME + devices("qemu-xhci", "usb-kbd"))
    pc.wait_for("hold:")
    assert [line for line in pc.serial_lines() if line.startswith("usb")] == [
        "usb: left to the firmware"]


def test_setting_up_misses_no_frame_and_polls_are_short(boot):
    """In instructions, of which the slowest PC with xHCI runs more than 250 a microsecond."""
    pc = start_polls(boot, "usb=on", "dumb")
    figures = poll_figures(pc)
    lines = pc.serial_lines()
    found = [re.sub(r"usb \S+ (\w+).*", r"\1", line) for line in lines[lines.index("ready"):]
             if re.match(r"usb \d", line)]
    assert sorted(found) == ["controller"] * 2 + ["hub", "keyboard"] + ["pointer"] * 2
    assert figures.missed == 0
    assert figures.longest >> SHIFT < 250 * 32  # half a retrace pulse
    assert figures.idle >> SHIFT < 250
