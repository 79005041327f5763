"""The platformer's later levels, its menus and its best times. Text is read with its BDF font."""

import re
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import BdfFontFile, Image

from harness import ROOT, Pc, assert_same_picture, build_image, crop, tileboot
from kernel.storage.ways import WAYS

ASSETS = ROOT / "game/assets/platformer"
RECORDINGS = Path(__file__).parents[1] / "recordings"
GAME = "scene=platformer hud=off"
PAST_THE_BANNER = "+150 tap enter\n"


def recording(level, more=""):
    return (RECORDINGS / f"platformer_{level}.txt").read_text() + more


def last_frame(text):
    frame = 0
    for sign, number in re.findall(r"^(\+?)(\d+) ", text, re.M):
        frame = int(number) + (frame if sign else 0)
    return frame


def reads(screen, text):
    """Whether the text is anywhere on the screen, in one colour, with no more of it between."""
    with open(ASSETS / "ember.bdf", "rb") as file:
        glyphs = BdfFontFile.BdfFontFile(file).glyph
    line, x = Image.new("1", (320, 12)), 0
    for character in text:
        (advance, _), (left, top, _, _), _, image = glyphs[ord(character)]
        line.paste(image, (x + left, 10 + top))
        x += advance
    wanted = np.asarray(line.crop(line.getbbox()))
    windows = sliding_window_view(screen.astype(int) @ [1 << 12, 1 << 6, 1], wanted.shape)
    first, *others = (tuple(point) for point in np.argwhere(wanted))
    inks = windows[(..., *first)]
    likely = np.all([windows[(..., *point)] == inks for point in others], axis=0)
    likely &= windows[(..., *np.argwhere(~wanted)[0])] != inks
    return any(np.array_equal(window == window[first], wanted) for window in windows[likely])


def least_difference(screen, picture, mask):
    """Between the picture's pixels under the mask and the place on the screen most like them."""
    windows = sliding_window_view(screen.astype(np.int16), picture.shape)[:, :, 0]
    return abs(windows[:, :, mask] - picture[mask].astype(np.int16)).mean(axis=(2, 3)).min()


@pytest.mark.parametrize("level", ["lagoon", "deep"])
def test_every_coin_of_a_later_level_can_be_gathered_on_a_486(play, level):
    tmx = (ASSETS / f"{level}.tmx").read_text()
    coin = re.search(r'firstgid="(\d+)" source="items.tsx"', tmx)[1]
    items = re.search(r'name="Items".*?"csv">(.*?)<', tmx, re.S)[1]
    coins = re.findall(r"\d+", items).count(coin)
    keys = recording(level)
    pc = play(f"{GAME} game.level={level} video=scroll", keys,
              hold=last_frame(keys) + 2, machine="486")
    assert f"platformer: won, coins {coins}/{coins}, hearts 3" in pc.serial_lines()


def test_the_wreck_shows_through_the_lagoon(play):
    screen = play(f"{GAME} game.level=lagoon", recording("lagoon"), hold=420).screen()
    with Image.open(ROOT / "game/assets/world/buildings.png") as image:
        sail = crop(np.asarray(image.convert("RGBA")), 134, 184, 16, 12)
    with Image.open(ASSETS / "terrain.png") as image:
        *water, alpha = image.convert("RGBA").getpixel((96, 0))
    wet = (sail[..., :3] * (1 - alpha / 255) + np.array(water) * alpha / 255) / 4
    assert least_difference(screen, wet.round(), sail[..., 3] > 0) < 2
    assert least_difference(screen, sail[..., :3] >> 2, sail[..., 3] > 0) > 2


LEFT_OF_THE_BEETLE = 260  # which walks during the title
RUN = "1 tap enter; 2 down right; 60 up right"


@pytest.mark.parametrize("key", ["p", "gamepad_start"])
def test_nothing_moves_during_a_pause(play, key):
    paused = f"1 tap enter; 2 down right; 30 tap {key}; 230 tap {key}; 260 up right"
    assert reads(play(GAME, paused, hold=100).screen(), "Paused")
    assert_same_picture(play(GAME, RUN, hold=62).screen(), play(GAME, paused, hold=262).screen())


def test_the_pause_menu_starts_again_shows_the_times_and_leaves(play):
    def choose(line):
        keys = f"{RUN}; 80 tap p; " + "+2 tap down; " * line + "100 tap space"
        return play(GAME, keys, hold=110).screen()

    start = play(GAME, "1 tap enter", hold=9).screen()
    assert_same_picture(start[:, :LEFT_OF_THE_BEETLE], choose(1)[:, :LEFT_OF_THE_BEETLE])
    assert reads(choose(2), "5.")
    assert reads(choose(3), "Moonlit Lagoon")


# On a French keyboard. The name is too long.
TYPED = ("+2 down left_shift\n+1 tap semicolon\n+1 up left_shift\n"
         + "".join(f"+2 tap {key}\n" for key in "i x backspace 2 l e n e s s s enter".split()))
DIALLED = "".join(f"+2 tap gamepad_{key}\n" for key in "a down down a up a b right start".split())


@pytest.mark.parametrize("keys, name", [(TYPED, "Miélenes"), (DIALLED, "C A"),
                                        ("+2 tap enter\n", "Fox")], ids=["typed", "pad", "none"])
def test_a_best_time_takes_a_name(play, keys, name):
    keys = recording("deep", PAST_THE_BANNER + keys)
    pc = play(f"{GAME} game.level=deep keymap=fr", keys, hold=last_frame(keys) + 5)
    time, = re.findall(f"platformer: (.*) by {name}, not saved", "\n".join(pc.serial_lines()))
    assert all(reads(pc.screen(), text) for text in (name, time, "Kept until you switch off"))


def test_a_best_time_outlasts_the_power_on_a_floppy_in_4_mb(boot, tmp_path):
    keys = tmp_path / "keys.txt"
    keys.write_text(recording("deep", PAST_THE_BANNER + "+2 tap z\n+2 tap o\n+2 tap enter\n"))
    floppy = build_image(tmp_path / "demo.img", "--replay", keys,
                         boot=f"{GAME} game.level=deep pace=off")
    with Pc(floppy, *WAYS["floppy"][:2]) as pc:
        time = pc.wait_for("platformer: (.*) by zo, saved")[1]

    pc = boot(build_image(tmp_path / "again.img", "--saves", floppy, boot=f"{GAME} hold=1"), "486")
    pc.wait_for("hold:")
    assert reads(pc.screen(), time) and reads(pc.screen(), "zo")


def test_the_title_leads_to_each_level(play):
    assert reads(play(GAME, "1 tap up; 3 tap down", hold=6).screen(), "swim for the inn")
    assert reads(play(GAME, "1 tap gamepad_down; 3 tap gamepad_down; 5 tap gamepad_down",
                      hold=8).screen(), "Press A, and dive")


def test_the_later_levels_leave_the_first_its_colours(tmp_path):
    report = tileboot("build", "--verbose", "-o", tmp_path / "demo.img").stdout
    assert re.search(r"^platformer: .* colours \(exact\)", report, re.M)


def test_the_titles_prompt_changes_when_a_gamepad_comes(play):
    screen = play(GAME, "5 plug 1", hold=8).screen()
    assert reads(screen, "Press A, and run for the castle!") and reads(screen, "Crystal Deep")
