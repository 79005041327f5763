"""The platformer's later levels, its lifts, its menus and its save. Text is read with its BDF
font."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import BdfFontFile, Image

from harness import ROOT, Pc, assert_same_picture, build_image, crop, tileboot
from kernel.sound.hearing import HERTZ, recorded_on, stop_at_end
from kernel.sound.hearing import recording as sound_recording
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
    assert reads(choose(3), "Defaults")
    assert reads(choose(4), "Moonlit Lagoon")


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
    to_options_and_back = taps("down down down down up", "gamepad_")
    assert reads(play(GAME, to_options_and_back, hold=13).screen(), "Press A, and dive")


def test_the_hint_hides_none_of_the_titles_menu(play):
    assert reads(play("scene=platformer", "1 tap up", hold=3).screen(), "Options")


def test_the_later_levels_leave_the_first_its_colours(tmp_path):
    report = tileboot("build", "--verbose", "-o", tmp_path / "demo.img").stdout
    assert re.search(r"^platformer: .* colours \(exact\)", report, re.M)


def test_the_titles_prompt_changes_when_a_gamepad_comes(play):
    screen = play(GAME, "5 plug 1", hold=8).screen()
    assert reads(screen, "Press A, and run for the castle!") and reads(screen, "Crystal Deep")


def places_of(screen, file, area):
    """The x of each place where the screen has that part of a picture's file."""
    with Image.open(ASSETS / file) as image:
        part = crop(np.asarray(image.convert("RGBA")), *area)
    windows = sliding_window_view(screen, (*part.shape[:2], 3))[:, :, 0]
    points = tuple(np.argwhere(part[..., 3] > 0)[::3].T)
    return np.nonzero((windows[:, :, points[0], points[1]] == part[points][:, :3] >> 2).all(
        axis=(2, 3)))[1].tolist()


def test_the_lift_carries_the_fox_over_the_pond(play):
    keys = ("10 tap enter; 11 down right; 11 down space; 47 up space; 83 down space; 88 up space;"
            "125 down space; 160 up space; 165 up right; 370 down right; 394 up right")

    def from_the_ledge(frame):
        screen = play(GAME, keys, hold=frame).screen()
        (ledge,), (lift,), (boots,) = (places_of(screen, *part) for part in [
            ("items.png", (0, 32, 48, 6)), ("lift.png", (0, 1, 40, 7)),
            ("actors.png", (0, 21, 24, 3))])
        return lift - ledge, boots - ledge
    assert np.subtract(from_the_ledge(590), from_the_ledge(450)).tolist() == [70, 70]


def taps(names, prefix=""):
    return "".join(f"+2 tap {prefix}{name}\n" for name in names.split())


IN_OPTIONS = "1 tap enter\n" + taps("p down down down enter")


def test_new_keys_play_as_the_old_ones_did_and_the_old_ones_do_nothing(play):
    """Right is bound to the key of Jump, which gets Right's, and then another."""
    rebind = IN_OPTIONS + taps("down down down enter space down enter m z down enter enter "
                               "down down enter enter up up enter")

    def screen(start, run, jump, pause):
        text = f"{start}100 down {run}; +9 tap {jump}; +20 tap {pause}"
        return play(GAME, text, hold=135).screen()[:, :LEFT_OF_THE_BEETLE - 60]
    usual = screen(IN_OPTIONS + taps("down " * 15 + "enter up up enter"),
                   run="right", jump="space", pause="p")
    assert reads(usual, "Paused")
    assert_same_picture(usual, screen(rebind, run="space", jump="z", pause="enter"))
    still = screen(rebind, run="right", jump="up", pause="p")
    assert_same_picture(still, screen(rebind, run="q", jump="q", pause="q"))


def test_the_wait_for_a_key_refuses_the_demos_own_and_ends_by_itself(play):
    keys = IN_OPTIONS + taps("down down enter m mouse_left")
    waiting, after = (play(GAME, keys, hold=frame).screen() for frame in (30, 400))
    assert reads(waiting, "The demo needs M") and reads(waiting, "Press a key or button")
    assert reads(after, "Press Enter, then the new key")


# A save as release 0.2.0 wrote it: for each of three levels, five times with a name in 36 bytes.
OLD_TIMES = [(70 * (61 + place), f"Zoé {place}") for place in range(15)]
OLD_SAVE = b"".join(struct.pack("<i36s", ticks, name.encode()) for ticks, name in OLD_TIMES)


def save_file(path, data):
    body = struct.pack("<II", 1, len(data)) + data
    path.write_bytes(b"TBSV" + struct.pack("<I", zlib.crc32(body)) + body)
    return path


def test_a_gamepad_alone_sets_options_that_are_saved_with_all_the_old_times(boot, play, tmp_path):
    keys = tmp_path / "pad.txt"
    keys.write_text("1 plug 1\n" + taps("down down down a left left down", "gamepad_")
                    + "+2 down gamepad_left\n+99 up gamepad_left\n"
                    + taps("right down down down a start down down down a", "gamepad_"))
    floppy = build_image(tmp_path / "demo.img", "--replay", keys, "--saves",
                         save_file(tmp_path / "old.sav", OLD_SAVE), boot=f"{GAME} pace=off")
    with Pc(floppy, *WAYS["floppy"][:2]) as pc:
        pc.wait_for("platformer: options saved")
    tileboot("saves", floppy, "-o", tmp_path / "new.sav")
    assert (tmp_path / "new.sav").read_bytes()[16:].startswith(OLD_SAVE)

    title = play(GAME, "1 tap up", "--saves", floppy, hold=3).screen()
    assert all(reads(title, text) for text in ("1:01.00", "Zoé 0", "1:11.00", "Zoé 10"))
    options = play(GAME, taps("enter gamepad_a down down down enter"), "--saves", floppy,
                   hold=20).screen()
    assert reads(options, "80") and reads(options, "10") and not reads(options, "100")


def test_music_that_was_turned_off_stays_off_but_only_in_embertail(boot, tmp_path):
    keys = [0xCB, 0x105, 0xCD, 0x106, 0x39, 0x107, 0x19, 0x10E]  # the defaults
    save = save_file(tmp_path / "a.sav", bytes(8 * 5 * 40) + struct.pack("<2B8H", 0, 100, *keys))
    (tmp_path / "keys.txt").write_text("90 tap tab\n+40 tap tab\n+90 tap escape\n")
    image = build_image(tmp_path / "a.iso", "--replay", tmp_path / "keys.txt", "--saves", save,
                        boot=GAME)
    stop_at_end(boot(image, qemu=recorded_on("AC'97", tmp_path / "heard.wav")))
    heard = sound_recording(tmp_path / "heard.wav")[HERTZ // 100:, 0]
    assert np.ptp(heard[:HERTZ]) < 100 < 1000 < np.ptp(heard[HERTZ:])
