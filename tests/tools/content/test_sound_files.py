"""What the mixer plays of each kind of sound file, against libsndfile's and libxmp's own output."""

import re
import struct

import numpy as np
import pytest

from harness import ROOT
from harness.audio import (C2, C3, E2, FORMATS, G2, WAV_8_BITS, WAV_24_BITS, WAV_FLOAT, correlation,
                           loudness, read_wave, render_module, resample, sines, write_mod,
                           write_wave)
from tools.content.baking import play_sound, refusal

HERTZ = 48000
SONGS = sorted([*ROOT.glob("game/assets/*/*.xm"), *ROOT.glob("sdk/template/*.xm")])
BREAK, JUMP_TO_1, FAST = 0xD00, 0xB01, 0xF03

# An introduction, and a part that repeats. Its last note rings on into the repeat.
TUNE = [{(0, 0): (C2, 1, FAST), (4, 0): (0, 0, 0xA08), (6, 1): (G2, 2, 0), (7, 2): (0, 0, BREAK)},
        {(0, 0): (E2, 1, 0x037), (2, 0): (0, 0, 0x488), (4, 1): (C3, 2, 0x902),
         (6, 0): (0, 0, 0xC00), (11, 2): (C2, 2, JUMP_TO_1)}]


def assert_sounds_like(sound, expected, least=0.99):
    expected = np.broadcast_to(expected, (len(expected), 2))[:len(sound.sse2)]
    mono = np.repeat(expected.mean(axis=1, keepdims=True), 2, axis=1)
    for actual, wanted, slack in (sound.sse2, expected, 0), (sound.base, mono, 0.02):
        assert correlation(actual, wanted) > least - slack
        assert loudness(actual[:len(wanted)]) == pytest.approx(loudness(wanted), rel=0.05)


@pytest.mark.parametrize("extension, encoding, hertz, pitches, stored", [
    *[(extension, None, 24000, (440, 660), "24000 Hz stereo, 16 bits") for extension in FORMATS],
    (".wav", WAV_8_BITS, 11025, (220,), "11025 Hz mono, 8 bits"),
    (".wav", WAV_24_BITS, 96000, (440, 660), "48000 Hz stereo, 16 bits"),
    (".wav", WAV_FLOAT, 44100, (440, 440), "44100 Hz mono, 16 bits"),
])
def test_a_wave_sounds_as_libsndfile_reads_it(tmp_path, extension, encoding, hertz, pitches,
                                              stored):
    path = write_wave(tmp_path / f"a{extension}", sines(0.5, hertz, *pitches), hertz, encoding)
    sound = play_sound(path.rename(tmp_path / "a.data"))
    assert sound.type == "sound" and sound.ticks == 35
    assert re.fullmatch(rf"a: wave of 0.50 s, \d+ KB, {stored}\n", sound.report)
    assert_sounds_like(sound, resample(*read_wave(tmp_path / "a.data"), HERTZ), 0.999)


def test_a_quiet_wave_and_one_of_six_channels_are_all_there(tmp_path):
    frames = sines(0.2, HERTZ, 200, 300, 400, 500, 600, 700, level=600)
    assert_sounds_like(play_sound(write_wave(tmp_path / "a.wav", frames, HERTZ)),
                       frames.mean(axis=1, keepdims=True))


def test_a_long_wave_is_compressed_and_loops_with_no_gap(tmp_path):
    sound = play_sound(write_wave(tmp_path / "a.flac", sines(6, 22050, 440, 330), 22050),
                       "--ticks=490")
    assert "ADPCM" in sound.report and sound.size < 6 * 22050 + 2000
    assert abs(sound.sse2 - sines(7, HERTZ, 440, 330)).max() < 400


def test_the_outline_has_the_peak_and_average_of_each_part(tmp_path):
    frames = sines(1.28, 8000, 400, level=1) * np.repeat([12800, 3200], 5120)[:, None]
    outline = play_sound(write_wave(tmp_path / "a.wav", frames, 8000)).outline
    assert abs(np.array(outline) - np.repeat([[100, 70], [25, 17]], 128, axis=0)).max() <= 1


def test_a_module_is_compiled_with_its_loop(tmp_path):
    path = write_mod(tmp_path / "a.mod", TUNE, b"My Tune")
    once, repeated = play_sound(path), play_sound(path, "--ticks=700")
    assert re.fullmatch(r"a: song of 1.20 s, \d KB, 4 voices, 2 samples \(.*\)\n", once.report)
    assert (once.title, once.ticks, once.loop_tick) == ("My Tune", 84, 33)
    expected = render_module(path, 10)
    assert_sounds_like(once, expected)
    assert_sounds_like(repeated, expected)


@pytest.mark.parametrize("path", SONGS, ids=lambda path: path.stem)
def test_our_own_songs_are_compiled_and_leave_room_for_effects(path):
    sound = play_sound(path)
    assert "song of" in sound.report and abs(sound.sse2).max() < 0.65 * 32768
    assert_sounds_like(sound, render_module(path, sound.ticks / 70))


def write_it(path, pan=32, cutoff=0):
    """One instrument, a square wave, through Impulse Tracker's filter if it has a cutoff."""
    samples = np.tile(np.repeat(np.array([100, -100], np.int8), 16), 2).tobytes()
    instrument = struct.pack("<4s20xBB32xB5x", b"IMPI", 128, 128, cutoff and 128 | cutoff)
    instrument = (instrument + b"".join(bytes([key, 1]) for key in range(120))).ljust(554, b"\0")
    rows = b"\x81\x03\x3C\x01" + bytes(8) + b"\x81\x03\x43\x01" + bytes(8)
    pattern = struct.pack("<HH4x", len(rows), 16) + rows
    first = 192 + 2 + 12
    sample = struct.pack("<4s13xBBB26xBxIIII8xI4x", b"IMPS", 64, 0x11, 64, 1, 64, 0, 64, 8363,
                         first + 554 + 80 + len(pattern))
    header = struct.pack("<4s28x8H4B12x", b"IMPM", 2, 1, 1, 1, 0x214, 0x214, 0x0D, 0, 128, 48, 6,
                         125)
    path.write_bytes(header + bytes([pan] * 64 + [64] * 64 + [0, 255]) +
                     struct.pack("<3I", first, first + 554, first + 634) + instrument + sample +
                     pattern + samples)
    return path


def test_a_module_that_would_sound_wrong_is_stored_as_a_wave(tmp_path):
    assert "song of" in play_sound(write_it(tmp_path / "plain.it")).report
    sound = play_sound(write_it(tmp_path / "filtered.it", cutoff=20))
    assert re.match(r"filtered: wave of 1.92 s, .*a song would be only", sound.report)
    assert_sounds_like(sound, render_module(tmp_path / "filtered.it", 1.92))


@pytest.mark.parametrize("cutoff", [0, 20])
def test_surround_is_still_heard_in_mono(tmp_path, cutoff):
    sound = play_sound(write_it(tmp_path / "a.it", pan=100, cutoff=cutoff))
    expected = render_module(tmp_path / "a.it", 1.92)
    assert correlation(expected[:, 0], expected[:, 1]) < -0.99
    assert correlation(sound.base[:, 0], expected[:, 0]) > 0.95
    assert cutoff or correlation(sound.sse2, expected) > 0.99


@pytest.mark.parametrize("extension", [".wav", ".aiff", ".flac", ".ogg", ".opus"])
@pytest.mark.parametrize("kept", [30, -700])
def test_a_wave_that_is_cut_short_is_refused(tmp_path, extension, kept):
    noise = np.random.default_rng(1).normal(0, 3000, (3 * 24000, 1))
    path = write_wave(tmp_path / f"a{extension}", noise, 24000)
    path.write_bytes(path.read_bytes()[:kept])
    assert re.match(rf"{re.escape(str(path))}: it is .*(cut short|damaged|cannot be read)",
                    refusal(path))


@pytest.mark.parametrize("container", ["AU", "8SVX", "W64", "RF64"])
def test_so_is_one_in_a_rarer_container(tmp_path, container):
    encoding = {"AU": 0x030002, "8SVX": 0x060002, "W64": 0x0B0002, "RF64": 0x220002}[container]
    path = write_wave(tmp_path / "a", sines(0.5, 8000, 200), 8000, encoding)
    assert play_sound(path).ticks == 35
    path.write_bytes(path.read_bytes()[:4000])
    assert "it is damaged or cut short" in refusal(path)


@pytest.mark.parametrize("lost, note", [(2, None), (3000, "1 of its 2"), (4064, "1 of its 2")])
def test_a_module_that_lacks_samples_has_a_note(tmp_path, lost, note):
    path = write_mod(tmp_path / "a.mod", TUNE)
    path.write_bytes(path.read_bytes()[:-lost])
    report = play_sound(path).report
    assert f"it lacks all or part of {note} samples" in report if note else "note" not in report


@pytest.mark.parametrize("extension", [".ogg", ".opus"])
def test_an_ogg_file_must_end_with_a_whole_page(tmp_path, extension):
    noise = np.random.default_rng(1).normal(0, 3000, (3 * 24000, 1))
    path = write_wave(tmp_path / f"a{extension}", noise, 24000)
    content = path.read_bytes()
    last_page = content.rindex(b"OggS")
    for end in last_page + 2, last_page + 26, last_page + 28, len(content) - 1:
        path.write_bytes(content[:end])
        assert "it is damaged or cut short" in refusal(path)
    path.write_bytes(content + b"TAG".ljust(128))  # as some programs append
    assert play_sound(path).ticks == 210


def test_a_wav_file_that_was_written_to_a_pipe_is_whole(tmp_path):
    path = write_wave(tmp_path / "a.wav", sines(0.5, 8000, 200), 8000)
    content = path.read_bytes()
    path.write_bytes(b"RIFF" + b"\xff" * 4 + content[8:40] + b"\xff" * 4 + content[44:])
    assert play_sound(path).ticks == 35


def test_other_bad_files_are_named(tmp_path):
    module = tmp_path / "cut.xm"
    module.write_bytes(SONGS[0].read_bytes()[:500])
    mp3 = write_wave(tmp_path / "cut.mp3", sines(1, 24000, 440), 24000)
    mp3.write_bytes(mp3.read_bytes()[:30])
    slow = [{(0, 0): (C2, 1, 0xF1F), (0, 1): (0, 0, 0xF20)}] * 14
    for path, cause in [
        (module, "it is a module that is damaged or cut short"),
        (mp3, "it is damaged or cut short"),
        (write_wave(tmp_path / "none.wav", np.zeros((0, 1)), 8000), "it holds no sound"),
        (write_wave(tmp_path / "slow.wav", np.ones((9, 1)), 10), "its rate is 10 Hz"),
        (write_wave(tmp_path / "long.flac", np.zeros((1801000, 1)), 1000), "too long: the limit"),
        (write_mod(tmp_path / "long.mod", slow), "too long: the limit is 30 minutes"),
    ]:
        assert refusal(path).startswith(f"{path}: {cause}")


def test_what_songs_repeat_is_stored_once(tmp_path):
    pattern = {(row, row % 4): (C2 - row, 1 + row % 2, 0x466) for row in range(64)}
    short, other = (write_mod(tmp_path / name, [pattern]) for name in ("short.mod", "other.mod"))
    long = write_mod(tmp_path / "long.mod", [pattern] * 6)
    assert play_sound(long).size < 1.3 * play_sound(short).size
    assert_sounds_like(play_sound(long), render_module(long, 46))
    assert play_sound(short, other).size < 2 * play_sound(short).size - 4000


@pytest.mark.parametrize("title", [b"<< intro >>", b"{untitled}", b"decade", b"BMX kid"])
def test_a_module_whose_title_starts_like_another_format_is_a_module(tmp_path, title):
    assert "song of" in play_sound(write_mod(tmp_path / "a.mod", TUNE, title)).report
