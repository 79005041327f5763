"""make watch, and tileboot run --watch."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from harness import (ROOT, TILEBOOT, build_image, crop, load_picture, run, save_picture, tileboot,
                     user_environment, wait_until, write_sample_map)
from harness.audio import sines, write_wave
from harness.watching import watching
from kernel.storage.save_format import number_in, save_file
from tools.content import ase_files

# Each stroke of the right arrow moves a square by 10 pixels. Holding the down arrow draws a bar.
WALKER = """#include "colour.h"
#include <tileboot.h>
void game_main(void) {
    int steps = 0, seen[4] = {0};
    while (!key_pressed(KEY_ESCAPE)) {
        surface_clear(screen(), COLOUR_BLACK);
        surface_fill(screen(), (Rect){steps * 10, 0, 10, 10}, COLOUR);
        surface_fill(screen(), (Rect){0, 20, key_down(KEY_DOWN) ? 10 : 0, 10}, COLOUR);
        frame_present();
        if (key_pressed(KEY_RIGHT))
            log_print("step %d", ++steps);
        /* more */
    }
    log_print("%d", seen[0]);
}"""
WHITE, BLUE, GREEN = (63, 63, 63), (0, 0, 42), (0, 42, 0)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_DATA_HOME", str(tmp_path / "data"))


def start_game(source=WALKER, makefile=""):
    Path("game.c").write_text(source)
    set_colour("WHITE")
    Path("Makefile").write_text(f"{makefile}\ninclude $(shell tileboot sdk)/tileboot.mk\n")


def set_colour(name, path="colour.h"):
    Path(path).write_text(f"#define COLOUR COLOUR_{name}\n")


def square(steps, colour, has_bar=False):
    screen = np.zeros((200, 320, 3), np.uint8)
    screen[:10, steps * 10:steps * 10 + 10] = colour
    screen[20:30, :10 * has_bar] = colour
    return screen


def heard():
    """The bytes of sound so far, less the header of QEMU's file."""
    return Path("heard.wav").read_bytes()[44:]


def walk(watch, *steps):
    for step in steps:
        watch.pc.tap("right")
        watch.wait_for(f"^step {step}$")


@pytest.mark.parametrize("machine", ["pc", "486"])
def test_each_edit_shows_at_the_same_place_until_enter(machine):
    start_game()
    with watching("make", "watch", f"MACHINE={machine}") as watch:
        watch.wait_for("^ready")
        walk(watch, 1, 2)
        set_colour("BLUE")
        watch.wait_for("^Back at frame")
        watch.wait_for_screen(square(2, BLUE))
        walk(watch, 3)

        # As an editor may save it, and with a date that make would take for an old one.
        set_colour("GREEN", ".new")
        os.utime(".new", (0, 0))
        os.rename(".new", "colour.h")
        watch.wait_for_screen(square(3, GREEN))
        assert watch.said().count("step 1") == 1

        watch.press_enter()
        watch.wait_for_screen(square(0, GREEN))


def test_the_window_stays_unless_the_pc_must_be_another():
    start_game()
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            display = user_environment(DISPLAY=f":{server.stdout.readline().strip()}")

            def windows():
                return run("xdotool", "search", "--onlyvisible", "--name", "Tileboot",
                           env=display, check=False).stdout.split()

            with watching("make", "watch", display=display["DISPLAY"]) as watch:
                watch.wait_for("^ready")
                first = wait_until(windows, "the window")
                walk(watch, 1)
                set_colour("BLUE")
                watch.wait_for_screen(square(1, BLUE))
                assert windows() == first

                Path("Makefile").write_text("MACHINE := 486" + Path("Makefile").read_text())
                watch.wait_for(r"^Back at frame(.|\n)*^Back at frame")
                watch.reconnect()
                watch.wait_for_screen(square(1, BLUE))
                watch.pc.command("quit")
                assert watch.process.wait() == 0
        finally:
            server.terminate()


def test_a_key_that_was_held_is_let_go_and_escape_ends_it():
    start_game()
    with watching("make", "watch") as watch:
        watch.wait_for("^ready")
        watch.pc.press("down")
        watch.wait_for_screen(square(0, WHITE, has_bar=True))
        walk(watch, 1)
        for name, colour in ("BLUE", BLUE), ("GREEN", GREEN):
            set_colour(name)
            watch.wait_for_screen(square(1, colour))
        watch.pc.tap("esc")
        assert watch.process.wait() == 0


def test_errors_and_panics_are_shown_and_lose_nothing():
    start_game(WALKER[:100])
    Path("far/away").mkdir(parents=True)
    with watching("make", "watch") as watch:
        watch.wait_for(r"^game\.c:\d+:\d+: error(.|\n)*Still watching")
        Path("game.c").write_text(WALKER)
        watch.wait_for("^ready")
        walk(watch, 1, 2, 3, 4)

        for mistake, message in [("seen[steps + 1]++;", r"^panic: (.|\n)*^game\.c:12: in game_"),
                                 ('if (steps == 2) panic("two");', "ended with:\n.*\n    step 2"),
                                 ("while (steps == 3) {}", r"no frame(.|\n)*^game\.c:12: in game_"),
                                 ("if (steps == 2) return;", "The game ended before"),
                                 ("no_such_call();", "undefined reference")]:
            Path("game.c").write_text(WALKER.replace("/* more */", mistake))
            watch.wait_for(message + r"(.|\n)*Still watching")

        # Nothing that was watched so far leads to this header.
        Path("game.c").write_text(WALKER.replace("colour.h", "far/away/colour.h"))
        watch.wait_for(r"No such file(.|\n)*Still watching")
        set_colour("BLUE", "far/away/colour.h")
        watch.wait_for_screen(square(4, BLUE))


def test_new_sources_data_and_the_makefile_are_watched():
    start_game("""#include <tileboot.h>
        __attribute__((weak)) int extra;
        void game_main(void) {
            log_print("%s %d", (const char *)data_load("word", NULL), extra);
            for (;;) frame_present();
        }""", "DATA := word.txt")
    Path("word.txt").write_text("one")
    with watching("make", "watch") as watch:
        watch.wait_for("^one 0")
        Path("word.txt").write_text("two")
        watch.wait_for("^two 0")
        Path("extra.c").write_text("int extra = 7;")
        watch.wait_for("^two 7")
        Path("word.csv").write_text("three")
        Path("Makefile").write_text(Path("Makefile").read_text().replace(".txt", ".csv"))
        watch.wait_for("^three 7")


def test_an_aseprite_file_and_a_tileset_that_only_the_map_names_are_watched():
    def draw(*rgb):
        frame = np.full((10, 10, 4), (*rgb, 255), np.uint8)
        ase_files.save_animation(Path("hero.aseprite"), [frame])

    start_game("""#include <tileboot.h>
        void game_main(void) {
            log_print("solid %d", world_touches_solid(world_load("map"), (Rect){0, 0, 1, 1}));
            sprite_draw(screen(), sprite_load("hero"), (Point){0, 0}, FLIP_NONE);
            for (;;) frame_present();
        }""", "ASSETS := map.tmx hero.aseprite")
    draw(0, 0, 170)
    Path("art").mkdir()
    save_picture(Path("art/tile.png"), np.zeros((8, 8, 3), np.uint8))
    tileset = ('<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">'
               '<image source="tile.png" width="8" height="8"/><tile id="0"><properties>'
               '<property name="solid" type="bool" value="{}"/></properties></tile></tileset>')
    Path("art/t.tsx").write_text(tileset.format("false"))
    Path("map.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" source="art/t.tsx"/>'
        '<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>')
    with watching("make", "watch") as watch:
        watch.wait_for("^solid 0")
        watch.wait_for_screen(square(0, BLUE))
        draw(0, 170, 0)
        watch.wait_for_screen(square(0, GREEN))
        Path("art/t.tsx").write_text(tileset.format("true"))
        watch.wait_for("^solid 1")


def test_a_replay_never_adds_to_the_save():
    counter = (ROOT / "tests/kernel/games/counter.c").read_text()
    start_game(counter, "ID := mine\nBOOT := game.wait=on")
    with watching("make", "watch") as watch:
        save = Path(watch.wait_for("save is kept in (.*)\n")[1])
        watch.wait_for("^ready")
        for number in 1, 2:
            watch.pc.tap("s")
            watch.wait_for(f"^kept {number}$")
        watch.wait_for("^half a second")

        # Were this replay's saves kept, they would come to 20.
        Path("game.c").write_text(counter.replace("words[0] + 1", "words[0] + 10"))
        watch.wait_for(r"^read 0$(.|\n)*^Back at frame")
        assert number_in(save) == 2
        Path("game.c").write_text(counter)
        watch.wait_for(r"^read 0$(.|\n)*^Back at frame")
        watch.pc.tap("s")
        watch.wait_for("^kept 3$")
        assert number_in(save) == 3

        watch.press_enter()
        watch.wait_for("^read 3$")


def test_a_fresh_start_leaves_the_progress_that_was_set_aside():
    start_game((ROOT / "tests/kernel/games/counter.c").read_text(), "BOOT := game.wait=on")
    with watching("make", "watch") as watch:
        save = Path(watch.wait_for("save is kept in (.*)\n")[1])
        save.parent.mkdir(parents=True, exist_ok=True)
        asides = []
        for saved_by_another_run in 10, 20:
            watch.wait_for("^ready")
            save.write_bytes(save_file(saved_by_another_run))
            watch.pc.tap("s")
            asides.append(watch.wait_for("progress is in (.*)\n")[1])
            watch.press_enter()
        assert [number_in(aside) for aside in asides] == [1, 11]


def test_it_starts_where_a_recording_leads_and_the_way_there_is_silent():
    """Every frame of the recording starts a loud effect, and a beep. After it, A starts one."""
    write_wave(Path("bang.wav"), sines(1, 22050, 440), 22050)
    start_game("""#include <tileboot.h>
        void game_main(void) {
            for (int frame = 1;; frame++, frame_present()) {
                if (key_down(KEY_A)) {
                    sound_start(sound_load("bang"), (SoundStyle){0});
                    sound_tone(440, 60);
                }
                if (frame % 30 == 0)
                    log_print("frame %d", frame);
            }
        }""", "ASSETS := bang.wav")
    Path("keys.txt").write_text("1 down a\n+19999 up a\n")
    with watching("make", "watch", options="--replay keys.txt") as watch:
        watch.pc.command("human-monitor-command", **{"command-line": "wavcapture heard.wav sound"})
        watch.wait_for("^Back at frame 20000")
        watch.wait_for("^frame 20070")
        assert "frame 19980" not in watch.said()
        assert not any(heard())
        watch.pc.tap("a")
        wait_until(lambda: any(heard()), "the effect")


def test_a_map_keeps_its_camera_through_any_way_of_saving(picture):
    write_sample_map(Path("other/first.tmx"))
    with watching(TILEBOOT, "run", "--watch", "other/first.tmx", "map.tmx",
                  options="--boot hud=off") as watch:
        watch.wait_for("^ready")
        watch.pc.tap("tab")
        watch.wait_for("^scene: world map")
        watch.wait_for_screen(crop(picture, 0, 0))
        watch.pc.press("right", "down")
        watch.wait_for_screen(crop(picture, 32, 24))

        # Had the keys been replayed, they would go further on this larger map.
        larger = write_sample_map(Path("other/larger.tmx"), 40, 30)
        text = Path("other/larger.tmx").read_text()
        with open("map.tmx", "w") as slow:
            slow.write(text[:len(text) // 2])
            slow.flush()
            watch.wait_for("Still watching")
            slow.write(text[len(text) // 2:])
        watch.wait_for_screen(crop(larger, 32, 24))

        Path("tiles.png").rename("tiles.png~")
        watch.wait_for("Still watching")
        save_picture(Path("tiles.png"), 63 - load_picture(Path("tiles.png~")))
        watch.wait_for_screen(63 - crop(larger, 32, 24))
        assert "place" not in watch.said()


def test_what_cannot_be_watched_is_refused(picture):
    image = build_image(Path("map.iso"), "map.tmx")
    for arguments, message in [(["map.tmx"], "no display"), ([image], "a finished image"),
                               (["--record", "keys.txt"], "--record does not go")]:
        result = tileboot("run", "--watch", *arguments, check=False)
        assert result.returncode == 1 and message in result.stderr
