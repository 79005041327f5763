"""Music repeats where its file says. Each file is a row of tones, so their order tells."""

import re
import struct

import numpy as np
import pytest

from harness.audio import C2, C3, sines, write_mod, write_wave
from tools.content.baking import play_sound, refusal

HERTZ = 24000
TONES = np.vstack([sines(0.5, HERTZ, pitch) for pitch in (400, 600, 800, 1000)])
WHOLE, TO_THE_END, MIDDLE = ([400, 600, 800, 1000, 400, 600, 800],
                             [400, 600, 800, 1000, 600, 800, 1000],
                             [400, 600, 800, 600, 800, 600, 800])


def pitches(frames, seconds=0.5):
    """The loudest pitch in each part of that length."""
    count = round(48000 * seconds)
    parts = frames[:len(frames) // count * count, 0].reshape(-1, count)
    return (abs(np.fft.rfft(parts)).argmax(axis=1) / seconds).tolist()


def as_music(path):
    sound = play_sound(path, "--ticks=245")
    assert pitches(sound.base) == pitches(sound.sse2)
    sound.pitches = pitches(sound.sse2)
    return sound


def write_with_sampler_loop(path, start, end, mode=0, frames=TONES, hertz=HERTZ):
    content = write_wave(path, frames, hertz).read_bytes()
    content += b"smpl" + struct.pack("<I28xI8xIII8x", 60, 1, mode, start, end - 1)
    path.write_bytes(b"RIFF" + struct.pack("<I", len(content) - 8) + content[8:])
    return path


@pytest.mark.parametrize("extension, comments, expected", [
    (".ogg", ["LOOPSTART=12000", "LOOPLENGTH=36000"], TO_THE_END),
    (".ogg", ["LoopLength=24000", "loopstart=12000"], MIDDLE),
    (".ogg", ["COVERART=" + "A" * 70000, "LOOP-START=12000"], TO_THE_END),
    (".ogg", ["LOOPSTART=0:00.5", "LOOPEND=0:00:01.500"], MIDDLE),
    (".ogg", ["LOOPSTARTS=12000"], WHOLE),
    (".opus", ["LOOPSTART=24000", "LOOPEND=72000"], MIDDLE),  # always at 48 kHz
    (".flac", ["LOOP_START=12000", "LOOP_END=36000"], MIDDLE),
    (".flac", ["LOOP_START=0.5", "LOOPLENGTH=0"], TO_THE_END),
    (".mp3", ["LOOPSTART=12000", "LOOPLENGTH=24000"], MIDDLE)], ids=lambda each: str(each)[:30])
def test_loop_tags(tmp_path, extension, comments, expected):
    sound = as_music(write_wave(tmp_path / f"a{extension}", TONES, HERTZ, comments=comments))
    assert sound.pitches == expected and "note" not in sound.report


def test_a_flac_file_may_start_with_an_id3_tag(tmp_path):
    path = write_wave(tmp_path / "a.flac", TONES, HERTZ, comments=["LOOPSTART=12000"])
    path.write_bytes(b"ID3\3\0\0\0\0\1\2" + bytes(130) + path.read_bytes())
    assert as_music(path).pitches == TO_THE_END


@pytest.mark.parametrize("comments, expected, note", [
    (["LOOPSTART=soon"], WHOLE, "its tag LOOPSTART is neither a number of samples nor a time"),
    (["LOOPSTART=48000"], WHOLE, "its loop starts at 2.00 s, after its end at 2.00 s"),
    (["LOOPSTART=36000", "LOOPEND=12000"], WHOLE, "starts at 1.50 s, after its end at 0.50 s"),
    (["LOOPSTART=12000", "LOOPEND=96000"], TO_THE_END, "its loop ends at 4.00 s, after the sound")])
def test_a_loop_that_cannot_be_kept_to_has_a_note(tmp_path, comments, expected, note):
    sound = as_music(write_wave(tmp_path / "a.flac", TONES, HERTZ, comments=comments))
    assert sound.pitches == expected and note in sound.report


def test_what_follows_a_loop_is_heard_only_if_the_sound_plays_once(tmp_path):
    path = write_with_sampler_loop(tmp_path / "a.wav", 12000, 36000)
    music, once = as_music(path), play_sound(path)
    assert music.pitches == MIDDLE and pitches(once.sse2) == [400, 600, 800, 1000]
    assert (once.loop_tick, once.loop_end_tick, once.ticks) == (35, 105, 140)
    assert once.report.endswith("loops from 0.50 to 1.50 s\n")


@pytest.mark.parametrize("hertz", [HERTZ, 88200])
def test_a_compressed_or_resampled_loop_has_no_seam(tmp_path, hertz):
    frames = np.vstack([sines(3, hertz, 200), np.zeros((3 * hertz, 1))])
    path = write_with_sampler_loop(tmp_path / "a.wav", hertz, 2 * hertz, 0, frames, hertz)
    sound = play_sound(path, "--ticks=350")
    assert "ADPCM" in sound.report and abs(sound.sse2 - sines(5, 48000, 200))[100:].max() < 400


def test_other_sampler_loops(tmp_path):
    empty = as_music(write_with_sampler_loop(tmp_path / "a.wav", 0, 1))
    assert empty.pitches == WHOLE and "note" not in empty.report
    to_and_fro = as_music(write_with_sampler_loop(tmp_path / "a.wav", 12000, 36000, mode=1))
    assert to_and_fro.pitches == MIDDLE and "will run only forwards" in to_and_fro.report


def test_an_mp3_file_with_no_gapless_header_is_whole_and_has_a_note(tmp_path):
    path = write_wave(tmp_path / "a.mp3", TONES, HERTZ)
    whole = play_sound(path)
    assert whole.ticks == 140 and "note" not in whole.report
    content = path.read_bytes()
    path.write_bytes(content[content.index(content[:2], 100):])  # the header is the first frame
    padded = play_sound(path)
    assert padded.ticks > 140 and f"note: {path}: it has no gapless header" in padded.report


def test_a_module_with_several_songs(tmp_path):
    """Each pattern jumps to itself. A period of 428 plays the sine of 32 bytes at 259 Hz."""
    path = write_mod(tmp_path / "a.mod", [{(0, 0): (C2, 1, 0), (7, 1): (0, 0, 0xB00)},
                                          {(0, 0): (C3, 1, 0), (3, 1): (0, 0, 0xB01)}])
    assert re.search(r"it has 2 songs \(1.0 s, 0.5 s\).*@song=NUMBER", play_sound(path).report)
    for song, seconds, pitch in (1, 0.96, 259), (2, 0.48, 518):
        sound = as_music(f"{path}@song={song}")
        assert sound.pitches == pytest.approx([pitch] * 7, abs=3)
        assert f"song of {seconds} s" in sound.report and "note" not in sound.report
    assert "it has no song 3; the last is 2" in refusal(f"{path}@song=3")
    assert "'song=0' is not song=NUMBER" in refusal(f"{path}@song=0")
    wave = write_wave(tmp_path / "a.wav", TONES, HERTZ)
    assert "a wave takes no setting" in refusal(f"{wave}@song=1")
