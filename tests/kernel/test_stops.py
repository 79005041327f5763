"""Panics, power-off and memory: however a run ends, the screen says why."""

import numpy as np
import pytest
from PIL import Image

from kernel.kernel_games import game, memory, read_screen, start
from harness import build_image


def advice(pc):
    return (" To see where, type this in the game's folder: tileboot explain build/*.elf "
            + pc.wait_for("backtrace: (.+)")[1])


@pytest.mark.parametrize("options, message", [
    ("scene=divide", r"CPU exception 0 \(division by zero.* at address 0x001[2-9]"),
    ("scene=use_fpu", r"CPU exception 7 \(floating point"),
    ("scene=protection video=scroll", r"CPU exception 13 \(general .* at address 0x001[2-9]"),
    ("scene=recurse", "stack overflow"),
    ("scene=bad_tune", "a mistake in a tune, at character 16"),
    ("colour=red", "bad boot option 'colour=red'"),
])
def test_a_panic_is_readable(boot, tmp_path, options, message):
    pc = start(boot, game("trials"), options, "486")
    logged = pc.wait_for(f"panic: ({message}.*)")[1]
    assert read_screen(pc, tmp_path) == f"Tileboot has stopped. {logged}" + advice(pc)


def test_a_panic_is_readable_on_a_framebuffer(boot, tmp_path):
    pc = boot(build_image(tmp_path / "game.iso", "--kernel", game("trials"),
                          boot="scene=long_message size=800x600"))
    pc.wait_for("panic: syllable")
    assert read_screen(pc, tmp_path, (1, 1), 12) == (
        "Tileboot has stopped. " + "syllable " * 20 + "end" + advice(pc))


def test_a_panic_is_readable_after_mode_x(boot, tmp_path):
    pc = start(boot, game("trials"), "scene=long_message size=256x224")
    pc.wait_for("panic: syllable")
    assert read_screen(pc, tmp_path) == (
        "Tileboot has stopped. " + "syllable " * 20 + "end" + advice(pc))


def test_a_damaged_pack(boot, tmp_path):
    (pack := tmp_path / "pack").write_bytes(b"TILEPAK1" + bytes(range(200)))
    pc = start(boot, game("trials"), qemu=["-initrd", pack])
    logged = pc.wait_for("panic: (the asset pack is damaged: .+)")[1]
    assert logged in read_screen(pc, tmp_path)


SHORTAGE = r"panic: not enough memory for the {}: .* (\d+) KB is needed, and (\d+) KB was found"


def test_too_little_memory_for_the_game(boot):
    pc = start(boot, game("trials"), "scene=exhaust", "486")
    needed, found = map(int, pc.wait_for(SHORTAGE.format("game")).groups())
    assert 3500 < found <= 4096
    assert needed - found in (1000, 1001)


def test_a_pack_that_grub_dropped(boot, tmp_path):
    noise = np.random.default_rng(1).integers(0, 4, (2000, 2000), np.uint8) * 64
    Image.fromarray(noise).save(tmp_path / "large.png")
    image = build_image(tmp_path / "large.iso", tmp_path / "large.png")
    needed, found = map(int, boot(image, "486").wait_for(SHORTAGE.format("asset pack")).groups())
    assert found <= 4096 < needed
    boot(image, "486", qemu=["-m", f"{-(-needed // 1024)}"]).wait_for("ready")


def test_a_scene_may_use_all_memory_and_gives_it_back(boot):
    start(boot, game("trials"), "scene=scenes", "486").wait_for("kept, lost 0")


@pytest.mark.parametrize("machine", ["pc", "q35"])
def test_stray_interrupts_are_ignored_and_acpi_powers_off(boot, machine):
    pc = start(boot, game("trials"), "scene=stray_interrupts", machine)
    pc.wait_for_power_off()
    assert "done" in pc.serial_lines()


def test_without_acpi_it_ends_on_a_text_screen(boot, tmp_path):
    pc = start(boot, game("picture"), "", "486")
    pc.wait_for("ready")
    pc.tap("esc")
    pc.wait_for("power: the PC can be switched off")
    assert read_screen(pc, tmp_path) == "Goodbye. You can switch the PC off now."
    assert b"switch the PC off" in memory(pc, 0xB8000, 4000, tmp_path)[::2].tobytes()


def test_no_serial_port(boot):
    start(boot, game("trials"), "scene=scenes", qemu=["-m", "8"], serial=False).wait_for_power_off()


def test_64_bit_division_and_formats_on_a_486(boot):
    big = 1234567890123456789
    pc = start(boot, game("trials"), "scene=arithmetic", "486")
    pc.wait_for("done")
    assert (f"-{big // 1000000007} -{big % 98765432101} {(2**64 - big) // 3:x} ?5|ab  |007"
            in pc.serial_lines())
