"""Disks and BIOSes that could lead a save astray."""

import os
import shutil
import struct
import time
from pathlib import Path

import pytest

from harness import build_image, run
from kernel.kernel_games import STEADY_TIME, game, memory
from kernel.storage.save_format import SECTOR, number_in
from kernel.storage.ways import WAYS, attach, first_save, image_for

GPT, SAVE_ENTRY, VOLUME_DESCRIPTOR = SECTOR, 2 * SECTOR + 2 * 128, 64 * SECTOR


@pytest.fixture(scope="module")
def counter():
    return game("counter")


def patch(path, *changes):
    with open(path, "r+b") as file:
        for at, data in changes:
            file.seek(at)
            file.write(data)


def new_mbr(kind=0x83):
    """With one partition, from 1 MB to the end."""
    return 446, struct.pack("<4xB3x2I48x", kind, 2048, 1 << 20)


def plug_in(pc, path, name, **more):
    pc.command("blockdev-add", driver="raw", file={"driver": "file", "filename": str(path)},
               **{"node-name": name})
    pc.command("device_add", driver="usb-storage", drive=name, **more)
    pc.wait_for(r"usb 1-\d+: disk")


def test_a_stick_that_was_reformatted_is_not_taken_for_the_cd_that_booted(boot, counter, tmp_path):
    image = image_for("uefi", counter, tmp_path)
    stick = shutil.copy(image, tmp_path / "stick")
    patch(stick, new_mbr(), (GPT, bytes(8)), (VOLUME_DESCRIPTOR, bytes(SECTOR)))
    before = stick.read_bytes()
    pc = boot(image, "uefi", "cd", ["-device", "qemu-xhci", *attach(stick, "uefi", "stick")])
    assert first_save(pc, "uefi") == "held 1"
    assert stick.read_bytes() == before


def fat_of(image):
    reserved, sectors = struct.unpack_from("<14xH6xH", image.read_bytes())
    return reserved * SECTOR + 3, bytes(sectors * SECTOR - 3)


@pytest.mark.parametrize("way, changes", [
    ("disk", lambda _: [new_mbr(), (GPT, bytes(8)), (SAVE_ENTRY, bytes(128)),
                        (SAVE_ENTRY + 40, bytes(8)), (VOLUME_DESCRIPTOR + 1, bytes(5))]),
    ("floppy", lambda image: [new_mbr(0x0B), fat_of(image)]),
], ids=["stick", "floppy"])
def test_a_medium_is_written_only_while_its_tables_hold_the_area(boot, counter, tmp_path, way,
                                                                 changes):
    """Each change gives the area's sectors away, and leaves its header as it was."""
    image = image_for(way, counter, tmp_path, "game.wait=on")
    whole = image.read_bytes()
    pc = boot(image, *WAYS[way][:2])
    pc.wait_for("ready")
    for change in changes(image):
        patch(image, change)
        before = image.read_bytes()
        pc.tap("s")
        assert pc.wait_for(r"(kept|held) \d+")[1] == "held" and image.read_bytes() == before
        patch(image, (0, whole))
    pc.tap("s")
    assert pc.wait_for(r"(kept|held) \d+")[1] == "kept"


def test_a_stick_may_get_another_partition_after_the_image(boot, counter, tmp_path):
    image = image_for("disk", counter, tmp_path)
    patch(image, (440, b"sign"), (458, b"\xFF" * 4), (462, bytes(16)), (GPT + 16, b"\x01" * 40),
          (SAVE_ENTRY + 128, b"\x01" * 128))
    assert first_save(boot(image, *WAYS["disk"][:2]), "disk") == "kept 1"


@pytest.mark.parametrize("home, moves_ebda", [(0x9F000, 0), (0x88000, 0), (0x88000, 1)],
                         ids=["at the top", "below 40:13", "above the EBDA"])
def test_what_the_bios_has_in_base_memory_is_left_alone(boot, counter, tmp_path, home, moves_ebda):
    manager = tmp_path / "manager"
    run("i686-linux-gnu-as", f"--defsym=HOME={home}", f"--defsym=MOVES_EBDA={moves_ebda}",
        Path(__file__).with_name("boot_manager.S"), "-o", manager)
    run("i686-linux-gnu-objcopy", "-O", "binary", "-j", ".text", "--pad-to=0x168000", manager)
    image = image_for("disk", counter, tmp_path, "game.tune=on game.greedy=on game.wait=on")
    pc = boot(image, *WAYS["disk"][:2],
              ["-drive", f"if=floppy,format=raw,file={manager}", "-boot", "a",
               "-audiodev", "none,id=sound", "-device", "sb16,audiodev=sound"])
    pc.wait_for("ready")
    assert bytes(memory(pc, home, 64, tmp_path)) == manager.read_bytes()[:64]
    pc.tap("s")
    pc.wait_for("kept 1")


def test_a_flush_that_fails_does_not_fail_the_save(boot, counter, tmp_path):
    image = image_for("usb=on", counter, tmp_path)
    (tmp_path / "faults").write_text(
        '[inject-error]\nevent = "flush_to_disk"\niotype = "flush"\nerrno = "5"\n')
    pc = boot(f"blkdebug:{tmp_path}/faults:{image}", *WAYS["usb=on"][:2])
    assert first_save(pc, "usb=on") == "kept 1" and number_in(image) == 1
    assert pc.command("query-blockstats")[0]["stats"]["failed_flush_operations"] == 1


def test_a_copy_that_is_plugged_in_later_does_not_get_the_disks_save(boot, counter, tmp_path):
    image = image_for("usb=on", counter, tmp_path)
    copy = shutil.copy(image, tmp_path / "copy")
    pc = boot(image, "pc", "open disk", ["-device", "qemu-xhci"])
    pc.wait_for("usb: ready")
    plug_in(pc, copy, "copy")
    pc.tap("s")
    pc.wait_for("kept 1")
    assert (number_in(image), number_in(copy)) == (1, 0)


def test_a_stick_may_move_from_the_bios_ehci_to_xhci(boot, counter, tmp_path):
    """As it does when the kernel takes Intel's shared ports."""
    image = image_for("usb=on", counter, tmp_path)
    pc = boot(image, "pc", "open ehci", ["-device", "qemu-xhci,id=xhci"])
    pc.wait_for("usb: ready")
    pc.command("device_del", id="stick")
    moved = shutil.copy(image, tmp_path / "moved")
    plug_in(pc, moved, "moved", bus="xhci.0")
    pc.tap("s")
    pc.wait_for("kept 1")
    assert number_in(moved) == 1


def test_a_bios_may_offer_lba_and_then_fail_it(boot, tmp_path):
    image = image_for("disk", game("watch_bios", "--wrap=bios_call"), tmp_path,
                      "game.lba=off game.size=full")
    os.truncate(image, 16 << 20)  # so that the image lies within whole cylinders
    assert first_save(boot(image, *WAYS["disk"][:2]), "disk") == "kept 1"
    assert number_in(image) == 1


def test_the_power_stays_on_for_two_seconds_after_a_save(boot, counter, tmp_path):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", counter, boot="game.wait=on"),
              "pc", "open disk")
    pc.wait_for("ready")
    before = time.monotonic()
    pc.tap("s")
    pc.wait_for("kept 1")
    pc.tap("esc")
    pc.wait_for_power_off()
    assert time.monotonic() - before >= 2


@pytest.mark.parametrize("machine", ["486", "pc"])
def test_time_in_the_bios_counts_with_an_acpi_timer_or_without(boot, tmp_path, machine):
    """To within one of the BIOS's own ticks, which is four of the game's."""
    image = build_image(tmp_path / "game.iso", "--kernel", game("bios_wait"))
    pc = boot(image, machine, "open disk", STEADY_TIME)
    assert int(pc.wait_for(r"missed: (\d+)")[1]) == pytest.approx(70, abs=5)
