"""Saves on emulated PCs. The images are read by docs/saves.md's account, with zlib's CRC.

KILLS=100 in the environment kills QEMU that many times in mid-save.
"""

import os
import random
import shutil
import time
import zlib

import pytest

import harness
from harness import ROOT, Pc, build_game, build_image
from kernel.kernel_games import STEADY_TIME, game
from kernel.sound.hearing import HERTZ, recorded_on, recording
from kernel.storage.save_format import SECTOR, SLOT, number_in, slots_of, whole_saves
from kernel.storage.ways import WAYS, attach, first_save, image_for

READS_BEFORE_GRUB_FAILS = 7
KILLS = int(os.environ.get("KILLS", "4"))


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    source = (ROOT / "tests/kernel/games/counter.c").read_text()
    return build_game(tmp_path_factory.mktemp("counter"), source)


def outside_slots(path):
    image = bytearray(path.read_bytes())
    for at in slots_of(image):
        image[at:at + SLOT] = bytes(SLOT)
    return zlib.crc32(image)


@pytest.mark.parametrize("way", WAYS)
def test_a_counter_survives_three_power_cycles_beside_another_disk(counter, tmp_path, way):
    image = image_for(way, counter, tmp_path, "game.size=full")
    other, filling = tmp_path / "other", random.Random(1).randbytes(image.stat().st_size)
    other.write_bytes(filling)
    before = outside_slots(image)
    for start in range(4):
        with Pc(image, *WAYS[way][:2], attach(other, way, "other")) as pc:
            assert pc.wait_for(r"read (\d+)")[1] == str(start)
            assert first_save(pc, way) == f"kept {start + 1}"
    assert number_in(image) == 4
    assert outside_slots(image) == before and other.read_bytes() == filling


@pytest.mark.parametrize("way", WAYS)
def test_beside_a_copy_nothing_is_written(boot, counter, tmp_path, way):
    image = image_for(way, counter, tmp_path)
    copy, before = shutil.copy(image, tmp_path / "copy"), image.read_bytes()
    pc = boot(image, *WAYS[way][:2], attach(copy, way, "copy"))
    assert first_save(pc, way) == "held 1"
    assert "only in memory: there is a copy of the boot medium" in "\n".join(pc.serial_lines())
    assert image.read_bytes() == before and copy.read_bytes() == before


@pytest.mark.parametrize("way", ["stick", "usb=on", "uefi"])
def test_a_stick_is_not_taken_for_the_cd_that_booted(boot, counter, tmp_path, way):
    image = image_for(way, counter, tmp_path)
    copy = shutil.copy(image, tmp_path / "copy")
    pc = boot(image, WAYS[way][0], "cd", ["-device", "qemu-xhci", *attach(copy, way, "copy")])
    assert first_save(pc, way) == "held 1"
    assert copy.read_bytes() == image.read_bytes()


def assert_keys_and_clock_work(pc, answer):
    pc.wait_for("half a second")
    pc.tap("s")
    assert pc.wait_for(r"(kept|held) \d+")[0] == answer
    pc.wait_for("half a second")


@pytest.mark.parametrize("way, locked", [("floppy", "floppy"), ("stick", "xhci"),
                                         ("usb=on", "xhci")])
def test_a_locked_medium_keeps_the_save_in_memory(boot, counter, tmp_path, way, locked):
    pc = boot(image_for(way, counter, tmp_path), WAYS[way][0], locked)
    assert first_save(pc, way) == "held 1"
    assert_keys_and_clock_work(pc, "held 2")


@pytest.mark.parametrize("size, saves, sector, failures, found", [
    ("full", 1, 40, 1, 1), ("full", 3, 0, 2, 2), ("full", 2, 0, 2, 2), ("small", 1, 40, 2, 1),
], ids=["only once", "the newer save", "the older save", "past the data"])
def test_a_sector_that_grub_cannot_read(boot, counter, tmp_path, size, saves, sector, failures,
                                        found):
    """It is in the first slot, which has the odd saves. The best is found, and the next is kept."""
    image = image_for("disk", counter, tmp_path, f"game.size={size} game.wait=on")
    with Pc(image, *WAYS["disk"][:2]) as pc:
        pc.wait_for("half a second")
        for number in range(saves):
            pc.tap("s")
            pc.wait_for(f"kept {number + 1}")
    sector += slots_of(image.read_bytes())[0] // SECTOR
    fault = f'[inject-error]\nevent = "read_aio"\nsector = "{sector}"\nonce = "on"\n'
    (tmp_path / "faults").write_text(fault * READS_BEFORE_GRUB_FAILS * failures)
    pc = boot(f"blkdebug:{tmp_path}/faults:{image}", *WAYS["disk"][:2], ["-M", "graphics=off"])
    assert pc.wait_for(r".*read (\d+)")[1] == str(found)
    assert_keys_and_clock_work(pc, f"kept {found + 1}")
    assert number_in(image) == found + 1
    assert "\n".join(pc.serial_lines()).count("error:") == failures  # from the BIOS's screen


def test_a_floppy_may_be_swapped_and_put_back(boot, counter, tmp_path):
    image = image_for("floppy", counter, tmp_path)
    other = build_image(tmp_path / "other.img", "--kernel", counter)
    before = other.read_bytes()
    pc = boot(image, *WAYS["floppy"][:2])
    pc.wait_for("kept 1")
    pc.command("eject", device="medium")
    assert_keys_and_clock_work(pc, "held 2")
    pc.command("blockdev-change-medium", device="medium", filename=str(other), format="raw")
    assert_keys_and_clock_work(pc, "held 3")
    pc.command("blockdev-change-medium", device="medium", filename=str(image), format="raw")
    assert_keys_and_clock_work(pc, "kept 4")
    assert number_in(image) == 4 and other.read_bytes() == before


@pytest.mark.parametrize("way", ["stick", "usb=on"])
def test_a_stick_may_be_pulled_out(boot, counter, tmp_path, way):
    pc = boot(image_for(way, counter, tmp_path), *WAYS[way][:2])
    assert first_save(pc, way) == "kept 1"
    pc.command("device_del", id="stick")
    assert_keys_and_clock_work(pc, "held 2")


@pytest.fixture(scope="module")
def watch_bios():
    return game("watch_bios", "--wrap=bios_call")


def test_the_bios_is_not_sent_to_a_controller_that_it_has_lost(boot, watch_bios, tmp_path):
    pc = boot(image_for("usb=on", watch_bios, tmp_path), *WAYS["usb=on"][:2], STEADY_TIME)
    pc.wait_for("usb 1: controller")
    pc.command("device_del", id="stick")
    pc.tap("s")
    pc.wait_for("held 1")
    before, after = "\n".join(pc.serial_lines()).split("usb 1: controller")
    assert "bios call" in before and "bios call" not in after


def test_the_bios_keeps_a_disk_on_another_controller(boot, counter, tmp_path):
    pc = boot(image_for("usb=on", counter, tmp_path), "pc", "open disk",
              ["-device", "qemu-xhci", "-device", "usb-kbd", *STEADY_TIME])
    pc.wait_for("usb: ready")
    pc.tap("s")
    pc.wait_for("kept 1")


@pytest.mark.parametrize("options, qemu", [("", []), ("game.int15=off", []),
                                           ("game.int15=off", ["-M", "i8042=off"])],
                         ids=["int 15h", "keyboard controller", "port 92h"])
def test_a_bios_may_leave_a20_off(boot, watch_bios, tmp_path, options, qemu):
    image = image_for("disk", watch_bios, tmp_path, f"game.a20=off {options}")
    boot(image, "pc", "open disk", qemu).wait_for("kept 1")
    assert number_in(image) == 1


@pytest.mark.parametrize("machine, card", [("486", "Sound Blaster 16"), ("pc", "HD Audio")])
def test_sound_and_time_go_on_after_the_bios(boot, counter, tmp_path, machine, card):
    image = image_for("floppy", counter, tmp_path, "game.tune=on game.wait=on")
    pc = boot(image, machine, "open floppy", recorded_on(card, tmp_path / "heard.wav"))
    pc.wait_for("ready")
    assert_keys_and_clock_work(pc, "kept 1")
    for _ in range(3):
        pc.wait_for("half a second")
    pc.process.terminate()
    pc.process.wait()
    last_second = recording(tmp_path / "heard.wav")[-HERTZ:, 0]
    assert min(part.std() for part in last_second.reshape(10, -1)) > 200


def test_kills_in_mid_save_leave_the_old_save_or_the_new(counter, tmp_path):
    chance, torn = random.Random(16), 0
    for way in ("floppy", "usb=on"):
        image = image_for(way, counter, tmp_path, "game.size=full game.then=again")
        before = outside_slots(image)
        for _ in range(KILLS // 2):
            stored = number_in(image)
            with Pc(image, *WAYS[way][:2]) as pc:
                assert pc.wait_for(r"read (\d+)")[1] == str(stored)
                pc.wait_for("kept" if way == "floppy" else "usb 1-.: disk")
                time.sleep(chance.uniform(0, 0.1))
                pc.process.kill()
                pc.process.wait()
                kept = [int(line[5:]) for line in pc.serial_lines() if line.startswith("kept")]
            assert number_in(image) >= max(kept, default=stored)
            torn += len(whole_saves(image)) < 2
        assert outside_slots(image) == before
    print("kills that left a slot half written:", torn)


@pytest.mark.parametrize("options, gap", [([], 4 << 20), (["--small-saves"], 64 << 10)])
def test_slots_lie_apart_on_a_stick(boot, counter, tmp_path, options, gap):
    image = build_image(tmp_path / "game.iso", "--kernel", counter, *options)
    first, second = slots_of(image.read_bytes())
    assert second - first == SLOT + gap
    boot(image, *WAYS["stick"][:2]).wait_for("kept 1")


def names_in(kernel):
    return harness.run("i686-linux-gnu-nm", kernel).stdout.split()


def test_a_game_that_never_saves_has_no_area_and_no_disk_driver(counter, tmp_path):
    silent = build_game(tmp_path / "silent", "#include <tileboot.h>\nvoid game_main(void) {}\n")
    assert b"Tileboot saves" not in build_image(tmp_path / "a.iso", "--kernel", silent).read_bytes()
    for name in ("real_mode_run", "usb_disk_driver", "area_write"):
        assert name in names_in(counter) and name not in names_in(silent)
