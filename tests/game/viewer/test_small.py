"""The viewer on a screen of 128x128: nothing that it says is cut off."""

import pytest

from game.scenes import YELLOW, shows, write_map
from harness.audio import sines, write_wave

GREY = (42, 42, 42)
SMALL = "size=128x128"


@pytest.mark.parametrize("events, lines", [
    ("", ["Arrows scroll", "F1 help", "Esc quits"]),
    ("2 tap f1", ["scroll, eight", "load meter", "quit"])], ids=["hint", "help"])
def test_the_cards_wrap(play, tmp_path, events, lines):
    write_map(tmp_path / "map.tmx", 20, 20)
    screen = play(SMALL, events, tmp_path / "map.tmx", hold=9).screen()
    assert [line for line in lines if not shows(screen, line)] == []


def test_a_sound_has_its_name_and_both_clocks(play, tmp_path):
    wave = write_wave(tmp_path / "tone.wav", sines(6.4, 8000, 400), 8000)
    screen = play(f"{SMALL} hud=off", "", wave, hold=113).screen()
    assert shows(screen, "tone", YELLOW)
    assert shows(screen, "00:01", GREY) and shows(screen, "00:06", GREY)
