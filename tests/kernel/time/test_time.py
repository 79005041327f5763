"""Seventy ticks a second, whatever the retrace and the clocks; and sound, which follows them."""

import itertools

import pytest

from kernel.kernel_games import STEADY_TIME, game, monitor, start, watched
from kernel.sound.hearing import TONES, tones
from harness import ROOT, build_image, run, wait_until
from harness.pc import MACHINES, MEDIA


def pack_of(image):
    """To boot with no disk. With neither a PIT nor ACPI the BIOS has no timer, and its wait for a
    disk is then too short for a busy host."""
    pack = image.with_name("pack")
    run("xorriso", "-no_rc", "-osirrox", "on", "-indev", image, "-extract", "/boot/pack.gz",
        f"{pack}.gz")
    run("gunzip", pack)
    return pack


@pytest.mark.parametrize("qemu, shift, clock, retrace", [
    ("", 4, "acpi, woken by pit", "not"),
    ("-vga std,retrace=precise", 5, "acpi, woken by pit", "real"),
    ("-vga std,retrace=precise -M acpi=off", 5, "pit, woken by pit", "real"),
    ("-M acpi=off", 4, "pit, woken by pit", "not"),
    ("-M pit=off", 4, "acpi, woken by rtc", "not"),
    ("-M pit=off,acpi=off", 4, "rtc, woken by rtc", "not"),
    ("", 8, "acpi, woken by pit", "not"),
], ids=["fake", "precise", "precise-no-acpi", "no-acpi", "no-pit", "only-rtc", "slow-cpu"])
def test_a_held_key_scrolls_70_pixels_a_second(boot, tmp_path, qemu, shift, clock, retrace):
    """Under -icount, emulated seconds do not depend on the host. The HPET counts them."""
    awake = "game.awake=yes" if clock.startswith("rtc") else ""
    image = build_image(tmp_path / "map.iso", "--kernel", watched("viewer"),
                        ROOT / "game/assets/world/world.tmx", boot=f"at=0,0 {awake}")
    pc = start(boot, watched("viewer"),
               qemu=["-initrd", pack_of(image), *qemu.split(), "-icount",
                     f"shift={shift},sleep=off", "-rtc", "clock=vm"])
    pc.wait_for(f"clock: {clock}")
    pc.wait_for(f"retrace: {retrace}")
    pc.wait_for("ready")
    pc.press("right")
    pixels, time, missed = map(int, pc.wait_for(r"scrolled (\d+) \D+ (\d+) \D+ (\d+)").groups())
    assert pixels * 1000 / time == pytest.approx(70, rel=0.05)
    assert (missed > 0) == (shift == 8)


def test_a_map_takes_one_step_a_refresh_at_60_hz(boot, tmp_path):
    image = build_image(tmp_path / "map.iso", "--kernel", watched("viewer"),
                        ROOT / "game/assets/world/world.tmx", boot="at=0,0 size=320x240")
    pc = boot(image, qemu=["-vga", "std,retrace=precise", "-icount", "shift=5,sleep=off"])
    pc.wait_for(r"retrace: real, 60\.")
    pc.wait_for("ready")
    pc.press("right")
    pixels, time, missed = map(int, pc.wait_for(r"scrolled (\d+) \D+ (\d+) \D+ (\d+)").groups())
    assert (pixels * 1000 / time, missed) == (pytest.approx(60, rel=0.02), 0)


def test_it_sleeps_between_frames(boot):
    pc = start(boot, game("keys"))
    pc.wait_for("ready")
    wait_until(lambda: "HLT=1" in monitor(pc, "info registers"), "a halted CPU")
    pc.tap("a")
    pc.wait_for("pressed a")


def test_slow_frames_return_more_ticks_up_to_four(boot):
    pc = start(boot, game("trials"), "scene=slow_frames", qemu=STEADY_TIME)
    for ticks, missed, load in [(1, 0, 50), (2, 1, 200), (4, 7, 800)]:
        line = pc.wait_for(r"slow: (\d+) ticks, (\d+) missed, load (\d+)")
        assert (int(line[1]), int(line[2])) == (ticks, missed)
        assert load <= int(line[3]) <= load + 12


def test_a_frame_of_eleven_minutes_stalls_nothing(boot):
    pc = start(boot, game("trials"), "scene=long_frame", "486", STEADY_TIME)
    assert pc.wait_for("long: (.*)")[1] == "4 ticks, after waiting 0"


def test_the_acpi_clock_loses_nothing_in_a_long_frame(boot):
    pc = start(boot, game("trials"), "scene=unwatched_clock", qemu=STEADY_TIME)
    pc.wait_for("clock: acpi")
    assert int(pc.wait_for(r"unwatched: (\d+)")[1]) == pytest.approx(700, abs=2)


def test_a_pc_with_lint0_masked_and_reduced_acpi_keeps_time_and_powers_off(boot, monkeypatch):
    monkeypatch.setitem(MACHINES, "microvm", "qemu-system-x86_64 -m 64 -device isa-vga "
                        "-M microvm,acpi=on,pit=on,pic=on,rtc=on")
    monkeypatch.setitem(MEDIA, "disk", "if=none,readonly=on")
    pc = start(boot, game("trials"), "scene=unwatched_clock", "microvm", STEADY_TIME)
    assert pc.wait_for("clock: (.*)")[1] == "pit, woken by pit"
    assert int(pc.wait_for(r"unwatched: (\d+)")[1]) == pytest.approx(700, abs=2)
    pc.wait_for_power_off()


def test_the_seed_is_fixed_only_for_repeatable_runs(boot):
    def seed(options, date):
        pc = start(boot, game("picture"), options, qemu=["-rtc", f"base={date}"])
        return pc.wait_for(r"seed: (\d+)")[1]

    assert seed("hold=2", "1993-12-10") == seed("record=on", "1996-06-22")
    assert seed("", "1993-12-10") != seed("", "1996-06-22")


def test_the_speaker_plays_tunes_and_effects(boot, tmp_path):
    recording = tmp_path / "speaker.wav"
    pc = start(boot, game("trials"), "scene=sounds",
               qemu=["-audiodev", f"wav,id=a,path={recording}", "-M", "pcspk-audiodev=a",
                     *STEADY_TIME])
    pc.wait_for_power_off()
    pc.process.wait()
    for (hertz, seconds), heard in itertools.zip_longest(TONES, tones(recording)):
        assert heard == (pytest.approx(hertz, rel=0.01), pytest.approx(seconds, abs=0.03))


def test_sound_needs_no_timer(boot):
    start(boot, game("trials"), "scene=sounds pace=off", qemu=["-M", "pit=off"]).wait_for("done")
