"""A codec that takes a second to wake holds up no frame, and sounds keep their time meanwhile."""

import pytest

from harness import audio, build_image
from kernel.kernel_games import game
from kernel.sound.hearing import HERTZ, recorded_on, recording, stop_at_end, tones

UNHEARD_HD_AUDIO = "-audiodev none,id=b -device intel-hda -device hda-output,audiodev=b".split()


def play(boot, tmp_path, card, options, more):
    effect = audio.write_wave(tmp_path / "effect.wav", audio.sines(0.3, HERTZ, 2000), HERTZ)
    image = build_image(tmp_path / "game.iso", "--kernel",
                        game("slow_codec", "--wrap=hda_codec_open", "--wrap=hda_follow_jacks"),
                        effect, boot=options)
    pc = boot(image, qemu=[*recorded_on(card, tmp_path / "heard.wav", shift=3), *more])
    assert int(pc.wait_for(r"first frame: (\d+)")[1]) < 200
    looks = int(pc.wait_for(r"looks at the jacks: (\d+)")[1])
    assert looks in ((3, 4) if card == "HD Audio" else (0,))
    assert pc.wait_for(r"missed: (\d+)")[1] == "0"
    stop_at_end(pc)
    assert any(line.startswith(f"sound: {card}") for line in pc.serial_lines())
    return tmp_path / "heard.wav"


@pytest.mark.parametrize("card, options, more", [
    ("HD Audio", "", []),
    ("PC speaker", "game.codec=dead", UNHEARD_HD_AUDIO)])
def test_the_rest_of_a_note_is_heard_once_the_search_ends(boot, tmp_path, card, options, more):
    path = play(boot, tmp_path, card, options, more)
    assert tones(path) == [(pytest.approx(440, rel=0.01), pytest.approx(0.5, abs=0.1))]


def test_a_sound_blaster_is_taken_rather_than_wait(boot, tmp_path):
    assert recording(play(boot, tmp_path, "Sound Blaster 16", "", UNHEARD_HD_AUDIO)).any()
