"""What emulated sound cards play, from their own recordings and by the emulated PC's time."""

import itertools
import os
import re
import wave
from pathlib import Path

import numpy as np
import pytest

from harness import assert_same_picture, audio, build_game, build_image, wait_until
from harness.dosbox import Dosbox
from harness.symbols import symbols
from kernel.kernel_games import game, start
from kernel.sound.hearing import (CARDS, HERTZ, TONES, find, recorded_on, recording, stop_at_end,
                                  tones)

EACH_FAMILY = [("pc", "HD Audio"), ("pc", "AC'97"), ("486", "Sound Blaster 16")]
STEADY_PITCH, HIGH_PITCH = 500, 2000


def sounds_game():
    return game("sounds", "--wrap=card_start_any", "--wrap=isa_dma_remaining")


def marks(pc):
    """The frame of the recording at which the game logged each name."""
    found = re.findall(r"^mark: (\w+) (\d+)", "\n".join(pc.serial_lines()), re.MULTILINE)
    return {name: int(time) * HERTZ // 1000000 for name, time in found}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sounds")
    audio.write_wave(folder / "steady.wav", audio.sines(0.1, HERTZ, STEADY_PITCH), HERTZ)
    audio.write_wave(folder / "high.wav", audio.sines(0.1, HERTZ, HIGH_PITCH), HERTZ)
    audio.write_wave(folder / "long_high.wav", audio.sines(0.5, HERTZ, HIGH_PITCH), HERTZ)
    notes = [audio.C2, audio.G2, audio.E2, audio.C3, audio.G2]
    song = {(row, row % 4): (notes[row % 5], 2, 0) for row in range(6)} | {(6, 0): (0, 0, 0xD00)}
    audio.write_mod(folder / "song.mod", [song])
    return folder


@pytest.fixture(scope="module")
def library_renderings(folder):
    """A file of each kind, with different notes on each side. SOUND_FILES adds a folder of more."""
    files = [folder / "song.mod"]
    for number, kind in enumerate(["wav", "flac", "ogg", "opus", "mp3"]):
        notes = [audio.sines(0.15, HERTZ, left + 40 * number, right)
                 for left, right in [(300, 720), (560, 380), (440, 900)]]
        files.append(audio.write_wave(folder / f"{kind}.{kind}", np.concatenate(notes), HERTZ))
    if "SOUND_FILES" in os.environ:
        files += Path(os.environ["SOUND_FILES"]).iterdir()
    return {file: audio.render_module(file, 0.8 if file.stem == "song" else 2.9)
            if file.suffix in (".mod", ".xm", ".s3m", ".it")
            else audio.resample(*audio.read_wave(file), HERTZ)[:2 * HERTZ] for file in files}


def trial_image(path, folder, options):
    files = [folder / name for name in ("steady.wav", "high.wav", "long_high.wav", "song.mod")]
    return build_image(path, "--kernel", sounds_game(), *files, boot=options)


def in_mono(frames):
    return frames.mean(axis=1, keepdims=True).repeat(2, axis=1)


@pytest.mark.parametrize("machine, card", [
    *EACH_FAMILY, ("486", "Sound Blaster 2.0"), ("pc", "Sound Blaster 16"), ("uefi", "HD Audio"),
    ("uefi", "AC'97")])
def test_each_kind_of_file_sounds_as_its_library_plays_it(boot, tmp_path, library_renderings,
                                                          machine, card):
    image = build_image(tmp_path / "files.iso", "--kernel", sounds_game(), *library_renderings,
                        boot="scene=files")
    pc = boot(image, machine, qemu=recorded_on(card, tmp_path / "heard.wav"))
    assert pc.wait_for("sound: ([^,]*)")[1] == card
    stop_at_end(pc)
    heard, called = recording(tmp_path / "heard.wav"), marks(pc)
    assert np.ptp(heard[HERTZ // 100:min(called.values())]) == 0
    onsets = []
    for file, expected in library_renderings.items():
        part = heard[called[file.stem]:][:len(expected) + HERTZ // 10]
        onset, likeness = find(part, in_mono(expected) if machine == "486" else expected)
        print(f"{file.name}: {likeness:.3f}, after {onset * 1000 / HERTZ:.1f} ms")
        assert likeness > 0.95, file.name
        onsets.append(onset)
    assert np.ptp(onsets) < HERTZ * 0.015, "the card's time drifts from the PC's"


@pytest.mark.parametrize("machine, card", EACH_FAMILY)
def test_the_card_fetches_an_effect_within_40_ms(boot, tmp_path, folder, machine, card):
    """A recording would add the emulator's own buffers to that."""
    pc = boot(trial_image(tmp_path / "delay.iso", folder, "scene=delay"), machine,
              qemu=recorded_on(card, tmp_path / "heard.wav"))
    stop_at_end(pc)
    delays = [int(line.split()[1]) for line in pc.serial_lines() if line.startswith("delay:")]
    print(f"after {min(delays) / 1000:.1f} to {max(delays) / 1000:.1f} ms")
    assert len(delays) == 24
    assert max(delays) < 40000


def slips(heard):
    """The 10 ms pieces in which the steady tone changes its phase or level."""
    piece = HERTZ // 100
    turns = np.exp(2j * np.pi * STEADY_PITCH * np.arange(piece) / HERTZ).astype(np.complex64)
    phasors = heard[:len(heard) // piece * piece, 0].reshape(-1, piece) @ turns
    assert abs(phasors).min() > 1000 * piece
    return np.flatnonzero(abs(phasors[1:] / phasors[:-1] - 1) > 0.03).tolist()


@pytest.mark.parametrize("machine, card", EACH_FAMILY)
def test_late_frames_loads_and_recording_leave_no_gap(boot, tmp_path, folder, machine, card):
    seconds = int(os.environ.get("SOUND_SECONDS", 5))
    image = trial_image(tmp_path / "rough.iso", folder,
                        f"scene=rough record=on game.seconds={seconds}")
    pc = boot(image, machine, qemu=recorded_on(card, tmp_path / "heard.wav", shift=6))
    stop_at_end(pc, 60 + seconds)
    heard, called = recording(tmp_path / "heard.wav"), marks(pc)
    assert np.flatnonzero(heard[:, 0])[-1] == pytest.approx(called["end"], abs=HERTZ * 0.04)
    assert slips(heard[called["start"] + HERTZ // 10:called["end"] - HERTZ // 10]) == []


def test_a_gap_of_one_frame_is_seen():
    tone = audio.sines(1, HERTZ, STEADY_PITCH)
    assert slips(tone) == []
    assert slips(np.insert(tone, 4800, 0, axis=0)) == [9]


def pitches(heard):
    spectrum = abs(np.fft.rfft(heard[:, 0])) / len(heard)
    return {pitch for pitch in (STEADY_PITCH, HIGH_PITCH)
            if spectrum[pitch * len(heard) // HERTZ] > 1000}


def test_sound_ends_with_its_scene_and_at_a_mute_a_hang_and_a_panic(boot, tmp_path, folder):
    path = tmp_path / "heard.wav"
    pc = boot(trial_image(tmp_path / "life.iso", folder, "scene=life"),
              qemu=recorded_on("HD Audio", path, shift=6))
    pc.wait_for("panic: on purpose")
    called = marks(pc)
    wait_until(lambda: path.stat().st_size > 4 * (called["panic"] + HERTZ), "more silence")
    pc.command("stop")
    heard = recording(path)
    after = {name: heard[frame + HERTZ // 12:][:HERTZ // 5] for name, frame in called.items()}
    assert pitches(after["both"]) == {STEADY_PITCH, HIGH_PITCH}
    for name in ("outer", "loading", "still_loading", "back"):
        assert pitches(after[name]) == {STEADY_PITCH}, name
    for name in ("muted", "hung", "panic"):
        assert not after[name].any(), name


def heard_after_marks(boot, tmp_path, folder, options):
    pc = boot(trial_image(tmp_path / "trial.iso", folder, options),
              qemu=recorded_on("HD Audio", tmp_path / "heard.wav", shift=6))
    stop_at_end(pc)
    heard = recording(tmp_path / "heard.wav")
    return {name: heard[frame + HERTZ // 12:][:HERTZ // 5] for name, frame in marks(pc).items()}


def test_an_effect_that_does_not_loop_outlasts_its_scene(boot, tmp_path, folder):
    after = heard_after_marks(boot, tmp_path, folder, "scene=closing")
    assert pitches(after["closed"]) == {HIGH_PITCH}
    assert not after["over"].any()


def test_music_and_effects_have_a_volume_each(boot, tmp_path, folder):
    after = heard_after_marks(boot, tmp_path, folder, "scene=volumes")
    levels = {name: abs(np.fft.rfft(heard[:, 0]))[[STEADY_PITCH // 5, HIGH_PITCH // 5]]
              for name, heard in after.items()}
    assert levels["lower"] / levels["full"] == pytest.approx([0.25, 0.64], abs=0.01)
    assert levels["music"] / levels["full"] == pytest.approx([0.25, 0], abs=0.01)
    assert not after["none"].any()


def test_tunes_follow_the_volumes(boot, tmp_path, folder):
    """Only one tune is heard at a time: the effect, until that is silenced."""
    after = heard_after_marks(boot, tmp_path, folder, "scene=volumes game.tunes=on")
    levels = np.array([heard.std() for heard in after.values()])
    assert levels / levels[0] == pytest.approx([1, 0.64, 0.25, 0], abs=0.02)


@pytest.mark.parametrize("machine, card", [("pc", "AC'97"), ("486", "Sound Blaster 16")])
def test_no_frame_misses_the_retrace(boot, tmp_path, folder, machine, card):
    pc = boot(trial_image(tmp_path / "retrace.iso", folder, "scene=retrace"), machine,
              qemu=[*recorded_on(card, tmp_path / "heard.wav"), "-vga", "std,retrace=precise",
                    "-rtc", "clock=vm"])
    pc.wait_for("retrace: real")
    assert pc.wait_for(r"missed: (\d+)")[1] == "0"


def test_a_game_draws_the_same_with_a_card_and_without(boot, tmp_path, folder):
    image = trial_image(tmp_path / "pixels.iso", folder, "scene=pixels hold=40")
    screens = []
    for qemu in [[], ["-audiodev", "none,id=a", *CARDS["AC'97"].split()]]:
        pc = boot(image, qemu=qemu)
        pc.wait_for("hold: frame 40")
        screens.append(pc.screen())
    assert screens[0].any()
    assert_same_picture(*screens)


def play_tunes(boot, path, options, card, more=()):
    pc = start(boot, game("trials"), options, qemu=[*recorded_on(card, path, shift=6), *more])
    found = pc.wait_for("sound: ([^,]*)")[1]
    pc.wait_for_power_off()
    pc.process.wait()
    return found


@pytest.mark.parametrize("choice, card", [("auto", "HD Audio"), ("speaker", "PC speaker")])
def test_tunes_play_through_the_card_or_the_speaker(boot, tmp_path, choice, card):
    path = tmp_path / "heard.wav"
    unheard = ["-audiodev", "none,id=b", "-device", "AC97,audiodev=b"]
    assert play_tunes(boot, path, f"scene=sounds sound={choice}", card, unheard) == card
    for (hertz, seconds), heard in itertools.zip_longest(TONES, tones(path)):
        assert heard == (pytest.approx(hertz, rel=0.01), pytest.approx(seconds, abs=0.03))


def test_sound_off_is_silent(boot, tmp_path):
    path = tmp_path / "heard.wav"
    speaker = CARDS["PC speaker"].split()
    assert play_tunes(boot, path, "scene=sounds sound=off", "HD Audio", speaker) == "off"
    with wave.open(str(path)) as file:
        assert file.getnframes() == 0


def test_the_speaker_keeps_time_in_a_long_frame_and_falls_silent_in_a_hung_one(boot, tmp_path):
    kernel = build_game(tmp_path, """#include <tileboot.h>
    void game_main(void)
    {
        sound_music("T60 ML O2 A2 >A2");
        for (volatile int i = 0; i < 2000000; i++)
            continue;
    }""")
    path = tmp_path / "heard.wav"
    pc = start(boot, kernel, qemu=recorded_on("PC speaker", path, shift=10))
    pc.wait_for_power_off()
    pc.process.wait()
    assert tones(path) == [pytest.approx(tone, rel=0.04) for tone in [(440, 2), (880, 2), (440, 1)]]


@pytest.mark.parametrize("call, linked", [
    ("sound_mute(true)", set()),
    ('sound_play("C")', {"hda_card", "blaster_card", "tune_next"}),
    ("music_start(0, 0)", {"hda_card", "blaster_card", "mixer_render"})])
def test_a_game_links_only_the_sound_that_it_uses(tmp_path, call, linked):
    kernel = build_game(tmp_path, "#include <tileboot.h>\n"
                        f"void game_main(void) {{ {call}; frame_present(); }}\n")
    assert symbols(kernel) & {"hda_card", "blaster_card", "tune_next", "mixer_render"} == linked


@pytest.mark.parametrize("blaster", ["sbpro2", "sb16"])
def test_dosbox_plays_a_song(tmp_path, folder, library_renderings, blaster):
    with Dosbox(trial_image(tmp_path / "song.img", folder, "scene=song"), 20000,
                blaster=blaster) as pc:
        pc.wait_for_screen(np.full((200, 320, 3), 63))
        heard = np.frombuffer(pc.record_sound(2), "<i2").reshape(-1, 2).astype(float)
    assert find(heard, in_mono(library_renderings[folder / "song.mod"]))[1] > 0.95
